//! What the policy is asked about.

use std::rc::Rc;

use crate::sokoban::board::bits::Bits;
use crate::sokoban::solve::find::moves::{Child, Move, Position, Scene};
use crate::sokoban::solve::find::plan::Plan;

/// Where a search wants the boxes.
pub enum Aim<const N: usize> {
    /// On these squares, in any order.
    Squares(Bits<N>),
    /// On the targets, in this order.
    Plan(Rc<Plan<N>>),
}

/// The last moves to a position, newest first, each with the position before it.
pub type History<const N: usize> = [Option<(Position<N>, Move)>; 3];

/// A position and its moves.
pub struct Situation<'a, const N: usize> {
    pub scene: &'a Scene<N>,
    pub history: History<N>,
    pub children: &'a [Child<N>],
    /// For an aim of squares: the matching distance from them, and that of each child.
    pub distances: Option<(u32, &'a [u32])>,
}
