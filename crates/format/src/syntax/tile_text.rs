//! Tile boards as people type them: in rows, on one line, or as packed digits.

use nom::bytes::complete::{take_till1, take_while};
use nom::{IResult, Parser};

use crate::error::Cause;
use crate::evidence::sense::is_permutation;
use crate::syntax::source::{Anchor, SourceMap};
use crate::{ParseError, Point, SizeError, TileBoard};

/// The longest word that may be a mistyped tile.
const MAX_TYPO: usize = 3;

/// The digits of a packed 3x3 board. Four digits are more likely a year or a title.
const PACKED_LENGTH: usize = 9;

/// More words than any board has, to bound the work on a line that is none.
const MAX_WORDS: usize = 4 * 128 * 128;

/// What stands for the blank on any board, besides `0` and `_`.
const BLANKS: [&str; 11] = [
    "x",
    ".",
    "-",
    "*",
    "null",
    "none",
    "nil",
    "undefined",
    "nan",
    "blank",
    "empty",
];

/// The fewest tiles among which any one word is the blank, if all the numbers are there.
const WORDED_BLANK: usize = 6;

type Parsed = Result<(TileBoard, SourceMap), ParseError>;

/// What stands for one tile.
#[derive(Clone, Copy)]
pub(crate) struct Word {
    /// `None` for a typo.
    pub tile: Option<u16>,
    pub offset: usize,
}

/// Which end of a line has a number that is no tile, such as an index or a solution's length.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Spare {
    First,
    Last,
}

fn splits_rows(character: char) -> bool {
    matches!(character, '/' | '|' | ';')
}

fn splits_words(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | '"') || splits_rows(character)
}

/// A word and what is before it.
fn word(text: &str) -> IResult<&str, (&str, &str), ()> {
    (take_while(splits_words), take_till1(splits_words)).parse(text)
}

/// The words before any `#` comment: what is before each, the word, and its offset.
fn words(line: &str) -> impl Iterator<Item = (&str, &str, usize)> {
    let line = line.split_once('#').map_or(line, |(before, _)| before);
    let mut rest = line;
    let next = move || {
        let (after, (before, word)) = word(rest).ok()?;
        rest = after;
        Some((before, word, line.len() - after.len() - word.len()))
    };
    std::iter::from_fn(next).take(MAX_WORDS)
}

