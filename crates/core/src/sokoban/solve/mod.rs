//! The entry points for solving and shortening.

use super::{Metric, Puzzle, Solution, search};
use crate::meter::Meter;
use crate::{Budget, Outcome};

/// What kind of solution to look for. By default, any.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Asks for a solution that is proved shortest by this metric.
    pub optimal: Option<Metric>,
    /// Asks for at least one push, even if the level starts solved.
    pub circular: bool,
}

/// Searches for a solution.
pub fn solve(puzzle: &Puzzle, _options: &Options, budget: &Budget) -> Outcome<Solution> {
    match search::find(puzzle, &Meter::new(budget)) {
        Ok(Some(solution)) => Outcome::Solved {
            solution,
            optimal: false,
        },
        Ok(None) => Outcome::Unsolvable,
        Err(limit) => Outcome::stopped(limit),
    }
}

/// A solution that is no longer than `solution` by `metric`.
pub fn optimize(
    _puzzle: &Puzzle,
    solution: &Solution,
    _metric: Metric,
    _budget: &Budget,
) -> Solution {
    solution.clone()
}
