//! Positions as lists of squares, for boards too large for a bitboard.

use std::hash::BuildHasher;
use std::rc::Rc;

use rustc_hash::FxBuildHasher;

use super::space::{Bounds, Move, Position, Space};
use crate::Direction;
use crate::sokoban::Puzzle;
use crate::sokoban::board::floor::{Content, Floor, Square};
use crate::sokoban::board::lanes::Way;
use crate::sokoban::flood::Flood;
use crate::sokoban::rules::Push;

/// Keeps sums of bounds and costs far from overflowing.
const GREATEST_BOUND: u64 = 1 << 28;

pub(super) struct Lists {
    /// Without boxes, except while a position is explored.
    floor: Floor,
    starts: Rc<[Square]>,
    walks: Flood,
    moves: Vec<Move>,
}

impl Lists {
    pub fn new(puzzle: &Puzzle) -> Self {
        let mut floor = Floor::new(puzzle);
        let starts: Rc<[Square]> = floor.boxes().collect();
        starts.iter().for_each(|&square| floor.toggle(square));
        Self {
            walks: floor.flood(),
            moves: Vec::new(),
            floor,
            starts,
        }
    }
}

impl Space for Lists {
    /// Sorted.
    type Boxes = Rc<[Square]>;

    fn heap_per_arrangement(&self) -> usize {
        4 * size_of::<usize>() + size_of_val(&*self.starts)
    }

    fn effort(&self) -> u64 {
        (self.floor.squares() as u64).div_ceil(256)
    }

    fn hash(boxes: &Self::Boxes) -> u64 {
        FxBuildHasher.hash_one(boxes)
    }

    fn origins(&self, way: Way) -> (Self::Boxes, Vec<usize>) {
        if way == Way::Push {
            return (self.starts.clone(), vec![self.floor.start as usize]);
        }
        let floor = &self.floor;
        let beside = floor
            .goals()
            .flat_map(|goal| Direction::ALL.map(|side| floor.next(goal, side)));
        let is_free = |&square: &Square| {
            floor.at(square) == Content::Free && floor.to_goal(square) != Some(0)
        };
        (
            floor.goals().collect(),
            beside
                .filter(is_free)
                .map(|square| square as usize)
                .collect(),
        )
    }

    fn explore(&mut self, way: Way, boxes: &Self::Boxes, player: usize) {
        boxes.iter().for_each(|&square| self.floor.toggle(square));
        let (floor, moves) = (&self.floor, &mut self.moves);
        moves.clear();
        self.walks
            .run([player as Square], |square, direction, distance| {
                let side = direction.opposite();
                if floor.at(square) == Content::Box && floor.can_move(way, square, side) {
                    moves.push(Move {
                        square: square as usize,
                        side,
                        walk: distance - 1,
                    });
                }
                floor.at(square) == Content::Free
            });
        boxes.iter().for_each(|&square| self.floor.toggle(square));
    }

    fn walk_to(&self, square: usize) -> Option<u32> {
        self.walks.distance(square as Square)
    }

    fn moves(&mut self, _: Way, _: &Self::Boxes, moves: &mut Vec<Move>) {
        moves.append(&mut self.moves);
    }

    /// Exploring has left out the pushes that plainly do.
    fn freezes(&self, _: Way, _: &Position<Self::Boxes>, _: Direction) -> bool {
        false
    }

    fn after(&self, way: Way, boxes: &Self::Boxes, shift: Move) -> Position<Self::Boxes> {
        let from = shift.square as Square;
        let to = self.floor.next(from, way.heading(shift.side));
        let mut boxes = boxes.to_vec();
        boxes.remove(boxes.partition_point(|&square| square < from));
        boxes.insert(boxes.partition_point(|&square| square < to), to);
        Position {
            boxes: boxes.into(),
            player: self.floor.next(to, shift.side) as usize,
        }
    }

    fn bounds(&mut self, boxes: &Self::Boxes, _: usize) -> Option<Bounds> {
        let pushes: Option<u64> = boxes
            .iter()
            .map(|&square| self.floor.to_goal(square).map(u64::from))
            .sum();
        Some([pushes?.min(GREATEST_BOUND) as u32, 0])
    }

    fn shares_bounds(&self, _: &Self::Boxes, _: [usize; 2]) -> bool {
        true
    }

    fn push(&self, way: Way, player: usize, side: Direction) -> Push {
        let direction = side.opposite();
        let from = match way {
            Way::Push => player as Square,
            Way::Pull => self.floor.next(player as Square, direction),
        };
        self.floor.push(from, direction)
    }
}
