//! The geometry of bitboards: neighbours, shifts and fills.

use std::ops::{BitAnd, BitOr};

use super::bits::Bits;
use crate::Direction;

/// Rows of `stride` squares, the last of which is never floor, so that shifts do not wrap.
#[derive(Clone, Copy, Debug)]
pub(in crate::sokoban) struct Geometry {
    stride: usize,
}

/// A set of the four sides of a square, as a bit for each [`Direction`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::sokoban) struct Sides(u8);

impl Sides {
    pub const NONE: Self = Self(0);

    /// The sides that `holds` is true of.
    #[inline(always)]
    pub fn those(holds: impl Fn(Direction) -> bool) -> Self {
        let bit = |side| u8::from(holds(side)) << side as u8;
        Self(
            bit(Direction::Left)
                | bit(Direction::Up)
                | bit(Direction::Right)
                | bit(Direction::Down),
        )
    }

    #[inline]
    pub fn contains(self, side: Direction) -> bool {
        self.0 >> side as u8 & 1 != 0
    }

    #[inline]
    pub fn opposite(self) -> Self {
        Self((self.0 << 2 | self.0 >> 2) & 15)
    }

    /// The set as a number below 16, turned so that `side` is its lowest bit.
    #[inline]
    pub fn seen_from(self, side: Direction) -> u8 {
        (self.0 | self.0 << 4) >> side as u8 & 15
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Direction> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let side = Direction::ALL.get(left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(*side)
        })
    }
}

impl BitAnd for Sides {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Sides {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Which of a square's eight neighbours are open: sides in the low bits, and above them the
/// corner that follows each side clockwise.
#[derive(Clone, Copy)]
pub(in crate::sokoban) struct Ring(u8);

impl Ring {
    pub const CLOSED: Self = Self(0);

    /// Opens or closes the neighbour on `side`.
    #[inline]
    pub fn flip_side(&mut self, side: Direction) {
        self.0 ^= 1 << side as u8;
    }

    /// Opens or closes the corner that follows `side` clockwise.
    #[inline]
    pub fn flip_corner(&mut self, side: Direction) {
        self.0 ^= 16 << side as u8;
    }

    #[inline]
    pub fn sides(self) -> Sides {
        Sides(self.0 & 15)
    }

    /// The ring as a number, turned so that `side` is its lowest bit.
    #[inline]
    pub fn seen_from(self, side: Direction) -> u8 {
        let stays = 0x11 * (15 >> side as u8);
        self.0 >> side as u8 & stays | self.0 << (4 - side as u8) & !stays
    }

    /// The sides that join the next side clockwise by way of their corner.
    #[inline]
    fn joints(self) -> u8 {
        let sides = self.0 & 15;
        sides & self.0 >> 4 & (sides >> 1 | sides << 3)
    }

    /// The first side of each open arc. A ring that is open all round has none.
    #[inline]
    fn arc_starts(self) -> Sides {
        let joints = self.joints();
        Sides(self.0 & 15 & !(joints << 1 | joints >> 3))
    }

    /// The number of open arcs. Blocking the square adds this, less one, to the Euler number.
    #[inline]
    pub fn arcs(self) -> usize {
        const BIT_COUNTS: u64 = 0x4332_3221_3221_2110;
        (BIT_COUNTS >> (4 * self.arc_starts().0) & 15) as usize
    }
}

/// What is left of an area once one of its squares is blocked.
pub(in crate::sokoban) struct Pieces<const N: usize> {
    areas: [Bits<N>; 4],
    count: usize,
}

impl<const N: usize> Pieces<N> {
    pub const NONE: Self = Self {
        areas: [Bits::EMPTY; 4],
        count: 0,
    };

    #[inline]
    pub fn areas(&self) -> &[Bits<N>] {
        &self.areas[..self.count]
    }

    #[inline]
    fn add(&mut self, area: Bits<N>) {
        self.areas[self.count] = area;
        self.count += 1;
    }
}

impl Geometry {
    pub const MAX_STRIDE: usize = 63;

    pub fn new(stride: usize) -> Self {
        debug_assert!((2..=Self::MAX_STRIDE).contains(&stride));
        Self { stride }
    }

