//! What came of one solution, for a person and as JSON.

use std::io::{self, Write};

use pushpack_core::Verdict;
use pushpack_core::play::{Length, Moves, Replay};
use serde::Serialize;

use super::steps::Steps;
use crate::status::Status;
use crate::terminal::{counted, multi_tile_aside, printable};

pub struct Report {
    /// The heading of a stored solution.
    name: Option<String>,
    pub ending: Ending,
}

pub enum Ending {
    Replayed {
        replay: Box<Replay>,
        bumps: Option<usize>,
        steps: Option<Steps>,
    },
    /// A game that is played backwards, which is no answer and no mistake either.
    Reversed,
    /// Why the moves cannot be read.
    Unreadable(String),
    /// Why the level cannot be read or played.
    Invalid(String),
}

/// The solution and its counts stop before an illegal move, and leave bumps out.
#[derive(Default, Serialize)]
struct Record<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    status: &'static str,
    solution: Option<Moves<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    letters: Option<String>,
    #[serde(flatten)]
    length: Option<Length>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bumps: Option<usize>,
    /// Counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    illegal_move: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<&'a Steps>,
}

impl Report {
    pub fn new(name: Option<String>, ending: Ending) -> Self {
        Self { name, ending }
    }

    pub fn status(&self) -> Status {
        match &self.ending {
            Ending::Replayed { replay, .. } if replay.verdict() != Verdict::Solved => Status::No,
            Ending::Replayed {
                steps: Some(steps), ..
            } if !steps.are_known() => Status::Limit,
            Ending::Replayed { .. } | Ending::Reversed => Status::Done,
            Ending::Unreadable(_) | Ending::Invalid(_) => Status::Error,
        }
    }

    pub fn record(&self) -> impl Serialize {
        let name = self.name.as_deref();
        let not_replayed = |status, reason: &str| Record {
            name,
            status,
            reason: Some(reason.to_owned()),
            ..Record::default()
        };
        match &self.ending {
            Ending::Reversed => not_replayed("skipped", "it is played in reverse"),
            Ending::Unreadable(reason) => not_replayed("unreadable", reason),
            Ending::Invalid(reason) => not_replayed("invalid", reason),
            Ending::Replayed {
                replay,
                bumps,
                steps,
            } => {
                let illegal_move = match replay.verdict() {
                    Verdict::Illegal { index } => Some(index + 1),
                    Verdict::Solved | Verdict::Unfinished => None,
                };
                let moves = replay.moves();
                Record {
                    name,
                    status: replay.verdict().status(),
                    solution: Some(moves),
                    letters: moves.letters(),
                    length: Some(moves.length()),
                    bumps: *bumps,
                    illegal_move,
                    reason: replay.reason(),
                    steps: steps.as_ref(),
                }
            }
        }
    }

    /// What is not replayed is left to its diagnostic.
    pub fn write_text(&self, out: &mut impl Write, heading: &str) -> io::Result<()> {
        let Ending::Replayed {
            replay,
            bumps,
            steps,
        } = &self.ending
        else {
            return Ok(());
        };
        write!(out, "{heading}")?;
        if let Some(name) = &self.name {
            write!(out, ", {}", printable(name.trim_end_matches(':')))?;
        }
        let (moves, reason) = (replay.moves(), replay.reason().unwrap_or_default());
        let mut length = moves.length().to_string();
        length.extend(bumps.map(|bumps| format!(", {}", counted(bumps, "bump"))));
        match replay.verdict() {
            Verdict::Illegal { index } => {
                writeln!(out, ": move {} is illegal: {reason}", index + 1)?
            }
            Verdict::Unfinished => writeln!(out, ": unfinished after {length}: {reason}")?,
            Verdict::Solved => {
                writeln!(out, ": solved in {length}")?;
                if let Some(letters) = moves.letters().filter(|letters| !letters.is_empty()) {
                    writeln!(
                        out,
                        "  {moves}\n  {letters}{}",
                        multi_tile_aside(moves.length())
                    )?;
                }
            }
        }
        steps.iter().try_for_each(|steps| steps.write_text(out))
    }
}
