//! The levels of all the inputs, one at a time.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use pushpack_format::{
    Collection, Encoding, Format, Legend, Losses, Place, ReadError, Warning, WarningKind,
};

use super::item::{File, Item};
use super::origin::{Origin, Stream, file_id};
use super::selection::Selection;
use crate::diagnostic::Diagnostic;
use crate::status::Status;

/// One position in an input.
pub enum Slot {
    Selected(Item),
    /// Left out by `--level`.
    Skipped(Item),
    /// A selected level that could not be read. Showing the error is up to the caller.
    Unreadable {
        file: Arc<File>,
        number: usize,
        error: Diagnostic,
    },
}

/// An iterator over the selected levels. It reports the inputs and the levels that cannot be read,
/// goes on past them, and remembers them in its [`status`](Self::status).
pub struct Levels {
    origins: Vec<Origin>,
    are_many: bool,
    options: (Option<Format>, Option<&'static Encoding>),
    legend: Option<Legend>,
    selection: Option<Selection>,
    opened: usize,
    position: usize,
    /// For each origin that was read to its end with nothing skipped, its number of levels.
    counts: Vec<Option<usize>>,
    file_ids: OnceLock<Vec<Option<u64>>>,
    skipped: Losses,
    current: Option<Current>,
    status: Status,
    damaged: bool,
}

/// The input that is being read.
struct Current {
    reader: Stream,
    /// It gets its collection with the first level.
    file: Arc<File>,
    has_collection: bool,
    count: usize,
    /// Whether reading ended early, so that `count` is not the number of levels.
    is_cut_short: bool,
    /// Whether it holds something that is in none of the levels read.
    is_partial: bool,
}

impl Levels {
    pub(super) fn new(
        origins: Vec<Origin>,
        are_many: bool,
        options: (Option<Format>, Option<&'static Encoding>),
        legend: Option<Legend>,
        selection: Option<Selection>,
    ) -> Self {
        Self {
            counts: vec![None; origins.len()],
            origins,
            are_many,
            options,
            legend,
            selection,
            opened: 0,
            position: 0,
            file_ids: OnceLock::new(),
            skipped: Losses::default(),
            current: None,
            status: Status::Done,
            damaged: false,
        }
    }

    /// `Error` if anything so far could not be read, or an input had no level.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Whether any level or text so far could not be read.
    pub fn is_damaged(&self) -> bool {
        self.damaged
    }

    /// Whether the file at `path` is one of the inputs.
    pub fn reads(&self, path: &Path) -> bool {
        self.indices_of(path).next().is_some()
    }

    /// Whether the input at `path` holds nothing but the levels that `written` counts, by the index
    /// of their file.
    pub fn is_all_written(&self, path: &Path, written: &[usize]) -> bool {
        let is_written = |index: usize| {
            self.counts[index].is_some_and(|count| written.get(index) == Some(&count))
        };
        self.indices_of(path).any(is_written)
    }

    fn indices_of(&self, path: &Path) -> impl Iterator<Item = usize> {
        let ids =
            (self.file_ids).get_or_init(|| self.origins.iter().map(Origin::file_id).collect());
        let wanted = file_id(path);
        (0..ids.len()).filter(move |&index| wanted.is_some() && ids[index] == wanted)
    }

    /// What the inputs that are done with held outside their levels and headers.
    pub fn skipped(&self) -> &Losses {
        &self.skipped
    }

    /// How many positions have been read, through all the inputs.
    pub fn position(&self) -> usize {
        self.position
    }

    /// Leaves the rest of the current input unread, and says what is to be said of the part before.
    pub fn stop(&mut self) {
        if let Some(current) = &mut self.current {
            (current.is_partial, current.is_cut_short) = (true, true);
        }
        self.close();
    }

    /// The next position, selected or not: for a command that writes the whole collection back.
    pub fn next_slot(&mut self) -> Option<Slot> {
        self.advance(true)
    }

    /// The next selected position, readable or not.
    pub fn next_selected(&mut self) -> Option<Slot> {
        self.advance(false)
    }

    fn advance(&mut self, with_skipped: bool) -> Option<Slot> {
        loop {
            let Some(current) = &mut self.current else {
                self.open_next()?;
                continue;
            };
            let selection = self.selection.as_ref();
            let done = !with_skipped && selection.is_some_and(|s| s.ends_by(current.count));
            current.is_partial |= done;
            let read = (!done).then(|| current.reader.next()).flatten();
            current.warn(selection);
            let Some(read) = read else {
                self.close();
                continue;
            };
            current.count += 1;
            self.position += 1;
            let selected = selection.is_none_or(|s| s.contains(current.count));
            let error = match read {
                Ok(entry) if selected => {
                    return Some(Slot::Selected(Item::new(entry, current.file())));
                }
                Ok(entry) if with_skipped => {
                    return Some(Slot::Skipped(Item::new(entry, current.file())));
                }
                Ok(_) => continue,
                Err(error) => error,
            };
            let diagnostic = current.describe(&error);
            match error.level() {
                Some(number) if selected => {
                    let file = Arc::clone(&current.file);
                    (self.status, self.damaged) = (Status::Error, true);
                    return Some(Slot::Unreadable {
                        file,
                        number,
                        error: diagnostic,
                    });
                }
                Some(_) if !with_skipped => {}
                Some(_) => self.fail(diagnostic),
                None => {
                    current.is_cut_short = true;
                    self.fail(diagnostic);
                }
            }
        }
    }

    /// `None` if there is no input left to try.
    fn open_next(&mut self) -> Option<()> {
        let origin = self.origins.get(self.opened)?;
        let file = File {
            index: self.opened,
            name: origin.name(),
            collection: Collection::default(),
            is_one_of_many: self.are_many,
            is_merged: self.origins.len() > 1,
        };
        self.opened += 1;
        match origin.open(self.options) {
            Ok(reader) => {
                self.current = Some(Current {
                    reader: reader.with_legend(self.legend.clone()),
                    file: Arc::new(file),
                    has_collection: false,
                    count: 0,
                    is_cut_short: false,
                    // No level records the symbols that it was written in.
                    is_partial: self.legend.is_some(),
                });
            }
            Err(error) => self.fail(Diagnostic::error(format!(
                "cannot read {}: {error}",
                file.name
            ))),
        }
        Some(())
    }

    fn close(&mut self) {
        let Some(Current {
            reader,
            file,
            count,
            is_cut_short,
            is_partial,
            ..
        }) = self.current.take()
        else {
            return;
        };
        self.skipped += reader.losses();
        self.counts[file.index] = (!is_partial && reader.losses().is_empty()).then_some(count);
        if reader.met_undecodable() {
            self.damaged = true;
            Diagnostic::warning("some bytes do not fit the encoding, and were read as \u{fffd}")
                .input(&file.name)
                .help(
                    "name the right one with --encoding, such as latin1, or in the XML declaration",
                )
                .emit();
        }
        let missing = self.selection.as_ref().and_then(|s| s.missing(count));
        let error = match missing {
            _ if is_cut_short => return,
            _ if count == 0 => Diagnostic::error("no level found").help(
                "a board looks like 5#|#@$.#|5# or 1 2/3 0; --from and --encoding say how to read",
            ),
            Some(number) => {
                Diagnostic::error(format!("there is no level {number}; the last is {count}"))
            }
            None => return,
        };
        self.fail(error.input(&file.name));
    }

    fn fail(&mut self, diagnostic: Diagnostic) {
        diagnostic.emit();
        (self.status, self.damaged) = (Status::Error, true);
    }
}

impl Iterator for Levels {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        loop {
            match self.next_selected()? {
                Slot::Selected(item) => return Some(item),
                Slot::Unreadable { error, .. } => error.emit(),
                Slot::Skipped(_) => {}
            }
        }
    }
}

impl Current {
    fn file(&mut self) -> Arc<File> {
        if !std::mem::replace(&mut self.has_collection, true) {
            Arc::make_mut(&mut self.file).collection = self.reader.collection().clone();
        }
        Arc::clone(&self.file)
    }

    /// Shows the reader's new warnings, but for those about levels outside `selection`.
    fn warn(&mut self, selection: Option<&Selection>) {
        for Warning {
            kind,
            message,
            level,
            place,
            ..
        } in self.reader.take_warnings()
        {
            self.is_partial |= matches!(kind, WarningKind::UnknownSymbols | WarningKind::Ignored);
            if level
                .zip(selection)
                .is_none_or(|(level, selection)| selection.contains(level))
            {
                self.located(Diagnostic::warning(message), level, place)
                    .emit();
            }
        }
    }

    fn describe(&self, error: &ReadError) -> Diagnostic {
        let place = Some(error.place().clone());
        self.located(Diagnostic::error(error.reason()), error.level(), place)
    }

    fn located(
        &self,
        diagnostic: Diagnostic,
        level: Option<usize>,
        place: Option<Place>,
    ) -> Diagnostic {
        let diagnostic = place
            .into_iter()
            .fold(diagnostic.input(&self.file.name), Diagnostic::place);
        let label = level.map(|number| format!("level {number}"));
        label.into_iter().fold(diagnostic, Diagnostic::level)
    }
}
