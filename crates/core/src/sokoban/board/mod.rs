//! A puzzle in the forms that searches need.
//!
//! Most work on the bitboards of a [`maze::Maze`]. A [`floor::Floor`] holds flat arrays, for boards
//! of any size and for searches that need the lengths of walks.

pub mod bits;
pub mod corral;
pub mod distances;
pub mod floor;
pub mod geometry;
pub mod index;
pub mod lanes;
pub mod matching;
pub mod maze;
pub mod rings;
pub mod sizes;
