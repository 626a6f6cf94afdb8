//! Making levels. See `docs/generating.md`.
//!
//! ```
//! use pushpack_core::Budget;
//! use pushpack_core::sokoban::generate::{Options, generate};
//!
//! let mut options = Options::default();
//! options.seed = 7;
//! options.boxes = Some(2);
//! options.pushes = Some(10..=12);
//! for level in generate(&options, &Budget::default())?.take(3) {
//!     let level = level?;
//!     assert!(level.optimal && (10..=12).contains(&level.solution.pushes()));
//!     println!("{}", level.puzzle.to_map());
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A `design` is a room with goals. All `pulls` from the goals give its deepest start and its
//! `score`, which `anneal` raises by small changes. `finish` makes a level of the best design, and
//! `steer` repeats these steps until a level meets the `order`. In a rising set, the `course` gives
//! each level a brief to come near.

mod anneal;
mod course;
mod design;
mod error;
mod finish;
mod frame;
mod job;
mod levels;
mod looks;
mod order;
mod pulls;
mod remake;
mod score;
mod steer;
#[cfg(test)]
mod tests;

pub(crate) use self::course::lesson;
pub use self::error::{Error, OrderError};
pub use self::finish::Generated;
pub use self::levels::{Levels, generate};
pub use self::looks::Symmetry;
pub use self::order::Options;
