//! Finding a Sokoban board at a line, whatever its symbols.

use std::ops::Range;

use super::fast_path::Shortcut;
use super::line::{Line, Marks, Shape};
use super::sokoban::Run;
use super::{legend, tiles};
use crate::error::Cause;
use crate::evidence::{self, sense, signs};
use crate::syntax::legend::Token;
use crate::syntax::map_builder::MapBuilder;
use crate::syntax::scanner::Input;
use crate::syntax::source::SourceMap;
use crate::{Legend, Map, ParseError};

type Parsed = Result<(Map, SourceMap), ParseError>;

/// The range of a board, and what it reads as. Offsets count from its start.
pub(super) type Found = (Range<usize>, Parsed);

/// Each of the two ways to gather rows knows the offset before which it has looked, so that no line
/// is gathered twice.
#[derive(Default)]
pub(super) struct Finder {
    rows_end: usize,
    run_end: usize,
    shortcut: Shortcut,
    run: Run,
    builder: MapBuilder,
}

fn read_lines(lines: &[Token<'_>], legend: &Legend) -> Parsed {
    evidence::read_map(&legend.split(lines)?, Some(legend))
}

impl Finder {
    /// A board at `line` that could be nothing else: in the `legend`, with its squares set apart, or
    /// plain and alone in its paragraph.
    #[inline]
    pub fn certain(
        &mut self,
        input: &mut Input<'_>,
        line: &Line,
        legend: Option<&Legend>,
    ) -> Option<Found> {
        let start = line.whole.start;
        if legend.is_none() && start < self.run_end {
            return None;
        }
        if (legend.is_some() || signs::opens_separated(line.text(input)))
            && let Some(found) = self.rows(input, line, legend)
        {
            return Some(found);
        }
        if legend.is_some() || line.shape != Shape::Row {
            return None;
        }
        let text = input.bytes_from(start);
        let (map, source_map, length) = self.shortcut.read(text)?;
        // Many games have `P` for the player and `B` for a box, where SOK has both on goals.
        let has_letters = memchr::memchr2(b'P', b'B', &text[..length]).is_some();
        let is_clear = !has_letters || sense::counts_fit(map.cells().iter().copied());
        is_clear.then_some((start..start + length, Ok((map, source_map))))
    }

    fn rows(
        &mut self,
        input: &mut Input<'_>,
        line: &Line,
        given: Option<&Legend>,
    ) -> Option<Found> {
        if let Some(legend) = given
            && let Some(rows) = legend::on_one_line(legend, line.text(input))
        {
            return Some((
                line.content.start..line.whole.end,
                read_lines(&rows, legend),
            ));
        }
        if line.whole.start < self.rows_end {
            return None;
        }
        let legend = given.unwrap_or(Legend::xsb());
        let rows = legend::Rows::gather(legend, input, line)?;
        // A sound tile board may begin with numbers of the legend.
        let numbers = tiles::Finder::default().find(input, line);
        if let Some(tiles) = numbers.filter(tiles::Numbers::is_sound) {
            self.rows_end = tiles.end;
            return None;
        }
        self.rows_end = rows.end;
        let (range, lines) = (rows.board(legend, input)?, rows.tokens(input));
        match given {
            Some(legend) => Some((range, read_lines(&lines, legend))),
            None => Some((range, signs::separated(&lines)?)),
        }
    }

    /// A board in the usual symbols. An error alone if its lines would be one, but have no walls.
    pub fn usual(
        &mut self,
        input: &mut Input<'_>,
        line: &Line,
        legend: Option<&Legend>,
    ) -> Option<Result<Found, ParseError>> {
        if line.whole.start < self.run_end {
            return None;
        }
        self.run_end = self.run.gather(input, line.clone());
        let lacks_walls = self.run.lacks_walls(input);
        let Some(range) = self.run.trim(input) else {
            return lacks_walls.then(|| Err(Cause::NoWalls.at(line.content.start)));
        };
        let lines = || Token::whole(input.text(range.clone())).lines();
        // The legend may give the other symbols another meaning too.
        let parsed = match legend.filter(|legend| legend.cell("#").is_some()) {
            Some(legend) => read_lines(&lines(), legend),
            None => (self.run.parse(input, &mut self.builder))
                .map_err(|error| evidence::with_hint(error, &lines())),
        };
        Some(Ok((range, parsed)))
    }
}

/// Makes an error of an open board that touches a line with a wall in it, which is likely its own
/// first or last row with other text beside it.
#[inline]
pub(super) fn check_edges(input: &mut Input<'_>, found: Found, above: Option<&Line>) -> Found {
    let is_alone = above.is_none() && input.bytes_from(found.0.end).starts_with(b"\n");
    if is_alone {
        found
    } else {
        check_touching(input, found, above)
    }
}

fn check_touching(input: &mut Input<'_>, found: Found, above: Option<&Line>) -> Found {
    let (range, Ok((map, _))) = &found else {
        return found;
    };
    let is_above = |line: &&Line| line.marks.has(Marks::WALL) && line.whole.end == range.start;
    let above = above.filter(is_above);
    let is_top = above.is_some_and(|line| line.text(input).ends_with(WALL));
    let below = input
        .line(range.end)
        .map(|line| (opens_with_wall(line), line.len()));
    let has_player = || map.cells().iter().any(|cell| cell.has_player());
    let (is_bottom, length) = below.unwrap_or_default();
    if !(is_top || is_bottom) || !has_player() || sense::is_closed(map) {
        return found;
    }
    let (side, offset) = if is_top {
        ("over", 0)
    } else {
        ("under", range.len())
    };
    let fault = format!(
        "this board is open, and the line {side} it may be a row with other text on it; give that row a line of its own"
    );
    let end = range.end + if is_bottom { length } else { 0 };
    (range.start..end, Err(Cause::Other(fault).at(offset)))
}

/// The shortest outer row.
const WALL: &str = "###";

pub(super) fn opens_with_wall(line: &str) -> bool {
    line.trim_start().starts_with(WALL)
}
