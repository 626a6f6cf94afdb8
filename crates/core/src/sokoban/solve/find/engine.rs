//! Feature-space search (FESS, by Yaron Shoham and Jonathan Schaeffer), in either way.
//!
//! Every move is tried in the end and all pruning is sound, so an empty frontier proves that
//! the level has no solution.

use std::ops::Range;

use super::context::{Context, Finish};
use super::dials::Dial;
use super::frontier::{Frontier, Standing};
use super::guide::Guide;
use super::moves::Move;
use super::novelty::Novelty;
use super::repeats::Repeats;
use super::store::NodeId;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::corral::urgent_boxes;
use crate::sokoban::board::lanes::Way;

/// How many of a node's next moves are looked at for the cheapest, whose prices rise with repeats.
const CONTENDERS: usize = 8;
/// The work of one expansion apart from its children.
const EXPANSION_WORK: u64 = 16;
/// The percentage of a path's tolls that is still owed one move later.
const DEBT_PERCENT: u32 = 70;
/// The search of the best position for a deadlock gets the work since it was found, divided by this.
const DEEP_TEST_DIVISOR: u64 = 3;
/// Keeps that search short enough not to overrun a time limit.
const MOST_DEEP_TEST: u64 = 50_000;

pub struct Search<const N: usize> {
    way: Way,
    guide: Guide<N>,
    /// Shuffles moves of equal price, so that a restart takes another path.
    seed: u64,
    /// Nodes by the price of their next move, then by age.
    frontier: Frontier<(u32, u32)>,
    repeats: Repeats,
    novelty: Novelty<N>,
    nodes: Vec<TreeNode>,
    candidates: Vec<Candidate>,
    /// A bit for each node of the store that this search has taken up.
    visited: Vec<u64>,
    /// The nodes of a known path that are still to be taken up, last first.
    path: Vec<NodeId>,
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
    /// What is still owed of the tolls since the best position on the path.
    debt: u32,
    /// The untried moves, in `candidates`.
    batch: Range<u32>,
    has_more: bool,
    is_novel: bool,
}

/// Which of a node's moves are listed.
#[derive(Clone, Copy)]
enum Batch {
    /// Those in the guide's focus, given the square that the move to the node left.
    First {
        vacated: Option<usize>,
    },
    All,
}

#[derive(Clone, Copy)]
struct Candidate {
    price: u32,
    toll: u16,
    shift: Move,
}

impl<const N: usize> Search<N> {
    pub fn new(way: Way, guide: Guide<N>, seed: u64) -> Self {
        Self {
            way,
            repeats: Repeats::new(guide.tariff.leaving, guide.tariff.entering),
            novelty: Novelty::default(),
            guide,
            seed: Bits::<N>::EMPTY.digest(seed),
            frontier: Frontier::new(),
            nodes: Vec::new(),
            candidates: Vec::new(),
            visited: Vec::new(),
            path: Vec::new(),
            best: (u64::MAX, 0),
            record: u64::MAX,
            stalled: 0,
            best_age: 0,
            next_deep_test: Dial::FirstDeepTest.get().into(),
        }
    }

    /// Has a new search begin along the path to `end`. It can still leave that path anywhere.
    pub fn retrace(&mut self, context: &Context<N>, end: NodeId) {
        self.path = context.stores[self.way as usize].path(end).collect();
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
        tree + size_of_val(&self.visited[..])
            + self.frontier.bytes()
            + self.repeats.bytes()
            + self.novelty.bytes()
            + self.guide.bytes()
    }

    /// Expands one more position.
    pub fn step(&mut self, context: &mut Context<N>) -> Result<(), Finish> {
        let (work, best) = (context.work, self.best);
        let is_retracing = !self.path.is_empty();
        if !self.has_left_the_roots(context) {
            let root = self.nodes.len() as NodeId;
            self.visit(root);
            self.expand(context, root, None, 0)?;
        } else if let Some(id) = self.path.pop() {
            self.follow_path(context, id)?;
        } else {
            self.serve_next_cell(context)?;
        }
        if self.best != best {
            (self.best_age, self.next_deep_test) = (0, Dial::FirstDeepTest.get().into());
        }
        if self.best.0 < self.record {
            (self.record, self.stalled) = (self.best.0, 0);
        }
        if is_retracing {
            return Ok(());
        }
        self.stalled += context.work - work;
        self.best_age += context.work - work;
        if self.best_age >= self.next_deep_test {
            self.next_deep_test *= 4;
            self.test_best(context);
        }
        Ok(())
    }

