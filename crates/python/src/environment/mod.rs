//! The core's environment with NumPy's arrays. `envs.py` puts Gymnasium's interfaces on it.

mod views;

use std::num::NonZero;

use numpy::{PyArray1, PyArray4, PyArrayMethods, PyReadonlyArray1};
use pushpack_core::environment::{
    ACTIONS, Board, Environment, Error, Options, Rewards, Shape, Source,
};
use pushpack_core::play::{Distance, Puzzle};
use pushpack_core::tiles::{self, Goal};
use pushpack_core::{Budget, jobs};
use pushpack_format::Legend;
use pyo3::exceptions::{PyIndexError, PyMemoryError, PyRuntimeError};
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use pythonize::depythonize;

use self::views::Sprites;
use crate::arguments::{Levels, Named, Size, given, limits};
use crate::arrays::shaped;
use crate::errors::{LimitError, UnplayableError, value_error};
use crate::level::Level;
use crate::making::Order;
use crate::work::{TILE_SOLVER, work_on};

/// The distances that are none.
const LOST: i64 = -1;
const UNKNOWN: i64 = -2;

type Array<'py, T> = Bound<'py, PyArray1<T>>;

/// The kind of tile board to deal.
#[pyclass(frozen, module = "pushpack._native")]
pub struct TileOrder(tiles::Puzzle, Option<usize>);

#[pymethods]
impl TileOrder {
    #[new]
    #[pyo3(signature = (*, size, moves = None, goal = None))]
    fn new(size: Size, moves: Option<usize>, goal: Option<Named<Goal>>) -> PyResult<Self> {
        let solved = tiles::Puzzle::solved(size.0, size.1, &given(goal).unwrap_or_default());
        Ok(Self(solved.map_err(value_error)?, moves))
    }
}

/// The boards of an environment.
#[pyclass(module = "pushpack._native")]
#[derive(Clone)]
pub struct Boards {
    environment: Environment,
    sprites: Sprites,
    legend: Option<Legend>,
    threads: usize,
}

fn raised(error: Error) -> PyErr {
    match error {
        Error::Memory => PyMemoryError::new_err(error.to_string()),
        Error::NotDealt => PyRuntimeError::new_err(error.to_string()),
        Error::NoSuchLevel => PyIndexError::new_err(error.to_string()),
        Error::Unmade(_) | Error::Scramble(tiles::ScrambleError::NotFound { .. }) => {
            LimitError::new_err((error.to_string(), Vec::<Level>::new()))
        }
        _ => value_error(error),
    }
}

fn source(levels: &Bound<'_, PyAny>, has_tiles: bool) -> PyResult<Source> {
    if let Ok(order) = levels.cast::<Order>() {
        return Ok(Source::Generator(order.get().0.clone()));
    } else if let Ok(order) = levels.cast::<TileOrder>() {
        return Ok(Source::Shuffler(order.get().0.clone(), order.get().1));
    }
    let puzzle = |(index, level): (usize, &Level)| match level.playable(None) {
        Ok(puzzle) if matches!(puzzle, Puzzle::Tiles(_)) == has_tiles => Ok(puzzle),
        Ok(_) => Err(value_error(format!(
            "levels[{index}] is of the other puzzle"
        ))),
        Err(faults) => Err(UnplayableError::new_err(format!(
            "levels[{index}]: {}",
            faults.value(levels.py())
        ))),
    };
    let levels = levels.extract::<Levels>()?;
    Ok(Source::List(
        levels
            .iter()
            .enumerate()
            .map(puzzle)
            .collect::<PyResult<_>>()?,
    ))
}

impl Boards {
    fn boards(&self) -> PyResult<&[Board]> {
        self.environment.boards().map_err(raised)
    }

    fn squares(&self) -> PyResult<&[u8]> {
        self.environment.squares().map_err(raised)
    }

