//! The notes of a collection, and the variant of Sokoban that notes may name.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

/// The lines of text that a [`Collection`](crate::Collection) has besides its title and author.
///
/// Every level is judged together with them, so they are cloned, compared and asked for their
/// [variant](crate::Level::variant) in constant time, however many they are.
#[derive(Clone, Debug, Default, Eq)]
pub struct Header {
    digest: u64,
    pub(super) variant: Option<&'static str>,
    lines: Arc<Vec<String>>,
}

impl Extend<String> for Header {
    fn extend<I: IntoIterator<Item = String>>(&mut self, lines: I) {
        for line in lines {
            let mut hasher = DefaultHasher::new();
            (self.digest, &line).hash(&mut hasher);
            self.digest = hasher.finish();
            self.variant = self.variant.or_else(|| variant_in(&line));
            Arc::make_mut(&mut self.lines).push(line);
        }
    }
}

impl From<Vec<String>> for Header {
    fn from(lines: Vec<String>) -> Self {
        let mut header = Self::default();
        header.extend(lines);
        header
    }
}

impl Deref for Header {
    type Target = [String];

    fn deref(&self) -> &[String] {
        &self.lines
    }
}

impl PartialEq for Header {
    fn eq(&self, other: &Self) -> bool {
        (self.digest, self.len()) == (other.digest, other.len())
    }
}

impl Hash for Header {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.digest.hash(state);
    }
}

/// The game other than plain Sokoban that `note` names, as `Game: Hexoban` and `Game=Hexoban` do.
pub(crate) fn variant_in(note: &str) -> Option<&'static str> {
    const GAMES: [&str; 5] = ["Hexoban", "Trioban", "Octoban", "Multiban", "Sokoban Plus"];
    let (key, value) = note.split_once([':', '='])?;
    let is = |text: &str, known: &str| text.trim().eq_ignore_ascii_case(known);
    if is(key, "boxorder") || is(key, "goalorder") {
        return Some("Sokoban Plus");
    }
    let mut games = GAMES.into_iter();
    games.find(|game| is(key, "Game") && is(value, game))
}
