//! A generated level as it is written.

use pushpack_format::{Fact, Level};

use super::{Puzzle, Solution};
use crate::sokoban::generate::{Generated, lesson};
use crate::sokoban::grade::{Idea, Ideas};

fn lesson_note(idea: Idea) -> String {
    format!("Lesson: {}", idea.description())
}

impl Generated {
    /// The level to write: with its solution, its lesson, and its difficulty and par if it was
    /// graded. Its title is its number, or the name of its lesson.
    pub fn to_level(&self) -> Level {
        let mut level = Level::new(self.puzzle.to_map());
        level.title = Some(match Vec::from_iter(self.teaches.iter())[..] {
            [idea] => lesson(idea).1.to_owned(),
            _ => format!("Level {}", self.number),
        });
        level.notes.extend(self.teaches.iter().map(lesson_note));
        if let Some(difficulty) = self.difficulty {
            level.set_fact(&Fact::Difficulty(difficulty));
            level.set_fact(&Fact::ParMoves(self.solution.moves()));
            level.set_fact(&Fact::ParPushes(self.solution.pushes()));
        }
        let solution = Solution::Sokoban(self.solution.clone());
        Puzzle::Sokoban(self.puzzle.clone()).store(&mut level, &solution, self.proof);
        if !self.optimal {
            let note = "Not proved to have the fewest pushes.";
            level.solutions[0].notes.push(note.to_owned());
        }
        level
    }

    /// The level to write in the place of `old`. It has that one's title, and the lessons that it
    /// teaches too.
    pub(crate) fn to_level_for(&self, old: &Level) -> Level {
        let is_taught = |idea: &Idea| old.notes.contains(&lesson_note(*idea));
        let mut new = self.clone();
        new.teaches = self.needs.iter().filter(is_taught).collect();
        let mut level = new.to_level();
        let is_outdated =
            |idea| old.title.as_deref() == Some(lesson(idea).1) && !self.needs.contains(idea);
        if !Ideas::ALL.iter().any(is_outdated) {
            level.title.clone_from(&old.title);
        }
        level
    }
}
