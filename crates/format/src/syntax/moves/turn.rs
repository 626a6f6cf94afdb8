//! Moves as they are on a board that is turned or mirrored.

use super::{TileMoves, direction, parse_lurd, split_remark};
use crate::Transform;

/// Sokoban moves after `transform`, with their remarks. `None` if they cannot be read.
///
/// Letters turn where they stand, which keeps their counts, the jumps of a reverse game and the moves
/// that were undone. Any other notation becomes small letters, which `spell` may then write better.
///
/// ```
/// use pushpack_format::{Transform, moves::turn_lurd};
///
/// let turned = |text| turn_lurd(text, Transform::new(1, false), |letters| letters);
/// assert_eq!(turned("2(rU) // dull").unwrap(), "2(dR) // dull");
/// assert_eq!(turned("right // first\nup").unwrap(), "dr // first");
/// ```
pub fn turn_lurd(
    text: &str,
    transform: Transform,
    spell: impl FnOnce(String) -> String,
) -> Option<String> {
    let turn_line = |line| {
        let (moves, remark) = split_remark(line);
        let turned = moves.chars().map(|symbol| turn_symbol(symbol, transform));
        Some(turned.collect::<Option<String>>()? + remark)
    };
    let in_place: Option<String> = text.split_inclusive('\n').map(turn_line).collect();
    in_place.or_else(|| {
        let moves = parse_lurd(text).ok()?.into_iter();
        let letters = moves.map(|to| transform.direction(to).letter()).collect();
        Some(with_remarks(spell(letters), text))
    })
}

/// Tile moves after `transform`, with their remarks. `None` if they cannot be read.
pub fn turn_slides(text: &str, transform: Transform) -> Option<String> {
    let TileMoves::Slides(slides) = text.parse().ok()? else {
        return Some(text.to_owned());
    };
    let turned = slides.into_iter().map(|slide| transform.direction(slide));
    let turned = TileMoves::Slides(turned.collect());
    Some(with_remarks(turned.to_string(), text))
}

/// `None` for a part of a word or an arrow.
fn turn_symbol(symbol: char, transform: Transform) -> Option<char> {
    match direction(symbol).map(|to| transform.direction(to).letter()) {
        Ok(letter) if symbol.is_uppercase() => Some(letter.to_ascii_uppercase()),
        Ok(letter) => Some(letter),
        Err(_) => (symbol.is_ascii() && !symbol.is_alphabetic() && !"<^>".contains(symbol))
            .then_some(symbol),
    }
}

fn with_remarks(mut moves: String, original: &str) -> String {
    let remarks = original.lines().map(|line| split_remark(line).1);
    moves.extend(
        remarks
            .filter(|remark| !remark.is_empty())
            .flat_map(|remark| [" ", remark]),
    );
    moves
}
