//! The folder in which the large tables for sliding-tile boards are kept, so that every program
//! on a machine finds what one of them has built.
//!
//! ```
//! use pushpack_core::tiles::Solver;
//! use pushpack_tables::Cache;
//!
//! let solver = match Cache::locate() {
//!     Ok(cache) => cache.into_solver(|_, file, cause| eprintln!("{}: {cause}", file.display())),
//!     Err(_) => Solver::new(),
//! };
//! ```

#![warn(clippy::print_stdout, clippy::print_stderr)]

use std::error::Error;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use directories::ProjectDirs;
use memmap2::Mmap;
use pushpack_core::Budget;
use pushpack_core::tiles::{BuildError, Solver, TableBytes, TableError, TableSet, TableStore};

const FOLDER_VARIABLE: &str = "PUSHPACK_CACHE_DIR";
/// The ending of a file that is still being written.
const UNFINISHED: &str = ".part";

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

    /// A solver that maps a table when a board first needs it. If a file is of no use, `warn`
    /// hears which and why, and the solver does without it.
    pub fn into_solver(
        self,
        warn: impl Fn(TableSet, &Path, &dyn Error) + Send + Sync + 'static,
    ) -> Solver {
        Solver::with_store(Store { cache: self, warn })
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

struct Store<F> {
    cache: Cache,
    warn: F,
}

impl<F: Fn(TableSet, &Path, &dyn Error) + Send + Sync> TableStore for Store<F> {
    fn load(&self, set: TableSet) -> Option<TableBytes> {
        let warn = |error: &io::Error| (self.warn)(set, &self.cache.path(set), error);
        self.cache.map(set).inspect_err(warn).ok()?
    }

    fn rejected(&self, set: TableSet, error: TableError) {
        (self.warn)(set, &self.cache.path(set), &error);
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
