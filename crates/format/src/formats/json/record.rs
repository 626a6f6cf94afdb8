//! Reading an object as a level. A key is ours only if its value is of the kind that we write.

use std::borrow::Cow;

use serde_json::value::RawValue;

use super::write::kind;
use crate::error::Cause;
use crate::evidence::{self, sense, signs};
use crate::formats::spec::Reading;
use crate::syntax::json::{Fields, Text, cast, nested_beyond};
use crate::syntax::legend::Token;
use crate::syntax::map_builder::MapBuilder;
use crate::syntax::source::{SourceMap, offset_in};
use crate::syntax::tile_text::{self, Word};
use crate::tree::names;
use crate::{
    Board, Collection, Fact, Level, MAX_DEPTH, Map, ParseError, Part, Point, SizeError,
    StoredSolution, TileBoard, Warning, WarningKind,
};

type Parsed<T> = Result<(T, SourceMap), ParseError>;

#[derive(Default)]
pub(super) struct RecordReader {
    builder: MapBuilder,
    /// The collection of the last header that was not on the first level, as in joined files.
    later_collection: Option<Collection>,
}

impl RecordReader {
    /// The level in the object that has these `fields` and starts `text`. `None` if it has neither
    /// `map` nor `tiles` as we write them.
    pub fn read(
        &mut self,
        text: &str,
        fields: &Fields<'_>,
        cx: &mut Reading,
    ) -> Option<Parsed<Level>> {
        // A record that says its kind is taken at its word, however odd its board.
        let is_labelled = is_labelled(fields);
        let is_sokoban = |tiles: &Parsed<TileBoard>| {
            tiles
                .as_ref()
                .is_ok_and(|(board, _)| sense::is_numeric_grid(board))
        };
        let map = fields
            .get("map")
            .and_then(|v| self.map(text, v, is_labelled, cx));
        let tiles = fields.get("tiles").and_then(|v| tile_board(text, v, None));
        let tiles = tiles.filter(|tiles| is_labelled || !is_sokoban(tiles));
        let parsed = match (map, tiles) {
            (Some(map), None) => map,
            (None, Some(tiles)) => tiles.map(|(board, places)| (board.into(), places)),
            (Some(_), Some(_)) => Err(no_board()),
            (None, None) => return None,
        };
        // Another program's record may keep its pieces, its width or its goal under keys of its own.
        let has_key = |is: fn(&str) -> bool| fields.iter().any(|(key, _)| is(key));
        let needs_more = || match &parsed {
            Ok((Board::Tiles(_), _)) => has_key(|key| key != "goal" && names::is_goal(key)),
            Ok((Board::Sokoban(map), _)) if sense::counts_fit(map.cells().iter().copied()) => false,
            Ok(_) => has_key(|key| names::piece(key).is_some()),
            Err(_) => has_key(|key| names::piece(key).is_some() || names::is_width(key)),
        };
        if !is_labelled && needs_more() {
            return None;
        }
        Some(parsed.and_then(|(board, places)| Ok((self.level(board, text, fields, cx)?, places))))
    }

    fn map(
        &mut self,
        text: &str,
        value: &RawValue,
        is_labelled: bool,
        cx: &Reading,
    ) -> Option<Parsed<Board>> {
        let strings: Vec<Text<'_>> = cast(value)?;
        // A row with escapes is no slice of the text, so it stands at the start of the list.
        let rows = strings.iter().map(|Text(row)| Token {
            text: row,
            offset: match row {
                Cow::Borrowed(row) => offset_in(text, row),
                Cow::Owned(_) => offset_in(text, value.get()),
            },
        });
        let rows: Vec<Token<'_>> = rows.collect();
        let parsed = match &cx.legend {
            Some(legend) => {
                (legend.split(&rows)).and_then(|rows| evidence::read_map(&rows, Some(legend)))
            }
            None if !is_labelled && let Some(parsed) = signs::separated(&rows) => parsed,
            None => self
                .usual_map(&rows)
                .map_err(|error| evidence::with_hint(error, &rows)),
        };
        Some(parsed.map(|(map, places)| (map.into(), places)))
    }

