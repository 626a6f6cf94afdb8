//! Levels that are the same puzzle: finding them, saying how they differ, and merging them.
//!
//! Sokoban levels are the same if they differ only by turning, mirroring, decoration, or where the
//! player starts within a walk. Tile levels are if board and goal differ only by turning and
//! mirroring.
//!
//! ```
//! use pushpack_core::duplicates;
//! use pushpack_core::format::{Collection, Level, Map, StoredSolution};
//!
//! let mut first = Level::new("######|#@ $.#|######".parse::<Map>()?);
//! let mut copy = Level::new("######|#.$@ #|######".parse::<Map>()?);
//! copy.solutions.push(StoredSolution::new("L"));
//!
//! let collection = Collection::default();
//! assert_eq!(duplicates::key(&first, &collection), duplicates::key(&copy, &collection));
//! assert_eq!(duplicates::compare(&first, &copy).unwrap().to_string(), "mirrored, other start");
//! assert!(duplicates::merge(&mut first, &copy).is_empty());
//! assert_eq!(first.solutions[0].moves, "rR");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod difference;
mod known;
mod merge;
#[cfg(test)]
mod tests;

use pushpack_format::{Board, Collection, Level, TileBoard, Transform};

pub use self::difference::{Difference, compare};
pub use self::known::Known;
pub use self::merge::{merge, merge_all};
use crate::play::turned_goal;
use crate::sokoban;

/// A short text that two levels share exactly if they are the same puzzle. It is `None` for a
/// variant of Sokoban, whose board does not mean what it seems to.
pub fn key(level: &Level, collection: &Collection) -> Option<String> {
    if level.variant(collection).is_some() {
        return None;
    }
    Some(match &level.board {
        Board::Sokoban(map) => Board::from(sokoban::fingerprint(map)).id(),
        Board::Tiles(_) if level.goal.is_none() => level.board.id(),
        Board::Tiles(board) => tiles_key(level, board),
    })
}

/// The board as it lies when its goal is the usual one; or else the least board and goal.
fn tiles_key(level: &Level, board: &TileBoard) -> String {
    let turned = Transform::ALL.map(|transform| {
        let goal = turned_goal(level, board, transform);
        (
            goal.map(|goal| goal.to_string()),
            transform.tiles(board).to_string(),
        )
    });
    match turned.into_iter().min().unwrap_or_default() {
        (None, board) => board,
        (Some(goal), board) => format!("{board} to {goal}"),
    }
}
