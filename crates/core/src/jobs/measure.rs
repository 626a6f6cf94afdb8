//! Measuring and grading a level.

use pushpack_format::{Collection, Fact, Level};

use crate::Budget;
use crate::measure::{Field, Measures};
use crate::play::Puzzle;
use crate::runner::Lane;
use crate::tiles::Goal;

/// Names for the parts of the scale of difficulty, which is in tenths. The last starts where a
/// level still takes about a second at most to make.
pub const DIFFICULTIES: [(&str, [f64; 2]); 5] = [
    ("Very easy", [0.0, 14.9]),
    ("Easy", [15.0, 29.9]),
    ("Medium", [30.0, 44.9]),
    ("Hard", [45.0, 57.9]),
    ("Very hard", [58.0, 100.0]),
];

/// What to find out. By default, what takes no search.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Searches, for the counts of a best solution, the difficulty and the ideas needed.
    pub grade: bool,
    /// Where tiles must end, in the place of the level's own goal.
    pub goal: Option<Goal>,
}

/// The measures of the level at position `number` in `collection`. An unplayable one has few.
pub fn run(
    level: &Level,
    collection: &Collection,
    number: usize,
    options: &Options,
    lane: &Lane,
) -> Measures {
    let puzzle = Puzzle::from_level(level, collection, options.goal.as_ref()).ok();
    let mut measures = Measures::new(level, collection, number, puzzle.as_ref());
    if options.grade {
        measures.grade(&budget(lane));
    }
    measures
}

/// Gives `level` the dead squares of its board, if they are among the `old` facts.
pub fn renew_dead_squares(level: &mut Level, old: &[Fact]) {
    if old.iter().any(|fact| matches!(fact, Fact::DeadSquares(_))) {
        let (collection, budget) = (Collection::default(), Budget::default());
        let mut measures = run(
            level,
            &collection,
            1,
            &Options::default(),
            &budget.clone().into(),
        );
        (measures.facts(&[Field::DeadSquares], &budget).iter())
            .for_each(|fact| level.set_fact(fact));
    }
}

/// What a grade may spend. Its nodes bound its memory, so it takes no share of that, and is the
/// same on any number of threads.
pub fn budget(lane: &Lane) -> Budget {
    lane.fixed(Budget::default().memory)
}
