//! Finding where a Sokoban board starts and ends among lines of text.

use std::ops::Range;

use super::gap::is_label;
use super::line::{Line, Marks, Shape};
use super::property::property;
use crate::error::Cause;
use crate::evidence::sense::is_closed;
use crate::syntax::map_builder::{MapBuilder, XSB};
use crate::syntax::scanner::Input;
use crate::syntax::source::SourceMap;
use crate::{Map, ParseError, SizeError};

/// A longer run is far past the limit on a side, so only its ends are kept.
const MAX_LINES: usize = 4 * Map::MAX_SIDE;

/// The lines that touch each other and could be rows.
#[derive(Default)]
pub(super) struct Run {
    lines: Vec<Line>,
    marks: Marks,
    overflowed: bool,
}

impl Run {
    /// Takes the run that starts with `first`, and tells where it ends.
    pub fn gather(&mut self, input: &mut Input<'_>, first: Line) -> usize {
        self.lines.clear();
        (self.marks, self.overflowed) = (first.marks, false);
        let mut end = first.whole.end;
        self.lines.push(first);
        loop {
            // A plain row continues a run.
            let mut bytes = input.bytes_from(end);
            while let Some(line) = Line::plain(bytes, end) {
                if line.shape == Shape::Blank {
                    return end;
                }
                if is_rule(&line) {
                    break;
                }
                bytes = &bytes[line.whole.len()..];
                end = self.push(line);
            }
            let last = &self.lines[self.lines.len() - 1];
            match last.after(input) {
                Some(next) if self.continues(input, last, &next) => end = self.push(next),
                _ => return end,
            }
        }
    }

    /// Whether `line` is a rule such as `---` between two boards that each have a player.
    fn is_parted_by(&self, input: &mut Input<'_>, line: &Line) -> bool {
        let mut row = line.clone();
        while self.marks.has(Marks::PLAYER)
            && let Some(next) = row
                .after(input)
                .filter(|next| next.shape == Shape::Row && !is_rule(next))
        {
            if next.marks.has(Marks::PLAYER) {
                return true;
            }
            row = next;
        }
        false
    }

    #[inline]
    fn push(&mut self, line: Line) -> usize {
        let end = line.whole.end;
        self.marks = self.marks.and(line.marks);
        if self.lines.len() == MAX_LINES {
            self.lines.pop();
            self.overflowed = true;
        }
        self.lines.push(line);
        end
    }

    #[inline]
    fn continues(&self, input: &mut Input<'_>, last: &Line, next: &Line) -> bool {
        match next.shape {
            Shape::Blank => false,
            Shape::Row if is_rule(next) => !self.is_parted_by(input, next),
            Shape::Text => !has_several_rows(input, last) && is_inside(input, last, next),
            _ if has_several_rows(input, last) && has_several_rows(input, next) => {
                // A board a line, unless a closing bar leads on or neither line is a whole board.
                let two_players = self.marks.has(Marks::PLAYER) && next.marks.has(Marks::PLAYER);
                let is_part =
                    |line: &Line| line.text(input).parse().is_ok_and(|map| !is_closed(&map));
                !two_players
                    && (last.text(input).ends_with('|') || (is_part(last) && is_part(next)))
            }
            _ => true,
        }
    }

    /// Whether the lines have the player, a box and a goal, but not one wall.
    pub fn lacks_walls(&self, input: &Input<'_>) -> bool {
        let has = |symbols: &[char]| {
            self.lines
                .iter()
                .any(|line| line.text(input).contains(symbols))
        };
        !self
            .marks
            .has(Marks::WALL.and(Marks::FOREIGN).and(Marks::LETTER))
            && has(&['@', '+'])
            && has(&['$'])
            && has(&['.', '+'])
    }

    /// Drops the lines at either end that are rather rules or titles, and gives the range of the
    /// board that is left, if one is.
    pub fn trim(&mut self, input: &Input<'_>) -> Option<Range<usize>> {
        // A `B` or a `W` beside a board is its title, unless the board is in letters too.
        let lettered = |line: &Line| line.marks.has(Marks::LETTER) && line.marks.has(Marks::PLAYER);
        let is_drawn = |line: &Line| {
            line.marks.has(Marks::TELLING)
                || (line.marks.has(Marks::LETTER)
                    && (!line.marks.has(Marks::ENCLOSED) || line.marks.has(Marks::WALL))
                    && self.lines.iter().any(lettered))
        };
        let first = self.lines.iter().position(is_drawn)?;
        let last = self.lines.iter().rposition(is_drawn)?;
        self.lines.truncate(last + 1);
        self.lines.drain(..first);
        let range = self.lines.first()?.whole.start..self.lines.last()?.whole.end;
        self.is_board(input).then_some(range)
    }

