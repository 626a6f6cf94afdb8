//! The copy that is kept of a file before it is replaced with less.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// A hidden file beside `path`, with that one's permissions if it exists.
pub(crate) fn temporary_beside(path: &Path) -> io::Result<NamedTempFile> {
    let file = tempfile::Builder::new()
        .prefix(".pushpack-")
        .make_in(path.parent().unwrap_or(path), |path| File::create_new(path))
        // The name of the temporary file would only confuse.
        .map_err(|error| io::Error::from(error.kind()))?;
    if let Ok(metadata) = path.metadata() {
        file.as_file().set_permissions(metadata.permissions())?;
    }
    Ok(file)
}

/// Copies `path` to the first of `FILE.bak`, `FILE.bak2` and so on that is free. The copy gets
/// that name only when it is whole.
pub(crate) fn back_up(path: &Path) -> io::Result<PathBuf> {
    let mut copy = temporary_beside(path)?;
    io::copy(&mut File::open(path)?, copy.as_file_mut())?;
    copy.as_file().sync_all()?;
    let (mut backup, mut number) = (path.with_added_extension("bak"), 1);
    loop {
        match copy.persist_noclobber(&backup) {
            Ok(_) => return Ok(backup),
            Err(taken) if taken.error.kind() == ErrorKind::AlreadyExists => copy = taken.file,
            Err(failed) => return Err(failed.error),
        }
        number += 1;
        backup.set_extension(format!("bak{number}"));
    }
}

/// Whether `path` is named as the kept copy of a file beside it.
pub(crate) fn is_backup(path: &Path) -> bool {
    let number = path
        .extension()
        .and_then(|extension| extension.to_str()?.strip_prefix("bak"));
    number.is_some_and(|number| number.bytes().all(|byte| byte.is_ascii_digit()))
        && path.with_extension("").is_file()
}
