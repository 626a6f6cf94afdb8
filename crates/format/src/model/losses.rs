//! Counts of what reading and writing leave behind.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::AddAssign;

/// A kind of content, besides the board, that a file may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Part {
    /// A level that was merged into an earlier copy of it.
    Duplicate,
    /// A stored solution or saved game, with its heading and notes.
    Solution,
    /// The length of a solution, which a page has without its moves.
    Par,
    /// The goal of a tile level.
    Goal,
    /// A level's title.
    Title,
    /// A level's author.
    Author,
    /// A line of a level's notes.
    Note,
    /// A JSON key that is not ours.
    JsonKey,
    /// The collection's title.
    CollectionTitle,
    /// The collection's author.
    CollectionAuthor,
    /// A line of the collection's notes.
    CollectionNote,
    /// A comment in the input, such as a `::` line.
    Comment,
    /// A line of the input that has text or code outside any level.
    OtherText,
    /// A number beside a tile board on its line, such as an index.
    SpareNumber,
    /// An XML element that is not SLC's.
    XmlElement,
    /// An XML attribute that is not SLC's.
    XmlAttribute,
    /// A control character that the format cannot spell.
    ControlCharacter,
}

impl Part {
    /// What one is called, and what several are.
    const fn nouns(self) -> [&'static str; 2] {
        match self {
            Self::Duplicate => ["duplicate", "duplicates"],
            Self::Solution => ["solution", "solutions"],
            Self::Par => ["par", "pars"],
            Self::Goal => ["tile goal", "tile goals"],
            Self::Title => ["title", "titles"],
            Self::Author => ["author", "authors"],
            Self::Note => ["note", "notes"],
            Self::JsonKey => ["JSON key", "JSON keys"],
            Self::CollectionTitle => ["collection title", "collection titles"],
            Self::CollectionAuthor => ["collection author", "collection authors"],
            Self::CollectionNote => ["collection note", "collection notes"],
            Self::Comment => ["comment", "comments"],
            Self::OtherText => ["line of other text", "lines of other text"],
            Self::SpareNumber => ["number beside a board", "numbers beside boards"],
            Self::XmlElement => ["XML element", "XML elements"],
            Self::XmlAttribute => ["XML attribute", "XML attributes"],
            Self::ControlCharacter => ["control character", "control characters"],
        }
    }
}

/// What a [`Reader`](crate::Reader) skipped or a [`Writer`](crate::Writer) dropped.
///
/// ```
/// use pushpack_format::{Losses, Part};
///
/// let mut losses = Losses::default();
/// losses.add(Part::Note, 3);
/// losses.add(Part::Solution, 12);
/// assert_eq!(format!("dropped {losses}"), "dropped 12 solutions and 3 notes");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Losses(BTreeMap<Part, usize>);

impl Losses {
    /// Whether nothing was lost.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// How many of `part` were lost.
    pub fn count(&self, part: Part) -> usize {
        self.0.get(&part).copied().unwrap_or(0)
    }

    /// Each kind that was lost, with its count.
    fn iter(&self) -> impl Iterator<Item = (Part, usize)> {
        self.0.iter().map(|(&part, &count)| (part, count))
    }

    /// Counts `count` more of `part`.
    #[inline]
    pub fn add(&mut self, part: Part, count: usize) {
        if count > 0 {
            *self.0.entry(part).or_default() += count;
        }
    }
}

impl AddAssign<&Self> for Losses {
    fn add_assign(&mut self, other: &Self) {
        other.iter().for_each(|(part, count)| self.add(part, count));
    }
}

/// Writes `12 solutions, 1 title and 3 notes`, or `nothing`.
impl fmt::Display for Losses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() {
            return f.write_str("nothing");
        }
        for (index, (part, count)) in self.iter().enumerate() {
            let joint = match index {
                0 => "",
                _ if index + 1 == self.0.len() => " and ",
                _ => ", ",
            };
            write!(f, "{joint}{count} {}", part.nouns()[usize::from(count > 1)])?;
        }
        Ok(())
    }
}
