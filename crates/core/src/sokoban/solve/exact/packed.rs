//! Positions on bitboards, bounded by matching.

use super::space::{Bounds, Move, Position, Space};
use crate::Direction;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::distances::Distances;
use crate::sokoban::board::lanes::Way;
use crate::sokoban::board::matching::Matching;
use crate::sokoban::board::maze::Maze;
use crate::sokoban::rules::Push;

pub(super) struct Packed<const N: usize> {
    maze: Maze<N>,
    distances: [Distances; 2],
    matchings: [Matching; 2],
    stances: Vec<usize>,
    /// What the player reaches in up to 0, 1, 2 and more steps.
    reach: Vec<Bits<N>>,
}

impl<const N: usize> Packed<N> {
    pub fn new(maze: Maze<N>) -> Self {
        let distances = Way::BOTH.map(|way| Distances::new(&maze, way, maze.targets(way)));
        Self {
            distances,
            matchings: Default::default(),
            stances: Vec::new(),
            reach: Vec::new(),
            maze,
        }
    }
}

impl<const N: usize> Space for Packed<N> {
    type Boxes = Bits<N>;

    fn heap_per_arrangement(&self) -> usize {
        0
    }

    fn effort(&self) -> u64 {
        1 + (self.maze.goals.len() as u64 / 16).pow(2)
    }

    fn hash(boxes: &Bits<N>) -> u64 {
        boxes.digest(0)
    }

    fn origins(&self, way: Way) -> (Bits<N>, Vec<usize>) {
        let Maze {
            grid,
            floor,
            goals,
            player,
            ..
        } = self.maze;
        let boxes = self.maze.targets(way.reversed());
        let players = match way {
            Way::Push => Bits::single(player),
            Way::Pull => grid.grow(goals) & (floor - goals),
        };
        (boxes, players.iter().collect())
    }

    fn explore(&mut self, _: Way, boxes: &Bits<N>, player: usize) {
        let (grid, open) = (self.maze.grid, self.maze.floor - *boxes);
        let mut reached = Bits::single(player);
        self.reach.clear();
        loop {
            self.reach.push(reached);
            let grown = grid.grow(reached) & open;
            if grown == reached {
                break;
            }
            reached = grown;
        }
    }

    fn moves(&mut self, way: Way, boxes: &Bits<N>, moves: &mut Vec<Move>) {
        let (grid, reached) = (self.maze.grid, self.reach[self.reach.len() - 1]);
        for side in Direction::ALL {
            for square in (self.maze.movable(way, *boxes, side) & grid.facing(reached, side)).iter()
            {
                let stand = grid.step(square, side);
                let walk = self.reach.partition_point(|reach| !reach.contains(stand)) as u32;
                moves.push(Move { square, side, walk });
            }
        }
    }

    fn walk_to(&self, square: usize) -> Option<u32> {
        let steps = || self.reach.partition_point(|reach| !reach.contains(square)) as u32;
        self.reach.last()?.contains(square).then(steps)
    }

    fn after(&self, way: Way, boxes: &Bits<N>, shift: Move) -> Position<Bits<N>> {
        let to = self.maze.grid.step(shift.square, way.heading(shift.side));
        let boxes = boxes.without(shift.square).with(to);
        let player = self.maze.grid.step(to, shift.side);
        Position { boxes, player }
    }

    fn freezes(&self, way: Way, position: &Position<Bits<N>>, side: Direction) -> bool {
        let moved = self.maze.grid.step(position.player, side.opposite());
        self.maze.freezes(way, &position.boxes, moved)
    }

    fn bounds(&mut self, boxes: &Bits<N>, player: usize) -> Option<Bounds> {
        self.stances.clear();
        self.stances.extend(self.maze.stances(*boxes, player));
        let mut bounds = [0; 2];
        for (way, bound) in bounds.iter_mut().enumerate() {
            let pushes = match self.stances.len() {
                ..=FEW => match_few(&self.distances[way], &self.stances),
                _ => self.matchings[way].solve(&self.distances[way], &self.stances),
            };
            *bound = self.distances[way].bound(pushes)?;
        }
        Some(bounds)
    }

    fn shares_bounds(&self, boxes: &Bits<N>, [a, b]: [usize; 2]) -> bool {
        boxes
            .iter()
            .all(|square| self.maze.side_of(square, a) == self.maze.side_of(square, b))
    }

    fn push(&self, way: Way, player: usize, side: Direction) -> Push {
        let square = match way {
            Way::Push => player,
            Way::Pull => self.maze.grid.step(player, side.opposite()),
        };
        self.maze.push(square, side.opposite())
    }
}

/// For this many boxes, trying every assignment is quicker than repairing one.
const FEW: usize = 4;

fn match_few(distances: &Distances, stances: &[usize]) -> i32 {
    // Boxes and targets that do not exist match only each other.
    let mut costs = [[i32::from(Distances::UNREACHABLE); FEW]; FEW];
    for (index, row) in costs.iter_mut().enumerate() {
        match stances.get(index) {
            Some(&stance) => row
                .iter_mut()
                .zip(distances.row(stance))
                .for_each(|(cost, &pushes)| *cost = pushes.into()),
            None => row[index] = 0,
        }
    }
    let pair = |first: usize, a: usize, b: usize| {
        (costs[first][a] + costs[first + 1][b]).min(costs[first][b] + costs[first + 1][a])
    };
    let split = |a, b, c, d| (pair(0, a, b) + pair(2, c, d)).min(pair(0, c, d) + pair(2, a, b));
    split(0, 1, 2, 3)
        .min(split(0, 2, 1, 3))
        .min(split(0, 3, 1, 2))
}
