//! Feature-space search (FESS, by Yaron Shoham and Jonathan Schaeffer), in either way.
//!
//! Every move is tried in the end and all pruning is sound, so an empty frontier proves that
//! the level has no solution.

use std::ops::Range;

use super::context::{Context, Finish};
use super::frontier::{Entry, Frontier, Standing};
use super::guide::Guide;
use super::moves::Move;
use super::store::NodeId;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::corral::urgent_boxes;
use crate::sokoban::board::lanes::Way;

/// How many of a node's moves are kept at first. Few nodes ever need the rest.
const FIRST_BATCH: usize = 16;
/// The work of one expansion apart from its children.
const EXPANSION_WORK: u64 = 16;

/// The best position is searched for a deadlock once it has stood for this much work, and again
/// whenever that has grown fourfold.
const FIRST_DEEP_TEST: u64 = 8_000;
/// The budget of that test is the work since the position was found, divided by this.
const DEEP_TEST_DIVISOR: u64 = 3;
/// Keeps that test short enough not to overrun a time limit.
const MOST_DEEP_TEST: u64 = 50_000;

pub struct Search<const N: usize> {
    way: Way,
    guide: Guide<N>,
    /// Shuffles moves of equal rank, so that a restart takes another path.
    seed: u64,
    frontier: Frontier,
    nodes: Vec<TreeNode>,
    candidates: Vec<Candidate>,
    /// A bit for each node of the store that this search has taken up.
    visited: Vec<u64>,
    /// By cell, for a guide that seeks novelty: every square that has held a box.
    occupied: Vec<Bits<N>>,
    /// The best-ranked node, and its rank.
    best: (u64, NodeId),
    /// The best rank ever, even of a position later found dead.
    record: u64,
    stalled: u64,
    /// The work since `best` changed, and at how much of it the next deep test is due.
    best_age: u64,
    next_deep_test: u64,
}

struct TreeNode {
    id: NodeId,
    standing: Standing,
    /// The penalties paid on the path from the root.
    weight: u32,
    /// The untried moves, in `candidates`.
    batch: Range<u32>,
    has_more: bool,
}

/// Which of a node's moves are listed.
#[derive(Clone, Copy)]
enum Batch {
    /// Those in the guide's focus, given the square that the move to the node left.
    First { vacated: Option<usize> },
    /// All that are still untried.
    Rest,
}

#[derive(Clone, Copy)]
struct Candidate {
    rank: u64,
    penalty: u16,
    shift: Move,
}

impl<const N: usize> Search<N> {
    pub fn new(way: Way, guide: Guide<N>, seed: u64) -> Self {
        Self {
            way,
            guide,
            seed: Bits::<N>::EMPTY.digest(seed),
            frontier: Frontier::default(),
            nodes: Vec::new(),
            candidates: Vec::new(),
            visited: Vec::new(),
            occupied: Vec::new(),
            best: (u64::MAX, 0),
            record: u64::MAX,
            stalled: 0,
            best_age: 0,
            next_deep_test: FIRST_DEEP_TEST,
        }
    }

    pub fn way(&self) -> Way {
        self.way
    }

    /// The best-ranked position so far.
    pub fn best(&self) -> NodeId {
        self.best.1
    }

    /// Whether every root has been expanded. They come first in the store, and so in the tree.
    pub fn has_left_the_roots(&self, context: &Context<N>) -> bool {
        !context.stores[self.way as usize].is_root(self.nodes.len() as NodeId)
    }

    /// The work done since the best position was found.
    pub fn stalled(&self) -> u64 {
        self.stalled
    }

    pub fn bytes(&self) -> usize {
        let tree = size_of_val(&self.nodes[..]) + size_of_val(&self.candidates[..]);
        tree + size_of_val(&self.visited[..]) + self.frontier.bytes() + self.guide.bytes()
    }

