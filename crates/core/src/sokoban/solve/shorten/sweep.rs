//! One pass along a route: a beam search through its vicinity.
//!
//! Every position found waits at the route's position that it differs from least. The sweep visits
//! those in order and expands the best that wait at each. A position that differs in nothing and
//! was cheaper to reach is a short cut.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem;

use rustc_hash::FxHashSet;

use super::delta::{Delta, MAX_DISPLACED};
use super::lookahead::{HORIZON, Lookahead};
use super::prices::Prices;
use super::route::Route;
use super::settings::{MOVE, Settings};
use super::trails::{Trail, Trails};
use crate::meter::Meter;
use crate::sokoban::board::floor::{Content, Floor, Square};
use crate::sokoban::board::lanes::Way;
use crate::sokoban::flood::Flood;
use crate::{Direction, Limit};

/// The work that counts as one node, in squares flooded.
const NODE: usize = 32;
/// The work between two looks at the meter.
const BATCH: usize = 128 * NODE;
/// The steps that a sweep which limits detours allows aside while it follows the route's box.
const SHORT_DETOUR: u32 = 4;
/// A position goes back into the queue if its price has risen by more than this.
const REPRICE: i64 = 2 * MOVE as i64;

#[derive(Clone, Copy)]
struct Node {
    delta: Delta,
    player: Square,
    cost: i64,
    /// What [`Settings::charge`] gives for the delta.
    charge: i64,
    trail: Trail,
}

pub(super) struct Sweep<'a> {
    route: &'a Route,
    settings: Settings,
    /// What the route costs up to each of its positions.
    costs: Vec<i64>,
    /// The route's position that the sweep has come to.
    position: usize,
    /// The cheapest way known to there.
    spine: Node,
    /// The boxes there.
    floor: Floor,
    lookahead: Lookahead,
    /// The steps to where the route pushes next, as if there were no boxes.
    to_go: Flood,
    /// A ring of the nodes that wait at this position and the next ones.
    waiting: [Vec<Node>; HORIZON],
    /// The rank of each node that waits here, above its index.
    queue: BinaryHeap<Reverse<i64>>,
    expanded: FxHashSet<u64>,
    prices: Prices,
    trails: Trails,
    walks: Flood,
    /// A box's square, the direction of its push, and the steps before it.
    pushes: Vec<(Square, Direction, u32)>,
    unbooked: usize,
}

impl<'a> Sweep<'a> {
    pub fn new(floor: &Floor, route: &'a Route, settings: Settings) -> Self {
        let mut costs = vec![0];
        for index in 0..route.legs.len() {
            costs.push(costs[index] + settings.cost(route.walk(index)));
        }
        Self {
            route,
            settings,
            costs,
            position: 0,
            spine: Node {
                delta: Delta::default(),
                player: route.start,
                cost: 0,
                charge: 0,
                trail: Trail::Start,
            },
            floor: route.first_floor(floor),
            lookahead: Lookahead::new(floor),
            to_go: floor.flood(),
            waiting: [const { Vec::new() }; _],
            queue: BinaryHeap::new(),
            expanded: FxHashSet::default(),
            prices: Prices::new(floor),
            trails: Trails::default(),
            walks: floor.flood(),
            pushes: Vec::new(),
            unbooked: floor.squares() / NODE,
        }
    }

    /// Sweeps to the route's end, or as far as the meter and `memory` allow.
    pub fn run(&mut self, meter: &Meter, memory: usize) -> Result<(), Limit> {
        let mut line = 0;
        loop {
            let legs = &self.route.legs[self.position..];
            // Positions that take a box another way all wait where the route is done with that box,
            // so more of them are expanded there.
            let widths = 1 + if self.goes_on() {
                0
            } else {
                self.settings.burst.min(mem::take(&mut line))
            };
            self.search_here(widths * self.settings.width, meter, memory)?;
            let Some(leg) = legs.first() else {
                return meter.spend((self.unbooked / NODE) as u64);
            };
            self.floor.shift(leg.from, leg.to);
            self.prices.advance(leg, self.settings.memory);
            self.spine.cost += self.costs[self.position + 1] - self.costs[self.position];
            self.spine.player = self.route.stands(leg.from, leg.to).1;
            self.spine.trail = Trail::Route {
                parent: self.trails.keep(self.spine.trail),
                leg: self.position as u32,
            };
            self.position += 1;
            line += 1;
        }
    }

