//! Play, with undo and redo.

use pushpack_format::{Direction, Point, Step};

use super::Puzzle;
use crate::Verdict;

/// A puzzle being played.
///
/// ```
/// use pushpack_core::Direction::Right;
/// use pushpack_core::sokoban::{Game, Puzzle};
///
/// let mut game = Game::new(Puzzle::new(&"#####|#@$.#|#####".parse()?)?);
/// game.step(Right);
/// assert!(game.is_won());
/// game.undo();
/// assert_eq!(game.moves(), 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    position: Puzzle,
    pub(super) history: Vec<Step>,
    undone: Vec<Direction>,
    pushes: usize,
}

impl Game {
    /// A game at its start.
    pub fn new(puzzle: Puzzle) -> Self {
        Self {
            position: puzzle,
            history: Vec::new(),
            undone: Vec::new(),
            pushes: 0,
        }
    }

    /// The current position, to draw or to solve from.
    pub fn position(&self) -> &Puzzle {
        &self.position
    }

    /// The moves that led here.
    pub(crate) fn history(&self) -> &[Step] {
        &self.history
    }

    /// The number of moves made, pushes included.
    pub fn moves(&self) -> usize {
        self.history.len()
    }

    /// The number of pushes made.
    pub fn pushes(&self) -> usize {
        self.pushes
    }

    /// Whether every box is on a goal after at least one push: a level that starts solved
    /// has to be opened and closed again.
    pub fn is_won(&self) -> bool {
        self.position.is_solved() && self.pushes > 0
    }

    /// Moves the player and forgets what could be redone. An illegal move changes nothing.
    pub fn step(&mut self, direction: Direction) -> Option<Step> {
        let step = self.advance(direction)?;
        self.undone.clear();
        Some(step)
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) -> Option<Step> {
        let step = self.history.pop()?;
        self.position.take_back(step);
        self.pushes -= usize::from(step.push);
        self.undone.push(step.direction);
        Some(step)
    }

    /// Makes the last undone move again, if there is one.
    pub fn redo(&mut self) -> Option<Step> {
        let direction = self.undone.pop()?;
        self.advance(direction)
    }

    /// Whether there is a move to [`redo`](Self::redo).
    pub(crate) fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// A shortest walk to `target` that pushes nothing, if there is one.
    pub(crate) fn path_to(&self, target: Point) -> Option<Vec<Direction>> {
        let position = &self.position;
        position.walk(position.square(target)?, &mut position.flood())
    }

    /// Makes `moves` in turn, stopping before the first illegal one.
    pub fn replay(&mut self, moves: impl IntoIterator<Item = Direction>) -> Verdict {
        match moves
            .into_iter()
            .position(|direction| self.step(direction).is_none())
        {
            Some(index) => Verdict::Illegal { index },
            None if self.position.is_solved() => Verdict::Solved,
            None => Verdict::Unfinished,
        }
    }

    fn advance(&mut self, direction: Direction) -> Option<Step> {
        let step = self.position.step(direction)?;
        self.history.push(step);
        self.pushes += usize::from(step.push);
        Some(step)
    }
}
