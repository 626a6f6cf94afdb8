//! What a line could be, judged by itself.

use std::ops::Range;

use super::property::{Key, property};
use crate::syntax::legend::Fit;
use crate::syntax::map_builder::is_fixed_space;
use crate::syntax::scanner::Input;
use crate::syntax::source::offset_in;
use crate::syntax::tile_text;
use crate::{Cell, Legend, Map};

/// The kinds of character in a line, as a set.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Marks(u16);

impl Marks {
    pub const WALL: Self = Self(1);
    pub const PLAYER: Self = Self(1 << 1);
    /// A box, goal or player that needs walls around it, and so cannot be in an outer row.
    pub const ENCLOSED: Self = Self(1 << 2);
    /// A symbol that no title or rule line is made of.
    pub const TELLING: Self = Self(1 << 3);
    /// One of the letters that SOK allows for symbols.
    pub const LETTER: Self = Self(1 << 4);
    /// A count or a group.
    pub const ENCODED: Self = Self(1 << 5);
    pub const BAR: Self = Self(1 << 6);
    pub const TAB: Self = Self(1 << 7);
    pub const FOREIGN: Self = Self(1 << 8);
    /// Without these, a line has one cell for each byte.
    pub const UNUSUAL: Self = Self::ENCODED
        .and(Self::BAR)
        .and(Self::TAB)
        .and(Self::FOREIGN);

    const OF_BYTE: [Self; 256] = {
        let mut table = [Self::FOREIGN; 256];
        let mut byte = 0;
        while byte < 128 {
            table[byte as usize] = Self::of_ascii(byte);
            byte += 1;
        }
        table
    };

    const fn of_ascii(byte: u8) -> Self {
        match byte {
            b' ' | b'-' | b'_' | b'\n' => Self(0),
            b'\t' => Self::TAB,
            b'#' => Self::WALL.and(Self::TELLING),
            b'*' => Self::TELLING,
            b'@' => Self::PLAYER.and(Self::ENCLOSED).and(Self::TELLING),
            b'$' => Self::ENCLOSED.and(Self::TELLING),
            b'+' => Self::PLAYER.and(Self::ENCLOSED),
            b'.' => Self::ENCLOSED,
            b'p' | b'P' => Self::PLAYER.and(Self::ENCLOSED).and(Self::LETTER),
            b'b' => Self::ENCLOSED.and(Self::LETTER),
            b'B' => Self::LETTER,
            b'W' => Self::WALL.and(Self::LETTER),
            b'0'..=b'9' | b'(' | b')' => Self::ENCODED,
            b'|' => Self::BAR,
            _ => Self::FOREIGN,
        }
    }

    #[inline]
    fn of(text: &str) -> Self {
        let of_byte = |byte| Self::OF_BYTE[usize::from(byte)];
        text.bytes().map(of_byte).fold(Self(0), Self::and)
    }

    pub const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether any of `other` is in the set.
    pub fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    Blank,
    /// Nothing but what Sokoban rows are written with.
    Row,
    /// Nearly a row.
    Damaged,
    Text,
}

/// A line of the input.
#[derive(Clone)]
pub(super) struct Line {
    /// The offsets of the line and of the next.
    pub whole: Range<usize>,
    /// The line without its mail quotes and the white space at its end.
    pub content: Range<usize>,
    pub shape: Shape,
    pub marks: Marks,
}

impl Line {
    pub fn read(input: &mut Input<'_>, offset: usize) -> Option<Self> {
        Self::plain(input.bytes_from(offset), offset).or_else(|| Self::read_any(input, offset))
    }

    /// The line at the start of `bytes` if it is blank or a plain row, as most lines are.
    #[inline]
    pub fn plain(bytes: &[u8], offset: usize) -> Option<Self> {
        let mut marks = Marks::default();
        let length = bytes.iter().position(|&byte| {
            marks = marks.and(Marks::OF_BYTE[usize::from(byte)]);
            byte == b'\n'
        })?;
        let content = bytes[..length].trim_ascii_end().len();
        (!marks.has(Marks::UNUSUAL)).then_some(Self {
            whole: offset..offset + length + 1,
            content: offset..offset + content,
            shape: if content == 0 {
                Shape::Blank
            } else {
                Shape::Row
            },
            marks,
        })
    }

    fn read_any(input: &mut Input<'_>, offset: usize) -> Option<Self> {
        let whole = input.line(offset)?;
        let unquoted = unquote(whole);
        let text = trim_end(unquoted);
        let start = offset + whole.len() - unquoted.len();
        let (shape, marks) = classify(text);
        Some(Self {
            whole: offset..offset + whole.len(),
            content: start..start + text.len(),
            shape,
            marks,
        })
    }

    pub fn after(&self, input: &mut Input<'_>) -> Option<Self> {
        Self::read(input, self.whole.end)
    }

    pub fn text<'a>(&self, input: &'a Input<'_>) -> &'a str {
        input.text(self.content.clone())
    }
}

/// Drops mail quotes, and the byte-order mark of a file that was appended to another.
#[inline]
pub(super) fn unquote(line: &str) -> &str {
    if !matches!(line.as_bytes().first(), Some(b'>' | 0xef)) {
        return line;
    }
    let mut line = line.trim_start_matches('\u{feff}');
    while let Some(rest) = line.strip_prefix('>') {
        line = rest
            .strip_prefix(' ')
            .filter(|r| r.starts_with('>'))
            .unwrap_or(rest);
    }
    line
}

