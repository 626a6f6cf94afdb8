//! One search's part of the threads and the memory.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, PoisonError, RwLock};
use std::time::Duration;

use crate::threads::lock;
use crate::{Budget, Cancel};

/// How long the first search waits to learn whether there are fewer searches than threads.
const WAIT_FOR_OTHERS: Duration = Duration::from_millis(50);

/// What a job may spend on one level. A [`Runner`](super::Runner) hands these out; one that is
/// made from a [`Budget`] has all of it.
#[derive(Debug)]
pub struct Lane {
    whole: Budget,
    stop: Cancel,
    nodes: Arc<AtomicU64>,
    census: Mutex<Census>,
    is_counted: Condvar,
    /// Held for reading by a search within its share, and for writing by one that takes all.
    machine: RwLock<()>,
}

#[derive(Debug)]
struct Census {
    /// Those that may still come to search.
    workers: usize,
    waiting: usize,
    /// How many searches run side by side. It is settled once, so that all get the same.
    lanes: Option<usize>,
}

impl From<Budget> for Lane {
    fn from(budget: Budget) -> Self {
        Self::shared(budget, 1)
    }
}

impl Lane {
    pub(super) fn shared(budget: Budget, workers: usize) -> Self {
        let (stop, nodes) = (Cancel::below(budget.cancel.clone()), Arc::default());
        let mut whole = budget.cancelled_by(&stop);
        whole.counters.push(Arc::clone(&nodes));
        Self {
            whole,
            stop,
            nodes,
            census: Mutex::new(Census {
                workers,
                waiting: 0,
                lanes: None,
            }),
            is_counted: Condvar::new(),
            machine: RwLock::new(()),
        }
    }

    /// Whether the work was interrupted, or its results are no longer wanted.
    pub fn is_cancelled(&self) -> bool {
        self.stop.is_cancelled()
    }

    /// A budget of one thread and `memory`, for a search whose answer must not depend on how many
    /// others run.
    pub fn fixed(&self, memory: usize) -> Budget {
        let mut budget = self.whole.clone().threads(1).memory(memory);
        // A browser cannot spare even that.
        if cfg!(target_family = "wasm") {
            budget.memory = memory.min(self.whole.memory);
        }
        budget
    }

    /// Runs `search` within an equal share of the threads and the memory. More threads must not
    /// mean fewer answers, so if it `is_starved` of memory, it is run again alone with all of them,
    /// and is given what it found the first time.
    pub(crate) fn search<A>(
        &self,
        search: impl Fn(Budget, Option<A>) -> A,
        is_starved: impl Fn(&A) -> bool,
    ) -> A {
        let lanes = self.lanes();
        let share = (self.whole.clone())
            .threads(self.whole.threads / lanes)
            .memory(self.whole.memory / lanes);
        let beside_others = self.machine.read();
        let first = search(share, None);
        drop(beside_others);
        if lanes == 1 || !is_starved(&first) {
            return first;
        }
        let _alone = self.machine.write();
        search(self.whole.clone(), Some(first))
    }

    /// Workers that run out of levels retire, so those that are left all come to wait here.
    fn lanes(&self) -> usize {
        let mut census = lock(&self.census);
        census.waiting += 1;
        let is_open =
            |census: &mut Census| census.lanes.is_none() && census.waiting < census.workers;
        if is_open(&mut census) {
            let waited = (self.is_counted).wait_timeout_while(census, WAIT_FOR_OTHERS, is_open);
            census = waited.unwrap_or_else(PoisonError::into_inner).0;
        }
        if census.lanes.is_none() {
            self.is_counted.notify_all();
        }
        let workers = census.workers.max(1);
        *census.lanes.get_or_insert(workers)
    }

    pub(super) fn retire(&self) {
        lock(&self.census).workers -= 1;
        self.is_counted.notify_all();
    }

    pub(super) fn cancel(&self) {
        self.stop.cancel();
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }
}
