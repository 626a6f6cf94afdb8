//! Best-first search from both ends, until no better meeting is possible.
//!
//! Each side ranks a position by `2 * cost + (bound ahead - bound behind)`. That is Dijkstra's
//! algorithm from both ends on costs reduced by the mean of the two bounds, also known as BAE*, so
//! the two sides' least ranks add up to at most twice the cost of any solution not yet found.

use std::mem;

use super::queue::Queue;
use super::space::{Bounds, Cost, Move, Position, Space};
use crate::meter::Meter;
use crate::sokoban::Metric;
use crate::sokoban::board::index::NodeIndex;
use crate::sokoban::board::lanes::Way;
use crate::sokoban::rules::Push;
use crate::{Direction, Limit};

/// The effort between two looks at the meter.
const BATCH: u64 = 256;
const NONE: u32 = u32::MAX;

/// A push is also a move, so it counts in both halves.
const PUSH: Cost = 1 << 32 | 1;

/// A position just after a push, or on the way back just after a pull.
struct Node<Boxes> {
    boxes: Boxes,
    cost: Cost,
    bounds: Bounds,
    parent: u32,
    /// The next in the ring of nodes with the same boxes.
    sibling: u32,
    player: u32,
    /// The side of the box last moved that the player is on.
    side: Direction,
    way: Way,
    is_open: bool,
}

pub(super) struct Meet<'a, S: Space> {
    space: S,
    meter: &'a Meter<'a>,
    /// The cost of a step that pushes nothing.
    step: Cost,
    /// The side that is being expanded, and the rank at which its turn ends.
    turn: (usize, Cost),
    nodes: Vec<Node<S::Boxes>>,
    /// For each arrangement of the boxes, its first node.
    arrangements: NodeIndex,
    queues: [Queue; 2],
    /// Only solutions that cost less are of interest.
    ceiling: Cost,
    /// The two nodes where the best solution's halves meet.
    meeting: Option<[u32; 2]>,
    /// No solution costs less.
    floor: Cost,
    moves: Vec<Move>,
    unbooked: u64,
    /// The positions between two looks at the meter.
    batch: u64,
}

impl<'a, S: Space> Meet<'a, S> {
    /// A search for solutions that cost less than `ceiling`. With no `metric`, walking is free.
    pub fn new(space: S, metric: Option<Metric>, ceiling: Cost, meter: &'a Meter<'a>) -> Self {
        Self {
            batch: BATCH.div_ceil(space.effort()),
            space,
            meter,
            step: match metric {
                Some(Metric::Moves) => 1 << 32,
                Some(_) => 1,
                None => 0,
            },
            turn: (0, 0),
            nodes: Vec::new(),
            arrangements: NodeIndex::default(),
            queues: Default::default(),
            ceiling,
            meeting: None,
            floor: 0,
            moves: Vec::new(),
            unbooked: 0,
        }
    }

    /// Opens both ends. A `circular` solution must have a push.
    pub fn start(&mut self, circular: bool) -> Result<(), Limit> {
        self.set_out(Way::Push)?;
        let Some(start) = self.nodes.first() else {
            return Ok(());
        };
        self.floor = Cost::from(start.bounds[Way::Push as usize]) * PUSH;
        if circular {
            // The start is taken out of the index, or else it would meet the goal with no push, and
            // would pass for a cheaper way to the same position at the end of a round trip.
            self.arrangements.clear();
            self.expand(0, 0)?;
        }
        self.set_out(Way::Pull)
    }

