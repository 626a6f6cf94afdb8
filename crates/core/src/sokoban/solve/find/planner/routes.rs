//! The bases that a box can get to on an empty floor.

use rustc_hash::FxHashMap;

use crate::Direction;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::lanes::Way;
use crate::sokoban::board::maze::Maze;
use crate::sokoban::solve::find::deadlock::CLOSURE_WORK;

/// Most stances lead to the same few sets, so each set is kept once.
pub struct Routes<const N: usize> {
    sets: Vec<Bits<N>>,
    /// By square and side: one of `sets`.
    numbers: Vec<[u16; 4]>,
}

impl<const N: usize> Routes<N> {
    /// The routes by moves of `way` to its targets.
    pub fn new(maze: &Maze<N>, way: Way, work: &mut u64) -> Self {
        let groups = maze.lanes.routes(way, maze.targets(way));
        *work += 2 * CLOSURE_WORK * groups.len() as u64;
        let (mut sets, mut known) = (Vec::new(), FxHashMap::default());
        let mut numbers = vec![[0; 4]; Bits::<N>::CAPACITY];
        for square in maze.floor.iter() {
            numbers[square] = Direction::ALL.map(|side| {
                let reached = groups
                    .iter()
                    .filter(|(from, _)| from.contains(square, side));
                let set = reached.fold(Bits::EMPTY, |all, &(_, bases)| all | bases);
                *known.entry(set).or_insert_with(|| {
                    sets.push(set);
                    sets.len() as u16 - 1
                })
            });
        }
        Self { sets, numbers }
    }

    pub fn from(&self, square: usize, side: Direction) -> Bits<N> {
        self.sets[usize::from(self.numbers[square][side as usize])]
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.sets[..]) + size_of_val(&self.numbers[..])
    }
}
