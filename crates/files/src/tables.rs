//! The folder in which the large tables for sliding-tile boards are kept, so that every program
//! on a machine finds what one of them has built.

use std::error::Error;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::sync::Arc;

use directories::ProjectDirs;
use memmap2::Mmap;
use pushpack_core::Budget;
use pushpack_core::tiles::{BuildError, Solver, TableBytes, TableError, TableSet, TableStore};

use crate::Diagnostic;

const FOLDER_VARIABLE: &str = "PUSHPACK_CACHE_DIR";
/// The ending of a file that is still being written.
const UNFINISHED: &str = ".part";

/// A solver that maps a stored table when a board first needs it. If a file is of no use, `warn`
/// hears which and why, and the solver does without it.
pub fn solver(warn: fn(Diagnostic)) -> Solver {
    Cache::locate().map_or_else(
        |_| Solver::new(),
        |cache| Solver::with_store(Store { cache, warn }),
    )
}

/// A folder of table files. It need not exist.
#[derive(Clone, Debug)]
pub struct Cache {
    folder: PathBuf,
}

/// The system names no cache folder for this user, and neither does `PUSHPACK_CACHE_DIR`.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("there is no cache folder; set {FOLDER_VARIABLE}")]
#[non_exhaustive]
pub struct NoFolder;

impl Cache {
    /// The folder that `PUSHPACK_CACHE_DIR` names, or else the user's cache folder.
    ///
    /// # Errors
    ///
    /// If there is neither.
    pub fn locate() -> Result<Self, NoFolder> {
        let chosen = std::env::var_os(FOLDER_VARIABLE).filter(|folder| !folder.is_empty());
        let usual = || ProjectDirs::from("", "", "pushpack").map(|dirs| dirs.cache_dir().into());
        let folder = chosen.map(PathBuf::from).or_else(usual).ok_or(NoFolder)?;
        Ok(Self { folder })
    }

    /// Where the file for `set` is, or would be.
    pub fn path(&self, set: TableSet) -> PathBuf {
        self.folder.join(file_name(set))
    }

    /// The file for `set`, unchecked, if there is one.
    ///
    /// # Errors
    ///
    /// If it is there and cannot be opened.
    pub fn map(&self, set: TableSet) -> io::Result<Option<TableBytes>> {
        let Some(file) = unless_missing(File::open(self.path(set)))? else {
            return Ok(None);
        };
        #[expect(unsafe_code, reason = "reading instead would take longer than solving")]
        // SAFETY: pushpack never changes a table file in place. It renames another over it or
        // removes it, and neither touches what is mapped.
        let map = unsafe { Mmap::map(&file) }?;
        Ok(Some(Arc::new(map)))
    }

    /// Builds `set` under a name of its own, and renames it when it is whole.
    ///
    /// # Errors
    ///
    /// If the budget runs out, or the file cannot be written.
    pub fn build(&self, set: TableSet, budget: &Budget) -> Result<(), BuildError> {
        fs::create_dir_all(&self.folder)?;
        self.sweep(set)?;
        let mut file = tempfile::Builder::new()
            .prefix(&file_name(set))
            .suffix(UNFINISHED)
            .make_in(&self.folder, |path| File::create_new(path))?;
        // Where there are no locks, `sweep` cannot take one either, and leaves the file alone.
        file.as_file().try_lock().ok();
        set.build(&mut file, budget)?;
        file.persist(self.path(set)).map_err(io::Error::from)?;
        Ok(())
    }

    /// Removes the files of `set`, and says whether it had a finished one.
    ///
    /// # Errors
    ///
    /// If one cannot be removed.
    pub fn remove(&self, set: TableSet) -> io::Result<bool> {
        self.sweep(set)?;
        Ok(unless_missing(fs::remove_file(self.path(set)))?.is_some())
    }

    /// Removes what killed builders left. A live one locks its file before it writes to it.
    fn sweep(&self, set: TableSet) -> io::Result<()> {
        let is_ours = |name: &str| name.starts_with(&file_name(set)) && name.ends_with(UNFINISHED);
        let is_dead = |file: File| {
            file.metadata().is_ok_and(|data| data.len() > 0) && file.try_lock().is_ok()
        };
        for entry in unless_missing(fs::read_dir(&self.folder))?
            .into_iter()
            .flatten()
        {
            let path = entry?.path();
            if path
                .file_name()
                .and_then(OsStr::to_str)
                .is_some_and(is_ours)
                && File::open(&path).is_ok_and(is_dead)
            {
                unless_missing(fs::remove_file(path))?;
            }
        }
        Ok(())
    }
}

struct Store {
    cache: Cache,
    warn: fn(Diagnostic),
}

impl Store {
    fn warn(&self, set: TableSet, cause: &dyn Error) {
        let message = format!(
            "solving without {}: {cause}",
            self.cache.path(set).display()
        );
        let help = format!("`pushpack tables build {set}` replaces it");
        (self.warn)(Diagnostic::warning(message).help(help));
    }
}

impl TableStore for Store {
    fn load(&self, set: TableSet) -> Option<TableBytes> {
        let mapped = self.cache.map(set);
        mapped.inspect_err(|error| self.warn(set, error)).ok()?
    }

    fn rejected(&self, set: TableSet, error: TableError) {
        self.warn(set, &error);
    }
}

fn file_name(set: TableSet) -> String {
    format!("{set}.tables")
}

fn unless_missing<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}
