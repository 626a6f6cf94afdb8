//! A puzzle laid out on bitboards, with what follows from its walls alone.

use super::bits::Bits;
use super::distances::Distances;
use super::geometry::{Geometry, Pieces, Sides};
use super::lanes::{Lanes, Stances, Way};
use crate::Direction;
use crate::sokoban::Puzzle;
use crate::sokoban::rules::Push;

/// How a puzzle's floor is placed on a grid.
#[derive(Clone, Copy, Debug)]
pub(in crate::sokoban) struct Placement {
    left: usize,
    top: usize,
    stride: usize,
    rows: usize,
    /// Rows and columns are swapped, because the puzzle is too wide for a word.
    transposed: bool,
}

impl Placement {
    pub fn of(puzzle: &Puzzle) -> Self {
        let (mut left, mut top, mut right, mut bottom) = (usize::MAX, usize::MAX, 0, 0);
        for point in puzzle.floor() {
            (left, right) = (left.min(point.x), right.max(point.x));
            (top, bottom) = (top.min(point.y), bottom.max(point.y));
        }
        let (width, height) = (right + 1 - left, bottom + 1 - top);
        let transposed = width >= Geometry::MAX_STRIDE;
        let (columns, rows) = if transposed {
            (height, width)
        } else {
            (width, height)
        };
        Self {
            left,
            top,
            stride: columns + 1,
            rows,
            transposed,
        }
    }

    /// The least `N` for which a `Maze<N>` holds the puzzle, if any does.
    pub fn words(&self) -> Option<usize> {
        (self.stride <= Geometry::MAX_STRIDE).then(|| (self.stride * self.rows - 1).div_ceil(64))
    }

    /// The square of the grid for one of a puzzle that is `width` wide.
    fn square(&self, width: usize, square: usize) -> usize {
        let (x, y) = (square % width - self.left, square / width - self.top);
        if self.transposed {
            x * self.stride + y
        } else {
            y * self.stride + x
        }
    }
}

/// The fixed part of a puzzle. Boxes and goals outside the walls are left out.
pub(in crate::sokoban) struct Maze<const N: usize> {
    pub grid: Geometry,
    pub floor: Bits<N>,
    pub goals: Bits<N>,
    /// Where the boxes start.
    pub starts: Bits<N>,
    /// Where the player starts.
    pub player: usize,
    /// Where the player may end.
    pub exits: Bits<N>,
    pub lanes: Lanes<N>,
    /// For each way, the stances from which a move leaves the box able to reach a target.
    viable: [Stances<N>; 2],
    /// The same by square.
    viable_sides: Vec<[Sides; 2]>,
    /// Each square's pieces of the floor if it cuts it, as a range of `pieces`.
    cuts: Vec<(u16, u16)>,
    pieces: Vec<(Direction, Bits<N>)>,
    placement: Placement,
    puzzle_width: usize,
}

impl<const N: usize> Maze<N> {
    /// The puzzle's [`Placement`] must fit in `N` words.
    pub fn new(puzzle: &Puzzle) -> Self {
        let placement = Placement::of(puzzle);
        let grid = Geometry::new(placement.stride);
        let place = |square| placement.square(puzzle.width(), square);
        let floor: Bits<N> = puzzle.inside_squares().map(place).collect();
        let goals = puzzle
            .inside_squares()
            .filter(|&s| puzzle.cells[s].is_goal())
            .map(place)
            .collect();
        let starts = puzzle
            .inside_squares()
            .filter(|&s| puzzle.cells[s].has_box())
            .map(place)
            .collect();

        let lanes = Lanes::new(grid, floor);
        let viable = [(Way::Push, goals), (Way::Pull, starts)].map(|(way, targets)| {
            let live = lanes.leading_to(way, targets);
            let all = lanes.stances(floor);
            Stances::by_side(|side| {
                grid.facing(*live.on_side(side), way.heading(side)) & *all.on_side(side)
            })
        });

        let viable_sides = (0..Bits::<N>::CAPACITY)
            .map(|square| [0, 1].map(|way| Sides::those(|side| viable[way].contains(square, side))))
            .collect();

        let mut cuts = vec![(0, 0); Bits::<N>::CAPACITY];
        let (mut pieces, mut cut) = (Vec::new(), Pieces::NONE);
        for square in floor.iter() {
            let first = pieces.len() as u16;
            grid.cut(floor, square, grid.ring(square, &floor), &mut cut);
            pieces.extend(
                cut.areas()
                    .iter()
                    .filter_map(|area| Some((grid.sides(square, area).iter().next()?, *area))),
            );
            cuts[square] = (first, pieces.len() as u16);
        }
        let player = place(puzzle.player);
        Self {
            grid,
            floor,
            goals,
            starts,
            player,
            exits: floor,
            lanes,
            viable,
            viable_sides,
            cuts,
            pieces,
            placement,
            puzzle_width: puzzle.width(),
        }
    }

    /// Where the boxes have to end up.
    #[inline]
    pub fn targets(&self, way: Way) -> Bits<N> {
        match way {
            Way::Push => self.goals,
            Way::Pull => self.starts,
        }
    }

    /// The stances from which a move leaves the box able to reach a target.
    #[inline]
    pub fn viable(&self, way: Way) -> &Stances<N> {
        &self.viable[way as usize]
    }

    /// The sides of `square` that are [`viable`](Self::viable).
    #[inline]
    pub fn viable_sides(&self, way: Way, square: usize) -> Sides {
        self.viable_sides[square][way as usize]
    }

