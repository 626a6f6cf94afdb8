//! The matching bound, with frozen boxes as walls.

use rustc_hash::FxHashMap;

use super::prices::LOST;
use crate::Direction;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::distances::Distances;
use crate::sokoban::board::geometry::Sides;
use crate::sokoban::board::lanes::{Lanes, Way};
use crate::sokoban::board::matching::Matching;
use crate::sokoban::board::maze::Maze;

pub struct Matchings<'a, const N: usize> {
    maze: &'a Maze<N>,
    way: Way,
    plain: (Distances, Matching),
    /// By the frozen boxes.
    walled: FxHashMap<Bits<N>, (Distances, Matching)>,
    bytes: usize,
    /// Those tables are dropped when they have grown to this.
    most_bytes: usize,
    stances: Vec<usize>,
}

impl<'a, const N: usize> Matchings<'a, N> {
    pub fn new(maze: &'a Maze<N>, way: Way, distances: Distances, most_bytes: usize) -> Self {
        Self {
            maze,
            way,
            plain: (distances, Matching::default()),
            walled: FxHashMap::default(),
            bytes: 0,
            most_bytes,
            stances: Vec::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.bytes + self.plain.0.bytes()
    }

    /// The least moves that give each box a target of its own, were each alone on the board.
    pub fn plain(&mut self, boxes: Bits<N>, player: usize, work: &mut u64) -> u32 {
        self.stances.clear();
        self.stances.extend(self.maze.stances(boxes, player));
        least(&mut self.plain, &self.stances, work)
    }

    /// The same if the boxes that can never move again are walls. It is 0 if there are none.
    pub fn walled(&mut self, boxes: Bits<N>, reach: Bits<N>, work: &mut u64) -> u32 {
        let (maze, way) = (self.maze, self.way);
        let frozen = maze.locked(way, boxes, reach);
        if frozen.is_empty() {
            return 0;
        }
        // What lies behind them never changes, so it must be finished.
        let floor = maze.grid.flood(reach, maze.floor - frozen);
        if boxes - floor != maze.targets(way) - floor
            || way == Way::Pull && !floor.contains(maze.player)
        {
            return LOST;
        }
        if self.bytes > self.most_bytes {
            (self.walled, self.bytes) = Default::default();
        }
        let table = self.walled.entry(floor).or_insert_with(|| {
            let (lanes, targets) = (Lanes::new(maze.grid, floor), maze.targets(way) & floor);
            let distances = Distances::along(&lanes, floor, way, targets);
            self.bytes += distances.bytes();
            *work += (floor.len() * (1 + targets.len()) / 8) as u64;
            (distances, Matching::default())
        });
        self.stances.clear();
        for square in (boxes & floor).iter() {
            let sides = match maze.grid.sides(square, &reach) {
                Sides::NONE => {
                    let alone = maze.grid.flood(reach, floor.without(square));
                    maze.grid.sides(square, &alone)
                }
                sides => sides,
            };
            let side = sides.iter().next().unwrap_or(Direction::Left);
            self.stances.push(Distances::stance(square, side));
        }
        least(table, &self.stances, work)
    }
}

fn least(
    (distances, matching): &mut (Distances, Matching),
    stances: &[usize],
    work: &mut u64,
) -> u32 {
    *work += 1 + (stances.len().pow(2) / 48) as u64;
    distances
        .bound(matching.solve(distances, stances))
        .unwrap_or(LOST)
}
