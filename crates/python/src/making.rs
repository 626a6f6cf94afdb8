//! `generate` and `shuffle`.

use std::fmt::Display;
use std::num::NonZero;

use pushpack_core::sokoban::generate::{Options, Symmetry};
use pushpack_core::sokoban::grade::Ideas;
use pushpack_core::tiles::Goal;
use pushpack_core::{Budget, Cancel, jobs};
use pushpack_format as format;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{Levels, Named, Range, Size, given, known, limits};
use crate::errors::{LimitError, value_error};
use crate::level::Level;
use crate::work::gather;

/// The kind of level to make, for `generate` and for the environments.
#[pyclass(frozen, module = "pushpack._native")]
pub struct Order(pub Options);

#[pymethods]
impl Order {
    #[new]
    #[pyo3(signature = (*, size = None, boxes = None, effort = None, pushes = None, moves = None, difficulty = None, needs = None, symmetry = None, room = None, exclude = None))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        size: Option<Size>,
        boxes: Option<usize>,
        effort: Option<u8>,
        pushes: Option<Range<usize>>,
        moves: Option<Range<usize>>,
        difficulty: Option<Range<f64>>,
        needs: Option<Named<Ideas>>,
        symmetry: Option<Named<Symmetry>>,
        room: Option<Levels>,
        exclude: Option<Levels>,
    ) -> PyResult<Self> {
        let mut options = Options::default();
        if let Some(Size(width, height)) = size {
            (options.width, options.height) = (width, height);
        }
        (options.boxes, options.effort) = (boxes, effort.unwrap_or(options.effort));
        options.pushes = pushes.map(Range::inclusive);
        (options.moves, options.exclude) = (moves.map(Range::inclusive), known(exclude));
        options.difficulty = difficulty.map(Range::inclusive);
        (options.needs, options.symmetry) = (given(needs).unwrap_or_default(), given(symmetry));
        let map = |room: &Level| jobs::generate::room(&room.level).map_err(value_error);
        options.rooms = room
            .iter()
            .flat_map(Levels::iter)
            .map(map)
            .collect::<PyResult<_>>()?;
        Ok(Self(options))
    }
}

/// Takes all of `made`. A failure is raised with the levels before it.
fn collect<E: Display + Send + 'static>(
    py: Python<'_>,
    cancel: &Cancel,
    made: impl Iterator<Item = Result<format::Level, E>> + Send + 'static,
) -> PyResult<Vec<Level>> {
    let mut levels = Vec::new();
    for level in gather(py, made, cancel)? {
        match level {
            Ok(level) => levels.push(level.into()),
            Err(error) => return Err(LimitError::new_err((error.to_string(), levels))),
        }
    }
    Ok(levels)
}

/// Makes `count` Sokoban levels, each with a solution: by default one, or one for each `room`.
///
/// `size`, `boxes`, `effort`, `pushes`, `moves`, `difficulty`, `needs`, `symmetry` and `room` say
/// what kind, and none is a duplicate of one in `exclude`. `rising` makes a course. One `seed` gives
/// the same levels as the command. An order that cannot be met raises `LimitError`, which holds the
/// levels made so far.
#[pyfunction]
#[pyo3(signature = (count = None, *, seed = None, rising = false, shard = None, time_limit = None, threads = None, **order))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn generate(
    py: Python<'_>,
    count: Option<u64>,
    seed: Option<u64>,
    rising: bool,
    shard: Option<(u64, u64)>,
    time_limit: Option<f64>,
    threads: Option<NonZero<u16>>,
    order: Option<&Bound<'_, PyDict>>,
) -> PyResult<Vec<Level>> {
    let order = py
        .get_type::<Order>()
        .call((), order)?
        .cast_into::<Order>()?;
    let (mut options, cancel) = (jobs::generate::Options::default(), Cancel::default());
    (options.order, options.count, options.seed) = (order.get().0.clone(), count, seed);
    (options.order.rising, options.order.shard) = (rising, shard.unwrap_or(options.order.shard));
    let budget = limits(time_limit, None, threads)?
        .budget()
        .cancelled_by(&cancel);
    collect(
        py,
        &cancel,
        jobs::generate::run(&options, &budget).map_err(value_error)?,
    )
}

/// Deals `count` solvable tile boards of a `size` such as `"4x4"`.
///
/// With `moves`, the shortest solution of each has exactly that many. `unique` deals no board
/// twice, and none is a duplicate of one in `exclude`. One `seed` gives the same boards as the command.
#[pyfunction]
#[pyo3(signature = (size, count = 1, *, moves = None, seed = None, goal = None, unique = false, exclude = None))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn shuffle(
    py: Python<'_>,
    size: Size,
    count: usize,
    moves: Option<usize>,
    seed: Option<u64>,
    goal: Option<Named<Goal>>,
    unique: bool,
    exclude: Option<Levels>,
) -> PyResult<Vec<Level>> {
    let (mut options, cancel) = (jobs::shuffle::Options::default(), Cancel::default());
    (options.moves, options.seed, options.goal) = (moves, seed, given(goal).unwrap_or_default());
    (options.unique, options.exclude) = (unique, known(exclude));
    let dealt = jobs::shuffle::run(
        (size.0, size.1),
        &options,
        Budget::default().cancelled_by(&cancel),
    );
    collect(py, &cancel, dealt.map_err(value_error)?.take(count))
}
