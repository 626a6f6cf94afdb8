//! The tasks under way, which workers take in turn and the caller collects in order.

use std::any::Any;
use std::collections::VecDeque;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use super::Lane;
use crate::threads::lock;

/// The squares of all the boards under way, which keeps memory flat.
const MOST_SQUARES: usize = 256 << 10;
/// Waking the caller costs more than a quick task, so for this long it lets results gather.
const NAP: Duration = Duration::from_micros(500);

pub(super) struct Task<R> {
    pub squares: usize,
    pub run: Box<dyn FnOnce(&Lane) -> R>,
}

type Tasks<R> = Box<dyn Iterator<Item = Task<R>> + Send>;

pub(super) struct Queue<R> {
    pub lane: Lane,
    tasks: Mutex<Tasks<R>>,
    state: Mutex<State<R>>,
    has_news: Condvar,
    has_room: Condvar,
    /// So many tasks are let in however large they are, and no more than so many however small.
    least: usize,
    most: usize,
}

struct State<R> {
    /// The squares of each task under way, and its result once it has one.
    slots: VecDeque<(usize, Option<R>)>,
    collected: usize,
    squares: usize,
    workers: usize,
    is_awaited: bool,
    is_abandoned: bool,
    /// It is passed on, or it would look like the end of the work.
    panic: Option<Box<dyn Any + Send>>,
}

impl<R> State<R> {
    fn has_news(&self) -> bool {
        let is_done = |(_, result): &(_, Option<R>)| result.is_some();
        self.slots.front().is_some_and(is_done) || self.workers == 0 || self.panic.is_some()
    }
}

impl<R> Queue<R> {
    pub fn new(tasks: Tasks<R>, lane: Lane, workers: usize, ahead: usize) -> Self {
        Self {
            lane,
            tasks: Mutex::new(tasks),
            state: Mutex::new(State {
                slots: VecDeque::new(),
                collected: 0,
                squares: 0,
                workers,
                is_awaited: false,
                is_abandoned: false,
                panic: None,
            }),
            has_news: Condvar::new(),
            has_room: Condvar::new(),
            least: workers,
            most: workers.saturating_mul(ahead),
        }
    }

    /// Does the next task on the caller's thread, where there is no worker.
    pub fn work_here(&self) -> Option<R> {
        let task = lock(&self.tasks).next()?;
        Some((task.run)(&self.lane))
    }

    /// The life of a worker.
    pub fn work(&self) {
        let ended = panic::catch_unwind(AssertUnwindSafe(|| {
            while let Some((number, task)) = self.take() {
                let result = (task.run)(&self.lane);
                let mut state = lock(&self.state);
                let index = number - state.collected;
                state.slots[index].1 = Some(result);
                if index == 0 && state.is_awaited {
                    self.has_news.notify_one();
                }
            }
        }));
        self.retire(ended.err());
    }

    /// A task and its slot are taken under one lock, which is what keeps the order.
    fn take(&self) -> Option<(usize, Task<R>)> {
        let mut tasks = self.tasks.lock().ok()?;
        let is_full = |state: &mut State<R>| {
            let count = state.slots.len();
            let is_heavy = count >= self.least && state.squares > MOST_SQUARES;
            (count >= self.most || is_heavy) && !state.is_abandoned
        };
        let waited = self.has_room.wait_while(lock(&self.state), is_full);
        if waited.ok()?.is_abandoned {
            return None;
        }
        let task = tasks.next()?;
        let mut state = lock(&self.state);
        state.slots.push_back((task.squares, None));
        state.squares += task.squares;
        Some((state.collected + state.slots.len() - 1, task))
    }

    /// Counts one worker less.
    pub fn retire(&self, panic: Option<Box<dyn Any + Send>>) {
        self.lane.retire();
        let mut state = lock(&self.state);
        state.workers -= 1;
        state.panic = state.panic.take().or(panic);
        self.has_news.notify_one();
    }

    /// Moves the results that are next in order to `ready`. Says whether there were any within
    /// `patience`, or the work has ended.
    pub fn collect(&self, ready: &mut VecDeque<R>, patience: Duration) -> bool {
        let mut state = lock(&self.state);
        for (is_awaited, time) in [(false, patience.min(NAP)), (true, patience)] {
            if !state.has_news() && !time.is_zero() {
                state.is_awaited = is_awaited;
                let waited = (self.has_news).wait_timeout_while(state, time, |it| !it.has_news());
                state = waited.unwrap_or_else(PoisonError::into_inner).0;
                state.is_awaited = false;
            }
        }
        while let Some((squares, result)) = state.slots.pop_front_if(|slot| slot.1.is_some()) {
            ready.extend(result);
            state.collected += 1;
            state.squares -= squares;
        }
        if !ready.is_empty() {
            self.has_room.notify_one();
        } else if let Some(panic) = state.panic.take() {
            drop(state);
            panic::resume_unwind(panic);
        }
        !ready.is_empty() || state.workers == 0
    }

    pub fn is_empty(&self) -> bool {
        lock(&self.state).slots.is_empty()
    }

    /// Stops the searches, and lets no worker take another task.
    pub fn abandon(&self) {
        self.lane.cancel();
        lock(&self.state).is_abandoned = true;
        self.has_room.notify_one();
    }
}
