//! Python's arguments as the libraries' types.

use std::fmt::Display;
use std::num::NonZero;
use std::ops::RangeInclusive;
use std::str::FromStr;

use pushpack_core::duplicates::Known;
use pushpack_core::jobs::Limits;
use pushpack_core::play::ReplayOptions;
use pushpack_format::moves::{Actions, Letters};
use pushpack_format::parse_size;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFloat, PyList, PyString};

use crate::errors::value_error;
use crate::level::Level;

/// A value that is given as the text that the command takes.
#[derive(Clone)]
pub struct Named<T>(pub T);

impl<T: FromStr<Err: Display>> FromPyObject<'_, '_> for Named<T> {
    type Error = PyErr;

    fn extract(text: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        text.extract::<&str>()?
            .parse()
            .map(Self)
            .map_err(value_error)
    }
}

pub fn given<T>(argument: Option<Named<T>>) -> Option<T> {
    argument.map(|named| named.0)
}

/// The one of `options` that has this `name`.
pub fn choice<T: Copy>(name: &str, options: &[(&str, T)]) -> PyResult<T> {
    let found = options.iter().find(|(known, _)| *known == name);
    found.map(|&(_, option)| option).ok_or_else(|| {
        let known: Vec<_> = options.iter().map(|(known, _)| known).collect();
        value_error(format!("{name:?} is not one of {known:?}"))
    })
}

pub fn limits(
    seconds: Option<f64>,
    mebibytes: Option<NonZero<u32>>,
    threads: Option<NonZero<u16>>,
) -> PyResult<Limits> {
    let mut limits = Limits::default();
    limits.time = seconds
        .map(Limits::seconds)
        .transpose()
        .map_err(value_error)?;
    (limits.memory, limits.threads) = (mebibytes, threads);
    Ok(limits)
}

/// `(least, most)`, or one number for both.
#[derive(FromPyObject)]
pub enum Range<T> {
    #[pyo3(annotation = "number")]
    One(T),
    #[pyo3(annotation = "(least, most)")]
    Both([T; 2]),
}

impl<T: Copy> Range<T> {
    pub fn inclusive(self) -> RangeInclusive<T> {
        match self {
            Self::One(only) => only..=only,
            Self::Both([least, most]) => least..=most,
        }
    }
}

/// `"10x10"`, or `(width, height)`.
#[derive(Clone, Copy)]
pub struct Size(pub usize, pub usize);

impl FromPyObject<'_, '_> for Size {
    type Error = PyErr;

    fn extract(size: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let (width, height) = match size.extract::<&str>() {
            Ok(text) => {
                parse_size(text).ok_or_else(|| value_error("write a size as in \"4x4\""))?
            }
            Err(_) => size.extract()?,
        };
        Ok(Self(width, height))
    }
}

/// A level, or any iterable of levels.
pub struct Levels {
    all: Vec<Py<Level>>,
    /// Whether it was a level alone, which gets its result alone.
    pub is_single: bool,
}

impl FromPyObject<'_, '_> for Levels {
    type Error = PyErr;

    fn extract(levels: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(level) = levels.extract() {
            return Ok(Self {
                all: vec![level],
                is_single: true,
            });
        }
        if levels.is_instance_of::<PyString>() {
            return Err(PyTypeError::new_err(
                "text is no Level; read it with pushpack.Level(text) or pushpack.parse(text)",
            ));
        }
        let all = levels.try_iter()?.map(|level| Ok(level?.extract()?));
        Ok(Self {
            all: all.collect::<PyResult<_>>()?,
            is_single: false,
        })
    }
}

impl Levels {
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Level> {
        self.all.iter().map(Py::get)
    }

    /// The levels, for other threads.
    pub fn shared(&self, py: Python<'_>) -> std::vec::IntoIter<Py<Level>> {
        Vec::from_iter(self.all.iter().map(|level| level.clone_ref(py))).into_iter()
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    /// The result of a single level, or else a list.
    pub fn answer<'py>(
        &self,
        py: Python<'py>,
        results: impl Iterator<Item = PyResult<Bound<'py, PyAny>>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let list = PyList::new(py, results.collect::<PyResult<Vec<_>>>()?)?;
        if self.is_single {
            list.get_item(0)
        } else {
            Ok(list.into_any())
        }
    }

    /// The moves given for each level, as text: for a single level `moves` itself, and otherwise
    /// its items.
    pub fn moves(&self, moves: Option<&Bound<'_, PyAny>>) -> PyResult<Vec<Option<String>>> {
        let texts: Vec<_> = match moves.filter(|moves| !moves.is_none()) {
            None => return Ok(vec![None; self.len()]),
            Some(moves) if self.is_single => vec![moves_or_gap(moves)?],
            Some(moves) if moves.is_instance_of::<PyString>() => {
                return Err(PyTypeError::new_err(
                    "several levels need a list of solutions",
                ));
            }
            Some(moves) => moves
                .try_iter()?
                .map(|moves| moves_or_gap(&moves?))
                .collect::<PyResult<_>>()?,
        };
        if texts.len() != self.len() {
            return Err(value_error(format!(
                "{} solutions were given for {} levels",
                texts.len(),
                self.len()
            )));
        }
        Ok(texts)
    }
}

/// `None` and NaN, as a table has for a gap, are no moves.
pub fn moves_or_gap(moves: &Bound<'_, PyAny>) -> PyResult<Option<String>> {
    let is_gap = moves.is_none() || moves.cast::<PyFloat>().is_ok_and(|it| it.value().is_nan());
    (!is_gap).then(|| moves_text(moves)).transpose()
}

pub fn replay_options(
    bumps: bool,
    actions: Option<Named<Actions>>,
    letters: Option<Named<Letters>>,
) -> ReplayOptions {
    let mut options = ReplayOptions::default();
    (options.bumps, options.actions) = (bumps, given(actions));
    options.letters = given(letters).unwrap_or_default();
    options
}

/// The levels of which no duplicate is wanted.
pub fn known(levels: Option<Levels>) -> Known {
    let mut known = Known::default();
    for (level, collection) in levels.iter().flat_map(Levels::iter).map(Level::parts) {
        known.insert(level, collection);
    }
    known
}

/// Text as it is; tiles or words as a list, which is one of the notations of moves; and a dictionary
/// or anything else as Python writes it.
pub fn moves_text(moves: &Bound<'_, PyAny>) -> PyResult<String> {
    let is_whole = moves.is_instance_of::<PyString>() || moves.is_instance_of::<PyDict>();
    if is_whole || moves.try_iter().is_err() {
        // A reply that was cut off may end in half of a character.
        return Ok(moves.str()?.to_string_lossy().into_owned());
    }
    let items = moves.try_iter()?.map(|item| Ok(item?.str()?.to_string()));
    Ok(format!(
        "[{}]",
        items.collect::<PyResult<Vec<_>>>()?.join(", ")
    ))
}
