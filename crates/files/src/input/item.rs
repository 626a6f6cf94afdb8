//! A level that knows where it came from.

use std::sync::Arc;

use pushpack_core::Point;
use pushpack_core::measure::Measures;
use pushpack_core::play::{Fault, Puzzle};
use pushpack_format::{Collection, Entry, Level, Source};

use super::GoalArgs;
use crate::diagnostic::Diagnostic;
use crate::terminal::printable;

/// The longest title that a label shows, in characters.
const MAX_TITLE: usize = 60;

/// What the levels of one input share.
#[derive(Clone, Debug, Default)]
pub struct File {
    /// Its position among the inputs, from 0.
    pub index: usize,
    pub name: String,
    pub collection: Collection,
    /// Whether it came from a folder or with other inputs, so that answers must name it.
    pub is_one_of_many: bool,
    /// Whether other inputs are read too.
    pub is_merged: bool,
}

impl File {
    /// The collection that heads a file of these levels, unless it has others too.
    pub fn header(&self) -> Option<&Collection> {
        (!self.is_merged).then_some(&self.collection)
    }
}

#[derive(Clone, Debug)]
pub struct Item {
    /// Its position in its input, from 1.
    pub number: usize,
    pub level: Level,
    pub file: Arc<File>,
    /// Whether writing it would not give back all that its input holds of it.
    pub is_altered: bool,
    source: Option<Source>,
}

impl Item {
    pub(super) fn new(entry: Entry, file: Arc<File>) -> Self {
        Self {
            number: entry.number,
            level: entry.level,
            file,
            is_altered: false,
            source: Some(entry.source),
        }
    }

    /// The `number`th level that a command has made. It stands in for no level of an input.
    pub fn made(level: Level, number: usize) -> Self {
        let name = "<made>".to_owned();
        Self {
            number,
            level,
            file: Arc::new(File {
                name,
                ..File::default()
            }),
            is_altered: true,
            source: None,
        }
    }

    /// Frees the text that it was read from, for a command that holds many levels.
    pub fn without_source(self) -> Self {
        Self {
            source: None,
            ..self
        }
    }

    /// `level 3` or `level 3 (Title)`, safe to print.
    pub fn label(&self) -> String {
        let Some(title) = &self.level.title else {
            return format!("level {}", self.number);
        };
        let title = match title.char_indices().nth(MAX_TITLE) {
            Some((end, _)) => format!("{}…", &title[..end]),
            None => title.clone(),
        };
        format!("level {} ({})", self.number, printable(&title))
    }

    /// The label, after the name of the file if there are many.
    pub fn heading(&self) -> String {
        if self.file.is_one_of_many {
            format!("{}, {}", printable(&self.file.name), self.label())
        } else {
            self.label()
        }
    }

    /// `diagnostic`, naming this level and its file.
    pub fn about(&self, diagnostic: Diagnostic) -> Diagnostic {
        diagnostic.input(&self.file.name).level(self.label())
    }

    /// `diagnostic`, at a square of this level's board or else at its start.
    pub fn at(&self, point: Option<Point>, diagnostic: Diagnostic) -> Diagnostic {
        let place = |source: &Source| point.map_or_else(|| source.start(), |at| source.locate(at));
        let place = self.source.iter().map(place);
        place.fold(self.about(diagnostic), Diagnostic::place)
    }

    /// The playable puzzle, or every fault, each at its place in the input.
    pub fn puzzle(&self, goal: &GoalArgs) -> Result<Puzzle, Vec<Diagnostic>> {
        let located = |fault: &Fault| {
            let error = self.at(fault.point(), Diagnostic::error(fault));
            fault.remedy().into_iter().fold(error, Diagnostic::help)
        };
        Puzzle::from_level(&self.level, &self.file.collection, goal.given())
            .map_err(|faults| faults.iter().map(located).collect())
    }

    /// The playable puzzle, or `None` after its faults have been shown.
    pub fn playable(&self, goal: &GoalArgs) -> Option<Puzzle> {
        let show = |faults: Vec<_>| faults.into_iter().for_each(Diagnostic::emit);
        self.puzzle(goal).map_err(show).ok()
    }

    /// Records the goal that `puzzle` is played to, in the place of any other.
    pub fn store_goal(&mut self, puzzle: &Puzzle) {
        let own = self.level.goal.clone();
        puzzle.store_goal(&mut self.level);
        self.is_altered |= own.is_some() && own != self.level.goal;
    }

    /// What can be said of this level. An unplayable one has few measures.
    pub fn measures(&self, goal: &GoalArgs) -> Measures {
        let (level, collection) = (&self.level, &self.file.collection);
        let puzzle = Puzzle::from_level(level, collection, goal.given()).ok();
        Measures::new(level, collection, self.number, puzzle.as_ref()).in_file(&self.file.name)
    }
}