    /// Expands one more position.
    pub fn step(&mut self, context: &mut Context<N>) -> Result<(), Finish> {
        let (work, best) = (context.work, self.best);
        if !self.has_left_the_roots(context) {
            let root = self.nodes.len() as NodeId;
            self.visit(root);
            self.expand(context, root, None, 0)?;
        } else {
            self.serve_next_cell(context)?;
        }
        if self.best != best {
            (self.best_age, self.next_deep_test) = (0, FIRST_DEEP_TEST);
        }
        if self.best.0 < self.record {
            (self.record, self.stalled) = (self.best.0, 0);
        }
        self.stalled += context.work - work;
        self.best_age += context.work - work;
        if self.best_age >= self.next_deep_test {
            self.next_deep_test *= 4;
            self.test_best(context);
        }
        Ok(())
    }

    /// If the best position proves dead, forgets it, so that worse ones can become the best.
    fn test_best(&mut self, context: &mut Context<N>) {
        let (store, id) = (&mut context.stores[self.way as usize], self.best.1);
        let budget = (self.best_age / DEEP_TEST_DIVISOR).min(MOST_DEEP_TEST);
        if context.deadlocks[self.way as usize].examine_deeply(
            &store[id].position,
            budget,
            &mut context.work,
        ) {
            store.mark_dead(id);
            self.best.0 = u64::MAX;
            self.frontier.forget_best();
        }
    }

