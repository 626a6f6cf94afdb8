//! The intermediate that every reader gives and every writer takes.

use std::hash::{Hash, Hasher};

use super::header::variant_in;
use crate::{Extra, Header, Map, TileBoard};

/// A board of either puzzle with the text that goes with it. It need not be playable.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Level {
    /// The starting position.
    pub board: Board,
    /// The level's name.
    pub title: Option<String>,
    /// Who made it.
    pub author: Option<String>,
    /// Other lines of text, in their order.
    pub notes: Vec<String>,
    /// Solutions and saved games, as stored: nothing says that they win.
    pub solutions: Vec<StoredSolution>,
    /// Where the tiles of a tile board have to end up, if the level says so.
    pub goal: Option<TileBoard>,
    /// The keys of its JSON record that are not ours.
    pub extra: Extra,
}

impl Level {
    /// A level with a board and no text.
    pub fn new(board: impl Into<Board>) -> Self {
        Self {
            board: board.into(),
            title: None,
            author: None,
            notes: Vec::new(),
            solutions: Vec::new(),
            goal: None,
            extra: Extra::default(),
        }
    }

    /// Makes `number` the number in a title that is no more than one, such as `7`, `007`, `#7` or
    /// `Level 7`. Any other title stays.
    pub fn renumber(&mut self, number: usize) {
        let Some(title) = &mut self.title else { return };
        let word = title.trim_end_matches(|c: char| c.is_ascii_digit());
        let digits = &title[word.len()..];
        let is_label =
            ["", "level"].map(|it| it.eq_ignore_ascii_case(word.trim_end_matches([' ', '#'])));
        if is_label.contains(&true) && !digits.is_empty() {
            let padding = "0".repeat(match digits.starts_with('0') {
                true => digits.len().saturating_sub(number.to_string().len()),
                false => 0,
            });
            *title = format!("{word}{padding}{number}");
        }
    }

    /// The game that this level is for, if its notes or those of its `collection` say that it is
    /// not plain Sokoban; numbered boxes make it `Sokoban Plus`.
    /// The board of such a level means something else, and must not be played.
    pub fn variant(&self, collection: &Collection) -> Option<&'static str> {
        let own = self.notes.iter().find_map(|note| variant_in(note));
        own.or(collection.notes.variant)
    }
}

/// What a file says of its levels as a whole.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Collection {
    /// The collection's name.
    pub title: Option<String>,
    /// Who made it.
    pub author: Option<String>,
    /// Other lines of text, such as a description or a licence, in their order.
    pub notes: Header,
}

/// A position of one of the two puzzles.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Board {
    /// A Sokoban map.
    Sokoban(Map),
    /// A sliding-tile board.
    Tiles(TileBoard),
}

impl Board {
    /// The number of columns.
    pub fn width(&self) -> usize {
        match self {
            Self::Sokoban(map) => map.width(),
            Self::Tiles(board) => board.width(),
        }
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        match self {
            Self::Sokoban(map) => map.height(),
            Self::Tiles(board) => board.height(),
        }
    }
}

impl From<Map> for Board {
    fn from(map: Map) -> Self {
        Self::Sokoban(map)
    }
}

impl From<TileBoard> for Board {
    fn from(board: TileBoard) -> Self {
        Self::Tiles(board)
    }
}

/// A solution or saved game kept with a level.
#[derive(Clone, Debug, Eq)]
#[non_exhaustive]
pub struct StoredSolution {
    /// Its heading, such as `Solution 230/97`.
    pub title: Option<String>,
    /// The moves as written, on one line.
    pub moves: String,
    /// The lines that follow it.
    pub notes: Vec<String>,
    /// Whether a record gave it as its own `solution`, and not among those that it stores. That says
    /// where it was read, so it is neither written nor compared.
    pub(crate) is_own: bool,
}

impl StoredSolution {
    /// Moves with no title or notes.
    pub fn new(moves: impl Into<String>) -> Self {
        Self {
            title: None,
            moves: moves.into(),
            notes: Vec::new(),
            is_own: false,
        }
    }

    fn content(&self) -> (&Option<String>, &str, &[String]) {
        (&self.title, &self.moves, &self.notes)
    }
}

impl PartialEq for StoredSolution {
    fn eq(&self, other: &Self) -> bool {
        self.content() == other.content()
    }
}

impl Hash for StoredSolution {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.content().hash(state);
    }
}
