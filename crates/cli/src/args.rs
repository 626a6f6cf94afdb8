//! The arguments that commands share. Each struct is for `#[command(flatten)]`.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::num::NonZero;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use clap::ValueHint;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use pushpack_core::duplicates::Known;
use pushpack_core::jobs::Limits;
use pushpack_core::play::{Metric, Puzzle, ReplayOptions};
use pushpack_core::tiles::Goal;
use pushpack_files::{
    Diagnostic, Item, Ledger, Levels, Origin, ReadOptions, Selection, read_excluded,
};
use pushpack_format::moves::{Actions, Letters};
use pushpack_format::{Encoding, Format, Legend, SizeError, TileBoard, parse_size};

use crate::diagnostic::Emit;

/// More threads than any machine has cores would only run into the system's own limits.
const MAX_THREADS: i64 = 4096;

/// One `INPUT`.
#[derive(Debug, clap::Args)]
pub struct InputArgs {
    /// A file, a code or a link; - or nothing for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    pub input: Option<OsString>,
    #[command(flatten)]
    reading: ReadArgs,
}

impl InputArgs {
    pub fn open(&self, output: Option<&Path>) -> Levels {
        self.reading.open(self.input.as_slice(), output)
    }
}

/// Any number of `INPUT`s.
#[derive(Debug, clap::Args)]
pub struct ManyInputArgs {
    /// Files, folders, codes or links; - or nothing for standard input
    #[arg(value_name = "INPUT", value_hint = ValueHint::AnyPath)]
    pub inputs: Vec<OsString>,
    #[command(flatten)]
    reading: ReadArgs,
}

impl ManyInputArgs {
    /// `output` is the file or folder that the command writes, if any.
    pub fn open(&self, output: Option<&Path>) -> Levels {
        self.reading.open(&self.inputs, output)
    }
}

#[derive(Debug, clap::Args)]
struct ReadArgs {
    /// Only these levels of an input, by position from 1, as in 3,7-9,20-
    #[arg(long, value_name = "LIST", help_heading = "Input")]
    level: Option<Selection>,
    /// The format of the input [default: recognised from its content]
    #[arg(long, value_name = "FORMAT", help_heading = "Input")]
    #[arg(value_parser = input_format_parser(), ignore_case = true)]
    from: Option<Format>,
    #[arg(long, value_name = "LEGEND", help = symbols_help(), help_heading = "Input")]
    symbols: Option<Legend>,
    /// The encoding of input that declares none, such as latin1 or gbk [default: utf-8]
    #[arg(long, value_name = "NAME", value_parser = encoding, help_heading = "Input")]
    encoding: Option<&'static Encoding>,
}

impl ReadArgs {
    fn open(&self, arguments: &[OsString], output: Option<&Path>) -> Levels {
        let mut options = ReadOptions::default();
        (options.format, options.encoding) = (self.from, self.encoding);
        (options.legend, options.selection) = (self.symbols.clone(), self.level.clone());
        let mut origins = Vec::from_iter(arguments.iter().map(|it| Origin::of(it, &options)));
        origins.extend(arguments.is_empty().then_some(Origin::Stdin));
        if origins.iter().any(|it| matches!(it, Origin::Stdin)) && io::stdin().is_terminal() {
            let end = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
            Diagnostic::note(format!("reading levels from the keyboard; end with {end}")).emit();
        }
        Levels::new(origins, options, output)
    }
}

fn symbols_help() -> String {
    let presets = Vec::from_iter(Legend::presets()).join(", ");
    format!(
        "Read other symbols: wall=1,floor=0,goal=3,box=2,box-on-goal=5,player=4 or one of {presets} (envpool is AlignmentResearch's fork; for PyPI's, use jumanji)"
    )
}

/// `--goal`.
#[derive(Clone, Debug, clap::Args)]
pub struct GoalArgs {
    /// Where tiles must end: blank-last, blank-first, spiral, or a board such as "1 2/0 3"
    /// [default: the level's own, or blank-last]
    #[arg(long)]
    goal: Option<Goal>,
}

impl GoalArgs {
    /// The goal that overrides a level's own.
    pub fn given(&self) -> Option<&Goal> {
        self.goal.as_ref()
    }

    /// The goal for a board that is made, and has none of its own.
    pub fn or_default(&self) -> Goal {
        self.goal.clone().unwrap_or_default()
    }

