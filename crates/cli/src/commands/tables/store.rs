//! The table files in the cache folder.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use anyhow::Context;
use directories::ProjectDirs;
use memmap2::Mmap;
use pushpack_core::Budget;
use pushpack_core::tiles::{BuildError, Solver, TableBytes, TableError, TableSet, TableStore};

use crate::diagnostic::Diagnostic;

const FOLDER_VARIABLE: &str = "PUSHPACK_CACHE_DIR";
/// The ending of a file that is still being written.
const UNFINISHED: &str = ".part";

/// The process's one tile solver. It maps a stored table when a board first needs it.
pub fn solver() -> &'static Solver {
    static SOLVER: LazyLock<Solver> =
        LazyLock::new(|| Cache::locate().map_or_else(|_| Solver::new(), Solver::with_store));
    &SOLVER
}

pub struct Cache {
    pub folder: PathBuf,
}

impl Cache {
    pub fn locate() -> anyhow::Result<Self> {
        let chosen = std::env::var_os(FOLDER_VARIABLE).filter(|folder| !folder.is_empty());
        let usual = || {
            Some(
                ProjectDirs::from("", "", "pushpack")?
                    .cache_dir()
                    .to_owned(),
            )
        };
        let folder = chosen.map(PathBuf::from).or_else(usual);
        let folder =
            folder.with_context(|| format!("there is no cache folder; set {FOLDER_VARIABLE}"))?;
        Ok(Self { folder })
    }

    pub fn path(&self, set: TableSet) -> PathBuf {
        self.folder.join(file_name(set))
    }

    /// The file for `set`, unchecked, if there is one.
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

    fn warn(&self, set: TableSet, cause: &dyn std::error::Error) {
        Diagnostic::warning(format!(
            "solving without {}: {cause}",
            self.path(set).display()
        ))
        .help(format!("`pushpack tables build {set}` replaces it"))
        .emit();
    }
}

impl TableStore for Cache {
    fn load(&self, set: TableSet) -> Option<TableBytes> {
        self.map(set)
            .inspect_err(|error| self.warn(set, error))
            .ok()?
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
