//! Turns, memory and threads for the searches that close a bracket.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::bracket::Bracket;
use super::ceiling::Ceiling;
use crate::meter::Meter;
use crate::sokoban::Puzzle;
use crate::threads::{lock, on_threads};
use crate::{Cancel, Limit};

/// The work of one turn, and the memory that a unit of it may take up.
const TURN: u64 = 40_000;
const BYTES_PER_WORK: usize = 256;
/// The shares of the memory. They are fixed, since what one frees may not serve the other.
const PROVER_PERCENT: usize = 50;
const CEILING_PERCENT: usize = 30;

/// The shares of work. The prover with the highest bound leads.
const LEADER_SHARE: u64 = 12;
const FOLLOWER_SHARE: u64 = 1;
const CEILING_SHARE: u64 = 4;
/// The work that the first prover has to itself. It settles most levels that can be settled.
const HEAD_START: u64 = 200_000;

/// A search that can be left and taken up again.
pub trait Prover {
    /// Does about this much `work`, which it books, and offers any solution to the bracket.
    fn advance(&mut self, bracket: &Bracket, work: u64) -> Result<(), Limit>;

    /// No solution under the bracket's ceiling has fewer pushes.
    fn bound(&self) -> u32;

    fn bytes(&self) -> usize;
}

struct Entrant<'a> {
    number: usize,
    meter: &'a Meter<'a>,
    /// Made at its first turn.
    prover: Option<Box<dyn Prover + 'a>>,
    /// Its work so far, each turn's divided by its share at the time.
    clock: u64,
}

impl Entrant<'_> {
    fn bound(&self) -> u32 {
        self.prover.as_ref().map_or(0, |prover| prover.bound())
    }

    fn bytes(&self) -> usize {
        self.prover.as_ref().map_or(0, |prover| prover.bytes())
    }
}

/// The provers that suit a level.
pub trait Field: Sync {
    fn count(&self) -> usize;

    /// The prover with this number, which books its work to `meter`. The likeliest comes first.
    fn prover<'a>(
        &'a self,
        number: usize,
        meter: &'a Meter<'a>,
    ) -> Result<Box<dyn Prover + 'a>, Limit>;
}

/// Runs the provers, and the search for better solutions, until the bracket is closed.
///
/// One thread has them all. A second takes all but the first prover, and further ones one each.
pub fn run(
    puzzle: &Puzzle,
    field: &dyn Field,
    bracket: &Bracket,
    meter: &Meter,
) -> Result<(), Limit> {
    let threads = meter.threads().min(field.count() + 1);
    let race = Race {
        puzzle,
        field,
        bracket,
        meter,
        provers: field.count().into(),
        over: Cancel::default(),
    };
    let stopped_by = std::sync::Mutex::new(None);
    on_threads(threads, &|thread| {
        let is_ours = |number: &usize| match number {
            0 => thread == 0,
            _ => thread == (number + 1).min(threads - 1),
        };
        let numbers = Vec::from_iter((0..field.count()).filter(is_ours));
        let shortens = thread == 1.min(threads - 1);
        let memory = match thread {
            0 => meter.memory() / threads.min(2),
            _ => meter.memory() / 2 / (threads - 1),
        };
        if let Err(limit) = race.take_turns(&numbers, shortens, memory) {
            lock(&stopped_by).get_or_insert(limit);
            race.over.cancel();
        }
    });
    match *lock(&stopped_by) {
        _ if bracket.is_closed() => Ok(()),
        limit => Err(limit.unwrap_or(Limit::Memory)),
    }
}

struct Race<'a> {
    puzzle: &'a Puzzle,
    field: &'a dyn Field,
    bracket: &'a Bracket,
    meter: &'a Meter<'a>,
    /// Those that have not run out of memory, on all threads.
    provers: AtomicUsize,
    over: Cancel,
}

impl Race<'_> {
    fn take_turns(&self, numbers: &[usize], shortens: bool, memory: usize) -> Result<(), Limit> {
        let (bracket, turn) = (self.bracket, TURN.min(1 + (memory / BYTES_PER_WORK) as u64));
        let lane = |memory| {
            self.meter
                .part(None, None)
                .with_memory(memory)
                .beside_others(&self.over)
        };
        let for_provers = memory / 100 * PROVER_PERCENT;
        let meters = Vec::from_iter(numbers.iter().map(|_| lane(for_provers)));
        let mut entrants =
            Vec::from_iter(numbers.iter().zip(&meters).map(|(&number, meter)| Entrant {
                number,
                meter,
                prover: None,
                clock: if number == 0 { 0 } else { HEAD_START },
            }));
        let (mut ceiling, mut ceiling_clock) = (shortens.then(Ceiling::new), HEAD_START);
        while !bracket.is_closed() && self.provers.load(Relaxed) > 0 {
            let best = entrants.iter().map(Entrant::bound).max();
            let leader = entrants.iter().position(|it| Some(it.bound()) == best);
            let next = (0..entrants.len()).min_by_key(|&index| entrants[index].clock);
            match (next, &mut ceiling) {
                (None, None) => return Ok(()),
                (_, Some(lowering))
                    if next.is_none_or(|next| ceiling_clock < entrants[next].clock) =>
                {
                    let meter = lane(memory / 100 * CEILING_PERCENT);
                    if !lowering.advance(self.puzzle, bracket, &meter) {
                        ceiling = None;
                    }
                    ceiling_clock += meter.nodes() * LEADER_SHARE / CEILING_SHARE + 1;
                }
                (index, _) => {
                    let index = index.unwrap_or_default();
                    let share = if next == leader {
                        LEADER_SHARE
                    } else {
                        FOLLOWER_SHARE
                    };
                    match self.advance(&mut entrants[index], turn, share) {
                        Err(Limit::Memory) => self.retire(&mut entrants, index),
                        other => other?,
                    }
                }
            }
            while bytes(&entrants) > for_provers {
                let has_started = |&index: &usize| entrants[index].prover.is_some();
                let started = (0..entrants.len()).rev().filter(has_started);
                let last = started.min_by_key(|&index| entrants[index].bound());
                self.retire(&mut entrants, last.unwrap_or_default());
            }
            bracket.show(self.meter);
            lane(0).spend(0)?;
        }
        self.over.cancel();
        Ok(())
    }

    fn advance<'a>(
        &'a self,
        entrant: &mut Entrant<'a>,
        work: u64,
        share: u64,
    ) -> Result<(), Limit> {
        let before = entrant.meter.nodes();
        let prover = match &mut entrant.prover {
            Some(prover) => prover,
            none => none.insert(self.field.prover(entrant.number, entrant.meter)?),
        };
        let end = prover.advance(self.bracket, work);
        self.bracket.raise(prover.bound());
        entrant.clock += (entrant.meter.nodes() - before) * LEADER_SHARE / share + 1;
        end
    }

    fn retire(&self, entrants: &mut Vec<Entrant>, index: usize) {
        entrants.remove(index);
        self.provers.fetch_sub(1, Relaxed);
    }
}

fn bytes(entrants: &[Entrant]) -> usize {
    entrants.iter().map(Entrant::bytes).sum()
}
