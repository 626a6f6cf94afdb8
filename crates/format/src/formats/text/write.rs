//! Writing a collection by the SOK rules, so that it reads back exactly.
//!
//! Text goes in plain wherever the reader, asked through its own tests, would take it as meant.
//! The rest goes under an exact key, which other programs see as one more note.

use super::gap::{is_goal_label, is_remark, is_rule};
use super::line::{Shape, classify, is_hidden, trim_end, unquote};
use super::property::{Key, key_of};
use super::{draft, legend, maps, solution};
use crate::evidence::{sense, signs};
use crate::formats::spec::{self, PrintError, Printed, Writing};
use crate::formats::{array, short, xml};
use crate::moves::is_spelled;
use crate::syntax::legend::{Fit, Token};
use crate::syntax::map_builder::XSB;
use crate::syntax::tile_text;
use crate::{Board, Cell, Legend, Level, Map, StoredSolution, write_json};

/// The customary length of a line of moves.
const WRAP: usize = 70;

#[derive(Debug, Default)]
pub(super) struct Printer {
    started: bool,
    /// Whether the output ends in text, which the next block could take for its title.
    ends_in_text: bool,
}

impl spec::Printer for Printer {
    fn print(&mut self, level: &Level, cx: &mut Writing, out: &mut Vec<u8>) -> Printed {
        // A level that is refused must leave no trace, so this comes first.
        let spelt = match (&level.board, &cx.legend) {
            (Board::Sokoban(map), Some(legend)) => Some(spell(map, legend)?),
            _ => None,
        };
        if let Some(header) = cx.header() {
            self.property(
                Key::Collection,
                Key::ExactTitle,
                header.title.as_deref(),
                out,
            );
            self.property(Key::Author, Key::ExactAuthor, header.author.as_deref(), out);
            self.notes(&header.notes, Owner::Collection, cx, out);
        }
        let unwritten = self.heading(level.title.as_deref(), false, cx, out);
        if self.ends_in_text {
            out.push(b'\n');
        }
        match spelt {
            Some(rows) => rows.iter().for_each(|row| self.line(&[row], out)),
            None => print_board(&level.board, out),
        }
        (self.started, self.ends_in_text) = (true, false);
        self.property(Key::Title, Key::ExactTitle, unwritten, out);
        self.property(Key::Author, Key::ExactAuthor, level.author.as_deref(), out);
        if let Some(goal) = &level.goal {
            self.line(&[Key::Goal.name(), ": ", &goal.to_string()], out);
        }
        self.notes(&level.notes, Owner::Block, cx, out);
        for solution in &level.solutions {
            self.solution(solution, matches!(level.board, Board::Tiles(_)), cx, out);
        }
        Ok(())
    }
}

