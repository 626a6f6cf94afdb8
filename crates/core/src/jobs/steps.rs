//! `--steps`: each position of a replay, and how far it is from the goal.

use std::io::{self, Write};
use std::time::Duration;

use pushpack_core::play::{Annotated, Distance, Metric, Oracle, Puzzle, Replay};
use pushpack_core::{Budget, Direction};
use pushpack_format::{Board, Format, Level, Writer};
use serde::{Serialize, Serializer};

use crate::terminal::counted;
use crate::tile_solver;

/// For each search, of which every thread runs one.
const MEMORY: usize = 256 << 20;

/// The start, and the position after each move. It serializes as a list.
pub struct Steps {
    positions: Vec<Annotated>,
    metric: Metric,
}

#[derive(Serialize)]
struct Record {
    #[serde(rename = "move")]
    played: Option<char>,
    #[serde(flatten)]
    position: Rows,
    distance: Option<usize>,
    dead: bool,
    /// A move that begins a shortest solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    best: Option<char>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<usize>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Rows {
    Map(Vec<String>),
    Tiles(Vec<Vec<u16>>),
}

pub fn label(start: &Puzzle, replay: &Replay, metric: Metric, time: Duration) -> Steps {
    let budget = Budget::default().time(time).memory(MEMORY);
    let mut oracle = Oracle::new(metric);
    let positions = oracle.steps(start, replay.moves(), tile_solver::shared(), &budget);
    Steps {
        positions: positions.collect(),
        metric,
    }
}

impl Steps {
    /// Whether no search for a distance reached a limit.
    pub fn are_known(&self) -> bool {
        let is_unknown = |step: &Annotated| matches!(step.distance, Distance::Unknown { .. });
        !self.positions.iter().any(is_unknown)
    }

    pub fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        for (number, step) in self.positions.iter().enumerate() {
            let played = step.played.map_or(' ', Direction::letter);
            let unit = self.unit(&step.position);
            let distance = match step.distance {
                Distance::Exact { length, .. } => format!("{} to go", counted(length, unit)),
                Distance::Dead => "dead".to_owned(),
                Distance::Unknown {
                    limit,
                    lower_bound: None,
                    ..
                } => limit.to_string(),
                Distance::Unknown {
                    limit,
                    lower_bound: Some(bound),
                    ..
                } => {
                    format!("{limit}; at least {} to go", counted(bound, unit))
                }
            };
            let mut board = Writer::new(Vec::new(), Format::Short);
            (board.write(&Level::new(step.position.to_board()))).map_err(io::Error::other)?;
            let board = board.finish()?;
            let board = String::from_utf8_lossy(board.trim_ascii_end());
            writeln!(out, "{number:>5} {played}  {board}  {distance}")?;
        }
        Ok(())
    }

    fn unit(&self, position: &Puzzle) -> &'static str {
        match (position, self.metric) {
            (Puzzle::Sokoban(_), Metric::Pushes) => "push",
            _ => "move",
        }
    }
}

impl Serialize for Steps {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.positions.iter().map(Record::from))
    }
}

impl From<&Annotated> for Record {
    fn from(step: &Annotated) -> Self {
        let (distance, best, lower_bound) = match step.distance {
            Distance::Exact { length, next, .. } => (Some(length), next, None),
            Distance::Dead => (None, None, None),
            Distance::Unknown { lower_bound, .. } => (None, None, lower_bound),
        };
        Self {
            played: step.played.map(Direction::letter),
            position: match step.position.to_board() {
                Board::Sokoban(map) => {
                    Rows::Map(map.to_string().lines().map(String::from).collect())
                }
                Board::Tiles(board) => Rows::Tiles(board.rows().map(<[_]>::to_vec).collect()),
            },
            distance,
            dead: step.distance == Distance::Dead,
            best: best.map(Direction::letter),
            lower_bound,
        }
    }
}
