//! Many Sokoban boards that step together. `envs.py` puts Gymnasium's interfaces on them.

mod dealer;
mod episode;
mod views;

use std::num::NonZero;

use numpy::{PyArray1, PyArray4, PyArrayMethods, PyReadonlyArray1};
use pushpack_core::play::{Distance, Oracle};
use pushpack_format::Legend;
use pyo3::exceptions::{PyMemoryError, PyRuntimeError};
use pyo3::prelude::*;

use self::dealer::Dealer;
use self::episode::{ACTIONS, Episode, NUMBERS};
use self::views::Sprites;
use crate::arguments::{Levels, Named, given, limits};
use crate::arrays::shaped;
use crate::errors::value_error;
use crate::making::Order;
use crate::work::{TILE_SOLVER, work_on};

/// The distances that are none.
const LOST: i64 = -1;
const UNKNOWN: i64 = -2;

type Array<'py, T> = Bound<'py, PyArray1<T>>;

/// The boards of an environment.
#[pyclass(module = "pushpack._native")]
pub struct Boards {
    count: usize,
    dealer: Dealer,
    /// Empty until the first reset.
    episodes: Vec<Episode>,
    /// Each board's observation, kept up to date square by square.
    observations: Vec<u8>,
    max_steps: u32,
    threads: Option<NonZero<u16>>,
    sprites: Sprites,
    legend: Option<Legend>,
    /// One for each thread, so that a board comes back to the one that knows it.
    oracles: Vec<std::sync::Arc<std::sync::Mutex<Oracle>>>,
}

/// `length` zeros, or Python's error in place of an abort.
fn zeros(length: Option<usize>) -> PyResult<Vec<u8>> {
    let mut bytes = Vec::new();
    let length = length.filter(|&length| bytes.try_reserve_exact(length).is_ok());
    bytes.resize(
        length.ok_or_else(|| PyMemoryError::new_err("too many boards"))?,
        0,
    );
    Ok(bytes)
}

impl Boards {
    fn episodes(&self) -> PyResult<&[Episode]> {
        match self.episodes.len() == self.count {
            true => Ok(&self.episodes),
            false => Err(PyRuntimeError::new_err("call reset first")),
        }
    }

    fn per_board<'py, T: numpy::Element>(
        &self,
        py: Python<'py>,
        value: impl Fn(&Episode) -> T,
    ) -> PyResult<Array<'py, T>> {
        Ok(PyArray1::from_iter(py, self.episodes()?.iter().map(value)))
    }
}

