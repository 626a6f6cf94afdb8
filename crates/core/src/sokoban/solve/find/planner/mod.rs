//! Finds a packing plan by unpacking the finished position.
//!
//! Boxes are moved back from the targets, and one that gets clear to a base, where some box
//! really sets out, is taken off the board. Read backwards, that is an order for packing.

mod exits;
mod routes;
mod style;

use rustc_hash::FxHashSet;

use self::routes::Routes;
pub use self::style::{Bases, Exit, Randomness, Style};

use super::context::Context;
use super::deadlock::Pairing;
use super::features::Remoteness;
use super::frontier::{Frontier, Score, Standing};
use super::moves::{Move, Position, Scene};
use super::plan::Plan;
use crate::Direction;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::lanes::{Stances, Way};
use crate::sokoban::board::maze::Maze;

/// How many of a position's moves are kept.
const KEPT_MOVES: usize = 64;
/// The least number of boxes that are tried for an exit before the others.
const FEWEST_TRIED: usize = 3;
/// Where the player has little room, boxes have few moves. Their number times that room may be this.
const TRIED_TIMES_ROOM: usize = 200;
/// What each way of moving a box adds to its urgency: boxes in corners are unpacked last.
const URGENCY_PER_SIDE: u32 = 4;

/// Queued by the moves without a gain on the path, then by rank, then by age.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    weight: u32,
    rank: u64,
    candidate: u32,
}

struct Node<const N: usize> {
    position: Position<N>,
    bases: Bits<N>,
    /// The parent, and the move from it.
    origin: Option<Candidate>,
    standing: Standing,
}

#[derive(Clone, Copy)]
struct Candidate {
    parent: u32,
    shift: Move,
    /// Whether the box is then taken off the board.
    clears: bool,
}

pub struct Planner<const N: usize> {
    /// The way of unpacking.
    way: Way,
    style: Style,
    roots: Vec<Position<N>>,
    nodes: Vec<Node<N>>,
    candidates: Vec<Candidate>,
    frontier: Frontier<Entry>,
    /// Hashes suffice, since a plan proves nothing.
    seen: FxHashSet<u64>,
    best: usize,
    stalled: u64,
    routes: Routes<N>,
    pairing: Pairing<N>,
    /// By square: how soon a box there should be unpacked, other things being equal.
    urgency: Vec<u32>,
    nearness: Remoteness,
}

impl<const N: usize> Planner<N> {
    /// A planner for searches of `way`.
    pub fn new(context: &mut Context<N>, way: Way, style: Style, seed: u64) -> Self {
        let maze = context.maze;
        let (targets, bases) = (maze.targets(way), maze.targets(way.reversed()));
        let routes = Routes::new(maze, way.reversed(), &mut context.work);
        let near_bases = Remoteness::from(maze, bases - targets).inverted();
        let most_noise = match style.randomness {
            Randomness::None => 1,
            Randomness::Ties => 16,
            Randomness::All => 256,
        };
        let urgency = |square| {
            let sides = Direction::ALL
                .into_iter()
                .filter(|&side| maze.viable(way).contains(square, side));
            let noise = Bits::<N>::single(square).digest(seed) % most_noise;
            near_bases.at(square) + URGENCY_PER_SIDE * sides.count() as u32 + noise as u32
        };
        Self {
            way: way.reversed(),
            style,
            roots: Position::roots(maze, way.reversed()),
            nodes: Vec::new(),
            candidates: Vec::new(),
            frontier: Frontier::new(),
            seen: FxHashSet::default(),
            best: 0,
            stalled: 0,
            routes,
            pairing: Pairing::new(),
            urgency: (0..Bits::<N>::CAPACITY).map(urgency).collect(),
            nearness: Remoteness::from(maze, targets).inverted(),
        }
    }

    pub fn bytes(&self) -> usize {
        let tree =
            size_of_val(&self.nodes[..]) + size_of_val(&self.candidates[..]) + self.routes.bytes();
        tree + self.frontier.bytes() + 2 * size_of::<u64>() * self.seen.capacity()
    }

    /// The work done since the best position was found.
    pub fn stalled(&self) -> u64 {
        self.stalled
    }

    /// The boxes of the best position that are still to be cleared.
    pub fn left(&self) -> usize {
        let best = &self.nodes[self.best];
        (best.position.boxes - best.bases).len()
    }

