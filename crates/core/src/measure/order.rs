//! Sorting levels by their measures.

use std::cmp::Reverse;
use std::str::FromStr;

use super::{Key, Measures, UnknownKey, Value};

/// Keys to sort by, parsed from a list such as `boxes,-pushes`. A `-` puts the greatest first, and
/// a later key settles the ties of those before. Missing values are last either way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Order {
    /// Each key, and whether it falls.
    keys: Vec<(Key, bool)>,
}

/// Where a level belongs in an [`Order`]: the least comes first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank(Vec<Place>);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    Rising(Value),
    Falling(Reverse<Value>),
    Last,
}

impl Order {
    /// Whether levels must be [graded](Measures::grade) before they are ranked.
    pub fn needs_search(&self) -> bool {
        self.keys().any(Key::needs_search)
    }

    /// The keys that it sorts by.
    pub fn keys(&self) -> impl Iterator<Item = Key> {
        self.keys.iter().map(|&(key, _)| key)
    }

    /// What to sort a level by.
    pub fn rank(&self, measures: &Measures) -> Rank {
        let place = |&(key, falls): &(Key, bool)| match measures.get(key) {
            Value::Missing => Place::Last,
            value if falls => Place::Falling(Reverse(value)),
            value => Place::Rising(value),
        };
        Rank(self.keys.iter().map(place).collect())
    }
}

impl FromStr for Order {
    type Err = UnknownKey;

    fn from_str(text: &str) -> Result<Self, UnknownKey> {
        let key = |name: &str| match name.trim().strip_prefix('-') {
            Some(name) => Ok((name.parse()?, true)),
            None => Ok((name.parse()?, false)),
        };
        let keys = text
            .split(',')
            .map(key)
            .collect::<Result<_, UnknownKey>>()?;
        Ok(Self { keys })
    }
}
