//! The front door for reading: recognises the format and numbers the levels.

use std::collections::VecDeque;
use std::fmt;
use std::io::{self, Read};
use std::panic::{RefUnwindSafe, UnwindSafe};

use encoding_rs::{Encoding, UTF_8};

use super::recognise::recognise;
use crate::evidence::{self, signs};
use crate::formats::spec::{Found, Parser, Reading};
use crate::syntax::scanner::{Input, Scanner};
use crate::{Board, Collection, Format, Legend, Level, Losses, ReadError, Source, Warning};

/// How many boards in unknown symbols are read ahead, to work out one legend from them all.
const MAX_AHEAD: usize = 5000;

/// A level as found in the input.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// Its position, from 1. Levels that could not be read count too.
    pub number: usize,
    /// The level.
    pub level: Level,
    /// The text of its board, to show a fault in.
    pub source: Source,
}

/// An iterator over the levels of a file, a code or a link, in any [`Format`].
///
/// It holds one level at a time and buffers for itself. A bad level is one `Err`, and reading goes
/// on after it. Input with no level gives nothing at all.
///
/// ```
/// use pushpack_format::Reader;
///
/// let mut reader = Reader::from_text("5#|#@x.#|5#\n1 2/3 0\n");
/// let error = reader.next().unwrap().unwrap_err();
/// assert_eq!((error.level(), error.place().column), (Some(1), 6));
/// assert_eq!(reader.next().unwrap()?.level.board.id(), "1 2/3 0");
/// # Ok::<(), pushpack_format::ReadError>(())
/// ```
pub struct Reader<R> {
    scanner: Scanner<R>,
    state: State,
}

#[derive(Default)]
struct State {
    format: Option<Format>,
    parser: Option<Box<dyn Parser>>,
    cx: Reading,
    /// What was read ahead.
    ahead: VecDeque<Result<Entry, ReadError>>,
    is_finished: bool,
}

impl<'a> Reader<&'a [u8]> {
    /// Reads text that is decoded already, so that an XML declaration of another encoding is void.
    pub fn from_text(text: &'a str) -> Self {
        Self {
            scanner: Scanner::decoded(text.as_bytes()),
            state: State::default(),
        }
    }
}

impl<R: Read> Reader<R> {
    /// Reads `input`, whose format is recognised from its content.
    pub fn new(input: R) -> Self {
        Self {
            scanner: Scanner::new(input),
            state: State::default(),
        }
    }

    /// Reads input that has no byte-order mark or XML declaration in `encoding`, if one is given,
    /// instead of UTF-8.
    #[must_use]
    pub fn with_encoding(mut self, encoding: impl Into<Option<&'static Encoding>>) -> Self {
        self.scanner.fallback = encoding.into().unwrap_or(UTF_8);
        self
    }

    /// Reads the input as `format`, if one is given, instead of recognising it.
    #[must_use]
    pub fn with_format(mut self, format: impl Into<Option<Format>>) -> Self {
        self.state.format = format.into();
        self
    }

    /// Reads Sokoban boards in the symbols of `legend`, if one is given. Formats that have symbols
    /// of their own, such as XML and the codes, are read as ever.
    #[must_use]
    pub fn with_legend(mut self, legend: impl Into<Option<Legend>>) -> Self {
        self.state.cx.legend = legend.into();
        self
    }

    /// Lets the input name other files, as a Tiled map names its tile sets. `open` is given each path
    /// as it is written there, and decides which may be read.
    #[must_use]
    pub fn with_neighbours<F>(mut self, open: F) -> Self
    where
        F: Fn(&str) -> io::Result<Vec<u8>> + Send + Sync + UnwindSafe + RefUnwindSafe + 'static,
    {
        self.state.cx.neighbours = Some(Box::new(open));
        self
    }

    /// The text that levels would be read from: decoded, and with `\n` line ends. It is for a
    /// reader that has given no level yet.
    ///
    /// # Errors
    ///
    /// If the input fails, or is over 64 MiB.
    pub fn into_text(mut self) -> Result<String, ReadError> {
        let input: &mut Input<'_> = &mut self.scanner;
        let text = input.head(usize::MAX).0.to_owned();
        input.take_failure().map_or(Ok(text), Err)
    }

    /// What the input says of its levels as a whole. It is known once the first has been read.
    pub fn collection(&self) -> &Collection {
        &self.state.cx.collection
    }

    /// What the input had so far that is in no level and not in the collection, such as `::` lines
    /// and unknown XML elements. Levels that could not be read are errors, and do not count.
    pub fn losses(&self) -> &Losses {
        &self.state.cx.losses
    }

    /// The warnings since the last call, of which at most 1,000 are kept. Call it after each level,
    /// and once more after the last.
    pub fn take_warnings(&mut self) -> Vec<Warning> {
        self.state.cx.warnings.take()
    }

    /// Whether any bytes so far did not fit the encoding. They were read as U+FFFD.
    pub fn met_undecodable(&self) -> bool {
        self.scanner.met_undecodable()
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.state.next(&mut self.scanner)
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader")
            .field("levels_read", &self.state.cx.count)
            .finish_non_exhaustive()
    }
}

impl State {
    fn next(&mut self, input: &mut Input<'_>) -> Option<Result<Entry, ReadError>> {
        if let Some(read) = self.ahead.pop_front() {
            return Some(read);
        }
        match self.read(input)? {
            Err(error) if error.unknown().is_some() => self.advise(error, input),
            read => Some(read),
        }
    }

    /// Reads on while the boards are bad, and gives those in unknown symbols a legend to try.
    #[cold]
    fn advise(
        &mut self,
        first: ReadError,
        input: &mut Input<'_>,
    ) -> Option<Result<Entry, ReadError>> {
        self.ahead.push_back(Err(first));
        while self.ahead.len() < MAX_AHEAD
            && self.ahead.back().is_some_and(Result::is_err)
            && !self
                .parser
                .as_ref()
                .is_some_and(|parser| parser.may_wait(input))
            && let Some(read) = self.read(input)
        {
            self.ahead.push_back(read);
        }
        let errors = self.ahead.iter_mut().filter_map(|read| read.as_mut().err());
        evidence::advise(errors.collect(), self.cx.legend.as_ref());
        self.ahead.pop_front()
    }

    #[inline(always)]
    fn read(&mut self, input: &mut Input<'_>) -> Option<Result<Entry, ReadError>> {
        if self.is_finished {
            return None;
        }
        let parser = self.parser.get_or_insert_with(|| match self.format {
            Some(format) if !input.is_binary() => (format.spec().parser)(),
            _ => recognise(input, self.cx.legend.as_ref()).parser(),
        });
        let found = parser.next(input, &mut self.cx);
        if let Some(warning) = input.take_encoding_warning() {
            self.cx.warnings.push(warning);
        }
        let found = match found {
            Some(level @ Found::Level(..)) => level,
            // An error just as the input failed may be of the cut alone.
            other => input.take_failure().map(Found::Failure).or(other)?,
        };
        self.cx.count += 1;
        Some(match found {
            Found::Level(level, source) => {
                let number = self.cx.count;
                if let Board::Sokoban(map) = &level.board
                    && let Some(warning) = signs::warning(map, &source)
                {
                    self.cx.warnings.push(warning.in_level(number));
                }
                Ok(Entry {
                    number,
                    level,
                    source,
                })
            }
            Found::BadLevel(error) => Err(error.in_level(self.cx.count)),
            Found::Failure(error) => {
                self.is_finished = true;
                Err(error)
            }
        })
    }
}
