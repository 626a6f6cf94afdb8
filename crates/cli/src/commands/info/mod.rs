//! The `info` command.

mod detail;
mod summary;
mod table;

use std::io::Write;

use pushpack_core::jobs::{Status, measure};
use pushpack_core::measure::{Key, Measures, Value};
use pushpack_core::sokoban::grade::Idea;
use pushpack_files::{Item, Output, Slot};
use pushpack_format::write_csv_row;
use serde::{Serialize, Serializer};

use self::table::Table;
use crate::args::{GoalArgs, ManyInputArgs, ThreadArgs};
use crate::diagnostic::Emit;
use crate::input::{readable, work_on};
use crate::line::Line;
use crate::terminal::printable;

#[derive(Debug, clap::Args)]
#[command(after_long_help = key_help())]
pub struct Args {
    /// Search, and add the counts of the best solution, a difficulty from 0 to 100 and the ideas needed
    #[arg(long)]
    grade: bool,
    /// Show these keys, as in title,boxes,difficulty; --help lists them
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    keys: Vec<Key>,
    /// Print one JSON object a level
    #[arg(long)]
    json: bool,
    /// Print a table for a spreadsheet, with one level a row
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    goal: GoalArgs,
    /// The positions that the search of a level may look at [default: 16000000 for Sokoban, 10000000 for tiles]
    #[arg(long, value_name = "N", help_heading = "Limits")]
    node_limit: Option<u64>,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    input: ManyInputArgs,
}

/// A level that was read and measured.
struct Row {
    item: Item,
    measures: Measures,
    /// Worked out ahead, as the levels are shown on one thread.
    values: Vec<(Key, Value)>,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let (keys, mut options) = (args.keys.clone(), measure::Options::default());
    let searches = args.grade || keys.iter().any(|key| key.needs_search());
    (options.grade, options.goal) = (args.grade, args.goal.given().cloned());
    let mut limits = args.threads.limits(None);
    limits.nodes = args.node_limit;
    let results = work_on(
        args.input.open(None),
        &limits.budget(),
        None,
        move |item, lane| {
            let mut measures = item.measures(&options, lane);
            (keys.iter()).for_each(|&key| measures.search_for(key, &measure::budget(lane)));
            let values: Vec<_> = match keys.as_slice() {
                [] => measures.iter().collect(),
                keys => keys.iter().map(|&key| (key, measures.get(key))).collect(),
            };
            (measures, values)
        },
    );

    let (mut out, mut status) = (Output::stdout(), Status::Done);
    let mut table = Table::new(&args.keys, searches);
    let usual = Key::ALL
        .iter()
        .filter(|key| searches || !key.needs_search());
    let columns = match args.keys.as_slice() {
        [] => Vec::from_iter(usual.copied()),
        keys => keys.to_vec(),
    };
    if args.csv {
        write_csv_row(&mut out, columns.iter().map(|key| key.name()))?;
    }
    // A lone level is shown in detail, so the first waits for a second.
    let (mut first, mut may_be_alone) = (None, args.keys.is_empty());
    for (slot, measured) in results {
        if let (Slot::Unreadable(input, error), true) = (&slot, args.json) {
            let unplayable = OwnKeys(&[(Key::Playable, Value::Bool(false))]);
            out.json_line(&Line::unreadable(input, error.level, unplayable))?;
        }
        let (Some(item), Some((measures, values))) = (readable(slot, &mut status), measured) else {
            continue;
        };
        let row = Row {
            item,
            measures,
            values,
        };
        if row.is_not(Key::Playable) {
            status = status.max(args.goal.puzzle(&row.item).err().unwrap_or_default().emit());
        }
        if args.json {
            out.json_line(&Line::new(
                &row.item,
                args.goal.given(),
                OwnKeys(&row.values),
            ))?;
        } else if args.csv {
            write_csv_row(&mut out, columns.iter().map(|&key| row.cell(key)))?;
        } else if std::mem::take(&mut may_be_alone) {
            first = Some(row);
        } else {
            for row in first.take().iter().chain([&row]) {
                table.write_row(row, &mut out)?;
            }
        }
        if searches {
            out.flush()?;
        }
    }
    match first {
        Some(row) => detail::write(&row, &args.goal, &mut out)?,
        None => table.finish(&mut out)?,
    }
    out.flush()?;
    Ok(status)
}

impl Row {
    fn get(&self, key: Key) -> Value {
        let known = self.values.iter().find(|(other, _)| *other == key);
        known.map_or_else(|| self.measures.get(key), |(_, value)| value.clone())
    }

    fn is_not(&self, key: Key) -> bool {
        self.get(key) == Value::Bool(false)
    }

    /// The value for a spreadsheet, which is empty if there is none.
    fn cell(&self, key: Key) -> String {
        match self.get(key) {
            Value::Missing => String::new(),
            value => printable(&value.to_string()).into_owned(),
        }
    }

    /// The value for people. A difficulty says if it is an estimate, or why there is none.
    /// An idea that may be needed has a question mark.
    fn text(&self, key: Key) -> String {
        match (key, self.get(key)) {
            (Key::Difficulty, _) if self.is_not(Key::Playable) => "unplayable".to_owned(),
            (Key::Difficulty, _) if self.is_not(Key::Solvable) => "unsolvable".to_owned(),
            (Key::Difficulty, value) if self.is_not(Key::Optimal) => format!("~{value}"),
            (Key::Needs, Value::Ideas(proved))
                if let Value::Ideas(open) = self.get(Key::MayNeed)
                    && !open.is_empty() =>
            {
                let open = open.iter().map(|idea| format!("{idea}?"));
                Vec::from_iter(proved.iter().map(|idea| idea.to_string()).chain(open)).join(",")
            }
            (_, Value::Missing) => "-".to_owned(),
            (_, value) => printable(&value.to_string()).into_owned(),
        }
    }
}

/// Serializes the values that are not in every command's answers.
struct OwnKeys<'a>(&'a [(Key, Value)]);

impl Serialize for OwnKeys<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let is_shared = |key| matches!(key, Key::File | Key::Level | Key::Title | Key::Id);
        let own = self.0.iter().filter(|(key, _)| !is_shared(*key));
        serializer.collect_map(own.map(|(key, value)| (key.name(), value)))
    }
}

fn key_help() -> String {
    let lines = |searched: bool| -> String {
        let keys = Key::ALL.iter().filter(|key| key.needs_search() == searched);
        keys.map(|key| format!("  {key:<17} {}\n", key.meaning()))
            .collect()
    };
    let idea = |idea: &Idea| format!("  {idea:<17} {}\n", idea.description());
    format!(
        "Keys:\n{}\nKeys that need a search:\n{}\nIdeas:\n{}",
        lines(false),
        lines(true),
        String::from_iter(Idea::ALL.iter().map(idea))
    )
}
