//! Moves that are known to win.

use std::fmt::{self, Write};
use std::str::FromStr;

use pushpack_format::{Direction, Step};

use super::{Game, Puzzle};
use crate::Verdict;

/// What makes one solution shorter than another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Metric {
    /// Fewest moves, then fewest pushes among those.
    #[default]
    Moves,
    /// Fewest pushes, then fewest moves among those.
    Pushes,
    /// Fewest pushes, whatever the moves. That can be proved of far larger levels.
    PushesAlone,
    /// Fewest moves where the tiles of a line slide as one. For Sokoban it is [`Moves`](Self::Moves).
    MultiTile,
}

impl Metric {
    pub(crate) const BOTH: [Self; 2] = [Self::Moves, Self::Pushes];
    pub(crate) const ALL: [Self; 4] = [
        Self::Moves,
        Self::Pushes,
        Self::PushesAlone,
        Self::MultiTile,
    ];

    /// What it counts first, such as `moves` or `pushes`.
    pub fn unit(self) -> &'static str {
        match self {
            Self::Moves => "moves",
            Self::Pushes | Self::PushesAlone => "pushes",
            Self::MultiTile => "multi-tile moves",
        }
    }

    /// What a proof by it says, such as `fewest moves`.
    pub fn claim(self) -> String {
        let rest = if self == Self::PushesAlone {
            ", moves not proved"
        } else {
            ""
        };
        format!("fewest {}{rest}", self.unit())
    }

    /// Whether a solution that is shortest by this is also shortest by `other`.
    pub fn covers(self, other: Self) -> bool {
        self == other || (self, other) == (Self::Pushes, Self::PushesAlone)
    }

    /// Moves or pushes, with the other to break ties. The Sokoban searches know no other metric.
    pub(crate) fn with_tie_break(self) -> Self {
        self.order(Self::Moves, Self::Pushes).0
    }

    /// The two in the order that it compares them.
    pub(crate) fn order<T>(self, moves: T, pushes: T) -> (T, T) {
        match self {
            Self::Moves | Self::MultiTile => (moves, pushes),
            Self::Pushes | Self::PushesAlone => (pushes, moves),
        }
    }
}

/// Reads `moves` or `pushes`.
impl FromStr for Metric {
    type Err = &'static str;

    fn from_str(unit: &str) -> Result<Self, Self::Err> {
        let named = Self::BOTH.into_iter().find(|metric| metric.unit() == unit);
        named.ok_or("solutions are counted in moves or pushes")
    }
}

/// Moves that were replayed by the rules and won. It displays as LURD.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    steps: Vec<Step>,
}

/// A push without the walk that leads to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::sokoban) struct Push {
    /// The box's square before the push, as [`Puzzle`] numbers them.
    pub square: usize,
    pub direction: Direction,
}

impl Push {
    /// `pushes` with shortest walks between them, and the position after them, if they are legal.
    pub fn joined(puzzle: &Puzzle, pushes: &[Self]) -> Option<(Vec<Step>, Puzzle)> {
        let mut position = puzzle.clone();
        let (mut steps, mut flood) = (Vec::new(), puzzle.flood());
        for push in pushes {
            let behind = position.neighbour(push.square, push.direction.opposite());
            let walk = position.walk(behind, &mut flood)?;
            for direction in walk.into_iter().chain([push.direction]) {
                steps.push(position.step(direction)?);
            }
        }
        Some((steps, position))
    }
}

impl Solution {
    /// Replays `moves` on `puzzle`.
    ///
    /// # Errors
    ///
    /// The verdict, unless it is [`Verdict::Solved`].
    pub fn new(
        puzzle: &Puzzle,
        moves: impl IntoIterator<Item = Direction>,
    ) -> Result<Self, Verdict> {
        let mut game = Game::new(puzzle.clone());
        match game.replay(moves) {
            Verdict::Solved => Ok(Self {
                steps: game.history,
            }),
            verdict => Err(verdict),
        }
    }

    /// The moves of `game`, if it is solved.
    pub(crate) fn of_game(game: Game) -> Option<Self> {
        (game.position().is_solved()).then_some(Self {
            steps: game.history,
        })
    }

    /// Whether it wins `puzzle`, which need not be the one that it was made for.
    pub(crate) fn solves(&self, puzzle: &Puzzle) -> bool {
        Self::new(puzzle, self.steps.iter().map(|step| step.direction)).is_ok()
    }

    /// Joins `pushes` by shortest walks. `None` unless they are legal and win.
    pub(in crate::sokoban) fn from_pushes(puzzle: &Puzzle, pushes: &[Push]) -> Option<Self> {
        let (steps, position) = Push::joined(puzzle, pushes)?;
        position.is_solved().then_some(Self { steps })
    }

    /// The moves in order.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The number of moves, pushes included.
    pub fn moves(&self) -> usize {
        self.steps.len()
    }

    /// The number of pushes.
    pub fn pushes(&self) -> usize {
        self.steps.iter().filter(|step| step.push).count()
    }

    /// The two counts in the order that `metric` compares them.
    pub(crate) fn cost(&self, metric: Metric) -> (usize, usize) {
        metric.order(self.moves(), self.pushes())
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.steps
            .iter()
            .try_for_each(|step| f.write_char(step.letter()))
    }
}
