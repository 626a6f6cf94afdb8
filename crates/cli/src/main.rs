//! The `pushpack` command.

mod args;
mod batch;
mod commands;
mod diagnostic;
mod input;
mod interrupt;
mod line;
mod output;
mod terminal;
mod tile_solver;

use std::io;
use std::process::ExitCode;

use clap::Parser;
use pushpack_core::jobs::Status;
use pushpack_files::Diagnostic;
use pushpack_format::WriteError;

use crate::diagnostic::Emit;

const EPILOGUE: &str = "\
Examples:
  pushpack solve '5#|#@$.#|5#'
  pushpack convert levels.sok -o levels.slc
  pushpack shuffle 4x4 | pushpack solve

Exit status: 0 done, 1 a clear no, 2 bad usage or input, 3 a limit was reached";

/// Read, convert, share, solve and play Sokoban levels and sliding-tile boards
#[derive(Debug, Parser)]
#[command(version, bin_name = "pushpack", after_help = EPILOGUE, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    let status = match Cli::parse().command.run() {
        Ok(status) => status,
        Err(error) if is_closed_pipe(&error) => Status::Done,
        Err(error) => match error.downcast::<Diagnostic>() {
            Ok(diagnostic) => diagnostic.emit(),
            Err(error) => Diagnostic::error(format!("{error:#}")).emit(),
        },
    };
    ExitCode::from(match status {
        Status::Done => 0,
        Status::No => 1,
        Status::Error => 2,
        Status::Limit => 3,
    })
}

/// Whether the reader of our output has had enough, as `head` does.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref());
    let is_closed = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    let failure = error
        .downcast_ref()
        .and_then(|said: &Diagnostic| said.failure.as_ref());
    causes.any(is_closed)
        || failure.is_some_and(|(_, error)| is_closed(error))
        || matches!(error.downcast_ref(), Some(WriteError::Io(error)) if is_closed(error))
}
