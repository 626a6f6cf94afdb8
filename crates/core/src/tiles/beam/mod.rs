//! Short solutions by beam search: one layer a move, keeping the positions that score best.

#[cfg(feature = "fit")]
pub(super) mod fit;
mod layer;
mod model;
mod pace;
#[cfg(any(test, feature = "fit"))]
mod reference;
mod score;
mod trail;
mod weights;

use std::sync::LazyLock;

use self::layer::Beam;
use self::model::Model;
use self::pace::Pace;
pub(super) use self::pace::{CHILDREN, NODES_A_SECOND};
pub(super) use self::score::fits;
use super::construct;
use super::grid::{Grid, Path};
use super::symmetry::restore;
use crate::meter::Meter;

/// A beam that has not bettered its score for this many layers, plus twice the way across the
/// board, has stalled.
const PATIENCE: usize = 40;

static FITTED: LazyLock<Model> = LazyLock::new(|| Model::new(weights::WEIGHTS));

/// What one search is asked for.
#[derive(Clone, Copy)]
pub(super) struct Request {
    /// The solution has to be shorter than this.
    pub bound: usize,
    /// About how long it will be, so that the budget can be spread over it.
    pub expected_moves: usize,
    /// The width, wherever the budget allows it.
    pub max_width: usize,
    pub memory: usize,
    /// Different variants find different solutions.
    pub variant: u64,
}

/// A solution as `request` asks for, if one is found. `grid` is solvable, and [`fits`].
pub(super) fn search(grid: &Grid, request: Request, meter: &Meter) -> Option<Path> {
    search_with(&FITTED, grid, request, meter)
}

/// The widest beam on `grid` that `memory` holds.
pub(super) fn widest(grid: &Grid, memory: usize) -> usize {
    (memory / Beam::bytes_a_position(grid.shape)).clamp(1, 1 << 22)
}

fn search_with(model: &Model, grid: &Grid, request: Request, meter: &Meter) -> Option<Path> {
    let width = request.max_width.min(widest(grid, request.memory));
    let mut pace = Pace::new(width, grid.manhattan(), request.expected_moves, meter);
    let mut grid = grid.clone();
    let mut path = Path::new();
    while grid.manhattan() > 0 {
        let bound = request
            .bound
            .checked_sub(path.len())
            .filter(|&bound| bound > grid.manhattan())?;
        let symmetry = grid.standardising();
        let beam = Beam::new(model, &grid.turned(symmetry), request.variant);
        let progress = restore(symmetry, descend(beam, &grid, bound, &mut pace, meter));
        grid.walk(&progress);
        path.extend(progress);

        // Where the beam gave up, one line is filled the sure way; or all, if the budget is spent.
        let shape = grid.shape;
        if meter.spend(0).is_err() || shape.cells() <= 6 {
            path.extend(construct::solve(&grid));
            break;
        }
        let (line, rest) = construct::peel(&grid, &|rest| rest != shape);
        path.extend(line);
        grid = rest;
    }
    (path.len() < request.bound).then_some(path)
}

/// The path to the best position that `beam` reaches.
fn descend(mut beam: Beam, grid: &Grid, bound: usize, pace: &mut Pace, meter: &Meter) -> Path {
    let patience = PATIENCE + 2 * (grid.shape.width + grid.shape.height);
    let (mut record, mut record_depth) = (0, 0);
    while beam.manhattan() > 0 && beam.depth() < record_depth + patience {
        let width = pace.width(beam.manhattan(), meter);
        if !beam.advance(width, bound, meter).is_ok_and(|kept| kept > 0) {
            break;
        }
        if beam.score() < record {
            (record, record_depth) = (beam.score(), beam.depth());
        }
    }
    let mut path = beam.best_path();
    if beam.depth() >= record_depth + patience {
        path.truncate(record_depth);
    }
    path
}
