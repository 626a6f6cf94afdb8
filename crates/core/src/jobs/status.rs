//! How a job went, and why one was not done.

use crate::Faults;
use crate::play::{Fault, Rejection};
use crate::tiles::Solver;

/// How a job went, as the command's exit status tells it. Of several, the greatest counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// All is done.
    #[default]
    Done,
    /// A limit was reached.
    Limit,
    /// A clear no: unsolvable, a solution that fails, a fault found by `check`.
    No,
    /// Bad usage or bad input.
    Error,
}

/// Why a level is not searched or replayed. Its record says `invalid`, for this `reason`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The level cannot be read, for this reason.
    #[error("{0}")]
    Unreadable(String),
    /// The level breaks the rules.
    #[error("{}", .0[0].located())]
    Unplayable(Faults<Fault>),
    /// The solution that was given does not win.
    #[error("the solution {0}")]
    Given(Rejection),
    /// No stored solution wins. This is why the last does not.
    #[error("the stored solution {0}")]
    Stored(Rejection),
    /// There is no solution to start from.
    #[error("no solution to shorten")]
    NothingToShorten,
    /// A proof of multi-tile moves was asked of a board that is too large for one.
    #[error(
        "multi-tile moves are proved only on boards of up to {} cells",
        Solver::MAX_MULTI_TILE_CELLS
    )]
    TooLarge,
}

impl Refusal {
    pub(super) fn status(&self) -> Status {
        match self {
            Self::NothingToShorten => Status::Done,
            Self::Given(Rejection::Unreadable(_)) | Self::Stored(Rejection::Unreadable(_)) => {
                Status::Error
            }
            Self::Given(_) | Self::Stored(_) => Status::No,
            Self::Unreadable(_) | Self::Unplayable(_) | Self::TooLarge => Status::Error,
        }
    }
}
