//! `Key: value` lines.

use nom::bytes::complete::take_while_m_n;
use nom::character::complete::char;
use nom::sequence::terminated;
use nom::{IResult, Parser};

use crate::TileBoard;

/// The longest text before a colon that passes for a key.
const MAX_KEY: usize = 24;

/// The keys that the reader acts on, or that at least show a line to be no title.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Key {
    Title,
    Author,
    Collection,
    Comment,
    CommentEnd,
    /// Only with a tile board for its value, so that `Goal: escape` may be a title.
    Goal,
    /// A customary key, whose line is kept as a note.
    Customary,
    // The value of an exact key is a JSON string. It carries what would be misread as plain text.
    ExactTitle,
    ExactAuthor,
    ExactNote,
    ExactMoves,
    ExactBoard,
}

const NAMES: &[(&str, Key)] = &[
    ("Title", Key::Title),
    ("Author", Key::Author),
    ("Collection", Key::Collection),
    ("Comment", Key::Comment),
    ("Comment-End", Key::CommentEnd),
    ("Comment_End", Key::CommentEnd),
    ("Comment End", Key::CommentEnd),
    ("Goal", Key::Goal),
    ("Exact-Title", Key::ExactTitle),
    ("Exact-Author", Key::ExactAuthor),
    ("Exact-Note", Key::ExactNote),
    ("Exact-Moves", Key::ExactMoves),
    ("Exact-Board", Key::ExactBoard),
    ("Boxorder", Key::Customary),
    ("Copyright", Key::Customary),
    ("Date", Key::Customary),
    ("Dead squares", Key::Customary),
    ("Description", Key::Customary),
    ("Difficulty", Key::Customary),
    ("Email", Key::Customary),
    ("Game", Key::Customary),
    ("Goalorder", Key::Customary),
    ("Homepage", Key::Customary),
    ("ID", Key::Customary),
    ("Par moves", Key::Customary),
    ("Par pushes", Key::Customary),
    ("Set", Key::Customary),
    ("Time", Key::Customary),
    ("Url", Key::Customary),
    ("View", Key::Customary),
];

impl Key {
    pub fn name(self) -> &'static str {
        let named = NAMES.iter().find(|(_, key)| *key == self);
        named.map_or("", |(name, _)| name)
    }
}

fn key(line: &str) -> IResult<&str, &str, ()> {
    let in_key = |c: char| c.is_ascii_alphabetic() || matches!(c, ' ' | '-' | '_');
    terminated(take_while_m_n(1, MAX_KEY, in_key), char(':')).parse(line)
}

/// Whether `line` has the form of a property, whatever its key.
pub(super) fn is_keyed(line: &str) -> bool {
    key(line.trim_start()).is_ok()
}

/// The known key of `line`, in any case and even behind a `;`, and its value.
pub(super) fn property(line: &str) -> Option<(Key, &str)> {
    let line = line.trim_ascii_start();
    let line = line.strip_prefix(';').map_or(line, str::trim_ascii_start);
    if !line.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return None;
    }
    // XSok writes its keys in capitals and without a colon.
    if let Some(author) = line.strip_prefix("AUTHOR ").filter(|a| !a.starts_with(':')) {
        return Some((Key::Author, author.trim()));
    }
    let (value, name) = key(line).ok()?;
    let mut names = NAMES.iter();
    let &(_, key) = names.find(|(known, _)| known.eq_ignore_ascii_case(name.trim_end()))?;
    (key != Key::Goal || value.parse::<TileBoard>().is_ok()).then(|| (key, value.trim()))
}

pub(super) fn key_of(line: &str) -> Option<Key> {
    property(line).map(|(key, _)| key)
}

/// The text that the value of an exact key stands for.
pub(super) fn exact(value: &str) -> Option<String> {
    serde_json::from_str(value).ok()
}
