//! How many moves a lone box needs to reach each target.

use super::bits::Bits;
use super::floor::Floor;
use super::lanes::{Lanes, Way};
use super::maze::Maze;
use crate::Direction;

/// A table with a row for each stance and a column for each target.
pub(in crate::sokoban) struct Distances {
    targets: usize,
    table: Vec<i16>,
    tells_lost: bool,
}

impl Distances {
    /// The entry for a target that cannot be reached. No real distance is as long.
    pub const UNREACHABLE: i16 = 1 << 13;

    pub fn new<const N: usize>(maze: &Maze<N>, way: Way, targets: Bits<N>) -> Self {
        Self::along(&maze.lanes, maze.floor, way, targets)
    }

    /// A table for the `lanes` of any `floor`.
    pub fn along<const N: usize>(
        lanes: &Lanes<N>,
        floor: Bits<N>,
        way: Way,
        targets: Bits<N>,
    ) -> Self {
        let count = targets.len();
        let rows = 4 * floor.iter().last().map_or(0, |square| square + 1);
        let mut table = vec![Self::UNREACHABLE; rows * count];
        for (column, target) in targets.iter().enumerate() {
            let layers = lanes.layers(way.reversed(), lanes.stances(Bits::single(target)));
            for (distance, layer) in layers.enumerate() {
                let distance = distance.min(Self::UNREACHABLE as usize - 1) as i16;
                for side in Direction::ALL {
                    for square in layer.on_side(side).iter() {
                        table[Self::stance(square, side) * count + column] = distance;
                    }
                }
            }
        }
        Self::from_rows(count, table)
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
        Self::from_rows(targets, table)
    }

    /// A table of any `rows`, each with an entry for each of the `targets`.
    pub fn from_rows(targets: usize, rows: Vec<i16>) -> Self {
        let reachable = |&pushes: &i16| {
            if pushes < Self::UNREACHABLE {
                pushes
            } else {
                0
            }
        };
        let longest = rows.iter().map(reachable).fold(0, i16::max);
        Self {
            targets,
            tells_lost: longest as usize * targets < Self::UNREACHABLE as usize,
            table: rows,
        }
    }

    /// Whether a matching as dear as an unreachable target can only be one with such a target.
    pub fn tells_lost(&self) -> bool {
        self.tells_lost
    }

    /// The moves that a cheapest matching of this `cost` proves necessary. `None` if it proves that
    /// no number is enough.
    #[inline]
    pub fn bound(&self, cost: i32) -> Option<u32> {
        let most = i32::from(Self::UNREACHABLE);
        (cost < most || !self.tells_lost).then_some(cost.min(most) as u32)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.table[..])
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
