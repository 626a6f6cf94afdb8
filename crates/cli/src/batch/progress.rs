//! The line that shows how far a run has come.

use std::collections::{HashMap, VecDeque};
use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressStyle};
use pushpack_core::jobs::solve::Observer;
use pushpack_files::{Item, Slot};

use super::tally::Tally;
use super::text::seconds;
use crate::terminal::heading;

/// A run that is over sooner shows no progress.
const AFTER: Duration = Duration::from_millis(300);

type Channel<T> = (Sender<T>, Receiver<T>);

pub(super) struct Progress {
    started: Instant,
    /// When the line is next to be drawn. `None` if there is no screen for it.
    due: Option<Instant>,
    line: Option<ProgressBar>,
    /// The heading of each level as it is read, and those that are not yet done.
    read: Channel<Option<String>>,
    awaited: VecDeque<Option<String>>,
    /// The same for the counts between which an optimal search has come, by heading.
    narrowed: Channel<(String, String)>,
    brackets: HashMap<String, String>,
}

impl Progress {
    pub fn new(prints_levels: bool) -> Self {
        let is_taken = prints_levels && io::stdout().is_terminal();
        let started = Instant::now();
        Self {
            started,
            due: (io::stderr().is_terminal() && !is_taken).then(|| started + AFTER),
            line: None,
            read: mpsc::channel(),
            awaited: VecDeque::new(),
            narrowed: mpsc::channel(),
            brackets: HashMap::new(),
        }
    }

    /// What has to see each slot as it is read.
    pub fn watcher(&self) -> impl Fn(&Slot) + Send + use<> {
        let read = self.due.map(|_| self.read.0.clone());
        move |slot| match (&read, slot) {
            (Some(read), Slot::Selected(item)) => drop(read.send(Some(heading(item)))),
            (Some(read), _) => drop(read.send(None)),
            (None, _) => {}
        }
    }

    /// What makes an observer for the search of each level.
    pub fn observers(&self) -> impl Fn(&Item) -> Option<Observer> + Send + Sync + use<> {
        let narrowed = self.due.map(|_| self.narrowed.0.clone());
        move |item| {
            let (narrowed, heading) = (narrowed.clone()?, heading(item));
            Some(Observer(Arc::new(move |progress| {
                let bracket = match (progress.lower_bound, progress.best) {
                    (Some(least), Some(best)) => format!("between {least} and {best}"),
                    (Some(least), None) => format!("at least {least}"),
                    (None, _) => return,
                };
                _ = narrowed.send((heading.clone(), bracket));
            })))
        }
    }

    /// Counts one slot as done.
    pub fn pass(&mut self) {
        self.awaited.extend(self.read.1.try_iter());
        self.brackets.extend(self.narrowed.1.try_iter());
        if let Some(Some(heading)) = self.awaited.pop_front() {
            self.brackets.remove(&heading);
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn show(&mut self, tally: &Tally, nodes: u64) {
        self.awaited.extend(self.read.1.try_iter());
        self.brackets.extend(self.narrowed.1.try_iter());
        let is_due = self.due.is_some_and(|due| Instant::now() >= due);
        let Some(Some(awaited)) = self.awaited.front().filter(|_| is_due) else {
            return;
        };
        self.due = Some(Instant::now() + super::TICK);
        let parts = [
            Some(seconds(self.elapsed())),
            (tally.levels > 0).then(|| tally.counts()),
            Some(awaited.clone()),
            self.brackets.get(awaited).cloned(),
            (nodes > 0).then(|| format!("{} positions", HumanCount(nodes))),
        ];
        let line = self.line.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{spinner:.cyan} {wide_msg}")
                .expect("the template is valid");
            ProgressBar::with_draw_target(None, ProgressDrawTarget::stderr()).with_style(style)
        });
        line.set_message(Vec::from_iter(parts.into_iter().flatten()).join(" · "));
        line.tick();
    }

    /// Clears the line if standard output goes to the screen too.
    pub fn make_room(&mut self) {
        if self.line.is_some() && io::stdout().is_terminal() {
            self.hide();
        }
    }

    pub fn hide(&mut self) {
        if let Some(line) = self.line.take() {
            line.finish_and_clear();
        }
    }
}
