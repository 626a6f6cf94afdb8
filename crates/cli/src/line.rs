//! The keys of JSON that say which level an answer is about.

use pushpack_core::play::Puzzle;
use pushpack_core::tiles::Goal;
use pushpack_files::{Input, Item};
use pushpack_format::{Board, Extra};
use serde::Serialize;

/// The keys of an `answer`, between those that every answer has.
#[derive(Serialize)]
pub struct Line<'a, T> {
    level: Option<usize>,
    title: Option<&'a str>,
    #[serde(flatten)]
    answer: T,
    id: Option<String>,
    /// The `id` of a tile board does not hold it.
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<Vec<Vec<u16>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    extra: Option<&'a Extra>,
}

impl<'a, T> Line<'a, T> {
    /// About a level that is played to `goal`, or else to its own.
    pub fn new(item: &'a Item, goal: Option<&Goal>, answer: T) -> Self {
        let level = &item.level;
        let goal = match (&level.board, goal) {
            (Board::Tiles(_), Some(goal)) => {
                (Puzzle::new(&level.board, goal).ok()).and_then(|puzzle| puzzle.to_level().goal)
            }
            _ => level.goal.clone(),
        };
        Self {
            title: level.title.as_deref(),
            id: Some(level.board.id()),
            goal: goal.map(|goal| goal.rows().map(<[_]>::to_vec).collect()),
            extra: Some(&level.extra).filter(|extra| !extra.is_empty()),
            ..Self::unreadable(&item.input, Some(item.number), answer)
        }
    }

    /// About the level at position `level`, which cannot be read.
    pub fn unreadable(input: &'a Input, level: Option<usize>, answer: T) -> Self {
        Self {
            level,
            title: None,
            answer,
            id: None,
            goal: None,
            file: input.name.as_deref().filter(|_| input.is_one_of_many),
            extra: None,
        }
    }
}
