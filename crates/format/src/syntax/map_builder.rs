//! Rows of symbols to a [`Map`] and back, for every notation that spells out squares.

use crate::error::Cause;
use crate::syntax::run_length;
use crate::syntax::source::{Anchor, SourceMap};
use crate::{Cell, Map, ParseError, Point, SizeError};

/// The longest side before margins of floor are cut off.
const MAX_RAW_SIDE: usize = 2 * Map::MAX_SIDE;

const TAB_STOP: usize = 8;

/// The characters of one notation.
pub(crate) struct Alphabet {
    /// What is written for each cell, in the order of [`Cell::ALL`].
    symbols: [u8; 7],
    separator: u8,
    /// Completes "'x' is not ..".
    expected: &'static str,
    cells: [Option<Cell>; 256],
}

impl Alphabet {
    pub const fn new(symbols: &[u8; 7], separator: u8, expected: &'static str) -> Self {
        let mut alphabet = Self {
            symbols: *symbols,
            separator,
            expected,
            cells: [None; 256],
        };
        let mut index = 0;
        while index < symbols.len() {
            alphabet = alphabet.or(symbols[index], Cell::ALL[index]);
            index += 1;
        }
        alphabet
    }

    /// Also reads `symbol` as `cell`.
    pub const fn or(mut self, symbol: u8, cell: Cell) -> Self {
        self.cells[symbol as usize] = Some(cell);
        self
    }

    pub fn cell(&self, byte: u8) -> Option<Cell> {
        self.cells[usize::from(byte)]
    }

    pub fn knows(&self, byte: u8) -> bool {
        byte == self.separator || self.cell(byte).is_some()
    }

    pub fn print_row(&self, row: &[Cell], out: &mut Vec<u8>) {
        out.extend(row.iter().map(|&cell| self.symbols[cell as usize]));
    }

    /// Appends `rows`, of at most `width` cells, with the separator between them.
    pub fn print_rows<'a>(
        &self,
        rows: impl ExactSizeIterator<Item = &'a [Cell]>,
        width: usize,
        out: &mut Vec<u8>,
    ) {
        let mut at = out.len();
        out.resize(at + rows.len() * (width + 1), self.separator);
        for row in rows {
            for (byte, &cell) in out[at..].iter_mut().zip(row) {
                *byte = self.symbols[cell as usize];
            }
            at += row.len() + 1;
        }
        out.truncate(at - 1);
    }

    fn read(&self, character: char) -> Result<Symbol, Cause> {
        match u8::try_from(character) {
            Ok(byte) if byte == self.separator => return Ok(Symbol::RowEnd),
            Ok(byte) if let Some(cell) = self.cell(byte) => return Ok(Symbol::Cell(cell)),
            _ => {}
        }
        match character {
            '\t' if self.knows(b' ') => Ok(Symbol::Tab),
            _ if self.knows(b' ') && is_fixed_space(character) => Ok(Symbol::Cell(Cell::Floor)),
            found => Err(self.stranger(found)),
        }
    }

    pub fn stranger(&self, found: char) -> Cause {
        let expected = self.expected;
        Cause::Symbol { found, expected }
    }
}

/// The usual symbols, and the others that the SOK format allows.
pub(crate) static XSB: Alphabet =
    Alphabet::new(b" #.$*@+", b'|', "a board symbol; use # @ + $ * . or space")
        .or(b'-', Cell::Floor)
        .or(b'_', Cell::Floor)
        .or(b'W', Cell::Wall)
        .or(b'p', Cell::Player)
        .or(b'P', Cell::PlayerOnGoal)
        .or(b'b', Cell::Box)
        .or(b'B', Cell::BoxOnGoal);

