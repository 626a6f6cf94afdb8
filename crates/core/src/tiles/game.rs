//! Play, with undo and redo.

use pushpack_format::Direction;

use super::{Move, Puzzle, Slide};
use crate::Verdict;

/// A puzzle being played.
///
/// ```
/// use pushpack_core::Direction::Left;
/// use pushpack_core::tiles::{Game, Goal, Puzzle};
/// use pushpack_format::TileBoard;
///
/// let board = TileBoard::new(2, vec![1, 2, 0, 3])?;
/// let mut game = Game::new(Puzzle::new(&board, &Goal::BlankLast)?);
/// game.slide(Left);
/// assert!(game.is_won());
/// game.undo();
/// game.slide(3);
/// assert!(game.is_won());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    position: Puzzle,
    pub(super) history: Vec<Slide>,
    undone: Vec<Direction>,
}

impl Game {
    /// A game at its start.
    pub fn new(puzzle: Puzzle) -> Self {
        Self {
            position: puzzle,
            history: Vec::new(),
            undone: Vec::new(),
        }
    }

    /// The current position, to draw or to solve from.
    pub fn position(&self) -> &Puzzle {
        &self.position
    }

    /// The moves that led here.
    pub(crate) fn history(&self) -> &[Slide] {
        &self.history
    }

    /// The number of moves made.
    pub fn moves(&self) -> usize {
        self.history.len()
    }

    /// Whether every tile is where the goal has it.
    pub fn is_won(&self) -> bool {
        self.position.is_solved()
    }

    /// Slides one tile and forgets what could be redone. An illegal move changes nothing.
    pub fn slide(&mut self, wanted: impl Into<Move>) -> Option<Slide> {
        let slide = self.advance(wanted.into())?;
        self.undone.clear();
        Some(slide)
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) -> Option<Slide> {
        let slide = self.history.pop()?;
        self.position.slide(slide.direction.opposite().into());
        self.undone.push(slide.direction);
        Some(slide)
    }

    /// Makes the last undone move again, if there is one.
    pub fn redo(&mut self) -> Option<Slide> {
        let direction = self.undone.pop()?;
        self.advance(direction.into())
    }

    /// Whether there is a move to [`redo`](Self::redo).
    pub(crate) fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Makes `moves` in turn, stopping before the first illegal one.
    pub fn replay(&mut self, moves: impl IntoIterator<Item = impl Into<Move>>) -> Verdict {
        let mut moves = moves.into_iter();
        match moves.position(|wanted| self.slide(wanted).is_none()) {
            Some(index) => Verdict::Illegal { index },
            None if self.is_won() => Verdict::Solved,
            None => Verdict::Unfinished,
        }
    }

    fn advance(&mut self, wanted: Move) -> Option<Slide> {
        let slide = self.position.slide(wanted)?;
        self.history.push(slide);
        Some(slide)
    }
}
