//! Cutting lines of text into the symbols of their squares.

use unicode_segmentation::UnicodeSegmentation;

use super::Legend;
use super::error::Fault;
use crate::error::Cause;
use crate::{Cell, Map, ParseError};

/// One more than a side may have before its margins are cut, so that a longer one is noticed.
pub(crate) const OVERLONG: usize = 2 * Map::MAX_SIDE + 1;

/// What may stand between squares, besides spaces, unless the legend has a use for it.
const SEPARATORS: [&str; 4] = ["\t", ",", ";", TABLE];

/// It parts squares only in lines that open with it, as those of a Markdown table do.
const TABLE: &str = "|";

/// The symbol of one square, and where it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Token<'a> {
    pub text: &'a str,
    pub offset: usize,
}

impl<'a> Token<'a> {
    pub fn whole(text: &'a str) -> Self {
        Self { text, offset: 0 }
    }

    /// The same, with its offset counted from `base`.
    pub fn rebased(self, base: usize) -> Self {
        let offset = self.offset.saturating_sub(base);
        Self { offset, ..self }
    }

    /// `part`, which is a slice of this token's text.
    fn part(self, part: &'a str) -> Self {
        let offset = self.offset + (part.as_ptr().addr() - self.text.as_ptr().addr());
        Self { text: part, offset }
    }

    /// Its lines, but for blank ones at either end.
    pub fn lines(self) -> Vec<Self> {
        let lines = self.text.trim_end().lines();
        let lines = lines.skip_while(|line| line.trim().is_empty());
        lines.map(|line| self.part(line)).take(OVERLONG).collect()
    }

    /// Its parts between each `separator`, which may also close it.
    pub fn split(self, separator: char) -> Vec<Self> {
        let parts = self.text.split_terminator(separator);
        parts.map(|part| self.part(part)).take(OVERLONG).collect()
    }

    fn words(self) -> impl Iterator<Item = Self> {
        let words = self.text.split_whitespace();
        words.map(move |word| self.part(word)).take(OVERLONG)
    }

    /// Its pieces of `length` graphemes.
    fn pieces(self, length: usize) -> impl Iterator<Item = Self> {
        let mut rest = self.text;
        let next = move || {
            let size = if rest.as_bytes().iter().take(length + 1).all(u8::is_ascii) {
                length.min(rest.len())
            } else {
                rest.graphemes(true).take(length).map(str::len).sum()
            };
            let piece;
            (piece, rest) = rest.split_at(size);
            (size > 0).then(|| self.part(piece))
        };
        std::iter::from_fn(next).take(OVERLONG)
    }
}

/// How well a line fits a legend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fit {
    /// It has only the legend's symbols, and not only floor.
    Row,
    /// It has only floor, or nothing.
    Floor,
    /// It has a wall, and at least twice as many symbols of the legend as others.
    Nearly,
    No,
}

/// Cuts rows for a legend, or for symbols that are not known yet.
#[derive(Clone, Copy)]
struct Splitter<'a>(Option<&'a Legend>);

