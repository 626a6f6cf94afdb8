//! What takes a search to say of a reply: how short a win can be, and where the level was lost.

use crate::play::{Metric, Moves, Options, Puzzle, Replay};
use crate::runner::Lane;
use crate::tiles::Solver;
use crate::{Budget, Outcome, Verdict};

/// For each search, of which every thread runs one.
const MEMORY: usize = 256 << 20;
/// Enough for the levels that a model has a chance at. Unlike a time, it gives the same scores on
/// every machine.
const USUAL_NODES: u64 = 2_000_000;

pub(super) struct Search<'a> {
    tile_solver: &'a Solver,
    budget: Budget,
}

impl<'a> Search<'a> {
    pub fn new(tile_solver: &'a Solver, lane: &Lane) -> Self {
        let mut budget = lane.fixed(MEMORY);
        budget.nodes.get_or_insert(USUAL_NODES);
        Self {
            tile_solver,
            budget,
        }
    }

    pub fn shortest(&self, puzzle: &Puzzle) -> Option<usize> {
        let options = Options {
            optimal: Some(Metric::Moves),
            ..Options::default()
        };
        match puzzle
            .solve(&options, self.tile_solver, &self.budget)
            .outcome
        {
            Outcome::Solved { solution, .. } => Some(solution.length().moves),
            _ => None,
        }
    }

    /// What is lost stays lost, and only a push can lose. So a few searches find the first such push.
    pub fn lost_at(&self, start: &Puzzle, replay: &Replay) -> Option<usize> {
        let Moves::Sokoban(steps) = replay.moves() else {
            return start.why_lost().map(|_| 0);
        };
        if replay.verdict() == Verdict::Solved || !self.is_lost(&replay.position()) {
            return None;
        }
        let pushes = (1..)
            .zip(steps)
            .filter(|(_, step)| step.push)
            .map(|(made, _)| made);
        let turns = Vec::from_iter([0].into_iter().chain(pushes));
        let is_alive = |&made: &usize| {
            let mut position = start.clone();
            steps[..made]
                .iter()
                .for_each(|step| _ = position.step(step.direction));
            !self.is_lost(&position)
        };
        // The last is known to be lost.
        Some(turns[turns[..turns.len() - 1].partition_point(is_alive)])
    }

    fn is_lost(&self, position: &Puzzle) -> bool {
        let solve = || position.solve(&Options::default(), self.tile_solver, &self.budget);
        position.why_lost().is_some() || matches!(solve().outcome, Outcome::Unsolvable)
    }
}
