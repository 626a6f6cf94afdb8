//! `verify`.

use std::num::NonZero;

use pushpack_core::Direction;
use pushpack_core::jobs::Refusal;
use pushpack_core::jobs::verify::{self as job, Claim, Ending, Record};
use pushpack_core::play::{Annotated, Distance, Metric};
use pushpack_core::tiles::Goal;
use pushpack_format::moves::{Actions, Letters};
use pyo3::prelude::*;

use crate::arguments::{Levels, Named, given, limits, replay_options};
use crate::errors::{unplayable, value_error};
use crate::level::Level;
use crate::results::{class, fields};
use crate::work::{TILE_SOLVER, work_on};

/// The argument `solution`. To leave it out is not to pass `None`, which is an answer with no moves.
pub struct Answers<'py>(Option<Bound<'py, PyAny>>);

impl<'py> FromPyObject<'_, 'py> for Answers<'py> {
    type Error = PyErr;

    fn extract(answers: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        Ok(Self(Some(answers.to_owned())))
    }
}

fn step<'py>(py: Python<'py>, step: Annotated) -> PyResult<Bound<'py, PyAny>> {
    let (distance, best) = match step.distance {
        Distance::Exact { length, next, .. } => (Some(length), next),
        _ => (None, None),
    };
    let letter = |direction: Option<Direction>| direction.map(Direction::letter);
    let (level, dead) = (
        Level::from(step.position.to_level()),
        step.distance == Distance::Dead,
    );
    class(py, "Step")?.call1((letter(step.played), level, distance, dead, letter(best)))
}

/// Replays `solution` and gives a `Verdict`. If `solution` is left out, it replays the `answer`
/// or `solution` of the level's record; or else every stored one, and gives the verdict of one that
/// fails, or else of the shortest. `actions` and `letters` say how moves are written.
///
/// Several levels take a list of solutions, and give a list. `None` or NaN is an answer with no
/// moves. `bumps` lets a blocked move do nothing. `steps` adds each position with its distance to
/// the goal, counted `by` moves or pushes and found within `time_limit` seconds, 5 by default.
#[pyfunction]
#[pyo3(signature = (levels, solution = Answers(None), *, bumps = false, actions = None, letters = None, steps = false, by = "moves", goal = None, time_limit = None, threads = None))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn verify<'py>(
    py: Python<'py>,
    levels: Levels,
    solution: Answers<'py>,
    bumps: bool,
    actions: Option<Named<Actions>>,
    letters: Option<Named<Letters>>,
    steps: bool,
    by: &str,
    goal: Option<Named<Goal>>,
    time_limit: Option<f64>,
    threads: Option<NonZero<u16>>,
) -> PyResult<Bound<'py, PyAny>> {
    let (mut options, by) = (
        job::Options::default(),
        by.parse::<Metric>().map_err(value_error)?,
    );
    options.replay = replay_options(bumps, actions, letters);
    (options.steps, options.goal) = (steps.then_some(by), given(goal));
    let without_moves = if solution.0.is_some() {
        Claim::Null
    } else {
        Claim::Stored
    };
    let pairs = levels.shared(py).zip(levels.moves(solution.0.as_ref())?);
    let budget = limits(time_limit, None, threads)?.budget();
    let records = work_on(py, pairs, &budget, move |(level, moves), lane| {
        let (level, collection) = level.get().parts();
        let claim = moves.map_or(without_moves.clone(), Claim::Given);
        job::verdict(job::run(
            level,
            collection,
            &claim,
            &options,
            &TILE_SOLVER,
            lane,
        ))
    })?;
    let class = class(py, "Verdict")?;
    let verdict = |mut record: Record| {
        let steps = match &mut record.ending {
            Ending::Invalid(Refusal::Unplayable(faults)) if levels.is_single => {
                return Err(unplayable(faults));
            }
            Ending::Replayed { steps, .. } => steps.take(),
            _ => None,
        };
        let steps = steps.into_iter().flat_map(|steps| steps.positions);
        let fields = fields(py, &record)?;
        fields.set_item(
            "steps",
            steps.map(|it| step(py, it)).collect::<PyResult<Vec<_>>>()?,
        )?;
        class.call((), Some(&fields))
    };
    levels.answer(py, records.into_iter().map(verdict))
}
