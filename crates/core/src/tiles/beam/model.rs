//! What the beam prefers: the terms of a position's score, apart from any one size of board.
//!
//! A tile costs by its distance from home, and more than in proportion, so that far tiles go first.
//! Two tiles within two steps of each other add a fitted amount, which depends on how each has to
//! go: it is what tells the beam that they will share the blank's path, or block each other.

use std::array;
use std::sync::LazyLock;

use pushpack_format::{Direction, Transform};

use crate::tiles::grid::Shape;

/// The fitted amounts are in parts of a move.
pub const PARTS: i32 = 64;

/// A step `[x, y]` on the board.
pub type Offset = [i32; 2];

/// The numbers that `fit` finds. Plain factors are in moves.
#[derive(Clone, Debug)]
pub struct Weights {
    /// How much of a tile's distance is Euclidean, the rest being Manhattan.
    pub euclid: f32,
    /// For each squared step of a tile's distance: a constant, and a part that falls with the side.
    pub square: f32,
    pub square_by_side: f32,
    /// What a tile's distance, and its square, weigh more at the far end from the blank's home.
    pub far: f32,
    pub far_square: f32,
    /// What a tile weighs more if its home is on the edge, and more again in a corner.
    pub edge: f32,
    pub corner: f32,
    /// For two tiles that are in their home line, the wrong way round.
    pub conflict: f32,
    /// How many times its even share of the beam one place of the blank may take.
    pub crowding: f32,
    /// For each step from the blank to the most urgent tile, times the side.
    pub pull: f32,
    /// What a tile is more urgent for each step from the blank's home.
    pub outlying: f32,
    /// By [`near_index`].
    pub near: [i16; NEAR_WEIGHTS],
    /// By [`pair_index`].
    pub pairs: [i16; PAIR_WEIGHTS],
}

pub const NEAR_WEIGHTS: usize = 15;
pub const PAIR_WEIGHTS: usize = 570;

/// Which correction applies to a tile that is `way` from home.
pub fn near_index(way: Offset) -> usize {
    let [x, y] = way.map(|steps| steps.unsigned_abs().min(4) as usize);
    x.max(y) * (x.max(y) + 1) / 2 + x.min(y)
}

/// What stands on a cell: a tile with its way home, cut off at two steps; or a wall, or the blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Class(pub u8);

impl Class {
    pub const WALL: Self = Self(25);
    pub const BLANK: Self = Self(26);
    pub const BITS: u32 = 5;
    pub const SLOTS: usize = 1 << Self::BITS;

    pub fn of(way: Offset) -> Self {
        let [x, y] = way.map(|steps| steps.clamp(-2, 2) + 2);
        Self((y * 5 + x) as u8)
    }

    pub fn way(self) -> Option<Offset> {
        let number = i32::from(self.0);
        (self.0 < Self::WALL.0).then_some([number % 5 - 2, number / 5 - 2])
    }
}

/// The offsets of up to `steps` steps, in reading order and without `[0, 0]`.
pub fn within(steps: i32) -> impl Iterator<Item = Offset> {
    let square = (-steps..=steps).flat_map(move |y| (-steps..=steps).map(move |x| [x, y]));
    square.filter(move |[x, y]| (1..=steps).contains(&(x.abs() + y.abs())))
}

