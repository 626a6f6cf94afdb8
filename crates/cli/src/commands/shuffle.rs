//! The `shuffle` command.

use std::path::PathBuf;

use clap::ValueHint;
use pushpack_core::Budget;
use pushpack_core::jobs::{Status, shuffle};
use pushpack_core::tiles::Goal;
use pushpack_files::{Destination, Diagnostic};
use pushpack_format::{Format, Losses};

use crate::args::{ExcludeArgs, GoalArgs, format_parser, size_parser};
use crate::diagnostic::Emit;
use crate::output::Saver;

const TILE_FORMATS: &[Format] = &[Format::Short, Format::String, Format::Compact, Format::Json];

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The width and the height, each from 2 to 128, as in 4x4
    #[arg(value_name = "WxH", value_parser = size_parser)]
    size: (usize, usize),
    /// How many boards to make
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: usize,
    /// Only boards whose shortest solution has exactly this many moves
    #[arg(long, value_name = "N")]
    moves: Option<usize>,
    /// No board twice
    #[arg(long)]
    unique: bool,
    #[command(flatten)]
    exclude: ExcludeArgs,
    /// The same number always gives the same boards [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The format to write [default: short, or string to hold a --goal]
    #[arg(long, value_name = "FORMAT")]
    #[arg(value_parser = format_parser(TILE_FORMATS), ignore_case = true)]
    to: Option<Format>,
    /// Write to this file, in the format of its extension
    #[arg(short, long, value_name = "PATH", value_hint = ValueHint::AnyPath)]
    output: Option<PathBuf>,
    #[command(flatten)]
    goal: GoalArgs,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let mut options = shuffle::Options::default();
    (options.moves, options.seed, options.goal) = (args.moves, args.seed, args.goal.or_default());
    let (exclude, ledgers) = args.exclude.read(args.output.as_deref())?;
    (options.unique, options.exclude) = (args.unique, exclude);
    let mut destination = Destination::default();
    (destination.format, destination.path) = (args.to, args.output);
    destination.usual_format = Some(match options.goal {
        Goal::BlankLast => Format::Short,
        _ => Format::String,
    });
    let (mut output, mut status) = (Saver::new(&destination, true)?, Status::Done);
    for dealt in shuffle::run(args.size, &options, Budget::default())?.take(args.count) {
        match dealt {
            Ok(level) => output.write_new(level)?,
            Err(error) => {
                Diagnostic::error(error).emit();
                status = Status::Limit;
                break;
            }
        }
    }
    Ok(status.max(output.finish(&ledgers, Losses::default())?))
}
