//! How many moves a lone box needs to reach each target.

use super::bits::Bits;
use super::floor::Floor;
use super::lanes::Way;
use super::maze::Maze;
use crate::Direction;

/// A table with a row for each stance and a column for each target.
pub(in crate::sokoban) struct Distances {
    targets: usize,
    table: Vec<i16>,
}

impl Distances {
    /// The entry for a target that cannot be reached. No real distance is as long.
    pub const UNREACHABLE: i16 = 1 << 13;

    pub fn new<const N: usize>(maze: &Maze<N>, way: Way, targets: Bits<N>) -> Self {
        let count = targets.len();
        let rows = 4 * maze.floor.iter().last().map_or(0, |square| square + 1);
        let mut table = vec![Self::UNREACHABLE; rows * count];
        for (column, target) in targets.iter().enumerate() {
            let layers = maze
                .lanes
                .layers(way.reversed(), maze.lanes.stances(Bits::single(target)));
            for (distance, layer) in layers.enumerate() {
                let distance = distance.min(Self::UNREACHABLE as usize - 1) as i16;
                for side in Direction::ALL {
                    for square in layer.on_side(side).iter() {
                        table[Self::stance(square, side) * count + column] = distance;
                    }
                }
            }
        }
        Self {
            targets: count,
            table,
        }
    }

    /// A table whose rows are the squares of `floor`, for a player who can get to any side of a box.
    pub fn by_square(floor: &Floor) -> Self {
        let targets = floor.goals().count();
        let mut table = vec![Self::UNREACHABLE; floor.squares() * targets];
        for (column, goal) in floor.goals().enumerate() {
            let cells = table[column..].iter_mut().step_by(targets);
            for (cell, pushes) in cells.zip(floor.pushes_to([goal])) {
                if let Some(pushes) = pushes {
                    *cell = pushes.min(Self::UNREACHABLE as u16 - 1) as i16;
                }
            }
        }
        Self { targets, table }
    }

    /// A table of any `rows`, each with an entry for each of the `targets`.
    pub fn from_rows(targets: usize, rows: Vec<i16>) -> Self {
        Self {
            targets,
            table: rows,
        }
    }

    /// The number of the row for a box on `square` with the player on `side`.
    #[inline]
    pub fn stance(square: usize, side: Direction) -> usize {
        4 * square + side as usize
    }

    /// The distance to each target, in the order of their squares.
    #[inline]
    pub fn row(&self, stance: usize) -> &[i16] {
        &self.table[stance * self.targets..][..self.targets]
    }

    #[inline]
    pub fn at(&self, stance: usize, target: usize) -> i16 {
        self.table[stance * self.targets + target]
    }

    pub fn targets(&self) -> usize {
        self.targets
    }
}
