//! Sokoban: validation, play and solving.

pub mod analysis;
mod board;
mod flood;
pub mod generate;
pub mod grade;
mod rules;
mod solve;
#[cfg(test)]
mod testing;

pub(crate) use analysis::normalize::fingerprint;
pub use analysis::normalize::normalize;
pub use rules::{Fault, Game, Metric, Puzzle, Solution};
pub(crate) use solve::fewest_pushes;
#[cfg(feature = "fit")]
#[doc(hidden)]
pub use solve::find::fit;
pub(crate) use solve::find::is_dead;
pub use solve::{Options, optimize, solve};
