//! What `solve` and `optimize` share: searching every level of the inputs, and showing and storing
//! the answers as they come.

mod progress;
mod sink;
mod tally;
mod text;

use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use clap::ValueHint;
use pushpack_core::jobs::solve::Observer;
use pushpack_core::jobs::{Answer, Limits, Status};
use pushpack_core::runner::Lane;
use pushpack_files::{Diagnostic, Item, Shard};
use pushpack_format::{Format, Part};

use self::progress::Progress;
use self::sink::Sink;
use crate::args::{GoalArgs, ManyInputArgs, ThreadArgs, format_parser, seconds_parser};
use crate::diagnostic::Emit;
use crate::{input, interrupt};

/// How often progress is shown and an interrupt is looked for.
const TICK: Duration = Duration::from_millis(100);

#[derive(Debug, clap::Args)]
pub struct BatchArgs {
    /// Print one JSON object a level
    #[arg(long)]
    json: bool,
    /// Write the levels with their solutions to this file, which may be one of the inputs
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub output: Option<PathBuf>,
    /// The format of that file [default: by its extension, or string]
    #[arg(long, value_name = "FORMAT", requires = "output", ignore_case = true)]
    #[arg(value_parser = format_parser(&formats_with_solutions()))]
    to: Option<Format>,
    #[command(flatten)]
    pub goal: GoalArgs,
    /// The seconds for each level [default: 60, or 1 for shortening a tile solution]
    #[arg(long, value_name = "SECONDS", value_parser = seconds_parser, help_heading = "Limits")]
    time_limit: Option<Duration>,
    /// The memory for the whole process
    #[arg(long, value_name = "MIB", default_value_t = Limits::MEMORY, help_heading = "Limits")]
    memory_limit: NonZero<u32>,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    input: ManyInputArgs,
    /// Only every Nth level, starting with level K: one of N equal parts
    #[arg(long, value_name = "K/N", help_heading = "Input")]
    shard: Option<Shard>,
}

fn formats_with_solutions() -> Vec<Format> {
    let formats = Format::ALL.iter().copied();
    Vec::from_iter(formats.filter(|format| format.holds(Part::Solution)))
}

/// Runs `job` on each level, with an observer if progress is shown. It gives the answer, and what
/// else there is to say of the level.
pub fn run(
    args: &BatchArgs,
    job: impl Fn(&Item, &Lane, Option<Observer>) -> (Answer, Option<Diagnostic>) + Send + Sync + 'static,
) -> anyhow::Result<Status> {
    let (cancel, output) = (interrupt::catch()?, args.output.as_deref());
    let mut levels = args.input.open(output);
    if output.is_some() {
        levels.keep_unselected();
    }
    if let Some(shard) = args.shard {
        levels.deal(shard, output);
    }
    let (mut sink, ledgers) = (Sink::new(args, &levels)?, levels.ledgers());
    let mut progress = Progress::new(output.is_some_and(|path| path == "-"));

    // After an interrupt, the rest is read only if it is to be written back.
    let (reads_all, interrupted) = (output.is_some(), cancel.clone());
    let slots = levels.take_while(move |_| reads_all || !interrupted.is_cancelled());
    let mut limits = args.threads.limits(args.time_limit);
    limits.memory = Some(args.memory_limit);
    let budget = limits.budget().cancelled_by(&cancel);
    let observer_for = progress.observers();
    let job = move |item: &Item, lane: &Lane| job(item, lane, observer_for(item));
    let mut results = input::work_on(slots.inspect(progress.watcher()), &budget, None, job);
    loop {
        if !results.wait(Duration::ZERO) {
            sink.flush()?;
        }
        if results.wait(TICK) {
            let Some((slot, answer)) = results.next() else {
                break;
            };
            progress.pass();
            sink.write(slot, answer, &mut progress)?;
        } else if !reads_all && cancel.is_cancelled() && results.is_idle() {
            break;
        }
        progress.show(&sink.tally, results.nodes());
    }
    progress.hide();
    let status = sink.finish(&ledgers, progress.elapsed())?;
    if !cancel.is_cancelled() {
        return Ok(status);
    }
    let resume = |path: &std::path::Path| {
        format!("to go on, give {} as both the input and -o", path.display())
    };
    let help = output.filter(|path| path.is_file()).map(resume);
    (help
        .iter()
        .fold(Diagnostic::note("interrupted"), Diagnostic::help))
    .emit();
    Ok(status.max(Status::Limit))
}
