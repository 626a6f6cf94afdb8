//! Recognising lines of moves. Only a replay tells whether they are a solution.

use super::draft::Moves;
use super::line::{Line, Marks};
use super::property::{Key, exact, property};
use crate::StoredSolution;
use crate::moves::is_spelled;
use crate::syntax::scanner::Input;

/// A line this long may have one typo and still be moves, so that a typo does not cut them in two.
const TYPO_LENGTH: usize = 30;

/// Whether `line` is LURD, tile letters, or, under a tile board, a list of tiles.
pub(super) fn is_moves(line: &str, under_tiles: bool) -> bool {
    let line = line.trim_start();
    if let Some(list) = line
        .strip_prefix('[')
        .and_then(|open| open.strip_suffix(']'))
        && (under_tiles || list.is_empty())
        && list
            .bytes()
            .all(|byte| byte.is_ascii_digit() || b", ".contains(&byte))
    {
        return true;
    }
    let (mut letters, mut typos) = (0, 0);
    for character in line.chars() {
        match character {
            'l' | 'u' | 'r' | 'd' | 'L' | 'U' | 'R' | 'D' => letters += 1,
            '0'..='9' | ' ' | '(' | ')' | '[' | ']' | '{' | '}' | '*' => {}
            _ if typos == 0 && !character.is_control() => typos += 1,
            _ => return false,
        }
    }
    letters > typos * TYPO_LENGTH
}

/// Whether `line` could be a line among moves that has no letter, such as the `*` of a saved game.
pub(super) fn is_letterless(line: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    let mut before_closing = line.split([')', ']', '}']).rev().skip(1);
    line.chars().all(|c| is_digit(c) || " ()[]{}*".contains(c))
        && line.contains(|c: char| !is_digit(c) && c != ' ')
        && line.matches('*').count() < 2
        // `(3)` is a note, as its count would repeat nothing.
        && !before_closing.any(|part| part.ends_with(is_digit))
}

/// Whether `line` opens with one of the usual headings of moves.
pub(super) fn is_heading(line: &str) -> bool {
    let line = line.trim_start();
    let opens = |word: &&str| {
        line.get(..word.len())
            .is_some_and(|s| s.eq_ignore_ascii_case(word))
    };
    ["Solution", "Best Solution", "SaveGame", "Snapshot"]
        .iter()
        .any(opens)
}

/// The heading and the moves of a line such as `Solution: rrU`.
pub(super) fn inline(line: &str, under_tiles: bool) -> Option<(&str, &str)> {
    let (heading, moves) = Some(line)
        .filter(|line| is_heading(line))?
        .rsplit_once(':')?;
    (is_moves(moves, under_tiles) || is_spelled(moves.trim()))
        .then(|| (heading.trim(), moves.trim()))
}

/// The moves that start at `first`, and where they end. Words are moves only right under a heading,
/// since `Up` may be a title.
pub(super) fn read(
    input: &mut Input<'_>,
    first: &Line,
    under_tiles: bool,
    has_heading: bool,
) -> Option<(usize, StoredSolution, Moves)> {
    if first.marks.has(Marks::WALL) && !first.marks.has(Marks::FOREIGN) {
        return None;
    }
    let leads_to_moves = !under_tiles && leads_to_moves(input, first);
    let (text, mut end) = (first.text(input).trim_start(), first.whole.end);
    let in_letters = leads_to_moves || is_moves(text, under_tiles);
    let in_words = !in_letters && has_heading && is_spelled(text);
    let (mut solution, form) = if in_letters || in_words {
        (StoredSolution::new(text), Moves::Block)
    } else if let Some((Key::ExactMoves, value)) = property(text) {
        return Some((end, StoredSolution::new(exact(value)?), Moves::Block));
    } else {
        let (title, moves) = inline(text, under_tiles)?;
        let mut solution = StoredSolution::new(moves);
        solution.title = Some(title.to_owned());
        (solution, Moves::Property)
    };
    // Letters wrap anywhere, but a list of tiles is complete on its line.
    let wraps = !(under_tiles && solution.moves.starts_with('['));
    let mut remarked = solution.moves.contains("//");
    while wraps && let Some(next) = Line::read(input, end) {
        let text = next.text(input).trim_start();
        match in_words {
            // A remark ends with its line.
            true if is_spelled(text) => solution.moves.push(if remarked { '\n' } else { ' ' }),
            false if is_moves(text, false) || is_letterless(text) => {}
            _ => break,
        }
        solution.moves.push_str(text);
        (end, remarked) = (next.whole.end, text.contains("//"));
    }
    Some((end, solution, form))
}

/// Whether `line` is a line of moves with no letter, over one that has some.
fn leads_to_moves(input: &mut Input<'_>, line: &Line) -> bool {
    /// More such lines in a row are a picture.
    const MAX_LINES: usize = 4;
    let mut line = line.clone();
    for _ in 0..MAX_LINES {
        let is_letterless = is_letterless(line.text(input));
        match is_letterless.then(|| line.after(input)).flatten() {
            Some(next) if is_moves(next.text(input), false) => return true,
            Some(next) => line = next,
            None => break,
        }
    }
    false
}
