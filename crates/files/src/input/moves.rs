//! Moves that are given as an argument, or in a file.

use std::fs::File;
use std::io;
use std::path::Path;

use pushpack_format::moves::{self, TileMoves};
use pushpack_format::{ParseError, Reader};

use crate::Diagnostic;

/// The text of some moves, not yet parsed, since its notation depends on the puzzle.
#[derive(Clone, Debug)]
pub struct GivenMoves {
    /// The moves.
    pub text: String,
    /// Where it came from, for messages.
    name: String,
}

impl GivenMoves {
    /// The argument itself, or the content of the file that it names. What reads as moves is never
    /// taken for a name.
    ///
    /// # Errors
    ///
    /// If the file cannot be read.
    pub fn new(argument: &str) -> io::Result<Self> {
        let is_moves =
            || moves::parse_lurd(argument).is_ok() || argument.parse::<TileMoves>().is_ok();
        if !Path::new(argument).exists() || is_moves() {
            return Ok(Self {
                text: argument.to_owned(),
                name: "--solution".to_owned(),
            });
        }
        let text = Reader::new(File::open(argument)?).into_text();
        Ok(Self {
            text: text.map_err(|error| io::Error::other(error.reason()))?,
            name: argument.to_owned(),
        })
    }

    /// `error` at its place in the text.
    pub fn locate(&self, error: &ParseError) -> Diagnostic {
        Diagnostic::in_text(&self.name, &self.text, error)
    }
}
