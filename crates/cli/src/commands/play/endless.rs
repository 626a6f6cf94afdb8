//! Generated levels that get harder with each win.

use std::time::Duration;

use pushpack_core::jobs::generate::EFFORT_IN_PLAY;
use pushpack_core::sokoban::generate::{Options, generate};
use pushpack_core::{Budget, duplicates};
use pushpack_format::Collection;

use super::playlist::Entry;

/// What a win adds to the difficulty, and how far above that a level may be.
const RISE: f64 = 4.0;
/// Harder levels would keep the player waiting.
const HARDEST: f64 = 85.0;
const PATIENCE: Duration = Duration::from_secs(3);

/// A source of levels.
pub struct Endless {
    difficulty: f64,
}

impl Endless {
    pub fn new(difficulty: f64) -> Self {
        Self {
            difficulty: difficulty.min(HARDEST),
        }
    }

    pub fn raise(&mut self) {
        *self = Self::new(self.difficulty + RISE);
    }

    /// A level to follow `earlier`, and unlike them. If none comes soon, any difficulty will do.
    pub fn entry(&self, earlier: &[Entry], seed: u64) -> Option<Entry> {
        let key = |entry: &Entry| duplicates::key(&entry.level, &Collection::default());
        let known = Vec::from_iter(earlier.iter().map(key));
        let within = |difficulty| {
            let mut options = Options::default();
            (options.seed, options.effort) = (seed, EFFORT_IN_PLAY);
            options.difficulty = Some(difficulty);
            let levels = generate(&options, &Budget::default().time(PATIENCE)).ok()?;
            let mut entries = levels.flatten().map(|mut made| {
                made.number = earlier.len() as u64 + 1;
                Entry {
                    level: made.to_level(),
                    start: made.puzzle.into(),
                }
            });
            entries.find(|entry| !known.contains(&key(entry)))
        };
        within(self.difficulty..=self.difficulty + RISE).or_else(|| within(0.0..=100.0))
    }
}
