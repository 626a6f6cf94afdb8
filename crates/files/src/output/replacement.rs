//! Putting a new file in the place of another, without losing what that held.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Context;
use tempfile::TempPath;

use crate::diagnostic::Diagnostic;

/// A temporary file, and the one that it will replace. Dropping it leaves that one as it was.
pub(super) struct Replacement {
    temporary: TempPath,
    target: PathBuf,
    /// The target as the user wrote it.
    name: String,
    /// The target as it was when writing began.
    stamp: Option<Stamp>,
}

/// What an edit changes.
#[derive(PartialEq)]
struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        let metadata = fs::metadata(path).ok()?;
        Some(Self {
            length: metadata.len(),
            modified: metadata.modified().ok(),
        })
    }
}

impl Replacement {
    /// Opens a temporary file beside `target`, which is no link and need not exist.
    pub fn begin(target: PathBuf, name: String) -> io::Result<(File, Self)> {
        let (file, temporary) = tempfile::Builder::new()
            .prefix(".pushpack-")
            .make_in(target.parent().unwrap_or(&target), |path| {
                File::create_new(path)
            })
            // The name of the temporary file would only confuse.
            .map_err(|error| io::Error::from(error.kind()))?
            .into_parts();
        if let Ok(metadata) = fs::metadata(&target) {
            file.set_permissions(metadata.permissions())?;
        }
        let replacement = Self {
            temporary,
            stamp: Stamp::of(&target),
            target,
            name,
        };
        Ok((file, replacement))
    }

    pub fn target(&self) -> &Path {
        &self.target
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Puts the new file in place. The old one is kept beside it if it has changed meanwhile.
    pub fn complete(self) -> anyhow::Result<()> {
        self.persist(false)
    }

    /// Like `complete`, but the old file is also kept unless the new one `holds_all` of it.
    pub fn complete_over_input(self, holds_all: bool) -> anyhow::Result<()> {
        // This may be the only copy, so it is on the disk before the old one goes.
        let written = File::options().append(true).open(&self.temporary);
        (written.and_then(|file| file.sync_all()))
            .with_context(|| format!("cannot write {}", self.name))?;
        self.persist(!holds_all)
    }

    fn persist(self, holds_less: bool) -> anyhow::Result<()> {
        let name = self.name;
        let reason = match Stamp::of(&self.target) {
            None => None,
            stamp if stamp != self.stamp => Some("was changed during this run"),
            _ => holds_less.then_some("held more than is written again"),
        };
        if let Some(reason) = reason {
            let backup = back_up(&self.target)
                .with_context(|| format!("{name} {reason}, and no copy of it can be kept"))?;
            let backup = backup.file_name().unwrap_or_default().display();
            Diagnostic::note(format!("{name} {reason}; it is kept as {backup}")).emit();
        }
        let persisted = self.temporary.persist(self.target);
        persisted
            .map_err(|error| error.error)
            .with_context(|| format!("cannot replace {name}"))
    }
}

/// Copies `path` to the first of `FILE.bak`, `FILE.bak2` and so on that is free.
fn back_up(path: &Path) -> io::Result<PathBuf> {
    let mut old = File::open(path)?;
    let mut backup = path.with_added_extension("bak");
    let mut number = 1;
    let mut copy = loop {
        match File::create_new(&backup) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            created => break created?,
        }
        backup.set_extension(format!("bak{number}"));
    };
    copy.set_permissions(old.metadata()?.permissions())?;
    io::copy(&mut old, &mut copy)?;
    copy.sync_all()?;
    Ok(backup)
}

/// Whether `path` is named as the kept copy of a file beside it.
pub fn is_backup(path: &Path) -> bool {
    let number = path
        .extension()
        .and_then(|extension| extension.to_str()?.strip_prefix("bak"));
    number.is_some_and(|number| number.bytes().all(|byte| byte.is_ascii_digit()))
        && path.with_extension("").is_file()
}
