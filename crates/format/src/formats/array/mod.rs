//! The `array` format: one JSON document of levels, each a list of rows of squares. It reads the
//! literals of other languages too, and finds boards in JSON that is not ours.

mod atom;
mod board;
mod finder;
mod frame;
mod items;
mod read;
mod recognise;
mod write;

pub(crate) use read::{Parser, Until, is_literal};
pub(crate) use recognise::resembles;

use super::spec::Spec;
use crate::ParseError;
use crate::error::Cause;

pub(crate) static SPEC: Spec = Spec {
    extensions: &["json"],
    tiles: true,
    legend: true,
    ..Spec::new(
        "array",
        || Box::<Parser>::default(),
        || Box::new(write::Printer),
    )
};

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("this stands among the rows of a board, but is not a row")]
    NotRow,
    #[error("{0} tiles do not make a square; write an array of rows")]
    NotSquare(usize),
    #[error("a list is not closed; the input may have been cut short")]
    OpenList,
    #[error("a string is not closed; the input may have been cut short")]
    OpenString,
}

impl Fault {
    fn at(self, offset: usize) -> ParseError {
        Cause::other(self).at(offset)
    }
}
