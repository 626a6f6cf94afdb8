//! A generated level as it is written.

use pushpack_format::Level;

use super::{Puzzle, Solution};
use crate::sokoban::generate::Generated;

impl Generated {
    /// The level to write: with its number as its title, its solution and its difficulty.
    pub fn to_level(&self) -> Level {
        let mut level = Level::new(self.puzzle.to_map());
        level.title = Some(format!("Level {}", self.number));
        level.notes.extend(
            self.difficulty
                .map(|grade| format!("Difficulty: {grade:.1}")),
        );
        let solution = Solution::Sokoban(self.solution.clone());
        Puzzle::Sokoban(self.puzzle.clone()).store(&mut level, &solution, self.proof);
        if !self.optimal {
            let note = "Not proved to have the fewest pushes.";
            level.solutions[0].notes.push(note.to_owned());
        }
        level
    }
}
