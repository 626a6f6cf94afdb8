//! The search backwards from the goals. Every position that it finds can be solved.

use std::ops::Range;

use super::design::Design;
use crate::Direction;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::geometry::Geometry;

/// A beam ends after this many layers that got no farther from the goals.
const BEAM_PATIENCE: usize = 10;

/// The boxes, and the squares that the player can walk to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Position<const N: usize> {
    pub boxes: Bits<N>,
    pub reach: Bits<N>,
}

/// How far one search goes.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub pushes: usize,
    pub positions: usize,
    /// The most positions in a layer. With `None`, a position's depth is its fewest pushes.
    pub beam: Option<usize>,
    /// A depth, and a number of positions. With more than that by then, the search gives up, and
    /// has depth 0.
    pub checkpoint: (usize, usize),
}

/// A breadth-first search, whose tables serve for one design after another.
pub(super) struct Pulls<const N: usize> {
    geometry: Geometry,
    floor: Bits<N>,
    /// In the order of their depth.
    positions: Vec<Position<N>>,
    /// Where each depth begins in `positions`, and where the last ends.
    layers: Vec<usize>,
    /// A hash table of the boxes, each with all the squares that the player had among them. So a
    /// known position is recognised without a flood fill.
    slots: Vec<Position<N>>,
    filled: Vec<u32>,
    /// By square: the pushes to the nearest goal for a lone box and a player who can jump.
    to_goal: Vec<u16>,
    /// The squares for which that is set.
    pub live: Bits<N>,
    /// The positions found, and for a beam those that it passed over too.
    pub work: u64,
}

impl<const N: usize> Pulls<N> {
    const VACANT: Position<N> = Position {
        boxes: Bits::EMPTY,
        reach: Bits::EMPTY,
    };

    pub fn new(geometry: Geometry) -> Self {
        Self {
            geometry,
            floor: Bits::EMPTY,
            positions: Vec::new(),
            layers: Vec::new(),
            slots: Vec::new(),
            filled: Vec::new(),
            to_goal: vec![0; Bits::<N>::CAPACITY],
            live: Bits::EMPTY,
            work: 0,
        }
    }

    pub fn run(&mut self, design: Design<N>, bounds: Bounds) {
        self.reset(design, bounds.positions);
        for region in self.geometry.regions(design.floor - design.goals) {
            self.visit(design.goals, region);
        }
        self.layers.extend([0, self.positions.len()]);
        let (mut farthest, mut last_gain) = (0, 0);
        while self.depth() < bounds.pushes && self.positions.len() < bounds.positions {
            if self.depth() <= bounds.checkpoint.0 && self.positions.len() > bounds.checkpoint.1 {
                self.layers.truncate(2);
                break;
            }
            let layer = self.span(self.depth());
            match bounds.beam {
                None => self.expand(layer.clone(), bounds.positions),
                Some(_) if self.depth() > last_gain + BEAM_PATIENCE => break,
                Some(width) => self.expand_farthest(layer.clone(), width, design.goals),
            }
            let Some(first) = self.positions.get(layer.end) else {
                break;
            };
            if bounds.beam.is_some() && self.distance(first.boxes) > farthest {
                (farthest, last_gain) = (self.distance(first.boxes), self.depth() + 1);
            }
            self.layers.push(self.positions.len());
        }
        self.work += self.positions.len() as u64;
    }

    fn reset(&mut self, Design { floor, goals }: Design<N>, positions: usize) {
        for slot in self.filled.drain(..) {
            self.slots[slot as usize] = Self::VACANT;
        }
        // The search may overshoot by the pulls of one position, or by the width of a beam.
        let slots = (2 * positions + 1024).next_power_of_two();
        self.slots.resize(slots, Self::VACANT);
        self.positions.clear();
        self.layers.clear();
        (self.floor, self.work) = (floor, 0);

        let (mut near, mut ring, mut pushes) = (goals, goals, 0);
        while !ring.is_empty() {
            ring.iter().for_each(|square| self.to_goal[square] = pushes);
            let pulled = Direction::ALL.map(|direction| self.pulled(ring, floor, direction));
            ring = (pulled[0] | pulled[1] | pulled[2] | pulled[3]) - near;
            near |= ring;
            pushes += 1;
        }
        self.live = near;
    }

    /// Where a player on `reach` can pull one of `boxes` in `direction`.
    #[inline(always)]
    fn pulled(&self, boxes: Bits<N>, reach: Bits<N>, direction: Direction) -> Bits<N> {
        self.geometry.shift(boxes, direction) & reach & self.geometry.facing(reach, direction)
    }

    /// The boxes and the player after a box is pulled onto `square`.
    #[inline(always)]
    fn after_pull(
        &self,
        boxes: Bits<N>,
        square: usize,
        direction: Direction,
    ) -> (Bits<N>, Bits<N>) {
        let to = Bits::single(square);
        let from = self.geometry.facing(to, direction);
        (boxes ^ from ^ to, self.geometry.shift(to, direction))
    }

    fn expand(&mut self, layer: Range<usize>, most: usize) {
        for index in layer {
            if self.positions.len() >= most {
                return;
            }
            // Written out, so that each shift is compiled for its direction.
            self.expand_towards(index, Direction::Left);
            self.expand_towards(index, Direction::Up);
            self.expand_towards(index, Direction::Right);
            self.expand_towards(index, Direction::Down);
        }
    }

