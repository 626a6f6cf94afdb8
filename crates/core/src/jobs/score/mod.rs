//! Judging a reply to a level, from a model or anyone else. See `docs/scoring.md`.
//!
//! ```
//! use pushpack_core::format::{Collection, Level, Map};
//! use pushpack_core::jobs::score::{self, Options, Summary};
//! use pushpack_core::{Budget, tiles};
//!
//! let level = Level::new("######|#@ $.#|######".parse::<Map>()?);
//! let reply = Some("Left is a wall.\nAnswer: right, right.");
//! let (solver, lane) = (tiles::Solver::new(), Budget::default().into());
//! let record = score::run(&level, &Collection::default(), 1, reply, &Options::default(), &solver, &lane);
//! assert_eq!((record.ending.name(), record.shortest), ("solved", Some(2)));
//! assert_eq!(Summary::from_iter([&record]).all.rate(), 1.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod search;
mod summary;
#[cfg(test)]
mod tests;

use pushpack_format::moves::Unreadable;
use pushpack_format::{Collection, Level};
use serde::{Serialize, Serializer};

pub use self::summary::{Summary, Tally};
use super::played::Played;
use super::{Refusal, Status, measure};
use crate::measure::{Key, Value};
use crate::play::{Puzzle, Replay, ReplayOptions};
use crate::runner::Lane;
use crate::tiles::{Goal, Solver};

/// The key of a record that has the reply, unless a user names another.
pub const KEY: &str = "answer";

/// What tables and programs write where there is no reply.
const GAPS: [&str; 5] = ["", "null", "NaN", "nan", "<NA>"];

/// How to judge. By default a blocked move is illegal, and each level is searched.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// How moves are written and played.
    pub replay: ReplayOptions,
    /// Where tiles must end, in the place of the level's own goal.
    pub goal: Option<Goal>,
    /// Leaves out [`Record::shortest`] and [`Record::lost_at`], which take nearly all of the time.
    pub no_search: bool,
    /// What to group levels by: a key of their own records, or else a [measure](Key). `moves` is the
    /// fewest that win.
    pub group_by: Option<String>,
}

/// What came of one reply. `docs/scoring.md` lists the keys that it serializes as.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// How it ended.
    pub ending: Ending,
    /// The fewest moves that win, if that is known within the limit of nodes.
    pub shortest: Option<usize>,
    /// The first move after which the level is proved lost; 0 if it starts so.
    pub lost_at: Option<usize>,
    /// The level's value for [`Options::group_by`].
    pub group: Option<Value>,
}

/// The kinds of [`Record`].
#[derive(Clone, Debug)]
pub enum Ending {
    /// The moves were played, up to the first win.
    Replayed {
        /// The part of the reply that was taken for the answer.
        extracted: String,
        /// What came of it.
        replay: Box<Replay>,
        /// The blocked moves, if they were allowed.
        bumps: Option<usize>,
    },
    /// The reply gives no moves beyond doubt.
    Unreadable(Unreadable),
    /// There is no reply.
    Missing,
    /// The level cannot be read or played.
    Invalid(Refusal),
}

/// Judges `reply` to the level at position `number` in `collection`. What the level has stored
/// plays no part.
pub fn run(
    level: &Level,
    collection: &Collection,
    number: usize,
    reply: Option<&str>,
    options: &Options,
    tile_solver: &Solver,
    lane: &Lane,
) -> Record {
    let puzzle = Puzzle::from_level(level, collection, options.goal.as_ref());
    let ending = match (&puzzle, reply.filter(|reply| !GAPS.contains(&reply.trim()))) {
        (Err(faults), _) => Ending::Invalid(Refusal::Unplayable(faults.clone())),
        (_, None) => Ending::Missing,
        (Ok(puzzle), Some(reply)) => judge(puzzle, reply, &options.replay.for_level(level)),
    };
    let mut record = Record::from(ending);
    let search = search::Search::new(tile_solver, lane);
    if let Some(puzzle) = puzzle.as_ref().ok().filter(|_| !options.no_search) {
        record.shortest = search.shortest(puzzle);
        if let Ending::Replayed { replay, .. } = &record.ending {
            record.lost_at = search.lost_at(puzzle, replay);
        }
    }
    let fewest_moves = || match options.no_search {
        true => search.shortest(puzzle.as_ref().ok()?),
        false => record.shortest,
    };
    record.group =
        (options.group_by.as_deref()).map(|name| match (level.value(name), name.parse()) {
            (Some(own), _) => own.parse().map(Value::Count).unwrap_or(Value::Text(own)),
            (None, Ok(Key::Moves)) => fewest_moves().into(),
            (None, Ok(key)) => {
                let measuring = measure::Options {
                    grade: key.needs_search(),
                    goal: options.goal.clone(),
                };
                measure::run(level, collection, number, &measuring, lane).get(key)
            }
            (None, Err(_)) => Value::Missing,
        });
    record
}

fn judge(puzzle: &Puzzle, reply: &str, options: &ReplayOptions) -> Ending {
    match puzzle.replay_reply(reply, options) {
        Ok((extracted, replay)) => Ending::Replayed {
            extracted,
            bumps: options.bumps.then(|| replay.bumps()),
            replay: Box::new(replay),
        },
        Err(unreadable) => Ending::Unreadable(unreadable),
    }
}

impl From<Ending> for Record {
    fn from(ending: Ending) -> Self {
        Self {
            ending,
            shortest: None,
            lost_at: None,
            group: None,
        }
    }
}

impl Ending {
    /// Every [`name`](Self::name), from the best to the worst.
    pub const NAMES: [&str; 6] = [
        "solved",
        "unfinished",
        "illegal",
        "unreadable",
        "missing",
        "invalid",
    ];

    /// The record's `status`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Replayed { replay, .. } => replay.verdict().status(),
            Self::Unreadable(_) => "unreadable",
            Self::Missing => "missing",
            Self::Invalid(_) => "invalid",
        }
    }

    /// Why the reply does not win, in words.
    pub fn reason(&self) -> Option<String> {
        match self {
            Self::Replayed { replay, .. } => replay.reason(),
            Self::Unreadable(unreadable) => Some(unreadable.to_string()),
            Self::Missing => Some("there is no reply".into()),
            Self::Invalid(refusal) => Some(refusal.to_string()),
        }
    }
}

impl Record {
    /// How that is for the run as a whole. A wrong reply is a result, and no fault.
    pub fn status(&self) -> Status {
        match self.ending {
            Ending::Invalid(_) => Status::Error,
            _ => Status::Done,
        }
    }
}

#[derive(Serialize)]
struct Keys<'a> {
    status: &'static str,
    extracted: Option<&'a str>,
    #[serde(flatten)]
    played: Played<'a>,
    shortest: Option<usize>,
    lost_at: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    group: Option<&'a Value>,
}

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (extracted, played) = match &self.ending {
            Ending::Replayed {
                extracted,
                replay,
                bumps,
            } => (Some(&**extracted), Played::new(replay, *bumps)),
            Ending::Unreadable(unreadable) => (unreadable.text(), Played::default()),
            Ending::Missing | Ending::Invalid(_) => (None, Played::default()),
        };
        let keys = Keys {
            status: self.ending.name(),
            extracted,
            played,
            shortest: self.shortest,
            lost_at: self.lost_at,
            reason: self.ending.reason(),
            group: self.group.as_ref(),
        };
        keys.serialize(serializer)
    }
}
