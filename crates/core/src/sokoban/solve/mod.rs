//! The entry points for solving and shortening, and how they share a budget among the searches.

mod circular;
pub(super) mod exact;
pub(super) mod find;
mod pushes;
pub(super) mod shorten;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use super::{Metric, Puzzle, Solution};
use crate::meter::Meter;
use crate::{Budget, Limit, Outcome};

/// A level of up to this many boxes and squares may be solved optimally in no time.
const TINY_BOXES: usize = 5;
const TINY_SQUARES: usize = 64;
/// With more boxes, the optimizer's time is better spent on shortening than on a proof.
const PROVABLE_BOXES: usize = 10;
/// With more boxes, the fewest moves among the fewest pushes can seldom be proved.
const TIE_BREAK_BOXES: usize = 12;

/// A stage's limits: one part in `share` of what is left of the budget, and at most `nodes`.
/// They are rules of thumb, which keep a stage that fails cheap beside the last one.
#[derive(Clone, Copy)]
struct Stage {
    share: u32,
    nodes: u64,
}

impl Stage {
    /// The optimal search that any solve of a tiny level begins with.
    const QUICK_PROOF: Self = Self {
        share: 4,
        nodes: 4_000,
    };
    /// Taking the detours out of a solution.
    const POLISH: Self = Self {
        share: 10,
        nodes: 60_000,
    };
    /// An optimal search that spares an easy level all other stages.
    const EASY_PROOF: Self = Self {
        share: 10,
        nodes: 250_000,
    };
    /// The search for any solution, to have something to show at a limit.
    const FALLBACK: Self = Self {
        share: 4,
        nodes: 50_000_000,
    };
    /// Shortening, to have a good solution before a proof is tried.
    const FIRST_SHORTENING: Self = Self {
        share: 10,
        nodes: 200_000,
    };
    /// The optimal search that may end the optimizer early.
    const LAST_PROOF: Self = Self {
        share: 12,
        nodes: 10_000_000,
    };
    /// The proof of the pushes alone, where the moves among them matter too.
    const PUSHES_FIRST: Self = Self {
        share: 2,
        nodes: u64::MAX,
    };
    /// Shortening the walks of a solution whose pushes are proved.
    const FEWER_MOVES: Self = Self {
        share: 4,
        nodes: 1_000_000,
    };
    /// The proof of the moves once the pushes are proved, on a small level and on a large one.
    const TIE_BREAK: [Self; 2] = [
        Self {
            share: 1,
            nodes: 20_000_000,
        },
        Self {
            share: 2,
            nodes: 1_000_000,
        },
    ];

    fn of<'a>(self, meter: &'a Meter) -> Meter<'a> {
        let time = meter.time_left().map(|left| left / self.share);
        let nodes = meter
            .nodes_left()
            .map_or(u64::MAX, |left| left / u64::from(self.share));
        meter.part(time, Some(nodes.min(self.nodes)))
    }
}

/// What kind of solution to look for. By default, any.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Asks for a solution that is proved shortest by this metric.
    pub optimal: Option<Metric>,
    /// Asks for at least one push, even if the level starts solved.
    pub circular: bool,
}

/// Searches for a solution.
///
/// By default it is the first one found, less its detours; if the outcome calls it optimal, that is
/// by [`Metric::Moves`]. With [`Options::optimal`] it is solved only once it is proved optimal, and
/// [`Outcome::Stopped`] has the best solution found and a bound on the metric's first count.
///
/// ```
/// use pushpack_core::Budget;
/// use pushpack_core::sokoban::{self, Metric, Options, Puzzle};
///
/// let puzzle = Puzzle::new(&"######|#    #|#@$  #|#   .#|######".parse()?)?;
/// let mut options = Options::default();
/// options.optimal = Some(Metric::Pushes);
/// let outcome = sokoban::solve(&puzzle, &options, &Budget::default());
/// assert_eq!(outcome.solution().unwrap().to_string(), "RRurD");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve(puzzle: &Puzzle, options: &Options, budget: &Budget) -> Outcome<Solution> {
    let meter = Meter::new(budget);
    match options.optimal {
        _ if puzzle.is_solved() && !options.circular => stay_put(puzzle),
        Some(Metric::PushesAlone) if !puzzle.is_solved() => fewest_pushes(puzzle, None, budget).0,
        Some(metric) => solve_optimally(puzzle, metric.with_tie_break(), &meter),
        None => solve_somehow(puzzle, &meter),
    }
}