fn is_number(word: &str) -> bool {
    let digits = whole(word);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// Numerical libraries save a whole number as `7.0`.
fn whole(word: &str) -> &str {
    word.strip_suffix(".0").unwrap_or(word)
}

pub(crate) fn tile(word: &str) -> Option<u16> {
    let is_named = || BLANKS.iter().any(|blank| blank.eq_ignore_ascii_case(word));
    if word.bytes().all(|byte| byte == b'_') || (!is_number(word) && is_named()) {
        return Some(0);
    }
    whole(word).parse().ok().filter(|_| is_number(word))
}

/// The words of a line that has only tiles and what may be mistyped ones.
#[derive(Default)]
struct Tally {
    numbers: usize,
    blanks: usize,
    typos: usize,
    /// Whether more than a slash parts any two. Slashes alone make a date or a score.
    side_by_side: bool,
}

fn tally(line: &str) -> Option<Tally> {
    // A count before a wall makes a Sokoban row, where a comment would be set off.
    let counts_walls = line
        .split_once('#')
        .is_some_and(|(before, _)| !before.ends_with([' ', '\t']));
    let names_size = line
        .split_once(" x ")
        .is_some_and(|(a, b)| a.trim() == b.trim());
    if counts_walls || names_size || line.trim_start().starts_with(';') {
        return None;
    }
    let mut tally = Tally::default();
    for (index, (before, word, _)) in words(line).enumerate() {
        match tile(word) {
            _ if is_number(word) => tally.numbers += 1,
            Some(_) => tally.blanks += 1,
            None if word.len() <= MAX_TYPO && !word.contains([':', '[', ']']) => tally.typos += 1,
            None => return None,
        }
        tally.side_by_side |= index > 0 && !before.contains('/');
    }
    Some(tally)
}

/// Whether `line` is a board or a row of one, perhaps with a typo in it.
pub(crate) fn resembles(line: &str) -> bool {
    let is_row = |tally: Tally| {
        tally.side_by_side && tally.numbers >= tally.blanks && tally.numbers > tally.typos
    };
    tally(line).is_some_and(is_row) || packed(line).is_some()
}

/// Whether `line`, right under a row, is more likely a broken row than a note.
pub(crate) fn may_be_row(line: &str) -> bool {
    tally(line).is_some_and(|tally| tally.numbers > 0 && tally.numbers >= tally.typos)
}

/// The rows of `123456780` or `123/456/780`.
fn packed(line: &str) -> Option<Vec<Vec<Word>>> {
    let digits = line.trim();
    if !(PACKED_LENGTH..PACKED_LENGTH + 3).contains(&digits.len()) || !digits.is_ascii() {
        return None;
    }
    let indent = line.len() - line.trim_start().len();
    let slashed = digits.len() > PACKED_LENGTH;
    let places =
        (0..digits.len()).filter(|at| !(slashed && at % 4 == 3 && &digits[*at..=*at] == "/"));
    let word = |at: usize| Word {
        tile: tile(&digits[at..=at]),
        offset: indent + at,
    };
    let words: Vec<Word> = places.map(word).collect();
    let numbers = words.iter().filter(|word| word.tile > Some(0)).count();
    let fits = words.len() == PACKED_LENGTH && is_within(&words) && numbers == PACKED_LENGTH - 1;
    fits.then(|| words.chunks(3).map(<[Word]>::to_vec).collect())
}

/// The rows on `line`. Where `/`, `|` or `;` stands between all the words, they are one row.
pub(crate) fn rows(line: &str) -> Vec<Vec<Word>> {
    if let Some(rows) = packed(line) {
        return rows;
    }
    let mut rows: Vec<Vec<Word>> = Vec::new();
    for (before, word, offset) in words(line) {
        let tile = tile(word);
        match rows.last_mut() {
            Some(row) if !before.contains(splits_rows) => row.push(Word { tile, offset }),
            _ => rows.push(vec![Word { tile, offset }]),
        }
    }
    if rows.iter().all(|row| row.len() == 1) {
        return vec![rows.concat()];
    }
    rows
}

/// Whether a board of this many tiles has a place for each of them.
fn is_within(words: &[Word]) -> bool {
    let fits = |tile| usize::from(tile) < words.len();
    words.iter().all(|word| word.tile.is_some_and(fits))
}

fn square_side(count: usize) -> Option<usize> {
    Some(count.isqrt()).filter(|&side| side > 1 && side * side == count)
}

/// The ends of `row` whose removal leaves a whole square board.
fn spare_ends(row: &[Word]) -> Vec<Spare> {
    if row.len() <= PACKED_LENGTH || square_side(row.len() - 1).is_none() {
        return Vec::new();
    }
    let leaves_board = |&end: &Spare| {
        is_permutation(&Vec::from_iter(
            without(row, end).iter().filter_map(|w| w.tile),
        ))
    };
    [Spare::First, Spare::Last]
        .into_iter()
        .filter(leaves_board)
        .collect()
}

fn without(row: &[Word], spare: Spare) -> &[Word] {
    match spare {
        Spare::First => &row[1..],
        Spare::Last => &row[..row.len() - 1],
    }
}

/// Whether `row` could be a square board by itself. At most one row of a sound board could.
pub(crate) fn stands_alone(row: &[Word]) -> bool {
    (square_side(row.len()).is_some() && is_within(row)) || !spare_ends(row).is_empty()
}

/// A whole board on one line. `spare` carries the habit of a list from line to line.
pub(crate) fn parse_line(line: &str, spare: &mut Option<Spare>) -> Parsed {
    let rows = rows(line);
    let [row] = rows.as_slice() else {
        return board(&rows);
    };
    let start = row.first().map_or(0, |word| word.offset);
    let row = match (spare_ends(row).as_slice(), *spare) {
        ([], _) => row,
        (&[end], _) | (_, Some(end)) => without(row, *spare.insert(end)),
        (_, None) => return Err(Cause::SpareNumber.at(start)),
    };
    let side = square_side(row.len()).ok_or(Cause::NotSquare(row.len()).at(start))?;
    board(&row.chunks(side).map(<[Word]>::to_vec).collect::<Vec<_>>())
}

pub(crate) fn board(rows: &[Vec<Word>]) -> Parsed {
    let lengths = || rows.iter().map(Vec::len);
    // The middle length is the one meant, even if the first row is the one at fault.
    let mut sorted: Vec<usize> = lengths().collect();
    sorted.sort_unstable();
    let width = sorted.get(sorted.len() / 2).copied().unwrap_or(0);
    let start = |row: &[Word]| row.first().map_or(0, |word| word.offset);
    let mut tiles = Vec::with_capacity(lengths().sum());
    let mut source_map = SourceMap::default();
    let numbers = Vec::from_iter(rows.iter().flatten().map(|word| word.tile.unwrap_or(0)));
    let blank = (numbers.len() >= WORDED_BLANK && is_permutation(&numbers)).then_some(0);
    for (y, row) in rows.iter().enumerate() {
        for (x, word) in row.iter().enumerate() {
            tiles.push(word.tile.or(blank).ok_or(Cause::Tile.at(word.offset))?);
            let anchor = Anchor::new(Point::new(x, y), word.offset);
            source_map.anchors.push(anchor);
        }
        if row.len() != width {
            let (found, expected) = (row.len(), width);
            return Err(Cause::RowLength { found, expected }.at(start(row)));
        }
    }
    let at_start = |size: SizeError| Cause::from(size).at(rows.first().map_or(0, |row| start(row)));
    Ok((TileBoard::new(width, tiles).map_err(at_start)?, source_map))
}

/// A board alone in `text`, on one line or several.
pub(crate) fn parse(text: &str) -> Parsed {
    if !text.trim().contains('\n') {
        return parse_line(text, &mut None);
    }
    let (mut all, mut offset) = (Vec::new(), 0);
    for line in text.split_inclusive('\n') {
        all.extend(rows_at(line, offset).filter(|row| !row.is_empty()));
        offset += line.len();
    }
    board(&all)
}

/// The square board of these `words`, if each tile is there once.
pub(crate) fn square<'a>(words: impl Iterator<Item = &'a str>) -> Option<TileBoard> {
    let tiles: Vec<u16> = words.map(tile).collect::<Option<_>>()?;
    let side = square_side(tiles.len()).filter(|_| is_permutation(&tiles))?;
    TileBoard::new(side, tiles).ok()
}

