//! The `generate` command.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressStyle};
use pushpack_core::jobs::generate::{RemakeError, Remaker};
use pushpack_core::jobs::{Status, generate};
use pushpack_core::sokoban::generate::{Error, Options, Symmetry};
use pushpack_core::sokoban::grade::Ideas;
use pushpack_core::{Budget, Limit};
use pushpack_files::{Diagnostic, Item, Ledger, Shard, Slot};
use pushpack_format::{Format, Losses};

use crate::args::{ExcludeArgs, InputArgs, ThreadArgs, seconds_parser, sides_parser};
use crate::diagnostic::Emit;
use crate::input::{Items, readable};
use crate::interrupt;
use crate::output::{OutputArgs, Saver};

const EPILOGUE: &str = "\
Examples:
  pushpack generate --count 200 --rising -o game.sok
  pushpack generate --remake game.sok --level 5,12 -o game.sok
  pushpack generate --count 100000 --effort 1 --pushes 20-24 --seed 1 -o train.jsonl
  pushpack generate --size 18x18 --boxes 12 | pushpack play";

#[derive(Debug, clap::Args)]
#[command(mut_arg("input", as_room), after_help = EPILOGUE)]
pub struct Args {
    /// The largest board, outer walls included
    #[arg(long, value_name = "WxH", default_value = "10x10", value_parser = sides_parser)]
    size: (usize, usize),
    /// The boxes in each level [default: 4, or what suits the size, room, pushes or difficulty]
    #[arg(long, value_name = "N")]
    boxes: Option<usize>,
    /// How many levels to make [default: 1, or one for each room]
    #[arg(long, value_name = "N")]
    count: Option<u64>,
    /// The same number always gives the same levels [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The work for each level, from 1 to 5; more gives deeper levels
    #[arg(long, value_name = "N", default_value_t = Options::default().effort)]
    effort: u8,
    /// The fewest pushes that solve each level, as in 30-40 or 25
    #[arg(long, value_name = "A-B", value_parser = range::<usize>)]
    pushes: Option<RangeInclusive<usize>>,
    /// The fewest moves that solve each level, likewise
    #[arg(long, value_name = "A-B", value_parser = range::<usize>)]
    moves: Option<RangeInclusive<usize>>,
    /// The difficulty of each level as `info --grade` gives it, as in 20-35
    #[arg(long, value_name = "A-B", value_parser = range::<f64>)]
    difficulty: Option<RangeInclusive<f64>>,
    #[arg(long, value_name = "LIST", help = needs_help())]
    needs: Option<Ideas>,
    /// The symmetry of the rooms, which then have straight walls too [default: a mix with --rising]
    #[arg(long, value_name = "KIND", value_parser = symmetry_parser())]
    symmetry: Option<Symmetry>,
    /// Make a course, which rises over the range of difficulty and brings in one idea at a time
    #[arg(long)]
    rising: bool,
    /// Write this set again, with a new level of the same kind for each that --level names
    #[arg(long, value_name = "INPUT", requires = "level", value_hint = clap::ValueHint::FilePath)]
    #[arg(conflicts_with_all = ["input", "count", "rising", "shard"])]
    remake: Option<OsString>,
    /// Only every Nth level of the set, starting with level K
    #[arg(long, value_name = "K/N", requires = "seed")]
    shard: Option<Shard>,
    #[command(flatten)]
    exclude: ExcludeArgs,
    #[command(flatten)]
    output: OutputArgs,
    /// The seconds for the whole set [default: no limit]
    #[arg(long, value_name = "SECONDS", value_parser = seconds_parser, help_heading = "Limits")]
    time_limit: Option<Duration>,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    room: InputArgs,
}

fn as_room(input: clap::Arg) -> clap::Arg {
    let help = "Keep the walls of these levels, in turn, and place the rest; - for standard input";
    input
        .long("room")
        .help(help)
        .help_heading("Input")
        .conflicts_with("size")
}

fn needs_help() -> String {
    format!(
        "Only levels that are proved to need these ideas, of {}",
        Ideas::ALL
    )
}

fn symmetry_parser() -> impl TypedValueParser<Value = Symmetry> {
    PossibleValuesParser::new(Symmetry::ALL.iter().map(|kind| kind.name()))
        .try_map(|name| name.parse())
}

