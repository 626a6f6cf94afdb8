//! The numbers, keys or words by which a program names its actions.

use std::fmt;
use std::str::FromStr;

use super::Move::{self, Go, Walk};
use crate::Direction::{Down, Left, Right, Up};

/// What a symbol may stand for. `None` does nothing.
const ROLES: [(&str, Option<Move>); 9] = [
    ("up", Some(Go(Up))),
    ("down", Some(Go(Down))),
    ("left", Some(Go(Left))),
    ("right", Some(Go(Right))),
    ("walk-up", Some(Walk(Up))),
    ("walk-down", Some(Walk(Down))),
    ("walk-left", Some(Walk(Left))),
    ("walk-right", Some(Walk(Right))),
    ("wait", None),
];

/// The symbols of each preset, in the order of [`ROLES`].
const PRESETS: [(&str, &[&str]); 7] = [
    ("compass", &["n", "s", "w", "e"]),
    ("envpool", &["0", "1", "2", "3"]),
    (
        "gym-sokoban",
        &["1", "2", "3", "4", "5", "6", "7", "8", "0"],
    ),
    ("jumanji", &["0", "2", "3", "1"]),
    ("pushpack", &["0", "1", "2", "3"]),
    ("ragen", &["1", "2", "3", "4"]),
    ("wasd", &["w", "s", "a", "d"]),
];

/// The preset whose actions, on a tile board, move the blank.
const MOVES_THE_BLANK: &str = "jumanji";

/// The symbols that another program has for its actions.
///
/// It parses from the name of a [preset](Self::presets), or from a list such as
/// `up=0,down=1,left=2,right=3`. A symbol is a number, a letter or a word, in any case. Besides the
/// four directions, which push a box that is in the way, there are `walk-up` and its like, which
/// do not, and `wait`.
///
/// ```
/// use pushpack_format::moves::Actions;
///
/// let actions: Actions = "ragen".parse()?;
/// assert_eq!(actions.to_string(), "up=1,down=2,left=3,right=4");
/// # Ok::<(), pushpack_format::moves::ActionsError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Actions {
    /// Each symbol, with its place in [`ROLES`].
    entries: Vec<(usize, String)>,
    pub(super) moves_the_blank: bool,
}

/// Why some text is no legend of [`Actions`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ActionsError {
    /// It is neither a preset nor a list.
    #[error(
        "no preset is called {:?}; use {}, or a list such as up=0,down=1,left=2,right=3",
        .0, Vec::from_iter(Actions::presets()).join(", ")
    )]
    Preset(String),
    /// What stands before a `=` is no action.
    #[error("{:?} is not an action; use {}", .0, ROLES.map(|(name, _)| name).join(", "))]
    Role(String),
    /// What stands after a `=` is no symbol.
    #[error("{0:?} is not a number from 0, a letter or a word")]
    Symbol(String),
    /// Two actions have one symbol.
    #[error("{0:?} stands for two actions")]
    Shared(String),
    /// One of the four directions is left out.
    #[error("{0} has no symbol")]
    Missing(&'static str),
}

impl Actions {
    /// The names that parse as a whole legend.
    pub fn presets() -> impl ExactSizeIterator<Item = &'static str> {
        PRESETS.iter().map(|&(name, _)| name)
    }

    /// The moves of a symbol, or of several that are each one character and stand together.
    pub(super) fn moves(&self, word: &str) -> Option<Vec<Move>> {
        let find = |symbol: &str| {
            let mut entries = self.entries.iter();
            let (role, _) = entries.find(|(_, known)| known.eq_ignore_ascii_case(symbol))?;
            Some(ROLES[*role].1)
        };
        match find(word) {
            Some(found) => Some(found.into_iter().collect()),
            None if self.symbols().all(|symbol| symbol.len() == 1) => {
                let found: Option<Vec<_>> = word.split_inclusive(|_| true).map(find).collect();
                Some(found?.into_iter().flatten().collect())
            }
            None => None,
        }
    }

    /// Whether numbers are actions, and so never counts or tiles.
    pub(super) fn has_numbers(&self) -> bool {
        self.symbols().any(is_number)
    }

    /// Whether it has letters of its own, so that `d` need not be down.
    pub(super) fn has_letters(&self) -> bool {
        (self.symbols()).any(|symbol| symbol.len() == 1 && !is_number(symbol))
    }

    fn symbols(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|(_, symbol)| symbol.as_str())
    }
}

fn is_number(symbol: &str) -> bool {
    symbol.bytes().all(|byte| byte.is_ascii_digit())
}

fn entry(item: &str) -> Result<(usize, String), ActionsError> {
    let (name, symbol) = item.split_once('=').unwrap_or((item, ""));
    let (name, symbol) = (name.trim(), symbol.trim());
    let role = (ROLES.iter()).position(|(known, _)| known.eq_ignore_ascii_case(name));
    let role = role.ok_or_else(|| ActionsError::Role(name.into()))?;
    let is_word = symbol.bytes().all(|byte| byte.is_ascii_alphabetic());
    if symbol.is_empty() || !(is_word || is_number(symbol)) {
        return Err(ActionsError::Symbol(symbol.into()));
    }
    Ok((role, symbol.to_ascii_lowercase()))
}

impl FromStr for Actions {
    type Err = ActionsError;

    fn from_str(text: &str) -> Result<Self, ActionsError> {
        let text = text.trim();
        if !text.contains('=') {
            let found = PRESETS
                .iter()
                .find(|(name, _)| name.eq_ignore_ascii_case(text));
            let &(name, symbols) = found.ok_or_else(|| ActionsError::Preset(text.into()))?;
            return Ok(Self {
                entries: symbols
                    .iter()
                    .map(|&symbol| symbol.into())
                    .enumerate()
                    .collect(),
                moves_the_blank: name == MOVES_THE_BLANK,
            });
        }
        let mut entries = Vec::<(usize, String)>::new();
        for item in text.split_terminator(',') {
            let (role, symbol) = entry(item)?;
            if entries
                .iter()
                .any(|(other, known)| *known == symbol && *other != role)
            {
                return Err(ActionsError::Shared(symbol));
            }
            entries.push((role, symbol));
        }
        match (0..4).find(|wanted| entries.iter().all(|(role, _)| role != wanted)) {
            Some(role) => Err(ActionsError::Missing(ROLES[role].0)),
            None => Ok(Self {
                entries,
                moves_the_blank: false,
            }),
        }
    }
}

/// Writes the list of actions.
impl fmt::Display for Actions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let item = |(role, symbol): &(usize, String)| format!("{}={symbol}", ROLES[*role].0);
        f.write_str(&Vec::from_iter(self.entries.iter().map(item)).join(","))
    }
}
