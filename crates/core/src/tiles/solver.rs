//! The entry points for solving and shortening, and how they share out a budget.

use std::fmt;
use std::time::Duration;

use super::grid::{Grid, Path};
use super::multi_tile;
use super::optimal::{Proof, Prover};
use super::polish::without_returns;
use super::shorten::{Draft, polished};
use super::{Puzzle, Solution, TableStore};
use crate::meter::Meter;
use crate::{Budget, Limit, Outcome};

/// What a search for a short solution spends if the budget sets no end: a second or so.
const DEFAULT_NODES: u64 = 40_000_000;
/// The nodes of the first try at a proof, which settles easy boards at once.
const QUICK_PROOF_NODES: u64 = 2_000;
/// An optimal search starts to look for short solutions too once it has spent this many nodes.
const HARD_NODES: u64 = 2_000_000;
/// How much of its budget `optimize` spends on solving afresh, before it polishes the better one.
const REDO_SHARE: f64 = 0.6;
/// The time that is kept back for replaying one move of the solution.
const REPLAY_TIME: Duration = Duration::from_nanos(25);

/// What kind of solution to look for. By default, the shortest that the budget finds.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Asks for a solution that is proved shortest.
    pub optimal: bool,
}

/// Solves tile puzzles. It keeps its tables from board to board, and builds larger ones as the work
/// adds up; so make one and share it, between threads too.
///
/// Which of several shortest solutions it finds can depend on the boards that it solved before.
#[derive(Default)]
pub struct Solver {
    prover: Prover,
    multi_tile: multi_tile::Prover,
}

impl Solver {
    /// A solver that builds the tables it needs in memory.
    pub fn new() -> Self {
        Self::default()
    }

    /// A solver that also uses the table files in `store`, where they fit the budget's memory.
    pub fn with_store(store: impl TableStore + 'static) -> Self {
        let mut solver = Self::new();
        solver.prover.store = Some(Box::new(store));
        solver
    }

    /// Searches for a solution. An unsolvable puzzle is recognised at once.
    ///
    /// By default there is always a solution, however small the budget. The search ends when that
    /// is proved shortest or the budget is spent; a budget with no limit on time or nodes stands
    /// for about a second. With [`Options::optimal`], a search that runs out of budget is
    /// [`Outcome::Stopped`], with the best solution and a lower bound.
    pub fn solve(&self, puzzle: &Puzzle, options: &Options, budget: &Budget) -> Outcome<Solution> {
        let meter = Meter::new(budget);
        let grid = puzzle.grid();
        if !grid.is_solvable() {
            return Outcome::Unsolvable;
        }
        let mut proof = self.prover.start(&grid, &meter);
        if !options.optimal {
            let path = short(&grid, None, &mut proof, &meter);
            return solved(puzzle, &path, &proof);
        }
        match shortest(&grid, &mut proof, &meter) {
            Ok(path) => solved(puzzle, &path, &proof),
            Err((limit, best)) => Outcome::Stopped {
                limit,
                best: Some(replayed(puzzle, &best)),
                lower_bound: Some(proof.bound),
            },
        }
    }

    /// The most cells of a board whose multi-tile moves can be proved.
    pub const MAX_MULTI_TILE_CELLS: usize = multi_tile::MAX_CELLS;

    /// Searches for a solution that is proved shortest where the tiles of a line slide as one. At a
    /// limit it has some solution, and a bound on the multi-tile count.
    ///
    /// A board of more than [`MAX_MULTI_TILE_CELLS`](Self::MAX_MULTI_TILE_CELLS) stops at once, at
    /// [`Limit::Memory`].
    pub fn fewest_multi_tile_moves(&self, puzzle: &Puzzle, budget: &Budget) -> Outcome<Solution> {
        let (meter, grid) = (Meter::new(budget), puzzle.grid());
        if !grid.is_solvable() {
            return Outcome::Unsolvable;
        }
        let searched = match grid.shape.cells() {
            ..=multi_tile::MAX_CELLS => self.multi_tile.shortest(&grid, &meter),
            _ => Err((Limit::Memory, 0)),
        };
        match searched {
            Ok(path) => Outcome::Solved {
                solution: replayed(puzzle, &path),
                optimal: true,
            },
            Err((limit, bound)) => Outcome::Stopped {
                limit,
                best: Some(replayed(puzzle, &Draft::new(&grid, &meter).into_path())),
                lower_bound: Some(bound),
            },
        }
    }

    /// Searches for a solution shorter than `solution`, and spends the budget as
    /// [`solve`](Self::solve) does by default. The outcome is [`Outcome::Solved`], and never longer.
    ///
    /// If `solution` is for another puzzle, this just solves `puzzle`.
    pub fn optimize(
        &self,
        puzzle: &Puzzle,
        solution: &Solution,
        budget: &Budget,
    ) -> Outcome<Solution> {
        let meter = Meter::new(budget);
        if Solution::new(puzzle, solution.directions()).is_err() {
            return self.solve(puzzle, &Options::default(), budget);
        }
        let grid = puzzle.grid();
        let given: Path = solution
            .directions()
            .map(|slide| slide.opposite())
            .collect();
        let mut proof = self.prover.start(&grid, &meter);
        let path = short(&grid, Some(without_returns(&given)), &mut proof, &meter);
        solved(puzzle, &path, &proof)
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").finish_non_exhaustive()
    }
}

