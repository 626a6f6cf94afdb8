//! The `verify` command.

mod report;
mod steps;

use std::io::{self, Write};
use std::sync::Once;
use std::time::Duration;

use pushpack_core::play::{Puzzle, ReplayOptions};
use pushpack_format::moves::is_reverse_game;
use pushpack_format::{ParseError, Place, StoredSolution};

use self::report::{Ending, Report};
use crate::diagnostic::Diagnostic;
use crate::input::{By, GivenMoves, GoalArgs, Item, ManyInputArgs, Slot, seconds_parser};
use crate::output::{Output, Subject};
use crate::parallel::{self, ThreadArgs};
use crate::status::Status;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// LURD, words, arrows, a list or a plan; for tiles also [6,7,11] or L2U; or a file of these
    /// [default: every solution stored in the input]
    #[arg(long, value_name = "MOVES", value_parser = GivenMoves::new)]
    solution: Option<GivenMoves>,
    /// Let a blocked move do nothing, as learning environments do
    #[arg(long)]
    bumps: bool,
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
    by: By,
    /// Print one JSON object a solution
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    goal: GoalArgs,
    /// The seconds for each distance of --steps
    #[arg(long, value_name = "SECONDS", default_value = "5", requires = "steps")]
    #[arg(value_parser = seconds_parser, help_heading = "Limits")]
    time_limit: Duration,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    input: ManyInputArgs,
    /// What is wrong with `--solution` is said once, and not for every level.
    #[arg(skip = Once::new())]
    refusal: Once,
}

/// One position in the input, and what came of each of its solutions.
struct Verified {
    slot: Slot,
    reports: Vec<Report>,
    diagnostics: Vec<Diagnostic>,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let mut levels = args.input.open();
    let mut out = Output::stdout();
    let (mut status, mut met_moves) = (Status::Done, false);
    // A replay alone takes less time than handing it to another thread.
    let threads = if args.steps { args.threads.count() } else { 1 };
    let slots = std::iter::from_fn(|| levels.next_selected());
    parallel::map_in_order(
        slots,
        threads,
        |slot| args.verify(slot),
        |verified| {
            for report in &verified.reports {
                status = status.max(report.status());
                met_moves |= !matches!(report.ending, Ending::Reversed);
            }
            verified.print(&mut out, args.json)
        },
    )?;
    let status = status.max(levels.status());
    if !met_moves && status == Status::Done {
        let help = "give one with --solution, or store them with `pushpack solve -o`";
        return Err(Diagnostic::error("the input has no solution to replay")
            .help(help)
            .into());
    }
    Ok(status)
}

impl Args {
    fn verify(&self, slot: Slot) -> Verified {
        let mut diagnostics = Vec::new();
        let reports = match &slot {
            Slot::Selected(item) | Slot::Skipped(item) => self.verify_level(item, &mut diagnostics),
            Slot::Unreadable { error, .. } => {
                diagnostics.push(error.clone());
                vec![Report::new(
                    None,
                    Ending::Invalid(error.message().to_owned()),
                )]
            }
        };
        Verified {
            slot,
            reports,
            diagnostics,
        }
    }

    fn verify_level(&self, item: &Item, diagnostics: &mut Vec<Diagnostic>) -> Vec<Report> {
        let given = self
            .solution
            .as_ref()
            .map(|given| StoredSolution::new(&*given.text));
        let solutions = given
            .as_ref()
            .map_or(&*item.level.solutions, std::slice::from_ref);
        if solutions.is_empty() {
            // A record whose answer is `null` must count against a score too.
            if item.level.extra.get("solution").is_none() {
                return Vec::new();
            }
            let reason = "there are no moves under \"solution\"";
            diagnostics.push(item.about(Diagnostic::error(reason)));
            return vec![Report::new(None, Ending::Unreadable(reason.to_owned()))];
        }
        let puzzle = item.puzzle(&self.goal).map_err(|faults| {
            let reason = faults.first().map_or("", Diagnostic::message).to_owned();
            diagnostics.extend(faults);
            reason
        });
        let report = |solution: &StoredSolution| {
            let ending = match &puzzle {
                Ok(puzzle) => self.replay(item, puzzle, solution, diagnostics),
                Err(reason) => Ending::Invalid(reason.clone()),
            };
            Report::new(solution.title.clone(), ending)
        };
        solutions.iter().map(report).collect()
    }

    fn replay(
        &self,
        item: &Item,
        puzzle: &Puzzle,
        solution: &StoredSolution,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Ending {
        if self.solution.is_none() && is_reverse_game(&solution.moves) {
            let message = format!("{} is played in reverse, and was skipped", name(solution));
            diagnostics.push(item.about(Diagnostic::note(message)));
            return Ending::Reversed;
        }
        let mut options = ReplayOptions::default();
        options.bumps = self.bumps;
        match puzzle.replay(&solution.moves, &options) {
            Ok(replay) => Ending::Replayed {
                steps: (self.steps)
                    .then(|| steps::label(puzzle, &replay, self.by.into(), self.time_limit)),
                bumps: self.bumps.then(|| replay.bumps()),
                replay: Box::new(replay),
            },
            Err(error) => {
                match &self.solution {
                    Some(given) => self
                        .refusal
                        .call_once(|| diagnostics.push(given.locate(&error))),
                    None => diagnostics.push(item.about(unreadable(solution, &error))),
                }
                Ending::Unreadable(error.to_string())
            }
        }
    }
}

impl Verified {
    fn print(self, out: &mut Output, json: bool) -> io::Result<()> {
        let subject = Subject::from(&self.slot);
        for report in &self.reports {
            match subject.item {
                _ if json => out.json_line(&subject.with(report.record()))?,
                Some(item) => report.write_text(out, &item.heading())?,
                None => {}
            }
        }
        // A program at the other end of a pipe may be waiting for this answer.
        out.flush()?;
        self.diagnostics.into_iter().for_each(Diagnostic::emit);
        Ok(())
    }
}

fn name(solution: &StoredSolution) -> String {
    let title = solution.title.as_ref();
    title.map_or("a stored solution".to_owned(), |title| {
        format!("\"{title}\"")
    })
}

fn unreadable(solution: &StoredSolution, error: &ParseError) -> Diagnostic {
    let Place {
        column, excerpt, ..
    } = Place::new(&solution.moves, error.offset());
    let message = format!("in {}, at character {column}: {error}", name(solution));
    Diagnostic::error(message).help(format!("look for {excerpt}"))
}
