//! The `string` format: collections as `.sok`, `.xsb` and `.txt` files have them.
//!
//! A file is a series of *blocks*, each a board or a list of moves, with *gaps* of free text
//! between them. [`mod@line`] says what one line could be, and [`blocks`] finds the next block through
//! [`maps`], [`tiles`] and [`solution`]. A map is in the usual symbols ([`sokoban`], with a
//! [`fast_path`]), in a [`legend`], or in [`foreign`] ones, which end among the [`doubts`]. [`gap`]
//! splits a gap into the notes of the block above and the heading of the one below, and [`draft`]
//! files those under the right title, author or list of notes.

mod blocks;
mod doubts;
mod draft;
mod fast_path;
mod foreign;
mod gap;
mod labelled;
mod legend;
mod line;
mod loose;
mod maps;
mod property;
mod read;
mod sokoban;
mod solution;
mod tiles;
mod write;

pub(crate) use draft::title_in;
pub(crate) use line::drawn_lines;
pub use loose::LooseSolution;

use super::spec::{Parser, Spec};
use crate::Part;

pub(crate) static SPEC: Spec = Spec {
    aliases: &["xsb", "sok"],
    extensions: &["sok", "xsb", "txt"],
    holds: &[
        Part::Solution,
        Part::Goal,
        Part::Title,
        Part::Author,
        Part::Note,
        Part::CollectionTitle,
        Part::CollectionAuthor,
        Part::CollectionNote,
    ],
    tiles: true,
    legend: true,
    ..Spec::new(
        "string",
        || Box::<read::Parser>::default(),
        || Box::<write::Printer>::default(),
    )
};

/// Whether `text` has a board drawn in it, in any symbols.
pub(crate) fn shows_board(text: &str) -> bool {
    let mut paragraphs = text.split("\n\n").take(3);
    line::shows_board(text) || paragraphs.any(|lines| foreign::first_in(lines).is_some())
}

/// Whether `line` is written as the heading of a board is: a label or a remark.
pub(crate) fn is_heading(line: &str) -> bool {
    gap::is_label(line) || gap::is_remark(line)
}

/// A parser that also takes the tile boards that follow a label on their line. In a collection that
/// has other boards, such lines are notes.
pub(crate) fn labelled_parser() -> Box<dyn Parser> {
    Box::new(read::Parser::labelled())
}
