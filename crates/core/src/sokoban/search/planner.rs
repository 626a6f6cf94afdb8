//! Finds a packing plan by unpacking the finished position.
//!
//! Boxes are moved back from the targets, and one that gets clear to a base, where some box
//! really sets out, is taken off the board along with that base. Read backwards, that is an order
//! for packing.

use rustc_hash::FxHashSet;

use super::deadlock::{CLOSURE_WORK, Pairing};
use super::frontier::{CellId, Frontier, Score, Ticket};
use super::gauges::Remoteness;
use super::moves::{Child, Move, Position, Scene, by_box};
use super::plan::Plan;
use super::tune;
use super::world::World;
use crate::sokoban::bits::Bits;
use crate::sokoban::lanes::{Lanes, Stances, Way};
use crate::sokoban::maze::Maze;

/// How many moves that clear no box are kept for a position.
const KEPT_MOVES: usize = 24;

/// When a box counts as clear.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Exit {
    /// On a base of the largest group between which boxes can be moved both ways.
    Sink,
    /// When it can get to most of the bases that it could on an empty floor.
    Majority,
    /// On any base.
    Any,
}

struct Node<const N: usize> {
    position: Position<N>,
    bases: Bits<N>,
    parent: Option<u32>,
    shift: Move,
    /// The best rank on the path from the root, and its cell.
    standing: (u64, CellId),
}

struct Candidate {
    parent: u32,
    shift: Move,
    clears: bool,
}

pub struct Planner<const N: usize> {
    /// The way of unpacking.
    way: Way,
    exit: Exit,
    shortest_exit: u16,
    nodes: Vec<Node<N>>,
    candidates: Vec<Candidate>,
    frontier: Frontier,
    seen: FxHashSet<u64>,
    best: usize,
    /// Each base with the stances that lead to it.
    routes: Vec<(usize, Stances<N>)>,
    pairing: Pairing<N>,
    /// By square: how soon a box there should be unpacked, other things being equal.
    urgency: Vec<u32>,
    nearness: Remoteness,
}

