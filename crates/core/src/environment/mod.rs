//! Many boards of one puzzle that step together, for learning agents.
//!
//! ```
//! use pushpack_core::environment::{Environment, Options, Source};
//! use pushpack_core::{Budget, sokoban};
//!
//! let puzzle = sokoban::Puzzle::new(&"#####|#@$.#|#####".parse()?)?;
//! let mut boards = Environment::new(2, Source::List(vec![puzzle.into()]), &Options::default())?;
//! boards.deal(&Budget::default())?;
//! assert_eq!(boards.step(&[3, 0])?.won, [true, false]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod dealer;
mod distance;
mod error;
mod grid;
mod options;
mod saved;
mod start;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use self::dealer::Source;
use self::dealer::{Dealer, Stream};
use self::distance::Oracles;
pub use self::error::Error;
use self::grid::{Grid, Pushes, Rule, Slides};
pub use self::options::{Autoreset, Options, Rewards, Shape};
pub use self::saved::Saved;
pub use self::start::CELLS;
use self::start::Start;
use crate::play::Puzzle;
use crate::{Budget, Direction};

/// The way that the player, or a tile, goes for each action.
pub const ACTIONS: [Direction; 4] = [
    Direction::Up,
    Direction::Down,
    Direction::Left,
    Direction::Right,
];

/// The boards. A copy goes on as the original would, and shares its levels.
#[derive(Clone, Debug)]
pub struct Environment {
    options: Options,
    dealer: Dealer,
    oracles: Oracles,
    boards: Vec<Board>,
    /// Each board's squares, in the [shape](Self::shape) of an observation. They are all the state
    /// that a move changes, so an observation is a plain copy.
    squares: Vec<u8>,
    seats: Vec<Seat>,
    is_dealt: bool,
}

/// What every step needs of a board besides its squares.
#[derive(Clone, Copy, Debug, Default)]
pub struct Board {
    grid: Grid,
    steps: u32,
    level: Option<u32>,
    mask: [bool; 4],
    is_lost: bool,
    is_over: bool,
    is_due: bool,
}

/// What only a push or a new episode needs.
#[derive(Clone, Debug, Default)]
struct Seat {
    start: Option<Arc<Start>>,
    stream: Stream,
    /// The level of the list that was asked for next.
    wanted: Option<usize>,
}

/// What came of a step, for each board.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Steps {
    /// What it earned.
    pub rewards: Vec<f64>,
    /// Whether the board is won.
    pub won: Vec<bool>,
    /// Whether its steps are used up.
    pub cut: Vec<bool>,
}

impl Board {
    /// Its level's place in the list, unless that was made for it.
    pub fn level(&self) -> Option<usize> {
        self.level.map(|level| level as usize)
    }

    /// For each action, whether it moves anything.
    pub fn mask(&self) -> [bool; 4] {
        self.mask
    }

    /// Whether a box is seen to be stuck for good, or the tiles cannot be solved.
    pub fn is_lost(&self) -> bool {
        self.is_lost
    }
}

/// `count` copies of `value`, or an error in place of an abort.
fn filled<T: Clone>(value: T, count: Option<usize>) -> Result<Vec<T>, Error> {
    let mut values = Vec::new();
    let count = count.filter(|&count| values.try_reserve_exact(count).is_ok());
    values.resize(count.ok_or(Error::Memory)?, value);
    Ok(values)
}

impl Environment {
    /// `count` boards, which wait for their first [`deal`](Self::deal).
    ///
    /// # Errors
    ///
    /// If the levels do not go together, or do not fit the shape.
    pub fn new(count: usize, source: Source, options: &Options) -> Result<Self, Error> {
        let dealer = Dealer::new(source, options.shape)?;
        let due = Board {
            is_due: true,
            ..Board::default()
        };
        Ok(Self {
            options: options.clone(),
            oracles: Oracles::new(options.metric),
            squares: filled(0, count.checked_mul(dealer.shape.area()))?,
            boards: filled(due, Some(count))?,
            seats: filled(Seat::default(), Some(count))?,
            dealer,
            is_dealt: false,
        })
    }

    /// The rows and columns of each board. A smaller one lies at the top left, with wall around it.
    pub fn shape(&self) -> Shape {
        self.dealer.shape
    }

    /// The boards in order.
    ///
    /// # Errors
    ///
    /// Before the first deal.
    pub fn boards(&self) -> Result<&[Board], Error> {
        self.is_dealt
            .then_some(&self.boards[..])
            .ok_or(Error::NotDealt)
    }

    /// The squares of one board after another: places in [`CELLS`], or tiles.
    ///
    /// # Errors
    ///
    /// Before the first deal.
    pub fn squares(&self) -> Result<&[u8], Error> {
        self.boards().map(|_| &self.squares[..])
    }

    /// The position on each board.
    ///
    /// # Errors
    ///
    /// Before the first deal.
    pub fn positions(&self) -> Result<impl Iterator<Item = Puzzle>, Error> {
        let boards = self.squares()?.chunks(self.shape().area()).zip(&self.seats);
        Ok(boards.filter_map(|(squares, seat)| {
            Some(seat.start.as_ref()?.position(squares, self.shape()))
        }))
    }

