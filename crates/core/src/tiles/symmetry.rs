//! Turning and mirroring a board.

use pushpack_format::{Direction, Point};

use super::grid::{Grid, Path, Shape};

/// One of the eight symmetries of a square: the mirrors first, then the transposition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Symmetry {
    mirror_x: bool,
    mirror_y: bool,
    transpose: bool,
}

impl Symmetry {
    pub const IDENTITY: Self = Self::numbered(0);
    pub const HALF_TURN: Self = Self::numbered(3);
    pub const TRANSPOSE: Self = Self::numbered(4);

    const fn numbered(bits: u8) -> Self {
        Self {
            mirror_x: bits & 1 != 0,
            mirror_y: bits & 2 != 0,
            transpose: bits & 4 != 0,
        }
    }

    /// The one that stands `grid` on its short side, with the blank's home nearest the top left.
    /// Goals that differ by a symmetry then share their tables.
    pub fn standardising(grid: &Grid) -> Self {
        let rank = |symmetry: &Self| {
            let home = symmetry.cell(grid.shape, grid.blank_home());
            (symmetry.shape(grid.shape).width, home)
        };
        let best = (0..8).map(Self::numbered).min_by_key(rank);
        best.unwrap_or_default()
    }

    pub fn shape(self, shape: Shape) -> Shape {
        let (width, height) = self.transposed(shape.width, shape.height);
        Shape { width, height }
    }

    /// Where `cell` of a board of `shape` ends up.
    pub fn cell(self, shape: Shape, cell: usize) -> usize {
        let Point { x, y } = shape.point(cell);
        let x = if self.mirror_x {
            shape.width - 1 - x
        } else {
            x
        };
        let y = if self.mirror_y {
            shape.height - 1 - y
        } else {
            y
        };
        let (x, y) = self.transposed(x, y);
        self.shape(shape).cell(Point::new(x, y))
    }

    pub fn grid(self, grid: &Grid) -> Grid {
        let image = |cell| self.cell(grid.shape, cell);
        let mut homes = vec![0; grid.homes.len()];
        for cell in 0..homes.len() {
            homes[image(cell)] = image(grid.home(cell)) as u16;
        }
        Grid::new(self.shape(grid.shape), homes, image(grid.blank))
    }

    /// The path on the original board that `path` on its image stands for.
    pub fn restore(self, path: Path) -> Path {
        path.into_iter()
            .map(|step| self.restore_step(step))
            .collect()
    }

    fn restore_step(self, step: Direction) -> Direction {
        let step = Direction::ALL[step as usize ^ usize::from(self.transpose)];
        let mirrored = match step {
            Direction::Left | Direction::Right => self.mirror_x,
            Direction::Up | Direction::Down => self.mirror_y,
        };
        if mirrored { step.opposite() } else { step }
    }

    fn transposed(self, x: usize, y: usize) -> (usize, usize) {
        if self.transpose { (y, x) } else { (x, y) }
    }
}
