//! Sliding tiles: validation, play, shuffling and solving.
//!
//! ```
//! use pushpack_core::Budget;
//! use pushpack_core::tiles::{Goal, Options, Puzzle, Solver};
//! use pushpack_format::TileBoard;
//!
//! let board = TileBoard::new(3, vec![1, 2, 3, 0, 5, 6, 4, 7, 8])?;
//! let puzzle = Puzzle::new(&board, &Goal::BlankLast)?;
//! let outcome = Solver::new().solve(&puzzle, &Options::default(), &Budget::default());
//! assert!(outcome.solution().unwrap().tiles().eq([4, 7, 8]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod beam;
mod construct;
mod game;
mod goal;
mod grid;
mod multi_tile;
mod optimal;
pub(crate) mod parity;
mod pattern;
mod polish;
mod prefetch;
mod puzzle;
mod shorten;
mod shuffle;
mod solution;
mod solver;
mod symmetry;
#[cfg(test)]
mod tests;
mod validate;

#[cfg(feature = "fit")]
#[doc(hidden)]
pub use beam::fit::Fit;
pub use game::Game;
pub use goal::{Goal, GoalError};
pub use pattern::{BuildError, TableBytes, TableError, TableSet, TableStore};
pub use puzzle::{Move, Puzzle, Slide};
pub use shuffle::{ScrambleError, Scrambles, Shuffles, scramble, shuffle};
pub use solution::Solution;
pub(crate) use solution::lines;
pub use solver::{Options, Solver};
pub use validate::Fault;
