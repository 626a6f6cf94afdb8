//! From a solvable position to a level that is fit to hand out.

use pushpack_format::{Cell, Map};

use crate::sokoban::grade::{Counts, Ideas, idle_boxes, unused_floor};
use crate::sokoban::{Metric, Options, Puzzle, Solution, normalize, optimize, solve};
use crate::{Budget, Outcome};

/// A level that the generator made.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Generated {
    /// Its place in the whole set, from 1.
    pub number: u64,
    /// The start.
    pub puzzle: Puzzle,
    /// The shortest solution found.
    pub solution: Solution,
    /// Whether it is proved that no solution has fewer pushes; or fewer moves, if those were ordered.
    pub optimal: bool,
    /// Its grade, if the options asked for a difficulty or a rising set.
    pub difficulty: Option<f64>,
    /// The ideas that it is proved to need, if the options asked for some or for a rising set.
    pub needs: Ideas,
    /// Those of them that no earlier level of a rising set needs.
    pub teaches: Ideas,
    /// Set if the solution is proved shortest by both counts, in this order.
    pub(crate) proof: Option<Metric>,
}

impl Generated {
    /// Shortens the solution within `budget`.
    pub(super) fn shorten(&mut self, budget: &Budget) {
        let outcome = optimize(&self.puzzle, &self.solution, Metric::Pushes, budget);
        if let Outcome::Solved { solution, optimal } = outcome {
            self.solution = solution;
            self.proof = optimal.then_some(Metric::Pushes);
            self.optimal |= optimal || self.least_pushes() == self.solution.pushes();
        }
    }

    /// Takes a solution of the fewest moves, and starts where only `most` of them are left. The rest
    /// of a shortest solution is shortest too. `None` if `budget` ends first.
    pub(super) fn within_moves(mut self, most: usize, budget: &Budget) -> Option<Self> {
        let solution = shortest(&self.puzzle, Metric::Moves, budget)?;
        let mut moves = solution.steps().iter().map(|step| step.direction);
        for direction in moves.by_ref().take(solution.moves().saturating_sub(most)) {
            self.puzzle.step(direction);
        }
        self.solution = Solution::new(&self.puzzle, moves).ok()?;
        (self.optimal, self.proof) = (true, Some(Metric::Moves));
        Some(self)
    }

    /// A number of pushes that no solution is under.
    pub(super) fn least_pushes(&self) -> usize {
        match self.optimal {
            true => self.solution.pushes(),
            false => self.solution.pushes() - Counts::new(&self.puzzle, &self.solution).detour,
        }
    }

    /// Turns the floor that the solution never enters into wall if the level is to be `tight`, and
    /// drops the walls that touch no floor. The solution still wins, and none gets shorter. Every
    /// box must move.
    pub(super) fn trim(&mut self, tight: bool) {
        let mut cells = self.puzzle.cells.clone();
        let spare = tight.then(|| unused_floor(&self.puzzle, &self.solution));
        for point in spare.unwrap_or_default() {
            cells[point.y * self.puzzle.width() + point.x] = Cell::Wall;
        }
        let map = Map::new(self.puzzle.width(), cells).expect("the map keeps its size");
        self.puzzle = Puzzle::new(&normalize(&map)).expect("all that the solution needs is left");
    }

    /// Whether every box moves, at most `most_on_goals` start on goals, and the level is one puzzle.
    pub(super) fn is_sound(&self, most_on_goals: usize) -> bool {
        let on_goals = self
            .puzzle
            .cells
            .iter()
            .filter(|&&cell| cell == Cell::BoxOnGoal);
        on_goals.count() <= most_on_goals
            && idle_boxes(&self.puzzle, &self.solution).is_empty()
            && is_one_puzzle(&self.puzzle, &self.solution)
    }
}

/// A solution that is proved shortest by `metric` within `budget`.
pub(super) fn shortest(puzzle: &Puzzle, metric: Metric, budget: &Budget) -> Option<Solution> {
    let options = Options {
        optimal: Some(metric),
        ..Options::default()
    };
    match solve(puzzle, &options, budget) {
        Outcome::Solved { solution, .. } => Some(solution),
        _ => None,
    }
}

/// Whether all boxes are linked in `solution`. Two are linked if one stands, at any time, on a
/// square that the other is pushed over or pushed from.
pub(super) fn is_one_puzzle(puzzle: &Puzzle, solution: &Solution) -> bool {
    let mut position = puzzle.clone();
    // For each box: the squares that it stands on in turn, and those that it is pushed from.
    let start = |point| (Vec::from_iter(puzzle.square(point)), Vec::new());
    let mut boxes: Vec<(Vec<usize>, Vec<usize>)> = puzzle.boxes().map(start).collect();
    for step in solution.steps() {
        let behind = position.player;
        position.step(step.direction);
        let pushed = boxes
            .iter_mut()
            .find(|(trail, _)| trail.last() == Some(&position.player));
        if let Some((trail, pushed_from)) = pushed {
            trail.push(position.neighbour(position.player, step.direction));
            pushed_from.push(behind);
        }
    }
    let meet = |a: &[usize], b: &[usize]| a.iter().any(|square| b.contains(square));
    let mut linked = Vec::from_iter(boxes.pop());
    while let Some((trail, pushed_from)) = linked.pop() {
        linked.extend(boxes.extract_if(.., |(other, other_from)| {
            meet(&trail, other) || meet(&trail, other_from) || meet(&pushed_from, other)
        }));
    }
    boxes.is_empty()
}
