//! How episodes go.

use std::num::NonZero;

use serde::Deserialize;

use crate::play::Metric;

/// How episodes go. By default they have no end but the win, and start anew on the next step.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The size of an observation of Sokoban; by default, the least that holds each level.
    pub shape: Option<Shape>,
    /// The step at which an episode is cut.
    pub max_steps: Option<NonZero<u32>>,
    /// When a board starts anew.
    pub autoreset: Autoreset,
    /// What a step earns.
    pub rewards: Rewards,
    /// What [distances](super::Environment::distances) count.
    pub metric: Metric,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            shape: None,
            max_steps: None,
            autoreset: Autoreset::NextStep,
            rewards: Rewards::default(),
            metric: Metric::Moves,
        }
    }
}

/// The rows and columns of an observation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The rows.
    pub height: usize,
    /// The columns.
    pub width: usize,
}

impl Shape {
    pub(super) fn area(self) -> usize {
        self.height * self.width
    }
}

/// When a board whose episode is over starts anew. These are Gymnasium's modes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Autoreset {
    /// After the next step, whose action is ignored.
    NextStep,
    /// After the step that ends it.
    SameStep,
    /// When it is reset.
    Disabled,
}

/// What a step earns: the sum of those that apply. The defaults are gym-sokoban's.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Rewards {
    /// For any step.
    pub step: f64,
    /// For a box or a tile that gets to where it belongs. It is taken back for one that leaves.
    pub placed: f64,
    /// For the win.
    pub win: f64,
}

impl Default for Rewards {
    fn default() -> Self {
        Self {
            step: -0.1,
            placed: 1.0,
            win: 10.0,
        }
    }
}

impl Rewards {
    pub(super) fn of(self, placed: f64, is_won: bool) -> f64 {
        self.step + self.placed * placed + if is_won { self.win } else { 0.0 }
    }
}
