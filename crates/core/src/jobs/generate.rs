//! Making Sokoban levels.

use pushpack_format::{Board, Level, Map};

use super::random_seed;
use crate::Budget;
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
