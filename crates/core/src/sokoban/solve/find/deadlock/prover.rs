//! A small exhaustive search that proves a few boxes dead.
//!
//! All other boxes are off the board, and a box that can leave the zone vanishes. Both only
//! make the puzzle easier, so if even that has no solution, the real one has none.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashTable;

use crate::Direction;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::corral::urgent_boxes_for;
use crate::sokoban::board::lanes::Way;
use crate::sokoban::board::maze::Maze;
use crate::sokoban::solve::find::moves::Position;
use crate::sokoban::solve::find::patterns::Patterns;

/// The work of looking at one position, next to a child of the main search.
const POSITION_WORK: u64 = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Proof {
    Dead,
    /// The boxes can be put on targets, or moved so that they close nothing off.
    Alive,
    OutOfBudget,
}

/// That `boxes` can never all be on targets or out of `zone`, with the player on `player`.
#[derive(Clone, Copy)]
pub struct Claim<const N: usize> {
    pub boxes: Bits<N>,
    pub player: usize,
    pub zone: Bits<N>,
}

pub struct Prover<'a, const N: usize> {
    maze: &'a Maze<N>,
    way: Way,
    /// Boxes and the player's region.
    nodes: Vec<(Bits<N>, Bits<N>)>,
    seen: HashTable<u32>,
    open: BinaryHeap<(Reverse<u32>, u32)>,
}

impl<'a, const N: usize> Prover<'a, N> {
    pub fn new(maze: &'a Maze<N>, way: Way) -> Self {
        Self {
            maze,
            way,
            nodes: Vec::new(),
            seen: HashTable::new(),
            open: BinaryHeap::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.nodes.capacity() * size_of::<(Bits<N>, Bits<N>)>()
    }

    /// Expands up to `budget` positions, those with fewest boxes and least closed floor first.
    pub fn prove(
        &mut self,
        claim: &Claim<N>,
        patterns: &Patterns<N>,
        budget: u32,
        work: &mut u64,
    ) -> Proof {
        let (maze, way) = (self.maze, self.way);
        if self.seen.capacity() > 64 * budget as usize {
            self.seen = HashTable::new();
        }
        self.nodes.clear();
        self.seen.clear();
        self.open.clear();
        *work += POSITION_WORK;
        if self.enter(claim, patterns, claim.boxes, claim.player) {
            return Proof::Alive;
        }
        for _ in 0..budget {
            let Some((_, index)) = self.open.pop() else {
                return Proof::Dead;
            };
            let (boxes, reach) = self.nodes[index as usize];
            let movers = match way {
                Way::Push => urgent_boxes_for(maze, boxes, reach, Bits::EMPTY),
                Way::Pull => boxes,
            };
            *work += POSITION_WORK;
            let ready = maze.ready(way, boxes, reach);
            for side in Direction::ALL {
                for from in (*ready.on_side(side) & movers).iter() {
                    let Some((moved, player)) = self.shift(patterns, &boxes, from, side) else {
                        continue;
                    };
                    *work += POSITION_WORK;
                    if self.enter(claim, patterns, moved, player) {
                        return Proof::Alive;
                    }
                }
            }
        }
        Proof::OutOfBudget
    }

    /// The boxes and the player after one move, unless that is plainly dead.
    #[inline]
    fn shift(
        &self,
        patterns: &Patterns<N>,
        boxes: &Bits<N>,
        from: usize,
        side: Direction,
    ) -> Option<(Bits<N>, usize)> {
        let to = self.maze.grid.step(from, self.way.heading(side));
        let (moved, player) = (boxes.without(from).with(to), self.maze.grid.step(to, side));
        (!self.maze.freezes(self.way, &moved, to) && !patterns.match_at(&moved, to, player))
            .then_some((moved, player))
    }

    /// Takes away the boxes that can leave, and queues the rest. True if the claim has failed.
    fn enter(
        &mut self,
        claim: &Claim<N>,
        patterns: &Patterns<N>,
        mut boxes: Bits<N>,
        player: usize,
    ) -> bool {
        let (maze, way, grid) = (self.maze, self.way, self.maze.grid);
        let mut reach = grid.reach(player, maze.floor - boxes);
        let closed = loop {
            let closed = maze.floor - boxes - reach;
            if boxes.is_subset(maze.targets(way)) || closed.is_empty() {
                return true;
            }
            let ready = maze.ready(way, boxes, reach);
            let mut leaving = Bits::EMPTY;
            for side in Direction::ALL {
                for from in ready.on_side(side).iter() {
                    if !claim.zone.contains(grid.step(from, way.heading(side)))
                        && self.shift(patterns, &boxes, from, side).is_some()
                    {
                        leaving = leaving.with(from);
                    }
                }
            }
            if leaving.is_empty() {
                break closed;
            }
            boxes -= leaving;
            reach |= grid.flood(leaving, closed | leaving);
        };

        let digest = |&(boxes, reach): &(Bits<N>, Bits<N>)| Position::new(boxes, &reach).digest();
        let (node, nodes) = ((boxes, reach), &mut self.nodes);
        let entry = self.seen.entry(
            digest(&node),
            |&index| nodes[index as usize] == node,
            |&index| digest(&nodes[index as usize]),
        );
        if let hashbrown::hash_table::Entry::Vacant(slot) = entry {
            slot.insert(nodes.len() as u32);
            let remoteness =
                boxes.len() << 20 | (boxes - maze.targets(way)).len() << 12 | closed.len();
            self.open
                .push((Reverse(remoteness as u32), nodes.len() as u32));
            nodes.push(node);
        }
        false
    }
}