    /// Expands up to this many nodes. True once it is proved that no solution is under the ceiling,
    /// which sinks with each one found. After an error the search cannot go on.
    pub fn advance(&mut self, mut nodes: u64) -> Result<bool, Limit> {
        while let [Some(forth), Some(back)] = Way::BOTH.map(|way| self.least_rank(way)) {
            if (forth + back) / 2 >= self.ceiling {
                break;
            }
            self.floor = self.floor.max((forth + back) / 2);
            if nodes == 0 {
                return Ok(false);
            }
            nodes -= 1;
            // The bound rises only when a side has expanded all nodes of its least rank, so sides
            // change only then.
            if [forth, back][self.turn.0] >= self.turn.1 {
                let side = usize::from(self.queues[1].len() < self.queues[0].len());
                let step = self.step.max(1);
                self.turn = (side, ([forth, back][side] / step + 1) * step);
            }
            if let Some(node) = self.queues[self.turn.0].pop() {
                self.expand(node, forth + back)?;
            }
        }
        // The answer stands, even if its last positions went over a limit.
        _ = self.meter.spend(mem::take(&mut self.unbooked));
        Ok(true)
    }

    /// Where walking is free: looks only for solutions of fewer `pushes` from now on.
    pub fn cap(&mut self, pushes: u32) {
        self.ceiling = self
            .ceiling
            .min(Cost::from(pushes.min(u32::MAX / 4)) * PUSH);
    }

    fn set_out(&mut self, way: Way) -> Result<(), Limit> {
        let (boxes, players) = self.space.origins(way);
        for player in players {
            self.book()?;
            let position = Position {
                boxes: boxes.clone(),
                player,
            };
            self.reach(way, position, 0, NONE, Direction::Left);
        }
        Ok(())
    }

    /// Counts a position against the limits.
    #[inline]
    fn book(&mut self) -> Result<(), Limit> {
        self.unbooked += 1;
        if self.unbooked > self.batch {
            self.meter.spend(mem::take(&mut self.unbooked))?;
            if self.memory() > self.meter.memory() || self.nodes.len() > NONE as usize / 2 {
                return Err(Limit::Memory);
            }
        }
        Ok(())
    }

    /// The least that a solution can have of the metric's first count.
    pub fn lower_bound(&self) -> usize {
        (self.floor.min(self.ceiling) >> 32) as usize
    }

    /// The first count of the best solution known.
    pub fn best(&self) -> Option<usize> {
        (self.ceiling != Cost::MAX).then_some((self.ceiling >> 32) as usize)
    }

    /// The best solution found.
    pub fn pushes(&self) -> Option<Vec<Push>> {
        let [mut forth, back] = self.meeting?.map(|mut index| {
            let mut pushes = Vec::new();
            while let node = &self.nodes[index as usize]
                && node.parent != NONE
            {
                pushes.push(self.space.push(node.way, node.player as usize, node.side));
                index = node.parent;
            }
            pushes
        });
        forth.reverse();
        forth.extend(back);
        Some(forth)
    }

    /// The bytes in use, and those that the table takes when it next grows.
    pub fn memory(&self) -> usize {
        let node = size_of::<Node<S::Boxes>>() + self.space.heap_per_arrangement();
        let queued: usize = self.queues.iter().map(Queue::memory).sum();
        let index = if self.arrangements.grows_soon() {
            self.arrangements.bytes_while_growing()
        } else {
            self.arrangements.bytes()
        };
        self.nodes.len() * node + queued + index
    }

    fn least_rank(&mut self, way: Way) -> Option<Cost> {
        let queue = &mut self.queues[way as usize];
        loop {
            let (rank, node) = queue.peek()?;
            if self.nodes[node as usize].is_open {
                return Some(rank);
            }
            queue.pop();
        }
    }

    /// `ranks` is the sum of the node's rank and the other side's least.
    fn expand(&mut self, index: u32, ranks: Cost) -> Result<(), Limit> {
        self.book()?;
        let node = &mut self.nodes[index as usize];
        node.is_open = false;
        let (boxes, way, cost) = (node.boxes.clone(), node.way, node.cost);
        self.space.explore(way, &boxes, node.player as usize);
        if !self.visit_siblings(index) {
            return Ok(());
        }
        self.space.moves(way, &boxes, &mut self.moves);
        while let Some(shift) = self.moves.pop() {
            // The search would end before it expanded such a child. Nor is the child needed for a
            // meeting: a better solution through it would already have met this node.
            let walk = Cost::from(shift.walk) * self.step;
            if ranks / 2 + walk < self.ceiling {
                self.book()?;
                let position = self.space.after(way, &boxes, shift);
                self.reach(way, position, cost + walk + PUSH, index, shift.side);
            }
        }
        Ok(())
    }

