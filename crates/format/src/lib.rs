//! Notations for Sokoban levels and sliding-tile boards. This crate knows no rules.

#![warn(clippy::print_stdout, clippy::print_stderr)]

pub mod compact;
mod geometry;
mod level;
mod map;
mod tile_board;

pub use geometry::{Direction, Point, Step};
pub use level::{Board, Level, SizeError, StoredSolution};
pub use map::{Cell, Map};
pub use tile_board::TileBoard;
