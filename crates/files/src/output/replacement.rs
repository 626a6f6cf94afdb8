//! Putting a new file in the place of another, without losing what that held.

use std::fs::File;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use tempfile::TempPath;

use crate::backup::{back_up, temporary_beside};
use crate::stamp::Stamp;
use crate::{Diagnostic, Ledger};

/// The reason to keep a file that its user did not name.
pub(super) const UNNAMED: &str = "was there already";

/// A temporary file, and the one that it will replace. Dropping it leaves that one as it was.
#[derive(Debug)]
pub(super) struct Replacement {
    pub temporary: TempPath,
    pub target: PathBuf,
    /// The target as the user wrote it.
    pub name: String,
    /// The target as it was when writing began.
    stamp: Option<Stamp>,
}

impl Replacement {
    /// Opens a temporary file beside `target`, which is no link and need not exist.
    pub fn begin(target: PathBuf, name: String) -> io::Result<(File, Self)> {
        let (file, temporary) = temporary_beside(&target)?.into_parts();
        let replacement = Self {
            temporary,
            stamp: Stamp::of(&target),
            target,
            name,
        };
        Ok((file, replacement))
    }

    /// Whether another program has written the target since writing began.
    fn is_overtaken(&self) -> bool {
        Stamp::of(&self.target).is_some_and(|stamp| Some(stamp) != self.stamp)
    }

    /// Whether the target is there, as it was when writing began. That is an error if another of
    /// the inputs, which have these `ledgers`, could not be read.
    pub fn replaces_old(&self, ledgers: &[Arc<Ledger>]) -> Result<bool, Diagnostic> {
        let is_old = self.target.exists() && !self.is_overtaken();
        if is_old && (ledgers.iter()).any(|it| it.has_failed() && !it.is_of(&self.target)) {
            return Err(self.left("since an input could not be read"));
        }
        Ok(is_old)
    }

    /// The error that the target stays, and `why`.
    pub fn left(&self, why: &str) -> Diagnostic {
        Diagnostic::error(format!("{} was left as it is, {why}", self.name))
            .help("mend that, or write to another file")
    }

    /// Puts the new file in place. The old one is kept beside it if there is a `reason`, or if it
    /// has changed meanwhile, and the note says so.
    pub fn complete(self, reason: Option<&str>) -> Result<Option<Diagnostic>, Diagnostic> {
        let (name, mut note) = (&self.name, None);
        let changed = self.is_overtaken().then_some("was changed during this run");
        if let Some(reason) = changed.or(reason).filter(|_| self.target.exists()) {
            let backup = back_up(&self.target);
            let backup =
                backup.map_err(|error| Diagnostic::cannot("keep a copy of", name, error))?;
            let backup = backup.file_name().unwrap_or_default().display();
            note = Some(Diagnostic::note(format!(
                "{name} {reason}; it is kept as {backup}"
            )));
        }
        match self.temporary.persist(self.target) {
            Ok(()) => Ok(note),
            Err(failed) => Err(Diagnostic::cannot("replace", name, failed.error)),
        }
    }

    /// For a file that may be the only copy, so that it is on the disk before the old one goes.
    pub fn sync(&self) -> io::Result<()> {
        File::options()
            .append(true)
            .open(&self.temporary)?
            .sync_all()
    }
}
