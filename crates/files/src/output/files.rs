//! Files of any content on their way into a folder.

use std::collections::BTreeSet;
use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf, is_separator};
use std::sync::Arc;

use super::replacement::{Replacement, UNNAMED};
use crate::{Diagnostic, Ledger, Output};

/// Writes files into a folder, which is made with the first. No file that is there is replaced
/// before [`commit`](Self::commit), nor without a backup, since its user did not name it.
#[derive(Debug)]
pub struct FolderOutput {
    path: PathBuf,
    /// The folders that have got a file.
    pub(super) filled: BTreeSet<PathBuf>,
    /// Files whose name is taken. They wait, since what they replace may be an input.
    pub(super) waiting: Vec<Replacement>,
}

impl FolderOutput {
    /// Whether `path` is a folder, or ends as one does.
    pub fn is_named_by(path: &Path) -> bool {
        path != "-" && path.is_dir() || path.to_string_lossy().ends_with(is_separator)
    }

    /// Begins to write into `path`.
    ///
    /// # Errors
    ///
    /// If something other than a folder is there.
    pub fn create(path: &Path) -> Result<Self, Diagnostic> {
        if path == "-" || path.exists() && !path.is_dir() {
            let cause = ErrorKind::NotADirectory.into();
            return Err(Diagnostic::cannot(
                "write files into",
                path.display(),
                cause,
            ));
        }
        Ok(Self {
            path: path.to_owned(),
            filled: BTreeSet::new(),
            waiting: Vec::new(),
        })
    }

    /// Writes the file `name`, which may be in a subfolder, unless it has these `bytes` already.
    ///
    /// # Errors
    ///
    /// If it cannot be written.
    pub fn save(&mut self, name: impl AsRef<Path>, bytes: &[u8]) -> Result<(), Diagnostic> {
        let path = self.path.join(name);
        let folder = path.parent().unwrap_or(&self.path);
        if !self.filled.contains(folder) {
            let made = fs::create_dir_all(folder);
            made.map_err(|error| Diagnostic::cannot("make", folder.display(), error))?;
            self.filled.insert(folder.to_owned());
        }
        let is_taken = path.exists();
        if is_taken && path.is_file() && fs::read(&path).is_ok_and(|old| old == bytes) {
            return Ok(());
        }
        let mut output = Output::create(Some(&path))?;
        output.write_all(bytes)?;
        match is_taken {
            true => self.waiting.extend(output.close(&mut Vec::new())?),
            false => _ = output.commit()?,
        }
        Ok(())
    }

    /// Replaces the files whose names were taken, and says under which names they are kept.
    ///
    /// # Errors
    ///
    /// If one of the inputs, which have these `ledgers`, could not be read, and then none is
    /// replaced; or if a file cannot be kept or replaced.
    pub fn commit(
        self,
        ledgers: &[Arc<Ledger>],
        said: &mut Vec<Diagnostic>,
    ) -> Result<(), Diagnostic> {
        for file in &self.waiting {
            file.replaces_old(ledgers)?;
        }
        for file in self.waiting {
            said.extend(file.complete(Some(UNNAMED))?);
        }
        Ok(())
    }
}
