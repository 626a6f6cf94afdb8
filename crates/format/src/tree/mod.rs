//! Levels in other programs' containers: JSON, source code, TOML, YAML, CSV and NumPy's arrays.
//!
//! Each is parsed into a tree of [`Value`]s, which the [`finder`] walks. It takes rows from lists
//! ([`grids`]) and from strings ([`lines`]), weighs them ([`boards`]), and reads what stands beside a
//! board by the [`names`] of its keys ([`record`], [`pieces`]). [`Finds`] gives the levels out.

mod boards;
mod find;
mod finder;
mod grids;
mod lines;
pub(crate) mod names;
mod pieces;
mod record;
mod value;

use std::collections::VecDeque;

use crate::formats::json;
use crate::formats::spec::{Found, Reading};
use crate::syntax::scanner::Input;
use crate::{Board, Collection, TileBoard};
use find::Find;
use finder::levels_in;
pub(crate) use finder::{Standing, has_level};
pub(crate) use value::{Key, Kind, Value};

/// The levels that were found in trees, and are not given out yet.
#[derive(Default)]
pub(crate) struct Finds {
    queue: VecDeque<Find>,
    /// The goal that an earlier part of a long list gave all of its tile boards.
    goal: Option<TileBoard>,
}

impl Finds {
    /// Adds the levels in `tree`, which may be one of several parts of a document.
    pub fn add(&mut self, tree: &Value, standing: Standing, cx: &mut Reading) {
        let findings = levels_in(tree, cx.legend.as_ref(), standing);
        cx.losses += &findings.losses;
        if cx.count + self.queue.len() == 0 && cx.collection == Collection::default() {
            cx.collection = findings.collection;
        }
        for mut find in findings.finds {
            if let (Ok((level, _)), Some(goal)) = (&mut find.parsed, &self.goal)
                && matches!(&level.board, Board::Tiles(board) if record::fits(goal, board))
            {
                level.goal.get_or_insert_with(|| goal.clone());
            }
            self.queue.push_back(find);
        }
        self.goal = findings.shared_goal.or(self.goal.take());
    }

    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    /// The next level or fault. The text before it is let go.
    pub fn next(&mut self, input: &mut Input<'_>, cx: &mut Reading) -> Option<Found> {
        let Find { range, parsed, .. } = self.queue.pop_front()?;
        // Escapes make the places in a string inexact.
        let start = input.nearest(range.start);
        input.release(start);
        Some(match parsed {
            Ok((mut level, places)) => {
                json::adopt_keys(&mut level, cx);
                let end = input.nearest(range.end);
                Found::Level(level, input.source(start..end, places))
            }
            Err(error) => Found::BadLevel(input.locate(error.shifted(start))),
        })
    }
}