pub fn run(mut args: Args) -> anyhow::Result<Status> {
    let mut options = generate::Options::default();
    let (order, mut status) = (&mut options.order, Status::Done);
    let (exclude, mut ledgers) = args.exclude.read(args.output.output.as_deref())?;
    order.exclude = exclude;
    if args.room.input.is_some() {
        let mut items = Items::from(args.room.open(args.output.output.as_deref()));
        let room = |item: Item| {
            generate::room(&item.level).map_err(|why| item.about(Diagnostic::error(why)))
        };
        order.rooms = items.by_ref().map(room).collect::<Result<_, _>>()?;
        ledgers.extend(items.levels.ledgers());
        status = items.status;
        if order.rooms.is_empty() {
            return Ok(Status::Error);
        }
    }
    (order.width, order.height) = args.size;
    (order.boxes, order.effort, order.rising) = (args.boxes, args.effort, args.rising);
    (order.pushes, order.moves, order.difficulty) = (
        args.pushes.take(),
        args.moves.take(),
        args.difficulty.take(),
    );
    (order.needs, order.symmetry) = (args.needs.unwrap_or_default(), args.symmetry);
    if let Some(Shard { index, count, .. }) = args.shard {
        order.shard = (index as u64, count as u64);
    }
    (options.count, options.seed) = (args.count, args.seed);

    // A rising set comes all at once, so there is nothing to count.
    let template = match args.rising || args.remake.is_some() {
        true => "{spinner:.cyan} {elapsed} · making {len} levels",
        false => "{spinner:.cyan} {elapsed} · {pos} of {len} levels",
    };
    let progress = ProgressBar::no_length().with_style(ProgressStyle::with_template(template)?);
    let shown = progress.clone();
    let budget = (args.threads.limits(args.time_limit).budget())
        .cancelled_by(&interrupt::catch()?)
        .on_progress(move |_| shown.tick());
    if args.remake.is_some() {
        args.room.input = args.remake.take();
        return remake(&args, &options, &budget, ledgers, &progress);
    }
    let mut output = Saver::new(&args.output.destination(Some(Format::String)), true)?;
    let (levels, wanted) = (generate::run(&options, &budget)?, options.wanted());
    progress.set_length(wanted);

    let is_on_screen = io::stdout().is_terminal();
    let mut failure = None;
    for level in levels {
        match level {
            Ok(level) if is_on_screen => {
                progress.suspend(|| output.write_new(level))?;
            }
            Ok(level) => output.write_new(level)?,
            Err(error) => {
                failure = Some(error);
                break;
            }
        }
        progress.inc(1);
    }
    let made = progress.position();
    progress.finish_and_clear();
    let status = status.max(output.finish(&ledgers, Losses::default())?);
    let Some(error) = failure else {
        return Ok(status);
    };
    let message = format!("made {made} of {wanted} levels: {error}");
    match error {
        Error::Stopped(Limit::Time | Limit::Cancelled) => Diagnostic::note(message),
        Error::Exhausted => Diagnostic::error(message).help("allow a larger board or wider ranges"),
        Error::Narrow { .. } => Diagnostic::error(message)
            .help("give a narrower --difficulty, or allow a larger board or other boxes"),
        _ => Diagnostic::error(message)
            .help("try other ranges, a larger board, another number of boxes, or more --effort"),
    }
    .emit();
    Ok(status.max(Status::Limit))
}

/// Writes the whole input, with new levels for the selected ones. One that finds none stays.
fn remake(
    args: &Args,
    options: &generate::Options,
    budget: &Budget,
    mut ledgers: Vec<Arc<Ledger>>,
    progress: &ProgressBar,
) -> anyhow::Result<Status> {
    let destination = args.output.destination(None);
    let (mut levels, mut status) = (args.room.open(destination.path.as_deref()), Status::Done);
    levels.keep_unselected();
    ledgers.extend(levels.ledgers());
    let mut output = Saver::new(&destination, true)?;
    let set = Vec::from_iter(levels.filter_map(|slot| match slot {
        Slot::Skipped(item) => Some((item, false)),
        slot => Some((readable(slot, &mut status)?, true)),
    }));
    progress.set_length(set.iter().filter(|(_, is_selected)| *is_selected).count() as u64);
    let known = set.iter().map(|(item, _)| (&item.level, item.collection()));
    let mut remaker = Remaker::new(options, known, budget);
    let mut remade = Vec::new();
    for (mut item, is_selected) in set {
        match is_selected.then(|| remaker.remake(&item.level, item.collection(), item.number)) {
            Some(Ok(level)) => item.level = level,
            Some(Err(error)) => {
                let is_limit = matches!(error, RemakeError::Search(_));
                status = status.max(if is_limit {
                    Status::Limit
                } else {
                    Status::Error
                });
                let error = item.about(Diagnostic::error(format!("{error}; the level stays")));
                progress.suspend(|| error.emit());
            }
            None => {}
        }
        remade.push(item);
    }
    progress.finish_and_clear();
    (remade.into_iter()).try_for_each(|mut item| output.write(&mut item, None))?;
    Ok(status.max(output.finish(&ledgers, Losses::default())?))
}

/// Accepts `A-B`, or one number for both.
fn range<T: FromStr>(text: &str) -> Result<RangeInclusive<T>, &'static str> {
    let (least, most) = text.split_once('-').unwrap_or((text, text));
    match (least.trim().parse(), most.trim().parse()) {
        (Ok(least), Ok(most)) => Ok(least..=most),
        _ => Err("write the least and the most, as in 20-30, or one number"),
    }
}
