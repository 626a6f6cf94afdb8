//! A set of puzzles to keep others out by.

use std::collections::HashSet;
use std::sync::Arc;

use pushpack_format::{Collection, Level};

use super::key;

/// Levels, of which only the [keys](key) are kept. A copy is cheap.
///
/// ```
/// use pushpack_core::duplicates::Known;
/// use pushpack_core::format::{Collection, Level, Map};
///
/// let (mut training, collection) = (Known::default(), Collection::default());
/// training.insert(&Level::new("#####|#@$.#|#####".parse::<Map>()?), &collection);
/// assert!(training.contains(&Level::new("#####|#.$@#|#####".parse::<Map>()?), &collection));
/// # Ok::<(), pushpack_core::format::ParseError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Known(Arc<HashSet<Box<str>>>);

impl Known {
    /// Adds a level of `collection`, and says whether it is new. A variant of Sokoban always is.
    pub fn insert(&mut self, level: &Level, collection: &Collection) -> bool {
        key(level, collection).is_none_or(|key| Arc::make_mut(&mut self.0).insert(key.into()))
    }

    /// Whether there is no level.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether a level of `collection` is a duplicate of one of these.
    pub fn contains(&self, level: &Level, collection: &Collection) -> bool {
        !self.is_empty() && key(level, collection).is_some_and(|key| self.0.contains(&*key))
    }
}
