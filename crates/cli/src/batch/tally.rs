//! The sum of a collection's answers.

use std::fmt;

use pushpack_core::jobs::{Answer, Ending, Refusal, Status};
use pushpack_core::play::Length;

use crate::terminal::counted;

#[derive(Default)]
pub(super) struct Tally {
    pub levels: usize,
    pub status: Status,
    pub nothing_to_shorten: usize,
    solved: usize,
    kept: usize,
    unsolvable: usize,
    stopped: usize,
    invalid: usize,
    /// Of the solved levels.
    length: Length,
    before: Option<Length>,
}

impl Tally {
    pub fn add(&mut self, answer: &Answer) {
        self.levels += 1;
        self.status = self.status.max(answer.ending.status());
        *match answer.ending {
            Ending::Solved => &mut self.solved,
            Ending::Kept => &mut self.kept,
            Ending::Unsolvable(_) => &mut self.unsolvable,
            Ending::Stopped(_) => &mut self.stopped,
            Ending::Refused(Refusal::NothingToShorten) => &mut self.nothing_to_shorten,
            Ending::Refused(_) => &mut self.invalid,
        } += 1;
        if let (Ending::Solved | Ending::Kept, Some(solution)) = (&answer.ending, &answer.solution)
        {
            self.length += solution.length();
        }
        if let Some(before) = answer.before {
            *self.before.get_or_insert_default() += before;
        }
    }

    /// Such as `3 solved, 1 unsolvable`.
    pub fn counts(&self) -> String {
        let counts = [
            (
                self.solved,
                if self.before.is_some() {
                    "optimized"
                } else {
                    "solved"
                },
            ),
            (self.kept, "already solved"),
            (self.unsolvable, "unsolvable"),
            (self.stopped, "at a limit"),
            (self.nothing_to_shorten, "without a solution"),
            (self.invalid, "invalid"),
        ];
        let present = counts.iter().filter(|(count, _)| *count > 0);
        present
            .map(|(count, what)| format!("{count} {what}"))
            .collect::<Vec<_>>()
            .join(", ")
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", counted(self.levels, "level"), self.counts())?;
        match self.before {
            Some(before) => write!(f, "; {before} -> {}", self.length),
            None if self.solved + self.kept > 0 => write!(f, "; {} in all", self.length),
            None => Ok(()),
        }
    }
}
