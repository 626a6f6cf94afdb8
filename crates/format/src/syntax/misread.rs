//! Signs that a board which can be read is not what its author meant.

use super::legend::squares::{exterior, inside};
use super::legend::{Guess, Legend, Token, is_spaced};
use super::source::SourceMap;
use crate::error::Cause;
use crate::{Cell, LegendError, Map, ParseError, Source, TileBoard, Warning, WarningKind};

/// The tallest board of one column that is not rather a table read square by square.
const MAX_COLUMN: usize = 8;

/// Whether walls close some squares in, and the player is not outside them.
pub(crate) fn is_closed(map: &Map) -> bool {
    let cells = map.cells();
    let exterior = exterior(map.width(), cells.len(), |at| cells[at] != Cell::Wall);
    let squares = || cells.iter().zip(&exterior);
    squares().any(|(&cell, &out)| cell != Cell::Wall && !out)
        && !squares().any(|(cell, &out)| cell.has_player() && out)
}

/// Whether there is one player, and there are boxes and as many goals.
pub(crate) fn counts_fit(cells: impl Iterator<Item = Cell> + Clone) -> bool {
    let count = |has: fn(Cell) -> bool| cells.clone().filter(|&cell| has(cell)).count();
    let boxes = count(Cell::has_box);
    count(Cell::has_player) == 1 && boxes > 0 && boxes == count(Cell::is_goal)
}

/// What there is to say of a `map` that was read from `source`.
#[inline]
pub(crate) fn warning(map: &Map, source: &Source) -> Option<Warning> {
    let warning = if !map.cells().contains(&Cell::Wall) {
        Warning::new(WarningKind::NoWalls, Cause::NoWalls.to_string())
    } else if map.width() == 1 && map.height() > MAX_COLUMN {
        let message = "this board is one square wide; each | or line end starts a new row";
        Warning::new(WarningKind::OneColumn, message)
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

/// Whether `row` has walls and nothing else, none of them side by side, as `# # #` and `#,#,#`.
#[inline]
pub(crate) fn opens_separated(row: &str) -> bool {
    !row.as_bytes().windows(2).any(|pair| pair == b"##")
        && row.bytes().all(|byte| b"#-_ \t,;".contains(&byte))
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
        top.text.trim().contains(['\t', ',', ';']) || (is_spaced(&block) && !is_packed());
    let has_piece = block.contains(['@', '+', '$']);
    (is_separated && has_piece).then(|| Legend::xsb().read_lines(rows))
}

/// Whether `board` repeats a few numbers many times, as a Sokoban level in numbers does.
pub(crate) fn is_numeric_grid(board: &TileBoard) -> bool {
    /// A legend has no more symbols.
    const MAX_DISTINCT: usize = 8;
    let mut distinct = Vec::new();
    for tile in board.tiles() {
        if !distinct.contains(tile) {
            distinct.push(*tile);
        }
        if distinct.len() > MAX_DISTINCT {
            return false;
        }
    }
    board.tiles().len() > MAX_DISTINCT && board.tiles().len() >= 2 * distinct.len()
}

/// The likeliest legend of a `board` that [is a numeric grid](is_numeric_grid).
pub(crate) fn guess_numbers(board: &TileBoard) -> Guess {
    let numbers = Vec::from_iter(board.tiles().iter().map(u16::to_string));
    let tokens = Vec::from_iter(numbers.iter().map(|text| Token { text, offset: 0 }));
    Guess::from_squares(&Vec::from_iter(
        tokens.chunks(board.width()).map(<[_]>::to_vec),
    ))
}

/// Adds `advice` on a legend to an `error` about one symbol.
pub(crate) fn with_advice(error: &ParseError, advice: &LegendError) -> ParseError {
    let words = format!("{error}. If that is no typo, {advice}");
    Cause::other(words).at(error.offset())
}
