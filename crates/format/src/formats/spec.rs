//! What the module of a format gives to the table of formats.

use std::io;
use std::panic::{RefUnwindSafe, UnwindSafe};

use crate::syntax::scanner::Input;
use crate::warning::Warnings;
use crate::{Collection, Legend, LegendError, Level, Losses, Part, ReadError, Source};

/// A format's row in the table.
pub(crate) struct Spec {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    /// Without their dots. The first is the usual one.
    pub extensions: &'static [&'static str],
    /// What its printer writes besides the board. The writer counts the rest as lost.
    pub holds: &'static [Part],
    /// Whether it has tile boards. If not, its printer is given none.
    pub tiles: bool,
    /// Whether it can be written in a [`Legend`].
    pub legend: bool,
    /// Whether it holds a level's [`Fact`](crate::Fact)s, though not its other notes.
    pub facts: bool,
    pub one_level_a_file: bool,
    /// The names and contents of the files that other programs need beside its own.
    pub companions: &'static [(&'static str, &'static [u8])],
    pub parser: fn() -> Box<dyn Parser>,
    pub printer: fn() -> Box<dyn Printer>,
}

impl Spec {
    /// All that a [`Level`] and its [`Collection`] can have.
    pub const EVERYTHING: &[Part] = &[
        Part::Solution,
        Part::Goal,
        Part::Title,
        Part::Author,
        Part::Note,
        Part::JsonKey,
        Part::CollectionTitle,
        Part::CollectionAuthor,
        Part::CollectionNote,
    ];

    /// A format of Sokoban boards and nothing else, to fill the fields that a row leaves out.
    pub const fn new(
        name: &'static str,
        parser: fn() -> Box<dyn Parser>,
        printer: fn() -> Box<dyn Printer>,
    ) -> Self {
        Self {
            name,
            aliases: &[],
            extensions: &[],
            holds: &[],
            tiles: false,
            legend: false,
            facts: false,
            one_level_a_file: false,
            companions: &[],
            parser,
            printer,
        }
    }
}

/// Whether the head of an input is in some format.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Verdict {
    No,
    Maybe,
    Sure,
}

impl Verdict {
    pub fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::No }
    }
}

/// Finds the levels of one input. The bounds are those that a `Reader` promises.
pub(crate) trait Parser: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// `None` at the end of the input.
    fn next(&mut self, input: &mut Input<'_>, cx: &mut Reading) -> Option<Found>;

    /// Whether a program at the other end of a pipe may be waiting for an answer to what was read.
    fn may_wait(&self, _input: &Input<'_>) -> bool {
        false
    }
}

/// What a parser finds next.
pub(crate) enum Found {
    Level(Level, Source),
    BadLevel(ReadError),
    /// The rest of the input cannot be read.
    Failure(ReadError),
}

/// Gives the bytes of a file that the input names, by the path that it has there.
pub(crate) type Neighbours =
    Box<dyn Fn(&str) -> io::Result<Vec<u8>> + Send + Sync + UnwindSafe + RefUnwindSafe>;

/// What a parser is told, and what it reports besides levels.
#[derive(Default)]
pub(crate) struct Reading {
    pub legend: Option<Legend>,
    pub neighbours: Option<Neighbours>,
    /// How many levels, good or bad, it has given so far.
    pub count: usize,
    pub collection: Collection,
    pub losses: Losses,
    pub warnings: Warnings,
}

/// Spells the levels of one output. The bounds are those that a `Writer` promises.
pub(crate) trait Printer: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// Appends `level`, after the start of the document if it is the first, with all line ends.
    /// After an error, what was appended is discarded.
    fn print(&mut self, level: &Level, cx: &mut Writing, out: &mut Vec<u8>) -> Printed;

    /// Appends the end of a document that has at least one level.
    fn finish(&mut self, _cx: &mut Writing, _out: &mut Vec<u8>) {}

    /// Whether it was asked to write a `part` that its format does not hold by default.
    fn holds(&self, _part: Part) -> bool {
        false
    }
}

/// What a printer is told, and what it reports.
#[derive(Debug, Default)]
pub(crate) struct Writing {
    pub legend: Option<Legend>,
    /// The number of the level in the output, from 1.
    pub number: usize,
    pub collection: Collection,
    /// For losses within the parts that the format holds.
    pub losses: Losses,
    pub warnings: Warnings,
}

impl Writing {
    /// The collection, if this is the level that it goes before.
    pub fn header(&self) -> Option<&Collection> {
        (self.number == 1).then_some(&self.collection)
    }
}

pub(crate) type Printed = Result<(), PrintError>;

/// Why a printer refuses a level.
#[derive(Debug, thiserror::Error)]
pub(crate) enum PrintError {
    #[error(transparent)]
    Legend(#[from] LegendError),
    /// In the format's own words.
    #[error("{0}")]
    Unfit(String),
    #[error(transparent)]
    Io(#[from] io::Error),
}
