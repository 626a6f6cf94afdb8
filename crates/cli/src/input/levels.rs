//! The levels of all the inputs, one at a time.

use std::path::Path;
use std::sync::Arc;

use pushpack_format::{Collection, ReadError, ReadOptions};

use super::item::{File, Item};
use super::origin::{Origin, Stream};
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
        input: String,
        number: usize,
        error: Diagnostic,
    },
}

/// An iterator over the selected levels. It reports the inputs and the levels that cannot be read,
/// goes on past them, and remembers them in its [`status`](Self::status).
pub struct Levels {
    origins: Vec<Origin>,
    options: ReadOptions,
    selection: Option<Selection>,
    opened: usize,
    current: Option<Current>,
    status: Status,
    lossy: bool,
}

/// The input that is being read.
struct Current {
    reader: Stream,
    name: String,
    /// Made at the first level, when the collection is known.
    file: Option<Arc<File>>,
    count: usize,
    failed: bool,
}

impl Levels {
    pub(super) fn new(
        origins: Vec<Origin>,
        options: ReadOptions,
        selection: Option<Selection>,
    ) -> Self {
        Self {
            origins,
            options,
            selection,
            opened: 0,
            current: None,
            status: Status::Done,
            lossy: false,
        }
    }

    /// `Error` if anything so far could not be read, or an input had no level.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Whether any level or text so far was lost in reading.
    pub fn is_lossy(&self) -> bool {
        self.lossy
    }

    /// Whether the file at `path` is one of the inputs.
    pub fn reads(&self, path: &Path) -> bool {
        self.origins.iter().any(|origin| origin.is_file(path))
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
            let Some(read) = (!done).then(|| current.reader.next()).flatten() else {
                self.close();
                continue;
            };
            current.count += 1;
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
                    let input = current.name.clone();
                    (self.status, self.lossy) = (Status::Error, true);
                    return Some(Slot::Unreadable {
                        input,
                        number,
                        error: diagnostic,
                    });
                }
                Some(_) if !with_skipped => {}
                Some(_) => self.fail(diagnostic),
                None => {
                    current.failed = true;
                    self.fail(diagnostic);
                }
            }
        }
    }

    /// `None` if there is no input left to try.
    fn open_next(&mut self) -> Option<()> {
        let origin = self.origins.get(self.opened)?;
        self.opened += 1;
        let name = origin.name();
        match origin.open(self.options) {
            Ok(reader) => {
                self.current = Some(Current {
                    reader,
                    name,
                    file: None,
                    count: 0,
                    failed: false,
                });
            }
            Err(error) => self.fail(Diagnostic::error(format!("cannot read {name}: {error}"))),
        }
        Some(())
    }

    fn close(&mut self) {
        let Some(Current {
            reader,
            name,
            count,
            failed,
            ..
        }) = self.current.take()
        else {
            return;
        };
        if reader.met_undecodable() {
            self.lossy = true;
            Diagnostic::warning("some bytes do not fit the encoding, and were read as \u{fffd}")
                .input(&name)
                .help(
                    "name the right one with --encoding, such as latin1, or in the XML declaration",
                )
                .emit();
        }
        let missing = self.selection.as_ref().and_then(|s| s.missing(count));
        let error = match missing {
            _ if failed => return,
            _ if count == 0 => Diagnostic::error("no level found").help(
                "a board looks like 5#|#@$.#|5# or 1 2/3 0; --from and --encoding say how to read",
            ),
            Some(number) => {
                Diagnostic::error(format!("there is no level {number}; the last is {count}"))
            }
            None => return,
        };
        self.fail(error.input(&name));
    }

    fn fail(&mut self, diagnostic: Diagnostic) {
        diagnostic.emit();
        (self.status, self.lossy) = (Status::Error, true);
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
        let file = self.file.get_or_insert_with(|| {
            Arc::new(File {
                name: self.name.clone(),
                collection: Collection::clone(self.reader.collection()),
            })
        });
        Arc::clone(file)
    }

    fn describe(&self, error: &ReadError) -> Diagnostic {
        let diagnostic = Diagnostic::error(error.reason())
            .input(&self.name)
            .place(error.place().clone());
        match error.level() {
            Some(number) => diagnostic.level(format!("level {number}")),
            None => diagnostic,
        }
    }
}
