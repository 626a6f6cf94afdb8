//! Which levels are written, in which order, with which numbers and fields, and to which file.

use std::collections::HashMap;
use std::num::NonZeroUsize;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressStyle};
use pushpack_core::jobs::{Status, measure};
use pushpack_core::measure::{Condition, Field, Key, Order, Rank, Value};
use pushpack_core::runner::Lane;
use pushpack_core::tiles::Goal;
use pushpack_files::{Diagnostic, Item, Slot};
use pushpack_format::Fact;

use crate::args::ThreadArgs;
use crate::diagnostic::Emit;
use crate::input::{readable, work_on};

const HEADING: &str = "Choosing, by the keys of `info`";

#[derive(Clone, Debug, clap::Args)]
pub struct ChoiceArgs {
    /// Only levels that meet this, as in 'boxes<=3', 'pushes=10..20' or 'title~maze'; repeatable
    #[arg(long = "where", value_name = "CONDITION", help_heading = HEADING)]
    conditions: Vec<Condition>,
    /// Order by these, as in difficulty or boxes,-pushes; a - puts the greatest first
    #[arg(long, value_name = "KEYS", allow_hyphen_values = true, help_heading = HEADING)]
    sort: Option<Order>,
    /// Only the first N levels that are left, after sorting
    #[arg(long, value_name = "N", help_heading = HEADING)]
    first: Option<NonZeroUsize>,
    /// Let titles that are only a number, such as 7 or Level 7, follow the new order
    #[arg(long, help_heading = HEADING)]
    renumber: bool,
    /// Write these into each level, as keys in JSON, properties in Tiled and notes in text
    #[arg(long, value_name = "LIST", value_delimiter = ',', help_heading = HEADING)]
    #[arg(value_parser = field_parser())]
    add: Vec<Field>,
    /// Write a file for each value of this key, into the folder --output
    #[arg(long, value_name = "KEY", requires = "output", help_heading = HEADING)]
    split_by: Option<Key>,
    #[command(flatten)]
    threads: ThreadArgs,
}

fn field_parser() -> impl TypedValueParser<Value = Field> {
    PossibleValuesParser::new(Field::ALL.iter().map(|field| field.name()))
        .try_map(|name| name.parse())
}

/// What is known of a level that meets the conditions.
struct Chosen {
    /// For `--sort`.
    rank: Option<Rank>,
    /// For `--split-by`.
    group: Option<Value>,
    /// For `--add`.
    facts: Vec<Fact>,
}

impl ChoiceArgs {
    pub fn splits(&self) -> bool {
        self.split_by.is_some()
    }

    /// Gives each chosen level to `write`, with its value for `--split-by`, and says how reading
    /// went. Without `--sort`, it holds few at a time and reads no more than it must.
    pub fn for_each(
        &self,
        mut slots: impl Iterator<Item = Slot> + Send + 'static,
        goal: Option<&Goal>,
        mut write: impl FnMut(&mut Item, Option<Value>) -> anyhow::Result<()>,
    ) -> anyhow::Result<Status> {
        let (most, mut written, mut status) = (
            self.first.map_or(usize::MAX, NonZeroUsize::get),
            0,
            Status::Done,
        );
        let mut counts = HashMap::new();
        let mut write = |item: &mut Item, group: Option<Value>| {
            if self.renumber {
                let count = counts.entry(group.clone()).or_insert(0);
                *count += 1;
                item.level.renumber(*count);
            }
            write(item, group)
        };
        if self.conditions.is_empty()
            && self.arranging_keys().next().is_none()
            && self.add.is_empty()
        {
            // A level is large, so it is written from where it lies.
            while written < most {
                match &mut slots.next() {
                    Some(Slot::Selected(item) | Slot::Skipped(item)) => {
                        write(item, None)?;
                        written += 1;
                    }
                    None => break,
                    other => _ = other.take().map(|slot| readable(slot, &mut status)),
                }
            }
            return Ok(status);
        }
        let budget = self.threads.limits(None).budget();
        let searches = self.arranging_keys().any(Key::needs_search)
            || !self.add.is_empty()
            || (self.conditions.iter()).any(|condition| condition.key().needs_search());
        let (budget, progress) = if searches {
            let style =
                ProgressStyle::with_template("{spinner:.cyan} {human_pos} levels measured")?;
            (budget, ProgressBar::no_length().with_style(style))
        } else {
            (budget.threads(1), ProgressBar::hidden())
        };
        let (choice, mut options) = (self.clone(), measure::Options::default());
        options.goal = goal.cloned();
        let choose = move |item: &Item, lane: &Lane| choice.choose(item, &options, lane);
        let mut held = Vec::new();
        for (slot, place) in work_on(slots, &budget, None, choose) {
            let Some(mut item) = progress.suspend(|| readable(slot, &mut status)) else {
                continue;
            };
            progress.inc(1);
            let Some(Chosen { rank, group, facts }) = place.flatten() else {
                continue;
            };
            facts.iter().for_each(|fact| item.level.set_fact(fact));
            match rank {
                Some(rank) => held.push((rank, item.without_source(), group)),
                None => {
                    progress.suspend(|| write(&mut item, group))?;
                    written += 1;
                }
            }
            if written == most {
                break;
            }
        }
        progress.finish_and_clear();
        if progress.position() > 0 && written + held.len() == 0 {
            Diagnostic::warning("no level meets the conditions, so nothing is written").emit();
        }
        held.sort_by(|a, b| a.0.cmp(&b.0));
        (held.into_iter().take(most))
            .try_for_each(|(_, mut item, group)| write(&mut item, group))?;
        Ok(status)
    }

    fn choose(&self, item: &Item, options: &measure::Options, lane: &Lane) -> Option<Chosen> {
        let (mut measures, budget) = (item.measures(options, lane), measure::budget(lane));
        if !measures.meets(&self.conditions, &budget) {
            return None;
        }
        (self.arranging_keys()).for_each(|key| measures.search_for(key, &budget));
        Some(Chosen {
            rank: self.sort.as_ref().map(|order| order.rank(&measures)),
            group: self.split_by.map(|key| measures.get(key)),
            facts: measures.facts(&self.add, &budget),
        })
    }

    fn arranging_keys(&self) -> impl Iterator<Item = Key> {
        self.sort.iter().flat_map(Order::keys).chain(self.split_by)
    }
}
