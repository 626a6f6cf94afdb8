//! Errors and warnings as Python raises them. `_errors.py` defines the classes.

use std::fmt::Display;

use pushpack_core::play::Fault;
use pushpack_files::Diagnostic;
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;

pyo3::import_exception!(pushpack._errors, LimitError);
pyo3::import_exception!(pushpack._errors, ParseError);
pyo3::import_exception!(pushpack._errors, PushpackWarning);
pyo3::import_exception!(pushpack._errors, UnplayableError);

pub fn value_error(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// Every fault, each with its square.
pub fn unplayable(faults: &[Fault]) -> PyErr {
    UnplayableError::new_err(Vec::from_iter(faults.iter().map(Fault::located)).join("; "))
}

/// `FileNotFoundError` and its like, with the file's name, if the system failed.
pub fn file_error(error: &Diagnostic) -> PyErr {
    match &error.failure {
        Some((name, cause)) if let Some(number) = cause.raw_os_error() => {
            PyOSError::new_err((number, cause.kind().to_string(), name.clone()))
        }
        Some((_, cause)) => std::io::Error::new(cause.kind(), error.to_string()).into(),
        None => value_error(error),
    }
}

/// A `ParseError` in the file at `path`, unless the system failed.
pub fn read_error(error: &Diagnostic, path: Option<&str>) -> PyErr {
    if error.failure.is_some() {
        return file_error(error);
    }
    let (line, column) = error
        .place
        .as_ref()
        .map_or((1, 1), |it| (it.line, it.column));
    ParseError::new_err((
        error.message.clone(),
        line,
        column,
        error.level,
        path.map(String::from),
    ))
}

/// Fails if the program has turned warnings into errors.
pub fn warn(py: Python<'_>, message: impl Display) -> PyResult<()> {
    let warning = (message.to_string(), py.get_type::<PushpackWarning>());
    py.import("warnings")?
        .call_method1("warn", warning)
        .map(drop)
}
