//! The `check` command.

use std::io::{self, Write};

use anstream::AutoStream;
use pushpack_core::jobs::{Cause, Status};
use pushpack_core::play::Reason;
use pushpack_files::{Diagnostic, Item, Output, Slot};
use serde::Serialize;

use crate::args::{GoalArgs, ManyInputArgs};
use crate::diagnostic::{Emit, styled};
use crate::input::readable;
use crate::terminal::counted;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Exit with 1 also where a level can be played but is lost from the start
    #[arg(long)]
    strict: bool,
    /// Print one JSON object a level
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    goal: GoalArgs,
    #[command(flatten)]
    input: ManyInputArgs,
}

/// What is wrong with one level.
struct Findings {
    faults: Vec<Diagnostic>,
    lost: Option<(Reason, Diagnostic)>,
}

#[derive(Serialize)]
struct Record<'a> {
    file: Option<&'a str>,
    level: Option<usize>,
    title: Option<&'a str>,
    status: &'static str,
    faults: Vec<Finding<'a>>,
    warnings: Vec<Finding<'a>>,
}

#[derive(Serialize)]
struct Finding<'a> {
    message: &'a str,
    line: Option<usize>,
    column: Option<usize>,
    #[serde(flatten)]
    cause: Option<Cause>,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let colour = AutoStream::choice(&io::stdout());
    let mut out = Output::stdout();
    let (mut checked, mut faulty, mut lost) = (0, 0, 0);
    let mut status = Status::Done;
    for slot in args.input.open(None) {
        let (findings, input, level, title) = match &slot {
            Slot::Selected(item) | Slot::Skipped(item) => {
                let title = item.level.title.as_deref();
                (
                    Findings::new(item, &args.goal),
                    &item.input,
                    Some(item.number),
                    title,
                )
            }
            Slot::Unreadable(input, error) => (
                Findings::of_faults(vec![error.clone()]),
                input,
                error.level,
                None,
            ),
            Slot::Said(_) => {
                readable(slot, &mut status);
                continue;
            }
        };
        checked += 1;
        faulty += usize::from(!findings.faults.is_empty());
        lost += usize::from(findings.lost.is_some());
        if args.json {
            out.json_line(&findings.record(input.name.as_deref(), level, title))?;
        }
        if readable(slot, &mut status).is_some() && !args.json {
            for fault in &findings.faults {
                let out: &mut dyn Write = &mut out;
                writeln!(AutoStream::new(out, colour), "{}\n", styled(fault))?;
            }
            findings.lost.map(|(_, warning)| warning).emit();
        }
    }
    if !args.json && checked > 0 {
        write!(out, "{} checked, ", counted(checked, "level"))?;
        match (faulty, lost) {
            (0, 0) => writeln!(out, "no faults")?,
            (_, 0) => writeln!(out, "{faulty} unplayable")?,
            (0, _) => writeln!(out, "{lost} lost from the start")?,
            _ => writeln!(out, "{faulty} unplayable, {lost} lost from the start")?,
        }
    }
    out.flush()?;
    let fails = faulty > 0 || args.strict && lost > 0;
    Ok(status.max(if fails { Status::No } else { Status::Done }))
}

impl Findings {
    fn new(item: &Item, goal: &GoalArgs) -> Self {
        let warn = |reason: Reason| {
            let warning = Diagnostic::warning(format!("lost from the start: {reason}"));
            let warning = item.at(reason.squares.first().copied(), warning);
            (reason, warning)
        };
        goal.puzzle(item)
            .map_or_else(Self::of_faults, |puzzle| Self {
                faults: Vec::new(),
                lost: puzzle.why_lost().map(warn),
            })
    }

    fn of_faults(faults: Vec<Diagnostic>) -> Self {
        Self { faults, lost: None }
    }

    fn record<'a>(
        &'a self,
        file: Option<&'a str>,
        level: Option<usize>,
        title: Option<&'a str>,
    ) -> Record<'a> {
        let faults = self.faults.iter().map(|fault| Finding::new(fault, None));
        let warnings = self.lost.iter();
        let warnings = warnings.map(|(reason, warning)| Finding::new(warning, Some(reason)));
        Record {
            file,
            level,
            title,
            status: if self.faults.is_empty() {
                "ok"
            } else {
                "invalid"
            },
            faults: faults.collect(),
            warnings: warnings.collect(),
        }
    }
}

impl<'a> Finding<'a> {
    fn new(diagnostic: &'a Diagnostic, reason: Option<&Reason>) -> Self {
        let (line, column) = diagnostic
            .place
            .as_ref()
            .map(|it| (it.line, it.column))
            .unzip();
        Self {
            message: &diagnostic.message,
            line,
            column,
            cause: reason.map(Cause::from),
        }
    }
}
