//! Finding a solution, or proving one shortest.

use std::fmt;
use std::sync::Arc;

use pushpack_format::{Collection, Level};

use super::{Answer, Ending, Refusal};
use crate::Progress;
use crate::play::{self, Metric, Puzzle};
use crate::runner::Lane;
use crate::tiles::{Goal, Solver};

/// What can be proved, by the names that users give.
pub const PROOFS: [(&str, Metric); 5] = [
    ("moves", Metric::Moves),
    ("pushes", Metric::PushesAlone),
    ("moves,pushes", Metric::Moves),
    ("pushes,moves", Metric::Pushes),
    ("multi-tile", Metric::MultiTile),
];

/// The one of [`PROOFS`] that has this `name`.
///
/// # Errors
///
/// If none has.
pub fn proof_named(name: &str) -> Result<Metric, &'static str> {
    let named = PROOFS.iter().find(|(known, _)| *known == name);
    named
        .map(|&(_, metric)| metric)
        .ok_or("a proof is of moves, pushes, pushes,moves or multi-tile")
}

/// Is told about ten times a second how far one level's search has come.
#[derive(Clone)]
pub struct Observer(pub Arc<dyn Fn(Progress) + Send + Sync>);

impl fmt::Debug for Observer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Observer").finish_non_exhaustive()
    }
}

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
    /// Watches the search.
    pub observer: Option<Observer>,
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
    let cells = level.board.width() * level.board.height();
    if metric == Metric::MultiTile && cells > Solver::MAX_MULTI_TILE_CELLS {
        return Refusal::TooLarge.into();
    }
    let kept = options
        .keeps_stored
        .then(|| puzzle.stored_answer(level, &wanted));
    let known =
        (options.optimal).and_then(|_| Some(puzzle.best_stored(level, metric).ok()?.solution));
    let mut answer = match kept.flatten() {
        Some(stored) => Answer {
            is_circular: puzzle.is_circular(&stored.solution),
            solution: Some(stored.solution),
            metric,
            proof: stored.proof,
            ..Answer::new(Ending::Kept)
        },
        None => Answer::search(&puzzle, puzzle.default_time(&wanted), lane, |budget| {
            let mut budget = budget.clone();
            budget.observer = options.observer.clone().map(|it| it.0).or(budget.observer);
            puzzle.solve_from(known.as_ref(), &wanted, tile_solver, &budget)
        }),
    };
    let known = known.filter(|known| puzzle.is_circular(known) == answer.is_circular);
    answer.fall_back_on(known, None);
    answer.puzzle = Some(puzzle);
    answer
}