    /// Lets the next deal start these `boards` anew. Each comes with a seed, if its random levels
    /// are to begin again from that, and with the level of the list that it is to have, if any.
    ///
    /// A board's levels depend on its own seed alone.
    ///
    /// # Errors
    ///
    /// If there is no such board or level, and then nothing changes.
    pub fn reset(&mut self, boards: &[(usize, Option<u64>, Option<usize>)]) -> Result<(), Error> {
        let is_known = |&(board, _, level): &(usize, _, Option<usize>)| {
            board < self.boards.len() && level.is_none_or(|level| level < self.dealer.listed())
        };
        if !boards.iter().all(is_known) {
            return Err(Error::NoSuchLevel);
        }
        for &(board, seed, level) in boards {
            let seat = &mut self.seats[board];
            (seat.stream, seat.wanted) = (seed.map_or(seat.stream, Stream::new), level);
            self.boards[board].is_due = true;
        }
        Ok(())
    }

    /// Whether the next deal has levels to make, which takes thousands of times as long as a step.
    pub fn has_levels_to_make(&self) -> bool {
        self.dealer.listed() == 0 && self.boards.iter().any(|board| board.is_due)
    }

    /// Starts the boards that are due: after a reset, and after an episode as the options'
    /// [`Autoreset`] says. Levels are made on the threads of `budget`, which then end.
    ///
    /// # Errors
    ///
    /// If a level cannot be made. Its board stays due.
    pub fn deal(&mut self, budget: &Budget) -> Result<(), Error> {
        let due = Vec::from_iter((0..self.boards.len()).filter(|&board| self.boards[board].is_due));
        let orders = due
            .iter()
            .map(|&board| (self.seats[board].stream, self.seats[board].wanted));
        for (&board, start) in due.iter().zip(self.dealer.deal(orders.collect(), budget)) {
            self.seat(board, start?);
            let seat = &mut self.seats[board];
            if seat.wanted.take().is_none() {
                seat.stream.advance();
            }
        }
        self.is_dealt = true;
        Ok(())
    }

    fn seat(&mut self, board: usize, start: Arc<Start>) {
        let area = self.shape().area();
        self.squares[board * area..][..area].copy_from_slice(&start.squares);
        self.boards[board] = start.board;
        self.seats[board].start = Some(start);
    }

    /// Makes a move on each board. A board whose episode is over ignores its action, and earns
    /// nothing. A [`deal`](Self::deal) has to follow.
    ///
    /// # Errors
    ///
    /// Unless each board has one of the [`ACTIONS`]; and before the first deal.
    pub fn step(&mut self, actions: &[i64]) -> Result<Steps, Error> {
        let count = self.boards()?.len();
        if actions.len() != count || actions.iter().fold(0, |all, action| all | action) >> 2 != 0 {
            return Err(Error::Actions(count));
        }
        let (shape, goal) = (self.shape(), self.dealer.goal.clone());
        Ok(match &goal {
            None => self.step_by(Pushes::new(shape), actions),
            Some(goal) => self.step_by(Slides { shape, goal }, actions),
        })
    }

    fn step_by(&mut self, rule: impl Rule, actions: &[i64]) -> Steps {
        let Options {
            rewards, autoreset, ..
        } = self.options;
        let (shape, most) = (
            self.shape(),
            self.options.max_steps.map_or(u32::MAX, |most| most.get()),
        );
        let mut earned = vec![0.0; actions.len()];
        let boards = self
            .boards
            .iter_mut()
            .zip(self.squares.chunks_exact_mut(shape.area()));
        for (((board, squares), seat), (reward, &action)) in
            boards.zip(&self.seats).zip(earned.iter_mut().zip(actions))
        {
            if board.is_over {
                board.is_due |= autoreset != Autoreset::Disabled;
                continue;
            }
            let astray = board.grid.astray;
            let pushed = rule.step(&mut board.grid, squares, action as usize & 3);
            board.mask = rule.mask(board.grid, squares);
            if let Some(square) = pushed
                && !board.is_lost
                && let Some(start) = &seat.start
            {
                board.is_lost = start.is_stuck(squares, shape, square);
            }
            let is_won = board.grid.astray == 0;
            board.steps = board.steps.saturating_add(1);
            board.is_over = is_won | (board.steps >= most);
            board.is_due |= board.is_over & (autoreset == Autoreset::SameStep);
            *reward = rewards.of(f64::from(astray) - f64::from(board.grid.astray), is_won);
        }
        // The step that starts a board anew belongs to no episode.
        let shows_end =
            |board: &Board| board.is_over & !(board.is_due & (autoreset == Autoreset::NextStep));
        let boards = self.boards.iter();
        Steps {
            rewards: earned,
            won: boards
                .clone()
                .map(|board| shows_end(board) & (board.grid.astray == 0))
                .collect(),
            cut: boards
                .map(|board| shows_end(board) & (board.steps >= most))
                .collect(),
        }
    }
}