fn solved(puzzle: &Puzzle, path: &Path, proof: &Proof) -> Outcome<Solution> {
    Outcome::Solved {
        solution: replayed(puzzle, path),
        optimal: path.len() == proof.bound,
    }
}

fn replayed(puzzle: &Puzzle, path: &Path) -> Solution {
    let slides = path.iter().map(|step| step.opposite());
    Solution::new(puzzle, slides).expect("the solvers make legal, winning moves")
}

/// The shortest solution that the budget finds, and no longer than `given`.
fn short(grid: &Grid, given: Option<Path>, proof: &mut Proof, meter: &Meter) -> Path {
    let unlimited = meter.time_left().is_none() && meter.nodes_left().is_none();
    let meter = meter.part(None, unlimited.then_some(DEFAULT_NODES));
    if let Some(path) = prove(
        proof,
        usize::MAX,
        &share(&meter, 0.1).part(None, Some(QUICK_PROOF_NODES)),
    ) {
        return path;
    }
    let mut draft = Draft::new(grid, &meter);
    let meter = before_replay(&meter, draft.moves());
    draft.pilot(&meter);

    let known = given
        .as_ref()
        .map_or(usize::MAX, Path::len)
        .min(draft.moves());
    let for_proof = share(&meter, proof_share(grid, known - proof.bound));
    if let Some(path) = prove(proof, known, &for_proof) {
        return path;
    }
    if proof.bound < known {
        draft.widen(&share(
            &meter,
            if given.is_some() { REDO_SHARE } else { 1.0 },
        ));
    }
    let drafted = draft.into_path();
    let best = given
        .filter(|given| given.len() <= drafted.len())
        .unwrap_or(drafted);
    if best.len() == proof.bound {
        return best;
    }
    polished(grid, best, &meter)
}

/// How much of the budget to spend on a proof, with `gap` moves between the bound and the best.
///
/// A round of IDA* raises the bound by two moves and costs several times the last, so the gap says
/// whether a proof is in reach. Up to 4x4 it nearly always is, and pattern tables, which go up to 36
/// cells, close a wider gap than Manhattan distance does. The numbers are rules of thumb, not fitted.
fn proof_share(grid: &Grid, gap: usize) -> f64 {
    match (grid.shape.cells(), gap) {
        (..=16, _) => 0.9,
        (..=20, _) | (..=36, ..=18) | (_, ..=12) => 0.4,
        _ => 0.0,
    }
}

/// Runs rounds until one finds a solution, the bound reaches `known`, or the budget ends.
fn prove(proof: &mut Proof, known: usize, meter: &Meter) -> Option<Path> {
    while proof.bound < known && meter.spend(1).is_ok() {
        if let Some(path) = proof.round(meter).ok()? {
            return Some(path);
        }
    }
    None
}

/// A shortest solution; or else what ran out, and the best one found.
///
/// The beam gets a share between the rounds of a hard board. If it finds a shortest solution, the
/// last and longest round is not needed.
fn shortest(grid: &Grid, proof: &mut Proof, meter: &Meter) -> Result<Path, (Limit, Path)> {
    const BEAM_SHARE: u64 = 3;
    if let Some(path) = prove(
        proof,
        usize::MAX,
        &meter.part(None, Some(QUICK_PROOF_NODES)),
    ) {
        return Ok(path);
    }
    let mut draft = Draft::new(grid, &share(meter, 0.2).part(None, Some(DEFAULT_NODES)));
    let meter = before_replay(meter, draft.moves());
    let mut widen_at = if grid.shape.cells() <= 16 {
        HARD_NODES
    } else {
        0
    };
    while proof.bound < draft.moves() {
        if proof.nodes >= widen_at {
            let nodes = (proof.nodes / BEAM_SHARE).max(draft.least_nodes());
            draft.widen(&share(&meter, 0.5).part(None, Some(nodes)));
            widen_at = HARD_NODES.max(2 * proof.nodes);
            continue;
        }
        match proof.round(&meter) {
            Ok(Some(path)) => return Ok(path),
            Ok(None) => {}
            Err(limit) => return Err((limit, draft.into_path())),
        }
    }
    Ok(draft.into_path())
}

/// A meter for this fraction of what is left.
fn share<'a>(meter: &'a Meter, fraction: f64) -> Meter<'a> {
    let time = meter
        .time_left()
        .map(|left| Duration::try_from_secs_f64(left.as_secs_f64() * fraction).unwrap_or(left));
    meter.part(
        time,
        meter
            .nodes_left()
            .map(|left| (left as f64 * fraction) as u64),
    )
}

/// A meter that ends in time for a solution of `moves` to be replayed.
fn before_replay<'a>(meter: &'a Meter, moves: usize) -> Meter<'a> {
    meter.part(
        meter
            .time_left()
            .map(|left| left.saturating_sub(REPLAY_TIME * moves as u32)),
        None,
    )
}
