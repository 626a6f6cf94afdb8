//! What the examples `fit_solver` and `solver_ledger` need. See `docs/internals/solver.md`.

mod ledger;
mod lessons;
mod network;
mod race;
mod trail;

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread::available_parallelism;

pub use self::ledger::Record;
pub use self::network::{Losses, fit_policy};
pub use self::race::{Dials, Heat};
use crate::threads::{lock, on_threads};

/// `job` of each of `items`, in their order, on all cores.
pub fn in_parallel<T: Sync, R: Send>(items: &[T], job: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let (next, results) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
    on_threads(available_parallelism().map_or(1, usize::from), &|_| {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        for index in indices.take_while(|&index| index < items.len()) {
            let result = job(&items[index]);
            lock(&results).push((index, result));
        }
    });
    let mut results = std::mem::take(&mut *lock(&results));
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}
