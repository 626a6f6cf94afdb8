//! What can go wrong in reading and writing, in the words that users see.

use std::fmt;

use crate::evidence::Unknown;
use crate::formats::compact::DecodeError;
use crate::moves::MAX_MOVES;
use crate::{MAX_DEPTH, Place, SizeError};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Cause {
    #[error("{found:?} is not {expected}")]
    Symbol { found: char, expected: &'static str },
    #[error("a tab inside a row has no fixed width; use spaces")]
    Tab,
    #[error("a digit in a board of plain rows; mend it, or write a run of floor as in 3-")]
    StrayDigit,
    #[error("a count needs something after it to repeat")]
    DanglingCount,
    #[error("a count cannot be 0")]
    ZeroCount,
    #[error("this bracket has no partner")]
    Bracket,
    #[error("this group is empty")]
    EmptyGroup,
    #[error("{0} are limited to a depth of {MAX_DEPTH}")]
    Depth(&'static str),
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error("a solution is limited to {} million moves", MAX_MOVES / 1_000_000)]
    TooManyMoves,
    #[error("jumps and changes of player, as in reverse-mode games, are not supported")]
    Jump,
    #[error("this is not a tile; write a number up to 65535, or 0 for the blank")]
    Tile,
    #[error("this row has {found} tiles where the others have {expected}; the blank counts, as 0")]
    RowLength { found: usize, expected: usize },
    #[error("the size line promises {expected} rows, but there are {found}")]
    RowCount { found: usize, expected: usize },
    #[error("{0} tiles do not make a square; write 0 for the blank, and / between rows")]
    NotSquare(usize),
    #[error("either the first or the last number is not a tile; remove it")]
    SpareNumber,
    #[error(transparent)]
    Compact(#[from] DecodeError),
    #[error(transparent)]
    Legend(#[from] crate::LegendError),
    #[error("this is not {0}")]
    NotA(&'static str),
    #[error(
        "this board has no walls; draw a frame of walls around it, or name its floor, as in --symbols xsb,floor=-"
    )]
    NoWalls,
    #[error("this board has no player, box or goal")]
    NoPieces,
    /// The reader rewords it, once it has a legend to suggest.
    #[error("this board's symbols are unknown")]
    Unknown(Box<Unknown>),
    #[error(
        "this is a binary file, not text; if it is UTF-16 with no byte-order mark, give --encoding"
    )]
    Binary,
    #[error("the link holds no level code")]
    EmptyLink,
    #[error("the link promises {expected} {what} but has {found}; it may have been cut short")]
    CutLink {
        what: &'static str,
        found: usize,
        expected: usize,
    },
    #[error("bad JSON: {0}")]
    Json(String),
    #[error("bad XML: {0}")]
    Xml(String),
    #[error("the entity &{0}; is not one of XML's own, and no other is expanded")]
    Entity(String),
    #[error("one line or element is limited to 64 MiB")]
    TooLong,
    #[error("{0}")]
    Io(String),
    /// A cause that only one format has, in that format's own words.
    #[error("{0}")]
    Other(String),
}

impl Cause {
    pub fn other(words: impl ToString) -> Self {
        Self::Other(words.to_string())
    }

    /// What is wrong where no other legend is meant.
    pub fn slip(&self) -> Option<&Self> {
        match self {
            Self::Unknown(unknown) => unknown.slip.as_ref(),
            cause => Some(cause),
        }
    }

    pub fn at(self, offset: usize) -> ParseError {
        ParseError {
            cause: self,
            offset,
        }
    }
}

/// Why a piece of text is not a board or a list of moves.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct ParseError {
    pub(crate) cause: Cause,
    offset: usize,
}

impl ParseError {
    /// Where the fault is, in bytes from the start of the text. [`Place::new`] makes a line and
    /// a column of it.
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// The same error in a text that starts `by` bytes earlier.
    pub(crate) fn shifted(self, by: usize) -> Self {
        self.cause.at(self.offset + by)
    }
}

/// Why a [`Reader`](crate::Reader) could not give a level.
///
/// It displays as `level 2, line 7, column 3: ` and then its [`reason`](Self::reason).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    cause: Cause,
    place: Place,
    level: Option<usize>,
}

impl ReadError {
    pub(crate) fn new(cause: Cause, place: Place) -> Self {
        Self(Box::new(Details {
            cause,
            place,
            level: None,
        }))
    }

    pub(crate) fn in_level(mut self, number: usize) -> Self {
        self.0.level = Some(number);
        self
    }

    pub(crate) fn unknown(&self) -> Option<&Unknown> {
        match &self.0.cause {
            Cause::Unknown(unknown) => Some(unknown),
            _ => None,
        }
    }

    pub(crate) fn reword(&mut self, cause: Cause) {
        self.0.cause = cause;
    }

    /// Whether the input is not text, and so holds no level.
    pub fn is_binary(&self) -> bool {
        self.0.cause == Cause::Binary
    }

    /// The number of the level that is lost, from 1. `None` if the input as a whole failed, and
    /// nothing more can be read.
    pub fn level(&self) -> Option<usize> {
        self.0.level
    }

    /// Whether the input itself could not be read, whatever it holds.
    pub fn is_io(&self) -> bool {
        matches!(self.0.cause, Cause::Io(_))
    }

    /// Where the fault is.
    pub fn place(&self) -> &Place {
        &self.0.place
    }

    /// What is wrong, without the place.
    pub fn reason(&self) -> String {
        self.0.cause.to_string()
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(level) = self.level() {
            write!(f, "level {level}, ")?;
        }
        write!(f, "{}: {}", self.place(), self.0.cause)
    }
}

impl std::error::Error for ReadError {}
