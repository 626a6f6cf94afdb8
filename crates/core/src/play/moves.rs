//! Moves and solutions of either puzzle, and their lengths.

use std::fmt;
use std::ops::AddAssign;

use pushpack_format::moves::{TileMoves, lurd};
use serde::{Deserialize, Serialize, Serializer};

use super::Metric;
use crate::words::counted;
use crate::{Direction, Step, sokoban, tiles};

/// Moves that were replayed by the rules and won. It displays and serializes as its [`Moves`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solution {
    /// Sokoban.
    Sokoban(sokoban::Solution),
    /// Sliding tiles.
    Tiles(tiles::Solution),
}

impl Solution {
    /// The moves in order.
    pub fn moves(&self) -> Moves<'_> {
        match self {
            Self::Sokoban(solution) => Moves::Sokoban(solution.steps()),
            Self::Tiles(solution) => Moves::Tiles(solution.slides()),
        }
    }

    /// Its counts.
    pub fn length(&self) -> Length {
        self.moves().length()
    }
}

impl From<sokoban::Solution> for Solution {
    fn from(solution: sokoban::Solution) -> Self {
        Self::Sokoban(solution)
    }
}

impl From<tiles::Solution> for Solution {
    fn from(solution: tiles::Solution) -> Self {
        Self::Tiles(solution)
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.moves().fmt(f)
    }
}

impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.moves().serialize(serializer)
    }
}

/// Moves that were made. They display as LURD or as the list of tiles, and serialize as a string
/// or as a sequence of numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moves<'a> {
    /// Sokoban.
    Sokoban(&'a [Step]),
    /// Sliding tiles.
    Tiles(&'a [tiles::Slide]),
}

impl<'a> Moves<'a> {
    /// The way that the player or a tile goes, for each move.
    pub fn directions(self) -> impl ExactSizeIterator<Item = Direction> + use<'a> {
        let count = match self {
            Self::Sokoban(steps) => steps.len(),
            Self::Tiles(slides) => slides.len(),
        };
        (0..count).map(move |index| match self {
            Self::Sokoban(steps) => steps[index].direction,
            Self::Tiles(slides) => slides[index].direction,
        })
    }

    /// Tile moves in their other notation, such as `L2U`.
    pub fn letters(self) -> Option<String> {
        let slides = || TileMoves::Slides(self.directions().collect()).to_string();
        matches!(self, Self::Tiles(_)).then(slides)
    }

    /// Their counts.
    pub fn length(self) -> Length {
        match self {
            Self::Sokoban(steps) => Length {
                moves: steps.len(),
                pushes: Some(steps.iter().filter(|step| step.push).count()),
                multi_tile_moves: None,
            },
            Self::Tiles(slides) => Length {
                moves: slides.len(),
                pushes: None,
                multi_tile_moves: Some(tiles::lines(slides)),
            },
        }
    }
}

impl fmt::Display for Moves<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sokoban(steps) => f.write_str(&lurd(steps)),
            Self::Tiles(slides) => {
                TileMoves::Tiles(slides.iter().map(|slide| slide.tile).collect()).fmt(f)
            }
        }
    }
}

impl Serialize for Moves<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Sokoban(steps) => serializer.serialize_str(&lurd(steps)),
            Self::Tiles(slides) => serializer.collect_seq(slides.iter().map(|slide| slide.tile)),
        }
    }
}

/// How long some moves are. It displays as `6 moves, 2 pushes`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Length {
    /// The steps of the player, pushes included; or the slides of one tile.
    pub moves: usize,
    /// For Sokoban, the moves that push a box.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pushes: Option<usize>,
    /// For tiles, the count in the multi-tile metric: a row of tiles slid at once is one move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub multi_tile_moves: Option<usize>,
}

impl Length {
    /// The two counts in the order that `metric` compares them. Tiles have no pushes.
    pub fn cost(self, metric: Metric) -> (usize, usize) {
        match (self.pushes, self.multi_tile_moves) {
            (Some(pushes), _) => metric.order(self.moves, pushes),
            (_, Some(lines)) if metric == Metric::MultiTile => (lines, self.moves),
            _ => (self.moves, 0),
        }
    }
}

impl AddAssign for Length {
    fn add_assign(&mut self, other: Self) {
        let sum = |a: Option<usize>, b| a.into_iter().chain(b).reduce(|a, b| a + b);
        self.moves += other.moves;
        self.pushes = sum(self.pushes, other.pushes);
        self.multi_tile_moves = sum(self.multi_tile_moves, other.multi_tile_moves);
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&counted(self.moves, "move", "moves"))?;
        self.pushes.map_or(Ok(()), |pushes| {
            write!(f, ", {}", counted(pushes, "push", "pushes"))
        })
    }
}
