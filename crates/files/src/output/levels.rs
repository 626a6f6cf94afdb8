//! Levels on their way out, and the account of what does not arrive.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use pushpack_core::measure::Value;
use pushpack_format::{Format, Losses};

use super::document::{Document, Style};
use super::folder::{Folder, add_companions};
use super::replacement::{Replacement, UNNAMED};
use crate::{Destination, Diagnostic, Item, Ledger, Output, ReadOptions};

/// Writes levels to a [`Destination`]. No file is replaced before [`Written::commit`].
///
/// What there is to say on the way is added to the list `said`.
#[derive(Debug)]
pub struct LevelOutput {
    place: Place,
    style: Style,
    shares_header: bool,
    /// What the caller has left out, to be said with the rest.
    pub dropped: Losses,
    /// Whether any level came from an input, and whether the format could not hold one.
    has_copied: bool,
    has_refused: bool,
}

#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "a run has one")]
enum Place {
    /// The output until the first level brings the header, and then the document.
    File(Option<Output>, Option<Document<Output>>),
    Folder(Folder),
}

impl LevelOutput {
    /// Begins the output. Unless all its levels share a header, each takes what it needs of its own.
    ///
    /// # Errors
    ///
    /// If the destination has no [format](Destination::format), or cannot be written.
    pub fn create(destination: &Destination, shares_header: bool) -> Result<Self, Diagnostic> {
        let style = destination.style()?;
        Ok(Self {
            place: match destination.folder() {
                Some(path) => Place::Folder(Folder::new(path, style.clone())?),
                None if destination.is_text => Place::File(Some(Output::memory()), None),
                None => Place::File(Some(Output::create(destination.path.as_deref())?), None),
            },
            style,
            shares_header,
            dropped: Losses::default(),
            has_copied: false,
            has_refused: false,
        })
    }

    /// Writes the level, in a folder with the others of its `group`. One that the format cannot
    /// hold is `said` as an error, and stops no other. The level may take on its collection's credit.
    ///
    /// # Errors
    ///
    /// If the output fails.
    pub fn write(
        &mut self,
        item: &mut Item,
        group: Option<Value>,
        said: &mut Vec<Diagnostic>,
    ) -> Result<(), Diagnostic> {
        self.has_copied |= item.input.ledger.is_some();
        let is_written = match &mut self.place {
            Place::Folder(folder) => folder.write(item, group, self.shares_header, said)?,
            Place::File(output, document) => {
                if let Some(output) = output.take() {
                    let header = self.shares_header.then(|| item.collection());
                    *document = Some(Document::new(output, &self.style, header));
                }
                (document.as_mut()).map_or(Ok(false), |it| it.write(item, said))?
            }
        };
        self.has_refused |= !is_written;
        Ok(())
    }

    /// Completes the output, says what was dropped on the way from the inputs that have these
    /// `ledgers`, and decides which files are kept. With no level, nothing is to be replaced.
    ///
    /// # Errors
    ///
    /// If the output fails, or a file must stay as it is: since an input could not be opened, or
    /// since the file is an input and some of it could not be read or written.
    pub fn close(
        mut self,
        ledgers: &[Arc<Ledger>],
        said: &mut Vec<Diagnostic>,
    ) -> Result<Written, Diagnostic> {
        let mut text = Vec::new();
        let (files, folders, is_named) = match self.place {
            Place::File(_, document) => {
                let output = document.map(|document| document.finish(&mut self.dropped));
                let file = output
                    .transpose()?
                    .flatten()
                    .map(|output| output.close(&mut text));
                let file = file.transpose()?.flatten();
                let folder = file.as_ref().and_then(|file| file.target.parent());
                let folders = Vec::from_iter(folder.map(PathBuf::from));
                (Vec::from_iter(file), folders, true)
            }
            Place::Folder(mut folder) => {
                folder.finish()?;
                self.dropped += &folder.losses;
                (
                    folder.files.waiting,
                    Vec::from_iter(folder.files.filled),
                    false,
                )
            }
        };
        let skipped = ledgers.iter().filter_map(|ledger| ledger.skipped());
        for losses in skipped.filter(|_| self.has_copied) {
            self.dropped += losses;
        }
        if !self.dropped.is_empty() {
            said.push(Diagnostic::note(format!("dropped {}", self.dropped)));
        }
        let written = ReadOptions {
            format: Some(self.style.format),
            legend: self.style.legend,
            ..ReadOptions::default()
        };
        let decide = |file: Replacement| {
            let reason = if !file.replaces_old(ledgers)? {
                None
            } else if !is_named {
                Some(UNNAMED)
            } else if let Some(ledger) = ledgers.iter().find(|it| it.is_of(&file.target)) {
                over_input(&file, ledger, &written, self.has_refused)?
            } else {
                None
            };
            Ok::<_, Diagnostic>((file, reason))
        };
        Ok(Written {
            files: files.into_iter().map(decide).collect::<Result<_, _>>()?,
            folders,
            format: self.style.format,
            text,
        })
    }
}

/// Why the input that `file` replaces must be kept, if it must.
fn over_input(
    file: &Replacement,
    ledger: &Ledger,
    written: &ReadOptions,
    has_refused: bool,
) -> Result<Option<&'static str>, Diagnostic> {
    const LOSS: &str = "or some of it would be lost";
    if has_refused {
        return Err(file.left(LOSS));
    }
    let compared =
        (file.sync()).and_then(|()| ledger.is_held_by(&file.target, &file.temporary, written));
    match compared.map_err(|error| Diagnostic::cannot("write", &file.name, error))? {
        Ok(false) => Ok(Some("held more than is written again")),
        Ok(true) => Ok(changes_page(file, written).then_some("may hold more than its levels")),
        Err(damage) => Err(file.left(&format!("{LOSS}: {damage}"))),
    }
}

/// Whether `file` replaces a page by other bytes. Its owner may have changed more than its levels.
fn changes_page(file: &Replacement, written: &ReadOptions) -> bool {
    let named = (file.target.extension()).and_then(|it| Format::from_extension(it.to_str()?));
    [named, written.format].contains(&Some(Format::Html))
        && fs::read(&file.target).ok() != fs::read(&file.temporary).ok()
}

/// Files that are whole, and still have to take their places. Dropping it replaces none.
#[derive(Debug)]
#[must_use]
pub struct Written {
    /// Each with the reason to keep what it replaces, if there is one.
    files: Vec<(Replacement, Option<&'static str>)>,
    folders: Vec<PathBuf>,
    format: Format,
    text: Vec<u8>,
}

impl Written {
    /// What was written, if the destination [is text](Destination::is_text).
    pub fn into_text(self) -> String {
        String::from_utf8(self.text).expect("writers write UTF-8")
    }

    /// Puts the files in place, and says which old ones are kept.
    ///
    /// # Errors
    ///
    /// If a file cannot be kept or replaced. It is then as it was.
    pub fn commit(self, said: &mut Vec<Diagnostic>) -> Result<(), Diagnostic> {
        for folder in &self.folders {
            add_companions(folder, self.format, said)?;
        }
        for (file, reason) in self.files {
            said.extend(file.complete(reason)?);
        }
        Ok(())
    }
}
