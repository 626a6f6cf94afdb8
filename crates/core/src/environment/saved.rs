//! Boards as they stood, to go back to.

use pushpack_format::{Board, TileBoard};
use serde::{Deserialize, Serialize};

use super::dealer::Stream;
use super::{Environment, Error};
use crate::play::Puzzle;
use crate::tiles::Goal;

/// The positions of an environment, its counts of steps and its random state. It holds no list of
/// levels, so it is small.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Saved(Vec<SavedBoard>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct SavedBoard {
    position: String,
    level: Option<usize>,
    steps: u32,
    is_over: bool,
    stream: Stream,
}

impl Environment {
    /// All that stepping changes.
    ///
    /// # Errors
    ///
    /// Before the first deal.
    pub fn save(&self) -> Result<Saved, Error> {
        let boards = self.positions()?.zip(self.boards.iter().zip(&self.seats));
        let saved = boards.map(|(position, (board, seat))| SavedBoard {
            position: match position {
                Puzzle::Sokoban(puzzle) => puzzle.to_map().to_string(),
                Puzzle::Tiles(puzzle) => puzzle.to_board().to_string(),
            },
            level: board.level(),
            steps: board.steps,
            is_over: board.is_over,
            stream: seat.stream,
        });
        Ok(Saved(saved.collect()))
    }

    /// Goes back to what this environment, or one like it, has saved.
    ///
    /// # Errors
    ///
    /// If `saved` does not fit, and then nothing changes.
    pub fn restore(&mut self, Saved(saved): &Saved) -> Result<(), Error> {
        let start =
            |saved: &SavedBoard| self.dealer.start(self.read(&saved.position)?, saved.level);
        let starts: Option<Vec<_>> = saved.iter().map(start).collect();
        let starts = starts.filter(|starts| starts.len() == self.boards.len());
        for (index, (start, saved)) in starts
            .ok_or(Error::Foreign)?
            .into_iter()
            .zip(saved)
            .enumerate()
        {
            self.seat(index, start);
            let (board, seat) = (&mut self.boards[index], &mut self.seats[index]);
            (board.steps, board.is_over) = (saved.steps, saved.is_over);
            (seat.stream, seat.wanted) = (saved.stream, None);
        }
        self.is_dealt = true;
        Ok(())
    }

    fn read(&self, position: &str) -> Option<Puzzle> {
        let Some(goal) = &self.dealer.goal else {
            return Puzzle::new(&Board::Sokoban(position.parse().ok()?), &Goal::default()).ok();
        };
        let goal = TileBoard::new(
            self.shape().width,
            goal.iter().map(|&tile| tile.into()).collect(),
        );
        Puzzle::new(
            &Board::Tiles(position.parse().ok()?),
            &Goal::Board(goal.ok()?),
        )
        .ok()
    }
}
