//! Finding a solution, or proving one shortest.

use pushpack_format::{Collection, Level};

use super::{Answer, Ending, Refusal};
use crate::play::{self, Metric, Puzzle};
use crate::runner::Lane;
use crate::tiles::{Goal, Solver};

/// What to look for. By default, any solution.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Asks for a proof that no solution has fewer of these.
    pub optimal: Option<Metric>,
    /// Asks for a push even where a level starts solved.
    pub circular: bool,
    /// Where tiles must end, in the place of the level's own goal.
    pub goal: Option<Goal>,
    /// Spares the search where the level [has the answer](Puzzle::stored_answer) already.
    pub keeps_stored: bool,
}

/// Searches for a minute unless the lane has a time limit, or for a second where any solution of a
/// tile board will do. At a limit, an optimal search reports nothing worse than the level holds.
pub fn run(
    level: &Level,
    collection: &Collection,
    options: &Options,
    tile_solver: &Solver,
    lane: &Lane,
) -> Answer {
    let puzzle = match Puzzle::from_level(level, collection, options.goal.as_ref()) {
        Ok(puzzle) => puzzle,
        Err(faults) => return Refusal::Unplayable(faults).into(),
    };
    let wanted = play::Options {
        optimal: options.optimal,
        circular: options.circular,
    };
    let metric = puzzle.metric(options.optimal.unwrap_or(Metric::Moves));
    let kept = options
        .keeps_stored
        .then(|| puzzle.stored_answer(level, &wanted));
    let mut answer = match kept.flatten() {
        Some(stored) => Answer {
            is_circular: puzzle.is_circular(&stored.solution),
            solution: Some(stored.solution),
            metric,
            proof: stored.proof,
            ..Answer::new(Ending::Kept)
        },
        None => Answer::search(&puzzle, puzzle.default_time(&wanted), lane, |budget| {
            puzzle.solve(&wanted, tile_solver, budget)
        }),
    };
    if options.optimal.is_some()
        && let Ending::Stopped(_) = answer.ending
        && let Ok(stored) = puzzle.best_stored(level, metric)
        && puzzle.is_circular(&stored.solution) == answer.is_circular
    {
        answer.fall_back_on(Some(stored.solution), None);
    }
    answer.puzzle = Some(puzzle);
    answer
}