/// Drops white space, and control characters, with which some programs end a file or a level.
#[inline]
pub(super) fn trim_end(line: &str) -> &str {
    let line = line.strip_suffix('\n').unwrap_or(line);
    match line.as_bytes().last() {
        Some(b'!'..=b'~') => line,
        _ => line.trim_end_matches(|c: char| c.is_whitespace() || c.is_control()),
    }
}

#[inline]
pub(super) fn classify(text: &str) -> (Shape, Marks) {
    match Marks::of(text) {
        _ if text.is_empty() => (Shape::Blank, Marks::default()),
        marks if !marks.has(Marks::FOREIGN.and(Marks::ENCODED)) => (Shape::Row, marks),
        marks if marks.has(Marks::FOREIGN) && !marks.has(Marks::TELLING) && text.is_ascii() => {
            (Shape::Text, marks)
        }
        _ => classify_closely(text),
    }
}

fn classify_closely(text: &str) -> (Shape, Marks) {
    // A tab stands for a fixed space, since neither is one byte for one cell.
    let plain = text.replace(is_fixed_space, "\t").replace("\\n", "|");
    let marks = Marks::of(&plain);
    let mut before_stops = plain.split(')').map(|part| part.bytes().last());
    let dangling_count = before_stops.any(|last| last.is_some_and(|byte| byte.is_ascii_digit()));
    let shape = if !marks.has(Marks::FOREIGN) && !dangling_count {
        Shape::Row
    } else if is_nearly_row(plain.trim_start(), marks) {
        Shape::Damaged
    } else {
        Shape::Text
    };
    (shape, marks)
}

fn is_nearly_row(text: &str, marks: Marks) -> bool {
    if !text.contains('#') || is_hidden(text) || text.starts_with(';') {
        return false;
    }
    // Counts belong to a row only on a line of several; elsewhere they are a title's number.
    let several_rows = marks.has(Marks::BAR);
    let fits = |c: char| "#@+$*.-_ \t".contains(c) || (several_rows && "0123456789()|".contains(c));
    let fitting = text.chars().filter(|&c| fits(c)).count();
    let strangers = text.chars().count() - fitting;
    let walled = text.len() > 1 && text.starts_with('#') && text.ends_with('#');
    let share = if walled || several_rows { 2 } else { 3 };
    // A row with words after it, as in `#@$.#  <- start`.
    let lead = text.split(|c| !fits(c)).next().unwrap_or_default();
    let lead = lead.rfind('#').map_or("", |last| &lead[..=last]);
    let annotated = lead.starts_with('#') && lead.contains(['@', '$', '.', '*', ' ']);
    (annotated || strangers * share <= fitting) && property(text).is_none()
}

/// Whether a line is for the eye alone: SOK's `::` remarks, and Markdown's code fences.
pub(super) fn is_hidden(line: &str) -> bool {
    line.starts_with("::") || line.starts_with("```")
}

/// Whether any line of `text` looks like part of a board.
pub(super) fn shows_board(text: &str) -> bool {
    text.lines()
        .map(|line| trim_end(unquote(line)))
        .any(|line| {
            let (shape, marks) = classify(line);
            (matches!(shape, Shape::Row | Shape::Damaged) && marks.has(Marks::WALL))
                || tile_text::resembles(line)
                || matches!(property(line), Some((Key::ExactBoard, _)))
        })
}

/// The lines of `text` that are surely part of a board if they stand by themselves, or that only this
/// format has, each with its offset.
pub(crate) fn drawn_lines<'a>(
    text: &'a str,
    legend: Option<&'a Legend>,
) -> impl Iterator<Item = (usize, &'a str)> {
    let legend = legend.unwrap_or(Legend::xsb());
    // What the lines right above are. A script's comments may hold a board, each row after a `# `.
    let (mut are_rows, mut are_comments, mut are_tiles) = (false, true, false);
    let is_drawn = move |line: &&str| {
        let has = |cell| legend.symbol(cell).is_some_and(|s| line.contains(s));
        let is_row = legend.fit(line) == Fit::Row;
        are_comments = !is_row || (are_comments && line.starts_with("# "));
        // A comment may be ruled with `#`, but hardly with boxes too.
        let has_box = has(Cell::Wall) && (has(Cell::Box) || has(Cell::BoxOnGoal));
        let is_walled = |map: Map| map.height() > 1 && map.cells().contains(&Cell::Wall);
        let is_tiles =
            !line.contains([',', '"', '\'', '[', '(', '{', '=']) && tile_text::resembles(line);
        let is_drawn = (is_row && are_rows && has_box && !are_comments)
            || (line.contains('|') && line.parse().is_ok_and(is_walled))
            || (is_tiles && (are_tiles || tile_text::parse(line).is_ok()))
            || line.starts_with("Exact-")
            || line.starts_with("::");
        (are_rows, are_tiles) = (is_row, is_tiles);
        is_drawn
    };
    let lines = text.lines().map(str::trim_start).filter(is_drawn);
    lines.map(|line| (offset_in(text, line), line))
}
