//! The account of one input, which decides whether a new file may take its place.
//!
//! Nothing tells it what was done to the levels on their way. It reads the old file and the new one
//! side by side, so no option can forget to say that it loses something.

use std::fs::File;
use std::io;
use std::path::{self, Path};
use std::sync::{Arc, OnceLock};

use pushpack_core::play::turn;
use pushpack_format::{Collection, Level, Losses, Reader, Transform};
use same_file::Handle;

use crate::stamp::Stamp;
use crate::{Diagnostic, Origin, ReadOptions};

/// What a run knows of one of its inputs.
#[derive(Debug)]
pub struct Ledger {
    /// `None` for text, which has no file to lose.
    origin: Option<Origin>,
    options: Arc<ReadOptions>,
    /// The file as it was then.
    stamp: Option<Stamp>,
    ending: OnceLock<Ending>,
}

/// How the reading of an input ended.
#[derive(Debug)]
pub(crate) enum Ending {
    /// With what it held outside its levels and its header.
    Read(Losses),
    /// It could not be opened, or is no file of levels, as when a name is mistyped.
    Failed,
    /// It lies in a folder of inputs, but is the run's output.
    PassedOver,
}

impl Ledger {
    pub(crate) fn new(origin: &Origin, options: &Arc<ReadOptions>) -> Arc<Self> {
        let (origin, stamp) = match origin {
            Origin::Stdin => (Some(Origin::Stdin), None),
            // The working folder may change before the file is written.
            Origin::File(path) => (path::absolute(path).ok().map(Origin::File), Stamp::of(path)),
            Origin::Text(_) => (None, None),
        };
        Arc::new(Self {
            origin,
            options: Arc::clone(options),
            stamp,
            ending: OnceLock::new(),
        })
    }

    /// Only the first ending counts.
    pub(crate) fn end(&self, ending: Ending) {
        _ = self.ending.set(ending);
    }

    pub(crate) fn has_failed(&self) -> bool {
        matches!(self.ending.get(), Some(Ending::Failed))
    }

    pub(crate) fn skipped(&self) -> Option<&Losses> {
        match self.ending.get()? {
            Ending::Read(skipped) => Some(skipped),
            Ending::Failed | Ending::PassedOver => None,
        }
    }

    /// The file that was read, if it has a name.
    pub fn path(&self) -> Option<&Path> {
        match &self.origin {
            Some(Origin::File(path)) => Some(path),
            _ => None,
        }
    }

    /// Whether the input is the regular file at `path`, by any name or by redirection.
    pub fn is_of(&self, path: &Path) -> bool {
        let own = || match self.path() {
            Some(own) => regular_file(own),
            None => self.origin.as_ref().and_then(|_| Handle::stdin().ok()),
        };
        regular_file(path).is_some_and(|file| own() == Some(file))
    }

    /// Whether the file at `new`, which `written` reads, has all that the input at `old` has.
    ///
    /// # Errors
    ///
    /// The inner one, if the input has something that cannot be read.
    pub(crate) fn is_held_by(
        &self,
        old: &Path,
        new: &Path,
        written: &ReadOptions,
    ) -> io::Result<Result<bool, Diagnostic>> {
        // A program may have written the file since it read it, and in another notation.
        let is_as_read = self.stamp.is_none() || self.stamp == Stamp::of(old);
        let options = if is_as_read { &self.options } else { written };
        let mut old = options.apply(Reader::new(File::open(old)?));
        let mut new = written.apply(Reader::new(File::open(new)?));
        // No level records the symbols that it was written in.
        let mut is_held = options.legend.is_none() || options.legend == written.legend;
        let mut has_level = false;
        let damage = loop {
            let level = match old.next() {
                Some(Ok(entry)) => entry.level,
                Some(Err(error)) => break Some(Diagnostic::error(error)),
                None if old.met_undecodable() => break Some(Diagnostic::error(UNDECODABLE)),
                None => break None,
            };
            let is_first = !std::mem::replace(&mut has_level, true);
            is_held = is_held && finds(&mut new, level, old.collection(), is_first);
        };
        let was_read = is_as_read && !matches!(self.ending.get(), Some(Ending::PassedOver));
        let has_no_more = old.losses().is_empty() && old.take_warnings().is_empty();
        Ok(match damage {
            Some(damage) if was_read => Err(damage),
            Some(_) => Ok(false),
            None => Ok(is_held && has_level && has_no_more),
        })
    }
}

pub(crate) const UNDECODABLE: &str =
    "some bytes do not fit the encoding, and were read as \u{fffd}";

/// Opening anything else, such as a named pipe, might wait or take from it.
pub(crate) fn regular_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

/// Reads `new` up to a level that holds all of `old`. So an author's order must be kept too.
fn finds(new: &mut Reader<File>, mut old: Level, header: &Collection, is_first: bool) -> bool {
    let mut has_inherited = false;
    while let Some(Ok(entry)) = new.next() {
        if new.collection() != header && !std::mem::replace(&mut has_inherited, true) {
            old.inherit(header, is_first);
        }
        let is_turned_back = |transform: Transform| {
            transform.board(&entry.level.board) == old.board
                && turn(&entry.level, new.collection(), transform)
                    .is_ok_and(|turned| holds(&turned.level, &old))
        };
        if holds(&entry.level, &old) || Transform::ALL.into_iter().any(is_turned_back) {
            return true;
        }
    }
    false
}

fn holds(new: &Level, old: &Level) -> bool {
    fn keeps<T: PartialEq>(new: &Option<T>, old: &Option<T>) -> bool {
        old.is_none() || new == old
    }
    fn keeps_in_order<T: PartialEq>(new: &[T], old: &[T]) -> bool {
        let mut new = new.iter();
        old.iter().all(|old| new.any(|new| new == old))
    }
    new.board == old.board
        && keeps(&new.title, &old.title)
        && keeps(&new.author, &old.author)
        && keeps(&new.goal, &old.goal)
        && keeps_in_order(&new.notes, &old.notes)
        && keeps_in_order(&new.solutions, &old.solutions)
        && (old.extra.iter()).all(|(key, value)| new.extra.get(key) == Some(value))
}
