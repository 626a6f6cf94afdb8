//! What is playable, how a move is made, and what wins.

mod game;
mod haul;
mod puzzle;
mod solution;
mod validate;

pub use game::Game;
pub use puzzle::Puzzle;
pub(super) use solution::Push;
pub use solution::{Metric, Solution};
pub use validate::Fault;
pub(super) use validate::validate;
