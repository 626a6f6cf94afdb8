//! Why an environment is not made, or does not step.

use pushpack_format::Map;

use super::Shape;
use crate::sokoban::generate;
use crate::tiles::ScrambleError;

/// What is wrong with an environment's levels or with a call.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is nothing to play.
    #[error("the list of levels is empty")]
    NoLevels,
    /// An observation would not tell the agent what to do with this level of the list.
    #[error(
        "levels[{0}] differs from the first in its puzzle, or in the size or the goal of its tiles"
    )]
    Unlike(usize),
    /// The shape is too small for the levels, which need this one, or too large.
    #[error(
        "the shape must be from ({}, {}), which the levels need, to ({most}, {most})",
        .0.height, .0.width, most = Map::MAX_SIDE
    )]
    Shape(Shape),
    /// The tiles do not fit the bytes of an observation, or were given a shape.
    #[error("a tile board has its own shape, of at most 256 squares")]
    TileShape,
    /// The generator's options are out of range.
    #[error(transparent)]
    Order(#[from] generate::OrderError),
    /// The generator made no level.
    #[error(transparent)]
    Unmade(#[from] generate::Error),
    /// No tile board was dealt.
    #[error(transparent)]
    Scramble(#[from] ScrambleError),
    /// The boards do not fit in memory.
    #[error("too many boards")]
    Memory,
    /// The boards have no levels yet.
    #[error("call reset first")]
    NotDealt,
    /// A reset names a level or a board that does not exist.
    #[error("the environment's list has no such level")]
    NoSuchLevel,
    /// A step lacks an action for each of so many boards.
    #[error("a step takes {0} actions from 0 to 3")]
    Actions(usize),
    /// Saved boards differ from these in their number, puzzle or size.
    #[error("this was not saved by an environment like this one")]
    Foreign,
}
