//! The `verify` command.

use std::io::Write;
use std::time::Duration;

use pushpack_core::jobs::verify::{self, Claim, Ending, Options, Record, Unreadable};
use pushpack_core::jobs::{Refusal, Status, Steps};
use pushpack_core::play::{Distance, Metric};
use pushpack_core::{Direction, Verdict};
use pushpack_files::{Diagnostic, GivenMoves, Output, Slot};
use pushpack_format::{Format, Level, Place, Writer};

use crate::args::{GoalArgs, ManyInputArgs, ReplayArgs, ThreadArgs, metric_parser, seconds_parser};
use crate::diagnostic::Emit;
use crate::input::{readable, work_on};
use crate::line::Line;
use crate::terminal::{counted, heading, multi_tile_aside, outcome, printable};
use crate::tile_solver::TILE_SOLVER;

/// The steps of one level may take megabytes, so few wait.
const AHEAD: usize = 8;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// LURD, words, arrows, a list or a plan; for tiles also [6,7,11] or L2U; or a file of these
    /// [default: a record's own answer or solution, or else every stored one]
    #[arg(long, value_name = "MOVES", value_parser = GivenMoves::new)]
    solution: Option<GivenMoves>,
    #[command(flatten)]
    replay: ReplayArgs,
    /// Also give each position, with its distance to the goal, or that it is dead
    #[arg(long)]
    steps: bool,
    /// What the distances of --steps count
    #[arg(
        long,
        value_name = "COUNT",
        default_value = "moves",
        requires = "steps"
    )]
    #[arg(value_parser = metric_parser())]
    by: Metric,
    /// Print one JSON object a solution
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    goal: GoalArgs,
    /// The seconds for each distance of --steps [default: 5]
    #[arg(long, value_name = "SECONDS", requires = "steps")]
    #[arg(value_parser = seconds_parser, help_heading = "Limits")]
    time_limit: Option<Duration>,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    input: ManyInputArgs,
}

pub fn run(mut args: Args) -> anyhow::Result<Status> {
    let mut options = Options::default();
    (options.replay, options.steps) = (args.replay.options(), args.steps.then_some(args.by));
    options.goal = args.goal.given().cloned();
    let claim = (args.solution.as_ref()).map_or(Claim::Stored, |it| Claim::Given(it.text.clone()));
    let budget = args.threads.limits(args.time_limit).budget();
    // A replay alone takes less time than handing it to another thread.
    let budget = if args.steps {
        budget
    } else {
        budget.threads(1)
    };
    let results = work_on(
        args.input.open(None),
        &budget,
        Some(AHEAD),
        move |item, lane| {
            verify::run(
                &item.level,
                item.collection(),
                &claim,
                &options,
                &TILE_SOLVER,
                lane,
            )
        },
    );

    let mut out = Output::stdout();
    let (mut status, mut met_moves) = (Status::Done, false);
    let is_given = args.solution.is_some();
    for (slot, records) in results {
        if let (Slot::Unreadable(input, error), true) = (&slot, args.json) {
            let record = Record::from(Ending::Invalid(Refusal::Unreadable(error.message.clone())));
            out.json_line(&Line::unreadable(input, error.level, record))?;
            out.flush()?;
        }
        let (Some(item), Some(records)) = (readable(slot, &mut status), records) else {
            continue;
        };
        for (index, record) in records.iter().enumerate() {
            match args.json {
                true => out.json_line(&Line::new(&item, args.goal.given(), record))?,
                false => write_text(record, &heading(&item), &mut out)?,
            }
            // A program at the other end of a pipe may be waiting for this answer.
            out.flush()?;
            status = status.max(record.status());
            met_moves |= !matches!(record.ending, Ending::Reversed | Ending::Missing);
            match &record.ending {
                Ending::Invalid(Refusal::Unplayable(faults)) if index == 0 => {
                    item.locate(faults).emit()
                }
                // What is wrong with `--solution` is said once, and not for every level.
                Ending::Unreadable(Unreadable::Text(error, _)) if is_given => {
                    args.solution.take().map(|given| given.locate(error)).emit()
                }
                _ => remark(record).map(|remark| item.about(remark)).emit(),
            };
        }
    }
    // In JSON, the lines say so.
    if !met_moves && status == Status::Done && !args.json {
        let help = "give one with --solution, or store them with `pushpack solve -o`";
        return Err(Diagnostic::error("the input has no solution to replay")
            .help(help)
            .into());
    }
    Ok(status)
}

/// Why a solution was not replayed, if the level is not at fault.
fn remark(record: &Record) -> Option<Diagnostic> {
    let name = || {
        (record.name.as_ref()).map_or("a stored solution".to_owned(), |name| format!("\"{name}\""))
    };
    Some(match &record.ending {
        Ending::Reversed => {
            Diagnostic::note(format!("{} is played in reverse, and was skipped", name()))
        }
        Ending::Unreadable(Unreadable::Text(error, moves)) => {
            let place = Place::new(moves, error.offset());
            Diagnostic::error(format!(
                "in {}, at character {}: {error}",
                name(),
                place.column
            ))
            .help(format!("look for {}", place.excerpt))
        }
        Ending::Unreadable(reason) => Diagnostic::error(reason),
        Ending::Replayed { .. } | Ending::Missing | Ending::Invalid(_) => return None,
    })
}

/// What cannot be replayed is left to its diagnostic.
fn write_text(record: &Record, heading: &str, out: &mut impl Write) -> anyhow::Result<()> {
    if let Ending::Missing = record.ending {
        writeln!(out, "{heading}: missing: no solution to replay")?;
    }
    let Ending::Replayed {
        replay,
        bumps,
        steps,
    } = &record.ending
    else {
        return Ok(());
    };
    write!(out, "{heading}")?;
    if let Some(name) = &record.name {
        write!(out, ", {}", printable(name.trim_end_matches(':')))?;
    }
    writeln!(out, ": {}", outcome(replay, *bumps))?;
    let moves = replay.moves();
    if let Some(letters) = moves.letters().filter(|letters| !letters.is_empty())
        && replay.verdict() == Verdict::Solved
    {
        let aside = multi_tile_aside(moves.length());
        writeln!(out, "  {moves}\n  {letters}{aside}")?;
    }
    steps.iter().try_for_each(|steps| write_steps(steps, out))
}

fn write_steps(steps: &Steps, out: &mut impl Write) -> anyhow::Result<()> {
    let unit = if steps.metric == Metric::Pushes {
        "push"
    } else {
        "move"
    };
    for (number, step) in steps.positions.iter().enumerate() {
        let distance = match step.distance {
            Distance::Exact { length, .. } => format!("{} to go", counted(length, unit)),
            Distance::Dead => "dead".to_owned(),
            Distance::Unknown {
                limit, lower_bound, ..
            } => {
                let least =
                    lower_bound.map(|bound| format!("; at least {} to go", counted(bound, unit)));
                format!("{limit}{}", least.unwrap_or_default())
            }
        };
        let mut board = Writer::new(Vec::new(), Format::Short);
        board.write(&Level::new(step.position.to_board()))?;
        let (board, played) = (
            String::from_utf8(board.finish()?)?,
            step.played.map_or(' ', Direction::letter),
        );
        writeln!(
            out,
            "{number:>5} {played}  {}  {distance}",
            board.trim_end()
        )?;
    }
    Ok(())
}
