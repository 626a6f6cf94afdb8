//! The measures that need a search.

use super::{Key, Value};
use crate::play::{Puzzle, Solution};
use crate::sokoban::grade::{self, Counts, Needs};
use crate::{Budget, Outcome, Point, sokoban, tiles};

/// The nodes of a search on a tile board where the budget sets none.
const TILE_NODES: u64 = 10_000_000;

/// What a search found out. By default, nothing.
#[derive(Clone, Debug, Default)]
pub(super) struct Graded {
    solvable: Option<bool>,
    optimal: Option<bool>,
    difficulty: Option<f64>,
    pub solution: Option<Solution>,
    box_lines: Option<usize>,
    box_changes: Option<usize>,
    detour: Option<usize>,
    unused_floor: Option<Vec<Point>>,
    idle_boxes: Option<Vec<Point>>,
    needs: Option<Needs>,
}

impl Graded {
    pub fn new(puzzle: &Puzzle, budget: &Budget) -> Self {
        let mut graded = match puzzle {
            Puzzle::Sokoban(puzzle) => Self::sokoban(puzzle, budget),
            Puzzle::Tiles(puzzle) => Self::tiles(puzzle, budget),
        };
        // Such a level is there to be played in a circle, which is not easy and is not graded.
        graded.difficulty.take_if(|_| puzzle.is_solved());
        graded
    }

    fn sokoban(puzzle: &sokoban::Puzzle, budget: &Budget) -> Self {
        let Some(grade) = grade::grade(puzzle, budget) else {
            return Self::unsolvable();
        };
        let estimate = Self {
            optimal: Some(grade.optimal),
            difficulty: Some(grade.difficulty),
            ..Self::default()
        };
        let Some(solution) = grade.solution else {
            return estimate;
        };
        let counts = Counts::new(puzzle, &solution);
        Self {
            solvable: Some(true),
            box_lines: Some(counts.box_lines),
            box_changes: Some(counts.box_changes),
            detour: Some(counts.detour),
            unused_floor: Some(grade::unused_floor(puzzle, &solution)),
            idle_boxes: Some(grade::idle_boxes(puzzle, &solution)),
            solution: Some(solution.into()),
            ..estimate
        }
    }

    fn tiles(puzzle: &tiles::Puzzle, budget: &Budget) -> Self {
        let nodes = budget.nodes.unwrap_or(TILE_NODES);
        let budget = budget.clone().threads(1).nodes(nodes);
        // A shared solver would answer by the tables that earlier boards have earned.
        let outcome = tiles::Solver::new().solve(puzzle, &tiles::Options::default(), &budget);
        let Outcome::Solved { solution, optimal } = outcome else {
            return Self::unsolvable();
        };
        Self {
            solvable: Some(true),
            optimal: Some(optimal),
            difficulty: Some(tile_difficulty(solution.moves())),
            detour: Some(solution.moves() - puzzle.manhattan()),
            solution: Some(solution.into()),
            ..Self::default()
        }
    }

    /// Runs the searches for the ideas, unless that was done or no solution is known.
    pub fn prove_needs(&mut self, puzzle: &Puzzle, budget: &Budget) {
        if let (Puzzle::Sokoban(puzzle), Some(Solution::Sokoban(solution))) =
            (puzzle, &self.solution)
        {
            (self.needs).get_or_insert_with(|| grade::needs(puzzle, solution, budget));
        }
    }

    fn unsolvable() -> Self {
        Self {
            solvable: Some(false),
            ..Self::default()
        }
    }

    pub fn get(&self, key: Key) -> Value {
        let length = self.solution.as_ref().map(Solution::length);
        match key {
            Key::Solvable => self.solvable.into(),
            Key::Optimal => self.optimal.into(),
            Key::Difficulty => self.difficulty.into(),
            Key::Moves => length.map(|length| length.moves).into(),
            Key::Pushes => length.and_then(|length| length.pushes).into(),
            Key::MultiTileMoves => length.and_then(|length| length.multi_tile_moves).into(),
            Key::BoxLines => self.box_lines.into(),
            Key::BoxChanges => self.box_changes.into(),
            Key::Detour => self.detour.into(),
            Key::Needs => self.needs.map(|needs| needs.proved).into(),
            Key::MayNeed => self.needs.map(|needs| needs.undecided).into(),
            _ => self.squares(key).map(<[Point]>::len).into(),
        }
    }

    pub fn squares(&self, key: Key) -> Option<&[Point]> {
        match key {
            Key::UnusedFloor => self.unused_floor.as_deref(),
            Key::IdleBoxes => self.idle_boxes.as_deref(),
            _ => None,
        }
    }
}

/// There are no data on people and tile boards, so this only puts the moves on a scale from 0 to
/// 100, on which 100 moves are 50.
fn tile_difficulty(moves: usize) -> f64 {
    let root = (moves as f64).sqrt();
    (1000.0 * root / (root + 10.0)).round() / 10.0
}
