//! What a caller allows a search to spend.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use web_time::Instant;

/// The limits of one search. By default: no limit on time or nodes, 1 GiB, one thread.
///
/// On one thread and with no time limit, a search is deterministic.
///
/// ```
/// use std::time::Duration;
///
/// let budget = pushpack_core::Budget::default()
///     .time(Duration::from_secs(10))
///     .threads(2)
///     .on_progress(|progress| eprintln!("{} positions", progress.nodes));
/// ```
#[derive(Clone)]
#[must_use]
pub struct Budget {
    pub(crate) time: Option<Duration>,
    pub(crate) nodes: Option<u64>,
    pub(crate) memory: usize,
    pub(crate) threads: usize,
    pub(crate) cancel: Option<Cancel>,
    pub(crate) observer: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
    /// A count of nodes for each call of `measure` that is under way.
    pub(crate) counters: Vec<Arc<AtomicU64>>,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            time: None,
            nodes: None,
            memory: 1 << 30,
            threads: 1,
            cancel: None,
            observer: None,
            counters: Vec::new(),
        }
    }
}

impl Budget {
    /// Stops this long after the search starts.
    pub fn time(mut self, limit: Duration) -> Self {
        self.time = Some(limit);
        self
    }

    /// Stops after about this many positions were looked at.
    pub fn nodes(mut self, limit: u64) -> Self {
        self.nodes = Some(limit);
        self
    }

    /// Keeps the search's tables within this many bytes.
    pub fn memory(mut self, bytes: usize) -> Self {
        self.memory = bytes;
        self
    }

    /// Uses up to this many threads. WebAssembly always uses one.
    pub fn threads(mut self, count: usize) -> Self {
        self.threads = if cfg!(target_family = "wasm") {
            1
        } else {
            count.max(1)
        };
        self
    }

    /// Stops soon after `cancel` is raised.
    pub fn cancelled_by(mut self, cancel: &Cancel) -> Self {
        self.cancel = Some(cancel.clone());
        self
    }

    /// Calls `observer` about ten times a second, from any of the search's threads.
    pub fn on_progress(mut self, observer: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.observer = Some(Arc::new(observer));
        self
    }

    /// Runs `search` with this budget, and says what it spent.
    ///
    /// ```
    /// use pushpack_core::Budget;
    /// use pushpack_core::sokoban::{self, Options, Puzzle};
    ///
    /// let puzzle = Puzzle::new(&"######|#    #|#@$  #|#   .#|######".parse()?)?;
    /// let solve = |budget: &Budget| sokoban::solve(&puzzle, &Options::default(), budget);
    /// let (outcome, statistics) = Budget::default().measure(solve);
    /// assert!(outcome.solution().is_some() && statistics.nodes > 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn measure<T>(&self, search: impl FnOnce(&Self) -> T) -> (T, Statistics) {
        let (nodes, started) = (Arc::<AtomicU64>::default(), Instant::now());
        let mut counted = self.clone();
        counted.counters.push(Arc::clone(&nodes));
        let found = search(&counted);
        let statistics = Statistics {
            elapsed: started.elapsed(),
            nodes: nodes.load(Ordering::Relaxed),
        };
        (found, statistics)
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("time", &self.time)
            .field("nodes", &self.nodes)
            .field("memory", &self.memory)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}

/// A flag that stops searches from another thread. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<(AtomicBool, Option<Cancel>)>);

impl Cancel {
    /// A flag that `above` raises too, and that does not raise `above`.
    pub(crate) fn below(above: Option<Self>) -> Self {
        Self(Arc::new((AtomicBool::new(false), above)))
    }

    /// Asks every search that watches this flag to stop.
    pub fn cancel(&self) {
        self.0.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    pub fn is_cancelled(&self) -> bool {
        let (raised, above) = &*self.0;
        raised.load(Ordering::Relaxed) || above.as_ref().is_some_and(Self::is_cancelled)
    }
}

/// How far a search has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The time since it started.
    pub elapsed: Duration,
    /// The positions looked at.
    pub nodes: u64,
    /// For an optimal Sokoban search, what no solution has fewer of.
    pub lower_bound: Option<usize>,
    /// For the same, what the best solution so far has.
    pub best: Option<usize>,
}

/// What a finished search spent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// The time that it took.
    pub elapsed: Duration,
    /// The positions looked at, as [`Budget::nodes`] counts them.
    pub nodes: u64,
}