    /// Compares the node just explored with the others that have the same boxes. One of the other
    /// way that it can walk to makes a solution; one of the same way that it reaches as cheaply is
    /// closed. False if this node is the needless one.
    fn visit_siblings(&mut self, index: u32) -> bool {
        let Node {
            way,
            cost,
            sibling: mut other,
            ..
        } = self.nodes[index as usize];
        while other != index {
            let sibling = &mut self.nodes[other as usize];
            if let Some(steps) = self.space.walk_to(sibling.player as usize) {
                let walk = Cost::from(steps) * self.step;
                if sibling.way == way {
                    // Where walking is free, two may be as good as each other. One must be expanded.
                    let waits = sibling.is_open && walk == 0;
                    if sibling.cost + walk + Cost::from(waits) <= cost {
                        return false;
                    }
                    sibling.is_open &= sibling.cost < cost + walk;
                } else if cost + walk + sibling.cost < self.ceiling {
                    self.ceiling = cost + walk + sibling.cost;
                    self.meeting = Some(match way {
                        Way::Push => [index, other],
                        Way::Pull => [other, index],
                    });
                }
            }
            other = sibling.sibling;
        }
        true
    }

    /// Opens a node for `position`, unless it is lost or was reached as cheaply before.
    #[inline]
    fn reach(
        &mut self,
        way: Way,
        position: Position<S::Boxes>,
        cost: Cost,
        parent: u32,
        side: Direction,
    ) {
        let Position { boxes, player } = &position;
        let hash = S::hash(boxes);
        let is_it = |node: u32| self.nodes[node as usize].boxes == *boxes;
        let first = self.arrangements.find(hash, is_it);
        let bounds = match first {
            None if parent != NONE && self.space.freezes(way, &position, side) => None,
            None => self.space.bounds(boxes, *player),
            Some(first) => {
                if let Some(index) = self.in_ring(first, way, *player) {
                    let known = &mut self.nodes[index as usize];
                    if cost < known.cost {
                        (known.cost, known.parent, known.side) = (cost, parent, side);
                        self.open(index);
                    }
                    return;
                }
                let twin = &self.nodes[first as usize];
                if self
                    .space
                    .shares_bounds(boxes, [*player, twin.player as usize])
                {
                    Some(twin.bounds)
                } else {
                    self.space.bounds(boxes, *player)
                }
            }
        };
        let is_hopeful =
            |bounds: &Bounds| cost + Cost::from(bounds[way as usize]) * PUSH < self.ceiling;
        let Some(bounds) = bounds.filter(is_hopeful) else {
            return;
        };
        let index = self.nodes.len() as u32;
        let sibling = match first {
            Some(first) => mem::replace(&mut self.nodes[first as usize].sibling, index),
            None => {
                self.arrangements.insert(hash, index);
                index
            }
        };
        let (player, boxes) = (position.player as u32, position.boxes);
        self.nodes.push(Node {
            boxes,
            cost,
            bounds,
            parent,
            sibling,
            player,
            side,
            way,
            is_open: true,
        });
        self.open(index);
    }

    /// The node of this way and player among `first` and its siblings.
    fn in_ring(&self, first: u32, way: Way, player: usize) -> Option<u32> {
        let mut index = first;
        loop {
            let node = &self.nodes[index as usize];
            if (node.way == way) & (node.player as usize == player) {
                return Some(index);
            }
            index = node.sibling;
            if index == first {
                return None;
            }
        }
    }

    fn open(&mut self, index: u32) {
        let node = &mut self.nodes[index as usize];
        node.is_open = true;
        let [ahead, behind] =
            [node.way, node.way.reversed()].map(|way| Cost::from(node.bounds[way as usize]) * PUSH);
        self.queues[node.way as usize].push(2 * node.cost + ahead - behind, index);
    }
}
