//! Pieces that a record keeps as coordinates, beside its grid or in the place of one.

use super::boards::{Parsed, Scales, is_sound};
use super::{Value, names};
use crate::error::Cause;
use crate::evidence::Sample;
use crate::syntax::legend::squares::stack;
use crate::syntax::legend::{Token, placed};
use crate::{Board, Cell, Legend, Map, Point};

/// The places of the pieces, as they are written.
#[derive(Default)]
pub(super) struct Pieces {
    marks: Vec<(Cell, [usize; 2])>,
    /// Whether any place is a bare pair, which does not say if its row or its column comes first.
    has_pairs: bool,
    /// The indices of the fields that gave them, in order.
    pub fields: Vec<usize>,
}

/// How coordinates count.
#[derive(Clone, Copy)]
struct Axes {
    is_row_first: bool,
    origin: usize,
}

pub(super) fn number(value: &Value) -> Option<usize> {
    let text = value.scalar()?.trim();
    text.strip_suffix(".0").unwrap_or(text).parse().ok()
}

/// The place that fields such as `x` and `y`, or `row` and `col`, give.
fn named_point<'a>(fields: impl Iterator<Item = &'a Value> + Clone) -> Option<[usize; 2]> {
    let on = |axis| {
        let is_on = |field: &&Value| names::axis(field.name()) == Some(axis);
        number(fields.clone().find(is_on)?)
    };
    Some([on(0)?, on(1)?])
}

impl Pieces {
    /// `None` unless the record with these `fields` places a player or boxes.
    pub fn gather(fields: &[Value]) -> Option<Self> {
        let mut pieces = Self::default();
        let mut loose_axes = Vec::new();
        for (index, field) in fields.iter().enumerate().filter(|(_, f)| f.key.is_some()) {
            let before = pieces.marks.len();
            let is_taken = match names::piece(field.name()) {
                Some(Cell::Player) if number(field).is_some() => {
                    loose_axes.push(field);
                    names::axis(field.name()).is_some()
                }
                Some(cell) => pieces.add(cell, field) || pieces.add_all(cell, field.items()),
                None => pieces.add_things(field.items()),
            };
            pieces.fields.extend(is_taken.then_some(index));
            pieces
                .marks
                .truncate(if is_taken { usize::MAX } else { before });
        }
        let player = named_point(loose_axes.into_iter());
        pieces.marks.extend(player.map(|at| (Cell::Player, at)));
        let moves = |&(cell, _): &(Cell, _)| matches!(cell, Cell::Player | Cell::Box);
        pieces.marks.iter().any(moves).then_some(pieces)
    }

    /// Adds a piece at `place`, which is `[3, 1]`, `{x: 3, y: 1}` or a record that has one of those.
    fn add(&mut self, cell: Cell, place: &Value) -> bool {
        let point = match place.scalars() {
            Some([a, b]) => number(a).zip(number(b)).map(<[usize; 2]>::from),
            _ => named_point(place.items().iter()),
        };
        self.has_pairs |= point.is_some() && place.scalars().is_some();
        self.marks.extend(point.map(|point| (cell, point)));
        let is_place = |field: &&Value| field.name().to_ascii_lowercase().starts_with("pos");
        let inner = || place.items().iter().find(is_place);
        point.is_some() || inner().is_some_and(|inner| self.add(cell, inner))
    }

    fn add_all(&mut self, cell: Cell, places: &[Value]) -> bool {
        let is_list = !places.is_empty() && (cell != Cell::Player || places.len() == 1);
        is_list && places.iter().all(|place| self.add(cell, place))
    }

    /// Adds records that each say what they are, as `{type: "box", x: 3, y: 1}` does.
    fn add_things(&mut self, things: &[Value]) -> bool {
        let kind = |field: &Value| match field.name() {
            "type" | "kind" | "group" => names::piece(field.scalar()?),
            _ => None,
        };
        let mut add = |thing: &Value| {
            let cell = thing.items().iter().find_map(kind);
            cell.is_some_and(|cell| self.add(cell, thing))
        };
        !things.is_empty() && things.iter().all(&mut add)
    }

    /// The board that they make with the grid of `rows`. `None` if that has its own pieces.
    pub fn on_grid(&self, rows: &[Vec<Token<'_>>], scales: Scales<'_>) -> Option<Parsed> {
        let cell = |token: &Token<'_>| scales.symbols().cell(token.text);
        let is_known = rows.iter().flatten().all(|token| cell(token).is_some());
        let sample = Sample::new(rows).filter(|_| !is_known);
        let is_drawn = |piece: Cell| {
            let mut cells = rows.iter().flatten().filter_map(cell);
            cells.any(|cell| cell != Cell::Floor && stack(cell, piece) == Some(cell))
        };
        let drawn = Cell::ALL.map(|piece| is_known && piece != Cell::Wall && is_drawn(piece));
        let marks = self.marks.iter().filter(|(cell, _)| !drawn[*cell as usize]);
        let marks = Vec::from_iter(marks.copied());
        if marks.is_empty() || sample.as_ref().is_some_and(Sample::is_playable) {
            return None;
        }
        let wall = sample.as_ref().and_then(Sample::frame);
        let under = |token: &Token<'_>| match is_known {
            true => cell(token),
            false if wall == Some(token.text) => Some(Cell::Wall),
            false => Some(cell(token).unwrap_or(Cell::Floor)),
        };
        self.settle(|axes| {
            let rows = overlay(rows, &marks, axes, under)?;
            let unknown = || (!is_known).then(|| scales.unknown(&rows, true))?;
            scales.strictly().grid(&rows).or_else(unknown)
        })
    }

