//! Reading a game line by line, and its levels one at a time.

use std::collections::HashMap;

use super::GAME;
use super::game::{Game, Section, Stranger};
use crate::error::Cause;
use crate::formats::spec::{self, Found, Reading};
use crate::syntax::legend::squares::enclose;
use crate::syntax::scanner::Input;
use crate::syntax::source::{Anchor, SourceMap};
use crate::{Cell, Legend, Level, Map, ParseError, Part, Point, SizeError, Warning, WarningKind};

#[derive(Default)]
pub(super) struct Parser {
    cursor: usize,
    /// How many comments are open. They nest.
    comments: usize,
    section: Section,
    game: Game,
    is_warned: bool,
    glyphs: HashMap<char, Cell>,
    /// The messages since the last level. The last of them is the title of the next.
    messages: Vec<String>,
}

/// A row of a level with its comments blanked, and its offset.
type Row = (String, usize);

/// The text after `keyword`, if `line` opens with that.
pub(super) fn value<'a>(line: &'a str, keyword: &str) -> Option<&'a str> {
    let (word, rest) = line
        .trim()
        .split_once(char::is_whitespace)
        .unwrap_or((line.trim(), ""));
    word.eq_ignore_ascii_case(keyword).then(|| rest.trim())
}

impl spec::Parser for Parser {
    fn next(&mut self, input: &mut Input<'_>, cx: &mut Reading) -> Option<Found> {
        let mut rows: Vec<Row> = Vec::new();
        let mut end = self.cursor;
        loop {
            if rows.is_empty() {
                input.release(self.cursor);
            }
            let Some(line) = input.line(self.cursor) else {
                break;
            };
            let (start, is_blank) = (self.cursor, line.trim().is_empty() && self.comments == 0);
            let mut comments = self.comments;
            let (code, message) = self.uncomment(line, &mut comments);
            if !rows.is_empty() && (is_blank || message.is_some()) {
                break;
            }
            (self.cursor, self.comments) = (self.cursor + line.len(), comments);
            cx.losses
                .add(Part::Comment, usize::from(!line.starts_with(&code)));
            if let Some(message) = message {
                self.messages
                    .extend((!message.is_empty()).then(|| message.into()));
                continue;
            }
            if self.section == Section::Prelude && Self::take_header(&code, cx) {
                continue;
            }
            let text = code.trim();
            let start = start + code.len() - code.trim_start().len();
            if text.bytes().all(|byte| matches!(byte, b'=' | b' ')) {
                continue;
            }
            let is_other =
                self.section != Section::Levels && !GAME.lines().any(|ours| ours == text);
            cx.losses.add(Part::OtherText, usize::from(is_other));
            if self.section == Section::Levels {
                end = start + text.len();
                rows.extend((rows.len() <= Map::MAX_SIDE).then(|| (text.into(), start)));
            } else if let Some(remark) = self.take(text)
                && !std::mem::replace(&mut self.is_warned, true)
            {
                let words = format!("{remark}; its levels are read as plain Sokoban");
                cx.warnings
                    .push(Warning::new(WarningKind::Ignored, words).at(input.place(start)));
            }
        }
        let mut notes = std::mem::take(&mut self.messages);
        let Some(&(_, start)) = rows.first() else {
            cx.losses.add(Part::OtherText, notes.len());
            return None;
        };
        Some(match self.map(&rows, start, cx.legend.as_ref()) {
            Ok((map, source_map)) => {
                let mut level = Level::new(map);
                (level.title, level.notes) = (notes.pop(), notes);
                Found::Level(level, input.source(start..end, source_map))
            }
            Err(error) => Found::BadLevel(input.locate(error)),
        })
    }
}

impl Parser {
    /// Whether `line` tells of the game as a whole.
    fn take_header(line: &str, cx: &mut Reading) -> bool {
        let text = |keyword| {
            value(line, keyword)
                .filter(|text| !text.is_empty())
                .map(String::from)
        };
        if let Some(title) = text("title") {
            cx.collection.title = Some(title);
        } else if let Some(author) = text("author") {
            cx.collection.author = Some(author);
        } else if let Some(homepage) = text("homepage") {
            cx.collection.notes.extend([format!("Url: {homepage}")]);
        } else {
            return false;
        }
        true
    }

