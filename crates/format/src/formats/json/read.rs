//! Taking values one at a time from JSON lines, or from a list of any length.

use super::record::{self, RecordReader};
use crate::ReadError;
use crate::error::Cause;
use crate::formats::array::{self, Until};
use crate::formats::spec::{self, Found, Reading};
use crate::syntax::json::{Fields, syntax_error};
use crate::syntax::scanner::Input;

#[derive(Default)]
pub(crate) struct Parser {
    cursor: usize,
    /// Whether the levels are the items of one array, which is open.
    in_list: bool,
    /// Whether that array is all there is to read, as in a page.
    ends_with_list: bool,
    /// How far the last value that began a line was indented.
    indent: usize,
    records: RecordReader,
    other: Option<Box<Other>>,
}

/// A value that is not a record, while the boards in it are being found.
struct Other {
    parser: array::Parser,
    /// What to report if it has none.
    fault: Option<ReadError>,
}

impl spec::Parser for Parser {
    fn next(&mut self, input: &mut Input<'_>, cx: &mut Reading) -> Option<Found> {
        loop {
            if let Some(other) = &mut self.other {
                let fault = other.fault.take();
                let found = other.parser.next(input, cx);
                self.cursor = other.parser.cursor;
                self.other.take_if(|_| found.is_none());
                if let Some(found) = found.or(fault.map(Found::BadLevel)) {
                    return Some(found);
                }
            }
            let Some(start) = self.seek_value(input) else {
                let cut = Cause::Json("the list of levels is not closed".into()).at(self.cursor);
                return self.in_list.then(|| Found::Failure(input.locate(cut)));
            };
            input.release(start);
            if let Some(found) = self.take_value(input, start, cx) {
                return Some(found);
            }
        }
    }

    fn may_wait(&self, input: &Input<'_>) -> bool {
        let is_idle = || input.is_idle_from(self.cursor);
        let other = self.other.as_ref();
        !self.in_list && other.map_or_else(is_idle, |other| other.parser.may_wait(input))
    }
}

impl Parser {
    /// For the list of records that is next from `offset` on, and nothing after it.
    pub fn of_list_at(input: &mut Input<'_>, offset: usize) -> Option<Self> {
        let (at, _) = next_mark(input, offset).filter(|&(_, mark)| mark == b'[')?;
        Some(Self {
            cursor: at + 1,
            in_list: true,
            ends_with_list: true,
            ..Self::default()
        })
    }

    /// Reads the record at `start`, or else sets out to find the boards in what is there.
    fn take_value(
        &mut self,
        input: &mut Input<'_>,
        start: usize,
        cx: &mut Reading,
    ) -> Option<Found> {
        let (until, fault) = loop {
            let text = input.text(start..input.end());
            if text.starts_with('[') {
                break (
                    if self.in_list {
                        Until::Closed
                    } else {
                        Until::Object
                    },
                    Some(record::no_board()),
                );
            }
            let error = match self.read_record(input, start, cx) {
                Ok(None) => break (Until::Closed, Some(record::no_board())),
                Ok(found) => return found,
                Err(error) => error,
            };
            let (is_cut, error) = (error.is_eof(), syntax_error(text, &error));
            if is_cut && read_on(input, start) {
                continue;
            }
            let is_literal =
                |input: &Input<'_>, end| array::is_literal(input.text(start..end), error.offset());
            // The end of a broken value is costly to find, and a whole literal has no need of it.
            if !is_literal(input, input.end()) {
                let (in_list, fault) = (self.in_list, start + error.offset());
                self.cursor = self.broken_value_end(input, start, fault);
                if !is_literal(input, self.cursor) {
                    let error = error.cause.at(fault.min(self.cursor));
                    return Some(Found::BadLevel(input.locate(error)));
                }
                self.in_list = in_list;
            }
            let text = input.text(start..input.end());
            break (Until::Closed, text.starts_with(['{', '(']).then_some(error));
        };
        self.other = Some(Box::new(Other {
            parser: array::Parser::new(start, until),
            fault: fault.map(|fault| input.locate(fault.shifted(start))),
        }));
        None
    }

    /// Moves to the next level, past the punctuation of a list.
    fn seek_value(&mut self, input: &mut Input<'_>) -> Option<usize> {
        loop {
            if self.ends_with_list && !self.in_list {
                return None;
            }
            let (at, mark) = next_mark(input, self.cursor)?;
            if let Some((_, indent)) = input.text(self.cursor..at).rsplit_once('\n') {
                self.indent = indent.len();
            }
            match mark {
                b',' | b';' => {}
                b']' if self.in_list => self.in_list = false,
                b'[' if !self.in_list && opens_list(input, at) => self.in_list = true,
                _ => return Some(at),
            }
            self.cursor = at + 1;
        }
    }

    /// Reads the object at `start`, if it is sound and the input has come as far as its end.
    /// `None` if it is not a record.
    fn read_record(
        &mut self,
        input: &Input<'_>,
        start: usize,
        cx: &mut Reading,
    ) -> serde_json::Result<Option<Found>> {
        let text = input.text(start..input.end());
        let mut values = serde_json::Deserializer::from_str(text).into_iter();
        let fields: Fields<'_> = values.next().expect("the text starts with a mark")?;
        self.cursor = start + values.byte_offset();
        Ok(self
            .records
            .read(text, &fields, cx)
            .map(|parsed| match parsed {
                Ok((level, source_map)) => {
                    Found::Level(level, input.source(start..self.cursor, source_map))
                }
                Err(error) => Found::BadLevel(input.locate(error.shifted(start))),
            }))
    }

    /// Where to go on after the value at `start`, which is broken at `fault`, so that it costs no
    /// other level: after its line if that closes it, or else where another object opens as it did.
    fn broken_value_end(&mut self, input: &mut Input<'_>, start: usize, fault: usize) -> usize {
        let line = input.line(start).unwrap_or_default();
        let mut end = start + line.len();
        if self.in_list
            && let Some((opening, _)) = line.split_once(':')
            && let Some(next) = line
                .get(fault - start..)
                .and_then(|rest| rest.find(opening))
            && fault > start
        {
            return fault + next;
        }
        if fault < end && !self.in_list && line.trim_end().ends_with('}') {
            return end;
        }
        while let Some(line) = input.line(end) {
            let content = line.trim_ascii_start();
            if content.starts_with('{') && line.len() - content.len() <= self.indent {
                return end;
            }
            end += line.len();
        }
        self.in_list = false;
        input.end()
    }
}

/// Reads more of the value at `start`, and tells whether there was more.
///
/// Each try parses the value from its start, so the text is doubled first. It stops sooner where a
/// value could end, since a program at the other end of a pipe may be waiting.
fn read_on(input: &mut Input<'_>, start: usize) -> bool {
    let before = input.end();
    while input.end() - start < 2 * (before - start) {
        let more = input.bytes_from(input.end());
        if matches!(more, [] | [.., b'}' | b']', b'\n'] | [b'}' | b']' | b'\n']) {
            break;
        }
    }
    input.end() > before
}

/// The first byte from `offset` on that is not white space, and its offset.
fn next_mark(input: &mut Input<'_>, mut offset: usize) -> Option<(usize, u8)> {
    loop {
        match *input.bytes_from(offset).first()? {
            byte if byte.is_ascii_whitespace() => offset += 1,
            byte => return Some((offset, byte)),
        }
    }
}

/// Whether the array at `offset` holds objects.
fn opens_list(input: &mut Input<'_>, offset: usize) -> bool {
    matches!(next_mark(input, offset + 1), Some((_, b'{' | b']')))
}
