//! Simulated players, who push on a hunch and start again when they are stuck.
//!
//! The idea of measuring a level by a noisy walk through its positions is Jarušek and Pelánek's.
//! These players know only what a person sees at a glance, so they need no map of all positions.

use std::mem;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::distance::Pairing;
use crate::Direction;
use crate::random::Random;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::floor::{Content, Floor, Square};
use crate::sokoban::board::lanes::Way;
use crate::sokoban::flood::Flood;

/// A player gives up after this many pushes.
pub(super) const MOST_PUSHES: u32 = 6_000;
/// Players take turns until this many have played, or they have made `PUSHES_IN_ALL` together.
const MOST_PLAYERS: u32 = 32;
const PUSHES_IN_ALL: u32 = 4 * MOST_PUSHES;
/// A player starts again after this many pushes that got no nearer the end than before.
const PATIENCE: u32 = 40;
/// The appeal of a push that lowers the distance, keeps it, and raises it.
const APPEAL: [f64; 3] = [4.0, 2.0, 1.0];
/// How finely a draw is made.
const DRAWS: usize = 1 << 24;
/// Bounds the time on large levels, in squares walked and pairs of boxes and goals compared.
/// Levels of a few boxes never come near it.
const MOST_WORK: u64 = 100_000_000;

/// The pushes that a player makes before winning or giving up, as a geometric mean.
pub(super) fn effort(floor: &Floor) -> f64 {
    let mut positions = Positions::new(floor);
    let mut random = Random::new([0; 4]);
    let (mut players, mut pushes_in_all, mut logarithms) = (0, 0, 0.0);
    while players < MOST_PLAYERS && pushes_in_all < PUSHES_IN_ALL && positions.work < MOST_WORK {
        let pushes = play(&mut positions, &mut random).unwrap_or(MOST_PUSHES);
        players += 1;
        pushes_in_all += pushes;
        logarithms += libm::log(pushes.max(1).into());
    }
    libm::exp(logarithms / f64::from(players))
}

/// The pushes that one player takes to win, over all attempts.
fn play(positions: &mut Positions, random: &mut Random) -> Option<u32> {
    positions.nodes.iter_mut().for_each(|node| node.visits = 0);
    let mut at = positions.restart();
    let (mut nearest, mut stalled) = (positions.nodes[at].distance, 0);
    for pushes in 0..MOST_PUSHES {
        if positions.nodes[at].distance == 0 {
            return Some(pushes);
        }
        if positions.work >= MOST_WORK {
            break;
        }
        positions.nodes[at].visits += 1;
        match positions.choose(at, random) {
            Some(push) if stalled <= PATIENCE => at = positions.make(push),
            _ => (at, nearest) = (positions.restart(), u32::MAX),
        }
        let distance = positions.nodes[at].distance;
        stalled = if distance < nearest { 0 } else { stalled + 1 };
        nearest = nearest.min(distance);
    }
    None
}

/// A position that some player has looked at.
struct Node {
    /// Stands for the boxes.
    hash: u64,
    player: Square,
    distance: u32,
    /// How often the present player has been here.
    visits: u32,
    /// Its part of [`Positions::pushes`], once a player has been here.
    pushes: Option<Range<usize>>,
}

#[derive(Clone, Copy)]
struct Push {
    from: Square,
    to: Square,
    node: usize,
}

/// The positions seen so far, of which the first is the start, and the one being played.
struct Positions {
    floor: Floor,
    /// Sorted.
    boxes: Vec<usize>,
    /// The pushes since the start.
    made: Vec<Push>,
    /// How many of them `floor` and `boxes` show. They catch up only at a new position.
    applied: usize,
    nodes: Vec<Node>,
    pushes: Vec<Push>,
    known: FxHashMap<(u64, Square), usize>,
    flood: Flood,
    pairing: Pairing,
    work: u64,
}

