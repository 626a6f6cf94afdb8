//! One module a command: its arguments and its `run`.

mod check;
mod completions;
mod convert;
mod duplicates;
mod generate;
mod info;
mod optimize;
mod play;
mod render;
mod score;
mod share;
mod shuffle;
mod solve;
mod tables;
mod verify;

use pushpack_core::jobs::Status;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Convert, merge, filter, sort and split collections
    Convert(convert::Args),
    /// Print a short code or a link for each level
    Share(share::Args),
    /// Solve levels
    Solve(solve::Args),
    /// Replay solutions and say whether they win
    Verify(verify::Args),
    /// Find the moves in models' replies, judge them, and give the rate of wins
    Score(score::Args),
    /// Shorten solutions
    Optimize(optimize::Args),
    /// List what makes levels unplayable or lost, without searching
    Check(check::Args),
    /// Measure and grade levels
    Info(info::Args),
    /// List the levels that are the same puzzle, and how the copies differ
    Duplicates(duplicates::Args),
    /// Draw levels in the terminal, or as SVG, PNG or GIF
    Render(render::Args),
    /// Make Sokoban levels
    Generate(generate::Args),
    /// Make random solvable tile boards
    Shuffle(shuffle::Args),
    /// Manage the large optional tables for optimal tile solving
    Tables(tables::Args),
    /// Play in the terminal
    Play(play::Args),
    /// Print a completion script for a shell
    Completions(completions::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<Status> {
        match self {
            Self::Convert(args) => convert::run(args),
            Self::Share(args) => share::run(args),
            Self::Solve(args) => solve::run(args),
            Self::Verify(args) => verify::run(args),
            Self::Score(args) => score::run(args),
            Self::Optimize(args) => optimize::run(args),
            Self::Check(args) => check::run(args),
            Self::Info(args) => info::run(args),
            Self::Duplicates(args) => duplicates::run(args),
            Self::Render(args) => render::run(args),
            Self::Generate(args) => generate::run(args),
            Self::Shuffle(args) => shuffle::run(args),
            Self::Tables(args) => tables::run(args),
            Self::Play(args) => play::run(args),
            Self::Completions(args) => completions::run(args),
        }
    }
}
