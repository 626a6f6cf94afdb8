//! The `prompt` format: each level as a question for a language model. It is only written.

use std::io;

use serde::Serialize;

use super::json;
use super::spec::{self, Printed, Spec, Writing};
use crate::syntax::tile_text;
use crate::{Board, Cell, Legend, LegendError, Level, Map, Part, TileBoard, write_json};

pub(crate) static SPEC: Spec = Spec {
    extensions: &["jsonl"],
    holds: &[Part::Goal],
    tiles: true,
    legend: true,
    ..Spec::new("prompt", json::SPEC.parser, || Box::new(Printer))
};

// Neither text has an example, which a model might give back and which might win.
const SOKOBAN_RULES: &str = "Solve this Sokoban puzzle. The player moves one square at a time: \
    up, down, left or right, but never into a wall. Moving into a box pushes it one square, if \
    there is neither a wall nor another box behind it. Boxes cannot be pulled. The puzzle is \
    solved when every box is on a goal.";
const SOKOBAN_ANSWER: &str = "End your reply with all of the player's moves in order, pushes \
    included, between <answer> and </answer>. Write one letter for each move: U for up, D for \
    down, L for left and R for right.";
const TILE_RULES: &str = "Solve this sliding-tile puzzle. Each number is a tile, and 0 is the \
    blank. A move slides a tile that is above, below or beside the blank into it. The puzzle is \
    solved when the board is the same as the goal.";
const TILE_ANSWER: &str = "End your reply with the numbers of the tiles that you slide, in order \
    and with commas between them, between <answer> and </answer>.";

const SQUARES: [(Cell, &str); 7] = [
    (Cell::Wall, "a wall"),
    (Cell::Floor, "floor"),
    (Cell::Goal, "a goal"),
    (Cell::Box, "a box"),
    (Cell::BoxOnGoal, "a box on a goal"),
    (Cell::Player, "the player"),
    (Cell::PlayerOnGoal, "the player on a goal"),
];

#[derive(Serialize)]
struct Record<Id> {
    id: Id,
    prompt: String,
}

struct Printer;

impl spec::Printer for Printer {
    fn print(&mut self, level: &Level, cx: &mut Writing, out: &mut Vec<u8>) -> Printed {
        let prompt = match (&level.board, &cx.legend) {
            (Board::Sokoban(map), legend) => {
                sokoban(map, legend.as_ref().unwrap_or(Legend::xsb()))?
            }
            (Board::Tiles(board), _) => tiles(board, level.goal.as_ref()),
        };
        // A record's own id is kept as it is, be it a number.
        match level.extra.get("id") {
            Some(own) => {
                let id: &serde_json::value::RawValue =
                    serde_json::from_str(own).map_err(io::Error::from)?;
                write_json(&mut *out, &Record { id, prompt })?;
            }
            None => write_json(
                &mut *out,
                &Record {
                    id: level.board.id(),
                    prompt,
                },
            )?,
        }
        out.push(b'\n');
        Ok(())
    }
}

fn sokoban(map: &Map, legend: &Legend) -> Result<String, LegendError> {
    let meaning = |&(cell, name): &(Cell, &str)| match legend.symbol(cell)? {
        " " => Some(format!("A space is {name}.\n")),
        symbol => Some(format!("{symbol} is {name}.\n")),
    };
    let meanings = String::from_iter(SQUARES.iter().filter_map(meaning));
    let rows = legend.rows(map)?.join("\n");
    Ok(format!(
        "{SOKOBAN_RULES}\n\n{meanings}\nThe board:\n{rows}\n\n{SOKOBAN_ANSWER}"
    ))
}

fn tiles(board: &TileBoard, goal: Option<&TileBoard>) -> String {
    let blank_last = (1..board.tiles().len() as u16).chain([0]).collect();
    let blank_last = TileBoard::new(board.width(), blank_last).expect("it has the board's size");
    let [board, goal] = [board, goal.unwrap_or(&blank_last)].map(|board| {
        let mut rows = Vec::new();
        tile_text::print_rows(board, &mut rows);
        String::from_utf8_lossy(rows.trim_ascii_end()).into_owned()
    });
    format!("{TILE_RULES}\n\nThe board:\n{board}\n\nThe goal:\n{goal}\n\n{TILE_ANSWER}")
}
