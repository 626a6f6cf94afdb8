//! The search for some solution, and then for shorter ones.
//!
//! Sweeps find the short cuts near a solution, but cannot mend a wasteful plan. So most of the work
//! goes into fresh starts, which follow a prover's opening for a while and then finish anyhow.

use super::bracket::{Bracket, UNBOUNDED};
use crate::meter::Meter;
use crate::sokoban::rules::Push;
use crate::sokoban::solve::shorten::Widening;
use crate::sokoban::solve::{Stage, find};
use crate::sokoban::{Metric, Puzzle, Solution};

/// The nodes for finishing an opening.
const FINISHING_NODES: u64 = 500_000;
/// After so many nodes of sweeps, a fresh start is dropped if it is so many percent over the best.
const HEATS: [(u64, usize); 3] = [(60_000, 12), (300_000, 4), (1_200_000, 0)];
/// The tenths of an opening that fresh starts follow, in turn.
const FOLLOWED: [usize; 10] = [5, 10, 7, 3, 9, 6, 2, 8, 4, 1];

pub struct Ceiling {
    widening: Widening,
    has_searched: bool,
    fresh_starts: usize,
    /// The nodes that went into sweeps of the best solution, and into fresh starts.
    on_sweeps: u64,
    on_fresh_starts: u64,
}

impl Ceiling {
    pub fn new() -> Self {
        Self {
            widening: Widening::new(0),
            has_searched: false,
            fresh_starts: 0,
            on_sweeps: 0,
            on_fresh_starts: 0,
        }
    }

    /// Looks for a first solution, sweeps along the best, or starts afresh. False if there is no more
    /// to do. `meter` must be new.
    pub fn advance(&mut self, puzzle: &Puzzle, bracket: &Bracket, meter: &Meter) -> bool {
        let best = bracket.best();
        if best.is_none() && !std::mem::replace(&mut self.has_searched, true) {
            match find(puzzle, &Stage::FALLBACK.of(meter)) {
                Ok(Some(solution)) => bracket.offer(solution),
                Ok(None) => bracket.raise(UNBOUNDED),
                Err(_) => {}
            }
            return true;
        }
        let opening = bracket.opening();
        match best {
            Some(best) if opening.is_empty() || 2 * self.on_sweeps <= self.on_fresh_starts => {
                bracket.offer(self.widening.once(puzzle, best, Metric::Pushes, meter));
                self.on_sweeps += meter.nodes();
                !self.widening.is_over()
            }
            best => {
                let followed = opening.len() * FOLLOWED[self.fresh_starts % FOLLOWED.len()] / 10;
                // Until there is any solution, each try is as long as all before it.
                let nodes = FINISHING_NODES.max(best.map_or(self.on_fresh_starts, |_| 0));
                let found = finish(puzzle, &opening[..followed], nodes, meter)
                    .map(|rough| promote(puzzle, rough, bracket.ceiling() as usize, meter));
                self.fresh_starts += 1;
                self.on_fresh_starts += meter.nodes();
                if let Some(found) = found.filter(|it| it.pushes() < bracket.ceiling() as usize) {
                    self.widening = Widening::new(self.fresh_starts as u64);
                    bracket.offer(found);
                }
                true
            }
        }
    }
}

/// A solution that begins with `opening`, if one is found within so many `nodes`.
fn finish(puzzle: &Puzzle, opening: &[Push], nodes: u64, meter: &Meter) -> Option<Solution> {
    let (steps, position) = Push::joined(puzzle, opening)?;
    let rest = find::any_solution(&position, &meter.part(None, Some(nodes))).ok()??;
    let moves = steps.iter().chain(rest.steps()).map(|step| step.direction);
    Solution::new(puzzle, moves).ok()
}

/// Shortens `solution` for as long as it has a chance to get under `ceiling`.
fn promote(puzzle: &Puzzle, mut solution: Solution, ceiling: usize, meter: &Meter) -> Solution {
    let (mut widening, started) = (Widening::new(0), meter.nodes());
    for (nodes, percent) in HEATS {
        while meter.nodes() < started + nodes && !widening.is_over() {
            solution = widening.once(puzzle, solution, Metric::Pushes, meter);
        }
        if solution.pushes() * 100 > ceiling.saturating_mul(100 + percent) {
            break;
        }
    }
    solution
}
