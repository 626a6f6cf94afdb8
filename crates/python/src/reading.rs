//! `read`, `stream` and `parse`.

use std::fs::File;
use std::io::Read;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use pushpack_format::{Collection, Encoding, Format, Legend, Place, Reader};
use pyo3::prelude::*;

use crate::arguments::{Named, choice, given};
use crate::errors::{file_error, parse_error, read_error, value_error, warn};
use crate::level::Level;

/// What to do about a level that cannot be read.
#[derive(Clone, Copy)]
enum OnError {
    Raise,
    Warn,
    Ignore,
}

struct Source<R> {
    reader: Reader<R>,
    path: Option<PathBuf>,
    on_error: OnError,
    /// Known once a level has been read.
    collection: Option<Arc<Collection>>,
    is_empty: bool,
}

impl<R: Read> Source<R> {
    fn new(
        reader: Reader<R>,
        path: Option<PathBuf>,
        symbols: Option<Named<Legend>>,
        errors: &str,
    ) -> PyResult<Self> {
        let policies = [
            ("raise", OnError::Raise),
            ("warn", OnError::Warn),
            ("ignore", OnError::Ignore),
        ];
        Ok(Self {
            reader: reader.with_legend(given(symbols)),
            path,
            on_error: choice(errors, &policies)?,
            collection: None,
            is_empty: true,
        })
    }

    fn next(&mut self, py: Python<'_>) -> PyResult<Option<Level>> {
        loop {
            py.check_signals()?;
            let entry = self.reader.next();
            for warning in self.reader.take_warnings() {
                warn(py, warning)?;
            }
            let (path, was_empty) = (self.path.as_deref(), std::mem::take(&mut self.is_empty));
            let error = match entry {
                Some(Ok(entry)) => {
                    let collection = self
                        .collection
                        .get_or_insert_with(|| self.reader.collection().clone().into());
                    return Ok(Some(Level {
                        level: entry.level,
                        collection: Arc::clone(collection),
                    }));
                }
                Some(Err(error)) => read_error(&error, path),
                None if was_empty => parse_error("no level found", &Place::new("", 0), None, path),
                None => return Ok(None),
            };
            match self.on_error {
                OnError::Raise => return Err(error),
                OnError::Warn => warn(py, error.value(py))?,
                OnError::Ignore => {}
            }
        }
    }

    fn all(mut self, py: Python<'_>) -> PyResult<Vec<Level>> {
        std::iter::from_fn(|| self.next(py).transpose()).collect()
    }
}

fn open(
    path: PathBuf,
    format: Option<Named<Format>>,
    symbols: Option<Named<Legend>>,
    encoding: Option<&str>,
    errors: &str,
) -> PyResult<Source<File>> {
    let known = |name: &str| {
        Encoding::for_label(name.as_bytes())
            .ok_or_else(|| value_error(format!("no encoding is called {name:?}")))
    };
    let encoding = encoding.map(known).transpose()?;
    let file = File::open(&path).map_err(|error| file_error(&error, &path))?;
    Source::new(
        Reader::new(file)
            .with_format(given(format))
            .with_encoding(encoding),
        Some(path),
        symbols,
        errors,
    )
}

/// The levels of a file, one at a time.
#[pyclass(module = "pushpack")]
pub struct Stream(Mutex<Source<File>>);

#[pymethods]
impl Stream {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Level>> {
        self.0.get_mut().map_err(value_error)?.next(py)
    }
}

/// The levels of a file in any format.
///
/// A level that cannot be read raises `ParseError`, unless `errors` is `"warn"` or `"ignore"`.
#[pyfunction]
#[pyo3(signature = (path, *, format = None, symbols = None, encoding = None, errors = "raise"))]
pub fn read(
    py: Python<'_>,
    path: PathBuf,
    format: Option<Named<Format>>,
    symbols: Option<Named<Legend>>,
    encoding: Option<&str>,
    errors: &str,
) -> PyResult<Vec<Level>> {
    open(path, format, symbols, encoding, errors)?.all(py)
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
    Ok(Stream(
        open(path, format, symbols, encoding, errors)?.into(),
    ))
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
    let reader = Reader::from_text(text).with_format(given(format));
    Source::new(reader, None, symbols, errors)?.all(py)
}
