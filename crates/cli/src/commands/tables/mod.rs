//! The `tables` command.

use std::sync::LazyLock;

use pushpack_core::tiles::Solver;

use crate::status::Status;

#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_args: Args) -> anyhow::Result<Status> {
    anyhow::bail!("not built yet")
}

/// The process's one tile solver. It maps a stored table when a board first needs it.
pub fn solver() -> &'static Solver {
    static SOLVER: LazyLock<Solver> = LazyLock::new(Solver::new);
    &SOLVER
}
