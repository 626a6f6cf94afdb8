//! The front door for writing.

use std::fmt;
use std::io::{self, Write};

use crate::formats::html::{self, PageMaker};
use crate::formats::spec::{PrintError, Printer, Writing};
use crate::{Board, Collection, Format, Legend, LegendError, Level, Losses, Part, Warning};

/// Why a level was not written. After any error but [`Io`](Self::Io), the writer can go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The format is for Sokoban only.
    #[error("the {0} format has no notation for tile boards; use string, short, compact or json")]
    Tiles(Format),
    /// The level is of a [variant](crate::Level::variant), and the format has no place to say so.
    #[error("the {0} format would pass {1} off as plain Sokoban; use string or json")]
    Variant(Format, &'static str),
    /// The output failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The legend cannot spell one of the level's squares.
    #[error(transparent)]
    Legend(#[from] LegendError),
    /// A legend was given for a format that has its own symbols.
    #[error("the {0} format has symbols of its own, and takes no legend")]
    NoLegend(Format),
    /// The format holds one level a file, and one is written already.
    #[error("the {0} format holds one level a file")]
    OneLevel(Format),
    /// The format cannot hold this level, for the reason given.
    #[error("{1}")]
    Unfit(Format, String),
}

/// Writes levels one after another in one [`Format`], as UTF-8.
///
/// Each level is one write to the output, so give it a buffered one.
///
/// ```
/// use pushpack_format::{Format, Reader, Writer};
///
/// let level = Reader::from_text("Hall\n5#|#@$.#|5#\nSolution: R").next().unwrap()?.level;
/// let mut writer = Writer::new(Vec::new(), Format::Short);
/// writer.write(&level)?;
/// assert_eq!(writer.losses().to_string(), "1 solution and 1 title");
/// assert_eq!(writer.finish()?, b"5#|#@$.#|5#\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use = "`finish` completes the output"]
pub struct Writer<W> {
    output: W,
    state: State,
}

/// The part of a writer that does not depend on its output.
struct State {
    format: Format,
    printer: Box<dyn Printer>,
    cx: Writing,
    count: usize,
    buffer: Vec<u8>,
}

impl<W: Write> Writer<W> {
    /// A writer of levels that belong to no named collection.
    pub fn new(output: W, format: Format) -> Self {
        Self::with_collection(output, format, Collection::default())
    }

    /// A writer that puts `collection` before the first level, if the format has a place for it.
    pub fn with_collection(output: W, format: Format, collection: Collection) -> Self {
        let state = State {
            format,
            printer: (format.spec().printer)(),
            cx: Writing {
                collection,
                ..Writing::default()
            },
            count: 0,
            buffer: Vec::new(),
        };
        Self { output, state }
    }

    /// Spells Sokoban boards in `legend`, if one is given. The format must
    /// [take one](Format::takes_legend).
    pub fn with_legend(mut self, legend: impl Into<Option<Legend>>) -> Self {
        self.state.cx.legend = legend.into();
        self
    }

    /// Gives [`Format::Html`] what it needs to make a page, before the first level. The other
    /// formats ignore it.
    pub fn with_page(mut self, maker: impl PageMaker + 'static) -> Self {
        if self.state.format == Format::Html {
            self.state.printer = html::printer(Box::new(maker));
        }
        self
    }

    /// Writes as much of `level` as the format has a place for, and counts the rest as lost.
    ///
    /// # Errors
    ///
    /// If the format cannot hold this level, and then nothing is written; or if the output fails.
    pub fn write(&mut self, level: &Level) -> Result<(), WriteError> {
        Ok(self.output.write_all(self.state.print(level)?)?)
    }

    /// What the levels written so far, and their collection, had that is not in the output.
    pub fn losses(&self) -> &Losses {
        &self.state.cx.losses
    }

    /// The warnings since the last call, of which at most 1,000 are kept.
    pub fn take_warnings(&mut self) -> Vec<Warning> {
        self.state.cx.warnings.take()
    }

    /// Completes and flushes the output, and gives it back. With no level, nothing was written.
    ///
    /// # Errors
    ///
    /// If the output fails.
    pub fn finish(mut self) -> io::Result<W> {
        if self.state.count > 0 {
            let mut end = Vec::new();
            self.state.printer.finish(&mut self.state.cx, &mut end);
            self.output.write_all(&end)?;
        }
        self.output.flush()?;
        Ok(self.output)
    }
}

impl State {
    fn print(&mut self, level: &Level) -> Result<&[u8], WriteError> {
        self.admit(level)?;
        self.buffer.clear();
        self.cx.number = self.count + 1;
        let printed = self.printer.print(level, &mut self.cx, &mut self.buffer);
        printed.map_err(|error| match error {
            PrintError::Legend(error) => WriteError::Legend(error),
            PrintError::Unfit(reason) => WriteError::Unfit(self.format, reason),
            PrintError::Io(error) => WriteError::Io(error),
        })?;
        self.count += 1;
        self.count_losses(level);
        Ok(&self.buffer)
    }

    fn admit(&self, level: &Level) -> Result<(), WriteError> {
        let format = self.format;
        // Only a note tells a variant from plain Sokoban.
        let is_marked =
            || format.holds(Part::Note) && level.variant(&Collection::default()).is_some();
        if let Some(variant) = level.variant(&self.cx.collection)
            && !(format.holds(Part::Note) && format.holds(Part::CollectionNote) || is_marked())
        {
            Err(WriteError::Variant(format, variant))
        } else if matches!(level.board, Board::Tiles(_)) && !format.spec().tiles {
            Err(WriteError::Tiles(format))
        } else if self.cx.legend.is_some() && !format.takes_legend() {
            Err(WriteError::NoLegend(format))
        } else if self.count > 0 && format.holds_one_level() {
            Err(WriteError::OneLevel(format))
        } else {
            Ok(())
        }
    }

    fn count_losses(&mut self, level: &Level) {
        let lines = |notes: &[String]| notes.iter().filter(|note| !note.is_empty()).count();
        let mut count = |part, count| {
            if count > 0 && !self.format.holds(part) && !self.printer.holds(part) {
                self.cx.losses.add(part, count);
            }
        };
        count(Part::Solution, level.solutions.len());
        count(Part::Goal, level.goal.iter().len());
        count(Part::Title, level.title.iter().len());
        count(Part::Author, level.author.iter().len());
        let facts = self.format.spec().facts.then(|| level.facts().len());
        count(Part::Note, lines(&level.notes) - facts.unwrap_or(0));
        count(Part::JsonKey, level.extra.len());
        if self.count == 1 {
            let collection = &self.cx.collection;
            count(Part::CollectionTitle, collection.title.iter().len());
            count(Part::CollectionAuthor, collection.author.iter().len());
            count(Part::CollectionNote, lines(&collection.notes));
        }
    }
}

impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("State")
            .field("format", &self.format)
            .field("levels_written", &self.count)
            .finish_non_exhaustive()
    }
}
