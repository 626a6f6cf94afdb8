//! Finding where a tile board starts and ends among lines of text.

use nom::character::complete::{one_of, usize as number};
use nom::combinator::{all_consuming, opt};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::line::{Line, Shape};
use crate::error::Cause;
use crate::scanner::Input;
use crate::source::Layout;
use crate::tile_text::{self, Spare, Word};
use crate::{ParseError, TileBoard};

/// Lines of numbers, and what came of reading them as a board.
pub(super) struct Numbers {
    pub end: usize,
    /// Offsets count from the first line.
    pub parsed: Result<(TileBoard, Layout), ParseError>,
    /// Whether they bear a sign of being a board, such as a blank, and not a table or a date.
    pub telling: bool,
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

impl Finder {
    /// The numbers that start at `first`, with a size line or without.
    pub fn find(&mut self, input: &mut Input<'_>, first: &Line) -> Option<Numbers> {
        let start = first.whole.start;
        let rows_of = |input: &Input<'_>, line: &Line| -> Vec<Vec<Word>> {
            tile_text::rows_at(line.text(input), line.content.start - start).collect()
        };
        let (size, mut last) = if tile_text::resembles(first.text(input)) {
            (None, first.clone())
        } else {
            (
                Some(size_of(first.text(input))?),
                numbers_after(input, first)?,
            )
        };
        let mut rows = rows_of(input, &last);
        match (size, rows.as_slice()) {
            (Some((width, _)), [row]) if row.len() == width => {}
            // The number is a title.
            (Some(_), _) => return None,
            (None, [row]) if self.list_end != Some(start) => {
                let opens_grid = numbers_after(input, first).is_some_and(|next| {
                    let below = rows_of(input, &next);
                    let listed = |row: &[Word]| tile_text::stands_alone(row);
                    matches!(below.as_slice(), [below] if !(listed(row) && listed(below)))
                });
                if !opens_grid {
                    return Some(self.one_line(input, first, &rows));
                }
            }
            (None, _) => return Some(self.one_line(input, first, &rows)),
        }
        while let Some(next) = row_after(input, &last) {
            let below = rows_of(input, &next);
            if below.len() > 1 {
                break;
            }
            // Rows past the limit are only skipped.
            if rows.len() <= *TileBoard::SIDES.end() + 1 {
                rows.extend(below);
            }
            last = next;
        }
        Some(Numbers {
            end: last.whole.end,
            telling: size.is_some() || has_blank(&rows),
            parsed: grid(&rows, size),
        })
    }

    fn one_line(&mut self, input: &Input<'_>, line: &Line, rows: &[Vec<Word>]) -> Numbers {
        let indent = line.content.start - line.whole.start;
        // Spaces stand in for mail quotes, so that offsets count from the start of the line.
        let text = " ".repeat(indent) + line.text(input);
        let parsed = tile_text::parse_line(&text, &mut self.spare);
        let telling = has_blank(rows) || (rows.len() > 1 && parsed.is_ok());
        self.list_end = telling.then_some(line.whole.end);
        Numbers {
            end: line.whole.end,
            parsed,
            telling,
        }
    }
}

fn has_blank(rows: &[Vec<Word>]) -> bool {
    let mut words = rows.iter().flatten();
    words.clone().count() >= 4 && words.any(|word| word.tile == Some(0))
}

fn grid(
    rows: &[Vec<Word>],
    size: Option<(usize, usize)>,
) -> Result<(TileBoard, Layout), ParseError> {
    if let Some((_, expected)) = size
        && expected != rows.len()
        && rows.len() <= *TileBoard::SIDES.end()
    {
        let found = rows.len();
        return Err(Cause::RowCount { found, expected }.at(0));
    }
    // Two numbers over wider rows are the size, in either order.
    if let [sides, body @ ..] = rows
        && let ([one, other], Some(top)) = (sides.as_slice(), body.first())
        && top.len() != 2
    {
        let sides = [one.tile, other.tile].map(|side| side.map_or(0, usize::from));
        if sides == [top.len(), body.len()] || sides == [body.len(), top.len()] {
            return tile_text::board(body);
        }
    }
    tile_text::board(rows)
}
