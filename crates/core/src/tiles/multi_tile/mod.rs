//! The fewest moves where the tiles of a line slide as one, by IDA*.

mod colouring;

use std::sync::{Arc, Mutex};

use self::colouring::{Colouring, Colours};
use super::grid::{Grid, Path, Shape};
use super::symmetry::restore;
use crate::meter::Meter;
use crate::threads::lock;
use crate::{Direction, Limit};

/// The most cells of a board that is searched.
pub(super) const MAX_CELLS: usize = Colours::MAX_CELLS;

/// The tiles in a group of like colour: few at first, and more once a board has taken so many nodes.
const SMALL_GROUP: usize = 2;
const LARGE_GROUP: usize = 4;
const SMALL_GROUP_NODES: u64 = 5_000_000;
/// What the tables of large groups take on a board of 16 cells, while they are built too.
const LARGE_GROUP_BYTES: usize = 64 << 20;

/// Two groups each, by rows and by columns.
const MAX_TABLES: usize = 2 * (MAX_CELLS / (2 * SMALL_GROUP));
const NODES_A_BATCH: u64 = 1 << 14;

/// The search, with the tables of the last kind of board.
#[derive(Default)]
pub(super) struct Prover(Mutex<Option<Arc<Tables>>>);

struct Tables {
    /// The shape, and the blank's home.
    kind: (Shape, usize),
    group: usize,
    colourings: Vec<Colouring>,
}

impl Prover {
    /// A shortest solution of a solvable `grid`; or else what ran out, and a count that none is under.
    pub fn shortest(&self, grid: &Grid, meter: &Meter) -> Result<Path, (Limit, usize)> {
        let symmetry = grid.standardising();
        let (grid, mut bound, mut group) = (grid.turned(symmetry), 0, SMALL_GROUP);
        loop {
            let tables = (self.tables(&grid, group, meter)).map_err(|limit| (limit, bound))?;
            let can_grow = tables.group < LARGE_GROUP && meter.memory() >= LARGE_GROUP_BYTES;
            let stage = meter.part(None, can_grow.then_some(SMALL_GROUP_NODES));
            match Search::new(&grid, &tables.colourings, &stage).deepen(&mut bound) {
                Ok(path) => return Ok(restore(symmetry, path)),
                Err(_) => meter.spend(0).map_err(|limit| (limit, bound))?,
            }
            group = LARGE_GROUP;
        }
    }

    /// Tables for `grid`, of groups of this many tiles or more.
    fn tables(&self, grid: &Grid, group: usize, meter: &Meter) -> Result<Arc<Tables>, Limit> {
        let (shape, blank_home) = (grid.shape, grid.blank_home());
        let (kind, mut kept) = ((shape, blank_home), lock(&self.0));
        if let Some(tables) = kept
            .as_ref()
            .filter(|it| it.kind == kind && it.group >= group)
        {
            return Ok(Arc::clone(tables));
        }
        // From the far end, so that the group which is short of a tile is the blank's own.
        let by_rows = Vec::from_iter((0..shape.cells()).rev().filter(|&it| it != blank_home));
        let mut by_columns = by_rows.clone();
        by_columns.sort_by_key(|&home| shape.width - shape.point(home).x);
        let pairs = by_rows
            .chunks(2 * group)
            .chain(by_columns.chunks(2 * group));
        let colouring = |pair: &[usize]| {
            Colouring::new(
                shape,
                blank_home,
                &Vec::from_iter(pair.chunks(group)),
                meter,
            )
        };
        let tables = Tables {
            kind,
            group,
            colourings: pairs.map(colouring).collect::<Result<_, _>>()?,
        };
        Ok(Arc::clone(kept.insert(Arc::new(tables))))
    }
}

struct Search<'a> {
    grid: Grid,
    colourings: &'a [Colouring],
    path: Path,
    meter: &'a Meter<'a>,
    nodes: u64,
}

/// The position as each table sees it.
type Views = [Colours; MAX_TABLES];

const AXES: [[Direction; 2]; 2] = [
    [Direction::Left, Direction::Right],
    [Direction::Up, Direction::Down],
];

impl<'a> Search<'a> {
    fn new(grid: &Grid, colourings: &'a [Colouring], meter: &'a Meter<'a>) -> Self {
        Self {
            grid: grid.clone(),
            colourings,
            path: Path::new(),
            meter,
            nodes: 0,
        }
    }

    /// Raises `bound` until there is a solution of that many moves.
    fn deepen(mut self, bound: &mut usize) -> Result<Path, Limit> {
        let (mut views, blank) = (Views::default(), self.grid.blank);
        for (view, colouring) in views.iter_mut().zip(self.colourings) {
            *view = colouring.paint(&self.grid);
            *bound = colouring.bound(*view, blank).max(*bound);
        }
        while !(self.wins(views, blank, 0, *bound)? || self.wins(views, blank, 1, *bound)?) {
            *bound += 1;
        }
        // The answer stands, whatever the last nodes do to the budget.
        _ = self.meter.spend(self.nodes);
        Ok(self.path)
    }

    /// Whether `left` moves win, of which the first is along `axis`. Two in a row along one axis are
    /// one move or none, so a shortest solution turns each time.
    fn wins(
        &mut self,
        views: Views,
        blank: usize,
        axis: usize,
        left: usize,
    ) -> Result<bool, Limit> {
        if left == 0 {
            let mut grid = self.grid.clone();
            grid.walk(&self.path);
            return Ok(grid.manhattan() == 0);
        }
        if self.nodes >= NODES_A_BATCH {
            self.meter.spend(std::mem::take(&mut self.nodes))?;
        }
        let made = self.path.len();
        for way in AXES[axis] {
            let (mut views, mut blank) = (views, blank);
            while let Some(next) = self.grid.shape.neighbour(blank, way) {
                (views, blank) = (views.map(|view| view.slid(next, blank)), next);
                self.path.push(way);
                self.nodes += 1;
                let mut bounds = self.colourings.iter().zip(views);
                if bounds.all(|(colouring, view)| colouring.bound(view, blank) < left)
                    && self.wins(views, blank, 1 - axis, left - 1)?
                {
                    return Ok(true);
                }
            }
            self.path.truncate(made);
        }
        Ok(false)
    }
}
