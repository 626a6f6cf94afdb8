//! The moves that a picture shows.

use pushpack_format::{Level, ParseError};

use super::Status;
use crate::play::{Metric, Options, Puzzle, ReplayOptions, Solution};
use crate::sokoban::grade::grade;
use crate::tiles::Solver;
use crate::{Budget, Direction, Limit, Outcome, Verdict};

/// Legal moves from a level's start.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Film {
    /// The moves.
    pub moves: Vec<Direction>,
    /// The same moves, if they win.
    pub solution: Option<Solution>,
    /// Whether they were searched for although the level has moves, since none of those win.
    pub replaces_stored: bool,
}

/// Why there are no moves to show.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// What was given is no list of moves.
    #[error(transparent)]
    Unreadable(#[from] ParseError),
    /// The given move of this number breaks the rules, for this reason.
    #[error("move {0} is illegal: {1}")]
    Illegal(usize, String),
    /// It is proved that there is no solution.
    #[error("there is no solution to show")]
    Unsolvable,
    /// The budget ran out.
    #[error("found no solution to show: {0}")]
    Stopped(Limit),
}

impl Error {
    /// How that is for the run as a whole.
    pub fn status(&self) -> Status {
        match self {
            Self::Unreadable(_) => Status::Error,
            Self::Illegal(..) | Self::Unsolvable => Status::No,
            Self::Stopped(_) => Status::Limit,
        }
    }
}

impl Film {
    fn of(solution: Solution) -> Self {
        Self {
            moves: solution.moves().directions().collect(),
            solution: Some(solution),
            replaces_stored: false,
        }
    }
}

/// The `given` moves, or else the shortest of the level's own that win, or else a new solution,
/// found in the time that [`solve`](super::solve::run) has.
///
/// # Errors
///
/// If the given moves cannot be played, or no solution is found.
pub fn run(
    puzzle: &Puzzle,
    level: &Level,
    given: Option<&str>,
    tile_solver: &Solver,
    budget: &Budget,
) -> Result<Film, Error> {
    if let Some(moves) = given {
        let replay = puzzle.replay(moves, &ReplayOptions::default())?;
        if let (Verdict::Illegal { index }, Some(reason)) = (replay.verdict(), replay.reason()) {
            return Err(Error::Illegal(index + 1, reason));
        }
        return Ok(Film {
            moves: replay.moves().directions().collect(),
            solution: replay.into_solution(),
            replaces_stored: false,
        });
    }
    let rejection = match puzzle.best_stored(level, Metric::Moves) {
        Ok(stored) => return Ok(Film::of(stored.solution)),
        Err(rejection) => rejection,
    };
    // A level that starts solved is there to be opened and closed again.
    let options = Options {
        optimal: None,
        circular: puzzle.is_solved(),
    };
    match (puzzle.solve(&options, tile_solver, &timed(puzzle, budget))).outcome {
        Outcome::Solved { solution, .. } => Ok(Film {
            replaces_stored: rejection.is_some(),
            ..Film::of(solution)
        }),
        Outcome::Unsolvable => Err(Error::Unsolvable),
        Outcome::Stopped { limit, .. } => Err(Error::Stopped(limit)),
    }
}

/// The solution whose marks a still picture has: the one that is graded, or else as [`run`].
///
/// # Errors
///
/// If none is found.
pub fn marked(
    puzzle: &Puzzle,
    level: &Level,
    tile_solver: &Solver,
    budget: &Budget,
) -> Result<Film, Error> {
    if let Puzzle::Sokoban(sokoban) = puzzle
        && let Some(solution) = grade(sokoban, &timed(puzzle, budget)).and_then(|it| it.solution)
    {
        return Ok(Film::of(solution.into()));
    }
    run(puzzle, level, None, tile_solver, budget)
}

fn timed(puzzle: &Puzzle, budget: &Budget) -> Budget {
    let usual = puzzle.default_time(&Options::default());
    budget.clone().time(budget.time.unwrap_or(usual))
}
