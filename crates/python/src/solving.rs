//! `solve` and `optimize`.

use std::num::NonZero;

use pushpack_core::jobs::{self, Answer, Ending, Refusal};
use pushpack_core::tiles::Goal;
use pyo3::prelude::*;

use crate::arguments::{Levels, Named, given, limits};
use crate::errors::{unplayable, value_error};
use crate::results::{class, fields};
use crate::work::{TILE_SOLVER, work_on};

/// A refusal is raised for a single level, and is an answer like any other in a batch.
fn answers<'py>(py: Python<'py>, levels: &Levels, all: Vec<Answer>) -> PyResult<Bound<'py, PyAny>> {
    let class = class(py, "Answer")?;
    let convert = |answer: Answer| {
        let fields = fields(py, &answer)?;
        match &answer.ending {
            Ending::Refused(Refusal::Unplayable(faults)) if levels.is_single => {
                return Err(unplayable(faults));
            }
            Ending::Refused(refusal) if levels.is_single => return Err(value_error(refusal)),
            // They index arrays here, so they count from 0.
            Ending::Unsolvable(Some(reason)) => {
                let squares = reason.squares.iter().map(|point| (point.y, point.x));
                fields.set_item("squares", Vec::from_iter(squares))?;
            }
            _ => {}
        }
        class.call((), Some(&fields))
    };
    levels.answer(py, all.into_iter().map(convert))
}

/// An answer holds its puzzle only to be stored, and there may be millions.
fn light(mut answer: Answer) -> Answer {
    answer.puzzle = None;
    answer
}

/// Solves a level and gives an `Answer`; or several on every core, and gives a list.
///
/// `optimal` is `"moves"`, `"pushes"`, `"pushes,moves"` or `"multi-tile"`. `time_limit` is in
/// seconds for each level: by default 60, or 1 for shortening a tile solution.
/// `memory_limit` is in MiB for all searches together.
#[pyfunction]
#[pyo3(signature = (levels, *, optimal = None, circular = false, goal = None, time_limit = None, memory_limit = None, threads = None))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn solve<'py>(
    py: Python<'py>,
    levels: Levels,
    optimal: Option<&str>,
    circular: bool,
    goal: Option<Named<Goal>>,
    time_limit: Option<f64>,
    memory_limit: Option<NonZero<u32>>,
    threads: Option<NonZero<u16>>,
) -> PyResult<Bound<'py, PyAny>> {
    let mut options = jobs::solve::Options::default();
    options.optimal = (optimal.map(jobs::solve::proof_named).transpose()).map_err(value_error)?;
    (options.circular, options.goal) = (circular, given(goal));
    let budget = limits(time_limit, memory_limit, threads)?.budget();
    let all = work_on(py, levels.shared(py), &budget, move |level, lane| {
        let (level, collection) = level.get().parts();
        light(jobs::solve::run(
            level,
            collection,
            &options,
            &TILE_SOLVER,
            lane,
        ))
    })?;
    answers(py, &levels, all)
}

/// Shortens `solution`, or else the level's best stored one, and gives an `Answer`.
///
/// Several levels take a list of solutions. `by` is `"moves"` or `"pushes"`, and the rest is as
/// for `solve`.
#[pyfunction]
#[pyo3(signature = (levels, solution = None, *, by = "moves", goal = None, time_limit = None, memory_limit = None, threads = None))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn optimize<'py>(
    py: Python<'py>,
    levels: Levels,
    solution: Option<&Bound<'py, PyAny>>,
    by: &str,
    goal: Option<Named<Goal>>,
    time_limit: Option<f64>,
    memory_limit: Option<NonZero<u32>>,
    threads: Option<NonZero<u16>>,
) -> PyResult<Bound<'py, PyAny>> {
    let mut options = jobs::optimize::Options::default();
    (options.by, options.goal) = (by.parse().map_err(value_error)?, given(goal));
    let budget = limits(time_limit, memory_limit, threads)?.budget();
    let pairs = levels.shared(py).zip(levels.moves(solution)?);
    let all = work_on(py, pairs, &budget, move |(level, moves), lane| {
        let ((level, collection), moves) = (level.get().parts(), moves.as_deref());
        light(jobs::optimize::run(
            level,
            collection,
            moves,
            &options,
            &TILE_SOLVER,
            lane,
        ))
    })?;
    answers(py, &levels, all)
}
