//! Which boxes a search moves first. With many boxes, listing the moves of all would take most of
//! the time, and few of those moves are ever made.

use std::rc::Rc;

use super::dials::Dial;
use super::moves::Scene;
use super::plan::Plan;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::maze::Maze;

pub enum Focus<const N: usize> {
    Everywhere,
    /// Round the square that the plan fills next.
    NextStep(Rc<Plan<N>>),
    /// Round the square that a box has just left. Boxes on `settled` are counted apart.
    LastMove {
        settled: Bits<N>,
    },
}

impl<const N: usize> Focus<N> {
    /// Those of the `ready` boxes to begin with, in a scene reached by moving one from `vacated`.
    pub fn movers(
        &self,
        maze: &Maze<N>,
        scene: &Scene<N>,
        ready: Bits<N>,
        vacated: Option<usize>,
    ) -> Bits<N> {
        let [fewest, room] = [Dial::FocusBoxes, Dial::FocusRoom].map(|it| it.get() as usize);
        let most = fewest.max(room / scene.reach.len());
        let (centre, settled, most_settled) = match (self, vacated) {
            _ if ready.len() <= most => return ready,
            (Self::NextStep(plan), _) => {
                let stage = plan.stage(scene.boxes);
                let next = plan.stages[plan.steps().min(stage + 1)];
                (next ^ plan.stages[stage], plan.stages[stage], most / 2)
            }
            (Self::LastMove { settled }, Some(square)) => (Bits::single(square), *settled, most),
            _ => return ready,
        };
        let nearest = |count, boxes| maze.grid.nearest(centre, count, boxes, maze.floor);
        nearest(most, ready - settled) | nearest(most_settled, ready & settled)
    }
}
