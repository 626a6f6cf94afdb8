//! Moves that are known to win.

use std::fmt;

use pushpack_format::Direction;
use pushpack_format::moves::TileMoves;

use super::{Game, Move, Puzzle, Slide};
use crate::Verdict;

/// Moves that were replayed by the rules and won. It displays as the tiles moved: `[6,7,11]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    slides: Vec<Slide>,
}

impl Solution {
    /// Replays `moves`, which are tile numbers, directions or [`Move`]s, on `puzzle`.
    ///
    /// # Errors
    ///
    /// The verdict, unless it is [`Verdict::Solved`].
    pub fn new(
        puzzle: &Puzzle,
        moves: impl IntoIterator<Item = impl Into<Move>>,
    ) -> Result<Self, Verdict> {
        let mut game = Game::new(puzzle.clone());
        match game.replay(moves) {
            Verdict::Solved => Ok(Self {
                slides: game.history,
            }),
            verdict => Err(verdict),
        }
    }

    /// The moves of `game`, if it is won.
    pub(crate) fn of_game(game: Game) -> Option<Self> {
        game.is_won().then_some(Self {
            slides: game.history,
        })
    }

    /// The moves in order.
    pub(crate) fn slides(&self) -> &[Slide] {
        &self.slides
    }

    /// The tiles moved, in order.
    pub fn tiles(&self) -> impl ExactSizeIterator<Item = u16> {
        self.slides.iter().map(|slide| slide.tile)
    }

    /// The way that each tile goes, in order.
    pub fn directions(&self) -> impl ExactSizeIterator<Item = Direction> {
        self.slides.iter().map(|slide| slide.direction)
    }

    /// The number of moves.
    pub fn moves(&self) -> usize {
        self.slides.len()
    }

    /// Its length if the tiles of a line slide as one.
    pub fn multi_tile_moves(&self) -> usize {
        lines(self.slides())
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        TileMoves::Tiles(self.tiles().collect()).fmt(f)
    }
}

/// The runs of `slides` in one direction.
pub(crate) fn lines(slides: &[Slide]) -> usize {
    slides.chunk_by(|a, b| a.direction == b.direction).count()
}
