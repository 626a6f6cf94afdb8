//! Share codes and links: what of a level goes into one.
//!
//! ```
//! use pushpack_core::format::{Collection, Reader};
//! use pushpack_core::jobs::share::{self, Options};
//!
//! let level = Reader::from_text("Hall\n6#|#@-$.#|6#\nSolution: rr").next().unwrap()?.level;
//! let mut options = Options::default();
//! options.with = "title,solution".parse()?;
//! options.base_url = "https://example.org/play/#".parse()?;
//! let link = share::run(&level, &Collection::default(), &options)?.text;
//!
//! let opened = Reader::from_text(&link).next().unwrap()?.level;
//! assert_eq!(opened.title.as_deref(), Some("Hall"));
//! assert_eq!(opened.solutions[0].moves, "rR");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::str::FromStr;

use pushpack_format::compact::{self, TooLong};
use pushpack_format::{Collection, Format, Level, StoredSolution, WriteError, Writer};

use crate::play::{Metric, Puzzle};

/// The code to make. By default a compact one, of the board alone.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// One of the [`FORMATS`].
    pub to: Format,
    /// What a compact code holds besides.
    pub with: With,
    /// What goes before the code.
    pub base_url: BaseUrl,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            to: Format::Compact,
            with: With::default(),
            base_url: BaseUrl::default(),
        }
    }
}

/// What a compact code holds besides the board. A tile board always keeps its goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct With {
    /// The level's title.
    pub title: bool,
    /// Its author, or else its collection's.
    pub author: bool,
    /// Of the stored solutions that win, the one with the fewest moves.
    pub solution: bool,
}

/// Reads a list such as `title,author,solution`.
impl FromStr for With {
    type Err = Error;

    fn from_str(list: &str) -> Result<Self, Error> {
        let mut with = Self::default();
        for name in list.split(',').map(str::trim) {
            match name {
                "title" => with.title = true,
                "author" => with.author = true,
                "solution" => with.solution = true,
                "" => {}
                _ => return Err(Error::UnknownPart(name.to_owned())),
            }
        }
        Ok(with)
    }
}

/// Why there is no code.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A name that [`With`] does not have.
    #[error("a code can hold a title, an author and a solution, but no {0:?}")]
    UnknownPart(String),
    /// The text is no [`BaseUrl`].
    #[error("a link cannot hold spaces or control characters; write a space as %20")]
    BaseUrl,
    /// The format is not one of [`FORMATS`].
    #[error("{0} is no code; use compact, url or sokoplayer")]
    NoCode(Format),
    /// More than a board was asked of another format than `compact`.
    #[error("a {0} code holds a board alone; use compact")]
    BoardOnly(Format),
    /// The texts are too long.
    #[error(transparent)]
    TooLong(#[from] TooLong),
    /// The format has no notation for the board, or would pass a variant off as Sokoban.
    #[error(transparent)]
    Write(#[from] WriteError),
}

/// The formats that suit a link.
pub const FORMATS: &[Format] = &[Format::Compact, Format::Url, Format::Sokoplayer];

/// A level's code.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Record {
    /// The code, or the link.
    pub text: String,
    /// What whoever opens it will miss, in words.
    pub warnings: Vec<String>,
}

/// The code of a level of `collection`.
///
/// # Errors
///
/// If the format cannot hold the level, or what is asked with it.
pub fn run(level: &Level, collection: &Collection, options: &Options) -> Result<Record, Error> {
    let (format, with, mut warnings) = (options.to, options.with, Vec::new());
    if let Some(variant) = level.variant(collection) {
        return Err(WriteError::Variant(format, variant).into());
    }
    let mut shared = Level::new(level.board.clone());
    let code = if format == Format::Compact {
        shared.goal.clone_from(&level.goal);
        shared.title = level.title.clone().filter(|_| with.title);
        shared.author = (level.author.as_ref().or(collection.author.as_ref()))
            .filter(|_| with.author)
            .cloned();
        if with.solution {
            match best_solution(level, collection) {
                Some(solution) => shared.solutions.push(solution),
                None => warnings
                    .push("this level has no solution that wins, so its code has none".into()),
            }
        }
        compact::encode_level(&shared)?
    } else if !FORMATS.contains(&format) {
        return Err(Error::NoCode(format));
    } else if with != With::default() {
        return Err(Error::BoardOnly(format));
    } else {
        let mut writer = Writer::new(Vec::new(), format);
        writer.write(&shared)?;
        warnings.extend(
            writer
                .take_warnings()
                .into_iter()
                .map(|warning| warning.message),
        );
        String::from_utf8_lossy(writer.finish().map_err(WriteError::Io)?.trim_ascii_end())
            .into_owned()
    };
    let text = options.base_url.link(&code);
    Ok(Record { text, warnings })
}

fn best_solution(level: &Level, collection: &Collection) -> Option<StoredSolution> {
    let puzzle = Puzzle::from_level(level, collection, None).ok()?;
    let best = puzzle.best_stored(level, Metric::Moves).ok()?;
    Some(StoredSolution::new(best.solution.to_string()))
}

/// The start of a link, such as `https://example.org/play/#`. By default, nothing.
#[derive(Clone, Debug, Default)]
pub struct BaseUrl(String);

impl FromStr for BaseUrl {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.contains(|c: char| c.is_whitespace() || c.is_control()) {
            true => Err(Error::BaseUrl),
            false => Ok(Self(text.to_owned())),
        }
    }
}

impl BaseUrl {
    /// `code` after this, with a separator where the two would run together.
    fn link(&self, code: &str) -> String {
        let base = &self.0;
        let ends_in_word = base.ends_with(|c: char| c.is_alphanumeric() || "-_".contains(c));
        match code.strip_prefix('?') {
            Some(query) if base.ends_with(['?', '&']) => format!("{base}{query}"),
            Some(query) if base.contains('?') => format!("{base}&{query}"),
            None if ends_in_word && base.contains('?') => format!("{base}&{code}"),
            None if ends_in_word => format!("{base}/{code}"),
            _ => format!("{base}{code}"),
        }
    }
}
