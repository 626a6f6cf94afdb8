//! Weighing rows of squares as a board of either puzzle.

use crate::error::Cause;
use crate::evidence::{self, Sample, Unknown, sense};
use crate::syntax::legend::{Fit, Token};
use crate::syntax::map_builder::{MapBuilder, XSB};
use crate::syntax::source::SourceMap;
use crate::syntax::tile_text::{self, Word};
use crate::{Board, Cell, Legend, Map, ParseError, SizeError, TileBoard};

/// The fewest tiles of a list that is taken for a board wherever it stands.
pub(super) const FLAT_TILES: usize = 9;

pub(super) type Parsed = Result<(Board, SourceMap), ParseError>;

/// Each method gives `None` for what is not meant as a board, and an error for a bad one.
#[derive(Clone, Copy)]
pub(super) struct Scales<'a> {
    pub legend: Option<&'a Legend>,
    /// Whether the rows can only be meant as a board, so that they need make no sense.
    pub is_declared: bool,
}

fn tile(token: &Token<'_>) -> Word {
    let text = token.text.trim();
    let is_whole = |number: &f32| number.fract() == 0.0 && (0.0..=65535.0).contains(number);
    let whole = || text.parse().ok().filter(is_whole).map(|n| n as u16);
    Word {
        tile: tile_text::tile(text).or_else(whole),
        offset: token.offset,
    }
}

/// Whether `parsed` is a board with no slip.
pub(super) fn is_sound(parsed: &Parsed) -> bool {
    matches!(parsed, Ok((board, _)) if sense::is_sound_board(board))
}

