//! Finding where a tile board starts and ends among lines of text.

use std::collections::HashSet;

use nom::character::complete::{one_of, usize as number};
use nom::combinator::{all_consuming, opt};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::line::{Line, Shape};
use crate::error::Cause;
use crate::evidence::{Sample, sense};
use crate::syntax::scanner::Input;
use crate::syntax::source::SourceMap;
use crate::syntax::tile_text::{self, Spare, Word};
use crate::{ParseError, TileBoard};

const MAX_SIDE: usize = *TileBoard::SIDES.end();

/// Lines of numbers, and what came of reading them as a board.
pub(super) struct Numbers {
    pub end: usize,
    /// Offsets count from the first line.
    pub parsed: Result<(TileBoard, SourceMap), ParseError>,
    /// Whether they bear a sign of being a board, such as a blank, and not a table or a date.
    pub telling: bool,
    /// Whether a number at one end of their line was left out, such as an index.
    pub has_spare: bool,
}

#[derive(Default)]
pub(super) struct Finder {
    /// Where the last board on one line ended. A line that starts there is the next of a list.
    list_end: Option<usize>,
    spare: Option<Spare>,
}

/// `3`, or `4x3` for the width and the height.
fn size(text: &str) -> IResult<&str, (usize, Option<usize>), ()> {
    let height = preceded(one_of("xX\u{d7}"), number);
    all_consuming((number, opt(height))).parse(text)
}

fn size_of(text: &str) -> Option<(usize, usize)> {
    let text = text
        .split('#')
        .next()?
        .trim_start()
        .trim_end_matches([' ', '\t', ',', ';']);
    let (_, (width, height)) = size(text).ok()?;
    Some((width, height.unwrap_or(width)))
}

/// The next line that is no `#` comment.
fn next_line(input: &mut Input<'_>, line: &Line) -> Option<Line> {
    let mut next = line.after(input)?;
    let is_comment = |line: &Line, text: &str| {
        text == "#" || (line.shape != Shape::Row && text.starts_with('#'))
    };
    while is_comment(&next, next.text(input).trim_start()) {
        next = next.after(input)?;
    }
    Some(next)
}

fn numbers_after(input: &mut Input<'_>, line: &Line) -> Option<Line> {
    next_line(input, line).filter(|next| tile_text::resembles(next.text(input)))
}

/// The line after `row` that belongs to its grid, sound or not. A number over another grid is
/// that one's size or title.
fn row_after(input: &mut Input<'_>, row: &Line) -> Option<Line> {
    let next = next_line(input, row)?;
    let heads_grid = size_of(next.text(input)).is_some() && numbers_after(input, &next).is_some();
    let text = next.text(input);
    (!heads_grid && (tile_text::may_be_row(text) || tile_text::resembles(text))).then_some(next)
}

/// The row after some blank lines or table rules, if it carries on the unfinished grid `rows`: it
/// is as wide, and repeats no tile, as the first row of another board would.
fn row_past_gap(input: &mut Input<'_>, last: &Line, rows: &[Vec<Word>]) -> Option<Line> {
    if is_permutation(rows) {
        return None;
    }
    let is_filler = |text: &str| text.bytes().all(|byte| b" \t,;|+-:".contains(&byte));
    let mut next = last.after(input)?;
    while is_filler(next.text(input)) {
        next = next.after(input)?;
    }
    let text = Some(next.text(input)).filter(|text| tile_text::resembles(text))?;
    let below = tile_text::rows(text);
    let fits = below.len() == 1 && below[0].len() == rows.first()?.len();
    let fresh: HashSet<u16> = tiles(&below).collect();
    (fits && !tiles(rows).any(|tile| fresh.contains(&tile))).then_some(next)
}

fn tiles(rows: &[Vec<Word>]) -> impl Iterator<Item = u16> {
    rows.iter().flatten().filter_map(|word| word.tile)
}

/// Whether `text` has the numbers of a row among whatever else, as a spreadsheet's row with an
/// error in one cell has.
fn has_numbers(text: &str) -> bool {
    let words = text.split([' ', '\t', ',', ';']);
    let numbers = words.filter(|word| word.parse::<u16>().is_ok());
    numbers.count() > 1 && !text.starts_with("# ") && !text.contains(':')
}

fn is_permutation(rows: &[Vec<Word>]) -> bool {
    sense::is_permutation(&Vec::from_iter(tiles(rows)))
}

/// Whether `text` is as we write a faulty tile board: on one line, or under a size such as `3x3`.
pub(super) fn is_as_written(text: &str) -> bool {
    match text.split_once('\n').filter(|(_, rest)| !rest.is_empty()) {
        Some((first, _)) => first.contains('x') && size_of(first).is_some(),
        None => text.contains('/'),
    }
}

impl Numbers {
    /// The numbers, which are written as `text`, if they are rather a Sokoban level.
    pub fn as_sokoban(&self, text: &str) -> Option<Sample> {
        let (board, _) = self.parsed.as_ref().ok()?;
        let sample = sense::is_numeric_grid(board)
            .then(|| Sample::of_numbers(board.width(), board.tiles()))?;
        sample.filter(|sample| sample.frame().is_some() || !is_as_written(text))
    }

    pub fn is_sound(&self) -> bool {
        let parsed = self.parsed.as_ref();
        parsed.is_ok_and(|(board, _)| sense::is_permutation(board.tiles()))
    }

    /// Numbers that end at `end`, with a line at `offset` that should have been one of their rows.
    fn broken(self, offset: usize, end: usize) -> Self {
        let parsed =
            Err(Cause::NotA("a row of tiles, and the board beside it lacks one").at(offset));
        Self {
            end,
            parsed,
            ..self
        }
    }
}

