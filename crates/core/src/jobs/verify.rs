//! Replaying solutions, to say whether they win.

use std::cmp::Reverse;

use pushpack_format::moves::{is_reverse_game, solutions_in};
use pushpack_format::{Board, Collection, Level, ParseError};
use serde::{Serialize, Serializer};

use super::played::Played;
use super::{Refusal, Status, Steps, score};
use crate::Verdict;
use crate::play::{Metric, Puzzle, Replay, ReplayOptions};
use crate::runner::Lane;
use crate::tiles::{Goal, Solver};

/// How to replay. By default strictly, and with no search.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// How moves are written and played.
    pub replay: ReplayOptions,
    /// Adds each position, with its distance to the goal by this metric.
    pub steps: Option<Metric>,
    /// Where tiles must end, in the place of the level's own goal.
    pub goal: Option<Goal>,
}

/// The moves to judge.
#[derive(Clone, Debug, Default)]
pub enum Claim {
    /// The `answer` or the `solution` of the level's own record, alone; or else every solution
    /// that the level holds.
    #[default]
    Stored,
    /// These moves alone, or each plan of this log.
    Given(String),
    /// An answer was due, and there is none. What the level holds does not stand in for it.
    Null,
}

/// What came of one solution. `docs/commands.md` lists the keys that it serializes as.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// The heading of a stored solution.
    pub name: Option<String>,
    /// How it ended.
    pub ending: Ending,
}

/// The kinds of [`Record`].
#[derive(Clone, Debug)]
pub enum Ending {
    /// The moves were played.
    Replayed {
        /// What came of that.
        replay: Box<Replay>,
        /// The blocked moves, if they were allowed.
        bumps: Option<usize>,
        /// The positions, if they were asked for.
        steps: Option<Steps>,
    },
    /// A game that is played backwards, which is no answer and no mistake either.
    Reversed,
    /// The level holds no solution.
    Missing,
    /// The answer is not moves.
    Unreadable(Unreadable),
    /// The level cannot be read or played.
    Invalid(Refusal),
}

/// Why an answer is not played.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Unreadable {
    /// This text is no list of moves.
    #[error("{0}")]
    Text(ParseError, String),
    /// It has no text.
    #[error("the answer has no moves")]
    Null,
    /// With those before it, it has more steps than a level of its size may.
    #[error("steps are limited to {0} positions for a board of this size")]
    TooManySteps(usize),
}

/// A record for each solution of the `claim`, in order, and at least one.
pub fn run(
    level: &Level,
    collection: &Collection,
    claim: &Claim,
    options: &Options,
    tile_solver: &Solver,
    lane: &Lane,
) -> Vec<Record> {
    let mut own = [score::KEY, "solution"]
        .into_iter()
        .map(|key| (key, level.value(key)));
    let own = own.find(|(key, moves)| moves.is_some() || level.extra.get(key).is_some());
    let solutions = match (claim, &own) {
        (Claim::Given(moves), _) | (Claim::Stored, Some((_, Some(moves)))) => {
            Vec::from_iter(solutions_in(moves).into_iter().map(|moves| (None, moves)))
        }
        (Claim::Stored, None) => Vec::from_iter(
            level
                .solutions
                .iter()
                .map(|it| (it.title.clone(), &*it.moves)),
        ),
        _ => return vec![Ending::Unreadable(Unreadable::Null).into()],
    };
    if solutions.is_empty() {
        return vec![Ending::Missing.into()];
    }
    let puzzle = Puzzle::from_level(level, collection, options.goal.as_ref());
    let may_be_reversed = matches!(
        (claim, &own, &level.board),
        (Claim::Stored, None, Board::Sokoban(_))
    );
    let replaying = options.replay.for_level(level);
    let (most_steps, mut step_count) = (Steps::most(&level.board), 0);
    let mut judge = |moves: &str| {
        let puzzle = match &puzzle {
            Err(faults) => return Ending::Invalid(Refusal::Unplayable(faults.clone())),
            Ok(_) if may_be_reversed && is_reverse_game(moves) => return Ending::Reversed,
            Ok(puzzle) => puzzle,
        };
        let replay = match puzzle.replay(moves, &replaying) {
            Ok(replay) => replay,
            Err(error) => return Ending::Unreadable(Unreadable::Text(error, moves.into())),
        };
        if options.steps.is_some() {
            let count = step_count + 1 + replay.moves().directions().len();
            if count > most_steps {
                return Ending::Unreadable(Unreadable::TooManySteps(most_steps));
            }
            step_count = count;
        }
        let label = |by| Steps::new(puzzle, replay.moves(), by, tile_solver, lane);
        Ending::Replayed {
            steps: options.steps.map(label),
            bumps: replaying.bumps.then(|| replay.bumps()),
            replay: Box::new(replay),
        }
    };
    let record = |(name, moves): (_, &str)| Record {
        name,
        ending: judge(moves),
    };
    solutions.into_iter().map(record).collect()
}

/// The one of a level's `records` that speaks for all: the gravest, or else the shortest win.
pub fn verdict(records: Vec<Record>) -> Record {
    let gravest = records.into_iter().min_by_key(|record| {
        let moves = match &record.ending {
            Ending::Replayed { replay, .. } => replay.moves().directions().len(),
            _ => usize::MAX,
        };
        (Reverse(record.status()), moves)
    });
    gravest.unwrap_or(Ending::Missing.into())
}

impl From<Ending> for Record {
    fn from(ending: Ending) -> Self {
        Self { name: None, ending }
    }
}

impl Record {
    /// How that is for the run as a whole.
    pub fn status(&self) -> Status {
        match &self.ending {
            Ending::Replayed { replay, .. } if replay.verdict() != Verdict::Solved => Status::No,
            Ending::Replayed {
                steps: Some(steps), ..
            } if !steps.are_known() => Status::Limit,
            Ending::Replayed { .. } | Ending::Reversed | Ending::Missing => Status::Done,
            Ending::Unreadable(_) | Ending::Invalid(_) => Status::Error,
        }
    }
}

#[derive(Default, Serialize)]
struct Keys<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    status: &'static str,
    #[serde(flatten)]
    played: Played<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<&'a Steps>,
}

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let name = self.name.as_deref();
        let not_replayed = |status, reason: &dyn ToString| Keys {
            name,
            status,
            reason: Some(reason.to_string()),
            ..Keys::default()
        };
        let keys = match &self.ending {
            Ending::Reversed => not_replayed("skipped", &"it is played in reverse"),
            Ending::Missing => not_replayed("missing", &"no solution to replay"),
            Ending::Unreadable(reason) => not_replayed("unreadable", reason),
            Ending::Invalid(reason) => not_replayed("invalid", reason),
            Ending::Replayed {
                replay,
                bumps,
                steps,
            } => Keys {
                name,
                status: replay.verdict().status(),
                played: Played::new(replay, *bumps),
                reason: replay.reason(),
                steps: steps.as_ref(),
            },
        };
        keys.serialize(serializer)
    }
}
