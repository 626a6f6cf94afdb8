//! Bytes on their way to standard output or a file.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::replacement::Replacement;
use crate::Diagnostic;

const BUFFER: usize = 64 << 10;

/// Buffered bytes. A file stays as it was until [`commit`](Self::commit).
#[derive(Debug)]
pub struct Output {
    stream: BufWriter<Stream>,
    name: String,
    replacement: Option<Replacement>,
}

#[derive(Debug)]
enum Stream {
    Stdout(io::Stdout),
    File(File),
    Memory(Vec<u8>),
}

impl Output {
    /// Standard output for no path or `-`.
    ///
    /// # Errors
    ///
    /// If the file cannot be written.
    pub fn create(path: Option<&Path>) -> Result<Self, Diagnostic> {
        match path {
            Some(path) if path != "-" => {
                Self::file(path).map_err(|error| Diagnostic::cannot("write", path.display(), error))
            }
            _ => Ok(Self::stdout()),
        }
    }

    /// Standard output.
    pub fn stdout() -> Self {
        // A person sees each line at once, and in order with the diagnostics.
        let capacity = if io::stdout().is_terminal() {
            0
        } else {
            BUFFER
        };
        Self {
            stream: BufWriter::with_capacity(capacity, Stream::Stdout(io::stdout())),
            name: "standard output".to_owned(),
            replacement: None,
        }
    }

    pub(super) fn memory() -> Self {
        Self {
            stream: BufWriter::new(Stream::Memory(Vec::new())),
            name: "text".to_owned(),
            replacement: None,
        }
    }

    fn file(path: &Path) -> io::Result<Self> {
        let output = |file, replacement| Self {
            stream: BufWriter::with_capacity(BUFFER, Stream::File(file)),
            name: path.display().to_string(),
            replacement,
        };
        // Opening proves that it may be written, which a rename would not ask. It also refuses a
        // circle of links.
        let existing = match File::options().append(true).open(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            opened => Some(opened?),
        };
        let target = follow_links(path)?;
        match existing {
            Some(_) if is_descriptor(&target) && target.ends_with("1") => Ok(Self::stdout()),
            Some(file) if is_descriptor(&target) || !file.metadata()?.is_file() => {
                Ok(output(file, None))
            }
            _ => {
                let (file, replacement) = Replacement::begin(target, path.display().to_string())?;
                Ok(output(file, Some(replacement)))
            }
        }
    }

    /// Writes `value` as one line of JSON, with nothing in it that a terminal would obey.
    ///
    /// # Errors
    ///
    /// If the output fails.
    pub fn json_line(&mut self, value: &impl Serialize) -> io::Result<()> {
        // A terminal has no buffer, and gets the line in one piece.
        let mut line = Vec::with_capacity(256);
        pushpack_format::write_json(&mut line, value)?;
        line.push(b'\n');
        self.write_all(&line)
    }

    /// Flushes, and puts a file in its place. If the old one has changed meanwhile it is kept, and
    /// the note says so.
    ///
    /// # Errors
    ///
    /// If the output fails. The old file is then as it was.
    pub fn commit(self) -> Result<Option<Diagnostic>, Diagnostic> {
        self.close(&mut Vec::new())?
            .map_or(Ok(None), |file| file.complete(None))
    }

    /// Flushes, and gives the file that is still to be put in its place. What was kept in memory
    /// becomes `text`.
    pub(super) fn close(mut self, text: &mut Vec<u8>) -> io::Result<Option<Replacement>> {
        self.flush()?;
        if let Stream::Memory(bytes) = self.stream.get_mut() {
            *text = std::mem::take(bytes);
        }
        Ok(self.replacement)
    }

    fn named(&self, error: io::Error) -> io::Error {
        io::Error::new(error.kind(), Diagnostic::cannot("write", &self.name, error))
    }
}

/// What `path` points to, which need not exist: a link stays a link, and its target is replaced.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    while path.is_symlink() && !is_descriptor(&path) {
        path = path.with_file_name(fs::read_link(&path)?);
    }
    Ok(path)
}

/// Whether `path` stands for a stream that the caller has opened, as `/dev/stdout` does. What is
/// behind it is not ours to replace.
fn is_descriptor(path: &Path) -> bool {
    let is_descriptors = |folder| same_file::is_same_file(folder, "/dev/fd").unwrap_or(false);
    path.parent().is_some_and(is_descriptors)
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.write(bytes).map_err(|error| self.named(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush().map_err(|error| self.named(error))
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Stdout(stdout) => stdout.write(bytes),
            Self::File(file) => file.write(bytes),
            Self::Memory(text) => text.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Stdout(stdout) => stdout.flush(),
            Self::File(file) => file.flush(),
            Self::Memory(_) => Ok(()),
        }
    }
}
