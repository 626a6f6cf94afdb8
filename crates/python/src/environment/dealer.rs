//! Where an environment's levels come from.

use std::sync::{Arc, Mutex};

use pushpack_core::play::Puzzle;
use pushpack_core::sokoban::generate::{self, Error, Options};
use pushpack_core::{Budget, Cancel, sokoban};
use pushpack_format::Map;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::episode::{Shape, Start};
use crate::arguments::Levels;
use crate::errors::{LimitError, UnplayableError, value_error};
use crate::level::Level;
use crate::work::gather;

pub struct Dealer {
    pub shape: Shape,
    source: Source,
    random: ChaCha8Rng,
}

enum Source {
    List(Vec<Arc<Start>>),
    Generator(Box<Generator>),
}

struct Generator {
    options: Options,
    threads: usize,
    /// Started when a level is first wanted.
    running: Option<(Mutex<generate::Levels>, Cancel)>,
}

/// The least shape that holds each of `sizes`, unless one is `given`.
fn shape(
    given: Option<(usize, usize)>,
    sizes: impl Iterator<Item = (usize, usize)>,
) -> PyResult<Shape> {
    let needed = sizes.fold((1, 1), |(rows, columns), (height, width)| {
        (height.max(rows), width.max(columns))
    });
    let (height, width) = given.unwrap_or(needed);
    if height < needed.0 || width < needed.1 || height.max(width) > Map::MAX_SIDE {
        let most = Map::MAX_SIDE;
        return Err(value_error(format!(
            "the shape must be from {needed:?}, which the levels need, to ({most}, {most})"
        )));
    }
    Ok(Shape { height, width })
}

impl Dealer {
    fn new(shape: Shape, source: Source) -> Self {
        Self {
            shape,
            source,
            random: ChaCha8Rng::seed_from_u64(0),
        }
    }

    pub fn of_list(levels: &Levels, given: Option<(usize, usize)>) -> PyResult<Self> {
        if levels.len() == 0 {
            return Err(value_error("the list of levels is empty"));
        }
        let size = |level: &Level| (level.level.board.height(), level.level.board.width());
        let shape = shape(given, levels.iter().map(size))?;
        let start = |(index, level): (i64, &Level)| match level.playable(None) {
            Ok(Puzzle::Sokoban(puzzle)) => Ok(Start::new(index, puzzle, shape)),
            Ok(Puzzle::Tiles(_)) => Err(value_error(format!("levels[{index}] is a tile board"))),
            Err(faults) => Err(UnplayableError::new_err(format!(
                "levels[{index}]: {}",
                Python::attach(|py| faults.value(py).to_string())
            ))),
        };
        let starts = (0..)
            .zip(levels.iter())
            .map(start)
            .collect::<PyResult<_>>()?;
        Ok(Self::new(shape, Source::List(starts)))
    }

    pub fn of_generator(
        options: &Options,
        given: Option<(usize, usize)>,
        threads: usize,
    ) -> PyResult<Self> {
        generate::generate(options, &Budget::default()).map_err(value_error)?;
        let rooms = options
            .rooms
            .iter()
            .map(|room| (room.height(), room.width()));
        let size = options
            .rooms
            .is_empty()
            .then_some((options.height, options.width));
        let generator = Generator {
            options: options.clone(),
            threads,
            running: None,
        };
        Ok(Self::new(
            shape(given, rooms.chain(size))?,
            Source::Generator(generator.into()),
        ))
    }

    pub fn seed(&mut self, seed: u64) {
        self.random = ChaCha8Rng::seed_from_u64(seed);
        if let Source::Generator(generator) = &mut self.source {
            generator.running = None;
        }
    }

    /// The level at `index` of the list, or else a random one.
    pub fn deal(&mut self, py: Python<'_>, index: Option<usize>) -> PyResult<Arc<Start>> {
        let start = match (&mut self.source, index) {
            (Source::List(starts), Some(index)) => starts.get(index).cloned(),
            (Source::List(starts), None) => Some(Arc::clone(
                &starts[self.random.random_range(..starts.len())],
            )),
            (Source::Generator(_), Some(_)) => None,
            (Source::Generator(generator), None) => Some(Start::new(
                -1,
                generator.next(py, &mut self.random)?,
                self.shape,
            )),
        };
        start.ok_or_else(|| PyIndexError::new_err("the environment's list has no such level"))
    }
}

impl Generator {
    fn next(&mut self, py: Python<'_>, random: &mut ChaCha8Rng) -> PyResult<sokoban::Puzzle> {
        // It is put back only if all goes well, so that an interrupted one is not used again.
        let (levels, cancel) = match self.running.take() {
            Some(running) => running,
            None => {
                self.options.seed = random.random();
                let cancel = Cancel::default();
                let budget = Budget::default()
                    .threads(self.threads)
                    .cancelled_by(&cancel);
                (
                    generate::generate(&self.options, &budget)
                        .map_err(value_error)?
                        .into(),
                    cancel,
                )
            }
        };
        let mut levels = levels.into_inner().map_err(value_error)?;
        let next = std::iter::once_with(move || (levels.next(), levels));
        let (made, levels) = gather(py, next, &cancel)?.remove(0);
        match made {
            Some(Ok(level)) => {
                self.running = Some((levels.into(), cancel));
                Ok(level.puzzle)
            }
            // A small board has only so many levels, and then they come again.
            None | Some(Err(Error::Exhausted)) => self.next(py, random),
            Some(Err(error)) => Err(LimitError::new_err((
                error.to_string(),
                Vec::<Level>::new(),
            ))),
        }
    }
}
