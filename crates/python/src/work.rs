//! Long work: off the interpreter's lock, on many cores, and open to Ctrl-C.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use pushpack_core::runner::{Lane, Runner};
use pushpack_core::{Budget, Cancel, tiles};
use pushpack_files::tables;
use pyo3::prelude::*;

use crate::errors::warn;

/// How soon Ctrl-C is noticed.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(30);

/// The one tile solver, with the tables that `pushpack tables build` has stored. A search has no
/// caller to raise a warning in, and goes on without a table that is of no use.
pub static TILE_SOLVER: LazyLock<tiles::Solver> =
    LazyLock::new(|| tables::solver(|said| Python::attach(|py| drop(warn(py, said)))));

/// What `job` makes of each of `items`, side by side. Meanwhile Python runs its signal handlers,
/// and if one raises, the work is stopped.
pub fn work_on<T: Send + 'static, R: Send + 'static>(
    py: Python<'_>,
    items: impl Iterator<Item = T> + Send + 'static,
    budget: &Budget,
    job: impl Fn(T, &Lane) -> R + Send + Sync + 'static,
) -> PyResult<Vec<R>> {
    // All results are kept anyway, so none need wait for a slow one.
    let mut results = Runner::new(items, budget).ahead(usize::MAX).map(job);
    py.detach(|| {
        let (mut all, mut checked) = (Vec::new(), Instant::now());
        loop {
            if results.wait(SIGNAL_INTERVAL) {
                match results.next() {
                    Some(result) => all.push(result),
                    None => return Ok(all),
                }
            }
            if checked.elapsed() >= SIGNAL_INTERVAL {
                Python::attach(|py| py.check_signals())?;
                checked = Instant::now();
            }
        }
    })
}

/// As [`work_on`], for `items` that take long to come, and that `cancel` stops.
pub fn gather<T: Send + 'static>(
    py: Python<'_>,
    items: impl Iterator<Item = T> + Send + 'static,
    cancel: &Cancel,
) -> PyResult<Vec<T>> {
    work_on(py, items, &Budget::default(), |item, _| item).inspect_err(|_| cancel.cancel())
}
