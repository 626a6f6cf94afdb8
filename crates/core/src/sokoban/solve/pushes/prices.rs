//! A price for each target, which lets every box be counted by itself.
//!
//! A box's *value* is the least, over all targets, of its distance less the target's price. The
//! *waste* of a move is one plus the change in its box's value, and that of ending on a target is
//! what the box's value there falls short of minus the price. Neither is ever negative.
//!
//! Each target ends with one box, so any solution has exactly [`Prices::base`] moves plus its
//! waste. That holds for any prices. Good ones only leave less to be found as waste.

use crate::Direction;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::distances::Distances;
use crate::sokoban::board::geometry::Sides;
use crate::sokoban::board::lanes::{Stances, Way};
use crate::sokoban::board::matching::Matching;
use crate::sokoban::board::maze::Maze;

/// More waste than any solution has.
pub const LOST: u32 = 1 << 24;
/// The most turnings that a delivery keeps to come back to.
const MOST_PENDING: usize = 32;

#[derive(Clone)]
pub struct Prices<'a, const N: usize> {
    pub maze: &'a Maze<N>,
    pub way: Way,
    /// A box that gets to one of these squares is dropped, and wastes no more.
    pub sink: Bits<N>,
    /// By square.
    prices: Vec<i32>,
    total: i32,
    /// By stance.
    values: Vec<i32>,
    wastes: Vec<u32>,
    wastes_at_rest: Vec<u32>,
    /// By square: the sides from which a move wastes nothing.
    thrifty: Vec<Sides>,
}

impl<'a, const N: usize> Prices<'a, N> {
    /// Prices under which the base of the position that `way` sets out from is its matching.
    pub fn new(maze: &'a Maze<N>, way: Way, distances: &Distances, player: usize) -> Self {
        let stances = Vec::from_iter(maze.stances(maze.targets(way.reversed()), player));
        let mut matching = Matching::default();
        matching.solve(distances, &stances);
        let by_target = matching.central_prices(distances);

        let mut prices = vec![0; Bits::<N>::CAPACITY];
        for (target, &price) in maze.targets(way).iter().zip(&by_target) {
            prices[target] = price;
        }
        let mut values = vec![LOST as i32; 4 * Bits::<N>::CAPACITY];
        for square in maze.floor.iter() {
            for stance in Direction::ALL.map(|side| Distances::stance(square, side)) {
                for (&distance, price) in distances.row(stance).iter().zip(&by_target) {
                    if distance < Distances::UNREACHABLE {
                        values[stance] = values[stance].min(i32::from(distance) - price);
                    }
                }
            }
        }
        let (mut wastes, mut wastes_at_rest) = (vec![LOST; values.len()], vec![0; values.len()]);
        for (square, side, stance) in stances_on(maze.floor) {
            if maze.viable(way).contains(square, side) {
                let onward = Distances::stance(maze.grid.step(square, way.heading(side)), side);
                wastes[stance] = (1 + values[onward] - values[stance]) as u32;
            }
            wastes_at_rest[stance] = (-prices[square] - values[stance]).max(0) as u32;
        }
        Self {
            maze,
            way,
            sink: Bits::EMPTY,
            prices,
            total: by_target.iter().sum(),
            values,
            thrifty: thrifty(&wastes),
            wastes,
            wastes_at_rest,
        }
    }

    /// The same wastes for moves that are taken back, until a box leaves `room`. The move by which
    /// it came in is not counted, nor is any rest. They have no [`base`](Self::base).
    pub fn backwards_within(&self, room: Bits<N>) -> Self {
        let (maze, way) = (self.maze, self.way.reversed());
        let mut wastes = vec![LOST; self.wastes.len()];
        for (square, side, stance) in stances_on(maze.floor) {
            if maze.viable(way).contains(square, side) {
                let from = maze.grid.step(square, way.heading(side));
                wastes[stance] = if room.contains(from) {
                    self.waste(from, side)
                } else {
                    0
                };
            }
        }
        Self {
            way,
            sink: maze.floor - room,
            thrifty: thrifty(&wastes),
            wastes,
            wastes_at_rest: vec![0; self.wastes.len()],
            ..self.clone()
        }
    }

