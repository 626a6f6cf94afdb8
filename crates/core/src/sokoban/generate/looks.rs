//! How a room looks: its symmetry, the straightness of its walls, and its likeness to another.

use std::fmt;
use std::str::FromStr;

use pushpack_format::Transform;

use crate::random::Random;
use crate::sokoban::Puzzle;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::geometry::Geometry;
use crate::{Direction, Point};

const LEFT_RIGHT: Transform = Transform::new(0, true);
const TOP_BOTTOM: Transform = Transform::new(2, true);
const QUARTER_TURN: Transform = Transform::new(1, false);
const HALF_TURN: Transform = Transform::new(2, false);

/// The symmetry of a room's floor. Goals tend to follow it, and boxes need not.
/// It displays and parses as its [`name`](Self::name).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symmetry {
    /// The room is like none of its turned or mirrored images.
    None,
    /// It is its own mirror image.
    Mirror,
    /// It is the same after half a turn.
    Turn,
    /// Either of those.
    Any,
}

impl Symmetry {
    /// Every kind.
    pub const ALL: &[Self] = &[Self::None, Self::Mirror, Self::Turn, Self::Any];

    /// The name in options.
    pub const fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Mirror => "mirror",
            Self::Turn => "turn",
            Self::Any => "any",
        }
    }

    /// A transform that a room of this kind can be built on.
    pub(super) fn draw(self, random: &mut Random) -> Option<Transform> {
        let choices: &[_] = match self {
            Self::None => return None,
            Self::Mirror => &[LEFT_RIGHT, LEFT_RIGHT, LEFT_RIGHT, TOP_BOTTOM],
            Self::Turn => &[HALF_TURN, HALF_TURN, QUARTER_TURN],
            Self::Any => &[LEFT_RIGHT, HALF_TURN],
        };
        Some(random.choose(choices))
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Symmetry {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let known = Self::ALL.iter().find(|it| it.name() == text);
        known
            .copied()
            .ok_or("the symmetry is none, mirror, turn or any")
    }
}

/// A transform of a frame's squares onto each other.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fold {
    pub transform: Transform,
    /// The columns and the rows. A row takes one bit more.
    pub size: (usize, usize),
}

impl Fold {
    fn next(self, square: usize) -> usize {
        let stride = self.size.0 + 1;
        let point = Point::new(square % stride, square / stride);
        let Point { x, y } = self.transform.point(point, self.size);
        y * stride + x
    }

    /// `square` and its images.
    pub fn orbit(self, square: usize) -> impl Iterator<Item = usize> {
        let next = move |&last: &usize| Some(self.next(last)).filter(|&next| next != square);
        std::iter::successors(Some(square), next)
    }

    /// `squares` and their images.
    pub fn closure<const N: usize>(self, squares: Bits<N>) -> Bits<N> {
        squares.iter().flat_map(|it| self.orbit(it)).collect()
    }

    /// The one to four squares in the middle.
    pub fn middle<const N: usize>(self) -> Bits<N> {
        let (columns, rows) = self.size;
        let both = |side: usize| [(side - 1) / 2, side / 2];
        let row = |y| both(columns).map(|x| y * (columns + 1) + x);
        both(rows).into_iter().flat_map(row).collect()
    }
}

/// How ragged the walls of `floor` are. A rectangle has 4, a notch or a step adds 2, and a pillar 1.
pub(super) fn raggedness<const N: usize>(geometry: Geometry, floor: Bits<N>) -> i64 {
    let runs = |side| {
        let edge = floor - geometry.facing(floor, side);
        (edge - geometry.shift(edge, Direction::Right)).len() as i64
    };
    // Walls that touch only at their corners look like a mistake.
    let pinches = |side| {
        let beside = geometry.facing(floor, side);
        let across = floor & geometry.facing(beside, Direction::Down);
        (across - beside - geometry.facing(floor, Direction::Down)).len() as i64
    };
    let pillars = 1 - geometry.euler_number(floor) as i64;
    2 * (runs(Direction::Up) + runs(Direction::Down)) - 3 * pillars
        + 2 * (pinches(Direction::Left) + pinches(Direction::Right))
}

/// The floor of a level, without margins.
#[derive(PartialEq)]
pub(super) struct Shape {
    /// Sorted.
    squares: Vec<Point>,
    size: (usize, usize),
}

impl Shape {
    pub fn of(puzzle: &Puzzle) -> Self {
        let span = |part: fn(Point) -> usize| {
            let values = || puzzle.floor().map(part);
            (values().min().unwrap_or(0), values().max().unwrap_or(0) + 1)
        };
        let ((left, right), (top, bottom)) = (span(|it| it.x), span(|it| it.y));
        let inside = |Point { x, y }| Point::new(x - left, y - top);
        Self {
            squares: puzzle.floor().map(inside).collect(),
            size: (right - left, bottom - top),
        }
    }

    /// The squares that it has in common with `other`, once it is turned by `transform`.
    fn overlap(&self, transform: Transform, other: &Self) -> usize {
        let turned = (self.squares.iter()).map(|&it| transform.point(it, self.size));
        (turned.filter(|it| other.squares.binary_search(it).is_ok())).count()
    }

    /// Whether it has `symmetry`.
    pub fn has(&self, symmetry: Symmetry) -> bool {
        let is_kept = |transform| self.overlap(transform, self) == self.squares.len();
        match symmetry {
            Symmetry::None => !self.has(Symmetry::Any),
            Symmetry::Mirror => {
                (Transform::ALL.into_iter()).any(|it| it.is_mirrored() && is_kept(it))
            }
            Symmetry::Turn => is_kept(HALF_TURN),
            Symmetry::Any => self.has(Symmetry::Mirror) || self.has(Symmetry::Turn),
        }
    }

    /// Whether four fifths of the squares of the two are in both, however one is turned.
    pub fn resembles(&self, other: &Self) -> bool {
        let together = self.squares.len() + other.squares.len();
        let overlaps = Transform::ALL.map(|transform| self.overlap(transform, other));
        (overlaps.iter()).any(|&shared| 5 * shared >= 4 * (together - shared))
    }
}
