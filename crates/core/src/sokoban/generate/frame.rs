//! The part of a board that a level is made in, and the way from its bitboards to a map.

use pushpack_format::{Cell, Map, Transform};

use super::OrderError;
use super::design::{Area, pick};
use super::looks::Fold;
use super::score::Scored;
use crate::Direction;
use crate::random::Random;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::geometry::Geometry;
use crate::sokoban::rules::Push;
use crate::sokoban::{Puzzle, Solution};

/// The words of the largest bitboards.
const MOST_WORDS: usize = 16;
/// One square in this many is a wall from the outset. That keeps searches from ending in one room.
const SQUARES_PER_PILLAR: usize = 18;

/// A board, and the squares of it that may be floor, numbered as on a bitboard.
#[derive(Clone, Debug)]
pub(super) struct Frame {
    width: usize,
    /// The board without a level.
    cells: Vec<Cell>,
    squares: Vec<usize>,
    /// The walls are those of `cells`, and are not to change.
    pub fixed: bool,
    /// What maps every room in it onto itself.
    fold: Option<Fold>,
}

impl Frame {
    /// A random frame that fits a board of `width` and `height`, and a bitboard of `bits`. Its rooms
    /// are the same after `symmetry`.
    pub fn within(
        (width, height): (usize, usize),
        bits: usize,
        symmetry: Option<Transform>,
        random: &mut Random,
    ) -> Self {
        // A row takes one bit more than its squares, but for the last.
        let room = bits.min(64 * MOST_WORDS) + 1;
        let rows = (room.isqrt() - random.below(2)).min(height - 2);
        let columns = (room / rows - 1)
            .min(width - 2)
            .min(Geometry::MAX_STRIDE - 1);
        let rows = (room / (columns + 1)).min(height - 2);
        let fold = symmetry.map(|transform| {
            // An axis may run through squares or between them.
            let mut vary = |side: usize| side - random.below(2).min(side - 3);
            let (columns, rows) = (vary(columns), vary(rows));
            let size = match transform.size((1, 2)) {
                (1, 2) => (columns, rows),
                _ => (columns.min(rows), columns.min(rows)),
            };
            Fold { transform, size }
        });
        let (columns, rows) = fold.map_or((columns, rows), |fold| fold.size);
        let row = |y| (0..columns).map(move |x| y * (columns + 1) + x);
        let mut squares: Vec<usize> = (0..rows).flat_map(row).collect();
        let left = squares.len() - squares.len() / SQUARES_PER_PILLAR;
        while squares.len() > left {
            let pillar = squares.remove(random.below(squares.len()));
            if let Some(fold) = fold {
                squares.retain(|&square| fold.orbit(pillar).all(|image| image != square));
            }
        }
        let cells = vec![Cell::Wall; (columns + 2) * (rows + 2)];
        Self {
            width: columns + 2,
            cells,
            squares,
            fixed: false,
            fold,
        }
    }

    /// The walls of `map`, and the enclosed area that has its player or else is the largest.
    pub fn of(map: &Map, number: usize) -> Result<Self, OrderError> {
        let (width, height) = (map.width(), map.height());
        if width.min(height) < 3 {
            return Err(OrderError::OpenRoom { number });
        }
        if width > Geometry::MAX_STRIDE + 1 || (width - 1) * (height - 2) > 64 * MOST_WORDS {
            return Err(OrderError::LargeRoom { number });
        }
        let walls_only = |&cell| {
            if cell == Cell::Wall {
                cell
            } else {
                Cell::Floor
            }
        };
        let cells = map.cells().iter().map(walls_only).collect();
        let mut frame = Self {
            width,
            cells,
            squares: Vec::new(),
            fixed: true,
            fold: None,
        };

        let stride = width - 1;
        let inner = (0..stride * (height - 2)).filter(|square| square % stride != stride - 1);
        let is_floor = |index: usize| frame.cells[index] == Cell::Floor;
        let open: Bits<MOST_WORDS> = inner
            .filter(|&square| is_floor(frame.index(square)))
            .collect();
        let is_at_edge = |index: usize| {
            !(1..width - 1).contains(&(index % width))
                || !(1..height - 1).contains(&(index / width))
        };
        let leaks = |index: usize| {
            let around = [index - 1, index + 1, index - width, index + width];
            around
                .into_iter()
                .any(|next| is_at_edge(next) && is_floor(next))
        };
        let room = (frame.geometry().regions(open))
            .filter(|region| !region.iter().any(|square| leaks(frame.index(square))))
            .max_by_key(|region| {
                let mut cells = region.iter().map(|square| map.cells()[frame.index(square)]);
                (cells.any(Cell::has_player), region.len())
            });
        frame.squares = room
            .ok_or(OrderError::OpenRoom { number })?
            .iter()
            .collect();
        Ok(frame)
    }

