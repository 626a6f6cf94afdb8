//! The levels of one file, under the header that suits them.

use std::collections::HashSet;
use std::io::{self, Write};

use pushpack_format::{Collection, Format, Legend, Losses, WriteError, Writer};
use pushpack_render::Page;

use crate::{Diagnostic, Item};

/// How levels are spelled.
#[derive(Clone, Debug)]
pub(super) struct Style {
    pub format: Format,
    pub legend: Option<Legend>,
    pub with_solutions: bool,
}

/// Writes [`Item`]s as one text.
#[derive(Debug)]
pub(super) struct Document<W> {
    writer: Writer<W>,
    /// The collections whose name and notes, such as a licence, a level here has taken. `None` if
    /// the levels share a header.
    credited: Option<HashSet<Collection>>,
    is_empty: bool,
    /// Whether it was said already that there is room for only one level.
    has_overflowed: bool,
}

impl<W: Write> Document<W> {
    /// For levels that share the `header`, or else for those of several collections.
    pub fn new(output: W, style: &Style, header: Option<&Collection>) -> Self {
        let collection = header.cloned().unwrap_or_default();
        Self {
            writer: Writer::with_collection(output, style.format, collection)
                .with_legend(style.legend.clone())
                .with_page(Page::new(style.with_solutions)),
            credited: header.is_none().then(HashSet::new),
            is_empty: true,
            has_overflowed: false,
        }
    }

    /// Says whether the level was written. If the format cannot hold it, that is `said`.
    pub fn write(&mut self, item: &mut Item, said: &mut Vec<Diagnostic>) -> io::Result<bool> {
        let collection = &item.input.collection;
        let is_first = (self.credited.as_ref()).map(|credited| !credited.contains(collection));
        if let Some(is_first) = is_first {
            item.level.inherit(collection, is_first);
        }
        match self.writer.write(&item.level) {
            Ok(()) => self.is_empty = false,
            Err(WriteError::Io(error)) => return Err(error),
            Err(refusal @ WriteError::OneLevel(_)) => {
                if !std::mem::replace(&mut self.has_overflowed, true) {
                    let help = "give -o a folder, or pick a level with --level";
                    said.push(item.about(Diagnostic::error(refusal).help(help)));
                }
                return Ok(false);
            }
            Err(refusal) => {
                said.push(item.about(Diagnostic::error(refusal)));
                return Ok(false);
            }
        }
        if let Some(credited) = self.credited.as_mut().filter(|_| is_first == Some(true)) {
            credited.insert(collection.clone());
        }
        for warning in self.writer.take_warnings() {
            said.push(item.about(Diagnostic::warning(warning.message)));
        }
        Ok(true)
    }

    /// Completes the output, and adds what it lacks to `losses`. `None` if it has no level.
    pub fn finish(self, losses: &mut Losses) -> io::Result<Option<W>> {
        *losses += self.writer.losses();
        (!self.is_empty).then(|| self.writer.finish()).transpose()
    }
}
