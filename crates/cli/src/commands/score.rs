//! The `score` command.

use std::ffi::OsString;
use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard};

use clap::ValueHint;
use pushpack_core::jobs::score::{self, Ending, Options, Record, Summary, Tally};
use pushpack_core::jobs::{Refusal, Status};
use pushpack_core::measure::{Key, Value};
use pushpack_core::runner::Runner;
use pushpack_files::{Diagnostic, Origin, Output, Slot, read_replies};
use pushpack_format::Replies;

use crate::args::{GoalArgs, ManyInputArgs, ReplayArgs, ThreadArgs};
use crate::diagnostic::Emit;
use crate::input::readable;
use crate::line::Line;
use crate::terminal::{heading, outcome, printable};
use crate::tile_solver::TILE_SOLVER;

const EXAMPLE: &str = "\
Example, a test of a model:
  pushpack generate --size 7x7 --boxes 2 --moves 10-20 --count 500 --effort 1 -o test.jsonl
  pushpack convert test.jsonl --to prompt -o prompts.jsonl
  pushpack score test.jsonl --answers replies.jsonl --group-by moves";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLE)]
pub struct Args {
    /// The key that has the reply
    #[arg(long, default_value = score::KEY)]
    key: String,
    /// JSON lines of replies, each with the id of its level [default: the levels' own records]
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    answers: Option<OsString>,
    #[command(flatten)]
    replay: ReplayArgs,
    /// Also give the rate for each value of this key, of the records or of `info`
    #[arg(long, value_name = "KEY")]
    group_by: Option<String>,
    /// Print one JSON object a level, and the summary on standard error
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    goal: GoalArgs,
    /// Do not search for the shortest solution, or for where a level was lost
    #[arg(long, help_heading = "Limits")]
    no_search: bool,
    /// The positions for each search [default: 2000000]
    #[arg(long, value_name = "N", help_heading = "Limits")]
    node_limit: Option<u64>,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    input: ManyInputArgs,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let mut options = Options::default();
    (options.replay, options.goal) = (args.replay.options(), args.goal.given().cloned());
    (options.no_search, options.group_by) = (args.no_search, args.group_by.clone());
    let mut limits = args.threads.limits(None);
    limits.nodes = args.node_limit;

    let origin = |name: &OsString| {
        if name == "-" {
            Origin::Stdin
        } else {
            Origin::File(name.into())
        }
    };
    let read =
        |name| read_replies(origin(name), &args.key).map(|replies| Arc::new(Mutex::new(replies)));
    let replies = args.answers.as_ref().map(read).transpose()?;
    let (key, joined) = (args.key.clone(), replies.clone());
    let with_reply = move |slot| {
        let reply = match (&slot, &joined) {
            (Slot::Selected(item), Some(replies)) => {
                locked(replies).take(&item.level).map(String::from)
            }
            (Slot::Selected(item), None) => item.level.value(&key),
            _ => None,
        };
        (slot, reply)
    };
    let runner = Runner::new(args.input.open(None).map(with_reply), &limits.budget());
    // A reply weighs on memory as a board of as many squares does.
    let runner =
        runner.weighing(|(slot, reply)| slot.squares() + reply.as_ref().map_or(0, String::len));
    let mut results = runner.map(move |(slot, reply), lane| {
        let record = match &slot {
            Slot::Selected(item) => {
                let (level, reply) = (&item.level, reply.as_deref());
                Some(score::run(
                    level,
                    item.collection(),
                    item.number,
                    reply,
                    &options,
                    &TILE_SOLVER,
                    lane,
                ))
            }
            _ => None,
        };
        (slot, record)
    });

