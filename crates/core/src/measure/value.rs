//! The value of a measure, and how two compare.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

use serde::{Serialize, Serializer};

use crate::sokoban::grade::Ideas;

/// The value for a [`Key`](super::Key). It serializes as null, a boolean, a number, a string or
/// a list of names.
///
/// Texts are ordered as people expect: without regard to case, and with `Level 9` before
/// `Level 10`. Values of different kinds are in the order below.
#[derive(Clone, Debug)]
pub enum Value {
    /// Yes or no.
    Bool(bool),
    /// A whole number.
    Count(usize),
    /// A number with a fraction.
    Number(f64),
    /// A text. It may be the user's, and is not made safe for any output.
    Text(String),
    /// A set of ideas. Fewer come first.
    Ideas(Ideas),
    /// The key has no meaning for this level, or its value is not known. It displays as nothing.
    Missing,
}

impl Value {
    /// A [`Count`](Self::Count) or a [`Number`](Self::Number).
    pub fn as_number(&self) -> Option<f64> {
        match *self {
            Self::Count(count) => Some(count as f64),
            Self::Number(number) => Some(number),
            _ => None,
        }
    }

    fn kind(&self) -> u8 {
        match self {
            Self::Bool(_) => 0,
            Self::Count(_) => 1,
            Self::Number(_) => 2,
            Self::Text(_) => 3,
            Self::Ideas(_) => 4,
            Self::Missing => 5,
        }
    }
}

/// Compares without regard to case, and runs of digits by their value.
pub(super) fn compare_naturally(a: &str, b: &str) -> Ordering {
    fn runs(text: &str) -> impl Iterator<Item = (bool, usize, &[u8])> {
        let runs = text
            .as_bytes()
            .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
        runs.map(|run| match run[0] {
            b'0'..=b'9' => {
                let digits = &run[run.iter().take_while(|&&digit| digit == b'0').count()..];
                (false, digits.len(), digits)
            }
            _ => (true, 0, run),
        })
    }
    let (a, b) = (a.to_lowercase(), b.to_lowercase());
    runs(&a).cmp(runs(&b))
}

impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Bool(a), Self::Bool(b)) => a.cmp(b),
            (Self::Count(a), Self::Count(b)) => a.cmp(b),
            (Self::Number(a), Self::Number(b)) => a.total_cmp(b),
            (Self::Text(a), Self::Text(b)) => compare_naturally(a, b).then_with(|| a.cmp(b)),
            (Self::Ideas(a), Self::Ideas(b)) => {
                (a.len().cmp(&b.len())).then_with(|| a.iter().cmp(b.iter()))
            }
            _ => self.kind().cmp(&other.kind()),
        }
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Value {}

impl Hash for Value {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Bool(yes) => yes.hash(state),
            Self::Count(count) => count.hash(state),
            Self::Number(number) => number.to_bits().hash(state),
            Self::Text(text) => text.hash(state),
            Self::Ideas(ideas) => ideas.hash(state),
            Self::Missing => {}
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(yes) => yes.fmt(f),
            Self::Count(count) => count.fmt(f),
            Self::Number(number) => write!(f, "{number:.1}"),
            Self::Text(text) => text.fmt(f),
            Self::Ideas(ideas) => ideas.fmt(f),
            Self::Missing => Ok(()),
        }
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Bool(yes) => yes.serialize(serializer),
            Self::Count(count) => count.serialize(serializer),
            Self::Number(number) => number.serialize(serializer),
            Self::Text(text) => text.serialize(serializer),
            Self::Ideas(ideas) => ideas.serialize(serializer),
            Self::Missing => serializer.serialize_none(),
        }
    }
}

impl From<bool> for Value {
    fn from(yes: bool) -> Self {
        Self::Bool(yes)
    }
}

impl From<usize> for Value {
    fn from(count: usize) -> Self {
        Self::Count(count)
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<Ideas> for Value {
    fn from(ideas: Ideas) -> Self {
        Self::Ideas(ideas)
    }
}

impl<T: Into<Self>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Missing, T::into)
    }
}