/// The board in `lines`, whatever stands between its tiles, if each is there once. One row is cut
/// into rows of `width`, or else into a square.
pub(crate) fn loose<'a>(
    lines: impl Iterator<Item = &'a str>,
    width: Option<usize>,
) -> Option<TileBoard> {
    let rows = lines
        .flat_map(|line| line.split(splits_rows))
        .map(str::trim);
    let rows = Vec::from_iter(rows.filter(|row| !row.is_empty()).take(MAX_WORDS));
    rows.first()
        .filter(|row| row.contains(|c: char| c.is_ascii_digit()))?;
    let is_packed = |row: &&str| {
        row.split_whitespace().map(str::len).sum::<usize>() * rows.len() == PACKED_LENGTH
    };
    let read = |split: &dyn Fn(&'a str) -> Vec<&'a str>| {
        let word = |text: &str| {
            let tile = tile(text);
            (tile.is_some() || text.len() <= MAX_TYPO).then_some(Word { tile, offset: 0 })
        };
        let row = |&row: &&'a str| split(row).into_iter().map(word).collect();
        let mut words: Vec<Vec<Word>> = rows.iter().map(row).collect::<Option<_>>()?;
        if let [all] = words.as_slice() {
            let side = square_side(all.len()).filter(|&side| side > 2);
            let width = width.filter(|&width| width > 1).or(side)?;
            words = all.chunks(width).map(<[_]>::to_vec).collect();
        }
        let (board, _) = board(&words).ok()?;
        is_permutation(board.tiles()).then_some(board)
    };
    let by = |splits: fn(char) -> bool| {
        read(&|row| {
            row.split(splits)
                .filter(|word| !word.is_empty())
                .take(MAX_WORDS)
                .collect()
        })
    };
    let has_minus =
        |row: &&str| row.starts_with('-') || (row.contains(" -") && !row.contains("- "));
    let packed = || read(&|row| row.matches(|c: char| !c.is_whitespace()).collect());
    by(splits_words)
        .or_else(|| {
            (!rows.iter().any(has_minus)).then(|| by(|c| !c.is_alphanumeric() && c != '_'))?
        })
        .or_else(|| rows.iter().all(is_packed).then(packed)?)
}

/// The rows on a line that starts at `offset`.
pub(crate) fn rows_at(line: &str, offset: usize) -> impl Iterator<Item = Vec<Word>> + use<> {
    rows(line).into_iter().map(move |mut row| {
        row.iter_mut().for_each(|word| word.offset += offset);
        row
    })
}

/// Appends `1 2/3 0`.
pub(crate) fn print_line(board: &TileBoard, out: &mut Vec<u8>) {
    print(board, 0, b'/', out);
}

/// Appends the rows one a line, in columns.
pub(crate) fn print_rows(board: &TileBoard, out: &mut Vec<u8>) {
    let largest = board.tiles().iter().max().copied().unwrap_or(0);
    print(board, largest.to_string().len(), b'\n', out);
}

fn print(board: &TileBoard, width: usize, separator: u8, out: &mut Vec<u8>) {
    use std::io::Write;
    for row in board.rows() {
        for tile in row {
            write!(out, "{tile:width$} ").expect("a vector takes every write");
        }
        out.pop();
        out.push(separator);
    }
    out.pop();
}