/// The search for [`Metric::PushesAlone`], from a solution that is `known`, if any. The moves among
/// the fewest pushes get a bounded effort, and the flag says whether they are proved too.
pub(crate) fn fewest_pushes(
    puzzle: &Puzzle,
    known: Option<&Solution>,
    budget: &Budget,
) -> (Outcome<Solution>, bool) {
    let (meter, metric) = (Meter::new(budget), Metric::Pushes);
    let (met, bound) = match exact::search(puzzle, metric, None, &Stage::EASY_PROOF.of(&meter)) {
        Outcome::Stopped {
            best, lower_bound, ..
        } => (best, lower_bound),
        settled => {
            let is_solved = settled.solution().is_some();
            return (settled, is_solved);
        }
    };
    let moves = known.map(|known| known.steps().iter().map(|step| step.direction));
    let known = moves.and_then(|moves| Solution::new(puzzle, moves).ok());
    let known = known
        .into_iter()
        .chain(met)
        .min_by_key(|it| it.cost(metric));
    let rough = match pushes::search(puzzle, known, &meter) {
        Outcome::Solved { solution, .. } => solution,
        unsolved => return (with_bound(unsolved, bound), false),
    };
    meter.show(Some(rough.pushes()), Some(rough.pushes()));
    let short = shorten(puzzle, rough, metric, &Stage::FEWER_MOVES.of(&meter));
    let stage = Stage::TIE_BREAK[usize::from(puzzle.boxes().count() > TIE_BREAK_BOXES)];
    match exact::search(puzzle, metric, Some(short), &stage.of(&meter)) {
        Outcome::Stopped { best, .. } => {
            let solution = best.expect("the known solution is kept");
            let optimal = true;
            (Outcome::Solved { solution, optimal }, false)
        }
        proved => (proved, true),
    }
}

/// Shortens `solution` by `metric` until the budget is spent, the result is proved optimal, or long
/// searching has stopped to gain. The outcome is always [`Outcome::Solved`], and never longer.
///
/// If the level starts solved, a solution with a push keeps at least one. One that is for another
/// puzzle is set aside, and the outcome is that of [`solve`].
///
/// ```
/// use pushpack_core::Budget;
/// use pushpack_core::Direction::{Left, Right};
/// use pushpack_core::sokoban::{self, Metric, Puzzle, Solution};
///
/// let puzzle = Puzzle::new(&"######|# @$.#|######".parse()?)?;
/// let rough = Solution::new(&puzzle, [Left, Right, Right]).unwrap();
/// let outcome = sokoban::optimize(&puzzle, &rough, Metric::Moves, &Budget::default());
/// assert_eq!(outcome.solution().unwrap().to_string(), "R");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn optimize(
    puzzle: &Puzzle,
    solution: &Solution,
    metric: Metric,
    budget: &Budget,
) -> Outcome<Solution> {
    let (meter, metric) = (Meter::new(budget), metric.with_tie_break());
    let moves = solution.steps().iter().map(|step| step.direction);
    let Ok(solution) = Solution::new(puzzle, moves) else {
        return solve(puzzle, &Options::default(), budget);
    };
    if solution.pushes() == 0 {
        return stay_put(puzzle);
    }
    let prove = |known: Solution, stage: Stage| match exact::search(
        puzzle,
        metric,
        Some(known),
        &stage.of(&meter),
    ) {
        Outcome::Stopped { best, .. } => {
            ControlFlow::Continue(best.expect("the known solution is kept"))
        }
        proved => ControlFlow::Break(proved),
    };
    let stages = || {
        let mut best = prove(solution, Stage::EASY_PROOF)?;
        if puzzle.boxes().count() <= PROVABLE_BOXES {
            best = prove(
                shorten(puzzle, best, metric, &Stage::FIRST_SHORTENING.of(&meter)),
                Stage::LAST_PROOF,
            )?;
        } else if starts_with_pushes(puzzle, metric) {
            let outcome = pushes::search(puzzle, Some(best), &Stage::PUSHES_FIRST.of(&meter));
            best = outcome
                .solution()
                .expect("the known solution is kept")
                .clone();
        }
        ControlFlow::Continue(shorten(puzzle, best, metric, &meter))
    };
    match stages() {
        ControlFlow::Break(proved) => proved,
        ControlFlow::Continue(solution) => Outcome::Solved {
            solution,
            optimal: false,
        },
    }
}

