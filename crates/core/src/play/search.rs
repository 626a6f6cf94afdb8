//! Solving and shortening either puzzle.

use std::time::Duration;

use super::{Metric, Options, Puzzle, Reason, Solution};
use crate::sokoban::analysis::lost;
use crate::{Budget, Outcome, Statistics, sokoban, tiles};

/// The end of a search, and what it cost.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use]
pub struct Answer {
    /// What was found.
    pub outcome: Outcome<Solution>,
    /// What the outcome's `optimal` and `lower_bound` count.
    pub metric: Metric,
    /// Whether the level starts solved, and only solutions with a push were considered.
    pub circular: bool,
    /// The nodes and the time spent.
    pub statistics: Statistics,
}

impl Answer {
    /// The metric by which the solution is proved shortest, if it is.
    pub fn proof(&self) -> Option<Metric> {
        matches!(self.outcome, Outcome::Solved { optimal: true, .. }).then_some(self.metric)
    }
}

impl Puzzle {
    /// Searches as [`sokoban::solve`] or [`tiles::Solver::solve`] does.
    pub fn solve(&self, options: &Options, tile_solver: &tiles::Solver, budget: &Budget) -> Answer {
        self.solve_from(None, options, tile_solver, budget)
    }

    /// The same, where a proof of the pushes ends as soon as its bound meets the `known` solution.
    pub(crate) fn solve_from(
        &self,
        known: Option<&Solution>,
        options: &Options,
        tile_solver: &tiles::Solver,
        budget: &Budget,
    ) -> Answer {
        let mut metric = self.metric(options.optimal.unwrap_or(Metric::Moves));
        let (outcome, statistics) = budget.measure(|budget| match self {
            Self::Sokoban(puzzle) if metric == Metric::PushesAlone && !puzzle.is_solved() => {
                let known = match known {
                    Some(Solution::Sokoban(known)) => Some(known),
                    _ => None,
                };
                let (outcome, has_tie_break) = sokoban::fewest_pushes(puzzle, known, budget);
                if has_tie_break {
                    metric = Metric::Pushes;
                }
                outcome.map(Solution::from)
            }
            Self::Sokoban(puzzle) => {
                metric = metric.with_tie_break();
                sokoban::solve(puzzle, options, budget).map(Solution::from)
            }
            Self::Tiles(puzzle) if metric == Metric::MultiTile => {
                (tile_solver.fewest_multi_tile_moves(puzzle, budget)).map(Solution::from)
            }
            Self::Tiles(puzzle) => {
                let optimal = options.optimal.is_some();
                let outcome = tile_solver.solve(puzzle, &tiles::Options { optimal }, budget);
                outcome.map(Solution::from)
            }
        });
        Answer {
            outcome,
            metric,
            circular: options.circular && self.can_be_circular(),
            statistics,
        }
    }

    /// Shortens `solution` as [`sokoban::optimize`] or [`tiles::Solver::optimize`] does. One that
    /// is for another puzzle is set aside, and the answer is that of [`solve`](Self::solve).
    pub fn optimize(
        &self,
        solution: &Solution,
        metric: Metric,
        tile_solver: &tiles::Solver,
        budget: &Budget,
    ) -> Answer {
        let (outcome, statistics) = match (self, solution) {
            (Self::Sokoban(puzzle), Solution::Sokoban(given)) if given.solves(puzzle) => budget
                .measure(|budget| sokoban::optimize(puzzle, given, metric, budget).map(Into::into)),
            (Self::Tiles(puzzle), Solution::Tiles(given)) => {
                budget.measure(|budget| tile_solver.optimize(puzzle, given, budget).map(Into::into))
            }
            _ => return self.solve(&Options::default(), tile_solver, budget),
        };
        Answer {
            outcome,
            metric: self.metric(metric.with_tie_break()),
            circular: self.is_circular(solution),
            statistics,
        }
    }

    /// Why the position cannot be solved, if that shows without a search: a box on a dead square,
    /// a frozen box, boxes and goals that cannot be paired, or the parity of tiles.
    ///
    /// ```
    /// use pushpack_core::play::{Puzzle, ReasonKind};
    /// use pushpack_core::{Point, sokoban};
    ///
    /// let puzzle = Puzzle::from(sokoban::Puzzle::new(&"#####|#$@.#|#####".parse()?)?);
    /// let reason = puzzle.why_lost().unwrap();
    /// assert_eq!((reason.kind, reason.squares[0]), (ReasonKind::DeadSquare, Point::new(1, 1)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn why_lost(&self) -> Option<Reason> {
        match self {
            Self::Sokoban(puzzle) => lost::without_search(puzzle),
            Self::Tiles(puzzle) => tiles::parity::why_lost(puzzle),
        }
    }

    /// As [`why_lost`](Self::why_lost), or else the fewest boxes that are still lost with all
    /// others taken away. It is `None` if the position can be solved, or `budget` ends first.
    ///
    /// About a second at most goes into finding fewer boxes. If it takes them all, the level is
    /// proved unsolvable once more.
    pub fn why_unsolvable(&self, budget: &Budget) -> Option<Reason> {
        match self {
            Self::Sokoban(puzzle) => lost::by_search(puzzle, budget),
            Self::Tiles(puzzle) => tiles::parity::why_lost(puzzle),
        }
    }

    /// A time limit for a user who gave none. It is a minute, or a second where any solution of a
    /// tile board will do, since that search has an answer at once and only improves it.
    pub(crate) fn default_time(&self, options: &Options) -> Duration {
        match (self, options.optimal) {
            (Self::Tiles(_), None) => Duration::from_secs(1),
            _ => Duration::from_secs(60),
        }
    }

    /// Whether `solution` moves the boxes of a level that starts solved, and brings them back.
    pub fn is_circular(&self, solution: &Solution) -> bool {
        self.can_be_circular() && solution.length().pushes.is_some_and(|pushes| pushes > 0)
    }

    pub(super) fn can_be_circular(&self) -> bool {
        matches!(self, Self::Sokoban(puzzle) if puzzle.is_solved())
    }

    /// The counts by which a solution of this puzzle can be a record.
    pub(crate) fn metrics(&self) -> [Metric; 2] {
        match self {
            Self::Sokoban(_) => Metric::BOTH,
            Self::Tiles(_) => [Metric::Moves, Metric::MultiTile],
        }
    }

    /// `wanted` as it applies here. The other puzzle's counts stand for moves.
    pub(crate) fn metric(&self, wanted: Metric) -> Metric {
        let is_ours = (wanted == Metric::MultiTile) == matches!(self, Self::Tiles(_));
        if is_ours { wanted } else { Metric::Moves }
    }
}
