//! A line for each level. Columns have fixed widths, so that no line waits for the next.

use std::io::{self, Write};

use pushpack_core::measure::{Key, Value};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::Row;
use super::summary::Summary;

const NUMBER_WIDTH: usize = 5;
const TEXT_WIDTH: usize = 20;

pub(super) struct Table<'a> {
    /// Empty for the usual columns, which depend on the puzzle.
    chosen: &'a [Key],
    is_graded: bool,
    /// The file and the columns of the lines since the last heading.
    section: Option<(String, Vec<Key>)>,
    summary: Summary,
}

impl<'a> Table<'a> {
    pub fn new(chosen: &'a [Key], is_graded: bool) -> Self {
        Self {
            chosen,
            is_graded,
            section: None,
            summary: Summary::default(),
        }
    }

    pub fn write_row(&mut self, row: &Row, out: &mut impl Write) -> io::Result<()> {
        let columns = self.columns(row);
        let shows_file = row.item.input.is_one_of_many && !columns.contains(&Key::File);
        let file = if shows_file {
            row.text(Key::File)
        } else {
            String::new()
        };
        let section = (file, columns);
        let (file, columns) = &section;
        if self.section.as_ref() != Some(&section) {
            if self.section.is_some() {
                writeln!(out)?;
            }
            if shows_file {
                writeln!(out, "{file}")?;
            }
            writeln!(out, "{}", line(columns, |key| key.name().to_owned()))?;
        }
        writeln!(out, "{}", line(columns, |key| row.text(key)))?;
        self.summary.add(row, columns);
        self.section = Some(section);
        Ok(())
    }

    pub fn finish(self, out: &mut impl Write) -> io::Result<()> {
        match self.section {
            Some(_) => self.summary.write(out),
            None => Ok(()),
        }
    }

    fn columns(&self, row: &Row) -> Vec<Key> {
        use Key::{
            Author, BoxChanges, BoxLines, Boxes, DeadSquares, Difficulty, Distance, Floor, Height,
            Kind, Level, Misplaced, Moves, MultiTileMoves, Needs, Pushes, Solutions, Title, Width,
        };
        let has_tiles = row.get(Kind) == Value::Text("tiles".to_owned());
        let middle: &[Key] = match (has_tiles, self.is_graded) {
            _ if !self.chosen.is_empty() => return self.chosen.to_vec(),
            (false, false) => &[Floor, Boxes, DeadSquares, Distance, Solutions, Author],
            (false, true) => &[Boxes, Moves, Pushes, BoxLines, BoxChanges, Difficulty],
            (true, false) => &[Misplaced, Distance, Solutions, Author],
            (true, true) => &[Distance, Moves, MultiTileMoves, Difficulty],
        };
        let needs = (self.is_graded && !has_tiles).then_some(Needs);
        [&[Level, Width, Height], middle, &[Title], needs.as_slice()].concat()
    }
}

/// Numbers are set to the right, and texts to the left. A text is cut to its column, unless that is
/// the last or it is a code or a list, which would be of no use cut.
fn line(columns: &[Key], text: impl Fn(Key) -> String) -> String {
    let cell = |(index, &key): (usize, &Key)| match (key, text(key)) {
        (_, text) if !key.is_text() => format!("{text:>0$}", key.name().len().max(NUMBER_WIDTH)),
        (_, text) if index + 1 == columns.len() => text,
        (Key::Id | Key::Key | Key::Needs | Key::MayNeed, text) => format!("{text:TEXT_WIDTH$}"),
        (_, text) => fitted(text),
    };
    let cells: Vec<String> = columns.iter().enumerate().map(cell).collect();
    cells.join("  ")
}

fn fitted(mut text: String) -> String {
    if text.width() > TEXT_WIDTH {
        let mut width = 0;
        text.retain(|character| {
            width += character.width().unwrap_or(0);
            width < TEXT_WIDTH
        });
        text.push('…');
    }
    let padding = TEXT_WIDTH.saturating_sub(text.width());
    text + &" ".repeat(padding)
}
