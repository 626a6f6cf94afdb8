//! What makes a tile board unplayable.

use pushpack_format::{Point, TileBoard};

/// One reason why a board cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The board has no blank.
    #[error("there is no blank; write it as 0")]
    NoBlank,
    /// A blank after the first.
    #[error("there is more than one blank")]
    ExtraBlank(Point),
    /// A number that an earlier tile has too.
    #[error("tile {tile} appears more than once")]
    Repeated {
        /// The number.
        tile: u16,
        /// Where it appears again.
        point: Point,
    },
    /// A number too high for a board of this size.
    #[error("tile {tile} is too high: this board has tiles 1 to {highest}")]
    TooHigh {
        /// The number.
        tile: u16,
        /// The highest number that fits.
        highest: u16,
        /// Where it stands.
        point: Point,
    },
    /// No tile has this number.
    #[error("tile {0} is missing")]
    Missing(u16),
    /// A side is outside [`TileBoard::SIDES`].
    #[error("each side of a tile board must be from {} to {}", TileBoard::SIDES.start(), TileBoard::SIDES.end())]
    Size,
    /// The goal is a board of another size.
    #[error("the goal is {width}x{height}, which is not the size of the board")]
    GoalSize {
        /// The goal's width.
        width: usize,
        /// The goal's height.
        height: usize,
    },
    /// The goal is a board with faults of its own.
    #[error("the goal must have one blank, and each number from 1 up once")]
    GoalNumbers,
}

impl Fault {
    /// The square at fault, where it is one square.
    pub fn point(&self) -> Option<Point> {
        match *self {
            Self::ExtraBlank(point)
            | Self::Repeated { point, .. }
            | Self::TooHigh { point, .. } => Some(point),
            _ => None,
        }
    }
}

/// How `board` fails to hold each number once.
pub(super) fn numbering_faults(board: &TileBoard) -> Vec<Fault> {
    let highest = (board.tiles().len() - 1) as u16;
    let mut seen = vec![false; board.tiles().len()];
    let mut faults = Vec::new();
    for (cell, &tile) in board.tiles().iter().enumerate() {
        let point = Point::new(cell % board.width(), cell / board.width());
        match seen.get_mut(usize::from(tile)) {
            None => faults.push(Fault::TooHigh {
                tile,
                highest,
                point,
            }),
            Some(true) if tile == 0 => faults.push(Fault::ExtraBlank(point)),
            Some(true) => faults.push(Fault::Repeated { tile, point }),
            Some(seen) => *seen = true,
        }
    }
    let missing = (0..=highest).filter(|&tile| !seen[usize::from(tile)]);
    faults.extend(missing.map(|tile| match tile {
        0 => Fault::NoBlank,
        _ => Fault::Missing(tile),
    }));
    faults
}
