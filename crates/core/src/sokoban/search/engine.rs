//! Feature-space search (FESS, by Yaron Shoham and Jonathan Schaeffer), in either way.
//!
//! Every move is tried in the end and all pruning is sound, so running dry proves that the
//! level has no solution.

use super::frontier::{CellId, Frontier, Ticket};
use super::guide::Guide;
use super::moves::{Move, Position};
use super::store::NodeId;
use super::tune;
use super::world::{Finish, World};
use crate::sokoban::corral::urgent_boxes;
use crate::sokoban::lanes::Way;

/// How many of a node's moves are kept at a time. Few nodes ever need more.
const BATCH: usize = 16;
/// The work of one expansion apart from its children.
const EXPANSION_WORK: u64 = 12;
/// A milestone is searched for a deadlock once it has this many descendants, and at each doubling.
const FIRST_PROBE: u32 = 32;

pub struct Search<const N: usize> {
    way: Way,
    guide: Guide<N>,
    frontier: Frontier,
    nodes: Vec<TreeNode>,
    milestones: Vec<Milestone>,
    candidates: Vec<Candidate>,
    /// A bit for each node of the store that this search has taken up.
    visited: Vec<u64>,
    best: Option<(u64, NodeId)>,
}

struct TreeNode {
    id: NodeId,
    /// The best rank on the path from the root.
    rank: u64,
    weight: u32,
    milestone: u32,
    /// The untried moves, in `candidates`.
    batch: std::ops::Range<u32>,
    has_more: bool,
}

/// A node that is the best on its path and the first there in its cell. Its descendants compete
/// in that cell until they do better, so that setbacks open no cells.
struct Milestone {
    id: NodeId,
    cell: CellId,
    previous: Option<u32>,
    descendants: u32,
}

#[derive(Clone, Copy)]
struct Candidate {
    rank: u64,
    penalty: u16,
    shift: Move,
}

impl<const N: usize> Search<N> {
    pub fn new(way: Way, guide: Guide<N>) -> Self {
        Self {
            way,
            guide,
            frontier: Frontier::default(),
            nodes: Vec::new(),
            milestones: Vec::new(),
            candidates: Vec::new(),
            visited: Vec::new(),
            best: None,
        }
    }

    /// The best-ranked position expanded so far that is not known to be dead.
    pub fn best(&self, world: &World<N>) -> Option<Position<N>> {
        let store = &world.stores[self.way as usize];
        let alive = self
            .nodes
            .iter()
            .filter(|node| !self.is_doomed(world, node.milestone));
        alive
            .min_by_key(|node| node.rank)
            .map(|node| store[node.id].position)
    }

