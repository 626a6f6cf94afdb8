//! What can be said of a level, under fixed keys, to list, filter and sort levels by.
//!
//! ```
//! use pushpack_core::Budget;
//! use pushpack_core::format::{Collection, Level, Map};
//! use pushpack_core::measure::{Key, Measures, Value};
//! use pushpack_core::play::Puzzle;
//!
//! let level = Level::new("######|#@ $.#|######".parse::<Map>()?);
//! let collection = Collection::default();
//! let puzzle = Puzzle::from_level(&level, &collection, None)?;
//! let mut measures = Measures::new(&level, &collection, 1, Some(&puzzle));
//! assert_eq!(measures.get(Key::Floor), Value::Count(4));
//! assert!(measures.meets(&["boxes<=3".parse()?, "moves=2".parse()?], &Budget::default()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod condition;
mod field;
mod graded;
mod key;
mod order;
#[cfg(test)]
mod tests;
mod value;

use pushpack_format::{Board, Cell, Collection, Level};
use serde::{Serialize, Serializer};

pub use self::condition::{Condition, ConditionError};
pub use self::field::Field;
use self::graded::Graded;
pub use self::key::{Key, UnknownKey};
pub use self::order::{Order, Rank};
pub use self::value::Value;
use crate::play::{Metric, Puzzle, Solution, Stored};
use crate::sokoban::{analysis, grade};
use crate::{Budget, Point, duplicates};

/// The measures of one level. Each is worked out when it is asked for; those that need a search
/// are [`Value::Missing`] until [`grade`](Self::grade) is called.
///
/// It serializes as a map from the names of the keys to their values.
#[derive(Clone, Debug)]
pub struct Measures {
    level: Level,
    collection: Collection,
    number: usize,
    file: Option<String>,
    puzzle: Option<Puzzle>,
    graded: Option<Graded>,
}

impl Measures {
    /// For the level at position `number` in `collection`. An unplayable one has no `puzzle`.
    pub fn new(
        level: &Level,
        collection: &Collection,
        number: usize,
        puzzle: Option<&Puzzle>,
    ) -> Self {
        Self {
            level: level.clone(),
            collection: collection.clone(),
            number,
            file: None,
            puzzle: puzzle.cloned(),
            graded: None,
        }
    }

    /// Gives [`Key::File`] its value.
    #[must_use]
    pub fn in_file(mut self, name: impl Into<String>) -> Self {
        self.file = Some(name.into());
        self
    }

    /// Runs the searches that some keys need, unless that was done.
    ///
    /// It uses one thread, and a fixed number of nodes unless `budget` sets another. So the values
    /// are the same on every run and platform, unless a limit on time or memory ends the search.
    pub fn grade(&mut self, budget: &Budget) {
        (Key::ALL.iter()).for_each(|&key| self.search_for(key, budget));
    }

    /// Does as much of [`grade`](Self::grade) as `key` needs, which may be nothing.
    pub fn search_for(&mut self, key: Key, budget: &Budget) {
        if !key.needs_search() {
            return;
        }
        let puzzle = self.puzzle.as_ref();
        let grade = || puzzle.map(|it| Graded::new(it, budget)).unwrap_or_default();
        let graded = self.graded.get_or_insert_with(grade);
        if let (Key::Needs | Key::MayNeed, Some(puzzle)) = (key, puzzle) {
            graded.prove_needs(puzzle, budget);
        }
    }

    /// Whether all of `conditions` hold. It searches only if all that need no search do.
    pub fn meets(&mut self, conditions: &[Condition], budget: &Budget) -> bool {
        let those = |searched| {
            let is_one = move |condition: &&Condition| condition.key().needs_search() == searched;
            conditions.iter().filter(is_one)
        };
        those(false).all(|condition| condition.holds(self))
            && those(true).all(|condition| {
                self.search_for(condition.key(), budget);
                condition.holds(self)
            })
    }