    /// The moves of the best way found, given the floor as it is at the start.
    pub fn moves(&self, floor: &Floor) -> Vec<Direction> {
        let moves = self
            .trails
            .moves(self.spine.trail, self.route, self.route.first_floor(floor));
        self.route.complete(moves, self.position)
    }

    fn is_at_end(&self) -> bool {
        self.position == self.route.legs.len()
    }

    /// Whether the route's next leg moves the same box as its last.
    fn goes_on(&self) -> bool {
        let (before, after) = self.route.legs.split_at(self.position);
        before
            .last()
            .zip(after.first())
            .is_some_and(|(last, next)| last.to == next.from)
    }

    fn search_here(&mut self, width: usize, meter: &Meter, memory: usize) -> Result<(), Limit> {
        let allowance = self.look_ahead();
        let slot = self.position % HORIZON;
        self.expanded.clear();
        self.queue.clear();
        let waiting = mem::take(&mut self.waiting[slot]);
        waiting.iter().for_each(|node| self.adopt(node));
        let base = self.spine.cost;
        waiting
            .iter()
            .enumerate()
            .for_each(|(index, node)| self.enqueue(node, index, base));
        self.waiting[slot] = waiting;

        let spine = self.spine;
        self.expanded.insert(spine.delta.key(spine.player));
        self.expand(&spine, base, allowance);
        let mut left = width;
        loop {
            if self.unbooked >= BATCH {
                meter.spend((mem::take(&mut self.unbooked) / NODE) as u64)?;
                if self.memory() > memory {
                    return Err(Limit::Memory);
                }
            }
            let Some(Reverse(entry)) = self.queue.pop().filter(|_| left > 0) else {
                break;
            };
            let index = entry as u32 as usize;
            let node = self.waiting[slot][index];
            let key = node.delta.key(node.player);
            if self.expanded.contains(&key) {
                continue;
            }
            if self.rank(&node, base) > Some((entry >> 32) + REPRICE) {
                self.enqueue(&node, index, base);
                continue;
            }
            self.expanded.insert(key);
            if self.expand(&node, base, allowance) {
                let rise = self.settings.crowding / width as f32;
                self.prices.raise(node.delta.extra(), rise);
                self.prices.raise(node.delta.missing(), rise * 0.75);
                left -= 1;
            }
        }
        self.waiting[slot].clear();
        Ok(())
    }

    fn memory(&self) -> usize {
        let nodes: usize = self.waiting.iter().map(Vec::capacity).sum();
        self.trails.memory()
            + nodes * size_of::<Node>()
            + (self.queue.capacity() + self.expanded.capacity()) * size_of::<u64>()
    }

    /// Prepares for the present position, and gives what may be spent on the way to the next push.
    fn look_ahead(&mut self) -> i64 {
        let legs = &self.route.legs[self.position..];
        self.lookahead.look(legs);
        let Some(leg) = legs.first() else {
            return self.settings.slack.into();
        };
        let steps = self.route.walk(self.position) + (self.settings.slack / MOVE) as u32;
        let floor = &self.floor;
        self.to_go.run(
            [self.route.stands(leg.from, leg.to).0],
            |square, _, distance| distance <= steps && floor.at(square) != Content::Wall,
        );
        self.unbooked += self.to_go.reached().len();
        i64::from(steps) * i64::from(MOVE)
    }

