//! The `duplicates` command.

use std::io::{self, Write};

use pushpack_core::duplicates::{self, Difference};
use pushpack_core::jobs::Status;
use pushpack_files::{Copies, Item, Output, group_copies};
use serde::Serialize;

use crate::args::ManyInputArgs;
use crate::input::Items;
use crate::terminal::{counted, printable};

#[derive(Debug, clap::Args)]
#[command(after_help = "`pushpack convert --unique` merges each group into one level.")]
pub struct Args {
    /// Print one JSON object a group
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: ManyInputArgs,
}

#[derive(Serialize)]
struct Group<'a> {
    key: Option<String>,
    levels: Vec<Member<'a>>,
}

#[derive(Serialize)]
struct Member<'a> {
    file: Option<&'a str>,
    level: usize,
    title: Option<&'a str>,
    id: String,
    /// How it differs from the first.
    differences: Vec<&'static str>,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let mut items = Items::from(args.input.open(None));
    let puzzles = group_copies(&mut items);
    let mut out = Output::stdout();
    let (mut groups, mut copies) = (0, 0);
    for group in puzzles.iter().filter(|group| !group.later.is_empty()) {
        groups += 1;
        copies += group.later.len();
        if args.json {
            out.json_line(&record(group))?;
        } else {
            write_text(&mut out, group)?;
        }
    }
    if !args.json && !puzzles.is_empty() {
        let read = counted(puzzles.len() + copies, "level");
        let (found, groups) = (counted(copies, "duplicate"), counted(groups, "group"));
        match copies {
            0 => writeln!(out, "{read}, no duplicates")?,
            _ => writeln!(out, "{read}, {found} in {groups}")?,
        }
    }
    out.flush()?;
    Ok(items.status)
}

/// Each level of the group, and how it differs from the first if it is a later one.
fn members(group: &Copies) -> impl Iterator<Item = (&Item, Option<Difference>)> {
    let later = group.later.iter();
    let later = later.map(|copy| (copy, duplicates::compare(&group.first.level, &copy.level)));
    [(&group.first, None)].into_iter().chain(later)
}

fn record(group: &Copies) -> Group<'_> {
    let levels = members(group).map(|(item, difference)| Member {
        file: item.input.name.as_deref(),
        level: item.number,
        title: item.level.title.as_deref(),
        id: item.level.board.id(),
        differences: difference.iter().flat_map(Difference::names).collect(),
    });
    Group {
        key: duplicates::key(&group.first.level, group.first.collection()),
        levels: levels.collect(),
    }
}

fn write_text(out: &mut Output, group: &Copies) -> io::Result<()> {
    for (item, difference) in members(group) {
        let name = format!(
            "{}, {}",
            item.input.name.as_deref().unwrap_or_default(),
            item.label()
        );
        let name = printable(&name);
        match difference {
            None => writeln!(out, "{name}")?,
            Some(difference) => writeln!(out, "  = {name}: {difference}")?,
        }
    }
    writeln!(out)
}
