//! The solvers' view of a position, in which every goal looks alike.

use std::ops::Range;

use pushpack_format::{Direction, Point};

/// The directions that the *blank* takes. The solvers think in these; the public API does not.
pub(super) type Path = Vec<Direction>;

/// The size of a board. Its cells are numbered in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Shape {
    pub width: usize,
    pub height: usize,
}

impl Shape {
    pub const fn cells(self) -> usize {
        self.width * self.height
    }

    pub fn point(self, cell: usize) -> Point {
        Point::new(cell % self.width, cell / self.width)
    }

    pub fn cell(self, point: Point) -> usize {
        point.y * self.width + point.x
    }

    /// What a step adds to the number of a cell.
    pub fn offset(self, direction: Direction) -> isize {
        [-1, -(self.width as isize), 1, self.width as isize][direction as usize]
    }

    pub fn neighbour(self, cell: usize, direction: Direction) -> Option<usize> {
        match direction {
            Direction::Left => (!cell.is_multiple_of(self.width)).then(|| cell - 1),
            Direction::Up => cell.checked_sub(self.width),
            Direction::Right => (!(cell + 1).is_multiple_of(self.width)).then_some(cell + 1),
            Direction::Down => Some(cell + self.width).filter(|&next| next < self.cells()),
        }
    }

    pub fn neighbours(self, cell: usize) -> impl Iterator<Item = (Direction, usize)> {
        let towards = move |direction| Some((direction, self.neighbour(cell, direction)?));
        Direction::ALL.into_iter().filter_map(towards)
    }

    pub fn distance(self, from: usize, to: usize) -> usize {
        let (from, to) = (self.point(from), self.point(to));
        from.x.abs_diff(to.x) + from.y.abs_diff(to.y)
    }
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug)]
pub(super) struct Area {
    pub corner: Point,
    pub shape: Shape,
}

impl Area {
    pub fn new(x: Range<usize>, y: Range<usize>) -> Self {
        Self {
            corner: Point::new(x.start, y.start),
            shape: Shape {
                width: x.len(),
                height: y.len(),
            },
        }
    }

    pub fn whole(shape: Shape) -> Self {
        Self::new(0..shape.width, 0..shape.height)
    }

    /// The outer line on `side`, and the rest.
    pub fn split(self, side: Direction) -> (Self, Self) {
        let (x, y) = self.ranges();
        let part = |x: &Range<usize>, y: &Range<usize>| Self::new(x.clone(), y.clone());
        match side {
            Direction::Left => (
                part(&(x.start..x.start + 1), &y),
                part(&(x.start + 1..x.end), &y),
            ),
            Direction::Up => (
                part(&x, &(y.start..y.start + 1)),
                part(&x, &(y.start + 1..y.end)),
            ),
            Direction::Right => (
                part(&(x.end - 1..x.end), &y),
                part(&(x.start..x.end - 1), &y),
            ),
            Direction::Down => (
                part(&x, &(y.end - 1..y.end)),
                part(&x, &(y.start..y.end - 1)),
            ),
        }
    }

    pub fn contains(self, point: Point) -> bool {
        self.distance(point) == 0
    }

    pub fn distance(self, point: Point) -> usize {
        let (x, y) = self.ranges();
        let outside =
            |at: usize, range: Range<usize>| at.abs_diff(at.clamp(range.start, range.end - 1));
        outside(point.x, x) + outside(point.y, y)
    }

    /// Its cells on a board of `shape`, in reading order.
    pub fn cells(self, shape: Shape) -> impl Iterator<Item = usize> {
        let (x, y) = self.ranges();
        y.flat_map(move |y| y * shape.width + x.start..y * shape.width + x.end)
    }

    /// The number of `point` among the area's own cells.
    pub fn cell(self, point: Point) -> usize {
        self.shape
            .cell(Point::new(point.x - self.corner.x, point.y - self.corner.y))
    }

    fn ranges(self) -> (Range<usize>, Range<usize>) {
        let Point { x, y } = self.corner;
        (x..x + self.shape.width, y..y + self.shape.height)
    }
}

/// A position whose tiles, the blank among them, are named after their home cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Grid {
    pub shape: Shape,
    /// For each cell, the home of what stands on it.
    pub homes: Vec<u16>,
    pub blank: usize,
}

impl Grid {
    pub fn new(shape: Shape, homes: Vec<u16>, blank: usize) -> Self {
        Self {
            shape,
            homes,
            blank,
        }
    }

    pub fn home(&self, cell: usize) -> usize {
        usize::from(self.homes[cell])
    }

    pub fn blank_home(&self) -> usize {
        self.home(self.blank)
    }

    /// The sum of the tiles' distances from home.
    pub fn manhattan(&self) -> usize {
        let tiles = (0..self.homes.len()).filter(|&cell| cell != self.blank);
        tiles
            .map(|cell| self.shape.distance(cell, self.home(cell)))
            .sum()
    }

    /// Slides the tile on `cell`, which is next to the blank.
    pub fn slide_from(&mut self, cell: usize) {
        self.homes.swap(self.blank, cell);
        self.blank = cell;
    }

    /// Moves the blank along `path`, which stays on the board.
    pub fn walk(&mut self, path: &[Direction]) {
        for &step in path {
            self.slide_from(self.blank.wrapping_add_signed(self.shape.offset(step)));
        }
    }

    /// `area` as a board of its own. Everything outside it is at home.
    pub fn crop(&self, area: Area) -> Self {
        let within = |cell| area.cell(self.shape.point(cell));
        let homes = area
            .cells(self.shape)
            .map(|cell| within(self.home(cell)) as u16);
        Self::new(area.shape, homes.collect(), within(self.blank))
    }

    /// A move is one swap and one step of the blank, so the two parities must agree.
    pub fn is_solvable(&self) -> bool {
        let mut homes = self.homes.clone();
        let mut swaps = 0;
        for cell in 0..homes.len() {
            while usize::from(homes[cell]) != cell {
                let home = usize::from(homes[cell]);
                homes.swap(cell, home);
                swaps += 1;
            }
        }
        swaps % 2 == self.shape.distance(self.blank, self.blank_home()) % 2
    }
}

/// The permutation that undoes `permutation`.
pub(super) fn inverse(permutation: &[u16]) -> Vec<u16> {
    let mut inverse = vec![0; permutation.len()];
    for (index, &image) in permutation.iter().enumerate() {
        inverse[usize::from(image)] = index as u16;
    }
    inverse
}
