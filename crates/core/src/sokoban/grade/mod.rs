//! How hard a level is for people, and what its best solution is like. See `docs/measuring.md`.
//!
//! ```
//! use pushpack_core::Budget;
//! use pushpack_core::sokoban::Puzzle;
//! use pushpack_core::sokoban::grade::{grade, needs};
//!
//! let puzzle = Puzzle::new(&"######|#    #|#@$  #|#   .#|######".parse()?)?;
//! let graded = grade(&puzzle, &Budget::default()).expect("it can be solved");
//! assert!(graded.optimal && graded.difficulty < 20.0);
//! let solution = graded.solution.unwrap();
//! assert_eq!(solution.pushes(), 3);
//! assert_eq!(needs(&puzzle, &solution, &Budget::default()).proved, "turn".parse()?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod counts;
mod distance;
mod ideas;
mod model;
mod needs;
mod player;
#[cfg(test)]
mod tests;

use pushpack_format::{Cell, Map, Transform};
use web_time::Instant;

pub(crate) use self::counts::Counts;
pub use self::counts::{idle_boxes, unused_floor};
pub(crate) use self::distance::distance;
pub use self::ideas::{Idea, Ideas, UnknownIdea};
use self::model::Factors;
pub use self::needs::{Needs, needs};
use super::{Metric, Options, Puzzle, Solution, normalize, optimize, solve};
use crate::meter::Meter;
use crate::{Budget, Limit, Outcome};

/// The nodes of the search where the budget sets none: a few seconds.
const DEFAULT_NODES: u64 = 16_000_000;
/// With more boxes a proof is rare, and gets a smaller part of the nodes.
const PROVABLE_BOXES: usize = 12;
const PLAYABLE: &str = "the floor and what stands on it stay as they are";

/// What [`grade`] says of a level.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Grade {
    /// From 0 to 100, in tenths. It is an estimate unless the solution is `optimal`.
    pub difficulty: f64,
    /// The solution with the fewest pushes, and then moves, that the search found.
    pub solution: Option<Solution>,
    /// Whether it is proved that there is no better solution.
    pub optimal: bool,
    /// What ended the search, if it was not a proof.
    pub limit: Option<Limit>,
    factors: Factors,
}

impl Grade {
    /// The names and values of what the difficulty is made of. The set may change with the model.
    pub fn factors(&self) -> impl Iterator<Item = (&'static str, f64)> + use<> {
        self.factors.named()
    }
}

/// Searches for a solution with the fewest pushes, and grades the level by it and by how simulated
/// players fare. `None` if it is proved that there is no solution.
///
/// The search uses one thread, and a fixed number of nodes unless `budget` sets another. So the
/// grade is the same on every run and platform, and however the level is turned or decorated,
/// unless a limit on time or memory ends the search.
pub fn grade(puzzle: &Puzzle, budget: &Budget) -> Option<Grade> {
    let (standard, transform) = standard_form(puzzle);
    let (found, limit) = match search(&standard, budget) {
        Outcome::Solved { solution, .. } => (Some(solution), None),
        Outcome::Stopped { best, limit, .. } => (best, Some(limit)),
        Outcome::Unsolvable => return None,
    };
    let factors = Factors::new(&standard, found.as_ref());
    let turned_back = |found: Solution| {
        let moves =
            (found.steps().iter()).map(|step| transform.inverse().direction(step.direction));
        Solution::new(puzzle, moves).expect("the same moves win in the standard form")
    };
    Some(Grade {
        difficulty: factors.difficulty(),
        solution: found.map(turned_back),
        optimal: limit.is_none(),
        limit,
        factors,
    })
}

/// One puzzle for all that differ by turning or decoration, and how `puzzle` was turned for it.
/// Without it, ties between solutions and the players' draws would fall differently for each.
fn standard_form(puzzle: &Puzzle) -> (Puzzle, Transform) {
    standard_turn(&Puzzle::new(&normalize(&puzzle.to_map())).expect(PLAYABLE))
}

/// The same, but a box that is stuck on its goal stays one, and its goal counts as the nearest.
fn standard_turn(plain: &Puzzle) -> (Puzzle, Transform) {
    let walled = |(&cell, &is_inside)| if is_inside { cell } else { Cell::Wall };
    let cells: Vec<Cell> = plain.cells.iter().zip(&plain.inside).map(walled).collect();
    let turned = Transform::ALL.map(|turn| (turn.squares(plain.width(), &cells), turn));
    let ((width, cells), transform) = turned.into_iter().min().expect("there are eight");
    let map = Map::new(width, cells).expect(PLAYABLE);
    (Puzzle::new(&map).expect(PLAYABLE), transform)
}

/// An optimal search. Failing a proof, the best solution so far is shortened; and if there is none, a
/// longer search looks for any. `Solved` is always optimal.
fn search(puzzle: &Puzzle, budget: &Budget) -> Outcome<Solution> {
    let started = Instant::now();
    let nodes = budget.nodes.unwrap_or(DEFAULT_NODES);
    let stage = |nodes| Budget {
        time: budget
            .time
            .map(|time| time.saturating_sub(started.elapsed())),
        ..budget.clone().threads(1).nodes(nodes)
    };
    let options = Options {
        optimal: Some(Metric::Pushes),
        ..Options::default()
    };
    let is_provable = puzzle.boxes().count() <= PROVABLE_BOXES;
    let for_proof = nodes / if is_provable { 4 } else { 32 };
    let rough = match solve(puzzle, &options, &stage(for_proof)) {
        Outcome::Stopped {
            limit: Limit::Nodes,
            best,
            ..
        } => best,
        ended => return ended,
    };
    let rough = match rough {
        Some(rough) => rough,
        None => match solve(puzzle, &Options::default(), &stage(nodes / 4 * 3)) {
            Outcome::Solved { solution, .. } => solution,
            unsolved => return unsolved,
        },
    };
    match optimize(puzzle, &rough, Metric::Pushes, &stage(nodes / 16)) {
        Outcome::Solved {
            solution,
            optimal: false,
        } => Outcome::Stopped {
            // The optimizer does not say what stopped it.
            limit: Meter::new(&stage(1)).spend(0).err().unwrap_or(Limit::Nodes),
            best: Some(solution),
            lower_bound: None,
        },
        proved => proved,
    }
}
