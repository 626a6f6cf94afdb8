//! Shortening a solution, by one sweep through its vicinity after another.

mod delta;
mod lookahead;
mod prices;
mod route;
mod settings;
mod splice;
mod sweep;
mod trails;

use std::sync::Mutex;
use std::time::Duration;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use self::route::Route;
use self::settings::Settings;
use self::splice::splice;
use self::sweep::Sweep;
use crate::Limit;
use crate::meter::Meter;
use crate::sokoban::board::floor::Floor;
use crate::sokoban::board::lanes::Way;
use crate::sokoban::{Metric, Puzzle, Solution};
use crate::threads::{lock, on_threads};

/// The width for polishing, and for a first pass that even a very long solution gets to the end of.
const NARROW: usize = 4;
/// The least width that is worth repeating for as long as it gains.
const USEFUL: usize = 16;
const WIDEST: usize = 1 << 14;
const POLISH_SWEEPS: usize = 4;
/// The sweeps in a row that may gain nothing before the width doubles.
const PATIENCE: usize = 4;

/// What a thread holds beside its beam, for each square of the floor and each push and move.
const BYTES_PER_SQUARE: usize = 32;
const BYTES_PER_PUSH: usize = 192;
const BYTES_PER_MOVE: usize = 12;

/// A few narrow sweeps, which take out the detours that a player would notice.
pub(in crate::sokoban) fn polish(puzzle: &Puzzle, solution: Solution, meter: &Meter) -> Solution {
    Optimizer::run(
        puzzle,
        solution,
        Metric::Moves,
        meter,
        |optimizer, meter, memory| {
            let mut rng = ChaCha8Rng::seed_from_u64(0);
            for way in Way::BOTH.into_iter().cycle().take(POLISH_SWEEPS) {
                let settings = Settings::random(way, NARROW, optimizer.metric, &mut rng);
                if optimizer.sweep(settings, meter, memory) != Ok(true) {
                    break;
                }
            }
        },
    )
}

/// Ever wider sweeps on all of the meter's threads, until it stops them or they gain no more.
pub(in crate::sokoban) fn thoroughly(
    puzzle: &Puzzle,
    solution: Solution,
    metric: Metric,
    meter: &Meter,
) -> Solution {
    Optimizer::run(
        puzzle,
        solution,
        metric,
        meter,
        |optimizer, meter, memory| {
            let threads = meter
                .threads()
                .min(memory / (2 * optimizer.overhead))
                .max(1);
            on_threads(threads, &|thread| {
                let mut widening = Widening::new(thread as u64);
                while !widening.is_over() {
                    widening.sweep(optimizer, meter, memory / threads);
                }
            });
        },
    )
}

/// What the sweeps of one solution share.
struct Optimizer<'a> {
    puzzle: &'a Puzzle,
    floor: Floor,
    metric: Metric,
    best: Mutex<Solution>,
    /// The bytes that a sweep takes apart from its beam.
    overhead: usize,
}

impl<'a> Optimizer<'a> {
    /// Cuts the loops out of `solution`, and lets `work` improve it with a meter and some memory.
    fn run(
        puzzle: &'a Puzzle,
        solution: Solution,
        metric: Metric,
        meter: &Meter,
        work: impl FnOnce(&Self, &Meter, usize),
    ) -> Solution {
        let overhead = 2 * puzzle.cells.len() * BYTES_PER_SQUARE
            + solution.pushes() * BYTES_PER_PUSH
            + solution.moves() * BYTES_PER_MOVE;
        if overhead > meter.memory() || meter.spend(0).is_err() {
            return solution;
        }
        let started = meter.elapsed();
        let optimizer = Self {
            puzzle,
            floor: Floor::new(puzzle),
            metric,
            best: Mutex::new(solution.clone()),
            overhead,
        };
        optimizer.offer(&solution);
        // The last sweep's result is spliced in after the meter has stopped it, which takes about
        // as long as the splice above. Twice that time is kept back.
        let wind_down: Duration = (meter.elapsed() - started) * 2;
        let time = meter.time_left().map(|left| left.saturating_sub(wind_down));
        work(&optimizer, &meter.part(time, None), meter.memory());
        optimizer.best()
    }

    fn best(&self) -> Solution {
        lock(&self.best).clone()
    }

    /// Takes whatever stretches of `found` are no worse than the best solution's.
    fn offer(&self, found: &Solution) {
        let mut best = lock(&self.best);
        let routes = [found, &best].map(|solution| Route::new(&self.floor, solution, Way::Push));
        if let Ok(spliced) = Solution::new(self.puzzle, splice(&routes, self.metric))
            && spliced.cost(self.metric) <= best.cost(self.metric)
        {
            *best = spliced;
        }
    }

    /// Whether the sweep gained in the metric's first count.
    fn sweep(&self, settings: Settings, meter: &Meter, memory: usize) -> Result<bool, Limit> {
        meter.spend(0)?;
        let before = self.best();
        let route = Route::new(&self.floor, &before, settings.way);
        let mut sweep = Sweep::new(&self.floor, &route, settings);
        let end = sweep.run(meter, memory.saturating_sub(self.overhead));
        let moves = sweep.moves(&self.floor);
        drop(sweep);
        self.offer(&Solution::new(self.puzzle, moves).expect("a sweep keeps to the rules"));
        end.map(|()| self.best().cost(self.metric).0 < before.cost(self.metric).0)
    }
}

/// A run of sweeps that get wider as they stop gaining.
pub(super) struct Widening {
    rng: ChaCha8Rng,
    way: Way,
    width: usize,
    widest: usize,
    /// The sweeps in a row that gained nothing.
    idle: usize,
}

impl Widening {
    pub fn new(seed: u64) -> Self {
        Self {
            rng: ChaCha8Rng::seed_from_u64(seed),
            way: Way::Push,
            width: NARROW,
            widest: WIDEST,
            idle: 0,
        }
    }

    pub fn is_over(&self) -> bool {
        !(1..=self.widest).contains(&self.width)
    }

    /// Makes the next sweep, for a caller who has other things to do between them.
    pub fn once(
        &mut self,
        puzzle: &Puzzle,
        solution: Solution,
        metric: Metric,
        meter: &Meter,
    ) -> Solution {
        let mut has_swept = false;
        let shortened = Optimizer::run(
            puzzle,
            solution,
            metric,
            meter,
            |optimizer, meter, memory| {
                self.sweep(optimizer, meter, memory);
                has_swept = true;
            },
        );
        self.width *= usize::from(has_swept);
        shortened
    }

    fn sweep(&mut self, optimizer: &Optimizer, meter: &Meter, memory: usize) {
        let settings = Settings::random(self.way, self.width, optimizer.metric, &mut self.rng);
        self.way = self.way.reversed();
        let width = self.width;
        match optimizer.sweep(settings, meter, memory) {
            Ok(true) if width >= USEFUL => self.idle = 0,
            Ok(false) if width >= USEFUL && self.idle + 1 < PATIENCE => self.idle += 1,
            Ok(_) => (self.width, self.idle) = (2 * width, 0),
            Err(Limit::Memory) => (self.width, self.widest) = (width / 2, width / 2),
            Err(_) => self.widest = 0,
        }
    }
}
