//! Exit statuses.

use std::process::ExitCode;

/// How a command ended. Of several, the greatest is the one to report.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Done,
    /// A time or memory limit was reached.
    Limit,
    /// A clear no: unsolvable, a solution that fails, a fault found by `check`.
    No,
    /// Bad usage or bad input.
    Error,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(match status {
            Status::Done => 0,
            Status::No => 1,
            Status::Error => 2,
            Status::Limit => 3,
        })
    }
}
