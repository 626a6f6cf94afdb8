//! What is worth telling about input or output that is no error.

use std::fmt;

use crate::Place;

/// What a [`Warning`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WarningKind {
    /// The input declares an encoding that is not known.
    Encoding,
    /// Lines look like a board in other symbols, and were not read as a level.
    UnknownSymbols,
    /// A board has no walls.
    NoWalls,
    /// A board is open at the top, and would be closed if its first row were indented.
    LostIndent,
    /// A board is one square wide, as when the bars of a table are read as the ends of rows.
    OneColumn,
    /// Part of the input was not understood, and the level may not be what was meant.
    Ignored,
    /// Another program will open the output as a different level.
    Incompatible,
    /// A page lists a level that it cannot play.
    Unplayable,
}

/// A doubt about what was read or written.
///
/// It displays as a [`ReadError`](crate::ReadError) does: the level, the place and the message.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// What it is about.
    pub kind: WarningKind,
    /// What is wrong and what to do about it, without the place.
    pub message: String,
    /// The number of its level in the input or the output, from 1, if it is about one.
    pub level: Option<usize>,
    /// Where it is in the input.
    pub place: Option<Place>,
}

impl Warning {
    pub(crate) fn new(kind: WarningKind, message: impl Into<String>) -> Self {
        Self {
            kind,
            message: message.into(),
            level: None,
            place: None,
        }
    }

    pub(crate) fn in_level(self, number: usize) -> Self {
        let level = Some(number);
        Self { level, ..self }
    }

    pub(crate) fn at(self, place: Place) -> Self {
        let place = Some(place);
        Self { place, ..self }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.level, &self.place) {
            (Some(level), Some(place)) => write!(f, "level {level}, {place}: ")?,
            (Some(level), None) => write!(f, "level {level}: ")?,
            (None, Some(place)) => write!(f, "{place}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.message)
    }
}

/// The warnings that nobody has taken yet.
#[derive(Debug, Default)]
pub(crate) struct Warnings(Vec<Warning>);

impl Warnings {
    /// A caller who never takes them must not run out of memory.
    const MAX_PENDING: usize = 1000;

    pub fn push(&mut self, warning: Warning) {
        if self.0.len() < Self::MAX_PENDING {
            self.0.push(warning);
        }
    }

    pub fn take(&mut self) -> Vec<Warning> {
        std::mem::take(&mut self.0)
    }
}
