//! The levels of one file, under the header that suits them.

use std::collections::HashSet;
use std::io::{self, Write};

use pushpack_format::{Collection, Format, Legend, Losses, WriteError, Writer};

use crate::diagnostic::Diagnostic;
use crate::input::Item;

/// How levels are written.
#[derive(Clone)]
pub struct Notation {
    pub format: Format,
    pub legend: Option<Legend>,
}

pub(super) struct Document<W> {
    writer: Writer<W>,
    /// The inputs whose name and notes, such as a licence, a level here has taken. `None` if the
    /// levels share a header.
    credited: Option<HashSet<usize>>,
    is_empty: bool,
    /// Whether it was said already that there is room for only one level.
    has_overflowed: bool,
}

impl<W: Write> Document<W> {
    /// For levels of the `collection`, or for those of several inputs.
    pub fn new(output: W, notation: &Notation, collection: Option<&Collection>) -> Self {
        let header = collection.cloned().unwrap_or_default();
        Self {
            writer: Writer::with_collection(output, notation.format, header)
                .with_legend(notation.legend.clone()),
            credited: collection.is_none().then(HashSet::new),
            is_empty: true,
            has_overflowed: false,
        }
    }

    /// Says whether the level was written. If the format cannot hold it, that is reported.
    pub fn write(&mut self, item: &mut Item) -> io::Result<bool> {
        if let Some(credited) = &self.credited {
            let is_first = !credited.contains(&item.file.index);
            item.level.inherit(&item.file.collection, is_first);
        }
        match self.writer.write(&item.level) {
            Ok(()) => self.is_empty = false,
            Err(WriteError::Io(error)) => return Err(error),
            Err(refusal @ WriteError::OneLevel(_)) => {
                if !std::mem::replace(&mut self.has_overflowed, true) {
                    let help = "give -o a folder, or pick a level with --level";
                    item.about(Diagnostic::error(refusal).help(help)).emit();
                }
                return Ok(false);
            }
            Err(refusal) => {
                item.about(Diagnostic::error(refusal)).emit();
                return Ok(false);
            }
        }
        if let Some(credited) = &mut self.credited {
            credited.insert(item.file.index);
        }
        for warning in self.writer.take_warnings() {
            item.about(Diagnostic::warning(warning.message)).emit();
        }
        Ok(true)
    }

    /// Completes the output, and adds what it lacks to `losses`. `None` if it has no level.
    pub fn finish(self, losses: &mut Losses) -> io::Result<Option<W>> {
        *losses += self.writer.losses();
        (!self.is_empty).then(|| self.writer.finish()).transpose()
    }
}
