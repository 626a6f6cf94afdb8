//! Moves as people and programs spell them out: `Right || Up`, `['R', 'U']`, `→↑`, `2 left`.
//!
//! The text is first cut into `parts`. Then its `numbers` get their meanings.

mod numbers;
mod parts;
mod vocabulary;

use super::{Move, Notation};
use crate::ParseError;
pub(super) use parts::{Kind, Meaning, Spelling, parts};
pub(super) use vocabulary::{is_arrow, resembles, spelled};

/// A notation, and who wrote in it.
#[derive(Clone, Copy)]
pub(super) struct Dialect<'a> {
    notation: Notation<'a>,
    /// A model uses more words than a file does, and keeps to no convention. So what a convention
    /// settles in a file is a fault in a reply.
    is_reply: bool,
}

impl<'a> Dialect<'a> {
    pub fn stored(notation: Notation<'a>) -> Self {
        Self {
            notation,
            is_reply: false,
        }
    }

    pub fn reply(notation: Notation<'a>) -> Self {
        Self {
            notation,
            is_reply: true,
        }
    }
}

/// Moves, each with how often it is made in a row.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Runs {
    runs: Vec<(Move, usize)>,
    count: usize,
}

impl Runs {
    fn push(&mut self, next: Move, times: usize) {
        self.count += times;
        match self.runs.last_mut() {
            Some((last, count)) if *last == next => *count += times,
            _ => self.runs.push((next, times)),
        }
    }

    /// How many moves there are.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Whether the two may be the same moves, as a list of tiles and as many letters may.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let agree = |(a, b): (Move, Move)| match (a.direction(), b.direction()) {
            (Some(a), Some(b)) => a == b,
            (None, None) => a == b,
            _ => true,
        };
        let mut pairs = self.clone().into_moves().zip(other.clone().into_moves());
        self.count == other.count && pairs.all(agree)
    }

    /// Whether these are the four directions as a legend lists them, two opposites at a time.
    pub fn is_legend(&self) -> bool {
        matches!(self.runs[..], [(Move::Go(a), 1), (Move::Go(b), 1), (Move::Go(c), 1), (Move::Go(d), 1)]
            if a.opposite() == b && c.opposite() == d && a != c && a != d)
    }

    /// The tiles, if the moves are nothing but tiles.
    pub fn tiles(&self) -> Option<Vec<u16>> {
        let tile = |&(next, times): &(Move, usize)| match next {
            Move::Tile(tile) => Some(std::iter::repeat_n(tile, times)),
            _ => None,
        };
        let runs: Vec<_> = self.runs.iter().map(tile).collect::<Option<_>>()?;
        Some(runs.into_iter().flatten().collect())
    }

    pub fn into_moves(self) -> impl Iterator<Item = Move> {
        (self.runs.into_iter()).flat_map(|(next, times)| std::iter::repeat_n(next, times))
    }
}

impl FromIterator<Move> for Runs {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        let mut runs = Self::default();
        moves.into_iter().for_each(|next| runs.push(next, 1));
        runs
    }
}

pub(super) fn parse(text: &str, dialect: Dialect<'_>) -> Result<Runs, ParseError> {
    numbers::resolve(&parts(text, dialect)?, dialect)
}