/// Web pages and word processors keep rows aligned with these.
pub(crate) fn is_fixed_space(character: char) -> bool {
    matches!(character, '\u{a0}' | '\u{2007}' | '\u{202f}')
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Symbol {
    Cell(Cell),
    RowEnd,
    Tab,
}

/// A map in the making. One builder serves board after board, so that its buffers are reused.
///
/// Offsets, given and returned, count from the start of the board's text.
#[derive(Default)]
pub(crate) struct MapBuilder {
    /// The rows end to end, each as long as it was written.
    cells: Vec<Cell>,
    row_ends: Vec<usize>,
    anchors: Vec<Anchor>,
    symbols: Vec<(Symbol, u32)>,
}

impl MapBuilder {
    /// The map in `text`, a line of run-length encoded rows.
    pub fn parse(
        &mut self,
        text: &str,
        alphabet: &Alphabet,
    ) -> Result<(Map, SourceMap), ParseError> {
        self.clear();
        self.push_rows(text, 0, alphabet)?;
        self.finish()
    }

    pub fn clear(&mut self) {
        self.cells.clear();
        self.row_ends.clear();
        self.anchors.clear();
    }

    /// Adds exactly one row, with no counts in it.
    pub fn push_row(&mut self, text: &str, offset: usize) -> Result<(), ParseError> {
        let text = text.trim_end();
        let notation = |c: char| c.is_ascii_digit() || "|()\\".contains(c);
        match text.char_indices().find(|&(_, c)| notation(c)) {
            Some((at, found)) => Err(XSB.stranger(found).at(offset + at)),
            None => self.push_rows(text, offset, &XSB),
        }
    }

    /// Adds a row in which every byte is known to be a cell of `alphabet`.
    #[inline]
    pub fn push_plain(
        &mut self,
        text: &str,
        offset: usize,
        alphabet: &Alphabet,
    ) -> Result<(), ParseError> {
        if text.len() > MAX_RAW_SIDE {
            return Err(Cause::from(SizeError::MapSide).at(offset + Map::MAX_SIDE));
        }
        let cell = |byte| alphabet.cell(byte).unwrap_or(Cell::Floor);
        self.cells.extend(text.bytes().map(cell));
        self.anchor(0, offset);
        self.end_row(offset)
    }

    /// Adds one row or several. They may be run-length encoded, and a separator may close them.
    pub fn push_rows(
        &mut self,
        text: &str,
        offset: usize,
        alphabet: &Alphabet,
    ) -> Result<(), ParseError> {
        if text.bytes().all(|byte| alphabet.cell(byte).is_some()) {
            return self.push_plain(text, offset, alphabet);
        }
        let mut symbols = std::mem::take(&mut self.symbols);
        symbols.clear();
        let limit = (Map::MAX_SIDE * MAX_RAW_SIDE, SizeError::MapSide.into());
        // A board copied out of a string literal has `\n` between its rows.
        run_length::expand(text, limit, &mut symbols, |character, at| {
            let symbol = match character {
                '\\' if text[at..].starts_with("\\n") => return Ok(None),
                'n' if text[..at].ends_with('\\') => Symbol::RowEnd,
                _ => alphabet.read(character)?,
            };
            Ok(Some((symbol, (offset + at) as u32)))
        })
        .map_err(|error| error.shifted(offset))?;

        let mut row_start = self.cells.len();
        for &(symbol, at) in &symbols {
            let (x, at) = (self.cells.len() - row_start, at as usize);
            if x > MAX_RAW_SIDE {
                return Err(Cause::from(SizeError::MapSide).at(at));
            }
            self.anchor(x, at);
            match symbol {
                Symbol::Cell(cell) => self.cells.push(cell),
                Symbol::RowEnd => {
                    self.end_row(at)?;
                    row_start = self.cells.len();
                }
                Symbol::Tab if self.cells[row_start..].iter().all(|&c| c == Cell::Floor) => {
                    let stop = (x + 1).next_multiple_of(TAB_STOP);
                    self.cells.resize(row_start + stop, Cell::Floor);
                }
                Symbol::Tab => return Err(Cause::Tab.at(at)),
            }
        }
        let closed = matches!(symbols.last(), Some((Symbol::RowEnd, _)));
        self.symbols = symbols;
        if closed { Ok(()) } else { self.end_row(offset) }
    }

    fn anchor(&mut self, x: usize, offset: usize) {
        let point = Point::new(x, self.row_ends.len());
        self.anchors.push(Anchor::new(point, offset));
    }

    fn end_row(&mut self, offset: usize) -> Result<(), ParseError> {
        if self.row_ends.len() == MAX_RAW_SIDE {
            return Err(Cause::from(SizeError::MapSide).at(offset));
        }
        self.row_ends.push(self.cells.len());
        Ok(())
    }

    pub fn height(&self) -> usize {
        self.row_ends.len()
    }

    pub fn finish(&self) -> Result<(Map, SourceMap), ParseError> {
        let rows = || {
            let mut start = 0;
            let ends = self.row_ends.iter();
            ends.map(move |&end| &self.cells[std::mem::replace(&mut start, end)..end])
        };
        let width = rows().map(<[Cell]>::len).max().unwrap_or(0);
        let (map, margin) = assemble(rows(), width).map_err(|size| Cause::from(size).at(0))?;
        let anchors = self.anchors.clone();
        Ok((map, SourceMap::new(anchors, margin)))
    }
}

/// The map of `rows`, of which the longest has `width` cells, and the margin that was cropped.
#[inline]
pub(crate) fn assemble<'a>(
    rows: impl ExactSizeIterator<Item = &'a [Cell]>,
    width: usize,
) -> Result<(Map, (usize, usize)), SizeError> {
    let mut cells = Vec::with_capacity(width * rows.len());
    for (y, row) in rows.enumerate() {
        cells.extend_from_slice(row);
        cells.resize((y + 1) * width, Cell::Floor);
    }
    Map::cropped(width, cells)
}
