//! A running search's account against its [`Budget`].

use std::borrow::Cow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use web_time::Instant;

use crate::{Budget, Limit, Progress};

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
    nodes: AtomicU64,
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
            nodes: AtomicU64::new(0),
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
            ..Self::new(&self.budget)
        }
    }

    /// For a search that has to leave memory to another.
    pub fn with_memory(self, memory: usize) -> Self {
        Self { memory, ..self }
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
                self.report(Progress {
                    elapsed,
                    nodes: total,
                });
            }
        }
        if self
            .budget
            .cancel
            .as_ref()
            .is_some_and(|cancel| cancel.is_cancelled())
        {
            Err(Limit::Cancelled)
        } else if self.time.is_some_and(|limit| elapsed >= limit) {
            Err(Limit::Time)
        } else if self.node_limit.is_some_and(|limit| total > limit) {
            Err(Limit::Nodes)
        } else {
            Ok(())
        }
    }

    fn report(&self, progress: Progress) {
        let Some(observer) = &self.budget.observer else {
            return;
        };
        let now = progress.elapsed.as_millis() as u64;
        let due = |last| (now >= last + REPORT_EVERY_MS).then_some(now);
        if self.reported_ms.fetch_update(Relaxed, Relaxed, due).is_ok() {
            observer(progress);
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
        self.budget.threads
    }
}
