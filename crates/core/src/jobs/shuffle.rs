//! Dealing tile boards.

use pushpack_format::{Collection, Level};

use super::random_seed;
use crate::duplicates::Known;
use crate::meter::Meter;
use crate::tiles::{self, Goal, ScrambleError};
use crate::{Budget, Faults, play};

/// Dealing ends after this many useless deals in a row for each board that it has met. Any other
/// board would by then have come up about so many times.
const PATIENCE: usize = 30;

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
    /// Deals no board twice.
    pub unique: bool,
    /// Boards of which no duplicate is dealt.
    pub exclude: Known,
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

/// Endless boards of this width and height, each with its goal. Those that are not wanted are passed
/// over, so the others come in the order that the seed gives them. They end only after an error.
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
    let mut sieve = Sieve::new(options);
    let deal = move || loop {
        let puzzle = match &mut scrambles {
            Some(scrambles) => scrambles.deal(&budget)?,
            None => shuffles.deal(),
        };
        let level = play::Puzzle::from(puzzle).to_level();
        if sieve.passes(&level)? {
            return Ok(level);
        }
        Meter::new(&budget)
            .spend(0)
            .map_err(ScrambleError::Stopped)?;
    };
    let mut deal = Some(deal);
    Ok(std::iter::from_fn(move || {
        let dealt = deal.as_mut()?();
        deal.take_if(|_| dealt.is_err());
        Some(dealt)
    }))
}

/// Tells the boards that are wanted, and when no more will come.
#[derive(Default)]
struct Sieve {
    unique: bool,
    exclude: Known,
    met: Known,
    /// How many different boards it has met, and how many since the last that was new or wanted.
    kinds: usize,
    misses: usize,
}

impl Sieve {
    fn new(options: &Options) -> Self {
        Self {
            unique: options.unique,
            exclude: options.exclude.clone(),
            ..Self::default()
        }
    }

    fn passes(&mut self, level: &Level) -> Result<bool, ScrambleError> {
        if !self.unique && self.exclude.is_empty() {
            return Ok(true);
        }
        let is_new = self.met.insert(level, &Collection::default());
        let passes =
            (is_new || !self.unique) && !self.exclude.contains(level, &Collection::default());
        self.kinds += usize::from(is_new);
        self.misses = if is_new || passes { 0 } else { self.misses + 1 };
        (self.misses <= PATIENCE * self.kinds)
            .then_some(passes)
            .ok_or(ScrambleError::Exhausted)
    }
}
