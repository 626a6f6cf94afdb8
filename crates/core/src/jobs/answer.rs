//! The record of `solve` and `optimize`, and the search that both run.

use std::time::Duration;

use pushpack_format::Level;
use serde::{Serialize, Serializer};

use super::{Refusal, Status};
use crate::play::{self, Length, Metric, Puzzle, Reason, Solution};
use crate::runner::Lane;
use crate::{Budget, Limit, Outcome, Point, Statistics};

/// What came of solving or shortening one level. `docs/solving.md` lists the keys that it
/// serializes as.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// How it ended.
    pub ending: Ending,
    /// The level as it was played, unless it was refused.
    pub puzzle: Option<Puzzle>,
    /// At a limit, the best that is known.
    pub solution: Option<Solution>,
    /// What was asked to be fewest, or else moves.
    pub metric: Metric,
    /// The metric by which the solution is proved shortest.
    pub proof: Option<Metric>,
    /// At a limit, what no solution has fewer of.
    pub lower_bound: Option<usize>,
    /// Whether the level starts solved, and only solutions with a push count.
    pub is_circular: bool,
    /// The length of the solution that was shortened.
    pub before: Option<Length>,
    /// What the searches spent.
    pub statistics: Statistics,
}

/// The kinds of [`Answer`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// A search found what was asked for.
    Solved,
    /// The level had it already.
    Kept,
    /// It is proved that there is no solution. The reason is given if the time allowed.
    Unsolvable(Option<Reason>),
    /// The budget ran out.
    Stopped(Limit),
    /// There was no search.
    Refused(Refusal),
}

impl Ending {
    /// `solved`, `unsolvable`, `limit` or `invalid`. These names do not change.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Solved | Self::Kept => "solved",
            Self::Unsolvable(_) => "unsolvable",
            Self::Stopped(_) => "limit",
            Self::Refused(_) => "invalid",
        }
    }

    /// How that is for the run as a whole.
    pub fn status(&self) -> Status {
        match self {
            Self::Solved | Self::Kept => Status::Done,
            Self::Unsolvable(_) => Status::No,
            Self::Stopped(_) => Status::Limit,
            Self::Refused(refusal) => refusal.status(),
        }
    }
}

impl From<Refusal> for Answer {
    fn from(refusal: Refusal) -> Self {
        Self::new(Ending::Refused(refusal))
    }
}

impl Answer {
    pub(super) fn new(ending: Ending) -> Self {
        Self {
            ending,
            puzzle: None,
            solution: None,
            metric: Metric::Moves,
            proof: None,
            lower_bound: None,
            is_circular: false,
            before: None,
            statistics: Statistics::default(),
        }
    }

    /// Runs `search` in `lane`, for the `usual` time unless the lane has a limit. A second attempt,
    /// and the reason for a loss, get what is left of that.
    pub(super) fn search(
        puzzle: &Puzzle,
        usual: Duration,
        lane: &Lane,
        search: impl Fn(&Budget) -> play::Answer,
    ) -> Self {
        let attempt = |budget: Budget, first: Option<Self>| {
            let time = budget.time.unwrap_or(usual);
            let left = |so_far: Option<&Self>| {
                let spent = so_far.map_or(Duration::ZERO, |answer| answer.statistics.elapsed);
                budget.clone().time(time.saturating_sub(spent))
            };
            let mut answer = Self::of(search(&left(first.as_ref())));
            if let Some(first) = first {
                answer.statistics.elapsed += first.statistics.elapsed;
                answer.statistics.nodes += first.statistics.nodes;
                answer.fall_back_on(first.solution, first.lower_bound);
            }
            if let Ending::Unsolvable(_) = answer.ending {
                answer.ending = Ending::Unsolvable(puzzle.why_unsolvable(&left(Some(&answer))));
            }
            answer
        };
        lane.search(attempt, |it| it.ending == Ending::Stopped(Limit::Memory))
    }

