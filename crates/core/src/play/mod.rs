//! Either puzzle behind one type: from a level, to replay, solve, and play.
//!
//! ```
//! use pushpack_core::format::Reader;
//! use pushpack_core::play::{Options, Puzzle};
//! use pushpack_core::{Budget, tiles};
//!
//! let mut reader = Reader::from_text("######\n#@ $.#\n######");
//! let mut level = reader.next().unwrap()?.level;
//! let puzzle = Puzzle::from_level(&level, reader.collection(), None)?;
//! let answer = puzzle.solve(&Options::default(), &tiles::Solver::new(), &Budget::default());
//! puzzle.store(&mut level, answer.outcome.solution().unwrap(), answer.proof());
//! assert_eq!(level.solutions[0].moves, "rR");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod fault;
mod game;
mod generated;
mod heading;
mod moves;
mod oracle;
mod puzzle;
mod records;
mod refusal;
mod replay;
mod search;
mod session;
mod stored;
#[cfg(test)]
mod tests;
mod turn;

pub use fault::Fault;
pub use game::Game;
pub(crate) use heading::is_credit;
pub use moves::{Length, Moves, Solution};
pub use oracle::{Annotated, Distance, Oracle};
pub use puzzle::{Motion, Puzzle};
pub use records::{KeepSolutions, SolutionIndex};
pub use replay::{Rejection, Replay, ReplayOptions};
pub use search::Answer;
pub use session::{Hint, Session};
pub use stored::Stored;
pub(crate) use turn::turned_goal;
pub use turn::{Turned, turn};

pub use crate::reason::{Reason, ReasonKind};
pub use crate::sokoban::{Metric, Options};

/// A few Sokoban levels for a first game, easiest first, in the `string` format.
pub const STARTER_LEVELS: &str = include_str!("starter.sok");
