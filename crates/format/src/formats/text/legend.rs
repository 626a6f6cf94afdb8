//! Finding where a board in the symbols of a legend starts and ends among lines of text.

use std::ops::Range;

use super::gap::is_label;
use super::line::{Line, Shape};
use super::property::property;
use crate::syntax::legend::{Fit, OVERLONG, Token};
use crate::syntax::scanner::Input;
use crate::syntax::source::offset_in;
use crate::{Cell, Legend};

/// The longest line of digits over a board that is rather its number or its size than a row.
const MAX_NUMBER: usize = 5;

/// The lines that touch each other and could be rows in a legend.
pub(super) struct Rows {
    lines: Vec<(Line, Fit)>,
    /// Where the last line that was looked at ends, whether or not it is part of the board.
    pub end: usize,
}

/// How well the text of a line fits `legend`, unless it is a label or a property.
pub(super) fn fit(legend: &Legend, text: &str) -> Fit {
    match legend.fit(text) {
        Fit::Nearly if is_label(text) || property(text).is_some() => Fit::No,
        fit => fit,
    }
}

fn cells(legend: &Legend, text: &str) -> Vec<Cell> {
    let rows = legend
        .split(&[Token { text, offset: 0 }])
        .unwrap_or_default();
    let tokens = rows.iter().flatten();
    tokens.filter_map(|token| legend.cell(token.text)).collect()
}

fn has_piece(legend: &Legend, text: &str) -> bool {
    let is_piece = |cell: &Cell| !matches!(cell, Cell::Floor | Cell::Wall);
    cells(legend, text).iter().any(is_piece)
}

/// Whether `text`, which touches `row`, is rather a level's number or size than a row of digits.
fn is_number(legend: &Legend, text: &str, row: &str) -> bool {
    let text = text.trim_end();
    let is_wall = || text.len() > 2 && !cells(legend, text).iter().any(|&cell| cell != Cell::Wall);
    text.len() <= MAX_NUMBER
        && text.len() < row.trim().len()
        && text.starts_with(|c: char| c.is_ascii_digit())
        && text
            .bytes()
            .all(|byte| byte.is_ascii_digit() || b" ,x".contains(&byte))
        && !is_wall()
}

impl Rows {
    /// The lines from `first` on, if that could be a row.
    pub fn gather(legend: &Legend, input: &mut Input<'_>, first: &Line) -> Option<Self> {
        let fits = |input: &Input<'_>, line: &Line| match line.shape {
            Shape::Blank => Fit::No,
            _ => fit(legend, line.text(input)),
        };
        let opening = Some(fits(input, first)).filter(|&fit| fit != Fit::No)?;
        let mut lines = vec![(first.clone(), opening)];
        while let Some((last, _)) = lines.last()
            && let Some(next) = last.after(input).filter(|next| next.shape != Shape::Blank)
        {
            let fit = fits(input, &next);
            let is_closed = || !has_piece(legend, last.text(input));
            if is_number(legend, next.text(input), last.text(input))
                && is_closed()
                && next.content.len() < 3
            {
                break;
            }
            if fit == Fit::No {
                // A line that is no row belongs to the board only if it stands in the middle of it.
                let below = next
                    .after(input)
                    .filter(|below| fits(input, below) == Fit::Row);
                let is_open = |line: &Line| has_piece(legend, line.text(input));
                let text = next.text(input);
                let parts_boards = is_label(text) || property(text).is_some();
                if parts_boards || !below.is_some_and(|below| is_open(last) || is_open(&below)) {
                    break;
                }
            }
            // A longer run is past the limit on a side, so only its ends are kept.
            lines.truncate(OVERLONG);
            lines.push((next, fit));
        }
        let end = lines.last()?.0.whole.end;
        let mut rows = Self { lines, end };
        rows.trim(legend, input);
        Some(rows)
    }

    /// Drops the lines at either end that are rather a number, a size or a rule than a row.
    fn trim(&mut self, legend: &Legend, input: &Input<'_>) {
        if let [(first, _), rest @ ..] = self.lines.as_slice()
            && rest.len() > 2
            && rest
                .iter()
                .all(|(row, _)| is_number(legend, first.text(input), row.text(input)))
        {
            self.lines.remove(0);
        }
        let is_drawn = |(_, fit): &(Line, Fit)| *fit != Fit::Floor;
        let (Some(top), Some(bottom)) = (
            self.lines.iter().position(is_drawn),
            self.lines.iter().rposition(is_drawn),
        ) else {
            return self.lines.clear();
        };
        // Floor that is as wide as the board is its margin.
        let width = |index: usize| self.lines[index].0.content.len();
        let start = (0..top)
            .rfind(|&y| width(y) != width(top))
            .map_or(0, |y| y + 1);
        let end = (bottom..self.lines.len()).find(|&y| width(y) != width(bottom));
        self.lines.truncate(end.unwrap_or(self.lines.len()));
        self.lines.drain(..start);
    }

    /// The range of the board, if the lines are more than a stray row.
    pub fn board(&self, legend: &Legend, input: &Input<'_>) -> Option<Range<usize>> {
        let range = self.lines.first()?.0.whole.start..self.lines.last()?.0.whole.end;
        let has_player = |(line, _): &(Line, Fit)| {
            cells(legend, line.text(input))
                .iter()
                .any(|cell| cell.has_player())
        };
        let count = |wanted: Fit| self.lines.iter().filter(|(_, fit)| *fit == wanted).count();
        let is_board = match self.lines.len() {
            1 => false,
            2 => {
                count(Fit::Row) + count(Fit::Floor) == 2
                    && self.lines.iter().any(has_player)
                    && range.len() > 2 * MAX_NUMBER
            }
            _ => count(Fit::Row) > 0,
        };
        is_board.then_some(range)
    }

    /// The text of each row, with its offset from the first.
    pub fn tokens<'a>(&self, input: &'a Input<'_>) -> Vec<Token<'a>> {
        let start = self.lines.first().map_or(0, |(line, _)| line.whole.start);
        let token = |(line, _): &(Line, Fit)| Token {
            text: line.text(input),
            offset: line.content.start - start,
        };
        self.lines.iter().map(token).collect()
    }
}

/// The rows of a board that is all on the line `text`, with `|` or `/` between them.
pub(super) fn on_one_line<'a>(legend: &Legend, text: &'a str) -> Option<Vec<Token<'a>>> {
    let parts_rows = |&mark: &&str| text.contains(mark) && legend.cell(mark).is_none();
    let mark = ["|", "/"].into_iter().find(parts_rows)?;
    let token = |row| Token {
        text: row,
        offset: offset_in(text, row),
    };
    let rows = Vec::from_iter(text.split_terminator(mark).take(OVERLONG).map(token));
    let is_walled = |row: &Token<'_>| {
        fit(legend, row.text) == Fit::Row && cells(legend, row.text).contains(&Cell::Wall)
    };
    (rows.len() > 2 && rows.iter().all(is_walled)).then_some(rows)
}
