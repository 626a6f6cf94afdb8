//! Making Sokoban levels.

use pushpack_format::{Board, Collection, Level, Map};
use web_time::Instant;

use super::measure::renew_dead_squares;
use super::random_seed;
use crate::Budget;
use crate::play::Puzzle;
use crate::sokoban::generate::{self, Error, OrderError};

/// The effort for a level that a player waits for.
pub const EFFORT_IN_PLAY: u8 = 2;

/// The levels to make. By default one, or one for each room, from a random seed.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// What kind of level. Its count and its seed are those below.
    pub order: generate::Options,
    /// The levels in the whole set.
    pub count: Option<u64>,
    /// The same number always gives the same levels.
    pub seed: Option<u64>,
}

impl Options {
    fn count(&self) -> u64 {
        self.count.unwrap_or(self.order.rooms.len().max(1) as u64)
    }

    /// How many levels are to be made: the shard's part of the set.
    pub fn wanted(&self) -> u64 {
        let (first, step) = self.order.shard;
        (self.count().checked_sub(first)).map_or(0, |rest| rest / step.max(1) + 1)
    }
}

/// The walls of `level`, for new levels to keep.
///
/// # Errors
///
/// If it has none.
pub fn room(level: &Level) -> Result<Map, &'static str> {
    match &level.board {
        Board::Sokoban(map) => Ok(map.clone()),
        Board::Tiles(_) => Err("a tile board is no room"),
    }
}

/// The levels, each with a solution. They end after an error.
///
/// # Errors
///
/// If the options contradict each other or are out of range.
pub fn run(
    options: &Options,
    budget: &Budget,
) -> Result<impl Iterator<Item = Result<Level, Error>> + Send + use<>, OrderError> {
    let mut order = options.order.clone();
    order.count = Some(options.count());
    order.seed = options.seed.unwrap_or_else(random_seed);
    Ok(generate::generate(&order, budget)?.map(|made| Ok(made?.to_level())))
}

/// Why a level is not remade.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum RemakeError {
    /// The old level gives nothing to go by.
    #[error("only a Sokoban level that has a solution of some pushes can be remade")]
    NoModel,
    /// The options are at fault, or no level like the old one can be ordered.
    #[error(transparent)]
    Order(#[from] OrderError),
    /// No new level was found.
    #[error(transparent)]
    Search(#[from] Error),
}

/// Makes new levels in the place of some of a set.
#[derive(Debug)]
pub struct Remaker {
    order: generate::Options,
    budget: Budget,
    started: Instant,
}

impl Remaker {
    /// No new level will repeat another, or one of `set`. The count of `options` is not read, and
    /// the time of `budget` is for all levels.
    pub fn new<'a>(
        options: &Options,
        set: impl IntoIterator<Item = (&'a Level, &'a Collection)>,
        budget: &Budget,
    ) -> Self {
        let mut order = options.order.clone();
        order.seed = options.seed.unwrap_or_else(random_seed);
        for (level, collection) in set {
            order.exclude.insert(level, collection);
        }
        Self {
            order,
            budget: budget.clone(),
            started: Instant::now(),
        }
    }

    /// A level to take the place of `old`, which is at position `number` in `collection`. It has
    /// the same title and symmetry. Unless the options say what it is to be like, it has as many
    /// boxes, needs the same ideas, and is about as hard.
    ///
    /// # Errors
    ///
    /// If none can be ordered or found.
    pub fn remake(
        &mut self,
        old: &Level,
        collection: &Collection,
        number: usize,
    ) -> Result<Level, RemakeError> {
        let Ok(Puzzle::Sokoban(model)) = Puzzle::from_level(old, collection, None) else {
            return Err(RemakeError::NoModel);
        };
        let like = self.order.like(&model, &self.left());
        let (mut order, number) = (like.ok_or(RemakeError::NoModel)?, number as u64);
        (order.rising, order.count, order.shard) = (false, Some(number), (number, number));
        let made = generate::generate(&order, &self.left())?.next();
        let mut level = made.ok_or(Error::Exhausted)??.to_level_for(old);
        renew_dead_squares(&mut level, &old.facts());
        self.order.exclude.insert(&level, collection);
        Ok(level)
    }

    fn left(&self) -> Budget {
        let time = self.budget.time;
        Budget {
            time: time.map(|time| time.saturating_sub(self.started.elapsed())),
            ..self.budget.clone()
        }
    }
}
