//! A position that has passed validation, and the rule for moving in it.

use pushpack_format::{Direction, Point, TileBoard};

use super::Goal;
use super::grid::{Grid, Shape, inverse};
use super::validate::{Fault, numbering_faults};
use crate::Faults;

/// A move to try. Methods that take one also take a bare tile number or [`Direction`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Slide this tile into the blank.
    Tile(u16),
    /// Slide a tile this way into the blank: `Up` moves the tile below the blank.
    Direction(Direction),
}

impl From<u16> for Move {
    fn from(tile: u16) -> Self {
        Self::Tile(tile)
    }
}

impl From<Direction> for Move {
    fn from(direction: Direction) -> Self {
        Self::Direction(direction)
    }
}

/// A move that was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slide {
    /// The tile that moved.
    pub tile: u16,
    /// The way that the tile went; the blank went the other way.
    pub direction: Direction,
}

/// A playable board and its goal: one blank, and each number once. It may be unsolvable.
///
/// ```
/// use pushpack_core::Point;
/// use pushpack_core::tiles::{Goal, Puzzle};
/// use pushpack_format::TileBoard;
///
/// let puzzle = Puzzle::new(&TileBoard::new(2, vec![2, 1, 3, 0])?, &Goal::BlankLast)?;
/// assert_eq!(puzzle.blank(), Point::new(1, 1));
/// assert!(!puzzle.is_solvable());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    shape: Shape,
    tiles: Vec<u16>,
    goal: Vec<u16>,
    blank: usize,
    misplaced: usize,
}

impl Puzzle {
    /// Validates `board`, to be played towards `goal`.
    ///
    /// # Errors
    ///
    /// Every fault that makes the board unplayable.
    pub fn new(board: &TileBoard, goal: &Goal) -> Result<Self, Faults<Fault>> {
        let (width, height) = (board.width(), board.height());
        let shape = Shape { width, height };
        let mut faults = numbering_faults(board);
        let goal = goal.tiles(shape).unwrap_or_else(|fault| {
            faults.push(fault);
            Vec::new()
        });
        Faults::check(faults).map(|()| Self::from_valid(shape, board.tiles().to_vec(), goal))
    }

    /// The puzzle that stands at `goal`, for example to [`shuffle`](super::shuffle).
    ///
    /// # Errors
    ///
    /// If a side is out of range, or `goal` is a board that is faulty or of another size.
    pub fn solved(width: usize, height: usize, goal: &Goal) -> Result<Self, Faults<Fault>> {
        let shape = Shape { width, height };
        let fits = TileBoard::SIDES.contains(&width) && TileBoard::SIDES.contains(&height);
        if !fits {
            return Err(Faults::one(Fault::Size));
        }
        let goal = goal.tiles(shape).map_err(Faults::one)?;
        Ok(Self::from_valid(shape, goal.clone(), goal))
    }

    fn from_valid(shape: Shape, tiles: Vec<u16>, goal: Vec<u16>) -> Self {
        let blank = tiles.iter().position(|&tile| tile == 0);
        let places = tiles.iter().zip(&goal);
        let misplaced = places.filter(|&(&tile, &wanted)| tile != wanted && tile != 0);
        Self {
            shape,
            misplaced: misplaced.count(),
            blank: blank.expect("a valid board has a blank"),
            tiles,
            goal,
        }
    }

    /// The same goal, with the same tiles in another order.
    pub(crate) fn rearranged(&self, tiles: Vec<u16>) -> Self {
        Self::from_valid(self.shape, tiles, self.goal.clone())
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.shape.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.shape.height
    }

    /// Every tile in reading order, with 0 for the blank.
    pub fn tiles(&self) -> &[u16] {
        &self.tiles
    }

    /// What [`tiles`](Self::tiles) is when the puzzle is solved.
    pub fn goal(&self) -> &[u16] {
        &self.goal
    }

    /// Where the blank is.
    pub fn blank(&self) -> Point {
        self.shape.point(self.blank)
    }

    /// Each tile's number and square, in reading order and without the blank.
    pub fn places(&self) -> impl Iterator<Item = (u16, Point)> {
        let tiles = self
            .tiles
            .iter()
            .enumerate()
            .filter(|(_, tile)| **tile != 0);
        tiles.map(|(cell, &tile)| (tile, self.shape.point(cell)))
    }

    /// The tile on a square; `None` for the blank and off the board.
    pub fn tile_at(&self, point: Point) -> Option<u16> {
        let on_board = point.x < self.width() && point.y < self.height();
        let tile = on_board.then(|| self.tiles[self.shape.cell(point)])?;
        (tile != 0).then_some(tile)
    }

    /// Whether every tile is where the goal has it.
    pub fn is_solved(&self) -> bool {
        self.misplaced == 0
    }

    /// How many tiles are not where the goal has them.
    pub(crate) fn misplaced(&self) -> usize {
        self.misplaced
    }

    /// The sum of the tiles' distances from their places, which no solution is shorter than.
    pub(crate) fn manhattan(&self) -> usize {
        self.grid().manhattan()
    }

    /// Whether the goal can be reached, as it can from half of all arrangements.
    pub fn is_solvable(&self) -> bool {
        self.grid().is_solvable()
    }

    /// Those of the goals with a name that can be reached. An unsolvable board may be
    /// meant for one of them.
    pub fn reachable_goals(&self) -> impl Iterator<Item = Goal> {
        let board = self.to_board();
        let can_reach = move |goal: &Goal| Self::new(&board, goal).is_ok_and(|it| it.is_solvable());
        Goal::NAMED.into_iter().filter(can_reach)
    }

    /// The goal as a board, unless it is [`Goal::BlankLast`].
    pub(crate) fn unusual_goal(&self) -> Option<TileBoard> {
        let is_usual = Goal::BlankLast.tiles(self.shape).as_ref() == Ok(&self.goal);
        (!is_usual).then(|| self.rearranged(self.goal.clone()).to_board())
    }

    /// The position as a board, to write or draw.
    pub fn to_board(&self) -> TileBoard {
        TileBoard::new(self.width(), self.tiles.clone()).expect("the size was validated")
    }

    pub(super) fn shape(&self) -> Shape {
        self.shape
    }

    /// The position as the solvers see it.
    pub(super) fn grid(&self) -> Grid {
        let homes = inverse(&self.goal);
        let tiles = self.tiles.iter().map(|&tile| homes[usize::from(tile)]);
        Grid::new(self.shape, tiles.collect(), self.blank)
    }

    /// Makes the move, if it is legal.
    pub(crate) fn slide(&mut self, wanted: Move) -> Option<Slide> {
        let source = |direction: Direction| self.shape.neighbour(self.blank, direction.opposite());
        let direction = match wanted {
            Move::Direction(direction) => direction,
            Move::Tile(tile) => Direction::ALL.into_iter().find(|&direction| {
                source(direction).is_some_and(|cell| self.tiles[cell] == tile)
            })?,
        };
        let cell = source(direction)?;
        let tile = self.tiles[cell];
        self.misplaced += usize::from(self.goal[cell] == tile);
        self.misplaced -= usize::from(self.goal[self.blank] == tile);
        self.tiles.swap(self.blank, cell);
        self.blank = cell;
        Some(Slide { tile, direction })
    }
}
