//! The keys of a record that say which moves were made.

use serde::Serialize;

use crate::Verdict;
use crate::play::{Length, Moves, Replay};

/// The solution and its counts stop before an illegal move, and leave bumps out. By default, nothing
/// was played.
#[derive(Default, Serialize)]
pub(super) struct Played<'a> {
    solution: Option<Moves<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    letters: Option<String>,
    #[serde(flatten)]
    length: Option<Length>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bumps: Option<usize>,
    /// Counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    illegal_move: Option<usize>,
}

impl<'a> Played<'a> {
    pub fn new(replay: &'a Replay, bumps: Option<usize>) -> Self {
        let moves = replay.moves();
        Self {
            solution: Some(moves),
            letters: moves.letters(),
            length: Some(moves.length()),
            bumps,
            illegal_move: match replay.verdict() {
                Verdict::Illegal { index } => Some(index + 1),
                Verdict::Solved | Verdict::Unfinished => None,
            },
        }
    }
}