    fn usual_map(&mut self, rows: &[Token<'_>]) -> Parsed<Map> {
        self.builder.clear();
        for row in rows {
            self.builder.push_row(row.text, row.offset)?;
        }
        self.builder.finish()
    }

    fn level(
        &mut self,
        board: Board,
        text: &str,
        fields: &Fields<'_>,
        cx: &mut Reading,
    ) -> Result<Level, ParseError> {
        let (mut level, mut header) = (Level::new(board), None);
        let (mut repeated, mut facts) = (0, Vec::new());
        let mut keep = |level: &mut Level, key: &str, value: &RawValue| {
            // The record and its `extra` will be around the value.
            if let Some(inner) = nested_beyond(value, MAX_DEPTH - 2) {
                let offset = offset_in(text, inner.get());
                return Err(Cause::Depth("JSON arrays and objects").at(offset));
            }
            repeated += usize::from(level.extra.replace(key, value));
            Ok(())
        };
        for (key, value) in fields.iter() {
            match key {
                "extra" if let Some(extra) = cast::<Fields<'_>>(value) => {
                    let mut extra = extra.iter();
                    extra.try_for_each(|(key, value)| keep(&mut level, key, value))?;
                }
                "collection" if let Some(found) = collection(value, cx) => header = Some(found),
                _ if let Some(fact) = fact(key, value, fields) => facts.push(fact),
                _ if take(&mut level, key, value, cx) => {}
                _ => keep(&mut level, key, value)?,
            }
        }
        cx.losses.add(Part::JsonKey, repeated);
        facts.iter().for_each(|fact| level.set_fact(fact));
        if level.title.is_none() {
            let others = fields
                .iter()
                .filter(|(key, _)| level.extra.get(key).is_some());
            let titles = others
                .filter_map(|(key, value)| Some((names::title_rank(key)?, cast::<String>(value)?)));
            level.title = titles.min().map(|(_, title)| title);
        }
        self.join(&mut level, header, cx);
        Ok(level)
    }

    /// A reader has one collection. The levels of any later one carry it themselves.
    fn join(&mut self, level: &mut Level, header: Option<Collection>, cx: &mut Reading) {
        let current = self.later_collection.as_ref().unwrap_or(&cx.collection);
        let header = header.filter(|header| header != current);
        let is_first = header.is_some();
        match header {
            Some(header) if cx.count == 0 => cx.collection = header,
            Some(header) => self.later_collection = Some(header),
            None => {}
        }
        if let Some(later) = &self.later_collection {
            level.inherit(later, is_first);
        }
    }
}

/// Files the keys that are ours of a `level` that was found in a tree, and has all in its `extra`.
pub(crate) fn adopt_keys(level: &mut Level, cx: &mut Reading) {
    let value = |level: &Level, key| RawValue::from_string(level.extra.get(key)?.into()).ok();
    for key in ["solution", "solutions", "goal", "notes", "kind", "id"] {
        if value(level, key).is_some_and(|value| take(level, key, &value, cx)) {
            level.extra.remove(key);
        }
    }
    if let Some(extra) = value(level, "extra")
        && let Some(fields) = cast::<Fields<'_>>(&extra)
    {
        level.extra.remove("extra");
        let repeated = fields
            .iter()
            .filter(|(key, value)| level.extra.replace(key, value));
        cx.losses.add(Part::JsonKey, repeated.count());
    }
}

pub(super) fn no_board() -> ParseError {
    Cause::Json("a level has either \"map\" or \"tiles\"".into()).at(0)
}

fn is_labelled(fields: &Fields<'_>) -> bool {
    (fields.get("kind")).is_some_and(|kind| matches!(kind.get(), "\"sokoban\"" | "\"tiles\""))
}

/// The fact under one of `fields`. In a record that does not say its kind, the key is its owner's.
fn fact(key: &str, value: &RawValue, fields: &Fields<'_>) -> Option<Fact> {
    let fact = match key {
        "dead_squares" => {
            let squares = cast::<Vec<[usize; 2]>>(value)?.into_iter();
            Fact::DeadSquares(squares.map(|[x, y]| Point::new(x, y)).collect())
        }
        _ => Fact::in_field(key, value.get(), |key| fields.get(key).is_some())?,
    };
    is_labelled(fields).then_some(fact)
}

