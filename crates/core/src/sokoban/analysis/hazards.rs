//! The quickest tests for a lost position.

use pushpack_format::Cell;

use crate::sokoban::Puzzle;
use crate::sokoban::board::floor::{Content, Floor};
use crate::{Direction, Point};

/// What a level's walls and goals say about where a box is lost. Make it once for a level, and
/// ask it about any position of that level; no question allocates.
///
/// It knows dead squares, and blocks of two by two that are all boxes and walls.
/// [`why_lost`](crate::play::Puzzle::why_lost) finds more, and takes far longer.
#[derive(Clone)]
pub struct Hazards(Floor);

impl Hazards {
    /// The hazards of the level that `puzzle` is a position of.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self(Floor::new(puzzle))
    }

    /// Whether no goal can be reached by a box on `point`, even alone on the board.
    pub(super) fn is_dead_square(&self, point: Point) -> bool {
        (self.0.square(point)).is_some_and(|square| self.0.to_goal(square).is_none())
    }

    /// Whether the box on `point` is on a dead square, or in a block that has a box off its goal.
    /// After a push, only the box that moved need be asked about.
    #[inline]
    pub fn is_stuck(&self, position: &Puzzle, point: Point) -> bool {
        self.is_stuck_among(|at| position.cell(at).is_some_and(Cell::has_box), point)
    }

    /// The same, in a position that `has_box` on some of the squares within the walls.
    #[inline]
    pub(crate) fn is_stuck_among(&self, has_box: impl Fn(Point) -> bool, point: Point) -> bool {
        let floor = &self.0;
        let at = |square| match floor.at(square) {
            Content::Wall => Content::Wall,
            _ if has_box(floor.point(square)) => Content::Box,
            _ => Content::Free,
        };
        let square = floor
            .square(point)
            .filter(|&square| at(square) == Content::Box);
        square.is_some_and(|square| {
            let mut sides = [Direction::Left, Direction::Right].into_iter();
            sides.any(|side| floor.is_lost_among(at, square, side))
        })
    }

    /// Whether any box [is stuck](Self::is_stuck).
    pub fn is_lost(&self, position: &Puzzle) -> bool {
        position.boxes().any(|point| self.is_stuck(position, point))
    }
}

impl std::fmt::Debug for Hazards {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Hazards").finish_non_exhaustive()
    }
}