    /// A side of a box on `square` that `player` could walk to if it were the only box.
    /// The answer stays the same until that box moves.
    #[inline]
    pub fn side_of(&self, square: usize, player: usize) -> Direction {
        let (first, end) = self.cuts[square];
        let pieces = &self.pieces[first.into()..end.into()];
        pieces
            .iter()
            .find(|(_, area)| area.contains(player))
            .map_or(Direction::Left, |&(side, _)| side)
    }

    /// The row of [`Distances`] for each of `boxes`, in rising order.
    #[inline]
    pub fn stances(&self, boxes: Bits<N>, player: usize) -> impl Iterator<Item = usize> {
        (boxes.iter()).map(move |square| Distances::stance(square, self.side_of(square, player)))
    }

    /// The boxes once the one on `from` is moved from `side`, its square, and the player's.
    #[inline]
    pub fn after(
        &self,
        way: Way,
        boxes: Bits<N>,
        from: usize,
        side: Direction,
    ) -> (Bits<N>, usize, usize) {
        let to = self.grid.step(from, way.heading(side));
        (boxes.without(from).with(to), to, self.grid.step(to, side))
    }

    /// The boxes that have room for a viable move from `side`, if the player can get there.
    #[inline(always)]
    pub fn movable(&self, way: Way, boxes: Bits<N>, side: Direction) -> Bits<N> {
        let crowded = self.grid.facing(boxes, side);
        let blocked = match way {
            Way::Push => self.grid.shift(boxes, side),
            Way::Pull => self.grid.facing(crowded, side),
        };
        (boxes & *self.viable(way).on_side(side)) - crowded - blocked
    }

    /// Whether the box on `square` is one of [`movable`](Self::movable).
    #[inline]
    pub fn can_move(&self, way: Way, boxes: &Bits<N>, square: usize, side: Direction) -> bool {
        let beside = self.grid.step(square, side);
        let entered = match way {
            Way::Push => self.grid.step(square, side.opposite()),
            Way::Pull => self.grid.step(beside, side),
        };
        self.viable(way).contains(square, side) & !boxes.contains(beside) & !boxes.contains(entered)
    }

    /// The boxes that can never move again, for a player who starts on `reach`.
    pub fn locked(&self, way: Way, boxes: Bits<N>, mut reach: Bits<N>) -> Bits<N> {
        let mut loose = Bits::EMPTY;
        frozen(boxes, |left| {
            if !loose.is_empty() {
                reach |= self.grid.flood(loose, self.floor - left - reach);
            }
            loose = self.ready(way, left, reach).squares();
            loose
        })
    }

    /// The viable moves that a player on `reach` can make at once.
    #[inline]
    pub fn ready(&self, way: Way, boxes: Bits<N>, reach: Bits<N>) -> Stances<N> {
        let (grid, viable) = (self.grid, self.viable(way));
        Stances::by_side(
            #[inline(always)]
            |side| {
                let room = match way {
                    Way::Push => grid.facing(reach, side) - grid.shift(boxes, side),
                    Way::Pull => grid.facing(reach - grid.facing(boxes, side), side),
                };
                boxes & room & *viable.on_side(side)
            },
        )
    }

    /// Whether the box that just came to `square` is frozen, and some frozen box is off its target.
    #[inline]
    pub fn freezes(&self, way: Way, boxes: &Bits<N>, square: usize) -> bool {
        let has_room = |side| self.can_move(way, boxes, square, side);
        if Direction::ALL.into_iter().any(has_room) {
            return false;
        }
        let left = frozen(*boxes, |left| match left.contains(square) {
            true => self.ready(way, left, self.floor - left).squares(),
            // Any boxes that are frozen without this one were so before it came.
            false => left,
        });
        !left.is_subset(self.targets(way))
    }

    /// The squares that a box can get to, and on from there to a goal.
    pub fn usable(&self) -> Bits<N> {
        let [live, reachable] = Way::BOTH.map(|way| self.viable(way).squares() | self.targets(way));
        live & reachable
    }

    /// A square of the puzzle's floor as this grid numbers it.
    pub fn square(&self, puzzle_square: usize) -> usize {
        self.placement.square(self.puzzle_width, puzzle_square)
    }

    /// A square of this grid as the puzzle numbers it.
    pub fn puzzle_square(&self, square: usize) -> usize {
        let placement = self.placement;
        let (column, row) = (square % placement.stride, square / placement.stride);
        let (x, y) = if placement.transposed {
            (row, column)
        } else {
            (column, row)
        };
        (y + placement.top) * self.puzzle_width + x + placement.left
    }

    /// A push on this grid as the puzzle knows it.
    pub fn push(&self, square: usize, direction: Direction) -> Push {
        Push {
            square: self.puzzle_square(square),
            direction: Direction::ALL[direction as usize ^ usize::from(self.placement.transposed)],
        }
    }
}

/// What is left of `boxes` once those that are `loose` among the rest are taken away, again and again.
#[inline]
pub(in crate::sokoban) fn frozen<const N: usize>(
    mut boxes: Bits<N>,
    mut loose: impl FnMut(Bits<N>) -> Bits<N>,
) -> Bits<N> {
    loop {
        let loose = loose(boxes);
        boxes -= loose;
        if loose.is_empty() || boxes.is_empty() {
            return boxes;
        }
    }
}