    /// The board that they make by themselves, within walls of their own or the sides of `size`.
    pub fn alone(&self, size: Option<(usize, usize)>) -> Option<Parsed> {
        let has = |wanted| self.marks.iter().any(|&(cell, _)| cell == wanted);
        if !(has(Cell::Box) && has(Cell::Goal) && (has(Cell::Wall) || size.is_some())) {
            return None;
        }
        let bounded = "floor=-".parse::<Legend>().ok().filter(|_| size.is_some());
        let scales = Scales {
            legend: bounded.as_ref(),
            is_declared: true,
        };
        let side = 1 + self.marks.iter().flat_map(|(_, at)| *at).max()?;
        let (width, height) = size.unwrap_or((side, side));
        if width.max(height) > Map::MAX_SIDE {
            return None;
        }
        let floor = Token {
            text: "-",
            offset: 0,
        };
        let rows = vec![vec![floor; width]; height];
        let under = |token: &Token<'_>| scales.symbols().cell(token.text);
        self.settle(|axes| {
            scales
                .grid(&overlay(&rows, &self.marks, axes, under)?)
                .filter(is_sound)
        })
    }

    /// Tries each way to count. Counting from 0 and as the axes are named comes first, and a board
    /// that bare pairs leave in doubt is an error.
    fn settle(&self, read: impl Fn(Axes) -> Option<Parsed>) -> Option<Parsed> {
        let mut fallback = None;
        for origin in [0, 1] {
            let both = [false, true].map(|is_row_first| {
                read(Axes {
                    is_row_first,
                    origin,
                })
            });
            let (mut sound, rest): (Vec<_>, Vec<_>) =
                both.into_iter().flatten().partition(is_sound);
            if self.has_pairs && sound.len() == 2 {
                sound.sort_by_key(has_stuck_box);
                let is_clear = has_stuck_box(&sound[1]) && !has_stuck_box(&sound[0]);
                let boards = sound.iter().flatten().map(|(board, _)| board);
                if !is_clear && !boards.clone().eq(boards.rev()) {
                    let doubt = "these coordinates fit both as [x, y] and as [row, column]; write {x: .., y: ..}";
                    return Some(Err(Cause::other(doubt).at(0)));
                }
            }
            if !sound.is_empty() {
                return sound.into_iter().next();
            }
            fallback = fallback.or(rest.into_iter().next());
        }
        let misfit =
            "the pieces of this level are not on its floor, however their coordinates count";
        let is_certain = |parsed: &Parsed| parsed.is_err() || !self.has_pairs;
        let misfit = || Some(Err(Cause::other(misfit).at(0)));
        fallback.filter(is_certain).or_else(misfit)
    }
}

/// `rows` with the `marks` on them. `None` if one is off the grid, or cannot share its square.
fn overlay<'a>(
    rows: &[Vec<Token<'a>>],
    marks: &[(Cell, [usize; 2])],
    axes: Axes,
    under: impl Fn(&Token<'_>) -> Option<Cell>,
) -> Option<Vec<Vec<Token<'a>>>> {
    let mut rows = rows.to_vec();
    for &(cell, [a, b]) in marks {
        let (x, y) = if axes.is_row_first { (b, a) } else { (a, b) };
        let row = rows.get_mut(y.checked_sub(axes.origin)?)?;
        let square = row.get_mut(x.checked_sub(axes.origin)?)?;
        square.text = placed(stack(under(square)?, cell)?);
    }
    Some(rows)
}

/// Whether a box that is on no goal stands in a corner, where no author would put it.
fn has_stuck_box(parsed: &Parsed) -> bool {
    let Ok((Board::Sokoban(map), _)) = parsed else {
        return false;
    };
    let is_wall = |x, y| map.get(Point::new(x, y)) == Some(Cell::Wall);
    let mut squares = map.cells().iter().enumerate();
    squares.any(|(at, &cell)| {
        let (x, y) = (at % map.width(), at / map.width());
        cell == Cell::Box
            && (is_wall(x.wrapping_sub(1), y) || is_wall(x + 1, y))
            && (is_wall(x, y.wrapping_sub(1)) || is_wall(x, y + 1))
    })
}