    fn per_board<'py, T: numpy::Element>(
        &self,
        py: Python<'py>,
        value: impl Fn(&Board) -> T,
    ) -> PyResult<Array<'py, T>> {
        Ok(PyArray1::from_iter(py, self.boards()?.iter().map(value)))
    }

    /// Does `work` on the environment's threads. It works on a copy, so Ctrl-C changes nothing.
    fn search<T: Send + 'static>(
        &mut self,
        py: Python<'_>,
        work: impl Fn(&mut Environment, Budget) -> Result<T, Error> + Send + Sync + 'static,
    ) -> PyResult<T> {
        let (copy, threads) = (std::iter::once(self.environment.clone()), self.threads);
        let mut done = work_on(py, copy, &Budget::default(), move |mut copy, lane| {
            let found = work(&mut copy, jobs::measure::budget(lane).threads(threads));
            (copy, found)
        })?;
        let (environment, found) = done.swap_remove(0);
        self.environment = environment;
        found.map_err(raised)
    }

    /// An array with four axes in NumPy's own memory, which it takes in huge pages and refuses with
    /// an exception.
    fn drawn<'py>(
        py: Python<'py>,
        shape: [usize; 4],
        draw: impl FnOnce(&mut [u8]),
    ) -> PyResult<Bound<'py, PyAny>> {
        let array = py
            .import("numpy")?
            .call_method1("empty", (shape, "uint8"))?;
        draw(
            array
                .cast::<PyArray4<u8>>()?
                .try_readwrite()?
                .as_slice_mut()
                .map_err(value_error)?,
        );
        Ok(array)
    }
}

