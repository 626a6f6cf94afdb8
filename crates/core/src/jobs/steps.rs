//! Each position of a replay, and how far it is from the goal.

use std::time::Duration;

use pushpack_format::Board;
use serde::{Serialize, Serializer};

use crate::Direction;
use crate::play::{Annotated, Distance, Metric, Moves, Oracle, Puzzle};
use crate::runner::Lane;
use crate::tiles::Solver;

/// For each search, of which every thread runs one.
const MEMORY: usize = 256 << 20;
const USUAL_TIME: Duration = Duration::from_secs(5);
/// A few bytes of run lengths spell millions of moves, so a level's positions are limited.
const MOST_POSITIONS: usize = 100_000;
const MOST_SQUARES: usize = 16_000_000;

/// The start, and the position after each move. It serializes as a list.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Steps {
    /// The positions, with their distances.
    pub positions: Vec<Annotated>,
    /// What the distances count.
    pub metric: Metric,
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

impl Steps {
    pub(super) fn new(
        start: &Puzzle,
        moves: Moves<'_>,
        by: Metric,
        tile_solver: &Solver,
        lane: &Lane,
    ) -> Self {
        let mut budget = lane.fixed(MEMORY);
        budget.time.get_or_insert(USUAL_TIME);
        let mut oracle = Oracle::new(by);
        Self {
            positions: oracle.steps(start, moves, tile_solver, &budget).collect(),
            metric: start.metric(by),
        }
    }

    /// How many positions are labelled for a level with this `board`.
    pub(super) fn most(board: &Board) -> usize {
        MOST_POSITIONS.min(MOST_SQUARES / (board.width() * board.height()))
    }

    /// Whether no search for a distance reached a limit.
    pub(super) fn are_known(&self) -> bool {
        let is_unknown = |step: &Annotated| matches!(step.distance, Distance::Unknown { .. });
        !self.positions.iter().any(is_unknown)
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
