//! The search from both ends where only pushes count.

use super::meet::Meet;
use super::space::Space;
use crate::Limit;
use crate::meter::Meter;
use crate::sokoban::solve::pushes::{Bracket, Prover};
use crate::sokoban::{Puzzle, Solution};

/// The work that expanding one node takes, with its children.
const NODE_WORK: u64 = 16;

pub(super) struct Walkless<'a, S: Space> {
    puzzle: &'a Puzzle,
    meet: Meet<'a, S>,
    is_over: bool,
}

impl<'a, S: Space + 'a> Walkless<'a, S> {
    pub fn start(
        puzzle: &'a Puzzle,
        space: S,
        meter: &'a Meter,
    ) -> Result<Box<dyn Prover + 'a>, Limit> {
        let mut meet = Meet::new(space, None, u64::MAX, meter);
        meet.start(false)?;
        Ok(Box::new(Self {
            puzzle,
            meet,
            is_over: false,
        }))
    }
}

impl<S: Space> Prover for Walkless<'_, S> {
    fn advance(&mut self, bracket: &Bracket, work: u64) -> Result<(), Limit> {
        // All solutions are odd or all are even, so a better one is shorter by two.
        self.meet.cap(bracket.ceiling().saturating_sub(1));
        let end = self.meet.advance(work.div_ceil(NODE_WORK));
        if let Some(pushes) = self.meet.pushes()
            && pushes.len() < bracket.ceiling() as usize
        {
            let solution = Solution::from_pushes(self.puzzle, &pushes);
            bracket.offer(solution.expect("the search keeps to the rules"));
        }
        self.is_over = end?;
        Ok(())
    }

    fn bound(&self) -> u32 {
        match self.is_over {
            true => u32::MAX,
            false => self.meet.lower_bound() as u32,
        }
    }

    fn bytes(&self) -> usize {
        self.meet.memory()
    }
}
