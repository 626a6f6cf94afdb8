//! The features that searches rank positions by.

mod distance;
mod hotspots;
mod packing;
mod shape;

pub use distance::{MatchingDistance, Remoteness};
pub use hotspots::Hotspots;
pub use packing::{OutOfPlan, Unpacked};
pub use shape::*;