    /// Takes a line before the levels, and tells how it makes the game other than Sokoban.
    fn take(&mut self, line: &str) -> Option<&'static str> {
        if let Some(section) = Section::opened_by(line) {
            self.section = section;
            return (section == Section::Levels).then(|| self.game.difference())?;
        }
        match (self.game.take(self.section, line), self.section) {
            (true, _) => None,
            (false, Section::Rules) => Some("this game has a rule that Sokoban does not have"),
            (false, _) => Some("this game is not won as Sokoban is"),
        }
    }

    /// `line` with a space for each byte of a comment, so that offsets hold, and the text of the
    /// message that it is among the levels. `comments` is how many are open.
    fn uncomment<'a>(&self, line: &'a str, comments: &mut usize) -> (String, Option<&'a str>) {
        const MESSAGE: &str = "message";
        let (mut code, mut is_first) = (String::with_capacity(line.len()), true);
        for (at, character) in line.char_indices() {
            // A message is text to the end of its line.
            let word = line.get(at..at + MESSAGE.len());
            if *comments == 0 && word.is_some_and(|word| word.eq_ignore_ascii_case(MESSAGE)) {
                match self.section {
                    Section::Levels if is_first => {
                        let message = line[at + MESSAGE.len()..].trim_start_matches(':');
                        return (code, Some(message.trim()));
                    }
                    Section::Rules if code.ends_with([' ', ']', '>']) => {
                        return (code + &line[at..], None);
                    }
                    _ => {}
                }
            }
            *comments += usize::from(character == '(');
            match comments {
                0 => code.push(character),
                _ => code.extend(std::iter::repeat_n(' ', character.len_utf8())),
            }
            is_first &= *comments > 0 || character.is_whitespace();
            *comments = comments.saturating_sub(usize::from(character == ')'));
        }
        (code, None)
    }

    fn cell(&mut self, glyph: char, legend: Option<&Legend>) -> Result<Cell, Cause> {
        if let Some(&cell) = self.glyphs.get(&glyph) {
            return Ok(cell);
        }
        let words = match self.game.cell(glyph.encode_utf8(&mut [0; 4]), legend) {
            Ok(cell) => return Ok(*self.glyphs.entry(glyph).or_insert(cell)),
            Err(Stranger::Undefined) => format!("{glyph:?} is not in the game's LEGEND"),
            Err(Stranger::Overlap) => {
                format!("{glyph:?} has objects that cannot share a square in Sokoban")
            }
            Err(Stranger::Object(name)) => format!(
                "{glyph:?} holds {name:.40}, which is not an object of Sokoban; if it is one by another name, \
                 say which, as in --symbols wall={name:.40}"
            ),
        };
        Err(Cause::other(words))
    }

    /// The board of `rows`, whose text is at `start`.
    fn map(
        &mut self,
        rows: &[Row],
        start: usize,
        legend: Option<&Legend>,
    ) -> Result<(Map, SourceMap), ParseError> {
        let glyphs = |row: &Row| row.0.chars().filter(|glyph| !glyph.is_whitespace()).count();
        let width = rows.iter().map(glyphs).max().unwrap_or(0);
        if width.max(rows.len()) > Map::MAX_SIDE {
            return Err(Cause::from(SizeError::MapSide).at(start));
        }
        let (mut cells, mut anchors) = (Vec::new(), Vec::new());
        for (y, (row, offset)) in rows.iter().enumerate() {
            let glyphs = row
                .char_indices()
                .filter(|(_, glyph)| !glyph.is_whitespace());
            for (x, (at, glyph)) in glyphs.enumerate() {
                cells.push(
                    self.cell(glyph, legend)
                        .map_err(|cause| cause.at(offset + at))?,
                );
                anchors.push(Anchor::new(Point::new(x + 1, y + 1), offset + at - start));
            }
            // PuzzleScript fills a short row with its last glyph.
            cells.resize(
                (y + 1) * width,
                cells.last().copied().unwrap_or(Cell::Floor),
            );
        }
        let (map, margin) = enclose(width, &cells).map_err(|size| Cause::from(size).at(start))?;
        Ok((map, SourceMap::new(anchors, margin)))
    }
}
