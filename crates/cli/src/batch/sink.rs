//! Where answers and levels go.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::time::Duration;

use pushpack_core::jobs::{Answer, Ending, Refusal, Status};
use pushpack_files::{Destination, Diagnostic, Ledger, Levels, Output, Slot};
use pushpack_format::{Format, Losses, Part};

use super::progress::Progress;
use super::tally::Tally;
use super::{BatchArgs, text};
use crate::diagnostic::Emit;
use crate::input::readable;
use crate::line::Line;
use crate::output::Saver;
use crate::terminal::heading;

pub(super) struct Sink<'a> {
    args: &'a BatchArgs,
    /// `None` if standard output is taken by the levels, or is closed and they are still wanted.
    answers: Option<Output>,
    levels: Option<Saver>,
    pub tally: Tally,
}

impl<'a> Sink<'a> {
    pub fn new(args: &'a BatchArgs, levels: &Levels) -> Result<Self, Diagnostic> {
        let mut destination = Destination::default();
        destination.path.clone_from(&args.output);
        (destination.format, destination.usual_format) = (args.to, Some(Format::String));
        let format = destination.format()?;
        if !format.holds(Part::Solution) {
            let error =
                Diagnostic::error(format!("the {format} format has no place for solutions"));
            return Err(error.help("write to a .sok or a .jsonl file"));
        }
        let takes_stdout = args.output.as_ref().is_some_and(|path| path == "-");
        if takes_stdout && args.json {
            let error = Diagnostic::error("--json and -o - both ask for standard output");
            return Err(error.help("give -o a file, or leave out --json"));
        }
        let save = |_| Saver::new(&destination, levels.share_a_header());
        Ok(Self {
            args,
            answers: (!takes_stdout).then(Output::stdout),
            levels: args.output.as_ref().map(save).transpose()?,
            tally: Tally::default(),
        })
    }

    pub fn write(
        &mut self,
        mut slot: Slot,
        done: Option<(Answer, Option<Diagnostic>)>,
        progress: &mut Progress,
    ) -> anyhow::Result<()> {
        let (json, goal) = (self.args.json, self.args.goal.given());
        progress.make_room();
        match (&mut slot, done) {
            (Slot::Selected(item), Some((answer, remark))) => {
                self.tally.add(&answer);
                self.print(|out| match json {
                    true => out.json_line(&Line::new(item, goal, &answer)),
                    false => text::write(&answer, &heading(item), out),
                })?;
                let mut said = Vec::from_iter(remark);
                if let Ending::Refused(Refusal::Unplayable(faults)) = &answer.ending {
                    said.extend(item.locate(faults));
                }
                if !said.is_empty() {
                    progress.hide();
                    said.emit();
                }
                if self.levels.is_some() {
                    answer.store(&mut item.level);
                }
            }
            (Slot::Unreadable(input, error), _) => {
                let answer = Refusal::Unreadable(error.message.clone()).into();
                self.tally.add(&answer);
                progress.hide();
                if json {
                    self.print(|out| {
                        out.json_line(&Line::unreadable(input, error.level, &answer))
                    })?;
                }
            }
            (Slot::Said(_), _) => progress.hide(),
            (Slot::Selected(_) | Slot::Skipped(_), _) => {}
        }
        match (readable(slot, &mut self.tally.status), &mut self.levels) {
            (Some(mut item), Some(levels)) => Ok(levels.write(&mut item, None)?),
            _ => Ok(()),
        }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.print(Output::flush)
    }

    /// A reader that has seen enough of the answers does not cost the user the file.
    fn print(&mut self, write: impl FnOnce(&mut Output) -> io::Result<()>) -> io::Result<()> {
        match self.answers.as_mut().map_or(Ok(()), write) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe && self.levels.is_some() => {
                self.answers = None;
                Ok(())
            }
            result => result,
        }
    }

    /// Commits the levels, and sums up a collection.
    pub fn finish(mut self, ledgers: &[Arc<Ledger>], time: Duration) -> anyhow::Result<Status> {
        if self.tally.levels > 1 {
            let summary = format!("{} ({})", self.tally, text::seconds(time));
            if !self.args.json && self.answers.is_some() {
                self.print(|out| writeln!(out, "\n{summary}"))?;
            } else if io::stderr().is_terminal() {
                let _ = writeln!(io::stderr(), "{summary}");
            }
        }
        self.flush()?;
        let saved = self
            .levels
            .map(|levels| levels.finish(ledgers, Losses::default()));
        let status = saved.transpose()?.unwrap_or_default();
        if self.tally.levels > 0 && self.tally.nothing_to_shorten == self.tally.levels {
            let help = "give one with --solution, or store them with `pushpack solve -o`";
            return Err(Diagnostic::error("the input has no solution to shorten")
                .help(help)
                .into());
        }
        Ok(status.max(self.tally.status))
    }
}
