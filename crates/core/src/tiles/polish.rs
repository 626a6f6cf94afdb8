//! Shortening a solution by solving stretches of it afresh.

use pushpack_format::{Direction, Point};

use super::beam::{self, Request};
use super::grid::{Area, Grid, Path, Shape, inverse};
use crate::Limit;
use crate::meter::Meter;

/// The lengths of the stretches, which are tried in turn.
const LENGTHS: [usize; 4] = [48, 96, 192, 384];
const FIRST_WIDTH: usize = 16;
/// Each time round the beam is this many times as wide.
const WIDENING: usize = 4;

/// Shortens `path`, which starts on `grid`, until the budget ends or the beam fills `memory`.
pub(super) fn polish(grid: &Grid, path: &mut Path, memory: usize, variant: u64, meter: &Meter) {
    let mut request = Request {
        bound: 0,
        expected_moves: 0,
        max_width: FIRST_WIDTH,
        memory,
        variant,
    };
    while request.max_width <= beam::widest(grid, memory).max(FIRST_WIDTH) {
        for length in LENGTHS {
            if pass(grid, path, length, request, meter).is_err() {
                return;
            }
            request.variant += 1;
        }
        request.max_width *= WIDENING;
    }
}

/// Goes once along `path`, a stretch of `length` at a time.
fn pass(
    grid: &Grid,
    path: &mut Path,
    length: usize,
    request: Request,
    meter: &Meter,
) -> Result<(), Limit> {
    // Shifting the cuts gives each pass other stretches.
    const SHIFT: usize = 29;
    let (head, tail) = path.split_at(
        path.len()
            .min(1 + request.variant as usize * SHIFT % length),
    );
    let mut blank = grid.shape.point(grid.blank);
    let (mut done, mut shorter) = (0, Path::new());
    let end = [head]
        .into_iter()
        .chain(tail.chunks(length))
        .try_for_each(|stretch| {
            meter.spend(stretch.len() as u64)?;
            let trail = trail(blank, stretch);
            blank = trail[stretch.len()];
            shorter.extend(
                resolve(grid.shape, &trail, request, meter)
                    .as_deref()
                    .unwrap_or(stretch),
            );
            done += stretch.len();
            Ok(())
        });
    path.splice(..done, without_returns(&shorter));
    end
}

/// `path` without the moves that the next one takes back.
pub(super) fn without_returns(path: &[Direction]) -> Path {
    let mut kept = Path::new();
    for &step in path {
        if kept.pop_if(|last| *last == step.opposite()).is_none() {
            kept.push(step);
        }
    }
    kept
}

/// The points that the blank visits, `start` among them.
fn trail(start: Point, steps: &[Direction]) -> Vec<Point> {
    let advance = |point: &mut Point, step: &Direction| {
        let (dx, dy) = step.delta();
        *point = Point::new(
            point.x.wrapping_add_signed(dx),
            point.y.wrapping_add_signed(dy),
        );
        Some(*point)
    };
    [start]
        .into_iter()
        .chain(steps.iter().scan(start, advance))
        .collect()
}

/// Fewer moves that do what the blank does along `trail`.
fn resolve(board: Shape, trail: &[Point], request: Request, meter: &Meter) -> Option<Path> {
    let span = |of: fn(&Point) -> usize, side: usize| {
        let (least, most) = trail
            .iter()
            .map(of)
            .fold((side, 0), |(least, most), at| (least.min(at), most.max(at)));
        least.saturating_sub(1)..side.min(most + 2)
    };
    let area = Area::new(
        span(|point| point.x, board.width),
        span(|point| point.y, board.height),
    );
    if !beam::fits(area.shape) {
        return None;
    }
    let mut origins: Vec<u16> = (0..area.shape.cells() as u16).collect();
    for pair in trail.windows(2) {
        origins.swap(area.cell(pair[0]), area.cell(pair[1]));
    }
    let grid = Grid::new(area.shape, inverse(&origins), area.cell(trail[0]));
    let moves = trail.len() - 1;
    beam::search(
        &grid,
        Request {
            bound: moves,
            expected_moves: moves,
            ..request
        },
        meter,
    )
}
