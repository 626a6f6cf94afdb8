//! The solvers' view of a position, in which every goal looks alike.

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
