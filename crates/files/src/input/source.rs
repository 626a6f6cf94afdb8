//! The inputs of a run: those that its user named, and the files in the folders among them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use pushpack_format::{Collection, FileNames};
use same_file::Handle;
use walkdir::{DirEntry, WalkDir};

use crate::backup::is_backup;
use crate::ledger::{Ending, regular_file};
use crate::{Ledger, Origin, ReadOptions};

pub(super) struct Source {
    pub origin: Origin,
    pub role: Role,
    pub ledger: Arc<Ledger>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Named,
    InFolder,
    /// It lies in a folder, but is what the run writes.
    Output,
}

/// The files below `origin` if it is a folder, and then itself. The run writes to `output`, or else
/// to standard output.
pub(super) fn unfold(
    origin: Origin,
    options: &Arc<ReadOptions>,
    output: Option<&Path>,
) -> Vec<Source> {
    let source = |origin, role| {
        let ledger = Ledger::new(&origin, options);
        if role == Role::Output {
            ledger.end(Ending::PassedOver);
        }
        Source {
            origin,
            role,
            ledger,
        }
    };
    let mut sources = Vec::new();
    if let Some(folder) = origin.folder() {
        let is_file = |handle: &Handle| handle.as_file().metadata().is_ok_and(|it| it.is_file());
        let written = output.map_or_else(|| Handle::stdout().ok().filter(is_file), regular_file);
        for path in files_below(folder, output) {
            let is_output = written.is_some() && regular_file(&path) == written;
            sources.push(source(
                Origin::File(path),
                if is_output {
                    Role::Output
                } else {
                    Role::InFolder
                },
            ));
        }
    }
    sources.push(source(origin, Role::Named));
    sources
}

impl Source {
    /// `None` if it has no level. `Some(None)` if it has no header, or can be read only once.
    pub fn header(&self, options: &ReadOptions) -> Option<Option<Collection>> {
        match &self.origin {
            Origin::File(path) if path.is_dir() => None,
            Origin::File(path) if !path.is_file() => Some(None),
            Origin::Stdin => Some(None),
            origin => {
                let mut reader = origin.clone().open(options).ok()?;
                reader.find(Result::is_ok)?.ok()?;
                Some(Some(reader.collection().clone()).filter(|it| *it != Collection::default()))
            }
        }
    }
}

/// The files below `folder` in the order of their names, but for hidden ones, backups, the
/// companions of a format, and those in the folder `output`.
fn files_below(folder: &Path, output: Option<&Path>) -> impl Iterator<Item = PathBuf> {
    let is_wanted = move |entry: &DirEntry| {
        let is_same = |output| same_file::is_same_file(entry.path(), output).unwrap_or(false);
        let is_output = entry.file_type().is_dir() && output.is_some_and(is_same);
        !is_output && !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let entries = WalkDir::new(folder).min_depth(1).follow_links(true);
    let entries = entries.sort_by_file_name().into_iter();
    // What cannot be listed is kept, to be reported when its turn comes.
    let paths = entries
        .filter_entry(is_wanted)
        .filter_map(|entry| match entry {
            Ok(entry) => entry.file_type().is_file().then(|| entry.into_path()),
            Err(error) => error.path().map(Path::to_owned),
        });
    paths.filter(|path| !is_backup(path) && !path.file_name().is_some_and(FileNames::is_companion))
}