    #[inline(always)]
    fn expand_towards(&mut self, index: usize, direction: Direction) {
        let Position { boxes, reach } = self.positions[index];
        for square in self.pulled(boxes, reach, direction).iter() {
            let (boxes, player) = self.after_pull(boxes, square, direction);
            self.visit(boxes, player);
        }
    }

    /// Keeps the `width` new positions that have the most boxes off goals and far from them.
    fn expand_farthest(&mut self, layer: Range<usize>, width: usize, goals: Bits<N>) {
        let mut pulls = Vec::new();
        for index in layer {
            let Position { boxes, reach } = self.positions[index];
            let worth = |square| {
                usize::from(self.to_goal[square]) + 4 * usize::from(!goals.contains(square))
            };
            let (before, hash) = (
                boxes.iter().map(worth).sum::<usize>(),
                boxes.digest(0) as u32,
            );
            for direction in Direction::ALL {
                for to in self.pulled(boxes, reach, direction).iter() {
                    let after =
                        before + worth(to) - worth(self.geometry.step(to, direction.opposite()));
                    // Ties fall at random, or the beam would fill with the pulls of one position.
                    let tie = (hash ^ to as u32).wrapping_mul(0x9E37_79B9);
                    let rank = u64::from(!(after as u32)) << 32 | u64::from(tie);
                    pulls.push((rank, index as u32, to as u16, direction));
                }
            }
        }
        self.work += pulls.len() as u64;
        pulls.sort_unstable();
        let full = self.positions.len() + width;
        for (_, index, to, direction) in pulls {
            let boxes = self.positions[index as usize].boxes;
            let (boxes, player) = self.after_pull(boxes, to.into(), direction);
            self.visit(boxes, player);
            if self.positions.len() == full {
                break;
            }
        }
    }

    #[inline(always)]
    fn visit(&mut self, boxes: Bits<N>, player: Bits<N>) {
        let mask = self.slots.len() - 1;
        let hash = boxes.digest(0);
        let mut index = hash as usize & mask;
        while self.slots[index].boxes != boxes {
            if self.slots[index].boxes.is_empty() {
                self.slots[index].boxes = boxes;
                self.filled.push(index as u32);
                break;
            }
            index = (index + 1) & mask;
        }
        if !self.slots[index].reach.intersects(player) {
            let reach = self.geometry.flood(player, self.floor - boxes);
            self.slots[index].reach |= reach;
            self.positions.push(Position { boxes, reach });
        }
    }

    /// The depth of the last layer.
    pub fn depth(&self) -> usize {
        self.layers.len() - 2
    }

    fn span(&self, depth: usize) -> Range<usize> {
        self.layers[depth]..self.layers[depth + 1]
    }

    pub fn layer(&self, depth: usize) -> &[Position<N>] {
        &self.positions[self.span(depth)]
    }

    /// The position at `index` in the order of depth, and its depth.
    pub fn nth(&self, index: usize) -> (Position<N>, usize) {
        let depth = self.layers.partition_point(|&start| start <= index) - 1;
        (self.positions[index], depth)
    }

    /// The number of positions of up to `depth`.
    pub fn count_within(&self, depth: usize) -> usize {
        self.layers[depth + 1]
    }

    /// The mean depth of all positions, in hundredths.
    pub fn mean_depth(&self) -> u64 {
        let count = self.positions.len() as u64;
        let deeper = self.layers[1..].iter().map(|&end| count - end as u64);
        100 * deeper.sum::<u64>() / count
    }

    /// The pushes to the nearest goal for a lone box, from a square that a box can be pulled to.
    pub fn to_goal(&self, square: usize) -> u16 {
        self.to_goal[square]
    }

    /// A number of pushes that no solution from a position with `boxes` is under.
    pub fn distance(&self, boxes: Bits<N>) -> usize {
        boxes
            .iter()
            .map(|square| usize::from(self.to_goal[square]))
            .sum()
    }

    /// The pushes from `start`, which has `depth`, to the goals, as a box's square and its way. Of
    /// equally short ways it takes one that stays with a box, as a person would.
    pub fn solution(&self, start: Position<N>, depth: usize) -> Vec<(usize, Direction)> {
        let mut pushes: Vec<(usize, Direction)> = Vec::with_capacity(depth);
        let mut here = start;
        for depth in (0..depth).rev() {
            let last = pushes
                .last()
                .map(|&(from, way)| (self.geometry.step(from, way), way));
            let options = (self.layer(depth).iter())
                .filter_map(|next| Some((self.push_between(&here, next)?, next)));
            let (push, next) = options
                .max_by_key(|&(push, _)| {
                    (
                        last.is_some_and(|last| last.0 == push.0),
                        last == Some(push),
                    )
                })
                .expect("a position was pulled from one of the layer before");
            pushes.push(push);
            here = *next;
        }
        pushes
    }

    #[inline]
    fn push_between(&self, here: &Position<N>, next: &Position<N>) -> Option<(usize, Direction)> {
        let (left, entered) = (here.boxes - next.boxes, next.boxes - here.boxes);
        if left.len() != 1 || !left.is_subset(next.reach) {
            return None;
        }
        let leads_there = |&direction: &Direction| {
            self.geometry.shift(left, direction) == entered
                && self.geometry.facing(left, direction).intersects(here.reach)
        };
        left.first()
            .zip(Direction::ALL.into_iter().find(leads_there))
    }
}
