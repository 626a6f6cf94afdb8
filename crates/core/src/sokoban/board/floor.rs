//! The board as flat arrays, for searches that must work whatever its size.

use super::lanes::Way;
use crate::sokoban::Puzzle;
pub(in crate::sokoban) use crate::sokoban::flood::Square;
use crate::sokoban::flood::{Flood, offsets};
use crate::sokoban::rules::Push;
use crate::{Direction, Point};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::sokoban) enum Content {
    Free,
    Box,
    Wall,
}

/// Walls, goals and one arrangement of the boxes, in rows whose length is a power of two.
#[derive(Clone)]
pub(in crate::sokoban) struct Floor {
    contents: Vec<Content>,
    offsets: [i32; 4],
    row_bits: u32,
    puzzle_width: usize,
    /// The pushes to the nearest goal, were there no other box.
    to_goal: Vec<Option<u16>>,
    /// Where the player starts.
    pub start: Square,
}

impl Floor {
    pub fn new(puzzle: &Puzzle) -> Self {
        let stride = puzzle.width().next_power_of_two();
        let number = |point: Point| (point.y * stride + point.x) as Square;
        let mut floor = Self {
            contents: vec![Content::Wall; stride * puzzle.height()],
            offsets: offsets(stride),
            row_bits: stride.ilog2(),
            puzzle_width: puzzle.width(),
            to_goal: Vec::new(),
            start: number(puzzle.player()),
        };
        let mut goals = Vec::new();
        for index in puzzle.inside_squares() {
            let (square, cell) = (number(puzzle.point(index)), puzzle.cells[index]);
            floor.contents[square as usize] = if cell.has_box() {
                Content::Box
            } else {
                Content::Free
            };
            goals.extend(cell.is_goal().then_some(square));
        }
        floor.to_goal = floor.pushes_to(goals);
        floor
    }

    /// By square: the pushes to the nearest of `targets`, were there no other box.
    pub fn pushes_to(&self, targets: impl IntoIterator<Item = Square>) -> Vec<Option<u16>> {
        self.pushes_over(|square| self.at(square) != Content::Wall, targets)
    }

    /// The same for a box and a player who keep to the squares that are `open`.
    pub fn pushes_over(
        &self,
        open: impl Fn(Square) -> bool,
        targets: impl IntoIterator<Item = Square>,
    ) -> Vec<Option<u16>> {
        let mut flood = self.flood();
        flood.run(targets, |square, direction, _| {
            open(square) && open(self.next(square, direction))
        });
        let mut distances = vec![None; self.squares()];
        for &square in flood.reached() {
            let pushes = flood.distance(square);
            distances[square as usize] = pushes.map(|pushes| pushes.min(u16::MAX.into()) as u16);
        }
        distances
    }

    pub fn flood(&self) -> Flood {
        Flood::new(1 << self.row_bits, self.squares())
    }

    pub fn squares(&self) -> usize {
        self.contents.len()
    }

    pub fn boxes(&self) -> impl Iterator<Item = Square> {
        (0..self.squares() as Square).filter(|&square| self.at(square) == Content::Box)
    }

    pub fn goals(&self) -> impl Iterator<Item = Square> {
        (0..self.squares() as Square).filter(|&square| self.to_goal(square) == Some(0))
    }

    pub fn at(&self, square: Square) -> Content {
        self.contents[square as usize]
    }

    pub fn next(&self, square: Square, direction: Direction) -> Square {
        square.wrapping_add_signed(self.offsets[direction as usize])
    }

    /// `None` where a box is lost.
    pub fn to_goal(&self, square: Square) -> Option<u16> {
        self.to_goal[square as usize]
    }

    /// The square at `point`, if that is within the walls.
    pub fn square(&self, point: Point) -> Option<Square> {
        let is_on_board =
            point.x >> self.row_bits == 0 && point.y < self.squares() >> self.row_bits;
        let square = is_on_board.then(|| (point.y << self.row_bits | point.x) as Square)?;
        (self.at(square) != Content::Wall).then_some(square)
    }

    pub fn point(&self, square: Square) -> Point {
        let [x, y] = self.coordinates(square);
        Point::new(x as usize, y as usize)
    }

    /// A push on this floor as the puzzle knows it.
    pub fn push(&self, from: Square, direction: Direction) -> Push {
        let Point { x, y } = self.point(from);
        let square = y * self.puzzle_width + x;
        Push { square, direction }
    }

    fn coordinates(&self, square: Square) -> [u32; 2] {
        [square & ((1 << self.row_bits) - 1), square >> self.row_bits]
    }

    /// The steps between two squares if walls were no obstacle.
    pub fn span(&self, a: Square, b: Square) -> u32 {
        let ([ax, ay], [bx, by]) = (self.coordinates(a), self.coordinates(b));
        ax.abs_diff(bx) + ay.abs_diff(by)
    }

    /// Puts a box on a free square, or takes one off.
    pub fn toggle(&mut self, square: Square) {
        let content = &mut self.contents[square as usize];
        *content = if *content == Content::Box {
            Content::Free
        } else {
            Content::Box
        };
    }

    pub fn shift(&mut self, from: Square, to: Square) {
        self.toggle(from);
        self.toggle(to);
    }

    /// Whether a player who stands on `side` of the box on `square` can move it.
    #[inline]
    pub fn can_move(&self, way: Way, square: Square, side: Direction) -> bool {
        match way {
            Way::Push => self.can_push(square, side.opposite()),
            Way::Pull => self.at(self.next(self.next(square, side), side)) == Content::Free,
        }
    }

    /// Whether the box on `from` can go one square without being lost at first sight.
    fn can_push(&self, from: Square, direction: Direction) -> bool {
        let to = self.next(from, direction);
        self.at(to) == Content::Free && !self.is_lost(to, direction)
    }

    /// Whether a box on `to` is on a dead square, or fills a block of two by two with what lies
    /// in `direction`.
    #[inline]
    pub fn is_lost(&self, to: Square, direction: Direction) -> bool {
        self.is_lost_among(|square| self.at(square), to, direction)
    }

    /// As [`is_lost`](Self::is_lost), for another arrangement of the boxes.
    #[inline]
    pub fn is_lost_among(
        &self,
        at: impl Fn(Square) -> Content,
        to: Square,
        direction: Direction,
    ) -> bool {
        if self.to_goal(to).is_none() {
            return true;
        }
        let ahead = self.next(to, direction);
        let is_filled = |square| at(square) != Content::Free;
        let is_astray = |square| at(square) == Content::Box && self.to_goal(square) != Some(0);
        let jams = |turn: usize| {
            let side = Direction::ALL[(direction as usize + turn) % 4];
            let others = [self.next(to, side), self.next(ahead, side), ahead];
            others.into_iter().all(is_filled)
                && (self.to_goal(to) != Some(0) || others.into_iter().any(is_astray))
        };
        is_filled(ahead) && (jams(1) || jams(3))
    }
}
