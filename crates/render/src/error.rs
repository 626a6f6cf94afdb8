//! Why a picture cannot be made.

use crate::Sheet;

/// Why a picture cannot be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A sheet was given no figure.
    #[error("there is no level to draw")]
    Empty,
    /// The level is for this other game.
    #[error("this level is for {0}, and would be drawn as plain Sokoban")]
    Variant(&'static str),
    /// A name or an extension is that of no [`Picture`](crate::Picture).
    #[error("that names no kind of picture; use .svg, .png or .gif")]
    Picture,
    /// The side of a square is outside [`Sheet::SQUARE_SIDES`].
    #[error("a square is from 1 to {} pixels wide", Sheet::SQUARE_SIDES.end())]
    SquareSide,
    /// A sheet is over [`Sheet::MAX_LEVELS`] or [`Sheet::MAX_SQUARES`].
    #[error(
        "a contact sheet is limited to {} levels and {} million squares",
        Sheet::MAX_LEVELS,
        Sheet::MAX_SQUARES / 1_000_000
    )]
    TooManyLevels,
    /// A picture is over [`Sheet::MAX_PIXELS`] or [`Sheet::MAX_SIDE`].
    #[error(
        "the picture would be {width} by {height} pixels, and the limit is {} million, or {} a side",
        Sheet::MAX_PIXELS / 1_000_000,
        Sheet::MAX_SIDE
    )]
    TooLarge {
        /// In pixels.
        width: u32,
        /// In pixels.
        height: u32,
    },
    /// The rules refuse a move.
    #[error("move {} is illegal", index + 1)]
    IllegalMove {
        /// How many moves come before it.
        index: usize,
    },
    /// Moves were to be shown on a scene of another board than the puzzle's.
    #[error("the puzzle is not the one in the picture")]
    OtherPuzzle,
    /// The picture could not be written.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}
