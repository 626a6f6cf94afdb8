//! The `tables` command.

use std::io::{self, Write};

use anyhow::Context;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressStyle};
use pushpack_core::Budget;
use pushpack_core::jobs::Status;
use pushpack_core::tiles::{BuildError, TableSet};
use pushpack_files::tables::Cache;
use pushpack_files::{Diagnostic, Output};

use crate::diagnostic::Emit;
use crate::interrupt;
use crate::terminal::printable;

const EPILOGUE: &str = "\
`solve` needs no stored tables, but proves 4x4 and 5x5 solutions shortest sooner with them.
They are kept in the folder that PUSHPACK_CACHE_DIR names, or else in the user's cache folder.";

#[derive(Debug, clap::Args)]
#[command(after_help = EPILOGUE)]
pub struct Args {
    /// What to do
    action: Action,
    /// The size of board [default: both]
    #[arg(value_parser = set_parser(), ignore_case = true)]
    size: Option<TableSet>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Action {
    /// Build the tables that are missing or damaged
    Build,
    /// Check the tables, and show their sizes and files
    List,
    /// Remove the tables
    Clear,
}

fn set_parser() -> impl TypedValueParser<Value = TableSet> {
    PossibleValuesParser::new(["4x4", "5x5"]).try_map(|name| {
        let named = |set: &TableSet| set.to_string().eq_ignore_ascii_case(&name);
        TableSet::ALL
            .iter()
            .copied()
            .find(named)
            .ok_or("there are no such tables")
    })
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let cache = Cache::locate()?;
    let sets = TableSet::ALL.iter().copied();
    let mut sets = sets.filter(|&set| args.size.is_none_or(|size| size == set));
    match args.action {
        Action::Build => return build(&cache, sets),
        Action::List => {
            sets.try_for_each(|set| show(set, &condition(&cache, set).unwrap_or_else(|why| why)))?
        }
        Action::Clear => {
            for set in sets {
                let failure = || format!("cannot remove {}", cache.path(set).display());
                let removed = cache.remove(set).with_context(failure)?;
                show(set, if removed { "removed" } else { "not built" })?;
            }
        }
    }
    Ok(Status::Done)
}

fn build(cache: &Cache, sets: impl Iterator<Item = TableSet>) -> anyhow::Result<Status> {
    let cancel = interrupt::catch()?;
    for set in sets {
        if let Ok(ready) = condition(cache, set) {
            show(set, &ready)?;
            continue;
        }
        let style = ProgressStyle::with_template("{prefix}  {bar:40} {percent:>3}%  {elapsed}")?;
        let bar = ProgressBar::new(set.entries())
            .with_style(style)
            .with_prefix(set.to_string());
        let shown = bar.clone();
        let budget = Budget::default()
            .cancelled_by(&cancel)
            .on_progress(move |progress| shown.set_position(progress.nodes));
        let built = cache.build(set, &budget);
        bar.finish_and_clear();
        match built {
            Ok(()) => show(set, &format!("built, {}", size_and_path(cache, set)))?,
            Err(BuildError::Stopped(limit)) => {
                Diagnostic::note(format!("the {set} tables were not built: {limit}")).emit();
                return Ok(Status::Limit);
            }
            Err(error) => {
                return Err(error).context(format!("cannot write {}", cache.path(set).display()));
            }
        }
    }
    Ok(Status::Done)
}

/// The state of `set` in words; an error unless it is ready for use.
fn condition(cache: &Cache, set: TableSet) -> Result<String, String> {
    let unusable =
        |cause: &dyn std::error::Error| format!("unusable, {}: {cause}", cache.path(set).display());
    let file = cache.map(set).map_err(|error| unusable(&error))?;
    let file = file.ok_or_else(|| format!("not built, would be {}", size_and_path(cache, set)))?;
    set.check(&file).map_err(|error| unusable(&error))?;
    Ok(format!("ready, {}", size_and_path(cache, set)))
}

fn size_and_path(cache: &Cache, set: TableSet) -> String {
    format!(
        "{} MiB in {}",
        set.file_size().div_ceil(1 << 20),
        cache.path(set).display()
    )
}

fn show(set: TableSet, text: &str) -> io::Result<()> {
    let mut output = Output::stdout();
    writeln!(output, "{set}  {}", printable(text))?;
    output.flush()
}
