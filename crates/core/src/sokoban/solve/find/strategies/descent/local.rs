//! A best-first search within a window, for any position that costs less.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::cost::Cost;
use super::ends::Ends;
use super::window::Window;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::lanes::Way;
use crate::sokoban::board::matching::{Lifted, Matching};
use crate::sokoban::solve::find::context::{Context, Finish};
use crate::sokoban::solve::find::moves::{Move, by_box};
use crate::sokoban::solve::find::store::NodeId;

/// The work of one expansion apart from its children.
const EXPANSION_WORK: u64 = 8;
/// How many of the meetings among one position's children are tested for deadlocks.
const MOST_MEETINGS: usize = 2;

/// A search's part in letting the two ends meet within a window.
#[derive(Clone, Copy, PartialEq)]
pub enum Meeting {
    None,
    /// It records the layouts of the window's boxes that it can make.
    Offer,
    /// It looks for a layout that the search before it offered, from the other end.
    Accept,
}

/// A move that is not yet made.
#[derive(Clone, Copy)]
struct Candidate {
    parent: NodeId,
    shift: Move,
    /// How much more the position costs than the end does now. For an offer, by its shape alone.
    rise: i32,
}

/// The buffers of a search, and the offers that it leaves for the next.
#[derive(Default)]
pub struct LocalSearch {
    candidates: Vec<Candidate>,
    /// The least rise first, then by chance.
    open: BinaryHeap<(Reverse<i32>, u32, u32)>,
    seen: FxHashSet<NodeId>,
    /// By the hash of the layout. A collision only makes for a useless pair of moves.
    offers: FxHashMap<u64, Candidate>,
    /// Moves of this end and of the other that lead to the same layout.
    meetings: Vec<[Candidate; 2]>,
    matching: Matching,
    lifted: Lifted,
    rows: Vec<usize>,
}

/// What one search is to do.
pub struct Task<'a, const N: usize> {
    pub window: &'a Window<N>,
    pub cost: &'a Cost,
    pub meeting: Meeting,
    pub budget: u64,
    /// Shuffles moves of equal cost.
    pub seed: u64,
}

/// The costs of the end that a search sets out from.
struct Baseline {
    whole: i32,
    shape: i32,
    /// What a meeting would save.
    apart: i32,
}

impl LocalSearch {
    pub fn bytes(&self) -> usize {
        2 * size_of::<Candidate>() * (self.candidates.capacity() + self.offers.capacity())
    }

    pub fn forget_offers(&mut self) {
        self.offers.clear();
    }

    /// Moves one end or both to where they cost less, if it finds such a place.
    pub fn run<const N: usize>(
        &mut self,
        context: &mut Context<N>,
        ends: &mut Ends<N>,
        task: &Task<N>,
    ) -> Result<bool, Finish> {
        let (window, way) = (task.window, task.window.way);
        let root = ends.ids[way as usize];
        let baseline = self.begin(context, ends, task);
        let mut deadline = context.work + task.budget;
        let (mut least, mut best) = (0, root);
        self.seen.insert(root);
        self.expand(context, ends, task, &baseline, root)?;
        loop {
            if self.meet(context, ends, window) {
                return Ok(true);
            }
            let Some((_, _, index)) = self.open.pop() else {
                break;
            };
            let candidate = self.candidates[index as usize];
            let gains = candidate.rise < least;
            if context.work > deadline && !gains {
                break;
            }
            let Some(id) = self.admit(context, ends, way, candidate, gains) else {
                continue;
            };
            if gains {
                // From here on only further gains are followed.
                (least, best, deadline) = (candidate.rise, id, 0);
            }
            self.expand(context, ends, task, &baseline, id)?;
        }
        if best != root {
            ends.set(context, way, best);
            self.match_boxes(window, ends.scenes[way as usize].boxes);
            for (&pair, &row) in window.pairs.iter().zip(self.matching.holders()) {
                ends.pairs[pair][way as usize] = window.squares[row];
            }
        }
        Ok(best != root)
    }

    fn begin<const N: usize>(
        &mut self,
        context: &Context<N>,
        ends: &Ends<N>,
        task: &Task<N>,
    ) -> Baseline {
        let (window, cost, way) = (task.window, task.cost, task.window.way);
        let [scene, aim] = [way, way.reversed()].map(|way| &ends.scenes[way as usize]);
        self.candidates.clear();
        self.open.clear();
        self.seen.clear();
        self.matching = Matching::default();
        let movers = scene.boxes - window.fixed;
        let pushes = cost.push * self.match_boxes(window, scene.boxes);
        let shape = cost.of_shape(context.maze, way, scene);
        let surcharges = movers
            .iter()
            .map(|square| cost.surcharge(square, &aim.boxes));
        Baseline {
            whole: pushes + shape + cost.of_difference(scene, aim) + surcharges.sum::<i32>(),
            shape,
            apart: pushes + cost.of_strays(movers, aim.boxes),
        }
    }

    /// The pushes between the window's boxes and their partners.
    fn match_boxes<const N: usize>(&mut self, window: &Window<N>, boxes: Bits<N>) -> i32 {
        self.rows.clear();
        self.rows.extend(
            (boxes - window.fixed)
                .iter()
                .map(|square| window.row(square)),
        );
        self.matching.solve(&window.distances, &self.rows)
    }