    /// Takes `node` as the way to the route's present position, if it is one and is no worse.
    fn adopt(&mut self, node: &Node) {
        if node.delta.len() == 0
            && (node.player == self.spine.player || self.is_at_end() && self.route.way == Way::Push)
            && node.cost <= self.spine.cost
        {
            self.spine = *node;
        }
    }

    /// `None` if the player is too far from the next push.
    fn rank(&self, node: &Node, base: i64) -> Option<i64> {
        let steps = if self.is_at_end() {
            0
        } else {
            self.to_go.distance(node.player)?
        };
        let guess = node.charge + self.prices.of(&node.delta);
        Some(node.cost - base + guess + i64::from(steps) * i64::from(MOVE))
    }

    fn enqueue(&mut self, node: &Node, index: usize, base: i64) {
        if let Some(rank) = self
            .rank(node, base)
            .and_then(|rank| i32::try_from(rank).ok())
        {
            self.queue
                .push(Reverse(i64::from(rank) << 32 | index as i64));
        }
    }

    /// Makes `node` wait at the route's position `ahead` legs on.
    #[inline]
    fn file(&mut self, mut node: Node, ahead: usize, base: i64) {
        let position = self.position + ahead;
        if node
            .delta
            .rebase(&self.route.legs[self.position..position])
            .is_none()
            || node.delta.len() > MAX_DISPLACED
        {
            return;
        }
        node.charge = self.settings.charge(&node.delta, &self.floor);
        let slot = position % HORIZON;
        if ahead == 0 {
            self.adopt(&node);
            self.enqueue(&node, self.waiting[slot].len(), base);
        }
        self.waiting[slot].push(node);
    }

    /// Files the positions one push on. False if the node was sent on to wait elsewhere instead.
    fn expand(&mut self, node: &Node, base: i64, allowance: i64) -> bool {
        let profile = self.lookahead.profile(&node.delta);
        let ahead = profile.nearest();
        if ahead > 0 {
            self.file(*node, ahead, base);
            if node.delta.len() > 0 {
                return false;
            }
        }
        let mut steps = (allowance - (node.cost - base).max(0)) / i64::from(MOVE);
        if self.settings.limits_detours
            && node.delta.len() > 0
            && node.player == self.spine.player
            && self.goes_on()
        {
            steps = steps.min(i64::from(self.route.walk(self.position) + SHORT_DETOUR));
        }
        self.list_pushes(node, steps);
        let parent = self.trails.keep(node.trail);
        while let Some((from, direction, walk)) = self.pushes.pop() {
            let to = self.floor.next(from, direction);
            let mut child = Node {
                player: self.route.stands(from, to).1,
                cost: node.cost + self.settings.cost(walk),
                trail: Trail::Shove {
                    parent,
                    from,
                    direction,
                },
                ..*node
            };
            if child.delta.push(from, to).is_some() {
                self.file(
                    child,
                    self.lookahead
                        .nearest_after(&profile, &node.delta, from, to),
                    base,
                );
            }
        }
        true
    }

    /// Finds the pushes that lie on a way of at most `steps` to the route's next one.
    fn list_pushes(&mut self, node: &Node, steps: i64) {
        node.delta.toggle_on(&mut self.floor);
        let (way, is_at_end) = (self.route.way, self.is_at_end());
        let Self {
            floor,
            to_go,
            pushes,
            ..
        } = self;
        self.walks
            .run([node.player], |square, direction, distance| {
                match floor.at(square) {
                    Content::Wall => false,
                    Content::Free => {
                        let left = if is_at_end {
                            Some(0)
                        } else {
                            to_go.distance(square)
                        };
                        left.is_some_and(|left| i64::from(distance + left) <= steps)
                    }
                    Content::Box => {
                        let side = direction.opposite();
                        if floor.can_move(way, square, side) {
                            pushes.push((square, way.heading(side), distance - 1));
                        }
                        false
                    }
                }
            });
        node.delta.toggle_on(&mut self.floor);
        self.unbooked += self.walks.reached().len() + NODE;
    }
}
