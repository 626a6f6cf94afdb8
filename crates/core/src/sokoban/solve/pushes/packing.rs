//! How many boxes stand where they can stay. It only orders the search, so it need not be right.

use rustc_hash::FxHashMap;

use super::prices::Prices;
use crate::Direction;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::geometry::Sides;
use crate::sokoban::board::lanes::Stances;

/// The most waste that filling one target is tried with.
const MOST_WASTE: u32 = 12;
/// The cache is emptied when it has this many.
const MOST_KNOWN: usize = 1 << 16;

/// Boxes are *packed* if the other targets can still be filled round them as cheaply as ever. That
/// is tested backwards: boxes are taken from those targets, one by one, to where some box sets out.
pub struct Packing<const N: usize> {
    /// The targets in an order of unpacking, each with the waste that it took. One that cannot be
    /// unpacked has none, and may go at any time.
    order: Vec<(usize, Option<u32>)>,
    /// By the targets that hold boxes.
    known: FxHashMap<Bits<N>, Bits<N>>,
    pending: Vec<(usize, Direction, u32)>,
}

impl<const N: usize> Packing<N> {
    pub fn new(prices: &Prices<N>, work: &mut u64) -> Self {
        let mut this = Self {
            order: Vec::new(),
            known: FxHashMap::default(),
            pending: Vec::new(),
        };
        let mut left = prices.maze.targets(prices.way);
        let mut cheapest_first = Vec::from_iter(left.iter());
        cheapest_first.sort_by_key(|&target| prices.of(target));
        while let Some(&first) = cheapest_first.first() {
            let mut unpack = |waste| {
                let goes = |&&target: &&usize| this.unpacks(prices, left, target, waste, work);
                Some((*cheapest_first.iter().find(goes)?, Some(waste)))
            };
            let next = (0..=MOST_WASTE)
                .step_by(2)
                .find_map(&mut unpack)
                .unwrap_or((first, None));
            left.remove(next.0);
            cheapest_first.retain(|&target| target != next.0);
            this.order.push(next);
        }
        this
    }

    pub fn bytes(&self) -> usize {
        3 * self.known.capacity() * size_of::<[Bits<N>; 2]>()
    }

    /// Those of `boxes` that are packed.
    pub fn packed(&mut self, prices: &Prices<N>, boxes: Bits<N>, work: &mut u64) -> Bits<N> {
        let mut left = prices.maze.targets(prices.way);
        let filled = boxes & left;
        if let Some(&packed) = self.known.get(&filled) {
            return packed;
        }
        // Empty targets go first. A box goes only when none of them can.
        while !left.is_subset(filled) {
            let before = left;
            for (among, is_one_enough) in [(left - filled, false), (left & filled, true)] {
                for index in 0..self.order.len() {
                    let (target, waste) = self.order[index];
                    let is_next = || self.order[..index].iter().all(|it| !left.contains(it.0));
                    if among.contains(target)
                        && (is_next()
                            || waste.is_some_and(|waste| {
                                self.unpacks(prices, left, target, waste, work)
                            }))
                    {
                        left.remove(target);
                        if is_one_enough {
                            break;
                        }
                    }
                }
                if left != before {
                    break;
                }
            }
        }
        if self.known.len() >= MOST_KNOWN {
            self.known.clear();
        }
        self.known.insert(filled, left);
        left
    }

    /// Whether a box can come to `target` with up to this `waste`, when the other `boxes` are there.
    fn unpacks(
        &mut self,
        prices: &Prices<N>,
        boxes: Bits<N>,
        target: usize,
        waste: u32,
        work: &mut u64,
    ) -> bool {
        let (maze, grid, back) = (prices.maze, prices.maze.grid, prices.way.reversed());
        let others = boxes.without(target);
        let open = maze.floor - others;
        let mut seen = Stances::<N>::EMPTY;
        self.pending.clear();
        self.pending
            .extend(Direction::ALL.map(|side| (target, side, 0)));
        while let Some((square, side, spent)) = self.pending.pop() {
            if maze.targets(back).contains(square)
                && (square != target || prices.is_settled(target))
            {
                return true;
            }
            if seen.contains(square, side) || !maze.can_move(back, &others, square, side) {
                continue;
            }
            let from = grid.step(square, back.heading(side));
            if !maze.viable(prices.way).contains(from, side) {
                continue;
            }
            let spent = spent + prices.waste(from, side);
            if spent > waste {
                continue;
            }
            *work += 1;
            seen.insert(square, Sides::those(|it| it == side));
            let ring = grid.ring(from, &open);
            let sides = match ring.arcs() {
                ..=1 => ring.sides(),
                _ => grid.sides(from, &grid.reach(grid.step(from, side), open.without(from))),
            };
            self.pending
                .extend(sides.iter().map(|side| (from, side, spent)));
        }
        false
    }
}