/// Which weight applies to `first`, with `second` at `offset` from it; if any does.
/// Pairs that are alike but for turning, mirroring or their order have the same one.
pub fn pair_index(first: Class, offset: Offset, second: Class) -> Option<usize> {
    fn slot([first, offset, second]: [Class; 3]) -> usize {
        (usize::from(offset.0) * Class::SLOTS + usize::from(first.0)) * Class::SLOTS
            + usize::from(second.0)
    }
    static INDICES: LazyLock<Vec<Option<u16>>> = LazyLock::new(|| {
        let mut indices = vec![None; Class::SLOTS.pow(3)];
        let mut count = 0;
        for offset in within(2) {
            for first in (0..Class::WALL.0).map(Class) {
                for second in (0..=Class::WALL.0).map(Class) {
                    let mut is_new = false;
                    for image in images(first, offset, second) {
                        let index = &mut indices[slot(image)];
                        is_new |= index.is_none();
                        index.get_or_insert(count);
                    }
                    count += u16::from(is_new);
                }
            }
        }
        assert_eq!(usize::from(count), PAIR_WEIGHTS);
        indices
    });
    let near = offset[0].abs() + offset[1].abs() <= 2;
    let index = INDICES[slot([first, Class::of(offset), second])];
    index.filter(|_| near).map(usize::from)
}

/// The sixteen ways to see one pair, with the offset numbered like a class.
fn images(first: Class, offset: Offset, second: Class) -> impl Iterator<Item = [Class; 3]> {
    Transform::ALL.into_iter().flat_map(move |transform| {
        // The classes of ways are the squares of a 5x5 board, with home in its middle.
        let turn = |way: Offset| {
            let ways = Shape {
                width: 5,
                height: 5,
            };
            Class(ways.image(transform, Class::of(way).0.into()) as u8)
        };
        let [first, second] = [first, second].map(|class| class.way().map_or(class, turn));
        [
            [first, turn(offset), second],
            [second, turn(offset.map(|steps| -steps)), first],
        ]
    })
}

/// The cells whose pairs a move changes.
pub const AROUND: usize = 16;

/// By cell around a move and the class on it, the change in its pair with the moving tile.
pub type PairChanges = [[i16; Class::SLOTS]; AROUND];

/// Weights, with the pairs worked out for each kind of move.
pub struct Model {
    pub weights: Weights,
    pub pair_changes: Vec<PairChanges>,
}

impl Model {
    pub fn new(weights: Weights) -> Self {
        let pair = |first, offset, second| {
            pair_index(first, offset, second).map_or(0, |index| weights.pairs[index])
        };
        let mut pair_changes = vec![[[0; Class::SLOTS]; AROUND]; 4 * 30];
        for direction in Direction::ALL {
            let [dx, dy] = offset(direction);
            let around = around(direction);
            for (along, across) in
                (-3..=2).flat_map(|along| (-2..=2).map(move |across| (along, across)))
            {
                let way = [
                    along * dx + across * dy.abs(),
                    along * dy + across * dx.abs(),
                ];
                let (before, after) = (Class::of(way), Class::of([way[0] + dx, way[1] + dy]));
                pair_changes[Self::kind(direction, way)] = around.map(|[x, y]| {
                    array::from_fn(|class| {
                        let class = Class(class as u8);
                        pair(after, [x, y], class) - pair(before, [x - dx, y - dy], class)
                    })
                });
            }
        }
        Self {
            weights,
            pair_changes,
        }
    }

    /// The kind of move in which the blank goes in `direction`, to a tile that is `way` from home.
    pub fn kind(direction: Direction, [x, y]: Offset) -> usize {
        let [dx, dy] = offset(direction);
        let along = (x * dx + y * dy).clamp(-3, 2) + 3;
        let across = (x * dy.abs() + y * dx.abs()).clamp(-2, 2) + 2;
        direction as usize * 30 + (along * 5 + across) as usize
    }
}

pub fn offset(direction: Direction) -> Offset {
    let (dx, dy) = direction.delta();
    [dx as i32, dy as i32]
}

/// From the blank, the cells within two steps of it or of its neighbour in `direction`.
pub fn around(direction: Direction) -> [Offset; AROUND] {
    let [dx, dy] = offset(direction);
    let near = |&[x, y]: &Offset| {
        (1..=2).contains(&(x.abs() + y.abs()).min((x - dx).abs() + (y - dy).abs()))
    };
    let mut cells = within(3).filter(near);
    array::from_fn(|_| {
        cells
            .next()
            .expect("two overlapping diamonds have this many cells")
    })
}
