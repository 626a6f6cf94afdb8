//! Reading a table row by row, each as a record whose keys are in the header.

use std::ops::Range;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::{GUARD, HEADING, needs_guard};
use crate::error::Cause;
use crate::formats::spec::{self, Found, Reading};
use crate::syntax::json::is_json;
use crate::syntax::scanner::{HEAD, Input, Scanner};
use crate::tree::{self, Finds, Key, Standing, Value, names};
use crate::{Legend, Part};

/// How many rows may stand over the header, such as a title.
const MAX_TITLE_ROWS: usize = 10;

/// As many as a spreadsheet has.
const MAX_COLUMNS: usize = 16_384;

/// A cell's text, and where it is.
type Cell = (String, Range<usize>);

struct Rows {
    reader: Reader,
    cursor: usize,
    /// Whether a space follows each delimiter, and is no part of the cell.
    is_spaced: bool,
}

impl Rows {
    fn new(delimiter: u8, cursor: usize) -> Self {
        let reader = ReaderBuilder::new().delimiter(delimiter).build();
        Self {
            reader,
            cursor,
            is_spaced: false,
        }
    }

    fn next(&mut self, input: &mut Input<'_>) -> Option<Vec<Cell>> {
        let (mut cells, mut text, mut buffer) = (Vec::new(), Vec::new(), [0; 512]);
        let mut start = self.cursor;
        loop {
            let bytes = input.bytes_from(self.cursor);
            if self.is_spaced
                && self.cursor == start
                && !cells.is_empty()
                && bytes.starts_with(b" ")
            {
                self.cursor += 1;
                continue;
            }
            let (result, read, written) = self.reader.read_field(bytes, &mut buffer);
            self.cursor += read;
            text.extend(&buffer[..written]);
            match result {
                ReadFieldResult::Field { record_end } => {
                    let written = input.text(start..self.cursor).trim_start_matches('\n');
                    let content = written.strip_prefix('"').unwrap_or(written);
                    let cell = String::from_utf8_lossy(&text);
                    let unguarded = cell.strip_prefix(GUARD).filter(|rest| needs_guard(rest));
                    let range = self.cursor - content.len()..self.cursor;
                    let cell = (unguarded.unwrap_or(&cell).to_owned(), range);
                    cells.extend((cells.len() < MAX_COLUMNS).then_some(cell));
                    if record_end {
                        return Some(cells);
                    }
                    text.clear();
                    start = self.cursor;
                }
                ReadFieldResult::End => return None,
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
            }
        }
    }
}

fn filled(row: &[Cell]) -> impl Iterator<Item = &Cell> {
    row.iter().filter(|(text, _)| !text.trim().is_empty())
}

/// How a table is laid out.
struct Layout {
    delimiter: u8,
    /// The name of each column. None, if it has no header.
    columns: Vec<String>,
    /// Where its levels start, and how many rows with text are over that, but for the header.
    start: usize,
    title_rows: usize,
    is_spaced: bool,
}

impl Layout {
    /// The layout of `head`, if it has a header over a board or that names one, or opens with a row
    /// that has a board among plain cells.
    fn of(head: &str, legend: Option<&Legend>) -> Option<Self> {
        let layouts = b",;\t"
            .iter()
            .filter_map(|&mark| Self::split_by(mark, head, legend));
        layouts.min_by_key(|layout| (layout.columns.is_empty(), layout.start))
    }

