//! How many pushes a lone box needs from any square to any other.

use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::distances::Distances;
use crate::sokoban::board::lanes::Way;
use crate::sokoban::board::maze::Maze;

/// The entry for a square that cannot be reached. A few may be summed within an `i16`.
const UNREACHABLE: i16 = 2_000;

/// A row is filled when it is first needed.
#[derive(Default)]
pub struct Pushes {
    rows: Vec<Vec<i16>>,
    bytes: usize,
}

impl Pushes {
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// The moves of `way` that take a box from each of `squares` to each of `targets`.
    pub fn table<const N: usize>(
        &mut self,
        maze: &Maze<N>,
        way: Way,
        squares: &[usize],
        targets: &[usize],
        work: &mut u64,
    ) -> Distances {
        let sources = match way {
            Way::Push => squares,
            Way::Pull => targets,
        };
        self.rows.resize(Bits::<N>::CAPACITY, Vec::new());
        for &source in sources {
            if self.rows[source].is_empty() {
                self.rows[source] = row(maze, source, work);
                self.bytes += size_of_val(&self.rows[source][..]);
            }
        }
        let mut entries = Vec::with_capacity(squares.len() * targets.len());
        for &square in squares {
            entries.extend(targets.iter().map(|&target| match way {
                Way::Push => self.rows[square][target],
                Way::Pull => self.rows[target][square],
            }));
        }
        *work += entries.len() as u64 / 64;
        Distances::from_rows(squares.len(), targets.len(), entries)
    }
}

fn row<const N: usize>(maze: &Maze<N>, source: usize, work: &mut u64) -> Vec<i16> {
    let mut row = vec![UNREACHABLE; Bits::<N>::CAPACITY];
    let mut seen = Bits::single(source);
    row[source] = 0;
    let layers = maze.lanes.layers(Way::Push, maze.lanes.stances(seen));
    for (pushes, layer) in (0..UNREACHABLE).zip(layers) {
        for square in (layer.squares() - seen).iter() {
            row[square] = pushes;
        }
        seen |= layer.squares();
        *work += 1;
    }
    row
}
