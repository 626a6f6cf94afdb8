//! Levels on their way out, and the account of what does not arrive.

use std::io;
use std::path::Path;

use pushpack_core::measure::Value;
use pushpack_format::{Format, Level, Losses};

use super::document::{Document, Notation};
use super::folder::{Folder, add_companions};
use super::replacement::Replacement;
use super::stream::Output;
use crate::diagnostic::Diagnostic;
use crate::input::{Item, Levels};
use crate::status::Status;

pub struct LevelOutput {
    destination: Destination,
    /// How many levels of each input were written as they were read.
    intact: Vec<usize>,
    /// How many levels came from no input.
    made: usize,
    dropped: Losses,
    /// Whether the format could not hold some level.
    has_refused: bool,
}

#[expect(clippy::large_enum_variant, reason = "a run has one")]
enum Destination {
    Stream(Stream),
    Folder(Folder),
}

struct Stream {
    notation: Notation,
    /// The output until the first level, which brings the header.
    output: Option<Output>,
    document: Option<Document<Output>>,
}

impl Stream {
    fn write(&mut self, item: &mut Item) -> io::Result<bool> {
        if let Some(output) = self.output.take() {
            self.document = Some(Document::new(output, &self.notation, item.file.header()));
        }
        (self.document.as_mut()).map_or(Ok(false), |document| document.write(item))
    }

    /// Gives the file that is still to be put in its place, and adds to `losses`.
    fn finish(self, losses: &mut Losses) -> anyhow::Result<Option<Replacement>> {
        let output = self.document.map(|document| document.finish(losses));
        let Some(output) = output.transpose()?.flatten() else {
            return Ok(None);
        };
        let file = output.close()?;
        if let Some(folder) = file.as_ref().and_then(|file| file.target().parent()) {
            add_companions(folder, self.notation.format)?;
        }
        Ok(file)
    }
}

impl LevelOutput {
    /// All levels in one file, or on standard output for no path or `-`.
    pub fn file(path: Option<&Path>, notation: Notation) -> anyhow::Result<Self> {
        let output = Output::create(path)?;
        let extension = path.and_then(Path::extension).unwrap_or_default();
        if notation.format == Format::Json && extension.eq_ignore_ascii_case("json") {
            Diagnostic::note("this file gets one JSON object a line, as a .jsonl file does")
                .help("for one JSON document, add --to json-array")
                .emit();
        }
        Ok(Self::new(Destination::Stream(Stream {
            notation,
            output: Some(output),
            document: None,
        })))
    }

    /// A file for each level, or for each group.
    pub(super) fn folder(path: &Path, notation: Notation) -> anyhow::Result<Self> {
        Ok(Self::new(Destination::Folder(Folder::new(path, notation)?)))
    }

    fn new(destination: Destination) -> Self {
        Self {
            destination,
            intact: Vec::new(),
            made: 0,
            dropped: Losses::default(),
            has_refused: false,
        }
    }

    /// Writes the level, in a folder with the others of its `group`. One that the format cannot
    /// hold is reported, and is no `Err`.
    pub fn write(&mut self, mut item: Item, group: Option<Value>) -> anyhow::Result<()> {
        let is_written = match &mut self.destination {
            Destination::Folder(folder) => folder.write(&mut item, group)?,
            Destination::Stream(stream) => stream.write(&mut item)?,
        };
        self.has_refused |= !is_written;
        if is_written && !item.is_altered {
            let index = item.file.index;
            self.intact.resize(self.intact.len().max(index + 1), 0);
            self.intact[index] += 1;
        }
        Ok(())
    }

    /// Like `write`, for a level that comes from no input.
    pub fn write_new(&mut self, level: &Level) -> anyhow::Result<()> {
        self.made += 1;
        self.write(Item::made(level.clone(), self.made), None)
    }

    /// Counts what the caller has left out, to be said with the rest.
    pub fn count_dropped(&mut self, dropped: &Losses) {
        self.dropped += dropped;
    }

    /// Commits the output unless it has no level, and says what was dropped on the way from the
    /// inputs of `levels`. None of them is replaced with less. The status covers both reading and
    /// writing.
    pub fn finish(mut self, levels: Option<&Levels>) -> anyhow::Result<Status> {
        let mut unwritten = Losses::default();
        let (files, is_one_file) = match self.destination {
            Destination::Stream(stream) => (Vec::from_iter(stream.finish(&mut unwritten)?), true),
            Destination::Folder(folder) => (folder.finish(&mut unwritten)?, false),
        };
        self.dropped += &unwritten;
        if let Some(levels) = levels.filter(|_| self.made == 0) {
            self.dropped += levels.skipped();
        }
        if !self.dropped.is_empty() {
            Diagnostic::note(format!("dropped {}", self.dropped)).emit();
        }
        for file in files {
            let Some(levels) = levels.filter(|levels| levels.reads(file.target())) else {
                file.complete()?;
                continue;
            };
            if is_one_file && (self.has_refused || levels.is_damaged()) {
                let message = format!(
                    "{} was left as it is, or some of it would be lost",
                    file.name()
                );
                let help = "mend what is reported above, or write to another file";
                return Err(Diagnostic::error(message).help(help).into());
            }
            let holds_all = is_one_file
                && unwritten.is_empty()
                && levels.is_all_written(file.target(), &self.intact);
            file.complete_over_input(holds_all)?;
        }
        Ok(match levels {
            _ if self.has_refused => Status::Error,
            levels => levels.map_or(Status::Done, Levels::status),
        })
    }
}