fn stay_put(puzzle: &Puzzle) -> Outcome<Solution> {
    let solution = Solution::new(puzzle, []).expect("the level starts solved");
    Outcome::Solved {
        solution,
        optimal: true,
    }
}

fn solve_somehow(puzzle: &Puzzle, meter: &Meter) -> Outcome<Solution> {
    if puzzle.boxes().count() <= TINY_BOXES && puzzle.floor().count() <= TINY_SQUARES {
        match exact::search(puzzle, Metric::Moves, None, &Stage::QUICK_PROOF.of(meter)) {
            Outcome::Stopped { .. } => {}
            settled => return settled,
        }
    }
    match find(puzzle, meter) {
        Ok(Some(rough)) => {
            let polish =
                |puzzle: &Puzzle, rough| shorten::polish(puzzle, rough, &Stage::POLISH.of(meter));
            Outcome::Solved {
                solution: circular::keeping_a_push(puzzle, rough, polish),
                optimal: false,
            }
        }
        Ok(None) => Outcome::Unsolvable,
        Err(limit) => Outcome::stopped(limit),
    }
}

fn solve_optimally(puzzle: &Puzzle, metric: Metric, meter: &Meter) -> Outcome<Solution> {
    let (mut met, mut bound) =
        match exact::search(puzzle, metric, None, &Stage::EASY_PROOF.of(meter)) {
            Outcome::Stopped {
                best, lower_bound, ..
            } => (best, lower_bound),
            settled => return settled,
        };
    if starts_with_pushes(puzzle, metric) {
        match pushes::search(puzzle, met, &Stage::PUSHES_FIRST.of(meter)) {
            Outcome::Solved { solution, .. } => {
                (bound, met) = (Some(solution.pushes()), Some(solution))
            }
            Outcome::Unsolvable => return Outcome::Unsolvable,
            Outcome::Stopped {
                best, lower_bound, ..
            } => (met, bound) = (best, bound.max(lower_bound)),
        }
    }
    meter.show(bound, met.as_ref().map(|met| met.cost(metric).0));
    let found = match met.map_or_else(
        || find(puzzle, &Stage::FALLBACK.of(meter)),
        |met| Ok(Some(met)),
    ) {
        Ok(None) => return Outcome::Unsolvable,
        found => found.ok().flatten(),
    };
    let known =
        found.map(|rough| shorten(puzzle, rough, metric, &Stage::FIRST_SHORTENING.of(meter)));
    with_bound(exact::search(puzzle, metric, known, meter), bound)
}

/// Whether it pays to settle the pushes by themselves before the moves are looked at.
fn starts_with_pushes(puzzle: &Puzzle, metric: Metric) -> bool {
    metric == Metric::Pushes && puzzle.boxes().count() > TIE_BREAK_BOXES && !puzzle.is_solved()
}

/// `outcome`, with a `bound` from an earlier stage if that is the higher.
fn with_bound(mut outcome: Outcome<Solution>, bound: Option<usize>) -> Outcome<Solution> {
    if let Outcome::Stopped { lower_bound, .. } = &mut outcome {
        *lower_bound = bound.max(*lower_bound);
    }
    outcome
}

/// Some solution with a push, or `None` if it is proved that there is none.
fn find(puzzle: &Puzzle, meter: &Meter) -> Result<Option<Solution>, Limit> {
    if puzzle.is_solved() {
        circular::any_solution(puzzle, meter)
    } else {
        find::any_solution(puzzle, meter)
    }
}

fn shorten(puzzle: &Puzzle, solution: Solution, metric: Metric, meter: &Meter) -> Solution {
    circular::keeping_a_push(puzzle, solution, |puzzle, solution| {
        shorten::thoroughly(puzzle, solution, metric, meter)
    })
}
