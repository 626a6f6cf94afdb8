//! A running search's account against its [`Budget`].

use std::borrow::Cow;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use web_time::Instant;

use crate::{Budget, Cancel, Limit, Progress};

const REPORT_EVERY_MS: u64 = 100;

/// Counts time and nodes. The threads of a search share one.
pub(crate) struct Meter<'a> {
    budget: Cow<'a, Budget>,
    /// The meter that this one is a part of.
    whole: Option<&'a Meter<'a>>,
    started: Instant,
    time: Option<Duration>,
    node_limit: Option<u64>,
    memory: usize,
    threads: usize,
    /// Raised when the other searches of a race have no more need of this one.
    rivals: Option<&'a Cancel>,
    nodes: AtomicU64,
    /// The lower bound and the best solution for the observer. Zero is neither.
    counts: [AtomicUsize; 2],
    reported_ms: AtomicU64,
}

impl<'a> Meter<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self::of(Cow::Borrowed(budget))
    }

    /// A meter that may outlive the call that made it.
    pub fn owning(budget: Budget) -> Self {
        Self::of(Cow::Owned(budget))
    }

    fn of(budget: Cow<'a, Budget>) -> Self {
        Self {
            whole: None,
            started: Instant::now(),
            time: budget.time,
            node_limit: budget.nodes,
            memory: budget.memory,
            threads: budget.threads,
            rivals: None,
            nodes: AtomicU64::new(0),
            counts: Default::default(),
            reported_ms: AtomicU64::new(0),
            budget,
        }
    }

    /// A meter for one stage of the search, with limits of its own. What it spends counts here too.
    pub fn part(&'a self, time: Option<Duration>, nodes: Option<u64>) -> Self {
        Self {
            whole: Some(self),
            time,
            node_limit: nodes,
            memory: self.memory,
            threads: self.threads,
            ..Self::new(&self.budget)
        }
    }

    /// For a search that has to leave memory to another.
    pub fn with_memory(self, memory: usize) -> Self {
        Self { memory, ..self }
    }

    /// For a search that runs beside others. It has one thread, and stops once `over` is raised.
    pub fn beside_others(self, over: &'a Cancel) -> Self {
        Self {
            threads: 1,
            rivals: Some(over),
            ..self
        }
    }

    /// Sets what the observer is told of an optimal search. It has no effect on a part, whose
    /// search may have another aim than the whole.
    pub fn show(&self, lower_bound: Option<usize>, best: Option<usize>) {
        self.counts[0].fetch_max(lower_bound.unwrap_or(0), Relaxed);
        self.counts[1].store(best.unwrap_or(0), Relaxed);
    }

    /// Books `nodes` and checks the limits. It reads the clock, so call it once a batch.
    pub fn spend(&self, nodes: u64) -> Result<(), Limit> {
        let total = self.nodes.fetch_add(nodes, Relaxed) + nodes;
        let elapsed = self.elapsed();
        match self.whole {
            Some(whole) => whole.spend(nodes)?,
            None => {
                for counter in &self.budget.counters {
                    counter.fetch_add(nodes, Relaxed);
                }
                self.report(elapsed, total);
            }
        }
        let mut flags = self.budget.cancel.iter().chain(self.rivals);
        if flags.any(Cancel::is_cancelled) {
            Err(Limit::Cancelled)
        } else if self.time.is_some_and(|limit| elapsed >= limit) {
            Err(Limit::Time)
        } else if self.node_limit.is_some_and(|limit| total > limit) {
            Err(Limit::Nodes)
        } else {
            Ok(())
        }
    }

    fn report(&self, elapsed: Duration, nodes: u64) {
        let Some(observer) = &self.budget.observer else {
            return;
        };
        let now = elapsed.as_millis() as u64;
        let due = |last| (now >= last + REPORT_EVERY_MS).then_some(now);
        if self.reported_ms.fetch_update(Relaxed, Relaxed, due).is_ok() {
            let count = |count: &AtomicUsize| Some(count.load(Relaxed)).filter(|&count| count > 0);
            let [lower_bound, best] = self.counts.each_ref().map(count);
            observer(Progress {
                elapsed,
                nodes,
                lower_bound,
                best,
            });
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub fn time_left(&self) -> Option<Duration> {
        let own = self.time.map(|limit| limit.saturating_sub(self.elapsed()));
        own.into_iter()
            .chain(self.whole.and_then(Meter::time_left))
            .min()
    }

    pub fn nodes_left(&self) -> Option<u64> {
        let own = self
            .node_limit
            .map(|limit| limit.saturating_sub(self.nodes()));
        own.into_iter()
            .chain(self.whole.and_then(Meter::nodes_left))
            .min()
    }

    /// The bytes that the search may hold at once. Each search keeps to this by itself.
    pub fn memory(&self) -> usize {
        self.memory
    }

    pub fn threads(&self) -> usize {
        self.threads
    }
}