    fn split_by(delimiter: u8, head: &str, legend: Option<&Legend>) -> Option<Self> {
        memchr::memchr(delimiter, head.as_bytes())?;
        let input: &mut Input<'_> = &mut Scanner::decoded(head.as_bytes());
        let mut rows = Rows::new(delimiter, 0);
        let is_board = |(text, at): &Cell| tree::has_level(&Value::text(text, at.clone()), legend);
        let is_name = |(text, _): &Cell| {
            let is_plain = |c: char| c.is_alphanumeric() || " _-#./():%?".contains(c);
            text.len() <= 60 && text.chars().all(is_plain) && !text.contains("##")
        };
        let (mut header, mut title_rows) = (None::<(Vec<Cell>, usize)>, 0);
        for index in 0..=2 * MAX_TITLE_ROWS {
            let row = rows.next(input)?;
            let (count, has_board) = (filled(&row).count(), row.iter().any(is_board));
            let layout = |columns: &[Cell], start| Self {
                delimiter,
                columns: Vec::from_iter(columns.iter().map(|(name, _)| name.trim().to_owned())),
                start,
                title_rows,
                is_spaced: columns.len() > 1
                    && columns[1..].iter().all(|(name, _)| name.starts_with(' ')),
            };
            match &header {
                Some((columns, start)) if (2..=columns.len()).contains(&row.len()) && count > 0 => {
                    let names_board = columns.iter().any(|(name, _)| names::is_board(name));
                    let is_ours = columns.iter().any(|(name, _)| name == "board");
                    let is_meant = is_ours || (names_board && !row.iter().all(is_name));
                    if has_board || (is_meant && row.len() == columns.len()) {
                        return Some(layout(columns, *start));
                    }
                }
                None if has_board => {
                    let is_plain = row.iter().all(|cell| is_name(cell) || is_board(cell));
                    return (index == 0 && count > 1 && is_plain).then(|| layout(&[], 0));
                }
                // A line of one cell is no row of this table.
                Some(_) if row.len() == 1 && count == 1 => {
                    (header, title_rows) = (None, title_rows + 1)
                }
                _ => {}
            }
            // Of the rows of names over the first level, the fullest is the header.
            let fullest = header
                .as_ref()
                .map_or(1, |(columns, _)| filled(columns).count());
            let is_worded = |(text, _): &Cell| text.contains(char::is_alphabetic);
            if count > fullest && row.iter().all(is_name) && row.iter().any(is_worded) {
                title_rows += usize::from(header.replace((row, rows.cursor)).is_some());
            } else if header.is_none() {
                title_rows += count.min(1);
            }
        }
        None
    }
}

pub(crate) fn resembles(head: &str, legend: Option<&Legend>) -> bool {
    Layout::of(head, legend).is_some()
}

#[derive(Default)]
pub(super) struct Parser {
    /// The rows and the names of the columns, once the header is read.
    table: Option<(Rows, Vec<String>)>,
    finds: Finds,
    /// The title of the solution in the last row.
    heading: Option<String>,
}

impl spec::Parser for Parser {
    fn next(&mut self, input: &mut Input<'_>, cx: &mut Reading) -> Option<Found> {
        let (rows, columns) = self.table.get_or_insert_with(|| {
            let Some(layout) = Layout::of(input.head(HEAD).0, cx.legend.as_ref()) else {
                // It has one column, or a first row too long for the head.
                let mut rows = Rows::new(b',', 0);
                let header = rows.next(input).unwrap_or_default();
                return (rows, header.into_iter().map(|(name, _)| name).collect());
            };
            cx.losses.add(Part::OtherText, layout.title_rows);
            let mut rows = Rows::new(layout.delimiter, layout.start);
            rows.is_spaced = layout.is_spaced;
            (rows, layout.columns)
        });
        while self.finds.is_empty() {
            input.release(rows.cursor);
            let row = rows.next(input)?;
            let Some((_, first)) = filled(&row)
                .next()
                .filter(|(text, _)| row.len() > 1 || text != "```")
            else {
                continue;
            };
            let (start, is_header) = (first.start, row.iter().map(|(text, _)| text).eq(&*columns));
            let mut fields = Vec::new();
            self.heading = None;
            for (index, (text, range)) in row.into_iter().enumerate() {
                match columns.get(index).map(String::as_str) {
                    _ if text.is_empty() => {}
                    Some(HEADING) => self.heading = Some(text),
                    name => fields.push(field(name, &text, range)),
                }
            }
            let board = fields.iter().find(|field| names::is_board(field.name()));
            let fault = board.map_or(Cause::other("this row has no board").at(start), |board| {
                Cause::NotA("a board").at(board.range.start)
            });
            // Files that were joined have their headers among the rows.
            if !is_header {
                self.finds
                    .add(&Value::group(fields, start..rows.cursor), Standing::Row, cx);
                if self.finds.is_empty() {
                    return Some(Found::BadLevel(input.locate(fault)));
                }
            }
        }
        let mut found = self.finds.next(input, cx)?;
        if let Found::Level(level, _) = &mut found
            && let [first, others @ ..] = level.solutions.as_mut_slice()
        {
            first.title = self.heading.take().or(first.title.take());
            // Beside others, it is only the first of those that are stored.
            first.is_own &= others.is_empty();
        }
        Some(found)
    }
}

/// The cell of the column `name`. Those that we write as lines or as JSON become that again.
fn field(name: Option<&str>, text: &str, range: Range<usize>) -> Value {
    let value = match name.map(str::to_ascii_lowercase).as_deref() {
        Some("notes") if !(text.starts_with('[') && is_json(text)) => Value::word(
            &serde_json::json!(Vec::from_iter(text.split('\n'))).to_string(),
            range,
        ),
        Some("notes" | "solutions" | "extra") if is_json(text) => Value::word(text, range),
        _ => Value::text(text, range),
    };
    Value {
        key: name.and_then(Key::data),
        ..value
    }
}
