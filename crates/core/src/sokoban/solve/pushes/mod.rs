//! The proof of the fewest pushes, whatever the moves. See `docs/internals/optimal.md`.

mod bracket;
mod ceiling;
mod matchings;
mod open;
mod packing;
mod pairs;
mod penalties;
mod prices;
mod race;
mod room;
mod search;
mod tangles;
#[cfg(test)]
mod tests;

pub(super) use self::bracket::Bracket;
use self::race::Field;
pub(super) use self::race::Prover;
use self::search::Search;
use super::exact;
use crate::meter::Meter;
use crate::sokoban::board::distances::Distances;
use crate::sokoban::board::lanes::Way;
use crate::sokoban::board::maze::{Maze, Placement};
use crate::sokoban::board::sizes::on_bitboards;
use crate::sokoban::{Puzzle, Solution};
use crate::{Limit, Outcome};

/// With more boxes, one position takes too long to bound.
const MOST_BOXES: usize = 128;

/// Finds a solution with the fewest pushes, or proves that `known` is one. It is solved without
/// regard to the moves. The level must not start solved.
pub(super) fn search(puzzle: &Puzzle, known: Option<Solution>, meter: &Meter) -> Outcome<Solution> {
    let bracket = Bracket::new();
    known.into_iter().for_each(|known| bracket.offer(known));
    let run = |field: &dyn Field| race::run(puzzle, field, &bracket, meter);
    let words = (Placement::of(puzzle).words()).filter(|_| puzzle.boxes().count() <= MOST_BOXES);
    let end = on_bitboards!(pushes, words, |N| {
        Priced::<N>::new(puzzle).map(|field| run(&field))
    });
    let end = end.flatten().unwrap_or_else(|| run(&Plain(puzzle)));
    Outcome::of_proof(end, bracket.best(), bracket.floor() as usize)
}

/// The search from both ends alone, which takes any level.
struct Plain<'a>(&'a Puzzle);

impl Field for Plain<'_> {
    fn count(&self) -> usize {
        1
    }

    fn prover<'a>(&'a self, _: usize, meter: &'a Meter<'a>) -> Result<Box<dyn Prover + 'a>, Limit> {
        exact::without_walks(self.0, meter)
    }
}

/// A search in each way, and the one from both ends.
struct Priced<'a, const N: usize> {
    puzzle: &'a Puzzle,
    maze: Maze<N>,
}

impl<'a, const N: usize> Priced<'a, N> {
    /// `None` if the distances are so long that a matching may hide an unreachable target.
    fn new(puzzle: &'a Puzzle) -> Option<Self> {
        let maze = Maze::new(puzzle);
        let tells_lost = |way| Distances::new(&maze, way, maze.targets(way)).tells_lost();
        Way::BOTH
            .into_iter()
            .all(tells_lost)
            .then_some(Self { puzzle, maze })
    }
}

impl<const N: usize> Field for Priced<'_, N> {
    fn count(&self) -> usize {
        Way::BOTH.len() + 1
    }

    fn prover<'a>(
        &'a self,
        number: usize,
        meter: &'a Meter<'a>,
    ) -> Result<Box<dyn Prover + 'a>, Limit> {
        match Way::BOTH.get(number) {
            Some(&way) => Ok(Box::new(Search::new(self.puzzle, &self.maze, way, meter)?)),
            None => exact::without_walks(self.puzzle, meter),
        }
    }
}
