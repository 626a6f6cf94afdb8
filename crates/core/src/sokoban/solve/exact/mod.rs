//! The search for a solution that is proved shortest.

mod lists;
mod meet;
mod packed;
mod queue;
mod space;
mod walkless;

use self::lists::Lists;
use self::meet::Meet;
use self::packed::Packed;
use self::space::{Cost, Space};
use self::walkless::Walkless;
use super::pushes::Prover;
use crate::meter::Meter;
use crate::sokoban::board::maze::{Maze, Placement};
use crate::sokoban::board::sizes::on_bitboards;
use crate::sokoban::{Metric, Puzzle, Solution};
use crate::{Limit, Outcome};

/// Finds a solution with at least one push that is optimal by `metric`, or proves that `known` is.
pub(in crate::sokoban) fn search(
    puzzle: &Puzzle,
    metric: Metric,
    known: Option<Solution>,
    meter: &Meter,
) -> Outcome<Solution> {
    let task = Task {
        puzzle,
        metric,
        known: known.as_ref(),
        meter,
    };
    let packed = on_bitboards!(exact, Placement::of(puzzle).words(), |N| {
        task.run(Packed::<N>::new(Maze::new(puzzle)))
    });
    packed.unwrap_or_else(|| task.run(Lists::new(puzzle)))
}

/// The same search for the fewest pushes alone, on a level that does not start solved.
pub(super) fn without_walks<'a>(
    puzzle: &'a Puzzle,
    meter: &'a Meter,
) -> Result<Box<dyn Prover + 'a>, Limit> {
    let packed = on_bitboards!(exact, Placement::of(puzzle).words(), |N| {
        Walkless::start(puzzle, Packed::<N>::new(Maze::new(puzzle)), meter)
    });
    packed.unwrap_or_else(|| Walkless::start(puzzle, Lists::new(puzzle), meter))
}

/// The nodes that are expanded before the progress is brought up to date.
const NODES_PER_SHOWING: u64 = 4096;

struct Task<'a> {
    puzzle: &'a Puzzle,
    metric: Metric,
    known: Option<&'a Solution>,
    meter: &'a Meter<'a>,
}

impl Task<'_> {
    fn run(&self, space: impl Space) -> Outcome<Solution> {
        let ceiling = self.known.map_or(Cost::MAX, |known| {
            let (first, second) = known.cost(self.metric);
            (first as Cost) << 32 | second as Cost
        });
        let mut meet = Meet::new(space, Some(self.metric), ceiling, self.meter);
        let end = meet.start(self.puzzle.is_solved()).and_then(|()| {
            while !meet.advance(NODES_PER_SHOWING)? {
                self.meter.show(Some(meet.lower_bound()), meet.best());
            }
            Ok(())
        });
        let found = meet.pushes().map(|pushes| {
            Solution::from_pushes(self.puzzle, &pushes).expect("the search keeps to the rules")
        });
        let best = found.or_else(|| self.known.cloned());
        Outcome::of_proof(end, best, meet.lower_bound())
    }
}

/// [`search`] as it runs on the largest boards.
#[cfg(test)]
pub(in crate::sokoban) fn search_without_bitboards(
    puzzle: &Puzzle,
    metric: Metric,
    meter: &Meter,
) -> Outcome<Solution> {
    Task {
        puzzle,
        metric,
        known: None,
        meter,
    }
    .run(Lists::new(puzzle))
}
