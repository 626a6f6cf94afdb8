//! A set of levels: in order, without repeats, and on several threads.
//!
//! Each level depends only on the options and its number. So neither threads nor shards change it.

use std::collections::HashSet;
use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::iter::FusedIterator;
use std::sync::Arc;

use pushpack_format::{Collection, Level};

use super::job::Job;
use super::order::Order;
use super::{Error, Generated, Options, OrderError, course, steer};
use crate::meter::Meter;
use crate::runner::{Results, Runner};
use crate::sokoban::fingerprint;
use crate::{Budget, Cancel};

/// How many levels a thread may be ahead of the caller.
const LEVELS_AHEAD: usize = 16;
/// A set ends when the same number gave a repeat so many times.
const MOST_REPEATS: u64 = 300;

/// How often a course is gone through for neighbours that are alike.
const REVIEWS: u64 = 8;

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
    let runner = Runner::new(job.order.numbers(), &Budget::default().threads(threads));
    let shared = Arc::clone(&job);
    let make = move |number, _: &_| steer::make(&shared, number, 0, 0);
    let stream = Stream {
        job,
        made: Some(runner.ahead(LEVELS_AHEAD).map(make)),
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
                self.0 = State::Sorted(stream.course().into_iter());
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

/// The levels in the order of their numbers.
struct Stream {
    job: Arc<Job>,
    /// `None` after an error.
    made: Option<Results<Made>>,
    /// A hash of each level's fingerprint.
    seen: HashSet<u64>,
}

impl Stream {
    /// `level`, or another in its place if it is a repeat or is excluded.
    fn unique(&mut self, mut level: Generated, draw: u64) -> Made {
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        for repeats in 1..=MOST_REPEATS {
            let (map, excluded) = (level.puzzle.to_map(), &self.job.order.options.exclude);
            if self.seen.insert(hasher.hash_one(fingerprint(&map)))
                && !excluded.contains(&Level::new(map), &Collection::default())
            {
                return Ok(level);
            }
            level = steer::make(&self.job, level.number, repeats, draw)?;
        }
        Err(Error::Exhausted)
    }

    /// All levels, the easiest first, and then what went wrong.
    fn course(&mut self) -> Vec<Made> {
        let (mut levels, job) = (Vec::new(), Arc::clone(&self.job));
        let mut outcome = self.try_for_each(|made| made.map(|level| levels.push(level)));
        for draw in 1..=REVIEWS {
            outcome = outcome.and_then(|()| self.review(&mut levels, draw));
        }
        sort(&mut levels);
        for (level, number) in levels.iter_mut().zip(job.order.numbers()) {
            level.number = number;
        }
        if job.order.options.shard.1 == 1 {
            outcome = outcome.and(course::conclude(&mut levels, &job.order.options));
        }
        (levels.into_iter().map(Ok).chain(outcome.err().map(Err))).collect()
    }

    /// Makes each of `levels` anew that is like the one before it, if there is another.
    fn review(&mut self, levels: &mut [Generated], draw: u64) -> Result<(), Error> {
        sort(levels);
        for index in 1..levels.len() {
            if course::are_alike(&levels[index - 1], &levels[index], &self.job.order.options) {
                // The last level was the hardest to make.
                let index = index.min(levels.len() - 2);
                let made = steer::make(&self.job, levels[index].number, 0, draw);
                match made.and_then(|level| self.unique(level, draw)) {
                    Ok(level) => levels[index] = level,
                    Err(stopped @ Error::Stopped(_)) => return Err(stopped),
                    Err(_) => {}
                }
            }
        }
        Ok(())
    }
}

fn sort(levels: &mut [Generated]) {
    let difficulty = |level: &Generated| level.difficulty.unwrap_or(0.0);
    levels.sort_by(|a, b| difficulty(a).total_cmp(&difficulty(b)));
}

impl Iterator for Stream {
    type Item = Made;

    fn next(&mut self) -> Option<Made> {
        let made = self.made.as_mut()?.next()?;
        let made = made.and_then(|level| self.unique(level, 0));
        if made.is_err() {
            self.job.abandoned.cancel();
            self.made = None;
        }
        Some(made)
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.job.abandoned.cancel();
    }
}
