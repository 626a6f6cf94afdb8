//! The measures that are written into a level, for a game to use.

use std::str::FromStr;

use pushpack_format::Fact;

use super::{Key, Measures};
use crate::Budget;
use crate::play::{Metric, Puzzle};

/// Which [`Fact`]s to work out. It parses from its [`name`](Self::name).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Field {
    /// The value of [`Key::Difficulty`].
    Difficulty,
    /// The moves and the pushes of the best solution that is found or stored: by pushes, then by moves.
    Par,
    /// The squares that [`Key::DeadSquares`] counts.
    DeadSquares,
}

impl Field {
    /// Every field.
    pub const ALL: &[Self] = &[Self::Difficulty, Self::Par, Self::DeadSquares];

    /// The name in options.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Difficulty => "difficulty",
            Self::Par => "par",
            Self::DeadSquares => "dead-squares",
        }
    }
}

impl FromStr for Field {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let name = text.replace('_', "-");
        let known = Self::ALL.iter().find(|field| field.name() == name);
        (known.copied()).ok_or("the fields are difficulty, par and dead-squares")
    }
}

impl Measures {
    /// The facts for those of `fields` that have a value for this level. It searches if it must.
    pub fn facts(&mut self, fields: &[Field], budget: &Budget) -> Vec<Fact> {
        let mut facts = Vec::new();
        if fields.contains(&Field::Difficulty) {
            self.search_for(Key::Difficulty, budget);
            facts.extend(self.get(Key::Difficulty).as_number().map(Fact::Difficulty));
        }
        if fields.contains(&Field::Par) {
            self.search_for(Key::Moves, budget);
            let stored = |puzzle: &Puzzle| puzzle.best_stored(&self.level, Metric::Pushes).ok();
            let stored = self.puzzle.as_ref().and_then(stored).map(|it| it.solution);
            let lengths = stored.iter().chain(self.solution()).map(|it| it.length());
            if let Some(par) = lengths.min_by_key(|length| length.cost(Metric::Pushes)) {
                facts.push(Fact::ParMoves(par.moves));
                facts.extend(par.pushes.map(Fact::ParPushes));
            }
        }
        if fields.contains(&Field::DeadSquares) && matches!(self.puzzle, Some(Puzzle::Sokoban(_))) {
            facts.push(Fact::DeadSquares(self.squares(Key::DeadSquares)));
        }
        facts
    }
}
