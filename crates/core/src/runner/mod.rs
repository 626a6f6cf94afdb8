//! Work on many levels side by side, with the results in order.
//!
//! ```
//! use pushpack_core::Budget;
//! use pushpack_core::runner::Runner;
//!
//! let squares = Runner::new(1.., &Budget::default().threads(4)).map(|n: u64, _| n * n);
//! assert!(squares.take(4).eq([1, 4, 9, 16]));
//! ```

mod lane;
mod queue;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::fmt;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

pub use self::lane::Lane;
use self::queue::{Queue, Task};
use crate::Budget;

/// Items to work on, and the budget that the work shares.
#[must_use]
pub struct Runner<T> {
    items: Box<dyn Iterator<Item = T> + Send>,
    budget: Budget,
    ahead: usize,
    squares: fn(&T) -> usize,
}

impl<T: Send + 'static> Runner<T> {
    /// The threads and the memory of `budget` are shared out. Its time and nodes are for each item.
    pub fn new(items: impl Iterator<Item = T> + Send + 'static, budget: &Budget) -> Self {
        Self {
            items: Box::new(items.fuse()),
            budget: budget.clone(),
            ahead: 512,
            squares: |_| 0,
        }
    }

    /// Lets each thread get only so many `items` ahead of the caller. The default lets hundreds
    /// overtake a slow one.
    pub fn ahead(self, items: usize) -> Self {
        let ahead = items.max(1);
        Self { ahead, ..self }
    }

    /// Holds fewer items at once where their boards have many `squares`.
    pub fn weighing(self, squares: fn(&T) -> usize) -> Self {
        Self { squares, ..self }
    }

    /// The results of `work`. Nothing is done until the first is asked for.
    pub fn map<R: Send + 'static>(
        self,
        work: impl Fn(T, &Lane) -> R + Send + Sync + 'static,
    ) -> Results<R> {
        let most = self.items.size_hint().1.unwrap_or(usize::MAX);
        let workers = self.budget.threads.min(most).max(1);
        let (work, squares) = (Arc::new(work), self.squares);
        let tasks = self.items.map(move |item| {
            let work = Arc::clone(&work);
            Task {
                squares: squares(&item),
                run: Box::new(move |lane| work(item, lane)),
            }
        });
        let lane = Lane::shared(self.budget, workers);
        Results {
            queue: Arc::new(Queue::new(Box::new(tasks), lane, workers, self.ahead)),
            workers,
            has_threads: None,
            ready: VecDeque::new(),
        }
    }
}

impl<T> fmt::Debug for Runner<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Runner").finish_non_exhaustive()
    }
}

/// The results of a [`Runner`], in the order of its items. Dropping it stops the searches.
///
/// With one thread, or if the system gives none, the work is done in `next`.
#[must_use]
pub struct Results<R> {
    queue: Arc<Queue<R>>,
    workers: usize,
    /// `None` until threads are asked for.
    has_threads: Option<bool>,
    ready: VecDeque<R>,
}

impl<R: Send + 'static> Results<R> {
    /// Waits for the next result or the end, and says whether that came within `patience`. The
    /// work then goes on in the background, even on one thread, so the caller can show progress.
    pub fn wait(&mut self, patience: Duration) -> bool {
        !self.ready.is_empty() || !self.start() || self.queue.collect(&mut self.ready, patience)
    }

    /// Whether no item is under way, as when the next has to be waited for.
    pub fn is_idle(&self) -> bool {
        self.ready.is_empty() && self.queue.is_empty()
    }

    /// The positions that all searches have looked at.
    pub fn nodes(&self) -> u64 {
        self.queue.lane.nodes()
    }

    /// Says whether any thread works. None is ever joined, as it may wait for input without end.
    fn start(&mut self) -> bool {
        *self.has_threads.get_or_insert_with(|| {
            let has_started = |_: &usize| {
                let queue = Arc::clone(&self.queue);
                let spawned = thread::Builder::new().spawn(move || queue.work());
                spawned.inspect_err(|_| self.queue.retire(None)).is_ok()
            };
            (0..self.workers).filter(has_started).count() > 0
        })
    }
}

impl<R: Send + 'static> Iterator for Results<R> {
    type Item = R;

    fn next(&mut self) -> Option<R> {
        if self.workers == 1 && self.has_threads.is_none() || !self.start() {
            return self.queue.work_here();
        }
        while !self.wait(Duration::from_secs(1)) {}
        self.ready.pop_front()
    }
}

impl<R> Drop for Results<R> {
    fn drop(&mut self) {
        self.queue.abandon();
    }
}

impl<R> fmt::Debug for Results<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Results").finish_non_exhaustive()
    }
}
