//! The shapes in which values hold the rows of a board.

use std::ops::Range;

use super::boards::{FLAT_TILES, Parsed, Scales, is_sound};
use super::pieces::number;
use super::{Find, Kind, Value, has_level, names};
use crate::error::Cause;
use crate::evidence::Sample;
use crate::formats::short;
use crate::syntax::legend::squares::{cell_named, stack};
use crate::syntax::legend::{Fit, Token, placed};
use crate::syntax::map_builder::MapBuilder;
use crate::syntax::source::SourceMap;
use crate::syntax::tile_text;
use crate::{Board, Cell, Legend};

/// What an item of a group may be a part of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    /// A string on one line.
    Line,
    /// A list of squares.
    Row,
    Other,
}

fn span(items: &[Value]) -> Range<usize> {
    let start = items.first().map_or(0, |first| first.range.start);
    start..items.last().map_or(0, |last| last.range.end).max(start)
}

fn token(value: &Value, base: usize) -> Token<'_> {
    Token {
        text: value.scalar().unwrap_or_default(),
        offset: value.range.start.saturating_sub(base),
    }
}

fn tokens(values: &[Value], base: usize) -> Vec<Token<'_>> {
    values.iter().map(|value| token(value, base)).collect()
}

/// The string that `value` is or is alone in, without the line ends around it, if it is one line.
pub(super) fn line(value: &Value) -> Option<Token<'_>> {
    let value = match value.scalars() {
        Some([only]) if only.string()?.len() > 2 => only,
        _ => value,
    };
    let text = value.string()?.trim_matches(['\n', '\r']);
    let offset = value.range.start;
    (!text.contains('\n')).then_some(Token { text, offset })
}

pub(super) fn shape(value: &Value, legend: &Legend) -> Shape {
    let is_square = |item: &&Value| match item.string() {
        Some(text) if text.len() > 2 => {
            !text.trim().is_empty() && (legend.is_one_square(text) || cell_named(text).is_some())
        }
        _ => true,
    };
    let is_long = |item: &Value| {
        item.scalar()
            .is_some_and(|text| text.len() >= "1 2/3 0".len())
    };
    match value.scalars() {
        _ if line(value).is_some() => Shape::Line,
        Some(items) if items.iter().any(|item| !is_square(&item) && is_long(item)) => Shape::Other,
        Some(items) if 2 * items.iter().filter(is_square).count() > items.len() => Shape::Row,
        _ => Shape::Other,
    }
}

/// Whether two items could be rows of one board by their keys: `rows[0] = ..` and `rows[1] = ..`,
/// or those of a list without brackets, whose name only the first has: `rows = "###", "#@#"`.
pub(super) fn are_alike(a: &Value, b: &Value, legend: &Legend) -> bool {
    let is_index = |item: &Value| item.name().parse::<usize>().is_ok();
    let is_first_row = || match line(a) {
        Some(line) => legend.fit(line.text) == Fit::Row,
        None => a.items().len() == b.items().len(),
    };
    a.name() == b.name() || (is_index(a) && is_index(b)) || (b.key.is_none() && is_first_row())
}

/// The rows of `value` if it is a grid, or a record of one, with offsets from `base`.
pub(super) fn grid_in<'a>(
    value: &'a Value,
    legend: &Legend,
    width: Option<usize>,
    base: usize,
) -> Option<Vec<Vec<Token<'a>>>> {
    let items = value.items();
    let are_all = |wanted| items.iter().all(|item| shape(item, legend) == wanted);
    let rebased = |line: Token<'a>| line.rebased(base);
    let rows = match &value.kind {
        Kind::Text(_) => legend.split(&token(value, base).lines()).ok()?,
        _ if shape(value, legend) == Shape::Row => match width.filter(|&width| width > 0) {
            Some(width) => items.chunks(width).map(|row| tokens(row, base)).collect(),
            None => folded(items, base)?,
        },
        _ if items.iter().any(|item| item.key.is_some()) => {
            let width = side(items, names::is_width).or(width);
            let mut grids = items
                .iter()
                .filter_map(|item| grid_in(item, legend, width, base));
            grids.next().filter(|_| grids.next().is_none())?
        }
        _ if are_all(Shape::Row) => items.iter().map(|row| tokens(row.items(), base)).collect(),
        _ if are_all(Shape::Line) => {
            let lines = items.iter().filter_map(line).map(rebased);
            legend.split(&Vec::from_iter(lines)).ok()?
        }
        _ => return None,
    };
    Some(rows).filter(|rows| rows.len() > 2 && rows.iter().any(|row| row.len() > 2))
}