impl Finder {
    /// The numbers that start at `first`, with a size line or without.
    pub fn find(&mut self, input: &mut Input<'_>, first: &Line) -> Option<Numbers> {
        let text = first.text(input);
        if tile_text::resembles(text) {
            let numbers = self.unsized_board(input, first);
            let next = Line::read(input, numbers.end).filter(|next| {
                let text = next.text(input);
                has_numbers(text) && !tile_text::resembles(text)
            });
            return Some(match next {
                Some(next) if numbers.parsed.is_ok() && !numbers.is_sound() => {
                    numbers.broken(next.content.start - first.whole.start, next.whole.end)
                }
                _ => numbers,
            });
        }
        if let Some((width, height)) = size_of(text) {
            let top = numbers_after(input, first)?;
            let rows = rows_of(input, &top, first);
            // Over rows of another width, the number is a title.
            let fits = matches!(rows.as_slice(), [row] if row.len() == width);
            return fits.then(|| read_grid(input, first, top, Some(height)));
        }
        let top = has_numbers(text).then(|| first.after(input))?;
        let top = top.filter(|top| tile_text::resembles(top.text(input)))?;
        let below = self.unsized_board(input, &top);
        let end = below.end;
        (below.parsed.is_ok() && !below.is_sound()).then(|| below.broken(0, end))
    }

    fn unsized_board(&mut self, input: &mut Input<'_>, first: &Line) -> Numbers {
        let rows = rows_of(input, first, first);
        let opens_grid = match (rows.as_slice(), numbers_after(input, first)) {
            _ if self.list_end == Some(first.whole.start) => false,
            ([row], Some(next)) => match rows_of(input, &next, first).as_slice() {
                [below] => !(tile_text::stands_alone(row) && tile_text::stands_alone(below)),
                _ => false,
            },
            ([_], None) => row_past_gap(input, first, &rows).is_some(),
            _ => false,
        };
        if opens_grid {
            read_grid(input, first, first.clone(), None)
        } else {
            self.one_line(input, first, &rows)
        }
    }

    fn one_line(&mut self, input: &Input<'_>, line: &Line, rows: &[Vec<Word>]) -> Numbers {
        let indent = line.content.start - line.whole.start;
        // Spaces stand in for mail quotes, so that offsets count from the start of the line.
        let text = " ".repeat(indent) + line.text(input);
        let parsed = tile_text::parse_line(&text, &mut self.spare);
        let telling = has_blank(rows) || (rows.len() > 1 && parsed.is_ok());
        let tiles = parsed
            .as_ref()
            .map_or(usize::MAX, |(board, _)| board.tiles().len());
        let has_spare = rows.iter().map(Vec::len).sum::<usize>() > tiles;
        self.list_end = telling.then_some(line.whole.end);
        Numbers {
            end: line.whole.end,
            parsed,
            telling,
            has_spare,
        }
    }
}

/// The square board from `first` down that has each tile once, whatever parts them, and its end.
pub(super) fn loose(input: &mut Input<'_>, first: &Line) -> Option<(TileBoard, usize)> {
    const MAX_LOOSE_SIDE: usize = 10;
    let words = first.text(input).split(|c: char| !c.is_alphanumeric());
    let side = words.filter(|word| !word.is_empty()).count();
    let mut last = first.clone();
    for _ in 1..Some(side).filter(|side| (3..=MAX_LOOSE_SIDE).contains(side))? {
        last = last.after(input)?;
    }
    let lines = input.text(first.content.start..last.whole.end).lines();
    Some((tile_text::loose(lines, None)?, last.whole.end))
}

/// The rows on `line`, with offsets from the start of the block's `first` line.
fn rows_of(input: &Input<'_>, line: &Line, first: &Line) -> Vec<Vec<Word>> {
    tile_text::rows_at(line.text(input), line.content.start - first.whole.start).collect()
}

/// Reads the rows from `top` down, in the block that starts at `first`.
fn read_grid(input: &mut Input<'_>, first: &Line, top: Line, height: Option<usize>) -> Numbers {
    let mut rows = rows_of(input, &top, first);
    let mut last = top;
    while let Some(next) = row_after(input, &last).or_else(|| {
        let unfinished = height.is_none_or(|height| rows.len() < height);
        unfinished.then(|| row_past_gap(input, &last, &rows))?
    }) {
        let below = rows_of(input, &next, first);
        if below.len() > 1 {
            break;
        }
        // Rows well past the limit are only skipped.
        if rows.len() <= MAX_SIDE + 1 {
            rows.extend(below);
        }
        last = next;
    }
    Numbers {
        end: last.whole.end,
        telling: height.is_some() || has_blank(&rows),
        has_spare: false,
        parsed: grid(&rows, height),
    }
}

fn has_blank(rows: &[Vec<Word>]) -> bool {
    let mut words = rows.iter().flatten();
    words.clone().count() >= 4 && words.any(|word| word.tile == Some(0))
}

fn grid(rows: &[Vec<Word>], height: Option<usize>) -> Result<(TileBoard, SourceMap), ParseError> {
    if let Some(expected) = height
        && expected != rows.len()
        && rows.len() <= MAX_SIDE
    {
        let found = rows.len();
        return Err(Cause::RowCount { found, expected }.at(0));
    }
    // Two numbers over a whole board of wider rows are its size, in either order.
    if let [sides, body @ ..] = rows
        && let ([one, other], Some(top)) = (sides.as_slice(), body.first())
        && top.len() != 2
        && is_permutation(body)
    {
        let sides = [one.tile, other.tile].map(|side| side.map_or(0, usize::from));
        if sides == [top.len(), body.len()] || sides == [body.len(), top.len()] {
            return tile_text::board(body);
        }
    }
    tile_text::board(rows)
}
