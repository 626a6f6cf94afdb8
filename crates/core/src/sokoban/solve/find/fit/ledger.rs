//! What the whole solver and each kind of strategy make of a level.

use crate::Budget;
use crate::meter::Meter;
use crate::sokoban::solve::find::strategies::Kind;
use crate::sokoban::solve::find::{any_solution, search_by};
use crate::sokoban::{Puzzle, Solution};

/// A level that takes less work says little about the guidance.
const SLOW_WORK: u64 = 60_000;
/// The later runs on a slow level get twice the work of the first, within these bounds.
const ALLOWANCES: [u64; 2] = [250_000, 2_000_000];

/// A level, with the solutions found for it.
#[derive(Debug)]
pub struct Record {
    pub(super) puzzle: Puzzle,
    pub(super) solutions: Vec<Solution>,
    /// The work that a run on it is allowed, if it is slow.
    pub(super) allowance: Option<u64>,
    /// The kinds that solve it alone within that.
    pub(super) winners: Vec<Kind>,
}

impl Record {
    /// Solves `puzzle` within `work`. If that is slow but succeeds, each kind has a try alone.
    pub fn new(puzzle: Puzzle, work: u64) -> Self {
        let (solution, spent) = run(&puzzle, None, work).unzip();
        let [least, most] = ALLOWANCES;
        let slow = spent.filter(|&spent| spent > SLOW_WORK);
        let allowance = slow.map(|spent| (2 * spent).clamp(least, most));
        let alone = |kind| Some((kind, run(&puzzle, Some(kind), allowance?)?.0));
        let (winners, mut solutions): (_, Vec<_>) = Kind::ALL.into_iter().filter_map(alone).unzip();
        solutions.extend(solution);
        Self {
            puzzle,
            solutions,
            allowance,
            winners,
        }
    }

    /// Whether the whole solver solved it.
    pub fn is_solved(&self) -> bool {
        !self.solutions.is_empty()
    }

    /// If it is slow: the name of each kind of strategy, and whether that solves it alone.
    pub fn alone(&self) -> Option<impl Iterator<Item = (String, bool)>> {
        let entry = |kind| (format!("{kind:?}"), self.winners.contains(&kind));
        self.allowance.map(|_| Kind::ALL.into_iter().map(entry))
    }
}

/// The solution that one `kind` of strategy, or the whole solver, finds within `work`, and the work
/// that it took.
pub(super) fn run(puzzle: &Puzzle, kind: Option<Kind>, work: u64) -> Option<(Solution, u64)> {
    let budget = Budget::default().threads(1).nodes(work);
    let meter = Meter::new(&budget);
    let solution = match kind {
        Some(kind) => search_by(puzzle, kind, &meter)?.ok()?.solution(puzzle),
        None => any_solution(puzzle, &meter).ok()?,
    };
    Some((solution?, meter.nodes()))
}
