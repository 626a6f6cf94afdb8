//! Text for a terminal.

use pushpack_core::Verdict;
use pushpack_core::play::{Length, Replay};
use pushpack_files::Item;
pub use pushpack_render::terminal::printable;

/// The label of a level, after the name of its file if there are many.
pub fn heading(item: &Item) -> String {
    let file = item.input.name.iter().filter(|_| item.input.is_one_of_many);
    let parts = Vec::from_iter(file.cloned().chain([item.label()]));
    printable(&parts.join(", ")).into_owned()
}

/// A comment for the letters of a tile solution, with its count in the multi-tile metric.
pub fn multi_tile_aside(length: Length) -> String {
    let aside = |count| format!(" // {}", counted(count, "multi-tile move"));
    length.multi_tile_moves.map(aside).unwrap_or_default()
}

/// `1 move` or `2 moves`.
pub fn counted(count: usize, singular: &str) -> String {
    let ending = match count {
        1 => "",
        _ if singular.ends_with(['x', 'h']) => "es",
        _ => "s",
    };
    format!("{count} {singular}{ending}")
}

/// What came of a replay, in words.
pub fn outcome(replay: &Replay, bumps: Option<usize>) -> String {
    let (mut length, reason) = (
        replay.moves().length().to_string(),
        replay.reason().unwrap_or_default(),
    );
    length.extend(bumps.map(|bumps| format!(", {}", counted(bumps, "bump"))));
    match replay.verdict() {
        Verdict::Solved => format!("solved in {length}"),
        Verdict::Unfinished => format!("unfinished after {length}: {reason}"),
        Verdict::Illegal { index } => format!("move {} is illegal: {reason}", index + 1),
    }
}
