//! Shortening a solution.

use pushpack_format::{Collection, Level};

use super::{Answer, Refusal};
use crate::play::{self, Metric, Puzzle};
use crate::runner::Lane;
use crate::tiles::{Goal, Solver};

/// What to have fewer of. By default, moves.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The count that comes first.
    pub by: Metric,
    /// Where tiles must end, in the place of the level's own goal.
    pub goal: Option<Goal>,
}

/// Shortens the `given` moves, or else the best of the level's own, for as long as
/// [`solve`](super::solve::run) would search.
pub fn run(
    level: &Level,
    collection: &Collection,
    given: Option<&str>,
    options: &Options,
    tile_solver: &Solver,
    lane: &Lane,
) -> Answer {
    let shorten = || {
        let puzzle = Puzzle::from_level(level, collection, options.goal.as_ref())
            .map_err(Refusal::Unplayable)?;
        let start = match given {
            Some(moves) => puzzle.read_solution(moves).map_err(Refusal::Given)?,
            None => match puzzle.best_stored(level, options.by) {
                Ok(stored) => stored.solution,
                Err(rejection) => {
                    Err(rejection.map_or(Refusal::NothingToShorten, Refusal::Stored))?
                }
            },
        };
        let usual = puzzle.default_time(&play::Options::default());
        let answer = Answer::search(&puzzle, usual, lane, |budget| {
            puzzle.optimize(&start, options.by, tile_solver, budget)
        });
        Ok::<_, Refusal>(Answer {
            before: Some(start.length()),
            puzzle: Some(puzzle),
            ..answer
        })
    };
    shorten().unwrap_or_else(Answer::from)
}