    /// Expands one more position. False once the plan is whole or nothing is left to try.
    pub fn step(&mut self, context: &mut Context<N>) -> bool {
        let (work, best) = (context.work, self.best);
        if let Some(root) = self.roots.pop() {
            self.expand(context, root, context.maze.targets(self.way), None, 0);
        } else {
            let Some(cell) = self.frontier.next_cell() else {
                return false;
            };
            while let Some(entry) = self.frontier.pop(cell) {
                let candidate = self.candidates[entry.candidate as usize];
                if let Some((position, bases)) = self.admit(context, candidate) {
                    self.expand(context, position, bases, Some(candidate), entry.weight);
                    break;
                }
            }
        }
        self.stalled = if self.best == best {
            self.stalled + context.work - work
        } else {
            0
        };
        self.left() > 0
    }

    /// The plan from the best position so far. Boxes that are still on the board there are
    /// simply the first to bring, the most hemmed in first.
    pub fn plan(&self, context: &mut Context<N>) -> Plan<N> {
        let parent = |node: &&Node<N>| Some(&self.nodes[node.origin?.parent as usize]);
        let path: Vec<_> = std::iter::successors(Some(&self.nodes[self.best]), parent).collect();
        let mut stages = vec![path[0].position.boxes];
        while let Some(&left) = stages.last().filter(|left| !left.is_empty()) {
            let loose =
                Stances::by_side(|side| context.maze.movable(self.way, left, side)).squares();
            let priority = |&square: &usize| {
                (
                    !path[0].bases.contains(square),
                    loose.contains(square),
                    self.urgency[square],
                )
            };
            stages.extend(
                left.iter()
                    .max_by_key(priority)
                    .map(|square| left.without(square)),
            );
        }
        stages.reverse();
        let mut last_filled = None;
        for origin in path.iter().filter_map(|node| node.origin) {
            // One box moved twice in a row is one step.
            if last_filled.replace(origin.shift.from) == Some(origin.shift.to) && !origin.clears {
                stages.pop();
            }
            stages.push(self.nodes[origin.parent as usize].position.boxes);
        }
        stages.dedup();
        Plan::new(context.maze, self.way.reversed(), stages, &mut context.work)
    }

    /// The position and bases after `candidate`, if they are new and not plainly dead.
    fn admit(
        &mut self,
        context: &mut Context<N>,
        candidate: Candidate,
    ) -> Option<(Position<N>, Bits<N>)> {
        let (maze, parent, to) = (
            context.maze,
            &self.nodes[candidate.parent as usize],
            candidate.shift.to.into(),
        );
        let (mut position, mut bases) = (parent.position.after(candidate.shift), parent.bases);
        if candidate.clears {
            position.boxes.remove(to);
            if self.style.bases == Bases::UsedUp {
                bases.remove(to);
            }
        }
        let reach = position.reach(maze);
        let position = Position::new(position.boxes, &reach);
        context.work += 2;
        if !self.seen.insert(bases.digest(position.digest()))
            || !maze
                .locked(self.way, position.boxes, reach)
                .is_subset(bases)
        {
            return None;
        }
        context.work += position.boxes.len() as u64 / 4;
        let options = self.options(maze, position.boxes, position.player.into(), bases);
        let deadlocks = &mut context.deadlocks[self.way as usize];
        let alive = self
            .pairing
            .exists(options.into_iter().map(|(_, bases)| bases))
            && !deadlocks.has_dead_corral(
                &position,
                reach,
                if candidate.clears {
                    candidate.shift.from.into()
                } else {
                    to
                },
                &mut context.work,
            );
        alive.then_some((position, bases))
    }

    /// Each box with those of `bases` that it could get to on an empty floor.
    fn options(
        &self,
        maze: &Maze<N>,
        boxes: Bits<N>,
        player: usize,
        bases: Bits<N>,
    ) -> Vec<(usize, Bits<N>)> {
        let within_reach = |square: usize| self.routes.from(square, maze.side_of(square, player));
        boxes
            .iter()
            .map(|square| (square, within_reach(square) & bases))
            .collect()
    }

