//! The process's one tile solver, whose tables all boards share.

use std::sync::LazyLock;

use pushpack_core::tiles::Solver;
use pushpack_files::tables;

use crate::diagnostic::Emit;

pub static TILE_SOLVER: LazyLock<Solver> = LazyLock::new(|| tables::solver(|said| _ = said.emit()));
