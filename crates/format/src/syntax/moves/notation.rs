//! Moves of either puzzle as they were written, with all that they claim.

use std::str::FromStr;

use super::plan::{self, Planned};
use super::words::{self, Dialect};
use super::{Actions, TileMoves, parse_lurd, unadorned};
use crate::{Direction, ParseError};

/// One move as it was written. Only the rules can say whether it can be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// The player goes this way, and pushes any box; or a tile goes this way.
    Go(Direction),
    /// The player goes this way, and pushes nothing.
    Walk(Direction),
    /// An action of a planner.
    Planned(Planned),
    /// This tile slides.
    Tile(u16),
    /// This tile slides, and goes this way.
    Slide(u16, Direction),
}

impl Move {
    /// The way that the player or the tile goes, if that was written.
    pub fn direction(self) -> Option<Direction> {
        match self {
            Self::Go(direction) | Self::Walk(direction) | Self::Slide(_, direction) => {
                Some(direction)
            }
            Self::Planned(planned) => Some(planned.direction),
            Self::Tile(_) => None,
        }
    }
}

/// Whose way a direction names on a tile board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Letters {
    /// The tile's: `U` slides the tile that is below the blank.
    #[default]
    Tile,
    /// The blank's: `U` slides the tile that is above it.
    Blank,
}

/// A word that is neither `tile` nor `blank`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is neither tile nor blank")]
pub struct UnknownLetters(String);

impl FromStr for Letters {
    type Err = UnknownLetters;

    fn from_str(word: &str) -> Result<Self, UnknownLetters> {
        match word {
            "tile" => Ok(Self::Tile),
            "blank" => Ok(Self::Blank),
            _ => Err(UnknownLetters(word.into())),
        }
    }
}

impl Letters {
    /// The way of the tile, for a move that is written as `direction`.
    pub(super) fn of_tile(self, direction: Direction) -> Direction {
        match self {
            Self::Tile => direction,
            Self::Blank => direction.opposite(),
        }
    }
}

/// What a reader of moves has to be told.
///
/// ```
/// use pushpack_format::Direction::{Left, Right};
/// use pushpack_format::moves::{Letters, Move, Notation};
///
/// let actions = "pushpack".parse()?;
/// let numbers = Notation::sokoban(Some(&actions));
/// assert!(numbers.parse("[3, 2]")?.eq([Move::Go(Right), Move::Go(Left)]));
/// let tiles = Notation::tiles(None, Letters::Tile);
/// assert!(tiles.parse("4 left")?.eq([Move::Slide(4, Left)]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Notation<'a> {
    /// `None` for Sokoban.
    pub(super) letters: Option<Letters>,
    pub(super) actions: Option<&'a Actions>,
}

impl<'a> Notation<'a> {
    /// Moves of Sokoban, which may be in the symbols of `actions`.
    pub fn sokoban(actions: Option<&'a Actions>) -> Self {
        Self {
            letters: None,
            actions,
        }
    }

    /// Moves on a tile board, which may be in the symbols of `actions`.
    pub fn tiles(actions: Option<&'a Actions>, letters: Letters) -> Self {
        Self {
            letters: Some(letters),
            actions,
        }
    }

    /// Reads `text`, which is moves and nothing else.
    ///
    /// # Errors
    ///
    /// If anything else is in it, or there are more than 50 million.
    pub fn parse(self, text: &str) -> Result<Box<dyn Iterator<Item = Move>>, ParseError> {
        let text = &*unadorned(text);
        let in_words = || words::parse(text, Dialect::stored(self));
        Ok(match self.letters {
            None if plan::resembles(text) => Box::new(plan::parse(text)?.into_iter()),
            _ if self.actions.is_some() => Box::new(in_words()?.into_moves()),
            None => Box::new(parse_lurd(text)?.into_iter().map(Move::Go)),
            Some(letters) => match TileMoves::parse_plain(text) {
                Ok(TileMoves::Tiles(tiles)) => Box::new(tiles.into_iter().map(Move::Tile)),
                Ok(TileMoves::Slides(slides)) => Box::new(
                    slides
                        .into_iter()
                        .map(move |way| Move::Go(letters.of_tile(way))),
                ),
                Err(_) if words::resembles(text) => Box::new(in_words()?.into_moves()),
                Err(error) => return Err(error),
            },
        })
    }

    pub(super) fn is_tiles(self) -> bool {
        self.letters.is_some()
    }
}