impl Positions {
    fn new(floor: &Floor) -> Self {
        let mut positions = Self {
            floor: floor.clone(),
            boxes: floor.boxes().map(|square| square as usize).collect(),
            made: Vec::new(),
            applied: 0,
            nodes: Vec::new(),
            pushes: Vec::new(),
            known: FxHashMap::default(),
            flood: floor.flood(),
            pairing: Pairing::new(floor),
            work: 0,
        };
        positions.node(0, floor.start, None);
        positions
    }

    fn restart(&mut self) -> usize {
        self.made.truncate(mem::take(&mut self.applied));
        while let Some(Push { from, to, .. }) = self.made.pop() {
            self.floor.shift(to, from);
            move_box(&mut self.boxes, to, from);
        }
        0
    }

    fn make(&mut self, push: Push) -> usize {
        self.made.push(push);
        push.node
    }

    /// Draws a push from the position being played. Those that bring the boxes nearer their goals
    /// are likelier, and those that lead to a position seen before much less so.
    fn choose(&mut self, at: usize, random: &mut Random) -> Option<Push> {
        let range = match &self.nodes[at].pushes {
            Some(range) => range.clone(),
            None => self.expand(at),
        };
        let appeal = |push: &Push| {
            let next = &self.nodes[push.node];
            let change = next.distance.cmp(&self.nodes[at].distance);
            APPEAL[(change as isize + 1) as usize] / f64::from((1 + next.visits).pow(2))
        };
        let pushes = &self.pushes[range];
        let luck = random.below(DRAWS) as f64 / DRAWS as f64;
        let mut left = luck * pushes.iter().map(appeal).sum::<f64>();
        let drawn = pushes.iter().find(|push| {
            left -= appeal(push);
            left < 0.0
        });
        drawn.or(pushes.last()).copied()
    }

    /// Lists the pushes that neither put a box on a dead square nor jam a block of two by two.
    fn expand(&mut self, at: usize) -> Range<usize> {
        for &Push { from, to, .. } in &self.made[self.applied..] {
            self.floor.shift(from, to);
            move_box(&mut self.boxes, from, to);
        }
        self.applied = self.made.len();
        let Node { hash, player, .. } = self.nodes[at];
        let first = self.pushes.len();
        let (floor, pushes) = (&self.floor, &mut self.pushes);
        self.flood.run([player], |from, heading: Direction, _| {
            let content = floor.at(from);
            if content == Content::Box && floor.can_move(Way::Push, from, heading.opposite()) {
                let to = floor.next(from, heading);
                pushes.push(Push { from, to, node: 0 });
            }
            content == Content::Free
        });
        self.work += self.flood.reached().len() as u64;
        for index in first..self.pushes.len() {
            let Push { from, to, .. } = self.pushes[index];
            let hash = hash ^ square_hash(from) ^ square_hash(to);
            self.pushes[index].node = self.node(hash, from, Some(to));
        }
        self.nodes[at].pushes = Some(first..self.pushes.len());
        first..self.pushes.len()
    }

    /// The node for the position being played, or for that after a push from `player` to `pushed`.
    fn node(&mut self, hash: u64, player: Square, pushed: Option<Square>) -> usize {
        *self.known.entry((hash, player)).or_insert_with(|| {
            pushed.inspect(|&to| move_box(&mut self.boxes, player, to));
            let distance = self.pairing.distance(&self.floor, &self.boxes);
            pushed.inspect(|&to| move_box(&mut self.boxes, to, player));
            self.work += (self.boxes.len() as u64 + 8).pow(2);
            self.nodes.push(Node {
                hash,
                player,
                distance: distance.map_or(u32::MAX, |pushes| pushes as u32),
                visits: 0,
                pushes: None,
            });
            self.nodes.len() - 1
        })
    }
}

fn move_box(boxes: &mut Vec<usize>, from: Square, to: Square) {
    let (from, to) = (from as usize, to as usize);
    boxes.remove(boxes.partition_point(|&square| square < from));
    boxes.insert(boxes.partition_point(|&square| square < to), to);
}

/// What a box on `square` adds to the hash of a position.
fn square_hash(square: Square) -> u64 {
    Bits::<1>::EMPTY.digest(square.into())
}