impl Splitter<'_> {
    fn knows(self, symbol: &str) -> bool {
        self.0.is_some_and(|legend| legend.cell(symbol).is_some())
    }

    fn uses(self, mark: &str) -> bool {
        let has = |legend: &Legend| {
            legend
                .entries
                .iter()
                .any(|(_, symbol)| symbol.contains(mark))
        };
        self.0.is_some_and(has)
    }

    /// The graphemes of a square in a packed row.
    fn length(self) -> usize {
        self.0.and_then(|legend| legend.length).unwrap_or(1)
    }

    /// `line` without the white space and the separator that may close it.
    fn trim(self, line: Token<'_>) -> Token<'_> {
        let closes = |c: char| {
            c.is_whitespace() || (matches!(c, ',' | ';') && !self.uses(c.encode_utf8(&mut [0])))
        };
        line.part(line.text.trim_end_matches(closes))
    }

    fn separator(self, lines: &[Token<'_>]) -> Option<&'static str> {
        SEPARATORS.into_iter().find(|&mark| {
            let parted = lines
                .iter()
                .map(|line| line.text.trim_start())
                .filter(|line| line.contains(mark) && (mark != TABLE || line.starts_with(mark)));
            2 * parted.count() > lines.len() && !self.uses(mark)
        })
    }

    fn is_one_square(self, word: Token<'_>) -> bool {
        word.pieces(self.length()).nth(1).is_none()
            || self
                .0
                .is_some_and(|legend| legend.find(word.text).is_some())
    }

    /// Whether spaces part the squares, and are not squares themselves. Walls touch one another in
    /// any packed board, so more than one such run shows that it is packed.
    fn is_spaced(self, lines: &[Token<'_>]) -> bool {
        let counts = || lines.iter().map(|line| line.words().count());
        let (mut squares, mut runs) = (0, 0);
        let has_words = match self.0 {
            Some(legend) => legend.length.is_none(),
            None => false,
        };
        // The top of a packed board has few gaps, and every row of a spaced one has as many.
        let is_table = counts().min() >= Some(3) && counts().min() == counts().max();
        if (has_words && counts().max() > Some(1)) || (is_table && self.is_table(lines)) {
            return true;
        }
        for word in lines.iter().flat_map(|line| line.words()) {
            match self.is_one_square(word) {
                true => squares += 1,
                false if runs == 1 => return false,
                false => runs += 1,
            }
        }
        squares >= 8 * runs && counts().max() > Some(1)
    }

    /// Whether rows of equally many words are numbers with decimals, or symbols of any length.
    fn is_table(self, lines: &[Token<'_>]) -> bool {
        let mut words = lines.iter().flat_map(|line| line.words());
        self.0.is_none() || words.all(|word| word.text.contains('.') && self.knows(word.text))
    }

    /// The squares of each line.
    pub fn rows<'a>(self, lines: &[Token<'a>]) -> Result<Vec<Vec<Token<'a>>>, ParseError> {
        let lines: Vec<Token<'a>> = lines.iter().map(|&line| self.trim(line)).collect();
        if let Some(separator) = self.separator(&lines) {
            let fields = |line: &Token<'a>| self.fields(*line, separator).collect();
            let is_row = |line: &&Token<'_>| separator != TABLE || !line.text.contains("---");
            return Ok(lines.iter().filter(is_row).map(fields).collect());
        }
        if let Some(rows) = lines.iter().map(|&line| self.columns(line)).collect() {
            return Ok(rows);
        }
        if self.is_spaced(&lines) {
            return self.spaced(&lines);
        }
        // Tabs can only be an indent here, and one that all rows share is no part of the board.
        let tabs = |line: &Token<'_>| line.text.bytes().take_while(|&byte| byte == b'\t').count();
        let indent = lines.iter().map(tabs).min().unwrap_or(0);
        let packed = |line: &Token<'a>| match line.text[indent..].find('\t') {
            Some(tab) => Err(Cause::Tab.at(line.offset + indent + tab)),
            None => Ok(line
                .part(&line.text[indent..])
                .pieces(self.length())
                .collect()),
        };
        lines.iter().map(packed).collect()
    }

    fn fields<'a>(
        self,
        line: Token<'a>,
        separator: &'static str,
    ) -> impl Iterator<Item = Token<'a>> {
        let field = move |field: &'a str| {
            let field = field.trim();
            let unquoted = field
                .strip_prefix('"')
                .and_then(|rest| rest.strip_suffix('"'));
            line.part(unquoted.unwrap_or(field))
        };
        let cells = line
            .text
            .trim()
            .strip_prefix(TABLE)
            .filter(|_| separator == TABLE);
        let cells = cells.map_or(line.text, |cells| {
            cells.strip_suffix(TABLE).unwrap_or(cells)
        });
        cells.split(separator).map(field).take(OVERLONG)
    }

    /// The squares of `line` if each is as wide as the wall's symbol, and shorter ones are padded.
    fn columns<'a>(self, line: Token<'a>) -> Option<Vec<Token<'a>>> {
        let legend = self.0.filter(|legend| legend.length.is_none())?;
        let wall = legend.symbol(Cell::Wall)?;
        let width = wall.graphemes(true).count();
        let is_drawn =
            width > 1 && !wall.contains(char::is_alphanumeric) && line.text.contains(wall);
        let squares = is_drawn.then(|| {
            line.pieces(width)
                .map(|square| square.part(square.text.trim()))
        });
        Some(Vec::from_iter(squares?))
            .filter(|row| row.iter().all(|square| self.knows(square.text)))
    }

    /// Where floor is a space too, only its column tells which square a symbol is on.
    fn spaced<'a>(self, lines: &[Token<'a>]) -> Result<Vec<Vec<Token<'a>>>, ParseError> {
        let words = || lines.iter().map(|line| line.words().collect::<Vec<_>>());
        let is_long = |word: Token<'_>| word.pieces(1).nth(1).is_some();
        if words().flatten().any(is_long) {
            return Ok(words().collect());
        }
        let marks = |line: &Token<'a>| {
            let graphemes = line.text.graphemes(true).enumerate();
            let marks = graphemes.filter(|(_, grapheme)| !grapheme.trim().is_empty());
            Vec::from_iter(
                marks
                    .map(|(column, mark)| (column, line.part(mark)))
                    .take(OVERLONG),
            )
        };
        let rows: Vec<Vec<(usize, Token<'a>)>> = lines.iter().map(marks).collect();
        let gaps = || {
            rows.iter()
                .flat_map(|row| row.windows(2).map(|pair| pair[1].0 - pair[0].0))
        };
        let stride = gaps().min().unwrap_or(1);
        let left = rows
            .iter()
            .filter_map(|row| Some(row.first()?.0))
            .min()
            .unwrap_or(0);
        let stray = rows
            .iter()
            .flatten()
            .find(|(column, _)| (column - left) % stride != 0);
        if let Some((_, stray)) = stray {
            let has_floor = self
                .0
                .is_some_and(|legend| legend.symbol(Cell::Floor) != Some(" "));
            let is_clear = has_floor || gaps().all(|gap| gap == stride);
            let misaligned = Cause::Legend(Fault::Misaligned.into()).at(stray.offset);
            return is_clear.then(|| words().collect()).ok_or(misaligned);
        }
        let place = |row: &Vec<(usize, Token<'a>)>| {
            let mut squares = Vec::new();
            for &(column, mark) in row {
                let x = ((column - left) / stride).min(OVERLONG);
                squares.resize(x, Token { text: " ", ..mark });
                squares.push(mark);
            }
            squares
        };
        Ok(rows.iter().map(place).collect())
    }
}

