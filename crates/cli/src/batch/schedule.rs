//! Moves levels from the feed through the crew to the sink, and keeps their order.

use std::collections::VecDeque;
use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::crew::Crew;
use super::feed::{Entry, Feed};
use super::report::Report;
use super::sink::Sink;
use super::{Plan, Search};
use crate::input::{Item, Levels, Puzzle};

/// How long to wait to learn whether there are fewer levels than threads.
const MUSTER: Duration = Duration::from_millis(50);
/// How often progress is shown and an interrupt is looked for.
const TICK: Duration = Duration::from_millis(50);

/// A panic on another thread is sent along, or it would be waited for without end.
enum Event {
    Read(Box<Entry>, Option<Plan>),
    Searched(usize, thread::Result<Option<Report>>),
    Ended(thread::Result<Box<Levels>>),
}

enum State {
    Searching,
    Done(Option<Report>),
}

/// The entries that are read and not yet written, in order.
#[derive(Default)]
struct Line {
    entries: VecDeque<(Box<Entry>, State)>,
    /// How many have left.
    passed: usize,
    searching: usize,
}

/// Gives back the levels, unless an interrupt made it needless to read them all.
pub(super) fn run<P>(feed: Feed<P>, crew: &Crew, sink: &mut Sink) -> io::Result<Option<Levels>>
where
    P: Fn(&Item, Puzzle) -> Plan + Send + 'static,
{
    let (events, inbox) = mpsc::channel();
    let (written, room) = mpsc::channel();
    let (jobs, queue) = mpsc::channel();
    let queue = Mutex::new(queue);

    // The feed is never joined: it may be waiting for input that does not come.
    let from_feed = events.clone();
    thread::Builder::new().spawn(move || {
        let hand_over = |entry, plan| drop(from_feed.send(Event::Read(Box::new(entry), plan)));
        let levels = panic::catch_unwind(AssertUnwindSafe(|| feed.run(&room, hand_over)));
        drop(from_feed.send(Event::Ended(levels.map(Box::new))));
    })?;

    thread::scope(|scope| {
        let hire = |lanes| {
            let (queue, events) = (&queue, &events);
            (0..lanes).try_for_each(|_| {
                thread::Builder::new()
                    .spawn_scoped(scope, move || work(crew, lanes, queue, events))
                    .map(drop)
            })
        };
        let end = coordinate(&inbox, jobs, &written, hire, crew, sink);
        if end.is_err() {
            crew.cancel.cancel();
        }
        end
    })
}

fn work(
    crew: &Crew,
    lanes: usize,
    queue: &Mutex<Receiver<(usize, Search)>>,
    events: &Sender<Event>,
) {
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).recv();
    while let Ok((index, search)) = next() {
        let report = panic::catch_unwind(AssertUnwindSafe(|| crew.run(&search, lanes)));
        drop(events.send(Event::Searched(index, report)));
    }
}

fn coordinate(
    inbox: &Receiver<Event>,
    jobs: Sender<(usize, Search)>,
    written: &Sender<()>,
    hire: impl Fn(usize) -> io::Result<()>,
    crew: &Crew,
    sink: &mut Sink,
) -> io::Result<Option<Levels>> {
    let mut line = Line::default();
    let (mut levels, mut first_search, mut is_hired) = (None, None, false);
    let rethrow = |panic| -> ! {
        crew.cancel.cancel();
        panic::resume_unwind(panic)
    };
    loop {
        let is_over = levels.is_some() || crew.cancel.is_cancelled() && !sink.writes_levels();
        if is_over && line.entries.is_empty() {
            return Ok(levels);
        }
        let event = match inbox.try_recv() {
            Ok(event) => Some(event),
            Err(_) => {
                sink.flush()?;
                inbox.recv_timeout(TICK).ok()
            }
        };
        match event {
            Some(Event::Read(entry, plan)) => {
                let state = match plan {
                    Some(Plan::Search(search)) => {
                        drop(jobs.send((line.passed + line.entries.len(), search)));
                        first_search.get_or_insert_with(Instant::now);
                        line.searching += 1;
                        State::Searching
                    }
                    Some(Plan::Ready(report)) => State::Done(Some(report)),
                    None => State::Done(None),
                };
                line.entries.push_back((entry, state));
            }
            Some(Event::Searched(index, report)) => {
                line.entries[index - line.passed].1 =
                    State::Done(report.unwrap_or_else(|panic| rethrow(panic)));
                line.searching -= 1;
            }
            Some(Event::Ended(end)) => levels = Some(*end.unwrap_or_else(|panic| rethrow(panic))),
            None => {}
        }

        if !is_hired && let Some(since) = first_search {
            let lanes = match levels {
                Some(_) => Some(line.searching.min(crew.threads)),
                None => (line.searching >= crew.threads || since.elapsed() >= MUSTER)
                    .then_some(crew.threads),
            };
            is_hired = lanes.map(&hire).transpose()?.is_some();
        }
        while let Some((entry, State::Done(report))) = line
            .entries
            .pop_front_if(|(_, state)| matches!(state, State::Done(_)))
        {
            sink.write(*entry, report)?;
            line.passed += 1;
            let _ = written.send(());
        }
        let awaited = line
            .entries
            .front()
            .and_then(|(entry, _)| entry.item.as_ref());
        sink.show_progress(awaited, crew.nodes.load(Relaxed));
    }
}
