//! What makes a level of either puzzle unplayable.

use crate::words::place;
use crate::{Point, sokoban, tiles};

/// One reason why a level cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The level is for this other game, such as Hexoban.
    #[error("this level is for {0}, an unsupported variant")]
    Variant(&'static str),
    /// A fault of a Sokoban board.
    #[error(transparent)]
    Sokoban(#[from] sokoban::Fault),
    /// A fault of a tile board or its goal.
    #[error(transparent)]
    Tiles(#[from] tiles::Fault),
}

impl Fault {
    /// The square at fault, where it is one square.
    pub fn point(&self) -> Option<Point> {
        match self {
            Self::Variant(_) => None,
            Self::Sokoban(fault) => fault.point(),
            Self::Tiles(fault) => fault.point(),
        }
    }

    /// The message, after the row and the column of its square if it has one.
    pub fn located(&self) -> String {
        let at = |point| format!("{}: {self}", place(point));
        self.point().map_or_else(|| self.to_string(), at)
    }

    /// What to do about it, where the message does not say.
    pub fn remedy(&self) -> Option<&'static str> {
        use sokoban::Fault::*;
        let Self::Sokoban(fault) = self else {
            return None;
        };
        Some(match fault {
            NoPlayer => "put one @ inside the walls, or + on a goal",
            ExtraPlayer(_) => {
                "keep one player; if these are two boards, put a blank line between them"
            }
            NoBoxes | Unbalanced { .. } => {
                "give each box $ a goal . (* is both, and + is a goal too)"
            }
            OpenWall(_) => "close the gap with #",
            UnreachableBox(_) | UnreachableGoal(_) => {
                "open a way to it, or remove it; only * may stand out of reach"
            }
        })
    }
}
