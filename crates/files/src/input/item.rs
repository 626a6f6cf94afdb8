//! A level that knows where it came from.

use std::sync::Arc;

use pushpack_core::Point;
use pushpack_core::jobs::measure;
use pushpack_core::measure::Measures;
use pushpack_core::play::Fault;
use pushpack_core::runner::Lane;
use pushpack_format::{Collection, Level, Source};

use crate::diagnostic::label;
use crate::{Diagnostic, Ledger};

/// What the levels of one input share. By default, that of levels that were made.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Input {
    /// Its name, for messages.
    pub name: Option<String>,
    /// What it says of its levels as a whole.
    pub collection: Collection,
    /// Whether it came from a folder or with other inputs, so that answers must name it.
    pub is_one_of_many: bool,
    /// Its account, unless it was not read.
    pub ledger: Option<Arc<Ledger>>,
}

/// A level of an input.
#[derive(Clone, Debug)]
pub struct Item {
    /// Its position there, from 1.
    pub number: usize,
    /// The level.
    pub level: Level,
    /// The input.
    pub input: Arc<Input>,
    pub(super) source: Option<Source>,
}

impl Item {
    /// A level without the text that it was read from.
    pub fn new(number: usize, level: Level, input: Arc<Input>) -> Self {
        Self {
            number,
            level,
            input,
            source: None,
        }
    }

    /// Frees the text that it was read from, for a caller that holds many levels.
    pub fn without_source(self) -> Self {
        Self::new(self.number, self.level, self.input)
    }

    /// The collection that it belongs to.
    pub fn collection(&self) -> &Collection {
        &self.input.collection
    }

    /// `level 3` or `level 3 (Title)`.
    pub fn label(&self) -> String {
        label(self.number, self.level.title.as_deref())
    }

    /// `diagnostic`, naming this level and its input.
    pub fn about(&self, diagnostic: Diagnostic) -> Diagnostic {
        let named = self.input.name.as_deref().into_iter();
        (named.fold(diagnostic, Diagnostic::input))
            .level(Some(self.number), self.level.title.clone())
    }

    /// `diagnostic`, at a square of this level's board or else at its start.
    pub fn at(&self, point: Option<Point>, diagnostic: Diagnostic) -> Diagnostic {
        let place = |source: &Source| point.map_or_else(|| source.start(), |at| source.locate(at));
        self.about(diagnostic)
            .place(self.source.as_ref().map(place))
    }

    /// What can be said of this level, with the name of its input.
    pub fn measures(&self, options: &measure::Options, lane: &Lane) -> Measures {
        let measures = measure::run(&self.level, self.collection(), self.number, options, lane);
        self.input.name.iter().fold(measures, Measures::in_file)
    }

    /// Each of `faults`, at its place in the input.
    pub fn locate(&self, faults: &[Fault]) -> Vec<Diagnostic> {
        let located = |fault: &Fault| {
            let error = self.at(fault.point(), Diagnostic::error(fault));
            fault.remedy().into_iter().fold(error, Diagnostic::help)
        };
        faults.iter().map(located).collect()
    }
}
