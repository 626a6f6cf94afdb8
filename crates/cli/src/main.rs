//! The `pushpack` command.

mod commands;
mod status;

use std::process::ExitCode;

use clap::Parser;

use crate::status::Status;

/// Read, convert, share, solve and play Sokoban levels and sliding-tile boards
#[derive(Debug, Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    let status = Cli::parse().command.run().unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        Status::Error
    });
    status.into()
}
