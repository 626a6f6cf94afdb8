//! Features of how far the boxes are from a set of squares.

use super::Feature;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::distances::Distances;
use crate::sokoban::board::lanes::Way;
use crate::sokoban::board::matching::{Lifted, Matching};
use crate::sokoban::board::maze::Maze;
use crate::sokoban::solve::find::moves::{Child, Scene, by_box};

/// The moves needed if each box went to a target of its own with no other box in the way.
pub struct MatchingDistance {
    distances: Distances,
    matching: Matching,
    lifted: Lifted,
    stances: Vec<usize>,
    /// Whether farther is better.
    fleeing: bool,
    measurements: usize,
}

impl MatchingDistance {
    const CEILING: i32 = (1 << 15) - 1;

    pub fn to<const N: usize>(maze: &Maze<N>, way: Way, targets: Bits<N>) -> Self {
        let distances = Distances::new(maze, way, targets);
        Self {
            distances,
            matching: Matching::default(),
            lifted: Lifted::default(),
            stances: Vec::new(),
            fleeing: false,
            measurements: 0,
        }
    }

    /// How near the boxes still are to where a search of `way` set out.
    pub fn fleeing<const N: usize>(maze: &Maze<N>, way: Way) -> Self {
        Self {
            fleeing: true,
            ..Self::to(maze, way.reversed(), maze.targets(way.reversed()))
        }
    }
}

impl<const N: usize> Feature<N> for MatchingDistance {
    fn ceiling(&self) -> usize {
        Self::CEILING as usize
    }

    fn measure(
        &mut self,
        maze: &Maze<N>,
        scene: &Scene<N>,
        children: &[Child<N>],
        values: &mut Vec<u32>,
    ) -> u32 {
        let value = |cost: i32| {
            if self.fleeing {
                Self::CEILING - cost
            } else {
                cost
            }
            .clamp(0, Self::CEILING) as u32
        };
        let player = scene.reach.first().unwrap_or(0);
        let stance = |square| Distances::stance(square, maze.side_of(square, player));
        self.measurements += 1;
        self.stances.clear();
        self.stances.extend(scene.boxes.iter().map(stance));
        let cost = self.matching.solve(&self.distances, &self.stances);
        for moves in by_box(children) {
            self.matching
                .lift(&self.distances, stance(moves[0].from()), &mut self.lifted);
            values.extend(moves.iter().map(|child| {
                value(
                    self.lifted
                        .cost(&self.distances, Distances::stance(child.to(), child.side)),
                )
            }));
        }
        value(cost)
    }

    fn work(&self, children: usize) -> usize {
        let boxes = self.distances.targets();
        // The first also pays for the table, and for a matching from nothing.
        let setup = usize::from(self.measurements == 1) * (1500 * N + boxes.pow(3) / 100);
        3 * children + boxes * boxes / 10 + setup
    }

    fn bytes(&self) -> usize {
        self.distances.bytes()
    }
}

/// A sum over the boxes of a number for each square.
pub struct Remoteness {
    by_square: Vec<u32>,
    ceiling: usize,
}

impl Remoteness {
    /// The walk from each box to the nearest of `squares`.
    pub fn from<const N: usize>(maze: &Maze<N>, squares: Bits<N>) -> Self {
        let mut by_square = vec![0; Bits::<N>::CAPACITY];
        let (mut within, mut distance) = (squares, 0);
        loop {
            let layer = (maze.grid.grow(within) & maze.floor) - within;
            if layer.is_empty() {
                return Self {
                    by_square,
                    ceiling: distance as usize * maze.starts.len(),
                };
            }
            distance += 1;
            layer.iter().for_each(|square| by_square[square] = distance);
            within |= layer;
        }
    }

    /// Makes farther the better.
    pub fn inverted(mut self) -> Self {
        let farthest = self.by_square.iter().copied().max().unwrap_or(0);
        self.by_square
            .iter_mut()
            .for_each(|distance| *distance = farthest - *distance);
        self
    }

    pub fn at(&self, square: usize) -> u32 {
        self.by_square[square]
    }
}

impl<const N: usize> Feature<N> for Remoteness {
    fn ceiling(&self) -> usize {
        self.ceiling
    }

    fn measure(
        &mut self,
        _: &Maze<N>,
        scene: &Scene<N>,
        children: &[Child<N>],
        values: &mut Vec<u32>,
    ) -> u32 {
        let total: u32 = scene.boxes.iter().map(|square| self.at(square)).sum();
        values.extend(
            children
                .iter()
                .map(|child| total - self.at(child.from()) + self.at(child.to())),
        );
        total
    }
}
