//! `score`.

use std::num::NonZero;

use pushpack_core::jobs::Refusal;
use pushpack_core::jobs::score::{self as job, Ending, Record, Summary};
use pushpack_core::tiles::Goal;
use pushpack_format::Replies;
use pushpack_format::moves::{Actions, Letters};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyMapping};
use pythonize::pythonize;

use crate::arguments::{Levels, Named, given, limits, moves_or_gap, replay_options};
use crate::errors::{unplayable, value_error, warn};
use crate::results::{class, fields};
use crate::work::{TILE_SOLVER, work_on};

/// The reply to each level: from its own record, by its `id`, or by its place.
fn joined(
    levels: &Levels,
    replies: Option<&Bound<'_, PyAny>>,
    key: &str,
) -> PyResult<Vec<Option<String>>> {
    let Some(replies) = replies else {
        return Ok(levels.iter().map(|level| level.level.value(key)).collect());
    };
    let (Ok(by_id), false) = (replies.cast::<PyMapping>(), levels.is_single) else {
        return levels.moves(Some(replies));
    };
    let mut known = Replies::default();
    for item in by_id.items()? {
        let (id, reply): (Bound<'_, PyAny>, Bound<'_, PyAny>) = item.extract()?;
        known.push(id.str()?.to_string(), moves_or_gap(&reply)?);
    }
    let joined = levels
        .iter()
        .map(|level| known.take(&level.level).map(String::from))
        .collect();
    if let count @ 1.. = known.unclaimed() {
        warn(
            replies.py(),
            format!("no level has the id of {count} of the replies"),
        )?;
    }
    Ok(joined)
}

/// Finds the moves in each of `replies`, plays them, and gives a `Score`. Stored solutions play no
/// part.
///
/// Several levels take a list of replies or a dictionary by `id`, and give `Scores`: a list that
/// also has the `summary`, and the `groups` of `group_by`. Without `replies`, each level's record
/// has its own under `key`. `search=False` leaves out `shortest` and `lost_at`.
#[pyfunction]
#[pyo3(signature = (levels, replies = None, *, key = job::KEY, actions = None, letters = None, bumps = false, group_by = None, goal = None, search = true, node_limit = None, threads = None))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn score<'py>(
    py: Python<'py>,
    levels: Levels,
    replies: Option<&Bound<'py, PyAny>>,
    key: &str,
    actions: Option<Named<Actions>>,
    letters: Option<Named<Letters>>,
    bumps: bool,
    group_by: Option<String>,
    goal: Option<Named<Goal>>,
    search: bool,
    node_limit: Option<u64>,
    threads: Option<NonZero<u16>>,
) -> PyResult<Bound<'py, PyAny>> {
    let mut options = job::Options::default();
    (options.replay, options.goal) = (replay_options(bumps, actions, letters), given(goal));
    (options.no_search, options.group_by) = (!search, group_by.clone());
    let mut limits = limits(None, None, threads)?;
    limits.nodes = node_limit;
    let pairs = levels
        .shared(py)
        .zip(joined(&levels, replies, key)?)
        .enumerate();
    let records = work_on(
        py,
        pairs,
        &limits.budget(),
        move |(index, (level, reply)), lane| {
            let (level, collection) = level.get().parts();
            job::run(
                level,
                collection,
                index + 1,
                reply.as_deref(),
                &options,
                &TILE_SOLVER,
                lane,
            )
        },
    )?;

    let summary = Summary::from_iter(&records);
    if let Some(unknown) = group_by.and_then(|key| summary.unknown(&key)) {
        return Err(value_error(unknown));
    }
    let (score, rate) = (class(py, "Score")?, class(py, "Rate")?);
    let score = |record: &Record| match &record.ending {
        Ending::Invalid(Refusal::Unplayable(faults)) if levels.is_single => Err(unplayable(faults)),
        _ => score.call((), Some(&fields(py, record)?)),
    };
    let scores = levels.answer(py, records.iter().map(score))?;
    if levels.is_single {
        return Ok(scores);
    }
    let rate = |tally| rate.call((), Some(&fields(py, tally)?));
    let groups = PyDict::new(py);
    for (value, tally) in &summary.groups {
        groups.set_item(pythonize(py, value)?, rate(tally)?)?;
    }
    class(py, "Scores")?.call1((scores, rate(&summary.all)?, groups))
}
