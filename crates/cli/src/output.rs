//! The output of every command that writes levels, with what it drops shown on the way.

use std::path::PathBuf;
use std::sync::Arc;

use clap::ValueHint;
use pushpack_core::jobs::Status;
use pushpack_core::measure::Value;
use pushpack_files::{Destination, Diagnostic, Input, Item, Ledger, LevelOutput};
use pushpack_format::{Format, Legend, Level, Losses};

use crate::args::format_parser;
use crate::diagnostic::Emit;

/// `--to`, `--to-symbols`, `--with` and `--output`.
#[derive(Debug, clap::Args)]
pub struct OutputArgs {
    /// The format to write [default: by the extension of --output]
    #[arg(long, value_name = "FORMAT")]
    #[arg(value_parser = format_parser(Format::ALL), ignore_case = true)]
    to: Option<Format>,
    /// Write these symbols, as --symbols names them
    #[arg(long, value_name = "LEGEND")]
    to_symbols: Option<Legend>,
    /// Put this into an html page, which otherwise gives none away
    #[arg(long, value_name = "PART", value_parser = ["solution"])]
    with: Option<String>,
    /// Write to this file, which may be one of the inputs; or one level a file into this folder/
    #[arg(short, long, value_name = "PATH", value_hint = ValueHint::AnyPath)]
    pub output: Option<PathBuf>,
}

impl OutputArgs {
    /// It has the `usual` format if the arguments name none.
    pub fn destination(&self, usual: Option<Format>) -> Destination {
        let mut destination = Destination::default();
        (destination.path, destination.legend) = (self.output.clone(), self.to_symbols.clone());
        (destination.format, destination.usual_format) = (self.to, usual);
        destination.with_solutions = self.with.is_some();
        destination
    }
}

pub struct Saver {
    output: LevelOutput,
    made: (usize, Arc<Input>),
    status: Status,
}

impl Saver {
    pub fn new(destination: &Destination, shares_header: bool) -> Result<Self, Diagnostic> {
        Ok(Self {
            output: LevelOutput::create(destination, shares_header)?,
            made: Default::default(),
            status: Status::Done,
        })
    }

    pub fn write(&mut self, item: &mut Item, group: Option<Value>) -> Result<(), Diagnostic> {
        telling(&mut self.status, |said| {
            self.output.write(item, group, said)
        })
    }

    /// For a level that comes from no input.
    pub fn write_new(&mut self, level: Level) -> Result<(), Diagnostic> {
        self.made.0 += 1;
        self.write(
            &mut Item::new(self.made.0, level, Arc::clone(&self.made.1)),
            None,
        )
    }

    /// `dropped` is what the caller has left out. The status is an error if a level was refused.
    pub fn finish(
        mut self,
        ledgers: &[Arc<Ledger>],
        dropped: Losses,
    ) -> Result<Status, Diagnostic> {
        self.output.dropped = dropped;
        telling(&mut self.status, |said| {
            self.output.close(ledgers, said)?.commit(said)
        })?;
        Ok(self.status)
    }
}

fn telling(
    status: &mut Status,
    step: impl FnOnce(&mut Vec<Diagnostic>) -> Result<(), Diagnostic>,
) -> Result<(), Diagnostic> {
    let mut said = Vec::new();
    let result = step(&mut said);
    if !said.is_empty() {
        *status = said.emit().max(*status);
    }
    result
}