    /// Takes up the next node of the known path, unless the path is dead from there on.
    fn follow_path(&mut self, context: &mut Context<N>, id: NodeId) -> Result<(), Finish> {
        if context.is_known_dead(self.way, id) {
            self.path.clear();
            return Ok(());
        }
        let node = &context.stores[self.way as usize][id];
        let parent = self.nodes.iter().rfind(|it| it.id == node.parent);
        let origin = (
            parent.expect("paths are taken in order").standing,
            node.shift,
        );
        self.visit(id);
        self.expand(context, id, Some(origin), 0)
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
            && let Some((price, parent)) = self.frontier.pop(cell)
        {
            context.work += 2;
            let parent = parent as usize;
            let now = self.next_price(parent);
            if now > price {
                self.frontier.push(cell, (now, parent as u32));
                continue;
            }
            let Some(index) = self.nodes[parent].batch.next() else {
                self.refill(context, parent)?;
                continue;
            };
            self.queue(parent);
            let Candidate { toll, shift, .. } = self.candidates[index as usize];
            let TreeNode {
                id, standing, debt, ..
            } = self.nodes[parent];
            if let Some(id) = self.admit(context, id, shift) {
                self.repeats.count(cell, shift);
                let debt = (debt + u32::from(toll)) * DEBT_PERCENT / 100;
                return self.expand(context, id, Some((standing, shift)), debt);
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
        debt: u32,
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
        let is_gain = inherited.is_none_or(|it| score.rank < it.rank);
        let boxes = context.stores[self.way as usize][id].position.boxes;
        self.nodes.push(TreeNode {
            id,
            standing,
            debt: if is_gain { 0 } else { debt },
            batch: 0..0,
            has_more,
            is_novel: self.novelty.note(score.cell, boxes),
        });
        self.keep_batch(
            context,
            self.nodes.len() - 1,
            Dial::FirstBatch.get() as usize,
        );
        Ok(())
    }

    /// Generates a node's moves again, for those that did not fit in its first batch.
    fn refill(&mut self, context: &mut Context<N>, node: usize) -> Result<(), Finish> {
        self.nodes[node].has_more = self.rate_children(context, self.nodes[node].id, Batch::All)?;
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
            Batch::All => ready,
        };
        generator.generate(maze, way, &scene, movers, patterns);
        if generator.children.is_empty() && movers != ready {
            generator.generate(maze, way, &scene, ready - movers, patterns);
            movers = ready;
        }
        context.work += EXPANSION_WORK + context.generator.children.len() as u64;
        context.meet(way, id)?;
        let mut trail = context.stores[way as usize].trail(id);
        let history = std::array::from_fn(|_| trail.next());
        context.work += (self.guide).rate(maze, &scene, history, &context.generator.children);
        Ok(movers != ready)
    }

    /// Keeps the `most` best of the children just rated as the node's untried moves.
    fn keep_batch(&mut self, context: &Context<N>, node: usize, most: usize) {
        let start = self.candidates.len();
        let priced = context.generator.children.iter().zip(self.guide.prices());
        self.candidates
            .extend(priced.map(|(child, price)| Candidate {
                price: price.whole,
                toll: price.toll,
                shift: child.shift,
            }));
        let chance = |shift: Move| shift.key().wrapping_mul(self.seed | 1);
        let order = |it: &Candidate| u64::from(it.price) << 32 | chance(it.shift) >> 32;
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

    fn queue(&mut self, index: usize) {
        let node = &self.nodes[index];
        if !node.batch.is_empty() || node.has_more {
            let (cell, price) = (node.standing.cell, self.next_price(index));
            self.frontier.push(cell, (price, index as u32));
        }
    }

    /// Puts a node's cheapest untried move first, and gives its price. A refill costs as much as
    /// the last move tried.
    fn next_price(&mut self, index: usize) -> u32 {
        let node = &self.nodes[index];
        let (start, end) = (node.batch.start as usize, node.batch.end as usize);
        let contenders = &mut self.candidates[start.min(end - 1)..end.min(start + CONTENDERS)];
        let price = |it: &Candidate| it.price + self.repeats.price(node.standing.cell, it.shift);
        let priced = contenders.iter().map(price).zip(0..);
        let (least, place) = priced.min().expect("a queued node has had a move");
        contenders[..=place].rotate_right(1);
        node.debt + u32::from(!node.is_novel) * Dial::Stale.get() + least
    }
}
