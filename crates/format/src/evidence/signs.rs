//! Signs that a board which can be read is not what its author meant.

use super::sense::is_closed;
use crate::error::Cause;
use crate::syntax::legend::squares::inside;
use crate::syntax::legend::{Token, is_spaced};
use crate::syntax::source::SourceMap;
use crate::{Cell, Legend, Map, ParseError, Source, Warning, WarningKind};

/// The tallest board of one column that is not rather a table read square by square.
const MAX_COLUMN: usize = 8;

/// What there is to say of a `map` that was read from `source`.
#[inline]
pub(crate) fn warning(map: &Map, source: &Source) -> Option<Warning> {
    let warning = if !map.cells().contains(&Cell::Wall) {
        Warning::new(WarningKind::NoWalls, Cause::NoWalls.to_string())
    } else if map.width() == 1 && map.height() > MAX_COLUMN {
        let message = "this board is one square wide; each | or line end starts a new row";
        Warning::new(WarningKind::OneColumn, message)
    } else if has_stars_for_boxes(map) {
        let message = "every box is on a goal, and as many goals are bare; if * is a plain box here, give --symbols 'xsb,box=*'";
        Warning::new(WarningKind::UnknownSymbols, message)
    } else {
        let indent = lost_indent(map)?;
        let spaces = if indent == 1 { "space" } else { "spaces" };
        let message = format!(
            "the first row has likely lost its indent: the wall is open, and {indent} {spaces} before this row would close it"
        );
        Warning::new(WarningKind::LostIndent, message)
    };
    Some(warning.at(source.start()))
}

#[inline]
fn has_stars_for_boxes(map: &Map) -> bool {
    let count = |wanted| map.cells().iter().filter(|&&cell| cell == wanted).count();
    // With no early end, this takes many squares at a time.
    let has = |wanted| (map.cells().iter()).fold(false, |has, &cell| has | (cell == wanted));
    !has(Cell::Box) && has(Cell::Goal) && count(Cell::Goal) == count(Cell::BoxOnGoal)
}

/// How far the first row must move to close a board that is open at the top. Trimming a board's
/// text takes the indent of that row alone.
#[inline]
fn lost_indent(map: &Map) -> Option<usize> {
    let width = map.width();
    let (top, below) = map.cells().split_at(width);
    if top[0] == Cell::Floor || top[width - 1] != Cell::Floor {
        return None;
    }
    let second = below.get(..width)?;
    let is_wall = |cell: &Cell| *cell == Cell::Wall;
    let mut between_walls = second.iter().position(is_wall)?..second.iter().rposition(is_wall)?;
    if !between_walls.any(|x| !is_wall(&second[x]) && !is_wall(&top[x])) {
        return None;
    }
    let roofed = Map::new(width, [&vec![Cell::Wall; width], below].concat()).ok()?;
    let inside = inside(width, roofed.cells());
    let gaps = Vec::from_iter((0..width).filter(|x| inside[width + x]));
    let covers = |indent: usize| {
        let over = |x: &usize| x.checked_sub(indent).map(|x| &top[x]);
        gaps.iter().all(|x| over(x).is_some_and(is_wall))
    };
    let has_player = roofed.cells().iter().any(|cell| cell.has_player());
    if !has_player || covers(0) || !is_closed(&roofed) {
        return None;
    }
    // A row that also has the corner on its left is the likeliest.
    (1..gaps[0])
        .rev()
        .chain([gaps[0]])
        .find(|&indent| covers(indent))
}

/// Whether `row` has walls and nothing else, none of them side by side, as `# # #`, `#,#,#` and `|#|#|#|`.
#[inline]
pub(crate) fn opens_separated(row: &str) -> bool {
    !row.as_bytes().windows(2).any(|pair| pair == b"##")
        && row
            .bytes()
            .all(|byte| b"#-_ \t,;".contains(&byte) || (byte == b'|' && row.starts_with('|')))
        && row.matches('#').count() > 2
}

/// The board in `rows`, if they have the usual symbols with something between the squares.
pub(crate) fn separated(rows: &[Token<'_>]) -> Option<Result<(Map, SourceMap), ParseError>> {
    let top = rows
        .first()
        .filter(|top| rows.len() > 2 && opens_separated(top.text))?;
    let block = Vec::from_iter(rows.iter().map(|row| row.text)).join("\n");
    // Walls that only meet at their corners look the same, but they close the board.
    let is_packed = || block.parse().is_ok_and(|map| is_closed(&map));
    let is_separated =
        top.text.trim().contains(['\t', ',', ';', '|']) || (is_spaced(&block) && !is_packed());
    let has_piece = block.contains(['@', '+', '$']);
    (is_separated && has_piece).then(|| super::read_map(&Legend::xsb().split(rows)?, None))
}
