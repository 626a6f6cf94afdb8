//! A solution as a list of positions, one after each push.

use std::ops::Range;

use crate::Direction;
use crate::sokoban::Solution;
use crate::sokoban::solve::floor::{Floor, Square};

/// A walk and the push that ends it.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    /// The box's square before the push, and so the player's after it.
    pub from: Square,
    pub to: Square,
    /// The moves of this leg and all before it.
    moves: u32,
}

/// Position `n` of a route is the one after `n` pushes.
pub(super) struct Route<'a> {
    solution: &'a Solution,
    start: Square,
    pub legs: Vec<Leg>,
}

impl<'a> Route<'a> {
    pub fn new(floor: &Floor, solution: &'a Solution) -> Self {
        let mut player = floor.start;
        let mut legs = Vec::with_capacity(solution.pushes());
        for (step, moves) in solution.steps().iter().zip(1..) {
            player = floor.next(player, step.direction);
            if step.push {
                let to = floor.next(player, step.direction);
                legs.push(Leg {
                    from: player,
                    to,
                    moves,
                });
            }
        }
        Self {
            solution,
            start: floor.start,
            legs,
        }
    }

    pub fn player(&self, position: usize) -> Square {
        position
            .checked_sub(1)
            .map_or(self.start, |leg| self.legs[leg].from)
    }

    /// The steps of a leg before its push.
    pub fn walk(&self, leg: usize) -> u32 {
        self.moves(leg + 1) - self.moves(leg) - 1
    }

    /// The moves that lead to `position`.
    fn moves(&self, position: usize) -> u32 {
        position
            .checked_sub(1)
            .map_or(0, |leg| self.legs[leg].moves)
    }

    /// The moves between two positions.
    pub fn directions(&self, positions: Range<usize>) -> impl Iterator<Item = Direction> {
        let moves = self.moves(positions.start) as usize..self.moves(positions.end) as usize;
        self.solution.steps()[moves]
            .iter()
            .map(|step| step.direction)
    }
}

/// Well-spread bits for a number.
pub(super) fn scramble(number: u64) -> u64 {
    let bits = number.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (bits ^ bits >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93)
}
