//! One level that was found, before it is given out.

use std::ops::Range;

use super::boards::Parsed;
use crate::error::Cause;
use crate::evidence::sense;
use crate::syntax::source::SourceMap;
use crate::{Board, Level, ParseError};

/// A level, or why a board cannot be read. Offsets count from the start of `range`.
pub(super) struct Find {
    pub range: Range<usize>,
    pub parsed: Result<(Level, SourceMap), ParseError>,
    /// Whether its key or caption calls it a goal, so that it may be another board's.
    pub is_goal: bool,
    /// Whether it was drawn among sentences, as in a prompt.
    pub is_in_prose: bool,
    /// The index of the item that it was found in, if it is all in one.
    pub item: Option<usize>,
}

impl Find {
    pub fn new(range: Range<usize>, parsed: Parsed) -> Self {
        Self {
            range,
            parsed: parsed.map(|(board, places)| (Level::new(board), places)),
            is_goal: false,
            is_in_prose: false,
            item: None,
        }
    }

    pub fn fault(cause: Cause, offset: usize) -> Self {
        Self::new(offset..offset, Err(cause.at(0)))
    }

    pub fn level(&mut self) -> Option<&mut Level> {
        self.parsed.as_mut().ok().map(|(level, _)| level)
    }

    pub fn board(&self) -> Option<&Board> {
        self.parsed.as_ref().ok().map(|(level, _)| &level.board)
    }

    pub fn is_sound(&self) -> bool {
        self.board().is_some_and(sense::is_sound_board)
    }

    pub fn is_doubtful(&self) -> bool {
        match self.parsed.as_ref().map_err(|error| &error.cause) {
            Err(Cause::NoPieces) => true,
            Err(Cause::Unknown(unknown)) => {
                unknown.slip.is_none() && unknown.sample.frame().is_none()
            }
            _ => false,
        }
    }

    /// Whether it is a goal that counts up and that no board took. That is no level by itself.
    pub fn is_bare_goal(&self) -> bool {
        self.is_goal && matches!(self.board(), Some(Board::Tiles(b)) if b.tiles().is_sorted())
    }
}