/// The rows of a flat list that is written with equally many squares on each line.
fn folded(squares: &[Value], base: usize) -> Option<Vec<Vec<Token<'_>>>> {
    let lines = squares.chunk_by(|_, next| !next.starts_line);
    let rows = Vec::from_iter(lines.map(|line| tokens(line, base)));
    (rows.len() > 2 && rows.iter().all(|row| row.len() == rows[0].len())).then_some(rows)
}

/// The number under the first of `fields` whose key `is` a side's.
pub(super) fn side(fields: &[Value], is: fn(&str) -> bool) -> Option<usize> {
    let keyed = fields.iter().filter(|field| field.key.is_some());
    keyed.filter(|field| is(field.name())).find_map(number)
}

/// The board of a run of lists, unless some of them are whole tile boards by themselves.
pub(super) fn rows(run: &[Value], scales: Scales<'_>) -> Option<Find> {
    let range = span(run);
    let rows = Vec::from_iter(run.iter().map(|row| tokens(row.items(), range.start)));
    let parsed = scales.grid(&rows);
    let is_board = |row: &Vec<Token<'_>>| {
        row.len() >= FLAT_TILES && scales.strictly().flat(row, None).is_some()
    };
    let is_list = !parsed.as_ref().is_some_and(is_sound) && rows.iter().any(is_board);
    Some(Find::new(range, parsed.filter(|_| !is_list)?))
}

/// The error for a grid that has something else between its rows, so that no part passes for it.
pub(super) fn broken_grid(items: &[Value], shapes: &[Shape], scales: Scales<'_>) -> Option<Find> {
    let is_row = |&index: &usize| shapes[index] == Shape::Row && items[index].key.is_none();
    let rows = Vec::from_iter((0..items.len()).filter(is_row));
    let [above, _] = rows.array_windows().find(|[a, b]| a + 1 < *b)?;
    let weigh = |rows: &[usize]| {
        let rows = rows.iter().map(|&index| tokens(items[index].items(), 0));
        scales.strictly().grid(&Vec::from_iter(rows))
    };
    let first_part = weigh(&rows[..rows.partition_point(|row| row <= above)]);
    let is_broken = 2 * rows.len() > items.len()
        && !first_part.is_some_and(|parsed| is_sound(&parsed))
        && weigh(&rows).is_some();
    let fault = Cause::other("this stands among the rows of a board, but is not a row");
    is_broken.then(|| Find::fault(fault, items[above + 1].range.start))
}

/// One list of squares: a tile board, rows of a known `width`, or a level with a row on each line.
pub(super) fn flat(
    items: &[Value],
    base: usize,
    scales: Scales<'_>,
    width: Option<usize>,
) -> Option<Parsed> {
    let by_lines = folded(items, base).and_then(|rows| {
        // A long row may be wrapped too, but its lines do not close a level in.
        let is_level = Sample::new(&rows).is_some_and(|sample| sample.is_level());
        let parsed = scales.strictly().grid(&rows);
        parsed.filter(|parsed| is_level || is_sound(parsed))
    });
    by_lines.or_else(|| scales.flat(&tokens(items, base), width))
}

