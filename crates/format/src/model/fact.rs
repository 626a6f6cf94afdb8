//! What a game wants to know of a level, and would need a solver for.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::{Level, Point};

/// Something that was worked out from a board. A level keeps it as a note, so that every format with
/// notes holds it; JSON gives it a key, and Tiled a property. It displays as that note.
///
/// ```
/// use pushpack_format::{Fact, Level, Map};
///
/// let mut level = Level::new("#####|#@$.#|#####".parse::<Map>()?);
/// level.set_fact(&Fact::Difficulty(12.5));
/// assert_eq!(level.notes, ["Difficulty: 12.5"]);
/// assert_eq!(level.facts(), [Fact::Difficulty(12.5)]);
/// # Ok::<(), pushpack_format::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Fact {
    /// From 0 to 100, in tenths.
    Difficulty(f64),
    /// The moves of a solution to measure a player by.
    ParMoves(usize),
    /// Its pushes.
    ParPushes(usize),
    /// The squares from which no box can reach a goal.
    DeadSquares(Vec<Point>),
}

/// By kind of fact: the name of its field, and the start of its note.
const NAMES: [(&str, &str); 4] = [
    ("difficulty", "Difficulty:"),
    ("par_moves", "Par moves:"),
    ("par_pushes", "Par pushes:"),
    ("dead_squares", "Dead squares:"),
];

impl Fact {
    fn kind(&self) -> usize {
        match self {
            Self::Difficulty(_) => 0,
            Self::ParMoves(_) => 1,
            Self::ParPushes(_) => 2,
            Self::DeadSquares(_) => 3,
        }
    }

    /// The name of its field.
    pub(crate) fn name(&self) -> &'static str {
        NAMES[self.kind()].0
    }

    /// Its value. Squares are written as in `1,1 4,2`.
    pub(crate) fn text(&self) -> String {
        match self {
            Self::Difficulty(difficulty) => format!("{difficulty:.1}"),
            Self::ParMoves(count) | Self::ParPushes(count) => count.to_string(),
            Self::DeadSquares(squares) => {
                Vec::from_iter(squares.iter().map(|it| format!("{},{}", it.x, it.y))).join(" ")
            }
        }
    }

    /// The fact whose [`name`](Self::name) and [`text`](Self::text) are just these.
    fn parse(name: &str, text: &str) -> Option<Self> {
        let square = |text: &str| {
            let (x, y) = text.split_once(',')?;
            Some(Point::new(x.parse().ok()?, y.parse().ok()?))
        };
        let fact = match NAMES.iter().position(|&(known, _)| known == name)? {
            0 => Self::Difficulty(text.parse().ok().filter(|it| (0.0..=100.0).contains(it))?),
            1 => Self::ParMoves(text.parse().ok()?),
            2 => Self::ParPushes(text.parse().ok()?),
            _ => Self::DeadSquares(text.split_whitespace().map(square).collect::<Option<_>>()?),
        };
        (fact.text() == text).then_some(fact)
    }

    /// The fact in a field. JavaScript and Tiled write 42.0 as 42, but so do people who rate levels
    /// from 1 to 5. So a whole number is our difficulty only in a record that `has` a par as well.
    pub(crate) fn in_field(name: &str, text: &str, has: impl Fn(&str) -> bool) -> Option<Self> {
        match name == "difficulty" && !text.contains('.') && has("par_moves") {
            true => Self::parse(name, &format!("{text}.0")),
            false => Self::parse(name, text),
        }
    }

    fn in_note(note: &str) -> Option<Self> {
        let parse = |(name, start): &(&str, &str)| {
            Self::parse(name, note.strip_prefix(start)?.trim_start())
        };
        (NAMES.iter().find_map(parse)).filter(|fact| fact.to_string() == note)
    }
}

impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(format!("{} {}", NAMES[self.kind()].1, self.text()).trim_end())
    }
}

/// As a number, or a list of `[x, y]`.
impl Serialize for Fact {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Difficulty(difficulty) => difficulty.serialize(serializer),
            Self::ParMoves(count) | Self::ParPushes(count) => count.serialize(serializer),
            Self::DeadSquares(squares) => {
                serializer.collect_seq(squares.iter().map(|it| [it.x, it.y]))
            }
        }
    }
}

impl Level {
    /// The facts in its notes, in their order. Of two of a kind, the first counts.
    pub fn facts(&self) -> Vec<Fact> {
        let mut facts: Vec<Fact> = Vec::new();
        for fact in self.notes.iter().filter_map(|note| Fact::in_note(note)) {
            if facts.iter().all(|known| known.kind() != fact.kind()) {
                facts.push(fact);
            }
        }
        facts
    }

    /// Writes `fact` over the one of its kind, or else as the last note.
    pub fn set_fact(&mut self, fact: &Fact) {
        let is_alike = |note: &str| Fact::in_note(note).is_some_and(|it| it.kind() == fact.kind());
        match self.notes.iter_mut().find(|note| is_alike(note)) {
            Some(note) => *note = fact.to_string(),
            None => self.notes.push(fact.to_string()),
        }
    }

    /// The notes that it takes, beside the facts, to have all notes again in their order.
    pub(crate) fn notes_beside_facts(&self) -> &[String] {
        let (mut notes, facts) = (self.notes.as_slice(), self.facts());
        // A difficulty by itself may be an author's own note, so it stays one too.
        if matches!(facts[..], [Fact::Difficulty(_)]) {
            return notes;
        }
        for fact in facts.iter().rev().map(Fact::to_string) {
            match notes.split_last() {
                Some((last, rest)) if *last == fact && !rest.contains(last) => notes = rest,
                _ => break,
            }
        }
        notes
    }
}
