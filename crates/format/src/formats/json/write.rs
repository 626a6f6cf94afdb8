//! Writing a level as an object.

use serde::{Serialize, Serializer};

use crate::formats::spec::{self, Printed, Writing};
use crate::{Board, Collection, Extra, Fact, Level, StoredSolution, TileBoard, write_json};

#[derive(Serialize)]
struct Record<'a> {
    kind: &'static str,
    id: String,
    title: Option<&'a str>,
    author: Option<&'a str>,
    width: usize,
    height: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    map: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tiles: Option<Vec<&'a [u16]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<Vec<&'a [u16]>>,
    #[serde(flatten, serialize_with = "by_name")]
    facts: Vec<Fact>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    notes: &'a [String],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    solutions: Vec<SolutionRecord<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    collection: Option<CollectionRecord<'a>>,
    #[serde(skip_serializing_if = "Extra::is_empty")]
    extra: &'a Extra,
}

fn by_name<S: Serializer>(facts: &[Fact], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(facts.iter().map(|fact| (fact.name(), fact)))
}

#[derive(Serialize)]
pub(crate) struct SolutionRecord<'a> {
    title: Option<&'a str>,
    moves: &'a str,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    notes: &'a [String],
}

impl<'a> From<&'a StoredSolution> for SolutionRecord<'a> {
    fn from(solution: &'a StoredSolution) -> Self {
        Self {
            title: solution.title.as_deref(),
            moves: &solution.moves,
            notes: &solution.notes,
        }
    }
}

#[derive(Serialize)]
struct CollectionRecord<'a> {
    title: Option<&'a str>,
    author: Option<&'a str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    notes: &'a [String],
}

pub(super) enum Printer {
    Lines,
    Array,
}

impl spec::Printer for Printer {
    fn print(&mut self, level: &Level, cx: &mut Writing, out: &mut Vec<u8>) -> Printed {
        let (before, after) = match (self, cx.number) {
            (Self::Lines, _) => ("", "\n"),
            (Self::Array, 1) => ("[\n", ""),
            (Self::Array, _) => (",\n", ""),
        };
        out.extend(before.bytes());
        print_record(level, cx, out)?;
        out.extend(after.bytes());
        Ok(())
    }

    fn finish(&mut self, _: &mut Writing, out: &mut Vec<u8>) {
        if let Self::Array = self {
            out.extend(b"\n]\n");
        }
    }
}

/// The value of the key `kind`.
pub(super) fn kind(board: &Board) -> &'static str {
    match board {
        Board::Sokoban(_) => "sokoban",
        Board::Tiles(_) => "tiles",
    }
}

fn rows(board: &TileBoard) -> Vec<&[u16]> {
    board.rows().collect()
}

fn print_record(level: &Level, cx: &Writing, out: &mut Vec<u8>) -> Printed {
    let (map, tiles) = match (&level.board, &cx.legend) {
        (Board::Sokoban(map), Some(legend)) => (Some(legend.rows(map)?), None),
        (Board::Sokoban(map), None) => {
            let rows = map.rows();
            let rows = rows.map(|row| row.iter().map(|cell| cell.symbol()).collect());
            (Some(rows.collect()), None)
        }
        (Board::Tiles(board), _) => (None, Some(rows(board))),
    };
    let solutions = level.solutions.iter().map(SolutionRecord::from);
    let header = cx.header().filter(|&h| *h != Collection::default());
    let record = Record {
        kind: kind(&level.board),
        id: level.board.id(),
        title: level.title.as_deref(),
        author: level.author.as_deref(),
        width: level.board.width(),
        height: level.board.height(),
        map,
        tiles,
        goal: level.goal.as_ref().map(rows),
        facts: level.facts(),
        notes: level.notes_beside_facts(),
        solutions: solutions.collect(),
        collection: header.map(|header| CollectionRecord {
            title: header.title.as_deref(),
            author: header.author.as_deref(),
            notes: &header.notes,
        }),
        extra: &level.extra,
    };
    Ok(write_json(out, &record)?)
}
