//! The arguments that commands share. Each struct is for `#[command(flatten)]`.

use std::ffi::{OsStr, OsString};
use std::time::Duration;

use clap::ValueHint;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use pushpack_core::play::Metric;
use pushpack_core::tiles::Goal;
use pushpack_format::{Encoding, Format, Legend, SizeError, TileBoard, parse_size};

use super::Levels;
use super::origin::Origin;
use super::selection::Selection;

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
    pub fn open(&self) -> Levels {
        let origins = self
            .input
            .as_deref()
            .map(|given| self.reading.origin(given));
        self.reading.open(origins.into_iter().collect(), false)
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
    pub fn open(&self) -> Levels {
        let given: Vec<_> = self
            .inputs
            .iter()
            .map(|given| self.reading.origin(given))
            .collect();
        let are_many = given.len() > 1 || given.iter().any(Origin::is_folder);
        let origins = given.into_iter().flat_map(Origin::unfolded);
        self.reading.open(origins.collect(), are_many)
    }
}

#[derive(Debug, clap::Args)]
struct ReadArgs {
    /// Only these levels of an input, by position from 1, as in 3,7-9,20-
    #[arg(long, value_name = "LIST", help_heading = "Input")]
    level: Option<Selection>,
    /// The format of the input [default: recognised from its content]
    #[arg(long, value_name = "FORMAT", help_heading = "Input")]
    #[arg(value_parser = format_parser(Format::ALL), ignore_case = true)]
    from: Option<Format>,
    #[arg(long, value_name = "LEGEND", help = symbols_help(), help_heading = "Input")]
    symbols: Option<Legend>,
    /// The encoding of input that declares none, such as latin1 or gbk [default: utf-8]
    #[arg(long, value_name = "NAME", value_parser = encoding, help_heading = "Input")]
    encoding: Option<&'static Encoding>,
}

impl ReadArgs {
    fn origin(&self, argument: &OsStr) -> Origin {
        Origin::new(argument, self.symbols.as_ref())
    }

    fn open(&self, mut origins: Vec<Origin>, are_many: bool) -> Levels {
        let options = (self.from, self.encoding);
        if origins.is_empty() {
            origins.push(Origin::Stdin);
        }
        Levels::new(
            origins,
            are_many,
            options,
            self.symbols.clone(),
            self.level.clone(),
        )
    }
}

fn symbols_help() -> String {
    let presets = Vec::from_iter(Legend::presets()).join(", ");
    format!(
        "Read other symbols: wall=1,floor=0,goal=3,box=2,box-on-goal=5,player=4 or one of {presets}"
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
}

/// The count that makes a solution short.
#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum By {
    Moves,
    Pushes,
}

impl From<By> for Metric {
    fn from(by: By) -> Self {
        match by {
            By::Moves => Self::Moves,
            By::Pushes => Self::Pushes,
        }
    }
}

/// Accepts the names and aliases of `formats`.
pub fn format_parser(formats: &[Format]) -> impl TypedValueParser<Value = Format> + use<> {
    let value = |format: &Format| PossibleValue::new(format.name()).aliases(format.aliases());
    PossibleValuesParser::new(formats.iter().map(value)).try_map(|name| name.parse::<Format>())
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
    /// As good as no limit, and safe to add to any clock.
    const CENTURY: f64 = 100.0 * 365.0 * 86_400.0;
    match text.parse::<f64>() {
        Ok(seconds) if seconds >= 0.0 => Ok(Duration::from_secs_f64(seconds.min(CENTURY))),
        _ => Err("write a number of seconds, such as 10 or 0.5, or inf"),
    }
}

fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("use a name that web pages use, such as latin1, windows-1251, gbk or utf-16le")
}