/// A grid with two values a square, one for the ground and one for what is on it, as Jumanji has.
pub(super) fn planes(rows: &[Value], base: usize, scales: Scales<'_>) -> Option<Parsed> {
    let width = rows.first()?.items().len();
    let is_pair = |square: &Value| square.scalars().is_some_and(|pair| pair.len() == 2);
    let is_row = |row: &Value| row.items().len() == width && row.items().iter().all(is_pair);
    if width.min(rows.len()) < 3 || !rows.iter().all(is_row) {
        return None;
    }
    let square = |pair: &Value| {
        let mut cells = pair
            .items()
            .iter()
            .map(|v| scales.legend?.cell(v.scalar()?));
        let cell = cells.try_fold(Cell::Floor, |under, cell| stack(under, cell?))?;
        Some(Token {
            text: placed(cell),
            offset: pair.range.start.saturating_sub(base),
        })
    };
    let row = |row: &Value| row.items().iter().map(square).collect();
    match rows.iter().map(row).collect::<Option<Vec<Vec<_>>>>() {
        Some(rows) => scales.strictly().grid(&rows),
        // A list of tall tile boards has this shape too.
        None if !scales.is_declared || rows.iter().any(|row| has_level(row, None)) => None,
        None => {
            let fault = "this has two planes, a value of each for a square; name the values of both, as --symbols jumanji does";
            Some(Err(Cause::other(fault).at(0)))
        }
    }
}

/// The tile board under a key such as `goal`, where even one that counts up is meant.
pub(super) fn goal(field: &Value, scales: Scales<'_>, width: Option<usize>) -> Option<Find> {
    field.key.as_ref().filter(|key| names::is_goal(&key.name))?;
    let scales = Scales {
        is_declared: true,
        ..scales
    };
    let parsed = match (field.string(), field.scalars()) {
        (Some(text), _) => {
            let board = text
                .parse()
                .ok()
                .or_else(|| tile_text::loose(text.lines(), width))?;
            Ok((Board::Tiles(board), SourceMap::default()))
        }
        (_, Some(squares)) => flat(squares, field.range.start, scales, width)?,
        _ => {
            let row = |row| Some(tokens(Value::scalars(row)?, field.range.start));
            scales.grid(&field.items().iter().map(row).collect::<Option<Vec<_>>>()?)?
        }
    };
    let is_goal = matches!(parsed, Ok((Board::Tiles(_), _))) && is_sound(&parsed);
    is_goal.then(|| Find {
        is_goal,
        ..Find::new(field.range.clone(), parsed)
    })
}

/// The board in a row's column `board`, and its index, if it is just as we write it, however odd.
pub(super) fn declared_cell(cells: &[Value], scales: Scales<'_>) -> Option<(usize, Find)> {
    let is_other_goal = |cell: &Value| cell.name() != "goal" && names::is_goal(cell.name());
    let index = cells.iter().position(|cell| cell.name() == "board")?;
    let text = cells[index].string()?;
    let (board, places) = short::parse(text, &mut MapBuilder::default()).ok()?;
    let mut ours = Vec::new();
    short::print(&board, &mut ours);
    let is_ours =
        ours == text.as_bytes() && scales.legend.is_none() && !cells.iter().any(is_other_goal);
    is_ours.then(|| {
        (
            index,
            Find::new(cells[index].range.clone(), Ok((board, places))),
        )
    })
}

/// The sound level that a few grids among `items` make when they are laid over each other, as the
/// ground and what stands on it, and their indices.
pub(super) fn layers(items: &[Value], scales: Scales<'_>) -> Option<(Vec<usize>, Find)> {
    const MAX_LAYERS: usize = 4;
    let (legend, width) = (scales.symbols(), side(items, names::is_width));
    let grid = |(index, item)| Some((index, grid_in(item, legend, width, span(items).start)?));
    let grids = items
        .iter()
        .enumerate()
        .filter_map(grid)
        .take(MAX_LAYERS + 1);
    let (indices, mut grids): (Vec<usize>, Vec<_>) = grids.unzip();
    let mut rows = grids
        .pop()
        .filter(|_| (2..=MAX_LAYERS).contains(&indices.len()))?;
    for grid in grids {
        (grid.len() == rows.len()).then_some(())?;
        for (row, other) in rows.iter_mut().zip(grid) {
            row.resize(
                row.len().max(other.len()),
                Token::whole(placed(Cell::Floor)),
            );
            for (square, over) in row.iter_mut().zip(other) {
                square.text = placed(stack(legend.cell(square.text)?, legend.cell(over.text)?)?);
            }
        }
    }
    let parsed = scales.strictly().grid(&rows).filter(is_sound)?;
    Some((indices, Find::new(span(items), parsed)))
}
