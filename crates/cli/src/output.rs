//! Where results go: standard output, or a file that is replaced whole or not at all.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use pushpack_format::{Collection, Format, WriteError, Writer};
use tempfile::TempPath;

use crate::diagnostic::Diagnostic;
use crate::input::{Item, Levels};
use crate::status::Status;

const BUFFER: usize = 64 << 10;

/// Buffered bytes. A file stays as it was until [`commit`](Self::commit).
pub struct Output {
    stream: BufWriter<Stream>,
    name: String,
    /// The temporary file, and the one that it will replace.
    replacement: Option<(TempPath, PathBuf)>,
}

enum Stream {
    Stdout(io::Stdout),
    File(File),
}

impl Output {
    /// Standard output for no path or `-`.
    pub fn create(path: Option<&Path>) -> anyhow::Result<Self> {
        match path {
            Some(path) if path != "-" => {
                Self::file(path).with_context(|| format!("cannot write {}", path.display()))
            }
            _ => Ok(Self::stdout()),
        }
    }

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

    fn file(path: &Path) -> io::Result<Self> {
        let output = |file, replacement| Self {
            stream: BufWriter::with_capacity(BUFFER, Stream::File(file)),
            name: path.display().to_string(),
            replacement,
        };
        let existing = fs::metadata(path).ok();
        if let Some(metadata) = &existing {
            // Opening proves that it may be written, which a rename would not ask.
            let file = File::options().write(true).open(path)?;
            if !metadata.is_file() {
                return Ok(output(file, None));
            }
        }
        // A link stays a link: what it points to is replaced.
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = target.parent().unwrap_or(&target);
        let (file, temporary) = tempfile::Builder::new()
            .prefix(".pushpack-")
            .make_in(folder, |path| File::create_new(path))
            // The name of the temporary file would only confuse.
            .map_err(|error| io::Error::from(error.kind()))?
            .into_parts();
        if let Some(metadata) = existing {
            file.set_permissions(metadata.permissions())?;
        }
        Ok(output(file, Some((temporary, target))))
    }

    /// Flushes, and puts a file in its place.
    pub fn commit(mut self) -> anyhow::Result<()> {
        self.flush()?;
        drop(self.stream);
        if let Some((temporary, target)) = self.replacement {
            let failure = || format!("cannot replace {}", self.name);
            temporary
                .persist(target)
                .map_err(|error| error.error)
                .with_context(failure)?;
        }
        Ok(())
    }

    /// Like `commit`, but never puts less in the place of an input because some of it was `lost`.
    fn commit_over(mut self, levels: &Levels, lost: bool) -> anyhow::Result<()> {
        let target = self.replacement.as_ref().map(|(_, target)| target);
        if !target.is_some_and(|target| levels.reads(target)) {
            return self.commit();
        }
        if lost {
            let message = format!(
                "{} was left as it is, or some of it would be lost",
                self.name
            );
            let help = "mend what is reported above, or write to another file";
            return Err(Diagnostic::error(message).help(help).into());
        }
        // This may be the only copy, so it is on the disk before the old one goes.
        self.flush()?;
        if let Stream::File(file) = self.stream.get_ref() {
            file.sync_all().map_err(|error| self.named(error))?;
        }
        self.commit()
    }

    fn named(&self, error: io::Error) -> io::Error {
        io::Error::new(error.kind(), format!("cannot write {}: {error}", self.name))
    }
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
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Stdout(stdout) => stdout.flush(),
            Self::File(file) => file.flush(),
        }
    }
}

/// The format that the extension of `path` stands for.
pub fn format_of(path: &Path) -> Option<Format> {
    Format::from_extension(path.extension().and_then(OsStr::to_str)?)
}

/// Levels on their way to an [`Output`].
pub struct LevelOutput {
    format: Format,
    /// The output until the first level, and its writer from then on.
    output: Option<Output>,
    writer: Option<Writer<Output>>,
    header: Option<Collection>,
    written: bool,
    refused: bool,
}

impl LevelOutput {
    pub fn create(path: Option<&Path>, format: Format) -> anyhow::Result<Self> {
        Ok(Self {
            format,
            output: Some(Output::create(path)?),
            writer: None,
            header: None,
            written: false,
            refused: false,
        })
    }

    /// Leaves out the name and the notes of the first level's collection.
    pub fn without_header(mut self) -> Self {
        self.header = Some(Collection::default());
        self
    }

    /// Writes the level. One that the format cannot hold is reported, and is no `Err`.
    pub fn write(&mut self, item: &Item) -> io::Result<()> {
        if let Some(output) = self.output.take() {
            let header = self
                .header
                .take()
                .unwrap_or_else(|| item.file.collection.clone());
            self.writer = Some(Writer::with_collection(output, self.format, header));
        }
        match self.writer.as_mut().map(|writer| writer.write(&item.level)) {
            Some(Err(WriteError::Io(error))) => return Err(error),
            Some(Err(refusal)) => {
                item.about(Diagnostic::error(refusal)).emit();
                self.refused = true;
            }
            _ => self.written = true,
        }
        Ok(())
    }

    /// Commits the output, unless it has no level or would replace one of the inputs of `levels`
    /// with less than that held. The status covers both reading and writing.
    pub fn finish(self, levels: &Levels) -> anyhow::Result<Status> {
        if let Some(writer) = self.writer.filter(|_| self.written) {
            let lost = self.refused || levels.is_lossy();
            writer.finish()?.commit_over(levels, lost)?;
        }
        Ok(if self.refused {
            Status::Error
        } else {
            levels.status()
        })
    }
}
