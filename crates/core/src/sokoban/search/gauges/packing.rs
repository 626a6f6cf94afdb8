//! Gauges of progress along a packing plan.

use std::rc::Rc;

use crate::sokoban::bits::Bits;
use crate::sokoban::maze::Maze;
use crate::sokoban::search::guide::Gauge;
use crate::sokoban::search::moves::{Child, Scene, by_box};
use crate::sokoban::search::plan::Plan;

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

impl<const N: usize> Gauge<N> for Unpacked<N> {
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
        self.within_reach.clear();
        self.within_reach
            .extend(
                stages
                    .iter()
                    .enumerate()
                    .rev()
                    .filter_map(|(stage, &squares)| {
                        let mut lacking = (squares - scene.boxes).iter();
                        let first = lacking.next();
                        lacking.next().is_none().then_some((stage, first))
                    }),
            );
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

/// The number of boxes that have to move elsewhere before packing walls them in.
///
/// Each square has a last step of the plan that a box on it can still serve. Taken by earliest
/// deadline, the boxes that find no step left are out of plan.
pub struct OutOfPlan<const N: usize> {
    plan: Rc<Plan<N>>,
    unpacked: Unpacked<N>,
    stages: Vec<u32>,
    due: Vec<u16>,
    horizon: usize,
}

impl<const N: usize> OutOfPlan<N> {
    pub fn new(plan: &Rc<Plan<N>>) -> Self {
        Self {
            plan: Rc::clone(plan),
            unpacked: Unpacked::new(plan),
            stages: Vec::new(),
            due: Vec::new(),
            horizon: 0,
        }
    }

    fn count(&mut self, boxes: Bits<N>, stage: usize) -> u32 {
        let plan = &self.plan;
        let placed = plan.stages[stage].len();
        self.due.clear();
        self.due.resize(plan.boxes + 1 - placed, 0);
        for square in (boxes - plan.stages[stage]).iter() {
            self.due[usize::from(plan.deadlines[square]).saturating_sub(placed)] += 1;
        }
        let (mut waiting, mut late) = (0, 0);
        for (slots, &due) in self.due.iter().enumerate() {
            waiting += usize::from(due);
            late = late.max(waiting.saturating_sub(slots));
        }
        late as u32
    }
}

impl<const N: usize> Gauge<N> for OutOfPlan<N> {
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
        self.stages.clear();
        let stage = steps
            - self
                .unpacked
                .measure(maze, scene, children, &mut self.stages) as usize;
        // Neighbouring moves mostly share their box, stage and deadline, and so their count.
        let mut last = None;
        for (index, child) in children.iter().enumerate() {
            let stage = steps - self.stages[index] as usize;
            let key = (
                child.from(),
                stage,
                self.plan.deadlines[child.to()],
                self.plan.stages[stage].contains(child.to()),
            );
            let count = match last {
                Some((same, count)) if same == key => count,
                _ => self.count(child.scene.boxes, stage),
            };
            last = Some((key, count));
            values.push(count);
        }
        self.count(scene.boxes, stage)
    }

    fn work(&self, children: usize) -> usize {
        4 * children
    }
}
