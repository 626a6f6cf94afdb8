//! `write` and `share`.

use std::collections::HashSet;
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Arc;

use pushpack_core::jobs::measure;
use pushpack_core::jobs::share::{self as job, With};
use pushpack_core::measure::Field;
use pushpack_core::play::KeepSolutions;
use pushpack_files::{Destination, Diagnostic, Item, LevelOutput, Severity};
use pushpack_format::{Fact, Format, Legend, Part};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::arguments::{Levels, Named, given, limits};
use crate::errors::{file_error, value_error, warn};
use crate::reading::ledger_of;
use crate::work::work_on;

/// Does a `step` of writing, and raises or warns of what it says.
fn telling<T>(
    py: Python<'_>,
    step: impl FnOnce(&mut Vec<Diagnostic>) -> Result<T, Diagnostic>,
) -> PyResult<T> {
    let mut said = Vec::new();
    let result = step(&mut said);
    for said in said {
        // Its number is its place in the list, so the name of its file would mislead.
        let label = said.label().map(|label| label + ": ").unwrap_or_default();
        match said.severity {
            Severity::Error => return Err(value_error(label + &said.message)),
            Severity::Warning | Severity::Note => warn(py, label + &said.message)?,
        }
    }
    result.map_err(|error| file_error(&error))
}

/// What the `fields` come to for each level.
fn facts(py: Python<'_>, levels: &Levels, fields: &str) -> PyResult<Vec<Vec<Fact>>> {
    let fields: Result<Vec<Field>, _> = fields.split(',').map(str::parse).collect();
    let (fields, budget) = (
        fields.map_err(value_error)?,
        limits(None, None, None)?.budget(),
    );
    work_on(py, levels.shared(py), &budget, move |level, lane| {
        let (level, collection) = level.get().parts();
        let mut measures = measure::run(level, collection, 1, &Default::default(), lane);
        measures.facts(&fields, &measure::budget(lane))
    })
}

/// Writes levels to the file or the folder `output`, or else returns their text.
///
/// The format is `to`, or else the one that the file's name stands for; for text, `"string"`. What
/// it has no place for is counted in a warning. Files are replaced and kept as by the command.
/// A page, `"html"`, has solutions only if `with_` is `"solution"`.
/// `add` gives each level any of `"difficulty,par,dead-squares"`, and `renumber` lets titles that
/// are only a number follow the order.
/// `keep_solutions` is `"all"`, `"best"` or `"none"`.
#[pyfunction]
#[pyo3(signature = (levels, output = None, *, to = None, to_symbols = None, with_ = None, add = None, renumber = false, keep_solutions = None))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn write(
    py: Python<'_>,
    levels: Levels,
    output: Option<PathBuf>,
    to: Option<Named<Format>>,
    to_symbols: Option<Named<Legend>>,
    with_: Option<Named<With>>,
    add: Option<&str>,
    renumber: bool,
    keep_solutions: Option<Named<KeepSolutions>>,
) -> PyResult<Option<String>> {
    let mut facts = add
        .map(|fields| facts(py, &levels, fields))
        .transpose()?
        .into_iter()
        .flatten();
    let mut destination = Destination::default();
    (destination.format, destination.legend) = (given(to), given(to_symbols));
    destination.with_solutions = given(with_).is_some_and(|with| with.solution);
    destination.usual_format = output.is_none().then_some(Format::String);
    (destination.is_text, destination.path) = (output.is_none(), output);
    let inputs = levels.iter().map(|level| &level.input);
    let headers = HashSet::<_>::from_iter(inputs.map(|input| &input.collection));
    let mut out = telling(py, |_| {
        LevelOutput::create(&destination, headers.len() == 1)
    })?;
    let keep = given(keep_solutions).unwrap_or_default();
    for (number, level) in (1..).zip(levels.iter()) {
        py.check_signals()?;
        let mut item = Item::new(number, level.level.clone(), Arc::clone(&level.input));
        (facts.next().iter().flatten()).for_each(|fact| item.level.set_fact(fact));
        if renumber {
            item.level.renumber(number);
        }
        let spare = keep.apply(&mut item.level, &item.input.collection);
        out.dropped.add(Part::Solution, spare);
        telling(py, |said| out.write(&mut item, None, said))?;
    }
    if levels.len() == 0 && !destination.is_text {
        warn(py, "there is no level, so nothing is written")?;
    }
    let mut ledgers = Vec::from_iter(levels.iter().filter_map(|level| level.input.ledger.clone()));
    ledgers.extend(destination.path.as_deref().and_then(ledger_of));
    let mut seen = HashSet::new();
    ledgers.retain(|ledger| seen.insert(Arc::as_ptr(ledger)));
    // It warns before any file is replaced, since a warning may be an error.
    let written = telling(py, |said| out.close(&ledgers, said))?;
    if destination.is_text {
        return Ok(Some(written.into_text()));
    }
    telling(py, |said| written.commit(said)).map(|()| None)
}

/// The code of a level, or with `base_url` its link; of several levels, a list.
///
/// `with_` puts any of `"title,author,solution"` into a compact code.
#[pyfunction]
#[pyo3(signature = (levels, *, to = "compact", with_ = None, base_url = "", threads = None))]
pub fn share<'py>(
    py: Python<'py>,
    levels: Levels,
    to: &str,
    with_: Option<Named<With>>,
    base_url: &str,
    threads: Option<NonZero<u16>>,
) -> PyResult<Bound<'py, PyAny>> {
    let mut options = job::Options::default();
    (options.to, options.with) = (
        to.parse().map_err(value_error)?,
        given(with_).unwrap_or_default(),
    );
    options.base_url = base_url.parse().map_err(value_error)?;
    let budget = limits(None, None, threads)?.budget();
    let codes = work_on(py, levels.shared(py), &budget, move |level, _| {
        let (level, collection) = level.get().parts();
        job::run(level, collection, &options)
    })?;
    let links = (1..).zip(codes).map(|(number, shared)| {
        let shared = shared.map_err(|error| value_error(format!("level {number}: {error}")))?;
        for warning in &shared.warnings {
            warn(py, format!("level {number}: {warning}"))?;
        }
        shared.text.into_bound_py_any(py)
    });
    levels.answer(py, links)
}
