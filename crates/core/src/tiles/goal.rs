//! The arrangement to reach.

use std::fmt;
use std::str::FromStr;

use pushpack_format::{Direction, Level, ParseError, TileBoard};

use super::grid::Shape;
use super::validate::{Fault, numbering_faults};
use crate::Faults;

/// Where the tiles have to end up. It parses from and displays as `blank-last`, `blank-first`,
/// `spiral`, or a board such as `1 2/0 3`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// 1, 2, 3 and so on in reading order, then the blank.
    #[default]
    BlankLast,
    /// The blank, then 1, 2, 3 and so on in reading order.
    BlankFirst,
    /// 1, 2, 3 and so on clockwise and inwards from the top left, then the blank.
    Spiral,
    /// This very board.
    Board(TileBoard),
}

/// Why some text is no [`Goal`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GoalError {
    /// It is neither a name nor a board.
    #[error("use blank-last, blank-first, spiral, or a board such as \"1 2/0 3\"")]
    Unknown,
    /// It has numbers, which do not make a board.
    #[error(transparent)]
    Unreadable(#[from] ParseError),
    /// The board does not have each number once.
    #[error(transparent)]
    Faulty(#[from] Faults<Fault>),
}

impl Goal {
    /// The goals that have a name, and suit a board of any size.
    pub(super) const NAMED: [Self; 3] = [Self::BlankLast, Self::BlankFirst, Self::Spiral];

    /// The goal that `level` keeps, or else the usual one.
    pub fn of(level: &Level) -> Self {
        level.goal.clone().map_or(Self::BlankLast, Self::Board)
    }

    /// The tiles of the solved board, in reading order.
    pub(super) fn tiles(&self, shape: Shape) -> Result<Vec<u16>, Fault> {
        let count = shape.cells() as u16;
        match self {
            Self::BlankLast => Ok((1..count).chain([0]).collect()),
            Self::BlankFirst => Ok((0..count).collect()),
            Self::Spiral => Ok(spiral(shape)),
            Self::Board(board) => {
                let (width, height) = (board.width(), board.height());
                if shape != (Shape { width, height }) {
                    Err(Fault::GoalSize { width, height })
                } else if numbering_faults(board).is_empty() {
                    Ok(board.tiles().to_vec())
                } else {
                    Err(Fault::GoalNumbers)
                }
            }
        }
    }
}

impl FromStr for Goal {
    type Err = GoalError;

    fn from_str(text: &str) -> Result<Self, GoalError> {
        if !text.contains(|c: char| c.is_ascii_digit()) {
            let named = Self::NAMED
                .into_iter()
                .find(|goal| goal.to_string() == text);
            return named.ok_or(GoalError::Unknown);
        }
        let board = text.parse()?;
        Faults::check(numbering_faults(&board))?;
        Ok(Self::Board(board))
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BlankLast => f.write_str("blank-last"),
            Self::BlankFirst => f.write_str("blank-first"),
            Self::Spiral => f.write_str("spiral"),
            Self::Board(board) => board.fmt(f),
        }
    }
}

fn spiral(shape: Shape) -> Vec<u16> {
    let mut tiles = vec![0; shape.cells()];
    let mut cell = 0;
    let mut heading = Direction::Right;
    for tile in 1..shape.cells() as u16 {
        tiles[cell] = tile;
        cell = loop {
            match shape.neighbour(cell, heading) {
                Some(next) if tiles[next] == 0 => break next,
                _ => heading = Direction::ALL[(heading as usize + 1) % 4],
            }
        };
    }
    tiles
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spiral_winds_clockwise_to_the_blank() {
        let wound = |width, height| spiral(Shape { width, height });
        assert_eq!(wound(2, 2), [1, 2, 0, 3]);
        assert_eq!(wound(3, 3), [1, 2, 3, 8, 0, 4, 7, 6, 5]);
        assert_eq!(wound(4, 3), [1, 2, 3, 4, 10, 11, 0, 5, 9, 8, 7, 6]);
    }
}
