//! Dealing tile boards.

use pushpack_format::Level;

use super::random_seed;
use crate::tiles::{self, Goal, ScrambleError};
use crate::{Budget, Faults, play};

/// The boards to deal. By default any solvable ones, from a random seed.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Only boards whose shortest solution has exactly this many moves.
    pub moves: Option<usize>,
    /// The same number always gives the same boards.
    pub seed: Option<u64>,
    /// Where the tiles must end.
    pub goal: Goal,
}

/// Why no such board can be dealt.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is no board of this size and goal.
    #[error(transparent)]
    Board(#[from] Faults<tiles::Fault>),
    /// No board is that far from the goal.
    #[error(transparent)]
    Moves(#[from] ScrambleError),
}

/// Endless boards of this width and height, each with its goal. They end only after an error.
///
/// # Errors
///
/// If it shows without a search that there is none.
pub fn run(
    (width, height): (usize, usize),
    options: &Options,
    budget: Budget,
) -> Result<impl Iterator<Item = Result<Level, ScrambleError>> + Send + use<>, Error> {
    let solved = tiles::Puzzle::solved(width, height, &options.goal)?;
    let seed = options.seed.unwrap_or_else(random_seed);
    let mut shuffles = tiles::shuffle(&solved, seed);
    let scramble = |moves| tiles::scramble(&solved, moves, seed);
    let mut scrambles = options.moves.map(scramble).transpose()?;
    let deal = move || {
        let puzzle = match &mut scrambles {
            Some(scrambles) => scrambles.deal(&budget)?,
            None => shuffles.deal(),
        };
        Ok(play::Puzzle::from(puzzle).to_level())
    };
    let mut deal = Some(deal);
    Ok(std::iter::from_fn(move || {
        let dealt = deal.as_mut()?();
        deal.take_if(|_| dealt.is_err());
        Some(dealt)
    }))
}
