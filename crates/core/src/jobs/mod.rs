//! What the command, Python and the site do with a level. Each verb has its options with their
//! defaults, and one record that serializes as its answer, so that all of them answer alike.
//!
//! ```
//! use pushpack_core::format::{Collection, Level, Map};
//! use pushpack_core::jobs::{Limits, solve};
//! use pushpack_core::runner::Runner;
//! use pushpack_core::tiles;
//!
//! let levels = ["5#|#@$.#|5#".parse::<Map>()?, "5#|#$@.#|5#".parse()?].map(Level::new);
//! let (options, solver) = (solve::Options::default(), tiles::Solver::new());
//! let answers = Runner::new(levels.into_iter(), &Limits::default().budget())
//!     .map(move |level, lane| solve::run(&level, &Collection::default(), &options, &solver, lane));
//! assert!(answers.map(|answer| answer.ending.name()).eq(["solved", "unsolvable"]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
pub mod film;
pub mod generate;
mod limits;
pub mod measure;
pub mod optimize;
mod played;
pub mod score;
pub mod share;
pub mod shuffle;
pub mod solve;
mod status;
mod steps;
pub mod verify;

pub use self::answer::{Answer, Cause, Ending};
pub use self::limits::{Limits, random_seed};
pub use self::status::{Refusal, Status};
pub use self::steps::Steps;