    let (mut out, mut summary, mut status) = (Output::stdout(), Summary::default(), Status::Done);
    while let Some((slot, record)) = results.next() {
        if let Slot::Unreadable(input, error) = &slot {
            let mut record =
                Record::from(Ending::Invalid(Refusal::Unreadable(error.message.clone())));
            record.group = args.group_by.as_ref().map(|_| Value::Missing);
            summary.add(&record);
            if args.json {
                out.json_line(&Line::unreadable(input, error.level, record))?;
            }
        }
        if let (Some(item), Some(mut record)) = (readable(slot, &mut status), record) {
            if args
                .group_by
                .as_ref()
                .is_some_and(|key| key.parse() == Ok(Key::File))
            {
                record.group.take_if(|group| *group == Value::Missing);
                record
                    .group
                    .get_or_insert_with(|| item.input.name.clone().into());
            }
            summary.add(&record);
            status = status.max(record.status());
            match args.json {
                true => out.json_line(&Line::new(&item, args.goal.given(), &record))?,
                false => writeln!(out, "{}: {}", heading(&item), printable(&describe(&record)))?,
            }
            if let Ending::Invalid(Refusal::Unplayable(faults)) = &record.ending {
                item.locate(faults).emit();
            }
        }
        // A program at the other end of a pipe may be waiting for this answer.
        if results.is_idle() {
            out.flush()?;
        }
    }
    let table = table(&summary, args.group_by.as_deref().unwrap_or_default());
    match args.json {
        _ if summary.all.levels() == 0 => {}
        true => _ = io::stderr().write_all(table.as_bytes()),
        false => write!(out, "\n{table}")?,
    }
    out.flush()?;
    let replies = replies.as_deref().map(locked);
    Ok(status.max(remarks(&args, &summary, replies.as_deref()).emit()))
}

fn locked(replies: &Mutex<Replies>) -> MutexGuard<'_, Replies> {
    replies.lock().expect("joining a reply does not panic")
}

/// What shows only when all levels are scored, and makes the rate doubtful.
fn remarks(args: &Args, summary: &Summary, replies: Option<&Replies>) -> Vec<Diagnostic> {
    let mut said = Vec::new();
    let is_all = |name| {
        summary
            .all
            .counts()
            .any(|count| count.1 > 0 && count == (name, summary.all.levels()))
    };
    if is_all("missing") {
        let warning = Diagnostic::warning(format!("no level has a reply under {:?}", args.key));
        said.push(warning.help("name another key with --key, or a file of replies with --answers"));
    }
    if let Some(count @ 1..) = replies.map(Replies::unclaimed) {
        said.push(Diagnostic::warning(format!(
            "no level has the id of {count} of the replies"
        )));
    }
    if let Some(id) = replies.and_then(Replies::surplus) {
        let error = Diagnostic::error(format!(
            "the id {id:?} has more replies than levels, and only the first were scored"
        ));
        said.push(error.help("score each sample's replies by themselves"));
    }
    if let Some(unknown) = args.group_by.as_ref().and_then(|key| summary.unknown(key)) {
        said.push(Diagnostic::error(unknown).help("or name a key that the records have"));
    }
    said
}

fn describe(record: &Record) -> String {
    let reason = record.ending.reason().unwrap_or_default();
    let mut text = match &record.ending {
        Ending::Replayed { replay, bumps, .. } => outcome(replay, *bumps),
        other => format!("{}: {reason}", other.name()),
    };
    text.extend(record.lost_at.map(|at| match at {
        0 => "; lost from the start".to_owned(),
        at => format!("; lost at move {at}"),
    }));
    let is_won = record.ending.reason().is_none();
    text.extend(
        record
            .shortest
            .filter(|_| is_won)
            .map(|moves| format!("; the fewest is {moves}")),
    );
    text
}

/// A line for all levels, and one for each value of `key`.
fn table(summary: &Summary, key: &str) -> String {
    let name = |value: &Value| match value {
        Value::Missing => format!("no {key}"),
        value => format!("{key} {value}"),
    };
    let groups = summary
        .groups
        .iter()
        .map(|(value, tally)| (printable(&name(value)).into_owned(), tally));
    let rows = Vec::from_iter(groups.chain([("all".to_owned(), &summary.all)]));
    let width = rows
        .iter()
        .map(|(name, _)| name.chars().count())
        .max()
        .unwrap_or(0);
    let digits = summary.all.levels().to_string().len();
    let row = |(name, tally): &(String, &Tally)| {
        let (solved, levels, (low, high)) = (tally.solved(), tally.levels(), tally.interval());
        let [rate, low, high] = [tally.rate(), low, high].map(|share| 100.0 * share);
        let others = tally.counts().skip(1).filter(|&(_, count)| count > 0);
        let others = String::from_iter(others.map(|(name, count)| format!(", {count} {name}")));
        format!(
            "{name:width$}  {solved:digits$} of {levels:digits$} solved, {rate:5.1}% (95% interval {low:.1}% to {high:.1}%){others}\n"
        )
    };
    rows.iter().map(row).collect()
}