    fn serve_next_cell(&mut self, context: &mut Context<N>) -> Result<(), Finish> {
        let cell = self.frontier.next_cell().ok_or(Finish::Unsolvable)?;
        let deadline = context.work + Context::<N>::SLICE;
        while context.work < deadline
            && let Some(entry) = self.frontier.pop(cell)
        {
            context.work += 2;
            let parent = entry.node as usize;
            let Some(index) = self.nodes[parent].batch.next() else {
                self.refill(context, parent)?;
                continue;
            };
            self.queue(parent);
            let shift = self.candidates[index as usize].shift;
            if let Some(id) = self.admit(context, self.nodes[parent].id, shift) {
                let weight = if self.guide.seeks_novelty() {
                    0
                } else {
                    entry.weight
                };
                return self.expand(
                    context,
                    id,
                    Some((self.nodes[parent].standing, shift)),
                    weight,
                );
            }
        }
        Ok(())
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
    fn admit(&mut self, context: &mut Context<N>, parent: NodeId, shift: Move) -> Option<NodeId> {
        let store = &mut context.stores[self.way as usize];
        let deadlocks = &mut context.deadlocks[self.way as usize];
        let position = store[parent].position.after(shift);
        let (id, dead) = match store.find(&position) {
            Some(id) if self.has_visited(id) || store[id].dead => return None,
            Some(id) => (id, deadlocks.is_known_dead(&position)),
            None => {
                let dead = deadlocks.examine(&position, shift.to.into(), &mut context.work);
                (store.insert(position, parent, shift), dead)
            }
        };
        self.visit(id);
        if dead {
            store.mark_dead(id);
        }
        (!dead).then_some(id)
    }

    fn expand(
        &mut self,
        context: &mut Context<N>,
        id: NodeId,
        origin: Option<(Standing, Move)>,
        weight: u32,
    ) -> Result<(), Finish> {
        let (inherited, shift) = origin.unzip();
        let vacated = shift.map(|shift| shift.from.into());
        let has_more = self.rate_children(context, id, Batch::First { vacated })?;
        let score = self.guide.score();
        let standing = self
            .frontier
            .standing(score, inherited.filter(|_| !self.guide.ignores_ancestors));
        if score.rank < self.best.0 {
            self.best = (score.rank, id);
        }
        self.nodes.push(TreeNode {
            id,
            standing,
            weight,
            batch: 0..0,
            has_more,
        });
        self.keep_batch(context, self.nodes.len() - 1, FIRST_BATCH);
        Ok(())
    }

    /// Generates a node's moves again, for those that did not fit in its first batch.
    fn refill(&mut self, context: &mut Context<N>, node: usize) -> Result<(), Finish> {
        self.nodes[node].has_more =
            self.rate_children(context, self.nodes[node].id, Batch::Rest)?;
        self.keep_batch(context, node, usize::MAX);
        Ok(())
    }

    /// Lists and rates moves, and says whether some boxes were left for later.
    fn rate_children(
        &mut self,
        context: &mut Context<N>,
        id: NodeId,
        batch: Batch,
    ) -> Result<bool, Finish> {
        let (maze, way, generator) = (context.maze, self.way, &mut context.generator);
        let patterns = context.deadlocks[way as usize].patterns();
        let scene = generator.survey(maze, &context.stores[way as usize][id].position);
        let mut ready = maze.ready(way, scene.boxes, scene.reach).squares();
        if way == Way::Push {
            ready &= urgent_boxes(maze, scene.boxes, scene.reach);
        }
        let mut movers = match batch {
            Batch::First { vacated } => self.guide.focus.movers(maze, &scene, ready, vacated),
            Batch::Rest => ready,
        };
        generator.generate(maze, way, &scene, movers, patterns);
        if generator.children.is_empty() && movers != ready {
            generator.generate(maze, way, &scene, ready - movers, patterns);
            movers = ready;
        }
        let refill = matches!(batch, Batch::Rest);
        context.work += EXPANSION_WORK + context.generator.children.len() as u64;
        context.meet(way, id)?;
        if refill {
            let store = &context.stores[way as usize];
            let spent = |id| self.has_visited(id) || store[id].dead;
            context
                .generator
                .children
                .retain(|child| !store.find(&child.position()).is_some_and(spent));
        }
        context.work += self
            .guide
            .rate(maze, &scene, &context.generator.children, !refill);
        Ok(movers != ready)
    }

    /// Keeps the `most` best of the children just rated as the node's untried moves.
    fn keep_batch(&mut self, context: &Context<N>, node: usize, most: usize) {
        let start = self.candidates.len();
        let rated = context.generator.children.iter().zip(self.guide.ratings());
        self.candidates
            .extend(rated.map(|(child, (rank, penalty))| Candidate {
                rank,
                penalty,
                shift: child.shift,
            }));
        if self.guide.seeks_novelty() {
            let cell = self.nodes[node].standing.cell as usize;
            self.occupied
                .resize(self.occupied.len().max(cell + 1), Bits::EMPTY);
            self.occupied[cell] |= context.stores[self.way as usize][self.nodes[node].id]
                .position
                .boxes;
            for candidate in &mut self.candidates[start..] {
                candidate.penalty = self.occupied[cell]
                    .contains(candidate.shift.to.into())
                    .into();
            }
        }

        let chance = |shift: Move| shift.key().wrapping_mul(self.seed | 1);
        let order =
            |candidate: &Candidate| (candidate.penalty, candidate.rank, chance(candidate.shift));
        let has_more = self.candidates.len() - start > most;
        if has_more {
            self.candidates[start..].select_nth_unstable_by_key(most, order);
            self.candidates.truncate(start + most);
        }
        self.candidates[start..].sort_unstable_by_key(order);
        self.nodes[node].batch = start as u32..self.candidates.len() as u32;
        self.nodes[node].has_more |= has_more;
        self.queue(node);
    }

    /// Files a node under its best untried move. For a refill, that is the last one tried.
    fn queue(&mut self, index: usize) {
        let node = &self.nodes[index];
        if node.batch.is_empty() && !node.has_more {
            return;
        }
        let next = self.candidates[node.batch.start.min(node.batch.end - 1) as usize];
        let weight = node.weight + u32::from(next.penalty);
        self.frontier.push(
            node.standing.cell,
            Entry {
                weight,
                rank: next.rank,
                node: index as u32,
            },
        );
    }
}