/// Files a key in `level`, if it is ours.
fn take(level: &mut Level, key: &str, value: &RawValue, cx: &mut Reading) -> bool {
    let is = |ours: &str| cast(value).is_some_and(|Text(text)| text == ours);
    match (key, &level.board) {
        ("map", Board::Sokoban(_)) | ("tiles", Board::Tiles(_)) => {}
        ("kind", board) => return is(kind(board)),
        ("id", board) => return is(&board.id()),
        ("width", board) => return cast(value) == Some(board.width()),
        ("height", board) => return cast(value) == Some(board.height()),
        ("title", _) if let Some(title) = cast(value) => level.title = title,
        ("author", _) if let Some(author) = cast(value) => level.author = author,
        ("notes", _) if let Some(notes) = cast(value) => level.notes = notes,
        ("map" | "tiles" | "goal" | "collection", _) if value.get() == "null" => {}
        ("goal", Board::Tiles(board)) => {
            level.goal = goal(value, board);
            if level.goal.is_none() {
                let message = "this \"goal\" is not a tile board, so it is not the level's goal";
                let warning = Warning::new(WarningKind::Ignored, message);
                cx.warnings.push(warning.in_level(cx.count + 1));
                return false;
            }
        }
        ("solution", _) if value.get() != "null" => level.solutions.push(StoredSolution {
            is_own: true,
            ..solution(value, cx)
        }),
        ("solutions", _) if let Some(items) = cast::<Vec<&RawValue>>(value) => {
            let solutions = items.into_iter().map(|item| solution(item, cx));
            level.solutions.extend(solutions);
        }
        _ => return false,
    }
    true
}

/// Any value is kept as moves, a string as it is and the rest as JSON. A replay will judge them.
fn solution(value: &RawValue, cx: &mut Reading) -> StoredSolution {
    let moves = |value: &RawValue| {
        cast::<String>(value).unwrap_or_else(|| value.get().lines().map(str::trim).collect())
    };
    // In an answer of `solve`, `moves` is a count and `solution` has them.
    let listed = |(key, value): &(&str, &RawValue)| {
        matches!(*key, "moves" | "solution") && cast::<u64>(value).is_none()
    };
    let fields = cast::<Fields<'_>>(value).unwrap_or(Fields(Vec::new()));
    let Some((moves_key, listed)) = fields.iter().find(listed) else {
        return StoredSolution::new(moves(value));
    };
    let mut solution = StoredSolution::new(moves(listed));
    for (key, value) in fields.iter().filter(|&(key, _)| key != moves_key) {
        match key {
            "title" if let Some(title) = cast(value) => solution.title = title,
            "notes" if let Some(notes) = cast(value) => solution.notes = notes,
            _ => cx.losses.add(Part::JsonKey, 1),
        }
    }
    solution
}

fn collection(value: &RawValue, cx: &mut Reading) -> Option<Collection> {
    let mut collection = Collection::default();
    for (key, value) in cast::<Fields<'_>>(value)?.iter() {
        match key {
            "title" if let Some(title) = cast(value) => collection.title = title,
            "author" if let Some(author) = cast(value) => collection.author = author,
            "notes" if let Some(notes) = cast::<Vec<_>>(value) => collection.notes = notes.into(),
            _ => cx.losses.add(Part::JsonKey, 1),
        }
    }
    Some(collection)
}

fn goal(value: &RawValue, board: &TileBoard) -> Option<TileBoard> {
    match cast::<String>(value) {
        Some(text) => text.parse().ok(),
        None => Some(tile_board(value.get(), value, Some(board.width()))?.ok()?.0),
    }
}

/// The board in `value`, a part of `text`: rows of numbers, or one list of them in rows of `width`
/// or in a square.
fn tile_board(text: &str, value: &RawValue, width: Option<usize>) -> Option<Parsed<TileBoard>> {
    let start = offset_in(text, value.get());
    let mut rows: Vec<Vec<&RawValue>> = cast(value).or_else(|| Some(vec![cast(value)?]))?;
    if rows
        .iter()
        .flatten()
        .any(|tile| tile.get().starts_with(['"', '[', '{']))
    {
        return None;
    }
    if let [all] = rows.as_slice() {
        let width = width.unwrap_or(all.len().isqrt().max(1));
        if width * width != all.len() && width == all.len().isqrt() {
            let words = format!("{} tiles do not make a square; write rows", all.len());
            return Some(Err(Cause::Json(words).at(start)));
        }
        rows = all.chunks(width).map(<[_]>::to_vec).collect();
    }
    if rows.iter().map(Vec::len).fold(rows.len(), usize::max) > *TileBoard::SIDES.end() {
        return Some(Err(Cause::from(SizeError::TileSide).at(start)));
    }
    let word = |tile: &&RawValue| Word {
        tile: match tile.get() {
            "null" => Some(0),
            number => number.parse().ok(),
        },
        offset: offset_in(text, tile.get()),
    };
    let words = rows.iter().map(|row| row.iter().map(word).collect());
    Some(tile_text::board(&words.collect::<Vec<_>>()))
}
