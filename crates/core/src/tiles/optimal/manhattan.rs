//! One round of IDA* without tables, on Manhattan distance and linear conflicts.
//! It serves easy boards, and those too large for tables.

use pushpack_format::{Direction, Point};

use super::round::Round;
use crate::Limit;
use crate::meter::Meter;
use crate::tiles::grid::{Grid, Path};

/// Nodes between two looks at the budget.
const CHECK_EVERY: u64 = 1 << 9;

/// A length that no solution is under, with the parity that all solutions have.
pub fn lower_bound(grid: &Grid) -> usize {
    Position::new(grid).estimate
}

/// Looks for a solution of exactly `bound` moves. None may be shorter.
pub fn round(grid: &Grid, bound: usize, meter: &Meter) -> Result<Round, Limit> {
    let mut position = Position::new(grid);
    let mut path = Path::new();
    let mut untried = 0;
    let mut nodes = 0;
    while position.estimate > 0 {
        let Some(&direction) = Direction::ALL.get(untried) else {
            let Some(last) = path.pop() else {
                meter.spend(nodes)?;
                return Ok(Round::AtLeast(bound + 2));
            };
            position.step(last.opposite());
            untried = last as usize + 1;
            continue;
        };
        untried += 1;
        if path.last() == Some(&direction.opposite()) || !position.step(direction) {
            continue;
        }
        if path.len() + position.estimate < bound {
            path.push(direction);
            untried = 0;
        } else {
            position.step(direction.opposite());
        }
        nodes += 1;
        if nodes == CHECK_EVERY {
            meter.spend(std::mem::take(&mut nodes))?;
        }
    }
    Ok(Round::Found(path))
}

struct Position {
    grid: Grid,
    points: Vec<Point>,
    estimate: usize,
    /// For each row and then each column, the moves that its conflicts add.
    detours: Vec<usize>,
    scratch: Vec<usize>,
}

impl Position {
    fn new(grid: &Grid) -> Self {
        let shape = grid.shape;
        let mut position = Self {
            grid: grid.clone(),
            points: (0..shape.cells()).map(|cell| shape.point(cell)).collect(),
            estimate: grid.manhattan(),
            detours: vec![0; shape.height + shape.width],
            scratch: Vec::new(),
        };
        (0..position.detours.len()).for_each(|line| position.recount(line));
        position
    }

    /// Moves the blank, unless that leaves the board.
    fn step(&mut self, direction: Direction) -> bool {
        let (shape, blank) = (self.grid.shape, self.grid.blank);
        let Some(next) = shape.neighbour(blank, direction) else {
            return false;
        };
        let [from, to, home] = [next, blank, self.grid.home(next)].map(|cell| {
            let point = self.points[cell];
            match direction {
                Direction::Up | Direction::Down => point.y,
                Direction::Left | Direction::Right => shape.height + point.x,
            }
        });
        self.grid.slide_from(next);
        self.estimate = self.estimate + to.abs_diff(home) - from.abs_diff(home);
        if home == from || home == to {
            self.recount(home);
        }
        true
    }

    /// Of the tiles that are in their home line, all but a rising run must step out and back.
    fn recount(&mut self, line: usize) {
        let shape = self.grid.shape;
        let column = line.checked_sub(shape.height);
        let cells = match column {
            None => (line * shape.width..(line + 1) * shape.width).step_by(1),
            Some(x) => (x..shape.cells()).step_by(shape.width),
        };
        let belongs = |home: Point| column.map_or(home.y == line, |x| home.x == x);
        let homes = cells
            .filter(|&cell| cell != self.grid.blank)
            .map(|cell| self.grid.home(cell));
        let run_ends = &mut self.scratch;
        run_ends.clear();
        let mut detour = 0;
        for home in homes.filter(|&home| belongs(self.points[home])) {
            if run_ends.last().is_none_or(|&last| last < home) {
                run_ends.push(home);
            } else {
                let longer = run_ends.partition_point(|&end| end < home);
                run_ends[longer] = home;
                detour += 2;
            }
        }
        self.estimate = self.estimate + detour - std::mem::replace(&mut self.detours[line], detour);
    }
}
