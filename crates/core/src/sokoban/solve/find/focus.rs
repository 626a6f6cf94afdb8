//! Which boxes a search moves first. With many boxes, listing the moves of all would take most of
//! the time, and few of those moves are ever made.

use std::rc::Rc;

use super::moves::Scene;
use super::plan::Plan;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::maze::Maze;

/// The least number of boxes in a focus.
const FEWEST_BOXES: usize = 8;
/// Where the player has little room, boxes have few moves. Their number times that room may be this.
const BOXES_TIMES_ROOM: usize = 300;

pub enum Focus<const N: usize> {
    Everywhere,
    /// Round the square that the plan fills next.
    NextStep(Rc<Plan<N>>),
    /// Round the square that a box has just left. Boxes on `settled` count less.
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
        let most = FEWEST_BOXES.max(BOXES_TIMES_ROOM / scene.reach.len());
        let (centre, settled, most_settled) = match (self, vacated) {
            _ if ready.len() <= most => return ready,
            (Self::NextStep(plan), _) => {
                let stage = plan.stage(scene.boxes);
                let next = plan.stages[plan.steps().min(stage + 1)];
                (next ^ plan.stages[stage], plan.stages[stage], most / 4)
            }
            (Self::LastMove { settled }, Some(square)) => {
                (Bits::single(square), *settled, most / 2)
            }
            _ => return ready,
        };
        let nearest = |count, boxes| maze.grid.nearest(centre, count, boxes, maze.floor);
        nearest(most, ready - settled) | nearest(most_settled, ready & settled)
    }
}
