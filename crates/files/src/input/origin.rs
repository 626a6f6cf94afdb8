//! Where an input comes from, and how it is read.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use pushpack_format::{Encoding, Format, Legend, Reader};

use super::neighbour;
use crate::Selection;

pub(crate) type Stream = Reader<Box<dyn Read + Send>>;

/// What a reader should not find out for itself, and which levels are wanted.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// By default it is recognised from the content.
    pub format: Option<Format>,
    /// For a file that declares none. By default UTF-8.
    pub encoding: Option<&'static Encoding>,
    /// The symbols of another program.
    pub legend: Option<Legend>,
    /// The levels of each input. By default, all.
    pub selection: Option<Selection>,
}

impl ReadOptions {
    pub(crate) fn apply<R: Read>(&self, reader: Reader<R>) -> Reader<R> {
        let reader = reader.with_format(self.format).with_encoding(self.encoding);
        reader.with_legend(self.legend.clone())
    }
}

/// One input.
#[derive(Clone, Debug)]
pub enum Origin {
    /// Standard input.
    Stdin,
    /// A file, or a folder of them.
    File(PathBuf),
    /// A code, a link or some levels, given directly.
    Text(String),
}

impl Origin {
    /// What an argument stands for: a file if there is one of that name, or else text if it shows
    /// any sign of a level.
    pub fn of(argument: &OsStr, options: &ReadOptions) -> Self {
        let is_level = |text: &str| {
            let mut reader = Reader::from_text(text).with_legend(options.legend.clone());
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

    /// What an argument stands for that is never a level itself.
    pub fn of_path(argument: impl AsRef<OsStr>) -> Self {
        match argument.as_ref() {
            path if path == "-" => Self::Stdin,
            path => Self::File(path.into()),
        }
    }

    pub(crate) fn folder(&self) -> Option<&Path> {
        match self {
            Self::File(path) if path.is_dir() => Some(path),
            _ => None,
        }
    }

    pub(crate) fn name(&self) -> String {
        match self {
            Self::Stdin => "<stdin>".to_owned(),
            Self::File(path) => path.display().to_string(),
            Self::Text(_) => "<argument>".to_owned(),
        }
    }

    pub(crate) fn open(self, options: &ReadOptions) -> io::Result<Stream> {
        let input: Box<dyn Read + Send> = match self {
            Self::Stdin => Box::new(io::stdin()),
            Self::File(path) => {
                let reader: Stream = Reader::new(Box::new(File::open(&path)?));
                let reader = reader.with_neighbours(move |name| neighbour::read(&path, name));
                return Ok(options.apply(reader));
            }
            // The mark says that it is decoded already, whatever an option or a declaration says.
            Self::Text(text) => Box::new(Cursor::new(
                ["\u{feff}", text.trim_start_matches('\u{feff}')].concat(),
            )),
        };
        Ok(options.apply(Reader::new(input)))
    }
}
