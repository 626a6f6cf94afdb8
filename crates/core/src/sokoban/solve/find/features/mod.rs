//! The features that searches rank positions by.
//!
//! A feature's ceiling only sets how many bits of a rank it takes. Its `work` is a rough weight for
//! its time, which steers the sharing of turns and no ranking: see docs/internals/solver.md.

mod distance;
mod packing;
mod shape;

pub use distance::{MatchingDistance, Remoteness};
pub use packing::{OutOfPlan, Unpacked};
pub use shape::{boxes_off, broken_loops, confinement, regions, stuck_boxes};

use super::moves::{Child, Scene};
use crate::sokoban::board::maze::Maze;

/// One feature of a position, as a number of which less is better.
pub trait Feature<const N: usize> {
    /// The greatest value. Greater ones are cut down to it.
    fn ceiling(&self) -> usize;

    /// Gives the value of `scene`, and appends that of each child to `values`.
    fn measure(
        &mut self,
        maze: &Maze<N>,
        scene: &Scene<N>,
        children: &[Child<N>],
        values: &mut Vec<u32>,
    ) -> u32;

    /// The work of the last measurement, in sixteenths of the work of generating a child.
    fn work(&self, children: usize) -> usize {
        children
    }

    fn bytes(&self) -> usize {
        0
    }
}
