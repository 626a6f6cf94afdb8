//! Sokoban: validation, play and solving.

mod game;
mod normalize;
mod puzzle;
mod search;
mod solution;
mod solve;
mod validate;

pub use game::Game;
pub use normalize::{fingerprint, normalize};
pub use puzzle::Puzzle;
pub use search::is_dead;
pub use solution::{Metric, Solution};
pub use solve::{Options, optimize, solve};
pub use validate::Fault;