    /// How many boxes of `map`, which this is the frame of, stand in the room.
    pub fn boxes_in(&self, map: &Map) -> usize {
        let has_box = |&&square: &&usize| map.cells()[self.index(square)].has_box();
        self.squares.iter().filter(has_box).count()
    }

    /// How many squares may be floor.
    pub fn size(&self) -> usize {
        self.squares.len()
    }

    /// The least `N` for [`area`](Self::area).
    pub fn words(&self) -> usize {
        self.squares.last().map_or(1, |last| last / 64 + 1)
    }

    pub fn area<const N: usize>(&self) -> Area<N> {
        Area {
            geometry: self.geometry(),
            squares: self.squares.iter().copied().collect(),
            fixed: self.fixed,
            fold: self.fold,
        }
    }

    fn geometry(&self) -> Geometry {
        Geometry::new(self.width - 1)
    }

    /// Where a square of the bitboard is among the cells of the board.
    fn index(&self, square: usize) -> usize {
        let stride = self.width - 1;
        (square / stride + 1) * self.width + square % stride + 1
    }

    /// The level that `scored` stands for, and the solution that `pushes` make. In a `tight` one the
    /// player starts where the solution passes anyway, so that no floor is there for the first walk
    /// alone; but rather anywhere than on a goal.
    pub fn level<const N: usize>(
        &self,
        scored: &Scored<N>,
        pushes: &[(usize, Direction)],
        tight: bool,
        random: &mut Random,
    ) -> (Puzzle, Solution) {
        let Scored {
            design,
            start,
            trail,
            ..
        } = scored;
        let behind = |&(from, direction): &(usize, Direction)| {
            self.geometry().step(from, direction.opposite())
        };
        let squares = if tight {
            let passed = (*trail | pushes.iter().map(behind).collect()) & start.reach;
            let choices = [passed - design.goals, start.reach - design.goals];
            (choices.into_iter().find(|it| !it.is_empty())).unwrap_or(passed)
        } else {
            start.reach
        };
        let player = pick(random, squares).and_then(|square| square.first());
        let player = player.expect("the player can get to the first push");

        let mut cells = self.cells.clone();
        for square in design.floor.iter() {
            let (off_goal, on_goal) = match start.boxes.contains(square) {
                true => (Cell::Box, Cell::BoxOnGoal),
                false if square == player => (Cell::Player, Cell::PlayerOnGoal),
                false => (Cell::Floor, Cell::Goal),
            };
            cells[self.index(square)] = if design.goals.contains(square) {
                on_goal
            } else {
                off_goal
            };
        }
        let map = Map::new(self.width, cells).expect("a frame is within the limits of a map");
        let puzzle = Puzzle::new(&map).expect("a design is enclosed, with a goal for each box");

        // The map may have lost margins, so squares are counted from the player's.
        let uncropped = |square| {
            self.index(square) / self.width * map.width() + self.index(square) % self.width
        };
        let push = |&(from, direction): &(usize, Direction)| Push {
            square: puzzle.player + uncropped(from) - uncropped(player),
            direction,
        };
        let solution = Solution::from_pushes(&puzzle, &Vec::from_iter(pushes.iter().map(push)));
        (puzzle, solution.expect("pulls in reverse are pushes"))
    }
}
