//! Rules and solvers for [`sokoban`] and sliding [`tiles`].
//!
//! A board from [`format`](mod@format) becomes a `Puzzle` by validation. A `Game` plays one, and
//! `solve` searches one within a [`Budget`], ending in an [`Outcome`]. [`play`] has both puzzles
//! behind one type, and [`jobs`] what the command does with a level.
//!
//! ```
//! use pushpack_core::sokoban::{self, Options, Puzzle};
//! use pushpack_core::Budget;
//!
//! let puzzle = Puzzle::new(&"######|#@ $.#|######".parse()?)?;
//! let outcome = sokoban::solve(&puzzle, &Options::default(), &Budget::default());
//! assert_eq!(outcome.solution().unwrap().to_string(), "rR");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(clippy::print_stdout, clippy::print_stderr)]

mod budget;
pub mod duplicates;
pub mod environment;
mod faults;
pub mod jobs;
pub mod measure;
mod meter;
mod outcome;
pub mod play;
mod random;
mod reason;
pub mod runner;
pub mod sokoban;
mod threads;
pub mod tiles;
mod words;

pub use budget::{Budget, Cancel, Progress, Statistics};
pub use faults::Faults;
pub use outcome::{Limit, Outcome, Verdict};
pub use pushpack_format as format;
pub use pushpack_format::{Direction, Point, Step};

/// Runs the README's library example as a doctest.
#[cfg(doctest)]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Readme;
