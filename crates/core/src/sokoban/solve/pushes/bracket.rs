//! The two counts between which the fewest pushes lie.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use crate::meter::Meter;
use crate::sokoban::rules::Push;
use crate::sokoban::{Metric, Solution};
use crate::threads::lock;

/// As a ceiling, no solution is known. As a floor, there is none.
pub const UNBOUNDED: u32 = u32::MAX;

/// What all searches of one level share.
pub struct Bracket {
    floor: AtomicU32,
    ceiling: AtomicU32,
    best: Mutex<Option<Solution>>,
    opening: Mutex<Vec<Push>>,
}

impl Bracket {
    pub fn new() -> Self {
        Self {
            floor: 0.into(),
            ceiling: UNBOUNDED.into(),
            best: Mutex::default(),
            opening: Mutex::default(),
        }
    }

    /// No solution has fewer pushes.
    pub fn floor(&self) -> u32 {
        self.floor.load(Relaxed).min(self.ceiling())
    }

    /// The pushes of the best solution.
    pub fn ceiling(&self) -> u32 {
        self.ceiling.load(Relaxed)
    }

    pub fn is_closed(&self) -> bool {
        self.floor.load(Relaxed) >= self.ceiling()
    }

    pub fn best(&self) -> Option<Solution> {
        lock(&self.best).clone()
    }

    /// First pushes that waste nothing, as far as a prover can tell. They may well lose.
    pub fn opening(&self) -> Vec<Push> {
        lock(&self.opening).clone()
    }

    pub fn suggest(&self, opening: Vec<Push>) {
        *lock(&self.opening) = opening;
    }

    pub fn show(&self, meter: &Meter) {
        let count = |pushes| (pushes != UNBOUNDED).then_some(pushes as usize);
        meter.show(count(self.floor()), count(self.ceiling()));
    }

    /// Records a proof that no solution under the ceiling has fewer `pushes`.
    pub fn raise(&self, pushes: u32) {
        self.floor.fetch_max(pushes, Relaxed);
    }

    /// Keeps `solution` if it is the best so far.
    pub fn offer(&self, solution: Solution) {
        let mut best = lock(&self.best);
        let cost = solution.cost(Metric::Pushes);
        if best
            .as_ref()
            .is_none_or(|best| cost < best.cost(Metric::Pushes))
        {
            self.ceiling.store(solution.pushes() as u32, Relaxed);
            *best = Some(solution);
        }
    }
}
