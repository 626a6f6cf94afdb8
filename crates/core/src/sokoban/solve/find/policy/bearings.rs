//! How each square lies to the work that a position has left.

use crate::Direction;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::lanes::Way;
use crate::sokoban::board::maze::Maze;

/// The steps from each band of a [`Bearings`] to the next.
const BAND_WIDTHS: [usize; 4] = [1, 1, 2, 3];

/// What lies round some squares: those that want a box, or those whose boxes have to leave.
pub struct Bearings<const N: usize> {
    pub squares: Bits<N>,
    /// The squares within ever longer walks.
    bands: [Bits<N>; BAND_WIDTHS.len()],
    /// Where a box from the squares could go if the player could get anywhere, and the boxes that
    /// it would run into.
    pub lane: Bits<N>,
}

impl<const N: usize> Bearings<N> {
    /// The lane is for moves of `way`.
    pub fn new(maze: &Maze<N>, way: Way, boxes: Bits<N>, squares: Bits<N>) -> Self {
        let (grid, free) = (maze.grid, maze.floor - boxes);
        let mut near = squares;
        let bands = BAND_WIDTHS.map(|steps| {
            near = grid.spread(near, steps, maze.floor);
            near
        });
        let room = Direction::ALL.map(|heading| match way {
            Way::Push => grid.shift(grid.shift(free, heading), heading),
            Way::Pull => grid.facing(free, heading),
        } & maze.floor);
        let (mut lane, mut open) = (squares, squares);
        loop {
            let before = open;
            for heading in Direction::ALL {
                lane |= grid.shift(open, heading) & room[heading as usize];
                open |= lane & free;
            }
            if open == before {
                return Self {
                    squares,
                    bands,
                    lane,
                };
            }
        }
    }

    /// The squares and their neighbours.
    pub fn beside(&self) -> Bits<N> {
        self.bands[0]
    }

    /// How far `square` is, from 0 to 5.
    #[inline]
    pub fn band(&self, square: usize) -> usize {
        let outside = |band: &Bits<N>| usize::from(!band.contains(square));
        outside(&self.squares) + self.bands.iter().map(outside).sum::<usize>()
    }
}