    /// The column and the row of `square`.
    pub fn coordinates(self, square: usize) -> [u16; 2] {
        [square % self.stride, square / self.stride].map(|it| it as u16)
    }

    /// The neighbour of `square`. Beyond the top it is a square that no set contains.
    #[inline]
    pub fn step(self, square: usize, direction: Direction) -> usize {
        let offsets = [usize::MAX, self.stride.wrapping_neg(), 1, self.stride];
        square.wrapping_add(offsets[direction as usize])
    }

    #[inline(always)]
    pub fn shift<const N: usize>(self, set: Bits<N>, direction: Direction) -> Bits<N> {
        match direction {
            Direction::Left => set.lowered(1),
            Direction::Up => set.lowered(self.stride),
            Direction::Right => set.raised(1),
            Direction::Down => set.raised(self.stride),
        }
    }

    /// The squares whose neighbour on `side` is in `set`.
    #[inline(always)]
    pub fn facing<const N: usize>(self, set: Bits<N>, side: Direction) -> Bits<N> {
        self.shift(set, side.opposite())
    }

    /// `set` and its neighbours.
    #[inline]
    pub fn grow<const N: usize>(self, set: Bits<N>) -> Bits<N> {
        set | set.lowered(1) | set.raised(1) | set.lowered(self.stride) | set.raised(self.stride)
    }

    /// `set` and its neighbours, diagonal ones included.
    #[inline]
    pub fn grow_square<const N: usize>(self, set: Bits<N>) -> Bits<N> {
        let wide = set | set.lowered(1) | set.raised(1);
        wide | wide.lowered(self.stride) | wide.raised(self.stride)
    }

    /// The squares of `open` that a walk of up to `steps` on it leads to from `set`.
    pub fn spread<const N: usize>(self, set: Bits<N>, steps: usize, open: Bits<N>) -> Bits<N> {
        (0..steps).fold(set, |near, _| self.grow(near) & open)
    }

    /// As [`spread`](Self::spread), with diagonal steps too.
    pub fn spread_square<const N: usize>(
        self,
        set: Bits<N>,
        steps: usize,
        open: Bits<N>,
    ) -> Bits<N> {
        (0..steps).fold(set, |near, _| self.grow_square(near) & open)
    }

    /// The `count` squares of `among` with the shortest walks on `open` from `set`.
    pub fn nearest<const N: usize>(
        self,
        mut set: Bits<N>,
        count: usize,
        among: Bits<N>,
        open: Bits<N>,
    ) -> Bits<N> {
        let mut found = Bits::EMPTY;
        while (set & among).len() < count {
            found = set & among;
            let grown = self.grow(set) & open;
            if grown == set || found == among {
                return found;
            }
            set = grown;
        }
        let last = (set & among) - found;
        found | last.iter().take(count - found.len()).collect()
    }

    /// The part of `open` that connects to `square`.
    #[inline]
    pub fn reach<const N: usize>(self, square: usize, open: Bits<N>) -> Bits<N> {
        self.flood(Bits::single(square), open)
    }

    /// The part of `open` that connects to any of `seeds`.
    #[inline]
    pub fn flood<const N: usize>(self, seeds: Bits<N>, open: Bits<N>) -> Bits<N> {
        seeds.flooded(open, self.stride)
    }

    /// The connected parts of `open`.
    pub fn regions<const N: usize>(self, mut open: Bits<N>) -> impl Iterator<Item = Bits<N>> {
        std::iter::from_fn(move || {
            let region = self.reach(open.first()?, open);
            open -= region;
            Some(region)
        })
    }

    /// The regions of `open` less the loops in it.
    pub fn euler_number<const N: usize>(self, open: Bits<N>) -> isize {
        let (across, down) = (open & open.lowered(1), open & open.lowered(self.stride));
        let blocks = across & across.lowered(self.stride);
        (open - across).len() as isize - (down - blocks).len() as isize
    }

