//! What an `INPUT` argument stands for.

use std::ffi::OsStr;
use std::fs::File;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::{Path, PathBuf};

use pushpack_format::{Encoding, FileNames, Format, Legend, Reader};
use same_file::Handle;
use walkdir::{DirEntry, WalkDir};

use crate::diagnostic::Diagnostic;
use crate::output::is_backup;

pub type Stream = Reader<Box<dyn Read + Send>>;

pub enum Origin {
    Stdin,
    File(PathBuf),
    /// A code, a link or a board, given directly.
    Text(String),
}

impl Origin {
    /// A file if there is one of that name, or else text if it shows any sign of a level.
    pub fn new(argument: &OsStr, legend: Option<&Legend>) -> Self {
        let is_level = |text: &str| {
            let mut reader = Reader::from_text(text).with_legend(legend.cloned());
            text.contains("://") || reader.next().is_some()
        };
        let is_file_name = |text: &str| {
            let extension = Path::new(text).extension().and_then(OsStr::to_str);
            let named =
                extension.is_some_and(|e| !e.is_empty() && e.chars().all(char::is_alphabetic));
            named && !text.contains(['#', '?', '|']) && !text.contains("://")
        };
        match argument.to_str() {
            Some("-") => Self::Stdin,
            Some(text) if !Path::new(text).exists() && !is_file_name(text) && is_level(text) => {
                Self::Text(text.to_owned())
            }
            _ => Self::File(argument.into()),
        }
    }

    pub fn is_folder(&self) -> bool {
        matches!(self, Self::File(path) if path.is_dir())
    }

    /// For a folder, the files below it in the order of their names, but for hidden ones,
    /// backups, and the companions of a format.
    pub fn unfolded(self) -> Vec<Self> {
        let Self::File(folder) = &self else {
            return vec![self];
        };
        let is_shown = |entry: &DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
        let entries = WalkDir::new(folder)
            .min_depth(1)
            .follow_links(true)
            .sort_by_file_name();
        // What cannot be listed is kept, to be reported when its turn comes.
        let paths = entries
            .into_iter()
            .filter_entry(is_shown)
            .filter_map(|entry| match entry {
                Ok(entry) => entry.file_type().is_file().then(|| entry.into_path()),
                Err(error) => error.path().map(Path::to_owned),
            });
        let files: Vec<Self> = paths
            .filter(|path| {
                !is_backup(path) && !path.file_name().is_some_and(FileNames::is_companion)
            })
            .map(Self::File)
            .collect();
        if files.is_empty() { vec![self] } else { files }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Stdin => "<stdin>".to_owned(),
            Self::File(path) => path.display().to_string(),
            Self::Text(_) => "<argument>".to_owned(),
        }
    }

    pub fn open(
        &self,
        (format, mut encoding): (Option<Format>, Option<&'static Encoding>),
    ) -> io::Result<Stream> {
        let input: Box<dyn Read + Send> = match self {
            Self::Stdin => {
                if io::stdin().is_terminal() {
                    let end = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
                    Diagnostic::note(format!("reading levels from the keyboard; end with {end}"))
                        .emit();
                }
                Box::new(io::stdin())
            }
            Self::File(path) if path.is_dir() => {
                path.read_dir()?;
                return Err(io::Error::other("it is a folder; name a file"));
            }
            Self::File(path) => Box::new(File::open(path)?),
            Self::Text(text) => {
                encoding = Encoding::for_label(b"utf-8");
                Box::new(Cursor::new(text.clone()))
            }
        };
        Ok(Reader::new(input)
            .with_format(format)
            .with_encoding(encoding))
    }

    /// The [`file_id`] of the regular file that this is, by any name or by redirection.
    pub fn file_id(&self) -> Option<u64> {
        match self {
            Self::Stdin => Handle::stdin().ok().map(hash),
            Self::File(path) => file_id(path),
            Self::Text(_) => None,
        }
    }
}

/// A number that all names of one regular file share. Unlike a handle, it keeps no file open.
pub fn file_id(path: &Path) -> Option<u64> {
    path.is_file()
        .then(|| Handle::from_path(path).ok().map(hash))?
}

fn hash(handle: Handle) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(handle)
}