    /// Fewest boxes, then fewest regions, fewest boxes on targets and most loops make the cell.
    fn score(&self, maze: &Maze<N>, scene: &Scene<N>, bases: Bits<N>) -> Score {
        let packed = scene.boxes & maze.targets(self.way.reversed());
        let boxes = if scene.boxes.is_subset(bases) {
            0
        } else {
            scene.boxes.len()
        };
        let is_random = self.style.randomness == Randomness::All && packed == scene.boxes;
        let (regions, loops) = if is_random {
            (0, u16::MAX)
        } else {
            (scene.regions, scene.loops)
        };
        let features = [
            boxes,
            regions.into(),
            packed.len(),
            1023usize.saturating_sub(loops.into()),
        ];
        let cell = features
            .into_iter()
            .fold(0, |cell, feature| cell << 10 | feature.min(1023) as u64);
        let urgency: u32 = packed.iter().map(|square| self.urgency[square]).sum();
        let nearness: u32 = scene
            .boxes
            .iter()
            .map(|square| self.nearness.at(square))
            .sum();
        Score {
            rank: cell << 24 | u64::from(16 * urgency + nearness).min((1 << 24) - 1),
            cell,
        }
    }

    /// The rank of `scene` once the box on `square` is off the board.
    fn rank_without(&self, maze: &Maze<N>, scene: &Scene<N>, bases: Bits<N>, square: usize) -> u64 {
        let cleared = Scene::new(maze, scene.boxes.without(square), scene.reach);
        self.score(maze, &cleared, bases).rank
    }

    /// The few of the `ready` boxes whose going would be best.
    fn likeliest_to_clear(
        &self,
        maze: &Maze<N>,
        scene: &Scene<N>,
        bases: Bits<N>,
        ready: Bits<N>,
        work: &mut u64,
    ) -> Bits<N> {
        let most = FEWEST_TRIED.max(TRIED_TIMES_ROOM / scene.reach.len());
        let mut boxes: Vec<_> = ready.iter().collect();
        if boxes.len() > most {
            *work += 2 * boxes.len() as u64;
            boxes.sort_by_cached_key(|&square| self.rank_without(maze, scene, bases, square));
        }
        boxes.into_iter().take(most).collect()
    }

    fn expand(
        &mut self,
        context: &mut Context<N>,
        position: Position<N>,
        bases: Bits<N>,
        origin: Option<Candidate>,
        weight: u32,
    ) {
        let maze = context.maze;
        let scene = context.generator.survey(maze, &position);
        let score = self.score(maze, &scene, bases);
        let standing = self.frontier.standing(
            score,
            origin.map(|origin| self.nodes[origin.parent as usize].standing),
        );
        let node = self.nodes.len();
        self.nodes.push(Node {
            position,
            bases,
            origin,
            standing,
        });
        if standing.rank < self.nodes[self.best].standing.rank {
            self.best = node;
        }

        // While a box can be cleared, no other move is tried, so the likeliest boxes go first.
        let ready = maze.ready(self.way, scene.boxes, scene.reach).squares();
        let likeliest = self.likeliest_to_clear(maze, &scene, bases, ready, &mut context.work);
        let patterns = context.deadlocks[self.way as usize].patterns();
        let mut exits = Vec::new();
        for movers in [likeliest, ready - likeliest] {
            if exits.is_empty() && !movers.is_empty() {
                let listed = context.generator.children.len();
                (context.generator).generate(maze, self.way, &scene, movers, patterns);
                let children = &context.generator.children[listed..];
                context.work += 2 * children.len() as u64;
                exits = self.exits(maze, &scene, bases, children, &mut context.work);
            }
        }
        context.work += 16;
        let children = &context.generator.children;
        let clears = !exits.is_empty();
        let rate_exit = |shift: Move| {
            let bases = bases.without(shift.to.into());
            (
                self.rank_without(maze, &scene, bases, shift.from.into()),
                shift,
            )
        };
        let mut rated: Vec<_> = if clears {
            exits.into_iter().map(rate_exit).collect()
        } else {
            children
                .iter()
                .map(|child| (self.score(maze, &child.scene, bases).rank, child.shift))
                .collect()
        };
        rated.sort_unstable_by_key(|&(rank, shift)| (rank, shift.key()));
        for (place, (rank, shift)) in rated.into_iter().take(KEPT_MOVES).enumerate() {
            let is_free = self.style.greedy || place == 0 && rank < score.rank;
            self.frontier.push(
                standing.cell,
                Entry {
                    weight: weight + u32::from(!is_free),
                    rank,
                    candidate: self.candidates.len() as u32,
                },
            );
            self.candidates.push(Candidate {
                parent: node as u32,
                shift,
                clears,
            });
        }
    }
}