    fn expand<const N: usize>(
        &mut self,
        context: &mut Context<N>,
        ends: &Ends<N>,
        task: &Task<N>,
        baseline: &Baseline,
        parent: NodeId,
    ) -> Result<(), Finish> {
        let (maze, window, cost, way) = (context.maze, task.window, task.cost, task.window.way);
        let aim = &ends.scenes[way.reversed() as usize];
        let position = context.stores[way as usize][parent].position;
        let movers = position.boxes - window.fixed;
        let patterns = context.deadlocks[way as usize].patterns();
        let scene = context.generator.survey(maze, &position);
        (context.generator).generate_within(maze, way, &scene, movers, &window.floor, patterns);
        let moves_and_matching = context.generator.children.len() + window.pairs.len().pow(2) / 40;
        context.work += EXPANSION_WORK + moves_and_matching as u64;
        context.meet(way, parent)?;

        self.match_boxes(window, scene.boxes);
        let surcharge = |square| cost.surcharge(square, &aim.boxes);
        let surcharges: i32 = movers.iter().map(surcharge).sum();
        for moves in by_box(&context.generator.children) {
            let from = moves[0].from();
            self.matching
                .lift(&window.distances, window.row(from), &mut self.lifted);
            for child in moves {
                let pushes = self.lifted.cost(&window.distances, window.row(child.to()));
                let shape = cost.of_shape(maze, way, &child.scene);
                let whole = cost.push * pushes
                    + shape
                    + cost.of_difference(&child.scene, aim)
                    + (surcharges - surcharge(from) + surcharge(child.to()));
                let candidate = |rise| Candidate {
                    parent,
                    shift: child.shift,
                    rise,
                };
                self.queue(candidate(whole - baseline.whole), task.seed);
                if task.meeting != Meeting::None {
                    let layout = (child.scene.boxes - window.fixed).digest(0);
                    let own = candidate(shape - baseline.shape);
                    self.note_layout(layout, own, task.meeting, baseline);
                }
            }
        }
        Ok(())
    }

    fn queue(&mut self, candidate: Candidate, seed: u64) {
        let chance = (candidate.shift.key().wrapping_mul(seed | 1) >> 32) as u32;
        let index = self.candidates.len() as u32;
        self.open.push((Reverse(candidate.rise), chance, index));
        self.candidates.push(candidate);
    }

    fn note_layout(&mut self, layout: u64, own: Candidate, meeting: Meeting, baseline: &Baseline) {
        if meeting == Meeting::Offer {
            let offer = self.offers.entry(layout).or_insert(own);
            if own.rise < offer.rise {
                *offer = own;
            }
        } else if let Some(&offer) = self.offers.get(&layout)
            && own.rise + offer.rise < baseline.apart
        {
            self.meetings.push([own, offer]);
        }
    }

    /// The node that `candidate` leads to, if it is new to this search and not found dead.
    /// One that `gains` may become the end, and is tested harder.
    fn admit<const N: usize>(
        &mut self,
        context: &mut Context<N>,
        ends: &Ends<N>,
        way: Way,
        candidate: Candidate,
        gains: bool,
    ) -> Option<NodeId> {
        let store = &mut context.stores[way as usize];
        let (deadlocks, work) = (&mut context.deadlocks[way as usize], &mut context.work);
        let id = store.child(candidate.parent, candidate.shift);
        *work += 1;
        if store[id].dead || !self.seen.insert(id) {
            return None;
        }
        let (position, moved) = (store[id].position, candidate.shift.to.into());
        let reach = position.reach(context.maze);
        let is_dead = if gains {
            let moved_before = (position.boxes - ends.scenes[way as usize].boxes).without(moved);
            deadlocks.examine(&position, moved, work)
                || (moved_before.iter())
                    .any(|square| deadlocks.has_dead_corral(&position, reach, square, work))
        } else {
            deadlocks.has_dead_corral(&position, reach, moved, work)
        };
        if is_dead {
            store.mark_dead(id);
        }
        (!is_dead).then_some(id)
    }

    /// Takes both ends to the cheapest of the meetings just found that is not dead.
    fn meet<const N: usize>(
        &mut self,
        context: &mut Context<N>,
        ends: &mut Ends<N>,
        window: &Window<N>,
    ) -> bool {
        let (way, other_way) = (window.way, window.way.reversed());
        let mut if_alive = |way: Way, Candidate { parent, shift, .. }| {
            let store = &mut context.stores[way as usize];
            let id = store.child(parent, shift);
            let deadlocks = &mut context.deadlocks[way as usize];
            if deadlocks.examine(&store[id].position, shift.to.into(), &mut context.work) {
                store.mark_dead(id);
            }
            (!store[id].dead).then_some(id)
        };
        self.meetings
            .sort_by_key(|[own, offer]| own.rise + offer.rise);
        let alive = (self.meetings.drain(..).take(MOST_MEETINGS))
            .find_map(|[own, offer]| Some((if_alive(way, own)?, if_alive(other_way, offer)?)));
        let Some((own, other)) = alive else {
            return false;
        };
        ends.set(context, way, own);
        ends.set(context, other_way, other);
        let layout = ends.scenes[way as usize].boxes - window.fixed;
        for (&pair, square) in window.pairs.iter().zip(layout.iter()) {
            ends.pairs[pair] = [square; 2];
        }
        true
    }
}
