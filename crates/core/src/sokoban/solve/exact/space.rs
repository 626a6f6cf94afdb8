//! What the optimal search needs to know about a puzzle.

use crate::Direction;
use crate::sokoban::board::lanes::Way;
use crate::sokoban::rules::Push;

/// The metric's first count in the high half and its second in the low half.
pub(super) type Cost = u64;

/// The arrangement of the boxes, and where the player stands.
pub(super) struct Position<Boxes> {
    pub boxes: Boxes,
    pub player: usize,
}

/// A walk to one side of a box, and a push or pull from there.
#[derive(Clone, Copy)]
pub(super) struct Move {
    /// The box's square beforehand.
    pub square: usize,
    pub side: Direction,
    /// The steps of the walk.
    pub walk: u32,
}

/// For each [`Way`], a number of pushes that it takes at least to reach its end. They must be
/// consistent: a move lowers neither by more than one, and a walk changes neither.
pub(super) type Bounds = [u32; 2];

/// The positions of one puzzle, and the moves between them.
pub(super) trait Space {
    type Boxes: Clone + Eq;

    /// The memory that one arrangement holds outside its own bytes.
    fn heap_per_arrangement(&self) -> usize;

    /// Roughly what one position costs to look at, against one of a small level.
    fn effort(&self) -> u64;

    fn hash(boxes: &Self::Boxes) -> u64;

    /// The boxes that a search of this way sets out from, and where the player may be.
    fn origins(&self, way: Way) -> (Self::Boxes, Vec<usize>);

    /// Finds where the player can walk to.
    fn explore(&mut self, way: Way, boxes: &Self::Boxes, player: usize);

    /// The steps to a square in the position last explored.
    fn walk_to(&self, square: usize) -> Option<u32>;

    /// Lists the moves that can be made from the position last explored.
    fn moves(&mut self, way: Way, boxes: &Self::Boxes, moves: &mut Vec<Move>);

    fn after(&self, way: Way, boxes: &Self::Boxes, shift: Move) -> Position<Self::Boxes>;

    /// Whether the move that left the player on a box's `side` has frozen a box off its target.
    fn freezes(&self, way: Way, position: &Position<Self::Boxes>, side: Direction) -> bool;

    /// `None` if the position is on no solution.
    fn bounds(&mut self, boxes: &Self::Boxes, player: usize) -> Option<Bounds>;

    /// Whether the bounds are sure to be the same with the player on either square.
    fn shares_bounds(&self, boxes: &Self::Boxes, players: [usize; 2]) -> bool;

    /// The push that made or that undoes the move which left the player on `player`, beside the
    /// box's `side`.
    fn push(&self, way: Way, player: usize, side: Direction) -> Push;
}