impl Legend {
    /// The squares of each line, whether they are packed or set apart.
    pub(crate) fn split<'a>(&self, lines: &[Token<'a>]) -> Result<Vec<Vec<Token<'a>>>, ParseError> {
        Splitter(Some(self)).rows(lines)
    }

    /// The same, for symbols that are not known.
    pub(crate) fn split_unknown<'a>(lines: &[Token<'a>]) -> Option<Vec<Vec<Token<'a>>>> {
        Splitter(None).rows(lines).ok()
    }

    /// Whether `text` is the symbol of one square, and not a row of them.
    pub(crate) fn is_one_square(&self, text: &str) -> bool {
        Splitter(Some(self)).is_one_square(Token::whole(text))
    }

    /// Whether `line` is a row in this legend, however its squares are set apart.
    pub(crate) fn fit(&self, line: &str) -> Fit {
        let splitter = Splitter(Some(self));
        let line = splitter.trim(Token::whole(line));
        if splitter.columns(line).is_some() {
            return Fit::Row;
        }
        let fields = splitter.fields(line, splitter.separator(&[line]).unwrap_or("\n"));
        let (mut known, mut strangers, mut drawn, mut walls) = (0, 0, false, false);
        for word in fields.flat_map(Token::words) {
            let is_whole = self.length.is_none() || self.cell(word.text).is_some();
            let length = if is_whole {
                word.text.len()
            } else {
                splitter.length()
            };
            for cell in word.pieces(length).map(|piece| self.cell(piece.text)) {
                known += usize::from(cell.is_some());
                strangers += usize::from(cell.is_none());
                drawn |= cell.is_some_and(|cell| cell != Cell::Floor);
                walls |= cell == Some(Cell::Wall);
            }
        }
        match strangers {
            0 if drawn => Fit::Row,
            0 => Fit::Floor,
            _ if walls && known >= 2 * strangers => Fit::Nearly,
            _ => Fit::No,
        }
    }
}

/// Whether the rows of `block` are in the usual symbols with a space after each: `# @ $ . #`.
pub(crate) fn is_spaced(block: &str) -> bool {
    let lines = Token::whole(block).lines();
    lines.len() > 2 && Splitter(Some(Legend::xsb())).is_spaced(&lines)
}