    fn of(answer: play::Answer) -> Self {
        let proof = answer.proof();
        let (ending, solution, lower_bound) = match answer.outcome {
            Outcome::Solved { solution, .. } => (Ending::Solved, Some(solution), None),
            Outcome::Unsolvable => (Ending::Unsolvable(None), None, None),
            Outcome::Stopped {
                limit,
                best,
                lower_bound,
            } => (Ending::Stopped(limit), best, lower_bound),
        };
        Self {
            solution,
            metric: answer.metric,
            proof,
            lower_bound,
            is_circular: answer.circular,
            statistics: answer.statistics,
            ..Self::new(ending)
        }
    }

    /// At a limit, takes what was known before wherever that is better.
    pub(super) fn fall_back_on(&mut self, solution: Option<Solution>, lower_bound: Option<usize>) {
        if let Ending::Stopped(_) = self.ending {
            let solutions = solution.into_iter().chain(self.solution.take());
            self.solution = solutions.min_by_key(|solution| solution.length().cost(self.metric));
            self.lower_bound = self.lower_bound.max(lower_bound);
        }
    }

    /// Gives `level` the solution if it [says something new](Puzzle::store), and a tile level the
    /// goal that it was played to.
    pub fn store(&self, level: &mut Level) {
        match (&self.puzzle, &self.solution) {
            (Some(puzzle), Some(solution)) => _ = puzzle.store(level, solution, self.proof),
            (Some(puzzle), None) => puzzle.store_goal(level),
            (None, _) => {}
        }
    }
}

#[derive(Default, Serialize)]
struct Record<'a> {
    status: &'static str,
    solution: Option<&'a Solution>,
    #[serde(skip_serializing_if = "Option::is_none")]
    letters: Option<String>,
    #[serde(flatten)]
    length: Option<Length>,
    #[serde(skip_serializing_if = "Option::is_none")]
    optimal: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tie_break: Option<bool>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    circular: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    before: Option<Length>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    stored: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(flatten)]
    cause: Option<Cause>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nodes: Option<u64>,
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let solution = self.solution.as_ref();
        let proof = self.proof.filter(|proof| proof.covers(self.metric));
        let by_pushes = proof.filter(|proof| proof.covers(Metric::PushesAlone));
        let mut record = Record {
            status: self.ending.name(),
            solution,
            letters: solution.and_then(|solution| solution.moves().letters()),
            length: solution.map(Solution::length),
            optimal: solution.map(|_| proof.is_some()),
            tie_break: by_pushes.map(|proof| proof == Metric::Pushes),
            circular: self.is_circular,
            lower_bound: self.lower_bound,
            before: self.before,
            seconds: Some((self.statistics.elapsed.as_secs_f64() * 1e4).round() / 1e4),
            nodes: Some(self.statistics.nodes),
            ..Record::default()
        };
        match &self.ending {
            Ending::Solved => {}
            Ending::Kept => record.stored = true,
            Ending::Unsolvable(reason) => {
                record.reason = reason.as_ref().map(Reason::to_string);
                record.cause = reason.as_ref().map(Cause::from);
            }
            Ending::Stopped(limit) => {
                (record.limit, record.optimal) = (Some(limit.name()), Some(false));
            }
            Ending::Refused(refusal) => {
                record.reason = Some(refusal.to_string());
                (record.seconds, record.nodes) = (None, None);
            }
        }
        record.serialize(serializer)
    }
}

/// A [`Reason`] as the keys `cause` and `squares`.
#[derive(Debug, Serialize)]
pub struct Cause {
    cause: &'static str,
    squares: Vec<Square>,
}

/// Counted from 1, as in messages.
#[derive(Debug, Serialize)]
struct Square {
    row: usize,
    column: usize,
}

impl From<&Reason> for Cause {
    fn from(reason: &Reason) -> Self {
        let square = |point: &Point| Square {
            row: point.y + 1,
            column: point.x + 1,
        };
        Self {
            cause: reason.kind.name(),
            squares: reason.squares.iter().map(square).collect(),
        }
    }
}
