//! A set of levels: in order, without repeats, and on several threads.
//!
//! Each level depends only on the options and its number. So neither threads nor shards change it.

use std::collections::HashSet;
use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::iter::FusedIterator;
use std::sync::{Arc, mpsc};
use std::thread;

use super::job::Job;
use super::order::Order;
use super::{Error, Generated, Options, OrderError, steer};
use crate::meter::Meter;
use crate::sokoban::fingerprint;
use crate::{Budget, Cancel};

/// How many levels a thread may be ahead of the caller.
const LEVELS_AHEAD: usize = 16;
/// A set ends when the same number gave a repeat so many times.
const MOST_REPEATS: u64 = 300;

type Made = Result<Generated, Error>;

/// Starts to make the levels that `options` ask for.
///
/// The time and the nodes of `budget` are for the whole set, from this call on. Its threads make
/// levels side by side, a few ahead of the caller; with one, all work is done in `next`. Its memory
/// is not read: a thread needs a few MiB, and some tens to grade a large level.
///
/// # Errors
///
/// If the options contradict each other or are out of range.
pub fn generate(options: &Options, budget: &Budget) -> Result<Levels, OrderError> {
    let job = Arc::new(Job {
        order: Order::new(options)?,
        meter: Meter::owning(budget.clone()),
        abandoned: Cancel::default(),
    });
    let threads = job.order.numbers().take(budget.threads).count();
    let start = |first| Worker::start(&job, first, threads);
    let stream = Stream {
        workers: (0..threads).map(start).collect(),
        job,
        made: 0,
        seen: HashSet::new(),
    };
    Ok(match options.rising {
        true => Levels(State::Unsorted(stream)),
        false => Levels(State::Streaming(stream)),
    })
}

/// The iterator that [`generate`] returns. It ends after an error. Dropping it stops its threads.
pub struct Levels(State);

enum State {
    Streaming(Stream),
    Unsorted(Stream),
    Sorted(std::vec::IntoIter<Made>),
}

impl Iterator for Levels {
    type Item = Made;

    fn next(&mut self) -> Option<Made> {
        match &mut self.0 {
            State::Streaming(stream) => stream.next(),
            State::Sorted(levels) => levels.next(),
            State::Unsorted(stream) => {
                let numbers = stream.job.order.numbers();
                let mut levels = Vec::from_iter(stream);
                let rank = |made: &Made| {
                    made.as_ref()
                        .ok()
                        .and_then(|level| level.difficulty)
                        .unwrap_or(f64::MAX)
                };
                levels.sort_by(|a, b| rank(a).total_cmp(&rank(b)));
                for (level, number) in levels.iter_mut().flatten().zip(numbers) {
                    level.number = number;
                }
                self.0 = State::Sorted(levels.into_iter());
                self.next()
            }
        }
    }
}

impl FusedIterator for Levels {}

impl fmt::Debug for Levels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Levels").finish_non_exhaustive()
    }
}

/// The source of every `n`th level.
enum Worker {
    Thread(mpsc::Receiver<Made>, thread::JoinHandle<Option<()>>),
    /// The caller's thread makes the levels with these numbers.
    Inline(Box<dyn Iterator<Item = u64> + Send>),
}

impl Worker {
    fn start(job: &Arc<Job>, first: usize, threads: usize) -> Self {
        let numbers = || job.order.numbers().skip(first).step_by(threads);
        let (sender, receiver) = mpsc::sync_channel(LEVELS_AHEAD);
        let (own_job, mut own_numbers) = (Arc::clone(job), numbers());
        let work = move || {
            own_numbers.try_for_each(|number| sender.send(steer::make(&own_job, number, 0)).ok())
        };
        match (threads > 1).then(|| thread::Builder::new().spawn(work)) {
            Some(Ok(thread)) => Self::Thread(receiver, thread),
            _ => Self::Inline(Box::new(numbers())),
        }
    }

    /// Passes on a panic, which must not look like the end of the set.
    fn end(self) {
        if let Self::Thread(_, thread) = self
            && let Err(panic) = thread.join()
        {
            std::panic::resume_unwind(panic);
        }
    }
}

/// The levels in the order of their numbers.
struct Stream {
    job: Arc<Job>,
    /// They take turns. None is left after an error.
    workers: Vec<Worker>,
    made: usize,
    /// A hash of each level's fingerprint.
    seen: HashSet<u64>,
}

impl Stream {
    /// `level`, or another in its place if it is a repeat.
    fn unique(&mut self, mut level: Generated) -> Made {
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        for repeats in 1..=MOST_REPEATS {
            if self
                .seen
                .insert(hasher.hash_one(fingerprint(&level.puzzle.to_map())))
            {
                return Ok(level);
            }
            level = steer::make(&self.job, level.number, repeats)?;
        }
        Err(Error::Exhausted)
    }
}

impl Iterator for Stream {
    type Item = Made;

    fn next(&mut self) -> Option<Made> {
        let turn = self.made.checked_rem(self.workers.len())?;
        let made = match &mut self.workers[turn] {
            Worker::Thread(levels, _) => match levels.recv() {
                Ok(made) => made,
                Err(_) => {
                    std::mem::take(&mut self.workers).swap_remove(turn).end();
                    return None;
                }
            },
            Worker::Inline(numbers) => steer::make(&self.job, numbers.next()?, 0),
        };
        self.made = turn + 1;
        let made = made.and_then(|level| self.unique(level));
        if made.is_err() {
            self.job.abandoned.cancel();
            self.workers.clear();
        }
        Some(made)
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.job.abandoned.cancel();
    }
}
