//! Which neighbours of each square are free, kept up to date as boxes come and go.

use super::bits::Bits;
use super::geometry::{Geometry, Ring};
use crate::Direction;

/// Room for the neighbours beyond the first row and the last.
const MARGIN: usize = Geometry::MAX_STRIDE + 1;

/// One look here replaces eight into a bitboard.
pub(in crate::sokoban) struct Rings<const N: usize> {
    free: Bits<N>,
    rings: Vec<Ring>,
}

impl<const N: usize> Rings<N> {
    /// The rings of a board with no free square.
    pub fn new() -> Self {
        Self {
            free: Bits::EMPTY,
            rings: vec![Ring::CLOSED; Bits::<N>::CAPACITY + 2 * MARGIN],
        }
    }

    #[inline]
    pub fn at(&self, square: usize) -> Ring {
        self.rings[square.wrapping_add(MARGIN)]
    }

    /// The cost follows the squares that differ from the last call.
    pub fn set(&mut self, grid: Geometry, free: Bits<N>) {
        for square in (self.free ^ free).iter() {
            self.flip(grid, square);
        }
        self.free = free;
    }

    /// Frees or blocks `square` for a while. It must be flipped back before the next `set`.
    #[inline]
    pub fn flip(&mut self, grid: Geometry, square: usize) {
        for side in Direction::ALL {
            let beside = grid.step(square + MARGIN, side);
            let corner = grid.step(beside, Direction::ALL[(side as usize + 1) % 4]);
            self.rings[beside].flip_side(side.opposite());
            self.rings[corner].flip_corner(side.opposite());
        }
    }
}
