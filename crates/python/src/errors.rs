//! Errors and warnings as Python raises them. `_errors.py` defines the classes.

use std::fmt::Display;
use std::io;
use std::path::Path;

use pushpack_format::{Place, ReadError};
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;

pyo3::import_exception!(pushpack._errors, LimitError);
pyo3::import_exception!(pushpack._errors, ParseError);
pyo3::import_exception!(pushpack._errors, PushpackWarning);
pyo3::import_exception!(pushpack._errors, UnplayableError);

pub fn value_error(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// `FileNotFoundError` and its like, with the file's name.
pub fn file_error(error: &io::Error, path: &Path) -> PyErr {
    let path = path.as_os_str().to_owned();
    match error.raw_os_error() {
        Some(number) => PyOSError::new_err((number, error.kind().to_string(), path)),
        None => PyOSError::new_err(format!("{}: {error}", path.display())),
    }
}

pub fn parse_error(
    reason: impl Display,
    place: &Place,
    level: Option<usize>,
    path: Option<&Path>,
) -> PyErr {
    let path = path.map(|path| path.as_os_str().to_owned());
    ParseError::new_err((reason.to_string(), place.line, place.column, level, path))
}

pub fn read_error(error: &ReadError, path: Option<&Path>) -> PyErr {
    match error.is_io() {
        true => PyOSError::new_err(format!(
            "{}: {}",
            path.unwrap_or(Path::new("")).display(),
            error.reason()
        )),
        false => parse_error(error.reason(), error.place(), error.level(), path),
    }
}

/// Fails if the program has turned warnings into errors.
pub fn warn(py: Python<'_>, message: impl Display) -> PyResult<()> {
    let warning = (message.to_string(), py.get_type::<PushpackWarning>());
    py.import("warnings")?
        .call_method1("warn", warning)
        .map(drop)
}
