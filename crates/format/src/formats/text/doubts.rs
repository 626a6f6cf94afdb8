//! Text that looks like a board but cannot be read as one. Among levels it gives a warning, and
//! where there is no level it is the error.

use crate::error::Cause;
use crate::evidence;
use crate::formats::spec::Reading;
use crate::syntax::scanner::Input;
use crate::{ParseError, ReadError, Warning, WarningKind};

/// How many boards are told of between one level and the next, and how many go into their hint.
const MAX_TOLD: usize = 100;
const MAX_BOARDS: usize = 5000;

/// The doubts since the last board.
#[derive(Default)]
pub(super) struct Doubts {
    /// Why the first numbers were no tile board. In a file of Sokoban levels, they are just text.
    numbers: Option<ReadError>,
    boards: Vec<(WarningKind, ReadError)>,
    /// The errors of more boards, which are only looked at for the hint.
    others: Vec<ReadError>,
}

impl Doubts {
    pub fn add_numbers(&mut self, input: &Input<'_>, error: ParseError) {
        self.numbers.get_or_insert_with(|| input.locate(error));
    }

    pub fn add_board(&mut self, input: &Input<'_>, error: ParseError) {
        let kind = match error.cause {
            Cause::NoWalls => WarningKind::NoWalls,
            _ => WarningKind::UnknownSymbols,
        };
        match self.boards.first() {
            Some((_, first)) if self.boards.len() == MAX_TOLD => {
                let unplaced = || ReadError::new(error.cause, first.place().clone());
                self.others
                    .extend((self.others.len() < MAX_BOARDS).then(unplaced));
            }
            _ => self.boards.push((kind, input.locate(error))),
        }
    }

    pub fn has_boards(&self) -> bool {
        !self.boards.is_empty()
    }

    /// Settles the doubts at a board. Numbers before a first board of tiles were a bad level.
    #[inline]
    pub fn at_board(&mut self, is_tiles: bool, cx: &mut Reading) -> Option<ReadError> {
        if self.has_boards() {
            self.warn(cx);
        }
        self.numbers.take().filter(|_| is_tiles)
    }

    /// Settles the doubts at the end of the input. Unless it `has_levels`, one is a bad level.
    pub fn at_end(&mut self, has_levels: bool, cx: &mut Reading) -> Option<ReadError> {
        let numbers = self.numbers.take();
        if has_levels {
            self.warn(cx);
            return None;
        }
        // The other boards would only say the same.
        let first = self.advised(cx).into_iter().next();
        first.map(|(_, error)| error).or(numbers)
    }

    fn advised(&mut self, cx: &Reading) -> Vec<(WarningKind, ReadError)> {
        let mut boards = std::mem::take(&mut self.boards);
        let errors = boards.iter_mut().map(|(_, error)| error);
        evidence::advise(errors.chain(&mut self.others).collect(), cx.legend.as_ref());
        self.others.clear();
        boards
    }

    fn warn(&mut self, cx: &mut Reading) {
        for (kind, error) in self.advised(cx) {
            let message = format!("not read as a level: {}", error.reason());
            cx.warnings
                .push(Warning::new(kind, message).at(error.place().clone()));
        }
    }
}
