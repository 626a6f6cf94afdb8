//! The `completions` command.

use std::io::Write;

use clap::CommandFactory;
use clap_complete::Shell;
use pushpack_core::jobs::Status;
use pushpack_files::Output;

use crate::Cli;

#[derive(Debug, clap::Args)]
#[command(after_help = "Example, for ~/.bashrc:\n  source <(pushpack completions bash)")]
pub struct Args {
    /// The shell to complete in
    shell: Shell,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "pushpack", &mut script);
    let mut output = Output::stdout();
    output.write_all(&script)?;
    output.flush()?;
    Ok(Status::Done)
}