#[pymethods]
impl Boards {
    #[new]
    #[pyo3(signature = (count, levels, *, shape, max_steps, square, symbols, by, threads))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        count: NonZero<usize>,
        levels: &Bound<'_, PyAny>,
        shape: Option<(usize, usize)>,
        max_steps: Option<NonZero<u32>>,
        square: u32,
        symbols: Option<Named<Legend>>,
        by: &str,
        threads: Option<NonZero<u16>>,
    ) -> PyResult<Self> {
        let (count, by) = (count.get(), by.parse().map_err(value_error)?);
        let workers = limits(None, None, threads)?.thread_count().min(count);
        let dealer = match levels.cast::<Order>() {
            Ok(order) => Dealer::of_generator(&order.get().0, shape, workers)?,
            Err(_) => Dealer::of_list(&levels.extract::<Levels>()?, shape)?,
        };
        Ok(Self {
            count,
            observations: zeros(count.checked_mul(dealer.shape.area()))?,
            dealer,
            episodes: Vec::new(),
            max_steps: max_steps.map_or(u32::MAX, NonZero::get),
            threads,
            sprites: Sprites::new(square).map_err(value_error)?,
            legend: given(symbols),
            oracles: (0..workers)
                .map(|_| std::sync::Mutex::new(Oracle::new(by)).into())
                .collect(),
        })
    }

    /// The rows and columns of a board.
    #[getter]
    fn shape(&self) -> (usize, usize) {
        (self.dealer.shape.height, self.dealer.shape.width)
    }

    /// The symbols of a board as text.
    #[getter]
    fn symbols(&self) -> Vec<String> {
        views::symbols(self.legend.as_ref())
    }

    /// Starts the boards for which `mask` is true anew: on these `levels`, or on random ones.
    fn reset(
        &mut self,
        py: Python<'_>,
        seed: u64,
        levels: Option<Vec<usize>>,
        mask: Option<Vec<bool>>,
    ) -> PyResult<()> {
        let lengths = [levels.as_ref().map(Vec::len), mask.as_ref().map(Vec::len)];
        if lengths
            .into_iter()
            .flatten()
            .any(|length| length != self.count)
        {
            return Err(value_error(format!(
                "an option needs {} items, one for each board",
                self.count
            )));
        }
        self.dealer.seed(seed);
        for (board, observation) in self
            .observations
            .chunks_mut(self.dealer.shape.area())
            .enumerate()
        {
            let is_new = board == self.episodes.len();
            if is_new || mask.as_ref().is_none_or(|mask| mask[board]) {
                let start = self
                    .dealer
                    .deal(py, levels.as_ref().map(|levels| levels[board]))?;
                if is_new {
                    self.episodes.push(Episode::new(start.clone()));
                }
                self.episodes[board].restart(start, observation);
            }
        }
        Ok(())
    }

    /// Makes a move on each board, and gives the rewards, which are won and which are cut short.
    ///
    /// With `autoreset`, a board that ended on the last step starts anew instead.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<'py, i64>,
        autoreset: bool,
    ) -> PyResult<(Array<'py, f64>, Array<'py, bool>, Array<'py, bool>)> {
        self.episodes()?;
        let actions = actions.as_slice().map_err(value_error)?;
        if actions.len() != self.count
            || actions.iter().fold(0, |all, action| all | action) >> 2 != 0
        {
            return Err(value_error(format!(
                "a step takes {} actions from 0 to 3",
                self.count
            )));
        }
        let (shape, numbers) = (self.dealer.shape, &*NUMBERS);
        let (mut rewards, mut won, mut cut) = (
            vec![0.0; self.count],
            vec![false; self.count],
            vec![false; self.count],
        );
        let boards = self
            .episodes
            .iter_mut()
            .zip(self.observations.chunks_exact_mut(shape.area()));
        for (board, ((episode, observation), &action)) in boards.zip(actions).enumerate() {
            if autoreset
                && episode.steps > 0
                && (episode.puzzle.is_solved() || episode.steps >= self.max_steps)
            {
                episode.restart(self.dealer.deal(py, None)?, observation);
                continue;
            }
            rewards[board] =
                episode.step(ACTIONS[action as usize], observation, shape.width, numbers);
            (won[board], cut[board]) =
                (episode.puzzle.is_solved(), episode.steps >= self.max_steps);
        }
        Ok((
            PyArray1::from_vec(py, rewards),
            PyArray1::from_vec(py, won),
            PyArray1::from_vec(py, cut),
        ))
    }

    /// The boards in the `envpool` legend.
    fn numbers<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let (count, (height, width)) = (self.episodes()?.len(), self.shape());
        shaped(py, self.observations.clone(), &[count, height, width])
    }

    /// The boards in red, green and blue.
    fn pixels<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let (count, (height, width), side) =
            (self.episodes()?.len(), self.shape(), self.sprites.side);
        // NumPy's own memory, which it takes in huge pages and refuses with an exception.
        let shape = (count, height * side, width * side, 3);
        let pictures = py
            .import("numpy")?
            .call_method1("empty", (shape, "uint8"))?;
        let mut pixels = pictures.cast::<PyArray4<u8>>()?.try_readwrite()?;
        self.sprites.draw(
            &self.observations,
            width,
            pixels.as_slice_mut().map_err(value_error)?,
        );
        Ok(pictures)
    }

    /// The boards as text.
    fn texts(&self) -> PyResult<Vec<String>> {
        let text = |episode: &Episode| {
            views::text(&episode.puzzle, self.legend.as_ref()).map_err(value_error)
        };
        self.episodes()?.iter().map(text).collect()
    }

    /// The place of each board's level in the list.
    fn levels<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, i64>> {
        self.per_board(py, |episode| episode.start.index)
    }

    /// Whether each board has a box that is seen to be stuck for good.
    fn lost<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, bool>> {
        self.per_board(py, |episode| episode.is_lost)
    }

    /// For each board and action, 1 if the player would move.
    fn action_masks<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let mask = |episode: &Episode| {
            ACTIONS.map(|direction| i8::from(episode.puzzle.can_step(direction)))
        };
        let masks: Vec<_> = self.episodes()?.iter().map(mask).collect();
        shaped(py, masks.into_flattened(), &[self.count, ACTIONS.len()])
    }

    /// The exact distance of each board from the goal, and an action that begins such a solution.
    fn distances<'py>(
        &mut self,
        py: Python<'py>,
        node_limit: u64,
    ) -> PyResult<(Array<'py, i64>, Array<'py, i64>)> {
        self.episodes()?;
        let parts = self
            .episodes
            .chunks(self.count.div_ceil(self.oracles.len()));
        let lost_or_not = |episode: &Episode| (!episode.is_lost).then(|| episode.puzzle.clone());
        let parts = Vec::from_iter(parts.map(|part| Vec::from_iter(part.iter().map(lost_or_not))));
        let parts = parts.into_iter().zip(self.oracles.clone());
        let budget = limits(None, None, self.threads)?.budget().nodes(node_limit);
        let labels = work_on(py, parts, &budget, |(puzzles, oracle), lane| {
            let (budget, mut oracle) = (lane.fixed(256 << 20), oracle.lock().unwrap());
            let mut label = |puzzle: pushpack_core::sokoban::Puzzle| match oracle.distance(
                &puzzle.into(),
                &TILE_SOLVER,
                &budget,
            ) {
                Distance::Exact { length, next, .. } => {
                    let action = ACTIONS
                        .iter()
                        .position(|&direction| Some(direction) == next);
                    (length as i64, action.map_or(-1, |action| action as i64))
                }
                Distance::Dead => (LOST, -1),
                _ => (UNKNOWN, -1),
            };
            Vec::from_iter(
                puzzles
                    .into_iter()
                    .map(|it| it.map_or((LOST, -1), &mut label)),
            )
        })?;
        let (distances, actions): (Vec<_>, Vec<_>) = labels.into_iter().flatten().unzip();
        Ok((
            PyArray1::from_vec(py, distances),
            PyArray1::from_vec(py, actions),
        ))
    }
}