    pub fn of(&self, target: usize) -> i32 {
        self.prices[target]
    }

    /// Whether a box that sets out on `target` may stay there without waste.
    pub fn is_settled(&self, target: usize) -> bool {
        self.waste_at_rest(target, self.maze.side_of(target, self.maze.player)) == 0
    }

    /// All prices and the values of all `boxes`, of which each can reach some target.
    pub fn base(&self, boxes: Bits<N>, player: usize) -> i32 {
        let stances = self.maze.stances(boxes, player);
        self.total + stances.map(|stance| self.values[stance]).sum::<i32>()
    }

    /// The waste of a viable move of the box on `from`, made from `side`.
    #[inline]
    pub fn waste(&self, from: usize, side: Direction) -> u32 {
        self.wastes[Distances::stance(from, side)]
    }

    /// The waste of leaving a box on `target` for good.
    #[inline]
    pub fn waste_at_rest(&self, target: usize, side: Direction) -> u32 {
        self.wastes_at_rest[Distances::stance(target, side)]
    }

    /// Whether a box that comes to `square` from `side` can stay without waste.
    #[inline]
    pub fn is_home(&self, square: usize, side: Direction) -> bool {
        self.maze.targets(self.way).contains(square) && self.waste_at_rest(square, side) == 0
    }

    /// The same for all of `boxes`, which are on targets.
    pub fn waste_at_end(&self, boxes: Bits<N>, player: usize) -> u32 {
        let waste = |target| self.waste_at_rest(target, self.maze.side_of(target, player));
        boxes.iter().map(waste).sum()
    }

    /// Whether the box on `square` can be taken without waste to a square that `is_end`, while
    /// the others stand still. If so, `path` gets the side of each move.
    pub fn deliver(
        &self,
        boxes: Bits<N>,
        square: usize,
        sides: Sides,
        is_end: &mut dyn FnMut(usize, Direction) -> bool,
        path: &mut Vec<Direction>,
        work: &mut u64,
    ) -> bool {
        let (maze, grid) = (self.maze, self.maze.grid);
        let others = boxes.without(square);
        let open = maze.floor - others;
        let mut seen = Stances::<N>::EMPTY;
        // Each entry is a move to try, and the number of moves before it.
        let mut pending = [(0, Direction::Left, 0); MOST_PENDING];
        let mut count = 0;
        for side in (sides & self.thrifty[square]).iter() {
            if maze.can_move(self.way, &others, square, side) {
                pending[count] = (square as u16, side, 0);
                count += 1;
            }
        }
        while count > 0 {
            count -= 1;
            let (from, side, depth) = pending[count];
            let to = grid.step(from.into(), self.way.heading(side));
            *work += 1;
            path.truncate(depth as usize);
            path.push(side);
            if is_end(to, side) {
                return true;
            }
            let ring = grid.ring(to, &open);
            let mut reach = None;
            for next in self.thrifty[to].iter() {
                if count == MOST_PENDING
                    || seen.contains(to, next)
                    || !maze.can_move(self.way, &others, to, next)
                {
                    continue;
                }
                let walk = || grid.reach(grid.step(to, side), open.without(to));
                if next == side
                    || ring.arcs() <= 1
                    || reach.get_or_insert_with(walk).contains(grid.step(to, next))
                {
                    seen.insert(to, Sides::those(|it| it == next));
                    pending[count] = (to as u16, next, depth + 1u16);
                    count += 1;
                }
            }
        }
        false
    }
}

fn stances_on<const N: usize>(floor: Bits<N>) -> impl Iterator<Item = (usize, Direction, usize)> {
    let sides = |square| Direction::ALL.map(|side| (square, side, Distances::stance(square, side)));
    floor.iter().flat_map(sides)
}

fn thrifty(wastes: &[u32]) -> Vec<Sides> {
    let free = |square| Sides::those(|side| wastes[Distances::stance(square, side)] == 0);
    (0..wastes.len() / 4).map(free).collect()
}
