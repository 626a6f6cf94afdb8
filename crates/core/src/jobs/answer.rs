//! What came of one level, for a person and as JSON.

use std::io::{self, Write};
use std::time::Duration;

use pushpack_core::play::{Answer, Length, Metric, Puzzle, Reason, Solution, Stored};
use pushpack_core::{Limit, Outcome};
use serde::Serialize;

use crate::diagnostic::Diagnostic;
use crate::output::Cause;
use crate::status::Status;
use crate::terminal::multi_tile_aside;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Solved,
    /// The level had a solution already.
    Kept,
    Unsolvable,
    Stopped(Limit),
    /// The level or the moves cannot be read, or the level cannot be played.
    Invalid,
    FailingSolution,
    NothingToShorten,
}

impl Ending {
    pub fn status(self) -> Status {
        match self {
            Self::Solved | Self::Kept | Self::NothingToShorten => Status::Done,
            Self::Stopped(_) => Status::Limit,
            Self::Unsolvable | Self::FailingSolution => Status::No,
            Self::Invalid => Status::Error,
        }
    }
}

pub struct Report {
    pub ending: Ending,
    pub solution: Option<Solution>,
    /// Whether the level starts solved, and only solutions with a push count.
    pub is_circular: bool,
    /// The metric by which the solution is proved optimal.
    pub proof: Option<Metric>,
    /// What no solution has fewer of.
    pub lower_bound: Option<(usize, Metric)>,
    /// The length of the solution that was shortened.
    pub before: Option<Length>,
    /// Why the level is unsolvable.
    pub reason: Option<Reason>,
    pub time: Duration,
    pub nodes: u64,
    pub diagnostics: Vec<Diagnostic>,
}

impl From<Ending> for Report {
    fn from(ending: Ending) -> Self {
        Self {
            ending,
            solution: None,
            is_circular: false,
            proof: None,
            lower_bound: None,
            before: None,
            reason: None,
            time: Duration::ZERO,
            nodes: 0,
            diagnostics: Vec::new(),
        }
    }
}

impl From<Answer> for Report {
    fn from(answer: Answer) -> Self {
        let proof = answer.proof();
        let (ending, solution, lower_bound) = match answer.outcome {
            Outcome::Solved { solution, .. } => (Ending::Solved, Some(solution), None),
            Outcome::Unsolvable => (Ending::Unsolvable, None, None),
            Outcome::Stopped {
                limit,
                best,
                lower_bound,
                ..
            } => (Ending::Stopped(limit), best, lower_bound),
        };
        Self {
            solution,
            is_circular: answer.circular,
            proof,
            lower_bound: lower_bound.map(|bound| (bound, answer.metric)),
            time: answer.statistics.elapsed,
            nodes: answer.statistics.nodes,
            ..ending.into()
        }
    }
}

#[derive(Serialize)]
struct Record<'a> {
    status: &'static str,
    solution: Option<&'a Solution>,
    #[serde(skip_serializing_if = "Option::is_none")]
    letters: Option<String>,
    #[serde(flatten)]
    length: Option<Length>,
    #[serde(skip_serializing_if = "Option::is_none")]
    optimal: Option<bool>,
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

const NOTHING_TO_SHORTEN: &str = "no solution to shorten";

impl Report {
    /// The result of an earlier run.
    pub fn kept(puzzle: &Puzzle, stored: Stored) -> Self {
        Self {
            is_circular: puzzle.is_circular(&stored.solution),
            solution: Some(stored.solution),
            proof: stored.proof,
            ..Ending::Kept.into()
        }
    }

    pub fn noting(mut self, diagnostics: impl IntoIterator<Item = Diagnostic>) -> Self {
        self.diagnostics.extend(diagnostics);
        self
    }

    /// This second attempt, with what the `first` spent and whatever it knew better.
    pub(super) fn after(mut self, first: Self) -> Self {
        self.time += first.time;
        self.nodes += first.nodes;
        if let Ending::Stopped(_) = self.ending {
            let metric = first
                .lower_bound
                .map_or(Metric::Moves, |(_, metric)| metric);
            let solutions = self.solution.into_iter().chain(first.solution);
            self.solution = solutions.min_by_key(|solution| solution.length().cost(metric));
            let bounds = self.lower_bound.into_iter().chain(first.lower_bound);
            self.lower_bound = bounds.max_by_key(|&(bound, _)| bound);
        }
        self
    }

