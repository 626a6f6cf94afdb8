//! Places and directions, shared by both puzzles.

/// A square of a board, counted from 0 at the top left. Points sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// The row.
    pub y: usize,
    /// The column.
    pub x: usize,
}

impl Point {
    /// The square in column `x` of row `y`.
    pub const fn new(x: usize, y: usize) -> Self {
        Self { y, x }
    }

    /// The next square in `direction`. There is none left of column 0 or above row 0.
    pub fn step(self, direction: Direction) -> Option<Self> {
        let (dx, dy) = direction.delta();
        let (x, y) = (
            self.x.checked_add_signed(dx)?,
            self.y.checked_add_signed(dy)?,
        );
        Some(Self { y, x })
    }
}

/// A direction on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// Towards column 0.
    Left,
    /// Towards row 0.
    Up,
    /// Away from column 0.
    Right,
    /// Away from row 0.
    Down,
}

impl Direction {
    /// All four, clockwise in the order LURD, so that `ALL[d as usize] == d`.
    pub const ALL: [Self; 4] = [Self::Left, Self::Up, Self::Right, Self::Down];

    /// The way back.
    #[inline]
    pub const fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// The change in `(x, y)` of one step.
    pub const fn delta(self) -> (isize, isize) {
        match self {
            Self::Left => (-1, 0),
            Self::Up => (0, -1),
            Self::Right => (1, 0),
            Self::Down => (0, 1),
        }
    }

    /// `l`, `u`, `r` or `d`.
    pub const fn letter(self) -> char {
        ['l', 'u', 'r', 'd'][self as usize]
    }
}

/// One Sokoban move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    /// Where the player goes.
    pub direction: Direction,
    /// Whether a box moves too.
    pub push: bool,
}

impl Step {
    /// The move in LURD notation: a capital for a push.
    pub const fn letter(self) -> char {
        let letter = self.direction.letter();
        if self.push {
            letter.to_ascii_uppercase()
        } else {
            letter
        }
    }
}
