//! How many moves a lone box needs to reach each target.

use super::bits::Bits;
use super::floor::Floor;
use super::lanes::{Lanes, Way};
use super::maze::Maze;
use crate::Direction;

/// A table with a row for each stance and a column for each target. Stances that the player can
/// walk between share their row.
pub(in crate::sokoban) struct Distances {
    targets: usize,
    table: Vec<i16>,
    /// By stance: where its row begins.
    starts: Vec<usize>,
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
        let (count, mut squares) = (targets.len(), Vec::from_iter(floor.iter()));
        // The first row is for stances that do not exist.
        let mut starts = vec![0; 4 * squares.last().map_or(0, |square| square + 1)];
        let mut end = count;
        for &square in &squares {
            for side in Direction::ALL {
                let linked = lanes.linked(square, side);
                if linked.iter().next() == Some(side) {
                    (linked.iter()).for_each(|it| starts[Self::stance(square, it)] = end);
                    end += count;
                }
            }
        }
        let start = |square: usize, side| {
            let start = floor
                .contains(square)
                .then(|| starts[Self::stance(square, side)]);
            start.filter(|&start| start > 0)
        };
        let mut table = vec![Self::UNREACHABLE; end];
        for (column, target) in targets.iter().enumerate() {
            for row in Direction::ALL
                .into_iter()
                .filter_map(|it| start(target, it))
            {
                table[row + column] = 0;
            }
        }
        // All columns spread at once, in sweeps down and up the floor.
        let (mut changed, mut onward) = (targets, vec![0; count]);
        while !changed.is_empty() {
            for &square in &squares {
                if !changed.contains(square) {
                    continue;
                }
                changed.remove(square);
                for side in Direction::ALL {
                    let before = lanes.grid.step(square, way.reversed().heading(side));
                    if let Some((own, other)) = start(square, side).zip(start(before, side)) {
                        onward.copy_from_slice(&table[own..][..count]);
                        if lower(&mut table[other..][..count], &onward) {
                            changed.insert(before);
                        }
                    }
                }
            }
            squares.reverse();
        }
        Self::with_starts(count, table, starts)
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
        Self::from_rows(floor.squares(), targets, table)
    }

    /// A table of any `rows`, each with an entry for each of the `targets`.
    pub fn from_rows(rows: usize, targets: usize, table: Vec<i16>) -> Self {
        Self::with_starts(targets, table, (0..rows).map(|row| row * targets).collect())
    }

    fn with_starts(targets: usize, table: Vec<i16>, starts: Vec<usize>) -> Self {
        let reachable = |&pushes: &i16| {
            if pushes < Self::UNREACHABLE {
                pushes
            } else {
                0
            }
        };
        let longest = table.iter().map(reachable).fold(0, i16::max);
        Self {
            targets,
            tells_lost: longest as usize * targets < Self::UNREACHABLE as usize,
            table,
            starts,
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
        size_of_val(&self.table[..]) + size_of_val(&self.starts[..])
    }

    /// The number of the row for a box on `square` with the player on `side`.
    #[inline]
    pub fn stance(square: usize, side: Direction) -> usize {
        4 * square + side as usize
    }

    /// The distance to each target, in the order of their squares.
    #[inline]
    pub fn row(&self, stance: usize) -> &[i16] {
        &self.table[self.starts[stance]..][..self.targets]
    }

    #[inline]
    pub fn at(&self, stance: usize, target: usize) -> i16 {
        self.table[self.starts[stance] + target]
    }

    pub fn targets(&self) -> usize {
        self.targets
    }
}

/// Lowers `row` to one move more than `onward`, and says whether that changed it.
fn lower(row: &mut [i16], onward: &[i16]) -> bool {
    let mut changes = 0;
    for (distance, &onward) in row.iter_mut().zip(onward) {
        // The longest real distance stays as it is, and so does that of no way.
        let least = (*distance).min(onward + i16::from(onward != Distances::UNREACHABLE - 1));
        changes |= *distance ^ least;
        *distance = least;
    }
    changes != 0
}
