//! The order for a level to take the place of another.

use super::Options;
use super::course::{Brief, Role};
use super::looks::{Shape, Symmetry};
use crate::Budget;
use crate::sokoban::Puzzle;
use crate::sokoban::grade::{Ideas, grade, needs};

/// How far the difficulty of a substitute may be from that of its model.
const LEEWAY: f64 = 3.0;

impl Options {
    /// These options, narrowed to levels like `model`: with its boxes, its symmetry, the ideas that
    /// it needs and about its difficulty. Options that say what a level is to be like stay as they
    /// are. `None` if there are none, and `model` has no solution or no push to make.
    pub(crate) fn like(&self, model: &Puzzle, budget: &Budget) -> Option<Self> {
        let shape = Shape::of(model);
        let own = Symmetry::ALL.iter().copied().find(|&it| shape.has(it));
        let mut options = Self {
            symmetry: (self.symmetry).or(own.filter(|_| self.rooms.is_empty())),
            ..self.clone()
        };
        let has_length = self.pushes.is_some() || self.moves.is_some();
        if has_length || self.boxes.is_some() || self.difficulty.is_some() || !self.needs.is_empty()
        {
            return Some(options);
        }
        let graded = grade(model, budget).filter(|_| !model.is_solved())?;
        let needs = (graded.solution).map(|solution| needs(model, &solution, budget));
        let (needs, difficulty) = (needs.unwrap_or_default(), graded.difficulty);
        let boxes = model
            .inside_squares()
            .filter(|&it| model.cells[it].has_box());
        (options.boxes, options.needs) = (Some(boxes.count()), needs.proved);
        options.width = options.width.max(model.width());
        options.height = options.height.max(model.height());
        options.difficulty =
            Some((difficulty - LEEWAY).max(0.0)..=(difficulty + LEEWAY).min(100.0));
        options.brief = Some(Brief {
            difficulty: difficulty..=difficulty,
            role: Role::Substitute,
            boxes: options.boxes?,
            symmetry: options.symmetry.unwrap_or(Symmetry::None),
            wanted: needs.proved,
            avoided: Ideas::ALL.without(needs.proved).without(needs.undecided),
        });
        Some(options)
    }
}
