//! Brings the two ends of a solution together by many small searches. It suits levels with many
//! boxes, whose tangles have little to do with each other.
//!
//! One end is reached by pushes and the other by pulls. A cost says how unlike and how cramped the
//! two are, and each search lowers it by moving a few neighbouring boxes of one end. Where none can,
//! the squares that still differ are made to cost more, or the moves near one of them are undone.

mod cost;
mod ends;
mod local;
mod pushes;
mod replay;
mod walk;
mod window;

use self::pushes::Pushes;
use self::walk::Walk;
use super::opening::opening;
use super::{Attempt, Strategy};
use crate::sokoban::board::lanes::Way;
use crate::sokoban::solve::find::context::{Context, Finish};
use crate::sokoban::solve::find::dials::Dial;
use crate::sokoban::solve::find::engine::Search;

/// A walk gets its patience once for each so many boxes, since it sees to few of them at a time.
const BOXES_PER_PATIENCE: usize = 20;

enum Phase<const N: usize> {
    Idle,
    /// Finds out in which of the finished position's regions the player should end.
    Opening(Box<Search<N>>),
    Walking(Box<Walk<N>>),
}

pub struct Descent<const N: usize> {
    attempt: Attempt,
    pushes: Pushes,
    phase: Phase<N>,
}

impl<const N: usize> Descent<N> {
    pub fn new(attempt: Attempt) -> Self {
        Self {
            attempt,
            pushes: Pushes::default(),
            phase: Phase::Idle,
        }
    }
}

impl<const N: usize> Strategy<N> for Descent<N> {
    fn step(&mut self, context: &mut Context<N>) -> Result<(), Finish> {
        let attempt = &mut self.attempt;
        match &mut self.phase {
            Phase::Idle => {
                let guide = opening(context.maze, Way::Pull, attempt);
                let search = Search::new(Way::Pull, guide, attempt.seed());
                self.phase = Phase::Opening(Box::new(search));
            }
            Phase::Opening(search) => {
                search.step(context)?;
                let patience = Dial::DescentOpeningPatience.get().into();
                if search.has_left_the_roots(context) && search.stalled() > patience {
                    let walk = Walk::new(context, &mut self.pushes, [0, search.best()], attempt);
                    self.phase = Phase::Walking(Box::new(walk));
                }
            }
            Phase::Walking(walk) => {
                walk.step(context, &mut self.pushes)?;
                let scale = (context.maze.starts.len() / BOXES_PER_PATIENCE).max(1) as u64;
                if walk.stalled() > attempt.patience(Dial::DescentPatience) * scale {
                    self.attempt = self.attempt.next();
                    self.phase = Phase::Idle;
                }
            }
        }
        Ok(())
    }

    fn abandon(&mut self) {
        *self = Self::new(self.attempt.next());
    }

    fn bytes(&self) -> usize {
        self.pushes.bytes()
            + match &self.phase {
                Phase::Idle => 0,
                Phase::Opening(search) => search.bytes(),
                Phase::Walking(walk) => walk.bytes(),
            }
    }
}