    /// The value for `key`.
    pub fn get(&self, key: Key) -> Value {
        let (level, collection) = (&self.level, &self.collection);
        match key {
            Key::File => self.file.clone().into(),
            Key::Level => self.number.into(),
            Key::Title => level.title.clone().into(),
            Key::Author => level.author.clone().or(collection.author.clone()).into(),
            Key::Collection => collection.title.clone().into(),
            Key::Kind => Value::Text(match level.board {
                Board::Sokoban(_) => "sokoban".to_owned(),
                Board::Tiles(_) => "tiles".to_owned(),
            }),
            Key::Id => level.board.id().into(),
            Key::Key => duplicates::key(level, collection).into(),
            Key::Width => level.board.width().into(),
            Key::Height => level.board.height().into(),
            Key::Solutions => level.solutions.len().into(),
            Key::BestMoves => self
                .best(Metric::Moves)
                .map(|it| it.solution.length().moves)
                .into(),
            Key::BestPushes => self
                .best(Metric::Pushes)
                .and_then(|it| it.solution.length().pushes)
                .into(),
            Key::Proved => self.proved().into(),
            Key::Playable => self.puzzle.is_some().into(),
            _ if key.needs_search() => self.graded.as_ref().map(|graded| graded.get(key)).into(),
            _ => self
                .puzzle
                .as_ref()
                .and_then(|puzzle| count(puzzle, key))
                .into(),
        }
    }

    fn best(&self, metric: Metric) -> Option<Stored> {
        self.puzzle.as_ref()?.best_stored(&self.level, metric).ok()
    }

    fn proved(&self) -> Option<String> {
        let puzzle = self.puzzle.as_ref()?;
        let proofs = Vec::from_iter(puzzle.winning(&self.level).filter_map(|it| it.proof));
        let is_proved = |metric: &Metric| proofs.iter().any(|&proof| metric.covers(proof));
        let name = |metric: Metric| metric.unit().trim_end_matches(" moves");
        let names = Vec::from_iter(puzzle.metrics().into_iter().filter(is_proved).map(name));
        (!names.is_empty()).then(|| names.join(","))
    }

    /// Every key with its value, but for those that need a search if there was none.
    pub fn iter(&self) -> impl Iterator<Item = (Key, Value)> {
        let is_known = |key: &Key| !key.needs_search() || self.graded.is_some();
        let keys = Key::ALL.iter().copied().filter(is_known);
        keys.map(|key| (key, self.get(key)))
    }

    /// The squares that `key` counts, in reading order: for [`Key::DeadSquares`], and once the level
    /// is graded for [`Key::UnusedFloor`] and [`Key::IdleBoxes`]. Empty for other keys.
    pub fn squares(&self, key: Key) -> Vec<Point> {
        match (key, &self.puzzle, &self.graded) {
            (Key::DeadSquares, Some(Puzzle::Sokoban(puzzle)), _) => analysis::dead_squares(puzzle),
            (_, _, Some(graded)) => graded.squares(key).unwrap_or_default().to_vec(),
            _ => Vec::new(),
        }
    }

    /// The best solution that grading found.
    pub fn solution(&self) -> Option<&Solution> {
        self.graded.as_ref()?.solution.as_ref()
    }
}

impl Serialize for Measures {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter().map(|(key, value)| (key.name(), value)))
    }
}

/// The values that need a playable level, but no search.
fn count(puzzle: &Puzzle, key: Key) -> Option<usize> {
    match (puzzle, key) {
        (Puzzle::Sokoban(puzzle), Key::Floor) => Some(puzzle.floor().count()),
        (Puzzle::Sokoban(puzzle), Key::Boxes) => {
            let is_box = |&point: &Point| puzzle.cell(point).is_some_and(Cell::has_box);
            Some(puzzle.floor().filter(is_box).count())
        }
        (Puzzle::Sokoban(puzzle), Key::Misplaced) => Some(puzzle.boxes_off_goal()),
        (Puzzle::Sokoban(puzzle), Key::DeadSquares) => Some(analysis::dead_squares(puzzle).len()),
        (Puzzle::Sokoban(puzzle), Key::Distance) => grade::distance(puzzle),
        (Puzzle::Tiles(puzzle), Key::Tiles) => Some(puzzle.places().count()),
        (Puzzle::Tiles(puzzle), Key::Misplaced) => Some(puzzle.misplaced()),
        (Puzzle::Tiles(puzzle), Key::Distance) => Some(puzzle.manhattan()),
        _ => None,
    }
}
