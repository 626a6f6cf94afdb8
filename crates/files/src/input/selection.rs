//! The value of `--level`.

use std::ops::RangeInclusive;
use std::str::FromStr;

/// Positions from 1, such as `3,7-9,20-`.
#[derive(Clone, Debug)]
pub struct Selection(Vec<RangeInclusive<usize>>);

impl Selection {
    pub fn contains(&self, number: usize) -> bool {
        self.0.iter().any(|range| range.contains(&number))
    }

    /// Whether nothing after `number` is selected.
    pub fn ends_by(&self, number: usize) -> bool {
        self.0.iter().all(|range| *range.end() <= number)
    }

    /// The first level that is asked for and lies past `count`. A range may overshoot.
    pub fn missing(&self, count: usize) -> Option<usize> {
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
