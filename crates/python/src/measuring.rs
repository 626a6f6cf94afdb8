//! `info`.

use std::num::NonZero;

use pushpack_core::jobs::measure::Options;
use pushpack_core::measure::{Key, Value};
use pushpack_core::tiles::Goal;
use pushpack_files::Item;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{Levels, Named, given, limits};
use crate::work::work_on;

/// The measures of a level as a dictionary, with the keys of `pushpack info --json`; of several
/// levels, a list.
///
/// `grade` searches, and adds the counts of a best solution, the `difficulty` and the ideas that it
/// `needs`.
#[pyfunction]
#[pyo3(signature = (levels, *, grade = false, goal = None, node_limit = None, threads = None))]
pub fn info<'py>(
    py: Python<'py>,
    levels: Levels,
    grade: bool,
    goal: Option<Named<Goal>>,
    node_limit: Option<u64>,
    threads: Option<NonZero<u16>>,
) -> PyResult<Bound<'py, PyAny>> {
    let (mut options, mut limits) = (Options::default(), limits(None, None, threads)?);
    (options.grade, options.goal, limits.nodes) = (grade, given(goal), node_limit);
    let numbered = levels.shared(py).zip(1..);
    let measured = work_on(
        py,
        numbered,
        &limits.budget(),
        move |(level, number), lane| {
            let item = Item::new(number, level.get().level.clone(), level.get().input.clone());
            Vec::from_iter(item.measures(&options, lane).iter())
        },
    )?;
    let dictionary = |values: Vec<(Key, Value)>| {
        let dictionary = PyDict::new(py);
        for (key, value) in values {
            dictionary.set_item(key.name(), pythonize::pythonize(py, &value)?)?;
        }
        Ok(dictionary.into_any())
    };
    levels.answer(py, measured.into_iter().map(dictionary))
}