impl Printer {
    /// Opens a block with its title line, and gives the title back if it cannot be one.
    fn heading<'a>(
        &mut self,
        title: Option<&'a str>,
        always: bool,
        cx: &Writing,
        out: &mut Vec<u8>,
    ) -> Option<&'a str> {
        if self.started {
            out.push(b'\n');
        }
        let line = title.filter(|title| is_title_line(title) && !fits_legend(title, cx));
        // An empty remark keeps the place of a title.
        if let Some(line) = line.or((always || self.ends_in_text).then_some(";")) {
            self.line(&[line], out);
        }
        title.filter(|_| line.is_none())
    }

    fn solution(
        &mut self,
        solution: &StoredSolution,
        under_tiles: bool,
        cx: &Writing,
        out: &mut Vec<u8>,
    ) {
        let unwritten = self.heading(solution.title.as_deref(), true, cx, out);
        let moves = solution.moves.as_str();
        let reads_back = |line: &str, under_tiles| {
            line.trim() == line && is_inert(line) && solution::is_moves(line, under_tiles)
        };
        let wrapped = || moves.as_bytes().chunks(WRAP).map(str::from_utf8);
        let wraps = !moves.is_empty() && !moves.starts_with('[');
        if wraps && wrapped().all(|line| line.is_ok_and(|line| reads_back(line, false))) {
            wrapped().flatten().for_each(|line| self.line(&[line], out));
        } else if reads_back(moves, under_tiles) {
            self.line(&[moves], out);
        } else {
            self.exact(Key::ExactMoves, moves, out);
        }
        self.ends_in_text = false;
        if let Some(title) = unwritten {
            self.exact(Key::ExactTitle, title, out);
        }
        self.notes(&solution.notes, Owner::Block, cx, out);
    }

    fn notes(&mut self, notes: &[String], owner: Owner, cx: &Writing, out: &mut Vec<u8>) {
        let mut in_comment = false;
        for (index, note) in notes.iter().enumerate() {
            let plain = match key_of(note) {
                _ if note.is_empty() => index > 0 && index + 1 < notes.len(),
                _ if !is_text(note) || tile_text::may_be_row(note) => false,
                _ if fits_legend(note, cx) || maps::opens_with_wall(note) => false,
                _ if index > 0 && solution::is_heading(&notes[index - 1]) && is_spelled(note) => {
                    false
                }
                // Right under a board, a remark would name it.
                _ if index == 0 && owner == Owner::Block && is_remark(note) => false,
                None | Some(Key::Customary) => true,
                Some(Key::Collection) => owner == Owner::Block,
                Some(Key::Comment) => {
                    in_comment = true;
                    true
                }
                Some(Key::CommentEnd) => std::mem::take(&mut in_comment),
                Some(_) => false,
            };
            if plain {
                self.line(&[note], out);
            } else {
                self.exact(Key::ExactNote, note, out);
            }
        }
    }

    fn property(&mut self, plain: Key, exact: Key, value: Option<&str>, out: &mut Vec<u8>) {
        let is_plain =
            |value: &str| value.trim() == value && is_printable(value) && !array::runs_on(value);
        match value {
            Some(value) if !value.is_empty() && is_plain(value) => {
                self.line(&[plain.name(), ": ", value], out);
            }
            Some(value) => self.exact(exact, value, out),
            None => {}
        }
    }

    fn exact(&mut self, key: Key, value: &str, out: &mut Vec<u8>) {
        print_exact(key, value, out);
        (self.started, self.ends_in_text) = (true, true);
    }

    fn line(&mut self, parts: &[&str], out: &mut Vec<u8>) {
        parts.iter().for_each(|part| out.extend(part.as_bytes()));
        out.push(b'\n');
        (self.started, self.ends_in_text) = (true, true);
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Owner {
    Collection,
    Block,
}

fn print_exact(key: Key, value: &str, out: &mut Vec<u8>) {
    out.extend(key.name().bytes().chain(*b": "));
    write_json(&mut *out, &value).expect("a vector takes every write");
    out.push(b'\n');
}

fn spell(map: &Map, legend: &Legend) -> Result<Vec<String>, PrintError> {
    let rows = legend.rows(map)?;
    if rows.iter().any(|row| row.trim().is_empty()) {
        let reason = "a row of only spaces would end the board; give floor a symbol that shows";
        return Err(PrintError::Unfit(reason.into()));
    }
    Ok(rows)
}

fn print_board(board: &Board, out: &mut Vec<u8>) {
    match board {
        Board::Sokoban(map) if is_recognisable(map) => {
            for row in map.rows() {
                XSB.print_row(row, out);
                // A blank line would end the board.
                out.extend(row.is_empty().then_some(b'-'));
                out.push(b'\n');
            }
        }
        Board::Sokoban(_) => {
            let mut line = Vec::new();
            short::print(board, &mut line);
            print_exact(Key::ExactBoard, &String::from_utf8_lossy(&line), out);
        }
        Board::Tiles(board) => {
            // Without a size line, a faulty board could pass for a table or a list of boards.
            if !sense::is_permutation(board.tiles()) {
                out.extend(format!("{}x{}\n", board.width(), board.height()).bytes());
            }
            tile_text::print_rows(board, out);
            out.push(b'\n');
        }
    }
}

/// Whether the rows of `map` would be taken for a board, all of them. A playable map's would.
fn is_recognisable(map: &Map) -> bool {
    let cells = map.cells();
    let is_telling = |cell: &Cell| !matches!(cell, Cell::Floor | Cell::Goal | Cell::PlayerOnGoal);
    let outer_rows = [&cells[..map.width()], &cells[cells.len() - map.width()..]];
    let has_player = || cells.iter().any(|cell| cell.has_player());
    let signs = [map.height() > 2, cells.contains(&Cell::Wall)];
    outer_rows.iter().all(|row| row.iter().any(is_telling))
        && (signs == [true; 2] || (signs != [false; 2] && has_player()))
        && !looks_separated(map)
}

fn looks_separated(map: &Map) -> bool {
    if map.cells()[..map.width()]
        .windows(2)
        .any(|pair| pair == [Cell::Wall; 2])
    {
        return false;
    }
    let text = map.to_string();
    let rows = text.lines().map(|text| Token { text, offset: 0 });
    signs::separated(&Vec::from_iter(rows)).is_some()
}

/// Whether `line` would pass for a row or a board in the legend that is written.
fn fits_legend(line: &str, cx: &Writing) -> bool {
    let fits = |legend| {
        legend::fit(legend, line) != Fit::No || legend::on_one_line(legend, line).is_some()
    };
    cx.legend.as_ref().is_some_and(fits)
}

fn is_printable(text: &str) -> bool {
    !text.contains(|c: char| c.is_control() && c != '\t')
}

/// Whether `line` reaches the reader unchanged, and is no part of a board.
fn is_inert(line: &str) -> bool {
    is_printable(line)
        && trim_end(unquote(line)) == line
        && !is_hidden(line)
        && !tile_text::resembles(line)
}

/// Whether `line` is read as text wherever it stands, even first in the file.
fn is_text(line: &str) -> bool {
    let opens_markup =
        line.trim_start().starts_with(['[', '{']) || xml::resembles(line) || line.contains("</");
    is_inert(line)
        && classify(line).0 == Shape::Text
        && !opens_markup
        && !array::has_level(line)
        && !array::runs_on(line)
        && !solution::is_moves(line, true)
        && !solution::is_letterless(line)
        && solution::inline(line, true).is_none()
}

fn is_title_line(title: &str) -> bool {
    is_text(title)
        && !is_rule(title)
        && !(is_goal_label(title) && title.ends_with([':', '=']))
        && key_of(title).is_none()
        && draft::title_in(title).as_deref() == Some(title)
}