#[pymethods]
impl Boards {
    #[new]
    #[pyo3(signature = (count, levels, *, tiles, shape, max_steps, autoreset, rewards, square, symbols, by, threads))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        count: NonZero<usize>,
        levels: &Bound<'_, PyAny>,
        tiles: bool,
        shape: Option<(usize, usize)>,
        max_steps: Option<NonZero<u32>>,
        autoreset: &Bound<'_, PyAny>,
        rewards: &Bound<'_, PyAny>,
        square: u32,
        symbols: Option<Named<Legend>>,
        by: &str,
        threads: Option<NonZero<u16>>,
    ) -> PyResult<Self> {
        let mut options = Options::default();
        options.shape = shape.map(|(height, width)| Shape { height, width });
        (options.max_steps, options.metric) = (max_steps, by.parse().map_err(value_error)?);
        options.autoreset = depythonize(autoreset).map_err(value_error)?;
        options.rewards = depythonize::<Rewards>(rewards).map_err(value_error)?;
        let environment =
            Environment::new(count.get(), source(levels, tiles)?, &options).map_err(raised)?;
        let Shape { height, width } = environment.shape();
        Ok(Self {
            environment,
            sprites: Sprites::new(tiles.then_some(height * width), square).map_err(value_error)?,
            legend: given(symbols),
            threads: limits(None, None, threads)?.thread_count().min(count.get()),
        })
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.clone()
    }

    /// The rows and columns of a board.
    #[getter]
    fn shape(&self) -> (usize, usize) {
        let Shape { height, width } = self.environment.shape();
        (height, width)
    }

    /// How many different numbers a board has.
    #[getter]
    fn kinds(&self) -> usize {
        self.sprites.kinds()
    }

    /// The symbols of a board as text.
    #[getter]
    fn symbols(&self) -> Vec<String> {
        self.sprites.symbols(self.legend.as_ref())
    }

    /// Lets the next deal start these boards anew, each with a new seed and a chosen level or not.
    fn reset(&mut self, boards: Vec<(usize, Option<u64>, Option<usize>)>) -> PyResult<()> {
        self.environment.reset(&boards).map_err(raised)
    }

    /// Starts the boards that are due.
    fn deal(&mut self, py: Python<'_>) -> PyResult<()> {
        match self.environment.has_levels_to_make() {
            true => self.search(py, |environment, budget| environment.deal(&budget)),
            false => self.environment.deal(&Budget::default()).map_err(raised),
        }
    }

    /// Makes a move on each board, and gives the rewards, which are won and which are cut short.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<'py, i64>,
    ) -> PyResult<(Array<'py, f64>, Array<'py, bool>, Array<'py, bool>)> {
        let steps = self
            .environment
            .step(actions.as_slice().map_err(value_error)?)
            .map_err(raised)?;
        Ok((
            PyArray1::from_vec(py, steps.rewards),
            PyArray1::from_vec(py, steps.won),
            PyArray1::from_vec(py, steps.cut),
        ))
    }

    /// The positions and the random state, or `None` before the first deal.
    fn save<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyBytes>>> {
        let saved = self
            .environment
            .save()
            .ok()
            .map(|saved| serde_json::to_vec(&saved));
        Ok(saved
            .transpose()
            .map_err(value_error)?
            .map(|saved| PyBytes::new(py, &saved)))
    }

    /// Goes back to what was saved.
    fn restore(&mut self, saved: &[u8]) -> PyResult<()> {
        let saved = serde_json::from_slice(saved).map_err(|_| raised(Error::Foreign))?;
        self.environment.restore(&saved).map_err(raised)
    }

    /// The boards in the `envpool` legend, or their tiles.
    fn numbers<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let (height, width) = self.shape();
        shaped(
            py,
            self.squares()?.to_vec(),
            &[self.boards()?.len(), height, width],
        )
    }

    /// The boards with one plane for each number.
    fn planes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let (squares, (height, width), kinds) = (self.squares()?, self.shape(), self.kinds());
        Self::drawn(py, [self.boards()?.len(), kinds, height, width], |planes| {
            views::planes(squares, height * width, kinds, planes);
        })
    }

    /// The boards in red, green and blue.
    fn pixels<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let (squares, (height, width), side) = (self.squares()?, self.shape(), self.sprites.side());
        Self::drawn(
            py,
            [self.boards()?.len(), height * side, width * side, 3],
            |pixels| {
                self.sprites.draw(squares, width, pixels);
            },
        )
    }

    /// The boards as text.
    fn texts(&self) -> PyResult<Vec<String>> {
        let text = |position| views::text(&position, self.legend.as_ref()).map_err(value_error);
        self.environment
            .positions()
            .map_err(raised)?
            .map(text)
            .collect()
    }

    /// The place of each board's level in the list.
    fn levels<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, i64>> {
        self.per_board(py, |board| board.level().map_or(-1, |level| level as i64))
    }

    /// Whether each board is seen to be lost.
    fn lost<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, bool>> {
        self.per_board(py, Board::is_lost)
    }

    /// For each board and action, 1 if anything would move.
    fn action_masks<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let masks = Vec::from_iter(
            self.boards()?
                .iter()
                .map(|board| board.mask().map(i8::from)),
        );
        let shape = [masks.len(), ACTIONS.len()];
        shaped(py, masks.into_flattened(), &shape)
    }

    /// The exact distance of each board from the goal, and an action that begins such a solution.
    fn distances<'py>(
        &mut self,
        py: Python<'py>,
        node_limit: u64,
    ) -> PyResult<(Array<'py, i64>, Array<'py, i64>)> {
        let labels = self.search(py, move |environment, budget| {
            environment.distances(&TILE_SOLVER, &budget.nodes(node_limit))
        })?;
        let length = |(distance, _): &(Distance, _)| match *distance {
            Distance::Exact { length, .. } => length as i64,
            Distance::Dead => LOST,
            _ => UNKNOWN,
        };
        let actions = labels
            .iter()
            .map(|(_, action)| action.map_or(-1, |action| action as i64));
        Ok((
            PyArray1::from_iter(py, labels.iter().map(length)),
            PyArray1::from_iter(py, actions),
        ))
    }
}