impl<'a> Scales<'a> {
    pub fn symbols(self) -> &'a Legend {
        self.legend.unwrap_or(Legend::xsb())
    }

    /// For what stands in other text.
    pub fn strictly(self) -> Self {
        Self {
            is_declared: false,
            ..self
        }
    }

    /// Rows, each a list of squares.
    pub fn grid(self, rows: &[Vec<Token<'_>>]) -> Option<Parsed> {
        let width = rows.iter().map(Vec::len).max()?;
        // Lists of directions and of coordinates are narrow.
        let is_wide = self.is_declared || width.min(rows.len()) > 2;
        let words = Vec::from_iter(rows.iter().map(|row| Vec::from_iter(row.iter().map(tile))));
        let tiles = self.tiles(&words);
        if !is_wide || tiles.as_ref().is_some_and(is_sound) {
            return tiles;
        }
        let unknown = || self.unknown(rows, self.is_declared);
        self.sokoban(rows).or(tiles).or_else(unknown)
    }

    /// One list of squares, in rows of `width` or else in a square.
    pub fn flat(self, squares: &[Token<'_>], width: Option<usize>) -> Option<Parsed> {
        let count = squares.len();
        let width = width.filter(|&width| width > 1 && count.is_multiple_of(width));
        if let Some(width) = width.filter(|&width| count > width) {
            return self.grid(&Vec::from_iter(squares.chunks(width).map(<[_]>::to_vec)));
        }
        let side = count.isqrt();
        if count == 0 || (!self.is_declared && (count < FLAT_TILES || side * side != count)) {
            return None;
        }
        let words: Vec<Word> = squares.iter().map(tile).collect();
        if side * side != count {
            let fault = format!("{count} tiles do not make a square; write an array of rows");
            let are_tiles = words.iter().all(|word| word.tile.is_some());
            return are_tiles.then(|| Err(Cause::Other(fault).at(0)));
        }
        let parsed = self.tiles(&Vec::from_iter(words.chunks(side).map(<[_]>::to_vec)));
        parsed.filter(|parsed| self.is_declared || is_sound(parsed))
    }

    /// Rows, each a string or a line of one.
    pub fn lines(self, lines: &[Token<'_>]) -> Option<Parsed> {
        let fits = |line: &Token<'_>| self.symbols().fit(line.text) != Fit::No;
        match self.symbols().split(lines) {
            Ok(rows) if let Some(parsed) = self.sokoban(&rows) => return Some(parsed),
            Err(error) if lines.len() > 2 && lines.iter().all(fits) => return Some(Err(error)),
            _ => {}
        }
        let tiles = || {
            let rows = lines.iter().map(|l| tile_text::rows_at(l.text, l.offset));
            self.strictly().tiles(&Vec::from_iter(rows.flatten()))
        };
        let are_numbers = lines.iter().all(|line| tile_text::resembles(line.text));
        let tiles = are_numbers.then(tiles).flatten();
        tiles
            .or_else(|| Some(Ok(loose_tiles(lines, None)?)))
            .or_else(|| self.unknown(&Legend::split_unknown(lines)?, false))
    }

    /// A whole board on one line: `5#|#@$.#|5#`, `1 2 3/4 5 6/7 0 8`, or rows of `width` run together.
    pub fn line(self, line: Token<'_>, width: Option<usize>) -> Option<Parsed> {
        if line.text.len() < "1 2/3 0".len() {
            return None;
        }
        if let Some(tiles) = loose_tiles(&[line], width) {
            return Some(Ok(tiles));
        }
        let strictly = self.strictly();
        if !line.text.contains('|') && !line.text.contains("\\n") {
            let squares = width.and_then(|_| self.symbols().split(&[line]).ok()?.pop());
            return strictly.flat(&squares?, width);
        }
        if self.legend.is_none()
            && let Ok((map, places)) = MapBuilder::default().parse(line.text, &XSB)
        {
            let has = |is: fn(Cell) -> bool| map.cells().iter().copied().any(is);
            let is_meant = map.height() > 1 && has(Cell::has_player) && has(Cell::has_box);
            let flaw = sense::flaw(&map).map(|flaw| flaw.at(line.offset));
            return is_meant.then(|| flaw.map_or(Ok((map.into(), places)), Err));
        }
        strictly.lines(&line.split('|'))
    }

    fn sokoban(self, rows: &[Vec<Token<'_>>]) -> Option<Parsed> {
        let (mut drawn, mut strangers, mut has) = (0, 0, [false; 4]);
        for token in rows.iter().flatten() {
            let Some(cell) = self.symbols().cell(token.text) else {
                strangers += 1;
                continue;
            };
            drawn += usize::from(cell != Cell::Floor);
            has[0] |= cell == Cell::Wall;
            has[1] |= cell.is_goal();
            has[2] |= cell.has_box();
            has[3] |= cell.has_player();
        }
        let kinds = has.iter().filter(|&&has| has).count();
        let is_wide = rows.iter().any(|row| row.len() > 2);
        let is_room = has[0] && rows.len() > 2;
        let is_meant = (kinds > 0 && self.is_declared)
            || (is_wide && (is_room || (kinds > 2 && rows.len() > 1)));
        if !is_meant || drawn < 2 * strangers {
            return None;
        }
        let read = evidence::read_map(rows, self.legend);
        // Walls alone are a picture, unless they close a room in.
        let is_picture = |(map, _): &(Map, SourceMap)| !sense::is_closed(map);
        if kinds == 1 && !self.is_declared && read.as_ref().is_ok_and(is_picture) {
            return None;
        }
        Some(read.and_then(|(map, places)| {
            if !self.is_declared {
                evidence::check_found(&map, rows)?;
            }
            Ok((map.into(), places))
        }))
    }

    fn tiles(self, rows: &[Vec<Word>]) -> Option<Parsed> {
        let count: usize = rows.iter().map(Vec::len).sum();
        let mut tiles: Vec<u16> = rows.iter().flatten().filter_map(|word| word.tile).collect();
        let (are_numbers, counts_up) = (tiles.len() == count, tiles.is_sorted());
        tiles.sort_unstable();
        tiles.dedup();
        let (least, most) = (usize::from(*tiles.first()?), usize::from(*tiles.last()?));
        // A Sokoban grid repeats a few numbers many times, and in code many lists count up.
        let is_meant = if self.is_declared {
            2 * tiles.len() > count || (count < FLAT_TILES && are_numbers)
        } else {
            let slips = usize::from(count >= FLAT_TILES);
            let is_grid = rows.len() > 1 && count > rows.len() && !(counts_up && are_numbers);
            if is_grid && count >= FLAT_TILES && (least, most, tiles.len()) == (1, count, count) {
                let fault = format!("these tiles have no blank; if {count} is the blank, write 0");
                return Some(Err(Cause::Other(fault).at(0)));
            }
            is_grid && most < count && tiles.len() + slips >= count
        };
        if !is_meant {
            return None;
        }
        if rows.iter().map(Vec::len).fold(rows.len(), usize::max) > *TileBoard::SIDES.end() {
            return Some(Err(Cause::from(SizeError::TileSide).at(0)));
        }
        Some(tile_text::board(rows).map(|(board, places)| (board.into(), places)))
    }

    /// The error for a level in other symbols.
    pub fn unknown(self, rows: &[Vec<Token<'_>>], is_meant: bool) -> Option<Parsed> {
        let sample = Sample::new(rows);
        let is_level = |sample: &Sample| sample.is_level() || sample.may_be_frameless();
        if !is_meant && !sample.as_ref().is_some_and(is_level) {
            return None;
        }
        let unknown = || {
            Some(
                Unknown {
                    slip: None,
                    sample: sample?,
                }
                .at(0),
            )
        };
        let error = evidence::stranger(rows, self.legend).or_else(unknown);
        Some(Err(error.unwrap_or(Cause::from(SizeError::Empty).at(0))))
    }
}

/// The tile board in `lines`, however they are punctuated. One that counts up is rather digits.
fn loose_tiles(lines: &[Token<'_>], width: Option<usize>) -> Option<(Board, SourceMap)> {
    let board = tile_text::loose(lines.iter().map(|line| line.text), width)?;
    (!board.tiles().is_sorted()).then(|| (board.into(), SourceMap::default()))
}
