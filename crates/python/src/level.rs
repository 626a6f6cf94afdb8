//! The `Level` class.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use pushpack_core::play::{self, Puzzle};
use pushpack_core::tiles::Goal;
use pushpack_files::Input;
use pushpack_format::{
    self as format, Board, Collection, Format, Legend, StoredSolution, Transform, Writer,
};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyType};

use crate::arguments::{Named, choice, moves_text};
use crate::errors::{unplayable, value_error, warn};
use crate::{arrays, pictures, reading};

/// A board of either puzzle, with its title, author, notes and solutions. It never changes.
///
/// `Level(text)` reads exactly one level in any format.
#[pyclass(frozen, eq, hash, module = "pushpack")]
pub struct Level {
    pub level: format::Level,
    pub input: Arc<Input>,
}

impl From<format::Level> for Level {
    fn from(level: format::Level) -> Self {
        Self {
            level,
            input: Arc::default(),
        }
    }
}

impl PartialEq for Level {
    fn eq(&self, other: &Self) -> bool {
        let variant = |level: &Self| level.level.variant(&level.input.collection);
        self.level == other.level
            && self.author() == other.author()
            && variant(self) == variant(other)
    }
}

impl Hash for Level {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.level.board.hash(state);
    }
}

impl Level {
    pub fn parts(&self) -> (&format::Level, &Collection) {
        (&self.level, &self.input.collection)
    }

    /// The level to play, or an `UnplayableError`.
    pub fn playable(&self, goal: Option<&Goal>) -> PyResult<Puzzle> {
        Puzzle::from_level(&self.level, &self.input.collection, goal)
            .map_err(|faults| unplayable(&faults))
    }

    fn with(&self, level: format::Level) -> Self {
        Self {
            level,
            input: Arc::clone(&self.input),
        }
    }
}

#[pymethods]
impl Level {
    #[new]
    #[pyo3(signature = (text, *, symbols = None))]
    fn new(py: Python<'_>, text: &str, symbols: Option<Named<Legend>>) -> PyResult<Self> {
        match <[Self; 1]>::try_from(reading::parse(py, text, None, symbols, "raise")?) {
            Ok([level]) => Ok(level),
            Err(levels) => Err(value_error(format!(
                "the text has {} levels; use pushpack.parse",
                levels.len()
            ))),
        }
    }

    /// A Sokoban level from rows of numbers or symbols, in the legend `symbols`.
    #[staticmethod]
    fn from_array(array: &Bound<'_, PyAny>, symbols: Named<Legend>) -> PyResult<Self> {
        Ok(format::Level::new(arrays::map_from(array, &symbols.0)?).into())
    }

    /// A tile board from rows of numbers, with 0 for the blank.
    #[staticmethod]
    fn from_tiles(array: &Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(format::Level::new(arrays::tiles_from(array)?).into())
    }

