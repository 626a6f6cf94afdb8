//! `read`, `stream` and `parse`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use pushpack_files::{Diagnostic, Item, Ledger, Levels, Origin, ReadOptions, Severity, Slot};
use pushpack_format::{Encoding, Format, Legend};
use pyo3::prelude::*;

use crate::arguments::{Named, choice, given};
use crate::errors::{read_error, value_error, warn};
use crate::level::Level;

/// The files that the program has read. Levels forget their input when they are pickled or made
/// anew, and it must not be replaced with less for that.
static READ: Mutex<BTreeMap<PathBuf, Arc<Ledger>>> = Mutex::new(BTreeMap::new());

/// The ledger of the file at `path`, if the program has read it.
pub fn ledger_of(path: &Path) -> Option<Arc<Ledger>> {
    let read = READ.lock().unwrap_or_else(PoisonError::into_inner);
    read.get(&path.canonicalize().ok()?).cloned()
}

fn remember(levels: &Levels) {
    for ledger in levels.ledgers() {
        if let Some(Ok(path)) = ledger.path().map(Path::canonicalize) {
            (READ.lock().unwrap_or_else(PoisonError::into_inner)).insert(path, ledger);
        }
    }
}

/// What to do about a level that cannot be read.
#[derive(Clone, Copy)]
enum OnError {
    Raise,
    Warn,
    Ignore,
}

/// The levels of a file or a folder, one at a time.
#[pyclass(module = "pushpack")]
pub struct Stream {
    levels: Mutex<Levels>,
    is_text: bool,
    on_error: OnError,
}

impl Stream {
    fn new(
        origin: Origin,
        format: Option<Named<Format>>,
        symbols: Option<Named<Legend>>,
        encoding: Option<&str>,
        errors: &str,
    ) -> PyResult<Self> {
        let known = |name: &str| {
            Encoding::for_label_no_replacement(name.as_bytes())
                .ok_or_else(|| value_error(format!("no encoding is called {name:?}")))
        };
        let mut options = ReadOptions::default();
        (options.format, options.legend) = (given(format), given(symbols));
        options.encoding = encoding.map(known).transpose()?;
        let is_text = matches!(origin, Origin::Text(_));
        let levels = Levels::new(vec![origin], options, None);
        remember(&levels);
        let policies = [
            ("raise", OnError::Raise),
            ("warn", OnError::Warn),
            ("ignore", OnError::Ignore),
        ];
        Ok(Self {
            levels: levels.into(),
            is_text,
            on_error: choice(errors, &policies)?,
        })
    }

    fn all(mut self, py: Python<'_>) -> PyResult<Vec<Level>> {
        std::iter::from_fn(|| self.__next__(py).transpose()).collect()
    }

    fn with_solutions(mut self, py: Python<'_>, path: PathBuf) -> PyResult<Vec<Level>> {
        let (levels, mut said) = (self.levels.get_mut().map_err(value_error)?, Vec::new());
        let solutions = levels.read_solutions(vec![Origin::File(path)], None, &mut said);
        remember(levels);
        said.iter().try_for_each(|said| self.tell(py, said))?;
        let items = std::iter::from_fn(|| self.next_item(py).transpose());
        let mut items = items.collect::<PyResult<Vec<_>>>()?;
        for unplaced in py.detach(|| solutions.attach(&mut items)) {
            warn(py, &unplaced)?;
        }
        Ok(items.into_iter().map(level_of).collect())
    }

    fn next_item(&mut self, py: Python<'_>) -> PyResult<Option<Item>> {
        while let Some(slot) = self.levels.get_mut().map_err(value_error)?.next() {
            py.check_signals()?;
            match slot {
                Slot::Selected(item) | Slot::Skipped(item) => return Ok(Some(item)),
                Slot::Unreadable(_, said) | Slot::Said(said) => self.tell(py, &said)?,
            }
        }
        Ok(None)
    }

    /// Raises `said`, warns of it or passes over it.
    fn tell(&self, py: Python<'_>, said: &Diagnostic) -> PyResult<()> {
        let path = said.input.as_deref().filter(|_| !self.is_text);
        match self.on_error {
            _ if said.severity != Severity::Error => warn(py, said),
            // A file that the system will not give is no bad level.
            _ if said.failure.is_some() => Err(read_error(said, path)),
            OnError::Raise => Err(read_error(said, path)),
            OnError::Warn => warn(py, read_error(said, path).value(py)),
            OnError::Ignore => Ok(()),
        }
    }
}

fn level_of(Item { level, input, .. }: Item) -> Level {
    Level { level, input }
}

#[pymethods]
impl Stream {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Level>> {
        Ok(self.next_item(py)?.map(level_of))
    }
}

/// The levels of a file in any format, or of every file below a folder.
///
/// A level that cannot be read raises `ParseError`, unless `errors` is `"warn"` or `"ignore"`. The
/// loose `solutions` in a file or a folder go to the levels that they win; a warning names each other.
#[pyfunction]
#[pyo3(signature = (path, *, format = None, symbols = None, encoding = None, errors = "raise", solutions = None))]
pub fn read(
    py: Python<'_>,
    path: PathBuf,
    format: Option<Named<Format>>,
    symbols: Option<Named<Legend>>,
    encoding: Option<&str>,
    errors: &str,
    solutions: Option<PathBuf>,
) -> PyResult<Vec<Level>> {
    match solutions {
        Some(solutions) => Stream::new(Origin::File(path), format, symbols, encoding, errors)?
            .with_solutions(py, solutions),
        None => stream(path, format, symbols, encoding, errors)?.all(py),
    }
}

/// As `read`, but it holds one level at a time.
#[pyfunction]
#[pyo3(signature = (path, *, format = None, symbols = None, encoding = None, errors = "raise"))]
pub fn stream(
    path: PathBuf,
    format: Option<Named<Format>>,
    symbols: Option<Named<Legend>>,
    encoding: Option<&str>,
    errors: &str,
) -> PyResult<Stream> {
    let mut stream = Stream::new(Origin::File(path), format, symbols, encoding, errors)?;
    // As with Python's own files, one that is not there fails now, and not in a later loop.
    let opened = stream.levels.get_mut().map_err(value_error)?.open_first();
    opened.map_err(|said| read_error(&said, None))?;
    Ok(stream)
}

/// The levels of a text, a code or a link.
#[pyfunction]
#[pyo3(signature = (text, *, format = None, symbols = None, errors = "raise"))]
pub fn parse(
    py: Python<'_>,
    text: &str,
    format: Option<Named<Format>>,
    symbols: Option<Named<Legend>>,
    errors: &str,
) -> PyResult<Vec<Level>> {
    Stream::new(Origin::Text(text.to_owned()), format, symbols, None, errors)?.all(py)
}
