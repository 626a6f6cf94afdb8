//! Writing rows that a spreadsheet shows as they are.

use std::io::{self, Write};

use super::{GUARD, HEADING, needs_guard};
use crate::formats::json::SolutionRecord;
use crate::formats::short;
use crate::formats::spec::{self, Printed, Writing};
use crate::{Level, StoredSolution, write_json};

/// Writes one row of CSV and its line end. A cell that would run as a formula gets a `'` before it.
///
/// ```
/// let mut row = Vec::new();
/// pushpack_format::write_csv_row(&mut row, ["=1+1", "a, \"b\"", "-2"])?;
/// assert_eq!(row, b"'=1+1,\"a, \"\"b\"\"\",-2\n");
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
///
/// If the output fails.
pub fn write_csv_row(
    mut output: impl Write,
    cells: impl IntoIterator<Item = impl AsRef<str>>,
) -> io::Result<()> {
    let cell = |cell: &str| {
        let guard = needs_guard(cell).then_some(GUARD);
        let cell = String::from_iter(guard.into_iter().chain(cell.chars()));
        // A spreadsheet may part cells at semicolons or tabs, by its language.
        match cell.contains([',', ';', '\t', '"', '\n', '\r']) {
            true => format!("\"{}\"", cell.replace('"', "\"\"")),
            false => cell,
        }
    };
    let cells = Vec::from_iter(cells.into_iter().map(|text| cell(text.as_ref())));
    writeln!(output, "{}", cells.join(","))
}

pub(super) struct Printer;

impl spec::Printer for Printer {
    fn print(&mut self, level: &Level, cx: &mut Writing, out: &mut Vec<u8>) -> Printed {
        // Moves get a cell of their own, unless it could not hold all that goes with them.
        let is_plain = |first: &StoredSolution| {
            first.notes.is_empty() && first.title.iter().chain([&first.moves]).all(|t| is_text(t))
        };
        let (first, others) = match level.solutions.split_first() {
            Some((first, others)) if is_plain(first) => (Some(first), others),
            _ => (None, level.solutions.as_slice()),
        };
        let others = Vec::from_iter(others.iter().map(SolutionRecord::from));
        let notes = level.notes.join("\n");
        let is_exact = level
            .notes
            .iter()
            .all(|note| is_text(note) || note.is_empty());
        let notes = match is_exact && !notes.starts_with('[') && !notes.is_empty() {
            true => notes,
            false => json(&level.notes, level.notes.is_empty())?,
        };
        let mut board = Vec::new();
        short::print(&level.board, &mut board);
        let mut name = |text: &Option<String>| {
            let text = text.clone().unwrap_or_default();
            let is_lost = |c: char| c.is_control() && !"\n\t".contains(c);
            cx.losses
                .add(crate::Part::ControlCharacter, text.matches(is_lost).count());
            text.replace(is_lost, "\u{fffd}")
        };
        let columns = [
            ("title", name(&level.title)),
            ("author", name(&level.author)),
            ("board", String::from_utf8_lossy(&board).into_owned()),
            (
                "goal",
                level
                    .goal
                    .as_ref()
                    .map_or_else(String::new, ToString::to_string),
            ),
            ("notes", notes),
            (
                "solution",
                first.map_or_else(String::new, |first| first.moves.clone()),
            ),
            (
                HEADING,
                first
                    .and_then(|first| first.title.clone())
                    .unwrap_or_default(),
            ),
            ("solutions", json(&others, others.is_empty())?),
            ("extra", json(&level.extra, level.extra.is_empty())?),
        ];
        if cx.number == 1 {
            write_csv_row(&mut *out, columns.iter().map(|(name, _)| name))?;
        }
        Ok(write_csv_row(out, columns.iter().map(|(_, cell)| cell))?)
    }
}

/// Whether a cell that has `text` on a line reads back as that.
fn is_text(text: &str) -> bool {
    !text.trim().is_empty() && !text.contains(char::is_control)
}

fn json(value: &impl serde::Serialize, is_empty: bool) -> io::Result<String> {
    let mut text = Vec::new();
    if !is_empty {
        write_json(&mut text, value)?;
    }
    Ok(String::from_utf8_lossy(&text).into_owned())
}
