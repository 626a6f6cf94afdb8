//! Where a lone box can go, given which side of it the player is on.

use super::bits::Bits;
use super::geometry::{Geometry, Pieces, Sides};
use crate::Direction;

/// The direction of time: pushes lead from the start to the goals, pulls lead back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::sokoban) enum Way {
    Push,
    Pull,
}

impl Way {
    pub const BOTH: [Self; 2] = [Self::Push, Self::Pull];

    pub fn reversed(self) -> Self {
        match self {
            Self::Push => Self::Pull,
            Self::Pull => Self::Push,
        }
    }

    /// Where a box goes when the player moves it from `side`. The player stays on that side.
    #[inline]
    pub fn heading(self, side: Direction) -> Direction {
        match self {
            Self::Push => side.opposite(),
            Self::Pull => side,
        }
    }
}

/// A set of stances. A stance is a box's square and a side of it that the player can get to.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::sokoban) struct Stances<const N: usize>([Bits<N>; 4]);

impl<const N: usize> Stances<N> {
    pub const EMPTY: Self = Self([Bits::EMPTY; 4]);

    #[inline]
    pub fn on_side(&self, side: Direction) -> &Bits<N> {
        &self.0[side as usize]
    }

    #[inline]
    pub fn contains(&self, square: usize, side: Direction) -> bool {
        self.0[side as usize].contains(square)
    }

    #[inline]
    pub fn insert(&mut self, square: usize, sides: Sides) {
        sides
            .iter()
            .for_each(|side| self.0[side as usize].insert(square));
    }

    pub fn squares(&self) -> Bits<N> {
        self.0[0] | self.0[1] | self.0[2] | self.0[3]
    }

    #[inline(always)]
    pub fn by_side(squares: impl Fn(Direction) -> Bits<N>) -> Self {
        use Direction::{Down, Left, Right, Up};
        Self([squares(Left), squares(Up), squares(Right), squares(Down)])
    }
}

/// The moves of one box on a floor with no other.
pub(in crate::sokoban) struct Lanes<const N: usize> {
    pub grid: Geometry,
    /// `links[a]` holds stance `b` of a square if the player can walk round to it from side `a`.
    links: [Stances<N>; 4],
}

impl<const N: usize> Lanes<N> {
    pub fn new(grid: Geometry, floor: Bits<N>) -> Self {
        let mut links = [Stances::EMPTY; 4];
        let mut pieces = Pieces::NONE;
        for square in floor.iter() {
            let mut link = |sides: Sides| {
                for side in sides.iter() {
                    links[side as usize].insert(square, sides);
                }
            };
            let ring = grid.ring(square, &floor);
            if ring.arcs() <= 1 {
                link(ring.sides());
                continue;
            }
            grid.cut(floor, square, ring, &mut pieces);
            for piece in pieces.areas() {
                link(grid.sides(square, piece));
            }
        }
        Self { grid, links }
    }

    /// Every stance on `squares`.
    pub fn stances(&self, squares: Bits<N>) -> Stances<N> {
        Stances::by_side(|side| squares & *self.links[side as usize].on_side(side))
    }

    /// The sides of a box on `square` that the player can walk round to from `side`.
    #[inline]
    pub fn linked(&self, square: usize, side: Direction) -> Sides {
        Sides::those(|to| self.links[side as usize].contains(square, to))
    }

    /// The stances one move after `from`.
    #[inline]
    pub fn advance(&self, way: Way, from: &Stances<N>) -> Stances<N> {
        let moved =
            Stances::by_side(|side| self.grid.shift(*from.on_side(side), way.heading(side)));
        Stances::by_side(|to| {
            let pair = |side: usize| (&moved.0[side], self.links[side].on_side(to));
            Bits::in_any_pair([pair(0), pair(1), pair(2), pair(3)])
        })
    }

    /// The stances first reached after 0, 1, 2 and more moves.
    pub fn layers(&self, way: Way, from: Stances<N>) -> impl Iterator<Item = Stances<N>> {
        let mut seen = from;
        std::iter::successors(Some(from), move |layer| {
            let next = self.advance(way, layer);
            let new = Stances::by_side(|side| *next.on_side(side) - *seen.on_side(side));
            seen = Stances::by_side(|side| *next.on_side(side) | *seen.on_side(side));
            (!new.squares().is_empty()).then_some(new)
        })
    }

    /// The stances that any number of moves leads to.
    pub fn closure(&self, way: Way, from: Stances<N>) -> Stances<N> {
        let mut seen = from;
        loop {
            let next = self.advance(way, &seen);
            let grown = Stances::by_side(|side| *next.on_side(side) | *seen.on_side(side));
            if grown == seen {
                return seen;
            }
            seen = grown;
        }
    }

    /// The stances from which a box can be moved onto one of `targets`.
    pub fn leading_to(&self, way: Way, targets: Bits<N>) -> Stances<N> {
        self.closure(way.reversed(), self.stances(targets))
    }

    /// `targets` in groups, each with the stances that lead to any one of its squares.
    pub fn routes(&self, way: Way, mut targets: Bits<N>) -> Vec<(Stances<N>, Bits<N>)> {
        let mut groups: Vec<(Stances<N>, Bits<N>)> = Vec::new();
        while let Some(target) = targets.first() {
            let mut alike = Bits::single(target);
            let leading = self.leading_to(way, alike);
            // Squares between which a box can go both ways, from any side, have the same routes.
            if targets != alike && !self.cuts_floor(target) {
                let all = self.stances(targets);
                let astray = Stances::by_side(|side| *all.on_side(side) - *leading.on_side(side));
                let onward = self.closure(way, self.stances(alike)).squares();
                alike |= (targets & onward) - astray.squares();
            }
            match groups.iter_mut().find(|(known, _)| *known == leading) {
                Some((_, group)) => *group |= alike,
                None => groups.push((leading, alike)),
            }
            targets -= alike;
        }
        groups
    }

    /// Whether a box on `square` has sides that the player cannot walk between.
    fn cuts_floor(&self, square: usize) -> bool {
        let open = Sides::those(|side| self.links[side as usize].contains(square, side));
        open.iter().any(|side| self.linked(square, side) != open)
    }
}
