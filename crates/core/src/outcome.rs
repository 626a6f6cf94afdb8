//! How searches and replays end.

use std::fmt;

/// The end of a search for a solution of type `S`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Outcome<S> {
    /// The search found what was asked for.
    #[non_exhaustive]
    Solved {
        /// The solution, already replayed by the rules.
        solution: S,
        /// Whether it is proved that none is shorter.
        optimal: bool,
    },
    /// It is proved that no solution exists.
    Unsolvable,
    /// The budget ran out first.
    #[non_exhaustive]
    Stopped {
        /// What ran out.
        limit: Limit,
        /// For an optimal search, a solution that is not proved optimal.
        best: Option<S>,
        /// For an optimal search, a length that no solution is under.
        lower_bound: Option<usize>,
    },
}

impl<S> Outcome<S> {
    /// The solution found, proved optimal or not.
    pub fn solution(&self) -> Option<&S> {
        match self {
            Self::Solved { solution, .. } => Some(solution),
            Self::Unsolvable => None,
            Self::Stopped { best, .. } => best.as_ref(),
        }
    }

    /// `solved`, `unsolvable` or `limit`. These names do not change.
    pub fn status(&self) -> &'static str {
        match self {
            Self::Solved { .. } => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Stopped { .. } => "limit",
        }
    }

    /// The same outcome, with its solution in another form.
    pub fn map<T>(self, convert: impl FnOnce(S) -> T) -> Outcome<T> {
        match self {
            Self::Solved { solution, optimal } => Outcome::Solved {
                solution: convert(solution),
                optimal,
            },
            Self::Unsolvable => Outcome::Unsolvable,
            Self::Stopped {
                limit,
                best,
                lower_bound,
            } => Outcome::Stopped {
                limit,
                best: best.map(convert),
                lower_bound,
            },
        }
    }

    /// How a search for the optimum stands at its `end`, with the `best` solution known.
    pub(crate) fn of_proof(end: Result<(), Limit>, best: Option<S>, lower_bound: usize) -> Self {
        match (end, best) {
            (Ok(()), Some(solution)) => Self::Solved {
                solution,
                optimal: true,
            },
            (Ok(()), None) => Self::Unsolvable,
            (Err(limit), best) => Self::Stopped {
                limit,
                best,
                lower_bound: Some(lower_bound),
            },
        }
    }

    pub(crate) fn stopped(limit: Limit) -> Self {
        Self::Stopped {
            limit,
            best: None,
            lower_bound: None,
        }
    }
}

/// The part of a [`Budget`](crate::Budget) that ended a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// The time ran out.
    Time,
    /// The nodes ran out.
    Nodes,
    /// Going on needs more memory.
    Memory,
    /// The caller cancelled.
    Cancelled,
}

impl Limit {
    /// `time`, `nodes`, `memory` or `interrupt`. These names do not change.
    pub fn name(self) -> &'static str {
        match self {
            Self::Time => "time",
            Self::Nodes => "nodes",
            Self::Memory => "memory",
            Self::Cancelled => "interrupt",
        }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Time => "time limit reached",
            Self::Nodes => "node limit reached",
            Self::Memory => "memory limit reached",
            Self::Cancelled => "cancelled",
        })
    }
}

/// The end of a replay of given moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Every move is legal, and the puzzle is solved after the last.
    Solved,
    /// Every move is legal, but the puzzle is not solved.
    Unfinished,
    /// A move breaks the rules.
    Illegal {
        /// Which, counted from 0.
        index: usize,
    },
}

impl Verdict {
    /// `solved`, `unfinished` or `illegal`. These names do not change.
    pub fn status(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Unfinished => "unfinished",
            Self::Illegal { .. } => "illegal",
        }
    }
}
