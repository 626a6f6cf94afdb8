//! The `play` command.

mod app;
mod board;
mod endless;
mod keys;
mod playlist;
mod screen;
mod search;
#[cfg(test)]
mod tests;
mod theme;
mod view;

use std::io::{self, IsTerminal};

use anyhow::Context;
use pushpack_core::jobs::{Status, random_seed};
use pushpack_core::play::STARTER_LEVELS;
use pushpack_core::tiles;
use pushpack_files::{Diagnostic, Output};
use pushpack_format::{Format, Writer};

use self::app::App;
use self::playlist::{Entry, Playlist};
use crate::args::{GoalArgs, InputArgs, size_parser};
use crate::diagnostic::Emit;
use crate::input::Items;

const INPUT_HELP: &str = "A file, a code or a link; - for standard input \
    [default: what is piped in, or else the starter levels]";

const EPILOGUE: &str = "\
The keys are shown on screen. The levels that you win are printed at the end, with your solutions:
  pushpack play levels.sok > solved.sok";

#[derive(Debug, clap::Args)]
#[command(mut_arg("input", |input| input.help(INPUT_HELP)), after_help = EPILOGUE)]
pub struct Args {
    /// Play shuffled tiles on a board of this size [without a size: 4x4]
    #[arg(long, value_name = "WxH", value_parser = size_parser)]
    #[arg(num_args = 0..=1, default_missing_value = "4x4", conflicts_with_all = ["input", "level"])]
    tiles: Option<(usize, usize)>,
    /// Play endless new levels that get harder as you win [without a difficulty: from 0]
    #[arg(long, value_name = "DIFFICULTY", value_parser = clap::value_parser!(u8).range(..=100))]
    #[arg(num_args = 0..=1, default_missing_value = "0")]
    #[arg(conflicts_with_all = ["input", "level", "tiles"])]
    generate: Option<u8>,
    #[command(flatten)]
    goal: GoalArgs,
    #[command(flatten)]
    input: InputArgs,
}

pub fn run(mut args: Args) -> anyhow::Result<Status> {
    let seed = random_seed();
    let (playlist, status) = if let Some(difficulty) = args.generate {
        let playlist = Playlist::endless(difficulty.into(), seed).context("found no level")?;
        (Some(playlist), Status::Done)
    } else if let Some((width, height)) = args.tiles {
        let solved = tiles::Puzzle::solved(width, height, &args.goal.or_default())?;
        (
            Playlist::new(vec![Entry::shuffled(&solved, seed)], seed),
            Status::Done,
        )
    } else {
        if args.input.input.is_none() && io::stdin().is_terminal() {
            args.input.input = Some(STARTER_LEVELS.into());
        }
        let (entries, status) = load(&args.input, &args.goal);
        (Playlist::new(entries, seed), status)
    };
    let Some(playlist) = playlist else {
        return Ok(status);
    };
    if !io::stderr().is_terminal() {
        let error = Diagnostic::error("play needs a terminal");
        let help = "it draws on standard error, so leave that one unredirected";
        return Err(error.help(help).into());
    }

    let mut app = App::new(playlist);
    // The wins are printed even if the terminal failed.
    let played = screen::run(&mut app);
    let mut writer = Writer::new(Output::stdout(), Format::String);
    for level in app.playlist.wins() {
        writer.write(level)?;
    }
    writer.finish()?;
    played.map(|()| status)
}

/// The playable levels. The others are reported, and make the status an error.
fn load(input: &InputArgs, goal: &GoalArgs) -> (Vec<Entry>, Status) {
    let mut items = Items::from(input.open(None));
    let (mut entries, mut status) = (Vec::new(), Status::Done);
    for mut item in &mut items {
        match goal.puzzle(&item) {
            Ok(start) => {
                item.level.inherit(&item.input.collection, false);
                entries.push(Entry {
                    level: item.level,
                    start,
                });
            }
            Err(faults) => status = faults.emit(),
        }
    }
    (entries, status.max(items.status))
}