    pub(super) fn record(&self) -> impl Serialize {
        let (status, limit) = match self.ending {
            Ending::Solved | Ending::Kept => ("solved", None),
            Ending::Unsolvable => ("unsolvable", None),
            Ending::Stopped(limit) => ("limit", Some(limit.name())),
            Ending::Invalid | Ending::FailingSolution | Ending::NothingToShorten => {
                ("invalid", None)
            }
        };
        let reason = match self.ending {
            Ending::NothingToShorten => Some(NOTHING_TO_SHORTEN.to_owned()),
            Ending::Invalid | Ending::FailingSolution => self
                .diagnostics
                .first()
                .map(|first| first.message().to_owned()),
            _ => self.reason.as_ref().map(Reason::to_string),
        };
        let solution = self.solution.as_ref();
        let has_searched = status != "invalid";
        Record {
            status,
            solution,
            letters: solution.and_then(|solution| solution.moves().letters()),
            length: solution.map(Solution::length),
            optimal: (solution.is_some() || limit.is_some()).then_some(self.proof.is_some()),
            circular: self.is_circular,
            lower_bound: self.lower_bound.map(|(bound, _)| bound),
            limit,
            before: self.before,
            stored: self.ending == Ending::Kept,
            reason,
            cause: self.reason.as_ref().map(Cause::from),
            seconds: has_searched.then(|| (self.time.as_secs_f64() * 1e4).round() / 1e4),
            nodes: has_searched.then_some(self.nodes),
        }
    }

    /// A line about the level, and any new moves below it. What is wrong with a
    /// level is left to its diagnostics.
    pub(super) fn write_text(&self, out: &mut impl Write, label: &str) -> io::Result<()> {
        let length = self
            .solution
            .as_ref()
            .map(Solution::length)
            .unwrap_or_default();
        let mut text = match (self.ending, self.before) {
            (Ending::Invalid | Ending::FailingSolution, _) => return Ok(()),
            (Ending::NothingToShorten, _) => NOTHING_TO_SHORTEN.to_owned(),
            (Ending::Unsolvable, _) => "unsolvable".to_owned(),
            (Ending::Kept, _) => format!("already solved in {length}"),
            (Ending::Solved, None) => format!("solved in {length}"),
            (Ending::Solved, Some(before))
                if before.cost(Metric::Moves) == length.cost(Metric::Moves) =>
            {
                format!("still {length}")
            }
            (Ending::Solved, Some(before)) => format!("{before} -> {length}"),
            (Ending::Stopped(limit), _) if self.solution.is_some() => {
                format!("{limit}; the best found has {length}")
            }
            (Ending::Stopped(limit), _) => limit.to_string(),
        };
        text.extend(self.reason.as_ref().map(|reason| format!(": {reason}")));
        text.extend(
            self.lower_bound
                .map(|(bound, metric)| format!("; none has under {bound} {}", metric.unit())),
        );
        let asides = [
            self.is_circular.then(|| "circular".to_owned()),
            self.proof.map(|metric| format!("fewest {}", metric.unit())),
            (self.time >= WORTH_TIMING).then(|| seconds(self.time)),
        ];
        let asides: Vec<String> = asides.into_iter().flatten().collect();
        text.extend((!asides.is_empty()).then(|| format!(" ({})", asides.join(", "))));
        if let Some(solution) = &self.solution
            && self.ending != Ending::Kept
            && length.moves > 0
        {
            text += &format!("\n  {solution}");
            let letters = solution.moves().letters();
            text.extend(
                letters.map(|letters| format!("\n  {letters}{}", multi_tile_aside(length))),
            );
        }
        writeln!(out, "{label}: {text}")
    }
}

/// A level that is done sooner than this is not timed for a person.
const WORTH_TIMING: Duration = Duration::from_millis(100);

pub(super) fn seconds(time: Duration) -> String {
    format!("{:.1} s", time.as_secs_f64())
}
