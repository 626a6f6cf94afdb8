//! The flood fill for boards that are flat arrays.

use crate::Direction;

/// A breadth-first search whose cost does not depend on the squares that it never reaches.
/// It must not be let onto the edge of the board.
pub struct Flood {
    offsets: [i32; 4],
    distances: Vec<u32>,
    /// Nearest first.
    reached: Vec<Square>,
}

/// Squares are numbered in reading order.
pub type Square = u32;

impl Flood {
    const UNREACHED: u32 = u32::MAX;

    /// A flood for a board of so many `squares`, in rows of `stride`.
    pub fn new(stride: usize, squares: usize) -> Self {
        Self {
            offsets: offsets(stride),
            distances: vec![Self::UNREACHED; squares],
            reached: Vec::with_capacity(squares),
        }
    }

    /// Spreads from `starts`, nearest squares first. `enters` is given a new square, the way into
    /// it and its distance. If it refuses, it is asked again from each other side that is reached.
    pub fn run(
        &mut self,
        starts: impl IntoIterator<Item = Square>,
        mut enters: impl FnMut(Square, Direction, u32) -> bool,
    ) {
        for square in self.reached.drain(..) {
            self.distances[square as usize] = Self::UNREACHED;
        }
        starts.into_iter().for_each(|start| self.enter(start, 0));
        let mut head = 0;
        while let Some(&square) = self.reached.get(head) {
            head += 1;
            let distance = self.distances[square as usize] + 1;
            for direction in Direction::ALL {
                let next = self.next(square, direction);
                if self.distance(next).is_none() && enters(next, direction, distance) {
                    self.enter(next, distance);
                }
            }
        }
    }

    #[inline]
    fn enter(&mut self, square: Square, distance: u32) {
        self.distances[square as usize] = distance;
        self.reached.push(square);
    }

    fn next(&self, square: Square, direction: Direction) -> Square {
        square.wrapping_add_signed(self.offsets[direction as usize])
    }

    pub fn distance(&self, square: Square) -> Option<u32> {
        Some(self.distances[square as usize]).filter(|&distance| distance != Self::UNREACHED)
    }

    /// The squares of the last run.
    pub fn reached(&self) -> &[Square] {
        &self.reached
    }

    /// A shortest walk over free squares, if there is one. Both ends must be free.
    pub fn walk(
        &mut self,
        from: Square,
        to: Square,
        is_free: impl Fn(Square) -> bool,
    ) -> Option<impl Iterator<Item = Direction>> {
        let mut arrived = from == to;
        self.run([to], |square, _, _| {
            let enters = !arrived && is_free(square);
            arrived |= square == from;
            enters
        });
        let mut square = from;
        Some((0..self.distance(from)?).rev().map(move |left| {
            let leads_on = |&way: &Direction| self.distance(self.next(square, way)) == Some(left);
            let direction = Direction::ALL.into_iter().find(leads_on);
            let direction = direction.expect("a flood enters each square from a nearer one");
            square = self.next(square, direction);
            direction
        }))
    }
}

/// By direction: what a step adds to a square, in rows of `stride`.
pub fn offsets(stride: usize) -> [i32; 4] {
    Direction::ALL
        .map(Direction::delta)
        .map(|(x, y)| (y * stride as isize + x) as i32)
}
