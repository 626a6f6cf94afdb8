//! The words and arrows that moves are spelled with.

use nom::branch::alt;
use nom::character::complete::{alpha1, anychar, digit1};
use nom::combinator::recognize;
use nom::{IResult, Parser};

use crate::Direction::{self, Down, Left, Right, Up};
use crate::moves::direction;

/// The words that name a move, and those that only go with one. None starts with an earlier one.
const VOCABULARY: [(&str, Option<Direction>); 22] = [
    ("left", Some(Left)),
    ("up", Some(Up)),
    ("right", Some(Right)),
    ("down", Some(Down)),
    ("west", Some(Left)),
    ("north", Some(Up)),
    ("east", Some(Right)),
    ("south", Some(Down)),
    ("action", None),
    ("and", None),
    ("answer", None),
    ("arrow", None),
    ("direction", None),
    ("dir", None),
    ("go", None),
    ("move", None),
    ("push", None),
    ("slide", None),
    ("steps", None),
    ("step", None),
    ("then", None),
    ("times", None),
];

/// The arrows for each direction, in the order of [`Direction::ALL`].
pub(super) const ARROWS: [&str; 4] = ["←⬅⇐⇦◀◄", "↑⬆⇑⇧▲", "→➡⇒⇨▶►⮕", "↓⬇⇓⇩▼"];

/// These are arrows only where nothing else is a move.
pub(super) const ASCII_ARROWS: [&str; 4] = ["<", "^", ">", "vV"];

/// What a word says that names no move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sense {
    /// The next move is another item.
    Then,
    /// The number before it is a count.
    Unit,
    /// It is a count.
    Count(usize),
    /// A tile moves.
    Tile,
    /// The blank moves.
    Blank,
    Nothing,
}

/// The sense of `word` among moves in any text.
pub(super) fn sense(word: &str, on_tiles: bool) -> Option<Sense> {
    Some(match word {
        "and" | "then" => Sense::Then,
        "times" | "steps" => Sense::Unit,
        "tile" | "tiles" if on_tiles => Sense::Tile,
        "blank" | "empty" | "gap" if on_tiles => Sense::Blank,
        _ => return None,
    })
}

/// The sense of `word` among the moves of a reply. In a file, such words would make moves of a title.
pub(super) fn sense_in_reply(word: &str) -> Option<Sense> {
    const COUNTS: [&str; 10] = [
        "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    ];
    Some(match word {
        "next" | "finally" => Sense::Then,
        "time" | "moves" | "pushes" | "square" | "squares" | "space" | "spaces" | "cell"
        | "cells" => Sense::Unit,
        "once" => Sense::Count(1),
        "twice" => Sense::Count(2),
        "thrice" => Sense::Count(3),
        "first" | "walk" | "to" | "into" | "the" => Sense::Nothing,
        _ => Sense::Count(1 + COUNTS.iter().position(|&count| count == word)?),
    })
}

pub(super) fn arrow(table: &[&str; 4], character: char) -> Option<Direction> {
    Some(Direction::ALL[table.iter().position(|arrows| arrows.contains(character))?])
}

pub fn is_arrow(character: char) -> bool {
    !character.is_ascii() && arrow(&ARROWS, character).is_some()
}

/// The moves in a word such as `Right`, `pushUp` or `UpUp`, if it is all of the vocabulary.
pub fn spelled(mut word: &str) -> Option<Vec<Direction>> {
    let mut moves = Vec::new();
    while !word.is_empty() {
        let opens = |known: &str| {
            word.get(..known.len())
                .is_some_and(|s| s.eq_ignore_ascii_case(known))
        };
        let (known, direction) = VOCABULARY.iter().find(|(known, _)| opens(known))?;
        moves.extend(direction);
        word = &word[known.len()..];
    }
    Some(moves)
}

fn token(text: &str) -> IResult<&str, &str, ()> {
    alt((alpha1, digit1, recognize(anychar))).parse(text)
}

/// The words, numbers and other characters of `text`, with their offsets.
pub(super) fn tokens(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let (offset, found) = (text.len() - rest.len(), token(rest).ok()?);
        rest = found.0;
        Some((offset, found.1))
    })
}

pub(super) fn has_word(text: &str) -> bool {
    tokens(text).any(|(_, word)| spelled(word).is_some_and(|moves| !moves.is_empty()))
}

pub(super) fn has_letters(text: &str) -> bool {
    let is_letters = |word: &str| word.chars().all(|letter| direction(letter).is_ok());
    tokens(text).any(|(_, word)| is_letters(word))
}

pub(super) fn is_ascii_arrows(text: &str) -> bool {
    let is_arrow = |character| arrow(&ASCII_ARROWS, character).is_some();
    text.contains(is_arrow) && !text.contains(|c: char| c.is_alphabetic() && !is_arrow(c))
}

/// Whether `text` is in this notation, and not plain letters with a slip in them.
pub fn resembles(text: &str) -> bool {
    has_word(text)
        || text.contains(is_arrow)
        || is_ascii_arrows(text)
        || (text.contains([',', ';', '|', '\'', '"', '-']) && has_letters(text))
}
