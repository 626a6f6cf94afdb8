//! Which levels are wanted, by their positions.

use std::ops::RangeInclusive;
use std::str::FromStr;

/// Positions from 1, such as `3,7-9,20-`.
#[derive(Clone, Debug)]
pub struct Selection(Vec<RangeInclusive<usize>>);

impl Selection {
    pub(crate) fn contains(&self, number: usize) -> bool {
        self.0.iter().any(|range| range.contains(&number))
    }

    /// Where level `number` comes in the order given: its first range, and its place there.
    pub(crate) fn rank(&self, number: usize) -> (Option<usize>, usize) {
        (self.0.iter().position(|it| it.contains(&number)), number)
    }

    /// Whether the order given is that of the input.
    pub(crate) fn is_rising(&self) -> bool {
        self.0.is_sorted_by_key(|range| range.start())
    }

    /// Whether nothing after `number` is selected.
    pub(crate) fn ends_by(&self, number: usize) -> bool {
        self.0.iter().all(|range| *range.end() <= number)
    }

    /// The first level that is asked for and lies past `count`. A range may overshoot.
    pub(crate) fn missing(&self, count: usize) -> Option<usize> {
        let starts = self.0.iter().map(|range| *range.start());
        starts.filter(|&start| start > count).min()
    }
}

impl FromStr for Selection {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |text: &str| match text.trim().parse() {
            Ok(0) => Err("levels count from 1"),
            Ok(number) => Ok(number),
            Err(_) => Err("write positions and ranges, as in 3,7-9,20-"),
        };
        let range = |part: &str| {
            let range = match part.split_once('-') {
                Some((first, "")) => number(first)?..=usize::MAX,
                Some((first, last)) => number(first)?..=number(last)?,
                None => number(part)?..=number(part)?,
            };
            if range.is_empty() {
                return Err("a range goes from the lower number to the higher");
            }
            Ok(range)
        };
        text.split(',')
            .map(range)
            .collect::<Result<_, _>>()
            .map(Self)
    }
}

/// Part `index` of `count`, counted from 1. Levels are dealt out in turn, which needs no total and
/// gives each part its share of a collection's hard end.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Shard {
    /// Which part.
    pub index: usize,
    /// How many parts there are.
    pub count: usize,
}

impl Shard {
    pub(crate) fn contains(self, level: usize) -> bool {
        level % self.count == self.index % self.count
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts = text
            .split_once('/')
            .map(|(index, count)| (index.parse(), count.parse()));
        match parts {
            Some((Ok(index), Ok(count))) if (1..=count).contains(&index) => {
                Ok(Self { index, count })
            }
            Some((Ok(_), Ok(_))) => Err("shards count from 1, so K must be in 1..=N"),
            _ => Err("write the part and the number of parts, as in 3/8"),
        }
    }
}
