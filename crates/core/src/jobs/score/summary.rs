//! The rate of wins, in all and by group, and how far it can be trusted.

use std::collections::BTreeMap;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::{Ending, Record};
use crate::measure::{Key, UnknownKey, Value};

/// The standard deviations within which 95% of a normal distribution lies.
const Z: f64 = 1.959_963_984_540_054;

/// The counts of some [`Record`]s.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// Of every record.
    pub all: Tally,
    /// Of those with each value of [`Record::group`], in order.
    pub groups: BTreeMap<Value, Tally>,
}

/// How many records ended in each way. It serializes as those counts, the rate and its interval.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally([usize; Ending::NAMES.len()]);

impl Summary {
    /// Counts `record`.
    pub fn add(&mut self, record: &Record) {
        let groups = (record.group.clone()).map(|group| self.groups.entry(group).or_default());
        for Tally(counts) in groups.into_iter().chain([&mut self.all]) {
            for (count, name) in counts.iter_mut().zip(Ending::NAMES) {
                *count += usize::from(name == record.ending.name());
            }
        }
    }

    /// Why the records are not grouped, if `key` is neither a measure nor in any of them.
    pub fn unknown(&self, key: &str) -> Option<UnknownKey> {
        let is_ungrouped = self.groups.keys().eq([&Value::Missing]);
        key.parse::<Key>().err().filter(|_| is_ungrouped)
    }
}

impl<'a> FromIterator<&'a Record> for Summary {
    fn from_iter<I: IntoIterator<Item = &'a Record>>(records: I) -> Self {
        let mut summary = Self::default();
        for record in records {
            summary.add(record);
        }
        summary
    }
}

impl Tally {
    /// Each of [`Ending::NAMES`], with its count.
    pub fn counts(self) -> impl Iterator<Item = (&'static str, usize)> {
        Ending::NAMES.into_iter().zip(self.0)
    }

    /// Every level counts, also one whose reply is missing.
    pub fn levels(self) -> usize {
        self.0.iter().sum()
    }

    /// The levels that were won.
    pub fn solved(self) -> usize {
        self.0[0]
    }

    /// The share of the levels that were won.
    pub fn rate(self) -> f64 {
        self.solved() as f64 / self.levels().max(1) as f64
    }

    /// The 95% interval of the rate. It is Wilson's, which stays sound near 0 and 1, where rates at
    /// these puzzles often are.
    pub fn interval(self) -> (f64, f64) {
        let (levels, solved) = (self.levels() as f64, self.solved() as f64);
        let spread = Z * (solved * (1.0 - self.rate()) + Z * Z / 4.0).sqrt();
        let end =
            |spread: f64| ((solved + Z * Z / 2.0 + spread) / (levels + Z * Z)).clamp(0.0, 1.0);
        (end(-spread).min(self.rate()), end(spread).max(self.rate()))
    }
}

impl Serialize for Tally {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("levels", &self.levels())?;
        self.counts()
            .try_for_each(|(name, count)| map.serialize_entry(name, &count))?;
        map.serialize_entry("rate", &self.rate())?;
        map.serialize_entry("interval", &self.interval())?;
        map.end()
    }
}
