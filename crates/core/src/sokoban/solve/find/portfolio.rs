//! Shares work, memory and threads among the strategies.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::context::{Context, Finish};
use super::exchange::Exchange;
use super::parts::Parts;
use super::strategies::{self, Kind, Strategy};
use crate::Limit;
use crate::meter::Meter;
use crate::sokoban::board::maze::Maze;

/// Most levels end within this much work, before other threads would pay for their start.
pub const SOLO_WORK: u64 = 20_000;
/// The work that each part of a level gets in the first round, and what each round multiplies it by.
const FIRST_PART_WORK: u64 = 250_000;
const PART_WORK_GROWTH: u64 = 4;
/// After each round, the whole level gets the round's work divided by this.
const WHOLE_DIVISOR: u64 = 3;
/// How often a full memory is emptied for fresh attempts before the search gives up.
const MOST_FRESH_STARTS: usize = 16;
/// The share of the memory that counted tables may fill. The rest is for the allocator's slack.
const TABLE_PERCENT: usize = 72;

/// A strategy with its share of the thread's work, and what it has had.
struct Runner<const N: usize> {
    strategy: Box<dyn Strategy<N>>,
    share: u64,
    work: u64,
}

/// One thread's strategies, interleaved.
struct Portfolio<'a, const N: usize> {
    context: Context<'a, N>,
    runners: Vec<Runner<N>>,
    memory: usize,
    fresh_starts: usize,
}

/// `split` is asked for the level's parts unless the level ends at once.
pub fn run<'a, const N: usize>(
    maze: &'a Maze<N>,
    split: impl FnOnce() -> Option<Parts<'a, N>>,
    meter: &Meter,
) -> Result<Finish, Limit> {
    let mut first = Portfolio::new(maze, meter, 0);
    let end = (first.run_while(meter, |context| context.work < SOLO_WORK))
        .or_else(|| first.take_turns_with(split()?, meter))
        .or_else(|| first.run_while(meter, |_| meter.threads() == 1));
    if let Some(end) = end {
        return end;
    }
    let (answered, exchanges) = (AtomicBool::new(false), [0, 1].map(|_| Exchange::default()));
    let race = |mut portfolio: Portfolio<N>| {
        let end = portfolio.run_while(meter, |context| {
            for (deadlocks, exchange) in context.deadlocks.iter_mut().zip(&exchanges) {
                deadlocks.trade(exchange);
            }
            !answered.load(Relaxed)
        })?;
        answered.fetch_or(end.is_ok(), Relaxed);
        Some(end)
    };
    std::thread::scope(|scope| {
        // A thread that cannot be started is one fewer in the race.
        let spawn = |thread| {
            std::thread::Builder::new()
                .spawn_scoped(scope, move || race(Portfolio::new(maze, meter, thread)))
                .ok()
        };
        let others: Vec<_> = (1..meter.threads()).filter_map(spawn).collect();
        let own = race(first);
        let ends = others.into_iter().map(|other| {
            other
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        });
        ends.chain([own])
            .flatten()
            .min_by_key(Result::is_err)
            .expect("a thread stops early only for another's answer")
    })
}

/// Gives all the work to one kind of strategy, on this thread.
pub fn run_alone<const N: usize>(
    maze: &Maze<N>,
    kind: Kind,
    meter: &Meter,
) -> Result<Finish, Limit> {
    let strategies = kind.strategies(maze, 0, 1).into_iter().map(|it| (1, it));
    let end = Portfolio::of(maze, meter, strategies).run_while(meter, |_| true);
    end.expect("only an end stops it")
}

impl<'a, const N: usize> Portfolio<'a, N> {
    fn new(maze: &'a Maze<N>, meter: &Meter, thread: usize) -> Self {
        Self::of(maze, meter, strategies::all(maze, thread, meter.threads()))
    }

    fn of(
        maze: &'a Maze<N>,
        meter: &Meter,
        strategies: impl IntoIterator<Item = (u64, Box<dyn Strategy<N>>)>,
    ) -> Self {
        Self {
            context: Context::new(maze),
            runners: strategies
                .into_iter()
                .map(|(share, strategy)| Runner {
                    strategy,
                    share,
                    work: 0,
                })
                .collect(),
            memory: meter.memory() / meter.threads() / 100 * TABLE_PERCENT,
            fresh_starts: 0,
        }
    }

    /// Takes turns until the search ends, or `go_on`, which is asked before each, says no.
    fn run_while(
        &mut self,
        meter: &Meter,
        go_on: impl Fn(&mut Context<N>) -> bool,
    ) -> Option<Result<Finish, Limit>> {
        while go_on(&mut self.context) {
            let before = self.context.work;
            let turn = self.take_turn();
            let within_limits = meter
                .spend(self.context.work - before)
                .and_then(|()| self.keep_within_memory());
            match (turn, within_limits) {
                (Err(finish), _) => return Some(Ok(finish)),
                (_, Err(limit)) => return Some(Err(limit)),
                _ => {}
            }
        }
        None
    }

    /// Works on the parts and on the whole by turns, until the search ends or the parts are stuck.
    fn take_turns_with(
        &mut self,
        mut parts: Parts<N>,
        meter: &Meter,
    ) -> Option<Result<Finish, Limit>> {
        let (mut work, memory) = (FIRST_PART_WORK, self.memory);
        // A part's search takes the other half.
        self.memory /= 2;
        loop {
            let before = meter.nodes();
            if let Some(end) = parts.advance(meter, work).transpose() {
                return Some(end.map(Finish::Solved));
            }
            if parts.is_stuck() {
                self.memory = memory;
                return None;
            }
            let until = self.context.work + (meter.nodes() - before) / WHOLE_DIVISOR;
            if let Some(end) = self.run_while(meter, |context| context.work < until) {
                return Some(end);
            }
            work = work.saturating_mul(PART_WORK_GROWTH);
        }
    }

    /// Gives a slice of work to the strategy that has had least of its share.
    fn take_turn(&mut self) -> Result<(), Finish> {
        let runner = self
            .runners
            .iter_mut()
            .min_by_key(|runner| runner.work / runner.share)
            .expect("there are strategies");
        let start = self.context.work;
        runner.strategy.run_slice(&mut self.context)?;
        runner.work += self.context.work - start;
        Ok(())
    }

    fn keep_within_memory(&mut self) -> Result<(), Limit> {
        let searches: usize = self
            .runners
            .iter()
            .map(|runner| runner.strategy.bytes())
            .sum();
        if searches + self.context.bytes() <= self.memory {
            return Ok(());
        }
        self.runners
            .iter_mut()
            .for_each(|runner| runner.strategy.abandon());
        self.context = Context {
            work: self.context.work,
            ..Context::new(self.context.maze)
        };
        self.fresh_starts += 1;
        if self.fresh_starts > MOST_FRESH_STARTS {
            Err(Limit::Memory)
        } else {
            Ok(())
        }
    }
}
