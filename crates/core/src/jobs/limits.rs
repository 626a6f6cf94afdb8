//! What a job may spend if its user does not say.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZero;
use std::thread;
use std::time::Duration;

use web_time::SystemTime;

use crate::Budget;

/// What a process takes apart from its searches, at most.
const OVERHEAD: usize = 12 << 20;

/// The limits that a user gives. Each job has a time and nodes of its own for what is left out.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Limits {
    /// The time for each search.
    pub time: Option<Duration>,
    /// The positions for each search.
    pub nodes: Option<u64>,
    /// The MiB for all searches together: by default [`MEMORY`](Self::MEMORY).
    pub memory: Option<NonZero<u32>>,
    /// By default, every core.
    pub threads: Option<NonZero<u16>>,
}

impl Limits {
    /// In MiB.
    pub const MEMORY: NonZero<u32> = NonZero::new(2048).unwrap();

    /// A time limit from a number that may be infinite.
    ///
    /// # Errors
    ///
    /// If it is negative or no number.
    pub fn seconds(seconds: f64) -> Result<Duration, &'static str> {
        /// As good as no limit, and safe to add to any clock.
        const CENTURY: f64 = 100.0 * 365.0 * 86_400.0;
        match seconds >= 0.0 {
            true => Ok(Duration::from_secs_f64(seconds.min(CENTURY))),
            false => Err("write a number of seconds, such as 10 or 0.5, or inf"),
        }
    }

    /// The threads that were asked for, or else the cores.
    pub fn thread_count(&self) -> usize {
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        (self.threads).map_or_else(cores, |threads| threads.get().into())
    }

    /// The budget for a [`Runner`](crate::runner::Runner), or for a lone search.
    pub fn budget(&self) -> Budget {
        let bytes = (self.memory.unwrap_or(Self::MEMORY).get() as usize).saturating_mul(1 << 20);
        Budget {
            time: self.time,
            nodes: self.nodes,
            memory: bytes - OVERHEAD.min(bytes / 4 * 3),
            ..Budget::default().threads(self.thread_count())
        }
    }
}

/// A seed for a user who gave none. The clock tells forked processes, and pages, apart.
pub fn random_seed() -> u64 {
    RandomState::new().hash_one(SystemTime::now())
}