    /// Whether the lines are more than a banner or a stray row.
    fn is_board(&self, input: &Input<'_>) -> bool {
        let marks = self
            .lines
            .iter()
            .fold(Marks::default(), |all, line| all.and(line.marks));
        let sound = self.lines.iter().any(|line| line.shape == Shape::Row);
        let is_worded = |line: &Line| {
            let text = line.text(input);
            let mut triples = text.as_bytes().windows(3);
            !text.contains('$') && triples.any(|word| word.iter().all(u8::is_ascii_alphabetic))
        };
        let is_banner = |line: &Line| match line.shape {
            Shape::Row => !line.marks.has(Marks::ENCLOSED),
            _ => is_worded(line),
        };
        match self.lines.as_slice() {
            lines if marks.has(Marks::FOREIGN) && lines.iter().all(is_banner) => false,
            _ if !marks.has(Marks::WALL) => marks.has(Marks::PLAYER) && self.lines.len() > 2,
            [line] if has_several_rows(input, line) => true,
            [_] => sound && marks.has(Marks::PLAYER),
            [_, _] => sound && marks.has(Marks::ENCLOSED),
            _ => sound || marks.has(Marks::PLAYER),
        }
    }

    /// Reads the board that [`trim`](Self::trim) left. Offsets count from its start.
    pub fn parse(
        &self,
        input: &Input<'_>,
        builder: &mut MapBuilder,
    ) -> Result<(Map, SourceMap), ParseError> {
        let start = self.lines.first().map_or(0, |line| line.whole.start);
        if self.overflowed {
            return Err(Cause::from(SizeError::MapSide).at(0));
        }
        builder.clear();
        for line in &self.lines {
            let (text, offset) = (line.text(input), line.content.start - start);
            if line.marks.has(Marks::UNUSUAL) {
                builder.push_rows(text, offset, &XSB)?;
            } else {
                builder.push_plain(text, offset, &XSB)?;
            }
        }
        match self.stray_digit(input) {
            Some(offset) => Err(Cause::StrayDigit.at(offset - start)),
            None => builder.finish(),
        }
    }

    /// `2`, `3`, `4` and `8` share keys with `@`, `#`, `$` and `*`. One digit alone in a board,
    /// between two other symbols of an inner row, is such a slip and not a count.
    fn stray_digit(&self, input: &Input<'_>) -> Option<usize> {
        if !self.marks.has(Marks::ENCODED) || self.marks.has(Marks::BAR) {
            return None;
        }
        let mut encoded = self
            .lines
            .iter()
            .filter(|line| line.marks.has(Marks::ENCODED));
        let line = encoded.next().filter(|_| self.lines.len() > 2)?;
        let text = line.text(input);
        let mut digits = text.match_indices(|c: char| c.is_ascii_digit());
        let (at, _) = digits.next()?;
        let alone = encoded.next().is_none() && digits.next().is_none();
        // Read as a count, it would make this row longer than any other; as a symbol, not.
        let others = self.lines.iter().filter(|other| other.whole != line.whole);
        let widest = others.map(|other| other.content.len()).max()?;
        let count = usize::from(text.as_bytes()[at] - b'0');
        let slip = text[at + 1..].starts_with(' ') || text.len() + count > widest + 2;
        (alone && slip && !text.contains('(')).then_some(line.content.start + at)
    }
}

/// Whether `line` is three or more squares of floor, and nothing else.
#[inline]
fn is_rule(line: &Line) -> bool {
    line.marks == Marks::default() && line.content.len() > 2
}

#[inline]
fn has_several_rows(input: &Input<'_>, line: &Line) -> bool {
    let has_inner_bar = |text: &str| text.trim_end_matches('|').contains(['|', '\\']);
    line.marks.has(Marks::BAR) && line.marks.has(Marks::WALL) && has_inner_bar(line.text(input))
}

/// Whether `line`, which is no row, stands in the middle of a board and not between two.
fn is_inside(input: &mut Input<'_>, above: &Line, line: &Line) -> bool {
    let is_walled = |line: &Line| line.shape != Shape::Text && line.marks.has(Marks::WALL);
    let Some(below) = line.after(input).filter(is_walled) else {
        return false;
    };
    let text = line.text(input);
    if !is_walled(above) || has_several_rows(input, &below) {
        return false;
    }
    if is_label(text) || property(text).is_some() {
        return false;
    }
    let open = above.marks.and(below.marks).has(Marks::ENCLOSED);
    let walls = text.matches('#').count();
    match text.trim_start().strip_prefix(';') {
        Some(rest) => open && rest.ends_with('#'),
        None => open || walls > 1,
    }
}