    /// The sides of `square` that lie in `set`.
    #[inline]
    pub fn sides<const N: usize>(self, square: usize, set: &Bits<N>) -> Sides {
        Sides::those(|side| set.contains(self.step(square, side)))
    }

    #[inline]
    pub fn ring<const N: usize>(self, square: usize, open: &Bits<N>) -> Ring {
        let corner = |side: usize| {
            let beside = self.step(square, Direction::ALL[side]);
            u8::from(open.contains(self.step(beside, Direction::ALL[(side + 1) % 4]))) << (4 + side)
        };
        Ring((0..4).fold(self.sides(square, open).0, |ring, side| ring | corner(side)))
    }

    /// Cuts the connected `area` at `square`, whose ring within it is `ring`.
    #[inline]
    pub fn cut<const N: usize>(
        self,
        area: Bits<N>,
        square: usize,
        ring: Ring,
        pieces: &mut Pieces<N>,
    ) {
        let mut rest = area.without(square);
        pieces.count = 0;
        // The last arc has whatever the others leave.
        for side in ring.arc_starts().iter().take(ring.arcs().saturating_sub(1)) {
            let start = self.step(square, side);
            if !rest.contains(start) {
                continue;
            }
            let piece = self.reach(start, rest);
            if piece == rest {
                break;
            }
            pieces.add(piece);
            rest -= piece;
        }
        pieces.add(rest);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::sokoban::board::rings::Rings;
    use crate::sokoban::testing::seeded;

    const STRIDE: usize = 13;

    fn plain_reach(grid: Geometry, start: usize, open: Bits<3>) -> Bits<3> {
        let (mut reached, mut pending) = (Bits::EMPTY, vec![start]);
        while let Some(square) = pending.pop() {
            if open.contains(square) && !reached.contains(square) {
                reached.insert(square);
                pending.extend(Direction::ALL.map(|direction| grid.step(square, direction)));
            }
        }
        reached
    }

    fn floors() -> impl Strategy<Value = Bits<3>> {
        prop::collection::vec(prop::bool::weighted(0.7), 192).prop_map(|cells| {
            let is_open = |&square: &usize| cells[square] && square % STRIDE != STRIDE - 1;
            (0..192).filter(is_open).collect()
        })
    }

    #[test]
    fn the_nearest_squares_are_found_by_walking() {
        let grid = Geometry::new(STRIDE);
        // Square 2 is behind a wall from square 0, six steps away.
        let open = Bits::<3>::from_iter([0, 2, 13, 15, 26, 27, 28, 100]);
        let nearest = |count| {
            let among = Bits::from_iter([2, 13, 28, 100]);
            Vec::from_iter(grid.nearest(Bits::single(0), count, among, open).iter())
        };
        assert_eq!(nearest(1), [13]);
        assert_eq!(nearest(2), [13, 28]);
        assert_eq!(nearest(4), [2, 13, 28]);
    }

    proptest! {
        #![proptest_config(seeded(32))]

        #[test]
        fn kept_rings_match_fresh_ones(floors in prop::collection::vec(floors(), 3)) {
            let (grid, mut rings) = (Geometry::new(STRIDE), Rings::new());
            for open in floors {
                rings.set(grid, open);
                for square in open.iter() {
                    prop_assert_eq!(rings.at(square).0, grid.ring(square, &open).0);
                }
            }
        }

        #[test]
        fn fills_and_cuts_match_a_plain_walk(open in floors()) {
            let grid = Geometry::new(STRIDE);
            let mut pieces = Pieces::NONE;
            for square in open.iter() {
                let area = grid.reach(square, open);
                prop_assert_eq!(area, plain_reach(grid, square, open));
                let ring = grid.ring(square, &area);
                let change = grid.euler_number(open.without(square)) - grid.euler_number(open);
                prop_assert_eq!(change, ring.arcs() as isize - 1);
                if area.len() > 1 {
                    grid.cut(area, square, ring, &mut pieces);
                    let expected: Vec<_> = grid.regions(area.without(square)).collect();
                    prop_assert_eq!(pieces.areas().len(), expected.len());
                    prop_assert!(expected.iter().all(|region| pieces.areas().contains(region)));
                }
            }
        }
    }
}
