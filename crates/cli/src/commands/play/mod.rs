//! The `play` command.

mod app;
mod board;
mod deck;
mod keys;
mod screen;
mod search;
#[cfg(test)]
mod tests;
mod theme;
mod view;

use std::io::{self, IsTerminal};

use pushpack_core::tiles::{self, Goal};
use pushpack_format::{Format, Writer};

use self::app::App;
use self::deck::{Card, Deck};
use crate::diagnostic::Diagnostic;
use crate::input::{GoalArgs, InputArgs, size_parser};
use crate::output::Output;
use crate::status::Status;

/// The site's build copies this file too.
const STARTERS: &str = include_str!("starter.sok");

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
    #[command(flatten)]
    goal: GoalArgs,
    #[command(flatten)]
    input: InputArgs,
}

pub fn run(mut args: Args) -> anyhow::Result<Status> {
    let goal = &args.goal.goal;
    let (cards, status) = match args.tiles {
        Some((width, height)) => {
            let solved = tiles::Puzzle::solved(width, height, goal)?;
            (vec![Card::shuffled(&solved, rand::random())], Status::Done)
        }
        None => {
            if args.input.input.is_none() && io::stdin().is_terminal() {
                args.input.input = Some(STARTERS.into());
            }
            load(&args.input, goal)
        }
    };
    let Some(deck) = Deck::new(cards, rand::random()) else {
        return Ok(status);
    };
    if !io::stderr().is_terminal() {
        let error = Diagnostic::error("play needs a terminal");
        let help = "it draws on standard error, so leave that one unredirected";
        return Err(error.help(help).into());
    }

    let mut app = App::new(deck);
    // The wins are printed even if the terminal failed.
    let played = screen::run(&mut app);
    let mut writer = Writer::new(Output::stdout(), Format::String);
    for level in app.deck.wins() {
        writer.write(level)?;
    }
    writer.finish()?;
    played.map(|()| status)
}

/// The playable levels. The others are reported, and make the status an error.
fn load(input: &InputArgs, goal: &Goal) -> (Vec<Card>, Status) {
    let mut levels = input.open();
    let (mut cards, mut status) = (Vec::new(), Status::Done);
    for item in &mut levels {
        let Some(start) = item.playable(goal) else {
            status = Status::Error;
            continue;
        };
        let mut level = item.level;
        level.author = level.author.or(item.file.collection.author.clone());
        cards.push(Card { level, start });
    }
    (cards, status.max(levels.status()))
}
