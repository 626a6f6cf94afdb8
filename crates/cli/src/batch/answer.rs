//! A solution of either puzzle, to and from the text that is stored with a level.

use std::fmt;

use pushpack_core::sokoban::{self, Metric};
use pushpack_core::{Verdict, tiles};
use pushpack_format::moves::{self, TileMoves};
use pushpack_format::{ParseError, StoredSolution};

use crate::input::Puzzle;
use crate::terminal::counted;

pub enum Answer {
    Sokoban(sokoban::Solution),
    Tiles(tiles::Solution),
}

/// Why some text is no solution.
#[derive(Debug, thiserror::Error)]
pub enum Rejection {
    #[error("cannot be read: {0}")]
    Unreadable(#[from] ParseError),
    #[error("does not finish the level")]
    Unfinished,
    /// Counted from 1.
    #[error("breaks the rules at move {0}")]
    Illegal(usize),
}

impl Answer {
    pub fn read(puzzle: &Puzzle, text: &str) -> Result<Self, Rejection> {
        let replayed = match puzzle {
            Puzzle::Sokoban(puzzle) => {
                sokoban::Solution::new(puzzle, moves::parse_lurd(text)?).map(Self::from)
            }
            Puzzle::Tiles(puzzle) => match text.parse()? {
                TileMoves::Tiles(tiles) => tiles::Solution::new(puzzle, tiles).map(Self::from),
                TileMoves::Slides(slides) => tiles::Solution::new(puzzle, slides).map(Self::from),
            },
        };
        replayed.map_err(|verdict| match verdict {
            Verdict::Illegal { index } => Rejection::Illegal(index + 1),
            _ => Rejection::Unfinished,
        })
    }

    pub fn length(&self) -> Length {
        match self {
            Self::Sokoban(solution) => Length {
                moves: solution.moves(),
                pushes: Some(solution.pushes()),
            },
            Self::Tiles(solution) => Length {
                moves: solution.moves(),
                pushes: None,
            },
        }
    }

    /// `metric` as it applies to this puzzle: every move of a tile is a push.
    pub fn metric_for(&self, metric: Metric) -> Metric {
        match self {
            Self::Sokoban(_) => metric,
            Self::Tiles(_) => Metric::Moves,
        }
    }

    /// A tile solution in its other notation.
    pub fn letters(&self) -> Option<String> {
        match self {
            Self::Sokoban(_) => None,
            Self::Tiles(solution) => {
                Some(TileMoves::Slides(solution.directions().collect()).to_string())
            }
        }
    }

    /// The heading to store it under. It records a proof, so that a later run can skip the level.
    pub fn heading(&self, proof: Option<Metric>) -> String {
        let Length { moves, pushes } = self.length();
        let mut heading = format!("Solution {moves}");
        heading.extend(pushes.map(|pushes| format!("/{pushes}")));
        heading.extend(proof.map(|metric| format!(" (fewest {})", unit(metric))));
        heading
    }

    pub fn to_stored(&self, proof: Option<Metric>) -> StoredSolution {
        let mut stored = StoredSolution::new(self.to_string());
        stored.title = Some(self.heading(proof));
        stored
    }
}

/// What `metric` counts first.
pub fn unit(metric: Metric) -> &'static str {
    if metric == Metric::Pushes {
        "pushes"
    } else {
        "moves"
    }
}

impl From<sokoban::Solution> for Answer {
    fn from(solution: sokoban::Solution) -> Self {
        Self::Sokoban(solution)
    }
}

impl From<tiles::Solution> for Answer {
    fn from(solution: tiles::Solution) -> Self {
        Self::Tiles(solution)
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sokoban(solution) => solution.fmt(f),
            Self::Tiles(solution) => solution.fmt(f),
        }
    }
}

/// It is a JSON string for Sokoban, and an array for tiles.
impl serde::Serialize for Answer {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Sokoban(solution) => serializer.serialize_str(&moves::lurd(solution.steps())),
            Self::Tiles(solution) => serializer.collect_seq(solution.tiles()),
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, serde::Serialize)]
pub struct Length {
    pub moves: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pushes: Option<usize>,
}

impl Length {
    pub fn cost(self, metric: Metric) -> (usize, usize) {
        match self.pushes {
            Some(pushes) if metric == Metric::Pushes => (pushes, self.moves),
            pushes => (self.moves, pushes.unwrap_or(0)),
        }
    }
}

impl std::ops::AddAssign for Length {
    fn add_assign(&mut self, other: Self) {
        self.moves += other.moves;
        self.pushes = [self.pushes, other.pushes]
            .into_iter()
            .flatten()
            .reduce(|a, b| a + b);
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&counted(self.moves, "move"))?;
        self.pushes
            .map_or(Ok(()), |pushes| write!(f, ", {}", counted(pushes, "push")))
    }
}
