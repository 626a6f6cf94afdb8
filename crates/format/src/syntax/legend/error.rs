//! What can go wrong with a legend, in the words that users see.

use super::{Legend, Role};
use crate::SizeError;

/// Why a text is not a [`Legend`], or why a board cannot be read or written in one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct LegendError(Box<Fault>);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Fault {
    #[error(
        "no preset is called {0:?}; use {presets}, or give roles as in wall=1,floor=0,goal=3,box=2,player=4",
        presets = Vec::from_iter(Legend::presets()).join(", ")
    )]
    Preset(String),
    #[error("no role is called {0:?}; use {roles}", roles = Role::ALL.map(Role::name).join(", "))]
    Role(String),
    #[error("{0} needs a symbol: a character, an emoji, a number or one word")]
    Symbol(&'static str),
    #[error("{0:?} cannot be both {1} and {2}")]
    Shared(String, &'static str, &'static str),
    #[error("the legend has no symbol for {0}; add {0}=..")]
    Missing(&'static str),
    #[error("the legend's symbol for {0} is not a number")]
    NotNumber(&'static str),
    #[error("{symbol:?} is not in the legend {legend}")]
    Stranger { symbol: String, legend: String },
    #[error("{number}, in row {row} and column {column}, is not in the legend {legend}")]
    StrangeNumber {
        number: i64,
        row: usize,
        column: usize,
        legend: String,
    },
    #[error("the squares of this row are not under those of the others, so its floor is unclear")]
    Misaligned,
    #[error(transparent)]
    Size(SizeError),
}

impl From<Fault> for LegendError {
    fn from(fault: Fault) -> Self {
        Self(Box::new(fault))
    }
}
