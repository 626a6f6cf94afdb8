//! A deadlock search that removes every box that can be brought to a target.
//!
//! The remainder is small, and is searched to the end, with the same removal after every move.
//! Taking boxes away only makes a puzzle easier, so the proof is sound. Unlike the corral search,
//! this finds boxes that block each other in the open.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::index::NodeIndex;
use crate::sokoban::board::lanes::Way;
use crate::sokoban::board::maze::Maze;
use crate::sokoban::solve::find::moves::{Generator, Move, Position, by_box};
use crate::sokoban::solve::find::patterns::Patterns;

/// The most positions of one proof that are kept as patterns.
const MOST_PATTERNS: usize = 256;
/// One run may cost this many searches that use up their budget.
const MOST_SEARCHES: u64 = 6;
/// The work of listing moves, apart from the moves themselves.
const LISTING_WORK: u64 = 8;

pub struct RemovalSearch<'a, const N: usize> {
    maze: &'a Maze<N>,
    way: Way,
    generator: Generator<N>,
    /// The remainders that the last search expanded.
    remainders: Vec<Position<N>>,
}

impl<'a, const N: usize> RemovalSearch<'a, N> {
    pub fn new(maze: &'a Maze<N>, way: Way) -> Self {
        Self {
            maze,
            way,
            generator: Generator::new(),
            remainders: Vec::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.generator.bytes() + self.remainders.capacity() * size_of::<Position<N>>()
    }

    /// Whether `position` is proved dead, by searches of up to `budget` work each. The proof goes
    /// into `patterns`.
    pub fn run(
        &mut self,
        position: Position<N>,
        patterns: &mut Patterns<N>,
        budget: u64,
        work: &mut u64,
    ) -> bool {
        let (maze, grid) = (self.maze, self.maze.grid);
        let deadline = *work + MOST_SEARCHES * budget;
        let remainder = self.remove_placeable(position, patterns, work);
        let astray = remainder.boxes - maze.targets(self.way);
        // Remainders in different places multiply each other's positions, so each is tried alone.
        let groups = grid.regions(grid.grow_square(astray) & maze.floor);
        let mut candidates = groups
            .map(|area| self.keeping(remainder, remainder.boxes - (astray - area)))
            .collect::<Vec<_>>()
            .into_iter();
        let Some(mut dead) = candidates
            .find(|&candidate| *work < deadline && self.is_dead(candidate, patterns, budget, work))
        else {
            return false;
        };
        let mut proof = std::mem::take(&mut self.remainders);
        for square in dead.boxes.iter() {
            let smaller = self.keeping(dead, dead.boxes.without(square));
            if *work < deadline && self.is_dead(smaller, patterns, budget, work) {
                (dead, proof) = (smaller, std::mem::take(&mut self.remainders));
            }
        }
        for remainder in proof.iter().take(MOST_PATTERNS) {
            patterns.add(remainder.boxes, remainder.reach(maze));
        }
        true
    }

    fn keeping(&self, position: Position<N>, boxes: Bits<N>) -> Position<N> {
        Position::new(boxes, &Position { boxes, ..position }.reach(self.maze))
    }

    /// Takes boxes away while any can be brought to a target. The generator keeps the moves left.
    fn remove_placeable(
        &mut self,
        mut position: Position<N>,
        patterns: &Patterns<N>,
        work: &mut u64,
    ) -> Position<N> {
        let targets = self.maze.targets(self.way);
        loop {
            let scene = self.generator.survey(self.maze, &position);
            self.generator
                .generate(self.maze, self.way, &scene, position.boxes, patterns);
            *work += LISTING_WORK + self.generator.children.len() as u64;
            let free = by_box(&self.generator.children)
                .filter(|moves| moves.iter().any(|child| targets.contains(child.to())));
            let free: Bits<N> = free.map(|moves| moves[0].from()).collect();
            if free.is_empty() {
                return position;
            }
            position = self.keeping(position, position.boxes - free);
        }
    }

    fn is_dead(
        &mut self,
        root: Position<N>,
        patterns: &Patterns<N>,
        budget: u64,
        work: &mut u64,
    ) -> bool {
        let deadline = *work + budget;
        let mut seen = Seen::default();
        seen.add_whole(root);
        // Fewest boxes first, then fewest regions, then oldest.
        let mut open = BinaryHeap::from([Reverse((0, 0, 0))]);
        self.remainders.clear();
        while let Some(Reverse((_, _, number))) = open.pop() {
            let position = seen.position(number);
            let remainder = self.remove_placeable(position, patterns, work);
            if *work > deadline || remainder.boxes.is_subset(self.maze.targets(self.way)) {
                return false;
            }
            if seen.add_whole(remainder).is_none() && remainder != position {
                continue;
            }
            self.remainders.push(remainder);
            for child in &self.generator.children {
                if let Some(number) = seen.add(&child.position(), Some(child.shift)) {
                    open.push(Reverse((
                        remainder.boxes.len(),
                        child.scene.regions,
                        number,
                    )));
                }
            }
        }
        true
    }
}

/// The positions of one search, by number. Most are never expanded, and are kept as a move alone.
#[derive(Default)]
struct Seen<const N: usize> {
    wholes: Vec<Position<N>>,
    /// One of `wholes`, and the move from it.
    entries: Vec<(u32, Option<Move>)>,
    index: NodeIndex,
}

impl<const N: usize> Seen<N> {
    fn position(&self, number: u32) -> Position<N> {
        let (whole, shift) = self.entries[number as usize];
        let whole = self.wholes[whole as usize];
        shift.map_or(whole, |shift| whole.after(shift))
    }

    /// As [`add`](Self::add), for the position that the next moves are from.
    fn add_whole(&mut self, position: Position<N>) -> Option<u32> {
        self.wholes.push(position);
        self.add(&position, None)
    }

    /// The number of the `position` that `shift` leads to, if it is new.
    fn add(&mut self, position: &Position<N>, shift: Option<Move>) -> Option<u32> {
        let (hash, number) = (position.digest(), self.entries.len() as u32);
        let known = self.index.find(hash, |it| self.position(it) == *position);
        known.is_none().then(|| {
            self.entries.push((self.wholes.len() as u32 - 1, shift));
            self.index.insert(hash, number);
            number
        })
    }
}
