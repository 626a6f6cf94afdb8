//! The one table of what is measured.

use std::fmt;
use std::str::FromStr;

/// What kind of value a key has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Type {
    Bool,
    Number,
    Text,
    Ideas,
}

macro_rules! keys {
    ($($key:ident, $name:literal, $type:ident, $needs_search:literal, $meaning:literal;)*) => {
        /// The name of one measure. It displays and parses as its [`name`](Self::name).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Key {
            $(#[doc = $meaning] $key,)*
        }

        impl Key {
            /// Every key, in the order in which they are shown.
            pub const ALL: &[Self] = &[$(Self::$key),*];

            /// The name in JSON and in conditions, such as `box_lines`.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$key => $name,)* }
            }

            /// What it measures, in a sentence.
            pub const fn meaning(self) -> &'static str {
                match self { $(Self::$key => $meaning,)* }
            }

            /// Whether the level must be [graded](super::Measures::grade) for it.
            pub const fn needs_search(self) -> bool {
                match self { $(Self::$key => $needs_search,)* }
            }

            pub(super) const fn value_type(self) -> Type {
                match self { $(Self::$key => Type::$type,)* }
            }
        }
    };
}

keys! {
    File, "file", Text, false, "The input that the level came from.";
    Level, "level", Number, false, "Its position there, from 1.";
    Title, "title", Text, false, "Its title.";
    Author, "author", Text, false, "Its author, or else that of its collection.";
    Collection, "collection", Text, false, "The title of its collection.";
    Kind, "kind", Text, false, "The puzzle: sokoban or tiles.";
    Id, "id", Text, false, "A text that only the very same board shares.";
    Key, "key", Text, false, "A text that only duplicates share, however turned or decorated.";
    Width, "width", Number, false, "The columns of the board.";
    Height, "height", Number, false, "The rows of the board.";
    Playable, "playable", Bool, false, "Whether the board has no fault.";
    Floor, "floor", Number, false, "The squares that the player could reach with no boxes.";
    Boxes, "boxes", Number, false, "The boxes on that floor.";
    Tiles, "tiles", Number, false, "The tiles, without the blank.";
    Misplaced, "misplaced", Number, false, "The boxes or tiles that start off their goals.";
    DeadSquares, "dead_squares", Number, false, "The squares from which no box can reach a goal.";
    Distance, "distance", Number, false, "The pushes or tile moves needed if nothing stood in the way.";
    Solutions, "solutions", Number, false, "The solutions and saved games stored with the level.";
    BestMoves, "best_moves", Number, false, "The fewest moves of a stored solution that wins.";
    BestPushes, "best_pushes", Number, false, "The fewest pushes of one.";
    Proved, "proved", Text, false, "The counts that a stored solution is proved fewest in, as moves,pushes.";
    Solvable, "solvable", Bool, true, "Whether there is a solution, if the search could tell.";
    Moves, "moves", Number, true, "The moves of the best solution found: by pushes, then by moves.";
    Pushes, "pushes", Number, true, "Its pushes.";
    BoxLines, "box_lines", Number, true, "Its straight runs of one box.";
    BoxChanges, "box_changes", Number, true, "Its turns to another box, the first included.";
    MultiTileMoves, "multi_tile_moves", Number, true, "Its moves if tiles in a line slide as one.";
    Detour, "detour", Number, true, "Its pushes or tile moves beyond the distance.";
    UnusedFloor, "unused_floor", Number, true, "The squares that it does not need.";
    IdleBoxes, "idle_boxes", Number, true, "The boxes that it never moves.";
    Optimal, "optimal", Bool, true, "Whether it is proved best; if not, the difficulty is an estimate.";
    Difficulty, "difficulty", Number, true, "How hard the level is for people, from 0 to 100.";
    Needs, "needs", Ideas, true, "The ideas without which it is proved to have no solution.";
    MayNeed, "may_need", Ideas, true, "The ideas for which the search could not tell.";
}

impl Key {
    /// Whether its values are texts, or display as words.
    pub fn is_text(self) -> bool {
        matches!(self.value_type(), Type::Text | Type::Ideas)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Takes a name in either case, and with `-` for `_`.
impl FromStr for Key {
    type Err = UnknownKey;

    fn from_str(text: &str) -> Result<Self, UnknownKey> {
        let name = text.trim().to_ascii_lowercase().replace('-', "_");
        let known = Self::ALL.iter().find(|key| key.name() == name);
        known
            .copied()
            .ok_or_else(|| UnknownKey(text.trim().to_owned()))
    }
}

/// A name that no [`Key`] has. It displays with those that there are.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no key {0:?}; the keys are {names}", names = names())]
pub struct UnknownKey(String);

fn names() -> String {
    let names: Vec<&str> = Key::ALL.iter().map(|key| key.name()).collect();
    names.join(", ")
}
