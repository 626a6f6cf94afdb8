//! The way back from a square of a board to the text that it was read from.

use std::fmt;

use crate::Point;

/// How many characters an excerpt keeps on either side of its place.
const EXCERPT_REACH: usize = 60;

/// A line and a column, from 1. Columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    line: usize,
    column: usize,
}

impl Position {
    pub const START: Self = Self { line: 1, column: 1 };

    /// The position after `text`, which starts at this one.
    pub fn after(self, text: &str) -> Self {
        // Most texts here are short, and for those a sum of bytes beats `memchr`.
        let ends = |part: &[u8]| part.iter().map(|&byte| u8::from(byte == b'\n')).sum::<u8>();
        let parts = text.as_bytes().chunks(128);
        let lines: usize = parts.map(|part| usize::from(ends(part))).sum();
        let last = text.bytes().rposition(|byte| byte == b'\n');
        Self {
            line: self.line + lines,
            column: match last {
                Some(last) if last + 1 == text.len() => 1,
                Some(last) => 1 + text[last + 1..].chars().count(),
                None => self.column + text.chars().count(),
            },
        }
    }
}

/// A spot in the input, with the text around it. It displays as `line 7, column 3`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The line, from 1.
    pub line: usize,
    /// The column in characters, from 1.
    pub column: usize,
    /// The text of the line, clipped if it is long. It may hold control characters.
    pub excerpt: String,
    /// Where the spot is in `excerpt`, in bytes.
    pub caret: usize,
}

impl Place {
    /// The spot `offset` bytes into `text`.
    pub fn new(text: &str, offset: usize) -> Self {
        Self::within(text, Position::START, offset)
    }

    pub(crate) fn within(text: &str, start: Position, offset: usize) -> Self {
        let (before, after) = text.split_at(text.floor_char_boundary(offset));
        let Position { line, column } = start.after(before);
        let caret = reach(before.chars().rev());
        Self {
            line,
            column,
            excerpt: text[before.len() - caret..before.len() + reach(after.chars())].to_owned(),
            caret,
        }
    }
}

/// How many bytes of `chars` belong in an excerpt.
fn reach(chars: impl Iterator<Item = char>) -> usize {
    let line = chars.take_while(|&c| c != '\n');
    line.take(EXCERPT_REACH).map(char::len_utf8).sum()
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

/// A square whose offset in the text is known. Those to its right, up to the next anchor, follow
/// it byte by byte. Boards and their texts are bounded, so the narrow fields suffice.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Anchor {
    y: u16,
    x: u16,
    offset: u32,
}

impl Anchor {
    pub fn new(point: Point, offset: usize) -> Self {
        Self {
            y: point.y as u16,
            x: point.x as u16,
            offset: offset as u32,
        }
    }

    fn point(self) -> Point {
        Point::new(self.x.into(), self.y.into())
    }
}

/// Where the squares of a board lie in its text. Empty for a code that does not spell them out.
#[derive(Clone, Debug, Default)]
pub(crate) struct SourceMap {
    /// In reading order.
    pub anchors: Vec<Anchor>,
    /// Whether each line is a row with a byte for each square, which needs no anchors.
    pub is_plain: bool,
    /// The columns and rows of floor that were cut from the left and the top.
    pub margin: (usize, usize),
}

impl SourceMap {
    pub fn new(anchors: Vec<Anchor>, margin: (usize, usize)) -> Self {
        Self {
            anchors,
            is_plain: false,
            margin,
        }
    }
}

/// The text that a board was read from.
///
/// ```
/// use pushpack_format::{Point, Reader};
///
/// let entry = Reader::from_text("Corridor\n6#|#@2$.#|6#").next().unwrap()?;
/// let goal = entry.source.locate(Point::new(4, 1));
/// assert_eq!((goal.line, goal.column), (2, 8));
/// # Ok::<(), pushpack_format::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Source(Box<Written>);

/// Boxed, since an entry is moved often and looked into seldom.
#[derive(Clone, Debug)]
struct Written {
    text: String,
    start: Position,
    source_map: SourceMap,
}

impl Source {
    pub(crate) fn new(text: &str, start: Position, source_map: SourceMap) -> Self {
        Self(Box::new(Written {
            text: text.to_owned(),
            start,
            source_map,
        }))
    }

    /// Where the board begins.
    pub fn start(&self) -> Place {
        let Written { text, start, .. } = &*self.0;
        Place::within(text, *start, text.len() - text.trim_start().len())
    }

    /// Where the square at `point` is written, or the nearest place to that.
    pub fn locate(&self, point: Point) -> Place {
        let Written { text, start, .. } = &*self.0;
        let SourceMap {
            anchors,
            margin,
            is_plain,
        } = &self.0.source_map;
        let line = |(y, line)| Anchor::new(Point::new(0, y), offset_in(text, line));
        let lines = is_plain.then(|| Vec::from_iter(text.lines().enumerate().map(line)));
        let anchors = lines.as_ref().unwrap_or(anchors);
        let point = Point::new(
            point.x.saturating_add(margin.0),
            point.y.saturating_add(margin.1),
        );
        let passed = anchors.partition_point(|anchor| anchor.point() <= point);
        let Some(anchor) = anchors[..passed].last() else {
            return self.start();
        };
        // Trailing floor is not written, so a square may lie past the end of its row.
        let from = text.floor_char_boundary(anchor.offset as usize);
        let steps = point.x.saturating_sub(anchor.point().x);
        let row = text[from..].bytes().take(steps);
        let written = row.take_while(|byte| !b"\n|H<\"".contains(byte)).count();
        Place::within(text, *start, from + written)
    }
}

/// Where `part`, which is a slice of `text`, starts in it.
pub(crate) fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}