    /// The board as a NumPy array. A Sokoban board is spelt in the legend `symbols`: by default
    /// that of AlignmentResearch's fork of envpool. The envpool on PyPI uses `"jumanji"`.
    #[pyo3(signature = (symbols = "envpool"))]
    fn to_array<'py>(&self, py: Python<'py>, symbols: &str) -> PyResult<Bound<'py, PyAny>> {
        arrays::from_board(
            py,
            &self.level.board,
            &symbols.parse().map_err(value_error)?,
        )
    }

    /// `"sokoban"` or `"tiles"`.
    #[getter]
    fn kind(&self) -> &'static str {
        match self.level.board {
            Board::Sokoban(_) => "sokoban",
            Board::Tiles(_) => "tiles",
        }
    }

    /// The number of columns.
    #[getter]
    fn width(&self) -> usize {
        self.level.board.width()
    }

    /// The number of rows.
    #[getter]
    fn height(&self) -> usize {
        self.level.board.height()
    }

    /// A text that equal boards, and only they, share. `Level` reads it.
    #[getter]
    fn id(&self) -> String {
        self.level.board.id()
    }

    /// The level's name.
    #[getter]
    fn title(&self) -> Option<&str> {
        self.level.title.as_deref()
    }

    /// Who made the level, or else its collection.
    #[getter]
    fn author(&self) -> Option<&str> {
        self.level
            .author
            .as_deref()
            .or(self.input.collection.author.as_deref())
    }

    /// The name of the collection that it was read from.
    #[getter(collection)]
    fn collection_title(&self) -> Option<&str> {
        self.input.collection.title.as_deref()
    }

    /// Other lines of text.
    #[getter]
    fn notes(&self) -> &[String] {
        &self.level.notes
    }

    /// The moves of each stored solution. Nothing says that they win.
    #[getter]
    fn solutions(&self) -> Vec<&str> {
        self.level
            .solutions
            .iter()
            .map(|stored| &*stored.moves)
            .collect()
    }

    /// Where the tiles have to end up, if the level says so, as in `"0 1/2 3"`.
    #[getter]
    fn goal(&self) -> Option<String> {
        self.level.goal.as_ref().map(ToString::to_string)
    }

    /// The keys of its JSON record that are not pushpack's.
    #[getter]
    fn extra<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let json = serde_json::to_string(&self.level.extra).map_err(value_error)?;
        py.import("json")?.call_method1("loads", (json,))
    }

    /// A copy with another `title`, `author`, `notes`, `solutions` or `extra`.
    #[pyo3(signature = (**changes))]
    fn replace(&self, changes: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        let mut level = self.level.clone();
        for (name, value) in changes.into_iter().flatten() {
            match name.extract()? {
                "title" => level.title = value.extract()?,
                "author" => level.author = value.extract()?,
                "notes" => level.notes = value.extract()?,
                "solutions" => {
                    let stored = |moves| moves_text(moves).map(StoredSolution::new);
                    let all: Vec<Bound<'_, PyAny>> = value.extract()?;
                    level.solutions = all.iter().map(stored).collect::<PyResult<_>>()?;
                }
                "extra" => level.extra = extra_from(value.cast()?)?,
                other => {
                    return Err(PyTypeError::new_err(format!(
                        "{other:?} cannot be replaced"
                    )));
                }
            }
        }
        Ok(self.with(level))
    }

    /// A copy turned clockwise by `rotate` degrees and then mirrored, with its solutions.
    #[pyo3(signature = (rotate = 0, mirror = false))]
    fn turned(&self, py: Python<'_>, rotate: i64, mirror: bool) -> PyResult<Self> {
        let quarter_turns = choice(
            &rotate.to_string(),
            &[("0", 0), ("90", 1), ("180", 2), ("270", 3)],
        )?;
        let transform = Transform::new(quarter_turns, mirror);
        let turned =
            play::turn(&self.level, &self.input.collection, transform).map_err(value_error)?;
        if turned.dropped_solutions > 0 {
            warn(
                py,
                format!(
                    "solutions that cannot be turned are dropped: {}",
                    turned.dropped_solutions
                ),
            )?;
        }
        Ok(self.with(turned.level))
    }

    fn __str__(&self) -> String {
        match &self.level.board {
            Board::Sokoban(map) => map.to_string(),
            Board::Tiles(board) => board.to_string(),
        }
    }

    fn __repr__(&self) -> String {
        let title = self
            .title()
            .map(|title| format!(" {title:?}"))
            .unwrap_or_default();
        format!(
            "<Level{title}: {} {}x{}>",
            self.kind(),
            self.width(),
            self.height()
        )
    }

    /// A variant of Sokoban is not drawn.
    fn _repr_svg_(&self) -> Option<String> {
        pictures::svg(self).ok()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, (String,))> {
        let mut writer =
            Writer::with_collection(Vec::new(), Format::Json, self.input.collection.clone());
        writer.write(&self.level).map_err(value_error)?;
        Ok((
            py.get_type::<Self>(),
            (String::from_utf8(writer.finish()?)?,),
        ))
    }

    /// Gymnasium copies an environment's arguments, which may be a million levels.
    fn __deepcopy__(this: Py<Self>, _memo: &Bound<'_, PyAny>) -> Py<Self> {
        this
    }
}

fn extra_from(items: &Bound<'_, PyDict>) -> PyResult<format::Extra> {
    let (json, mut extra) = (items.py().import("json")?, format::Extra::default());
    for (key, value) in items {
        if !extra.insert(
            key.extract()?,
            json.call_method1("dumps", (value,))?.extract()?,
        ) {
            return Err(value_error(format!(
                "the value of {key} has no form in JSON"
            )));
        }
    }
    Ok(extra)
}