impl<const N: usize> Planner<N> {
    /// A planner for searches of `way`. Each `seed` but 0 breaks ties differently.
    pub fn new(world: &mut World<N>, way: Way, exit: Exit, shortest_exit: u16, seed: u64) -> Self {
        let (maze, way) = (world.maze, way.reversed());
        let bases = maze.targets(way);
        let routes: Vec<_> = bases
            .iter()
            .map(|base| (base, maze.lanes.leading_to(way, Bits::single(base))))
            .collect();
        world.work += CLOSURE_WORK * routes.len() as u64;
        let from_bases = Remoteness::from(maze, bases - maze.targets(way.reversed())).inverted();
        let urgency = (0..Bits::<N>::CAPACITY).map(|square| {
            let noise = if seed == 0 {
                0
            } else {
                Bits::<N>::single(square).digest(seed) as u32 % 16
            };
            let mobility = maze.lanes.stances(Bits::single(square));
            let moves = crate::Direction::ALL
                .into_iter()
                .filter(|&side| {
                    mobility.contains(square, side)
                        && maze.viable(way.reversed()).contains(square, side)
                })
                .count() as u32;
            from_bases.at(square) + tune!("MOB", 4) as u32 * moves + noise
        });
        let mut planner = Self {
            way,
            exit,
            shortest_exit,
            nodes: Vec::new(),
            candidates: Vec::new(),
            frontier: Frontier::default(),
            seen: FxHashSet::default(),
            best: 0,
            routes,
            pairing: Pairing::new(),
            urgency: urgency.collect(),
            nearness: Remoteness::from(maze, maze.targets(way.reversed())).inverted(),
        };
        for root in Position::roots(maze, way) {
            planner.expand(world, root, bases, None, Move::default(), 0);
        }
        planner
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..])
            + size_of_val(&self.candidates[..])
            + self.frontier.bytes()
            + 16 * self.seen.capacity()
    }

    pub fn left(&self) -> usize {
        let best = &self.nodes[self.best];
        (best.position.boxes - best.bases).len()
    }

    /// Expands one more position. False once the plan is whole or nothing is left to try.
    pub fn step(&mut self, world: &mut World<N>) -> bool {
        if self.left() == 0 {
            return false;
        }
        let Some(cell) = self.frontier.next_cell() else {
            return false;
        };
        while let Some(ticket) = self.frontier.pop(cell) {
            let Candidate {
                parent,
                shift,
                clears,
            } = self.candidates[ticket.node as usize];
            let (mut position, mut bases) = (
                self.nodes[parent as usize].position.after(shift),
                self.nodes[parent as usize].bases,
            );
            if clears {
                position.boxes.remove(shift.to.into());
                bases.remove(shift.to.into());
                position = Position::new(position.boxes, &position.reach(world.maze));
            }
            world.work += 2;
            if self.seen.insert(bases.digest(position.digest()))
                && self.is_feasible(
                    world.maze,
                    position.boxes,
                    position.player.into(),
                    bases,
                    &mut world.work,
                )
            {
                self.expand(world, position, bases, Some(parent), shift, ticket.weight);
                break;
            }
        }
        true
    }

    /// The plan from the best position so far. Boxes that are still on the board there are
    /// simply the first to bring, the most hemmed in first.
    pub fn plan(&self, world: &mut World<N>) -> Plan<N> {
        let path: Vec<_> = std::iter::successors(Some(&self.nodes[self.best]), |node| {
            Some(&self.nodes[node.parent? as usize])
        })
        .collect();
        let mut stages = vec![path[0].position.boxes];
        while let Some(&left) = stages.last().filter(|left| !left.is_empty()) {
            let loose = Stances::by_side(|side| world.maze.movable(self.way, left, side)).squares();
            let next = left.iter().max_by_key(|&square| {
                (
                    !path[0].bases.contains(square),
                    loose.contains(square),
                    self.urgency[square],
                )
            });
            stages.extend(next.map(|square| left.without(square)));
        }
        stages.reverse();
        for (index, pair) in path.windows(2).enumerate() {
            // One box moved twice in a row is one step.
            if index > 0 && path[index - 1].shift.from == pair[0].shift.to {
                stages.pop();
            }
            stages.push(pair[1].position.boxes);
        }
        stages.dedup();
        Plan::new(world.maze, self.way.reversed(), stages, &mut world.work)
    }

    fn bases_for(&self, maze: &Maze<N>, square: usize, player: usize) -> Bits<N> {
        let side = maze.side_of(square, player);
        self.routes
            .iter()
            .filter(|(_, stances)| stances.contains(square, side))
            .map(|&(base, _)| base)
            .collect()
    }

    fn is_feasible(
        &mut self,
        maze: &Maze<N>,
        boxes: Bits<N>,
        player: usize,
        bases: Bits<N>,
        work: &mut u64,
    ) -> bool {
        *work += (boxes.len() * self.routes.len()) as u64 / 64;
        let options: Vec<_> = boxes
            .iter()
            .map(|square| self.bases_for(maze, square, player) & bases)
            .collect();
        maze.frozen(self.way, boxes).is_subset(bases) && self.pairing.exists(options.into_iter())
    }

    fn score(&self, maze: &Maze<N>, scene: &Scene<N>, bases: Bits<N>) -> Score {
        let unmoved = scene.boxes & maze.targets(self.way.reversed());
        let done = scene.boxes.is_subset(bases);
        let boxes = if done { 0 } else { scene.boxes.len() as u64 };
        let cell = (boxes << 7 | u64::from(scene.regions.min(127))) << 10 | unmoved.len() as u64;
        let cell = cell << 8 | 255u64.saturating_sub(scene.loops.into());
        let ties: u32 = unmoved
            .iter()
            .map(|square| self.urgency[square])
            .sum::<u32>()
            * 16
            + scene
                .boxes
                .iter()
                .map(|square| self.nearness.at(square))
                .sum::<u32>();
        Score {
            rank: cell << 24 | u64::from(ties.min((1 << 24) - 1)),
            cell: if tune!("PLOOP", 1) == 1 {
                cell
            } else {
                cell >> 8
            },
        }
    }

    fn expand(
        &mut self,
        world: &mut World<N>,
        position: Position<N>,
        bases: Bits<N>,
        parent: Option<u32>,
        shift: Move,
        weight: u32,
    ) {
        let maze = world.maze;
        let scene = world.generator.survey(maze, &position);
        let score = self.score(maze, &scene, bases);
        let inherited = parent
            .map(|parent| self.nodes[parent as usize].standing)
            .filter(|&(rank, _)| rank <= score.rank);
        let standing = inherited.unwrap_or_else(|| (score.rank, self.frontier.cell(score)));
        let node = self.nodes.len();
        self.nodes.push(Node {
            position,
            bases,
            parent,
            shift,
            standing,
        });
        if standing.0 < self.nodes[self.best].standing.0 {
            self.best = node;
        }

        let patterns = world.deadlocks[self.way as usize].patterns();
        world.generator.generate(
            maze,
            self.way,
            &scene,
            scene.boxes,
            &|boxes, moved, player| patterns.match_at(boxes, moved, player),
        );
        let children = &world.generator.children;
        world.work += 12 + 2 * children.len() as u64;

        let exits = self.exits(maze, &scene, bases, children, &mut world.work);
        let clears = !exits.is_empty();
        let mut rated: Vec<(u32, u64, Move)> = if clears {
            let rate = |child: &Child<N>| {
                let boxes = scene.boxes.without(child.from());
                let regions = maze.grid.regions(maze.floor - boxes).count();
                let loops = (regions as isize - maze.grid.euler_number(maze.floor - boxes)) as u16;
                (
                    1,
                    self.score(
                        maze,
                        &Scene {
                            boxes,
                            regions: regions as u16,
                            loops,
                            ..scene
                        },
                        bases.without(child.to()),
                    )
                    .rank,
                    child.shift,
                )
            };
            exits.into_iter().map(rate).collect()
        } else {
            children
                .iter()
                .map(|child| (1, self.score(maze, &child.scene, bases).rank, child.shift))
                .collect()
        };
        rated.sort_unstable_by_key(|&(_, rank, shift)| (rank, shift.from, shift.to, shift.player));
        if let Some(first) = rated.first_mut().filter(|first| first.1 < score.rank) {
            first.0 = 0;
        }
        if !clears {
            let origins = maze.targets(self.way.reversed());
            let unpacks = |shift: &Move| {
                origins.contains(shift.from.into()) && !origins.contains(shift.to.into())
            };
            if let Some(first) = rated
                .iter_mut()
                .take(KEPT_MOVES)
                .find(|(_, _, shift)| unpacks(shift))
            {
                if tune!("UNP", 0) == 1 {
                    first.0 = 0;
                }
            }
        }
        for (penalty, rank, shift) in rated.into_iter().take(tune!("KEPT", 64)) {
            self.frontier.push(
                standing.1,
                Ticket {
                    weight: weight + penalty,
                    rank,
                    node: self.candidates.len() as u32,
                },
            );
            self.candidates.push(Candidate {
                parent: node as u32,
                shift,
                clears,
            });
        }
    }

    /// For each box that can get clear, its longest move to a base that leaves the rest a pairing.
    fn exits<'c>(
        &mut self,
        maze: &Maze<N>,
        scene: &Scene<N>,
        bases: Bits<N>,
        children: &'c [Child<N>],
        work: &mut u64,
    ) -> Vec<&'c Child<N>> {
        let vacant = bases - scene.boxes;
        let is_exit = |child: &Child<N>, doors: Bits<N>, shortest: u16| {
            doors.contains(child.to()) && child.length >= shortest
        };
        if !children
            .iter()
            .any(|child| is_exit(child, vacant, self.shortest_exit))
        {
            return Vec::new();
        }
        let doors = if self.exit == Exit::Sink {
            sink(maze, scene.boxes, vacant, work)
        } else {
            vacant
        };
        let player = scene.reach.first().unwrap_or(0);
        let options: Vec<_> = scene
            .boxes
            .iter()
            .map(|square| (square, self.bases_for(maze, square, player) & bases))
            .collect();
        let mut exits = Vec::new();
        for moves in by_box(children) {
            let from = moves[0].from();
            if self.exit == Exit::Majority {
                let reached: Bits<N> = moves.iter().map(Child::to).collect();
                if 2 * (reached & vacant).len()
                    < (self.bases_for(maze, from, player) & vacant).len()
                {
                    continue;
                }
            }
            let mut ways_out = moves
                .iter()
                .rev()
                .filter(|child| is_exit(child, doors, self.shortest_exit));
            exits.extend(ways_out.find(|child| {
                *work += 2;
                self.pairing.exists(
                    options
                        .iter()
                        .filter(|&&(square, _)| square != from)
                        .map(|&(_, bases)| bases.without(child.to())),
                )
            }));
        }
        exits
    }
}

/// The largest group of `bases` between which a box can be moved both ways, with `boxes` as walls.
fn sink<const N: usize>(
    maze: &Maze<N>,
    boxes: Bits<N>,
    mut bases: Bits<N>,
    work: &mut u64,
) -> Bits<N> {
    let lanes = Lanes::new(maze.grid, maze.floor - boxes);
    let mut largest = Bits::EMPTY;
    *work += 4 * CLOSURE_WORK;
    let mut size = 0;
    while let Some(base) = bases.first().filter(|_| bases.len() >= size) {
        let [onward, back] = Way::BOTH.map(|way| {
            lanes
                .closure(way, lanes.stances(Bits::single(base)))
                .squares()
        });
        let group = (onward & back & bases).with(base);
        match group.len().cmp(&size) {
            std::cmp::Ordering::Greater => (largest, size) = (group, group.len()),
            std::cmp::Ordering::Equal if tune!("SINKTIE", 1) == 1 => largest |= group,
            _ => {}
        }
        bases -= group;
        *work += CLOSURE_WORK;
    }
    largest
}
