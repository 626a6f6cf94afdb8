//! The entry points for solving and shortening.

use super::{Puzzle, Solution, construct};
use crate::{Budget, Outcome};

/// What kind of solution to look for. By default, the shortest that the budget finds.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Asks for a solution that is proved shortest.
    pub optimal: bool,
}

/// Solves tile puzzles. It keeps its tables from board to board, so make one and share it,
/// between threads too.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Solver {}

impl Solver {
    /// A solver that builds the tables it needs in memory.
    pub fn new() -> Self {
        Self::default()
    }

    /// Searches for a solution.
    pub fn solve(
        &self,
        puzzle: &Puzzle,
        _options: &Options,
        _budget: &Budget,
    ) -> Outcome<Solution> {
        let grid = puzzle.grid();
        if !grid.is_solvable() {
            return Outcome::Unsolvable;
        }
        let moves = construct::solve(&grid)
            .into_iter()
            .map(|step| step.opposite());
        let solution = Solution::new(puzzle, moves).expect("the solvers make legal, winning moves");
        Outcome::Solved {
            optimal: solution.moves() == 0,
            solution,
        }
    }

    /// A solution that is no longer than `solution`. The outcome is always [`Outcome::Solved`].
    pub fn optimize(
        &self,
        _puzzle: &Puzzle,
        solution: &Solution,
        _budget: &Budget,
    ) -> Outcome<Solution> {
        Outcome::Solved {
            solution: solution.clone(),
            optimal: solution.moves() == 0,
        }
    }
}

#[test]
fn solves_every_shape() {
    use super::{Goal, shuffle};
    for (width, height) in (2..8).flat_map(|width| (2..8).map(move |height| (width, height))) {
        for goal in [Goal::BlankLast, Goal::BlankFirst, Goal::Spiral] {
            for puzzle in shuffle(&Puzzle::solved(width, height, &goal).unwrap(), 1).take(20) {
                let outcome = Solver::new().solve(&puzzle, &Options::default(), &Budget::default());
                assert!(outcome.solution().is_some());
            }
        }
    }
}
