//! Why levels are not made.

use std::fmt;
use std::ops::RangeInclusive;

use crate::Limit;
use crate::sokoban::grade::{Idea, Ideas};

pub(super) const LEAST_SIDE: usize = 5;

/// What is wrong with [`Options`](super::Options), as far as shows without a search.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OrderError {
    /// A side is too short.
    #[error("a board needs at least {LEAST_SIDE} squares a side, walls included")]
    Size,
    /// The effort is out of range.
    #[error("the effort must be from 1 to 5")]
    Effort,
    /// There are no boxes, or too many.
    #[error("the number of boxes must be from 1 to {most} on this board")]
    #[non_exhaustive]
    Boxes {
        /// The most that could fit.
        most: usize,
    },
    /// The range of pushes is empty, or too low for the boxes.
    #[error("the pushes must go from low to high, and allow {least} or more: one for each box")]
    #[non_exhaustive]
    Pushes {
        /// The fewest pushes that a level can have.
        least: usize,
    },
    /// The range of moves is empty, or too low for the pushes.
    #[error("the moves must go from low to high, and allow {least} or more: one for each push")]
    #[non_exhaustive]
    Moves {
        /// The fewest moves that a level can have.
        least: usize,
    },
    /// The range of difficulty holds no grade.
    #[error("the difficulty must go from low to high, within 0 to 100, in steps of 0.1")]
    Difficulty,
    /// There are too few boxes for an idea.
    #[error("no level of one box needs {idea}")]
    #[non_exhaustive]
    Needs {
        /// The idea.
        idea: Idea,
    },
    /// A symmetry is ordered together with rooms.
    #[error("a given room keeps its own symmetry")]
    SymmetryOfRoom,
    /// A rising set has no count.
    #[error("a rising set needs a count")]
    EndlessRise,
    /// The shard is not one of the parts.
    #[error("shards count from 1 to the number of parts")]
    Shard,
    /// A room has no floor within walls.
    #[error("room {number} encloses no floor")]
    #[non_exhaustive]
    OpenRoom {
        /// Its place among the rooms, from 1.
        number: usize,
    },
    /// A room does not fit the generator's bitboards.
    #[error("room {number} is too large: the limit is about 33x33, and 64 columns")]
    #[non_exhaustive]
    LargeRoom {
        /// Its place among the rooms, from 1.
        number: usize,
    },
}

/// Why a set ends early, or is not what was ordered.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// A long search found no level that meets the order.
    #[non_exhaustive]
    Unmet {
        /// The least and the most pushes of the levels that it found.
        pushes: Option<RangeInclusive<usize>>,
        /// Likewise their fewest moves, where those were ordered.
        moves: Option<RangeInclusive<usize>>,
        /// Likewise their difficulty, where they were graded.
        difficulty: Option<RangeInclusive<f64>>,
        /// The ideas that were ordered, and that the nearest of them is not proved to need.
        lacking: Ideas,
    },
    /// All levels of a rising set are made, but it does not reach an end of its range.
    #[non_exhaustive]
    Narrow {
        /// The difficulties of its first level and its last.
        reached: RangeInclusive<f64>,
        /// Its range.
        wanted: RangeInclusive<f64>,
    },
    /// The search finds only levels that the set has already, or that are excluded.
    Exhausted,
    /// The budget ran out.
    Stopped(Limit),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unmet { pushes: None, .. } => {
                f.write_str("found no level in which that many boxes move and meet")
            }
            Self::Unmet {
                pushes: Some(pushes),
                moves,
                difficulty,
                lacking,
            } => {
                let (least, most) = (pushes.start(), pushes.end());
                write!(
                    f,
                    "found no level that meets the order, only ones of {least} to {most} pushes"
                )?;
                if let Some(moves) = moves {
                    write!(f, " and {} to {} moves", moves.start(), moves.end())?;
                }
                if let Some(range) = difficulty {
                    write!(f, " and difficulty {} to {}", range.start(), range.end())?;
                }
                match lacking.is_empty() {
                    true => Ok(()),
                    false => write!(f, "; the nearest is not proved to need {lacking}"),
                }
            }
            Self::Narrow { reached, wanted } => {
                let [reached, wanted] =
                    [reached, wanted].map(|range| format!("{} to {}", range.start(), range.end()));
                write!(f, "the difficulty rises from {reached}, not from {wanted}")
            }
            Self::Exhausted => {
                f.write_str("found no more levels that differ from those made or excluded")
            }
            Self::Stopped(limit) => limit.fmt(f),
        }
    }
}

impl std::error::Error for Error {}

impl From<Limit> for Error {
    fn from(limit: Limit) -> Self {
        Self::Stopped(limit)
    }
}
