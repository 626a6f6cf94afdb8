//! Features of progress along a packing plan.

use std::rc::Rc;

use super::Feature;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::maze::Maze;
use crate::sokoban::solve::find::deadlock::Pairing;
use crate::sokoban::solve::find::moves::{Child, Scene, by_box};
use crate::sokoban::solve::find::plan::Plan;

/// The number of steps of the plan that are still to do.
pub struct Unpacked<const N: usize> {
    plan: Rc<Plan<N>>,
    /// The stages that lack at most one box, and the square that they lack.
    within_reach: Vec<(usize, Option<usize>)>,
}

impl<const N: usize> Unpacked<N> {
    pub fn new(plan: &Rc<Plan<N>>) -> Self {
        Self {
            plan: Rc::clone(plan),
            within_reach: Vec::new(),
        }
    }
}

impl<const N: usize> Feature<N> for Unpacked<N> {
    fn ceiling(&self) -> usize {
        self.plan.steps()
    }

    fn measure(
        &mut self,
        _: &Maze<N>,
        scene: &Scene<N>,
        children: &[Child<N>],
        values: &mut Vec<u32>,
    ) -> u32 {
        let (stages, steps) = (&self.plan.stages, self.plan.steps());
        // The stages below one that every move keeps whole do not matter.
        let mut movers: Bits<N> = by_box(children).map(|moves| moves[0].from()).collect();
        self.within_reach.clear();
        let may_be_near = |&stage: &usize| self.plan.least_lacking(stage, &scene.boxes) < 2;
        for stage in (0..=steps).rev().filter(may_be_near) {
            let mut lacking = (stages[stage] - scene.boxes).iter();
            let first = lacking.next();
            if lacking.next().is_none() {
                self.within_reach.push((stage, first));
            }
            if first.is_none() {
                movers &= stages[stage];
                if movers.is_empty() {
                    break;
                }
            }
        }
        for moves in by_box(children) {
            let from = moves[0].from();
            let kept = self
                .within_reach
                .iter()
                .position(|&(stage, lacking)| lacking.is_none() && !stages[stage].contains(from));
            let (better, kept) = self
                .within_reach
                .split_at(kept.expect("the first stage is empty"));
            let gains: Bits<N> = better
                .iter()
                .map(|&(_, lacking)| lacking.unwrap_or(from))
                .collect();
            values.extend(moves.iter().map(|child| {
                let completed =
                    |&&(stage, _): &&(usize, _)| stages[stage].is_subset(child.scene.boxes);
                let gained = gains
                    .contains(child.to())
                    .then(|| better.iter().find(completed))
                    .flatten();
                (steps - gained.unwrap_or(&kept[0]).0) as u32
            }));
        }
        (steps - self.plan.stage(scene.boxes)) as u32
    }
}

/// The number of boxes that have to move elsewhere before packing walls them in: those left
/// over when each is paired with a turn of the plan that it could take from where it stands.
pub struct OutOfPlan<const N: usize> {
    plan: Rc<Plan<N>>,
    unpacked: Unpacked<N>,
    pairing: Pairing<N>,
    /// The steps that each child has left.
    steps_left: Vec<u32>,
    /// For the moves of one box: a stage, the count of the other boxes, and the turns they can spare.
    known: Vec<(usize, u32, Bits<N>)>,
    pairings: usize,
}

impl<const N: usize> OutOfPlan<N> {
    pub fn new(plan: &Rc<Plan<N>>) -> Self {
        let (unpacked, pairing) = (Unpacked::new(plan), Pairing::new());
        Self {
            plan: Rc::clone(plan),
            unpacked,
            pairing,
            steps_left: Vec::new(),
            known: Vec::new(),
            pairings: 0,
        }
    }

    fn count(&mut self, boxes: Bits<N>, stage: usize) -> u32 {
        let packed = self.plan.stages[stage];
        let past = Bits::below(packed.len());
        self.pairings += 1;
        self.pairing.shortfall(
            (boxes - packed)
                .iter()
                .map(|square| self.plan.turns[square] - past),
        ) as u32
    }
}

impl<const N: usize> Feature<N> for OutOfPlan<N> {
    fn ceiling(&self) -> usize {
        self.plan.boxes
    }

    fn measure(
        &mut self,
        maze: &Maze<N>,
        scene: &Scene<N>,
        children: &[Child<N>],
        values: &mut Vec<u32>,
    ) -> u32 {
        let steps = self.plan.steps();
        self.pairings = 0;
        self.steps_left.clear();
        let own_stage = steps
            - self
                .unpacked
                .measure(maze, scene, children, &mut self.steps_left) as usize;
        for (index, child) in children.iter().enumerate() {
            if index == 0 || children[index - 1].from() != child.from() {
                self.known.clear();
            }
            let stage = steps - self.steps_left[index] as usize;
            let packed = self.plan.stages[stage];
            let known = self.known.iter().find(|known| known.0 == stage).copied();
            let (_, others, spare) = known.unwrap_or_else(|| {
                let others = self.count(scene.boxes.without(child.from()), stage);
                let spare = self.pairing.attainable() - Bits::below(packed.len());
                self.known.push((stage, others, spare));
                (stage, others, spare)
            });
            let has_turn =
                packed.contains(child.to()) || self.plan.turns[child.to()].intersects(spare);
            values.push(others + u32::from(!has_turn));
        }
        self.count(scene.boxes, own_stage)
    }

    fn work(&self, children: usize) -> usize {
        2 * children + self.pairings * self.plan.boxes
    }
}