    /// The level to play, or each of its faults at its place.
    pub fn puzzle(&self, item: &Item) -> Result<Puzzle, Vec<Diagnostic>> {
        Puzzle::from_level(&item.level, item.collection(), self.given())
            .map_err(|faults| item.locate(&faults))
    }
}

/// `--bumps`, `--actions` and `--letters`.
#[derive(Debug, clap::Args)]
pub struct ReplayArgs {
    /// Let a blocked move do nothing, as learning environments do
    #[arg(long)]
    bumps: bool,
    #[arg(long, value_name = "LEGEND", help = actions_help())]
    actions: Option<Actions>,
    /// Whose way a direction names on a tile board
    #[arg(long, value_name = "WHOSE", default_value = "tile", value_parser = letters_parser())]
    letters: Letters,
}

impl ReplayArgs {
    pub fn options(&self) -> ReplayOptions {
        let mut options = ReplayOptions::default();
        (options.bumps, options.letters) = (self.bumps, self.letters);
        options.actions = self.actions.clone();
        options
    }
}

fn actions_help() -> String {
    let presets = Vec::from_iter(Actions::presets()).join(", ");
    format!("Read action numbers: up=0,down=1,left=2,right=3 or one of {presets}")
}

fn letters_parser() -> impl TypedValueParser<Value = Letters> {
    PossibleValuesParser::new(["tile", "blank"]).try_map(|word| word.parse())
}

/// `--exclude`.
#[derive(Debug, clap::Args)]
pub struct ExcludeArgs {
    /// No duplicate of the levels in these files or folders, even if turned or mirrored
    #[arg(long, value_name = "INPUT", num_args = 1.., value_hint = ValueHint::AnyPath)]
    exclude: Vec<OsString>,
}

impl ExcludeArgs {
    /// The levels, and the accounts of their inputs, which `output` must not replace unawares.
    pub fn read(&self, output: Option<&Path>) -> Result<(Known, Vec<Arc<Ledger>>), Diagnostic> {
        let origins = self
            .exclude
            .iter()
            .map(|it| Origin::of(it, &ReadOptions::default()));
        read_excluded(origins.collect(), output)
    }
}

/// `--threads`.
#[derive(Clone, Debug, clap::Args)]
pub struct ThreadArgs {
    /// The threads to search on [default: every core]
    #[arg(long, value_name = "N", help_heading = "Limits")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Option<u16>,
}

impl ThreadArgs {
    pub fn limits(&self, time: Option<Duration>) -> Limits {
        let mut limits = Limits::default();
        (limits.threads, limits.time) = (self.threads.and_then(NonZero::new), time);
        limits
    }
}

/// Accepts the count that makes a solution short.
pub fn metric_parser() -> impl TypedValueParser<Value = Metric> {
    PossibleValuesParser::new([Metric::Moves, Metric::Pushes].map(Metric::unit))
        .try_map(|unit| unit.parse())
}

/// Accepts the names and aliases of `formats`.
pub fn format_parser(formats: &[Format]) -> impl TypedValueParser<Value = Format> + use<> {
    let value = |format: &Format| PossibleValue::new(format.name()).aliases(format.aliases());
    PossibleValuesParser::new(formats.iter().map(value)).try_map(|name| name.parse::<Format>())
}

fn input_format_parser() -> impl TypedValueParser<Value = Format> {
    format_parser(&Vec::from_iter(
        Format::ALL
            .iter()
            .copied()
            .filter(|format| format.is_read()),
    ))
}

/// Accepts the size of a tile board: `4x3` for its width and height, or `4` for a square.
pub fn size_parser(text: &str) -> Result<(usize, usize), String> {
    let (width, height) = sides_parser(text)?;
    let fits = TileBoard::SIDES.contains(&width) && TileBoard::SIDES.contains(&height);
    fits.then_some((width, height))
        .ok_or_else(|| SizeError::TileSide.to_string())
}

/// Like [`size_parser`], with no limits.
pub fn sides_parser(text: &str) -> Result<(usize, usize), &'static str> {
    parse_size(text).ok_or("write the width and the height, as in 4x4")
}

/// Accepts a time limit in seconds.
pub fn seconds_parser(text: &str) -> Result<Duration, &'static str> {
    Limits::seconds(text.parse().unwrap_or(f64::NAN))
}

fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("use a name that web pages use, such as latin1, windows-1251, gbk or utf-16le")
}