    pub fn describe(&self, world: &World<N>) -> String {
        let Some(p) = self.best(world) else {
            return String::new();
        };
        format!(
            "{:?} nodes {} milestones {} best {}\n{}",
            self.way,
            self.nodes.len(),
            self.milestones.len(),
            self.guide.describe(self.best.unwrap().0),
            super::draw(world.maze, &p)
        )
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..])
            + size_of_val(&self.milestones[..])
            + size_of_val(&self.candidates[..])
            + size_of_val(&self.visited[..])
            + self.frontier.bytes()
            + self.guide.bytes()
    }

    /// Expands one more position.
    pub fn step(&mut self, world: &mut World<N>) -> Result<(), Finish> {
        if self.nodes.is_empty() {
            let roots: Vec<_> = world.stores[self.way as usize].roots().collect();
            return roots.into_iter().try_for_each(|root| {
                self.visit(root);
                self.expand(world, root, None, 0)
            });
        }
        let cell = self.frontier.next_cell().ok_or(Finish::Unsolvable)?;
        while let Some(ticket) = self.frontier.pop(cell) {
            world.work += 1;
            let parent = ticket.node as usize;
            if self.is_doomed(world, self.nodes[parent].milestone) {
                continue;
            }
            let Some(index) = self.nodes[parent].batch.next() else {
                self.refill(world, parent)?;
                continue;
            };
            self.queue(parent);
            if let Some(id) = self.admit(
                world,
                self.nodes[parent].id,
                self.candidates[index as usize].shift,
            ) {
                return self.expand(world, id, Some(parent), ticket.weight);
            }
        }
        Ok(())
    }

    fn is_doomed(&self, world: &World<N>, milestone: u32) -> bool {
        let store = &world.stores[self.way as usize];
        let chain = std::iter::successors(Some(milestone), |&index| {
            self.milestones[index as usize].previous
        });
        chain
            .take(4)
            .any(|index| store[self.milestones[index as usize].id].dead)
    }

    fn has_visited(&self, id: NodeId) -> bool {
        self.visited
            .get(id as usize / 64)
            .is_some_and(|word| word >> (id % 64) & 1 != 0)
    }

    fn visit(&mut self, id: NodeId) {
        let word = id as usize / 64;
        self.visited.resize(self.visited.len().max(word + 1), 0);
        self.visited[word] |= 1 << (id % 64);
    }

    /// The node that `shift` leads to, if it is new to this search and passes the costly tests.
    fn admit(&mut self, world: &mut World<N>, parent: NodeId, shift: Move) -> Option<NodeId> {
        let (store, deadlocks) = (
            &mut world.stores[self.way as usize],
            &mut world.deadlocks[self.way as usize],
        );
        let position = store[parent].position.after(shift);
        let (id, dead) = match store.find(&position) {
            Some(id) if self.has_visited(id) || store[id].dead => return None,
            Some(id) => (id, deadlocks.is_known_dead(&position)),
            None => (
                store.insert(position, parent, shift),
                deadlocks.examine(&position, shift.to.into(), &mut world.work),
            ),
        };
        self.visit(id);
        if dead {
            store.mark_dead(id);
        }
        (!dead).then_some(id)
    }

    fn expand(
        &mut self,
        world: &mut World<N>,
        id: NodeId,
        parent: Option<usize>,
        weight: u32,
    ) -> Result<(), Finish> {
        self.rate_children(world, id, false)?;
        let score = self.guide.score();
        let (mut rank, mut milestone) = match parent {
            Some(parent) => (self.nodes[parent].rank, Some(self.nodes[parent].milestone)),
            None => (u64::MAX, None),
        };
        if score.rank < rank || milestone.is_none() {
            rank = score.rank;
            let cell = self.frontier.cell(score);
            if milestone.is_none_or(|index| self.milestones[index as usize].cell != cell) {
                self.milestones.push(Milestone {
                    id,
                    cell,
                    previous: milestone,
                    descendants: 0,
                });
                milestone = Some(self.milestones.len() as u32 - 1);
            }
            self.best = Some(self.best.map_or((rank, id), |best| best.min((rank, id))));
        }
        let milestone = milestone.expect("a root is a milestone");
        self.nodes.push(TreeNode {
            id,
            rank,
            weight,
            milestone,
            batch: 0..0,
            has_more: false,
        });
        self.keep_batch(world, self.nodes.len() - 1, BATCH);
        self.count_descendant(world, milestone);
        Ok(())
    }

    /// Generates a node's moves again, for those that did not fit in its earlier batch.
    fn refill(&mut self, world: &mut World<N>, node: usize) -> Result<(), Finish> {
        self.rate_children(world, self.nodes[node].id, true)?;
        self.keep_batch(world, node, usize::MAX);
        Ok(())
    }

    fn rate_children(
        &mut self,
        world: &mut World<N>,
        id: NodeId,
        refill: bool,
    ) -> Result<(), Finish> {
        let (maze, way) = (world.maze, self.way);
        let scene = world
            .generator
            .survey(maze, &world.stores[way as usize][id].position);
        let movers = match way {
            Way::Push => urgent_boxes(maze, scene.boxes, scene.reach),
            Way::Pull => scene.boxes,
        };
        let patterns = world.deadlocks[way as usize].patterns();
        world
            .generator
            .generate(maze, way, &scene, movers, &|boxes, moved, player| {
                patterns.match_at(boxes, moved, player)
            });
        world.work += EXPANSION_WORK + world.generator.children.len() as u64;
        meet(world, way, id)?;
        if refill || tune!("FILTER", 0) == 1 {
            let store = &world.stores[way as usize];
            let spent = |id| self.has_visited(id) || store[id].dead;
            world
                .generator
                .children
                .retain(|child| !store.find(&child.position()).is_some_and(spent));
        }
        world.work += self
            .guide
            .rate(maze, &scene, &world.generator.children, !refill);
        Ok(())
    }

    fn keep_batch(&mut self, world: &World<N>, node: usize, most: usize) {
        let start = self.candidates.len();
        let rated = world.generator.children.iter().zip(self.guide.ratings());
        self.candidates
            .extend(rated.map(|(child, (rank, penalty))| Candidate {
                rank,
                penalty,
                shift: child.shift,
            }));
        let order = |c: &Candidate| (c.penalty, c.rank, c.shift.from, c.shift.to, c.shift.player);
        let has_more = self.candidates.len() - start > most;
        if has_more {
            self.candidates[start..].select_nth_unstable_by_key(most, order);
            self.candidates.truncate(start + most);
        }
        self.candidates[start..].sort_unstable_by_key(order);
        self.nodes[node].batch = start as u32..self.candidates.len() as u32;
        self.nodes[node].has_more = has_more;
        self.queue(node);
    }

    /// Files a node under its best untried move. For a refill, that is the last one tried.
    fn queue(&mut self, index: usize) {
        let node = &self.nodes[index];
        if node.batch.is_empty() && !node.has_more {
            return;
        }
        let next = self.candidates[node.batch.start.min(node.batch.end - 1) as usize];
        let ticket = Ticket {
            weight: node.weight + u32::from(next.penalty),
            rank: next.rank,
            node: index as u32,
        };
        self.frontier
            .push(self.milestones[node.milestone as usize].cell, ticket);
    }

    /// A milestone that leads nowhere for long may be dead, and is worth a deeper look.
    fn count_descendant(&mut self, world: &mut World<N>, index: u32) {
        let milestone = &mut self.milestones[index as usize];
        milestone.descendants += 1;
        let effort = milestone.descendants;
        if effort < FIRST_PROBE || !effort.is_power_of_two() || tune!("PROBE", 1) == 0 {
            return;
        }
        let (store, deadlocks) = (
            &mut world.stores[self.way as usize],
            &mut world.deadlocks[self.way as usize],
        );
        if deadlocks.probe(
            &store[milestone.id].position,
            effort as usize,
            &mut world.work,
        ) {
            let mut dead = Some(index);
            while let Some(milestone) = dead.map(|index| &self.milestones[index as usize]) {
                store.mark_dead(milestone.id);
                dead = milestone.previous.filter(|&index| {
                    deadlocks.is_known_dead(&store[self.milestones[index as usize].id].position)
                });
            }
        }
    }
}

/// Ends the search if the other way has visited one of the children just generated.
fn meet<const N: usize>(world: &mut World<N>, way: Way, parent: NodeId) -> Result<(), Finish> {
    let other = &world.stores[way.reversed() as usize];
    let known = world
        .generator
        .children
        .iter()
        .find_map(|child| Some((child, other.find(&child.position())?)));
    let Some((child, theirs)) = known else {
        return Ok(());
    };
    let (store, position) = (&mut world.stores[way as usize], child.position());
    let ours = store
        .find(&position)
        .unwrap_or_else(|| store.insert(position, parent, child.shift));
    Err(Finish::Solved(match way {
        Way::Push => world.splice(ours, theirs),
        Way::Pull => world.splice(theirs, ours),
    }))
}
