//! Telling the format of an input from a head of fixed length, however its bytes arrive.
//!
//! Each candidate in turn answers no, maybe or sure. A maybe is tried on the input itself, and gives
//! way to the next unless it yields a level. If none does, the one with the most telling fault reads.

use crate::error::Cause;
use crate::evidence::sense;
use crate::formats::spec::{Found, Parser, Reading, Verdict};
use crate::formats::{array, codes, csv, document, html, json, numpy, pddl, puzzlescript};
use crate::formats::{text, tiled, toml, xml, yaml};
use crate::syntax::scanner::{HEAD, Input};
use crate::{Format, Legend};

/// How many bad levels a maybe may give before its first good one.
const MAX_FAULTS: usize = 1000;

/// What an input may be, in the order in which they are asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Candidate {
    Numpy,
    Tiled,
    Json,
    Binary,
    Html,
    Xml,
    /// XML in elements of its own.
    Markup,
    Pddl,
    PuzzleScript,
    Toml,
    Yaml,
    Csv,
    Code,
    Codes,
    Text,
    /// Text whose tile boards each follow a label on their line.
    Labelled,
}

/// What a candidate gave that is no good level, from the least telling to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Yield {
    Nothing,
    Failure,
    BadLevel,
    Binary,
    UnknownSymbols,
    Level,
}

impl Candidate {
    const ALL: [Self; 16] = [
        Self::Numpy,
        Self::Tiled,
        Self::Json,
        Self::Binary,
        Self::Html,
        Self::Xml,
        Self::Markup,
        Self::Pddl,
        Self::PuzzleScript,
        Self::Toml,
        Self::Yaml,
        Self::Csv,
        Self::Code,
        Self::Codes,
        Self::Text,
        Self::Labelled,
    ];

    fn verdict(self, input: &mut Input<'_>, legend: Option<&Legend>) -> Verdict {
        use Verdict::{Maybe, Sure};
        // A program at the other end of a pipe may be waiting, so JSON's head is its first value.
        let (head, is_whole) = match self {
            Self::Numpy => return Sure.when(input.is_binary()),
            Self::Tiled | Self::Json => (json::head(input), false),
            _ => input.head(HEAD),
        };
        match self {
            Self::Tiled => Sure.when(tiled::resembles(head)),
            Self::Json => json::verdict(head),
            Self::Binary => Maybe.when(head.contains('\0')),
            Self::Html => Maybe.when(html::resembles(head)),
            Self::Xml => Maybe.when(xml::resembles(head)),
            Self::Markup => Maybe.when(xml::tree::resembles(head)),
            Self::Pddl => Sure.when(pddl::resembles(head)),
            Self::PuzzleScript => Sure.when(puzzlescript::resembles(head)),
            Self::Toml => Maybe.when(toml::resembles(&document::unfenced(head))),
            Self::Yaml => yaml::verdict(&document::unfenced(head), legend),
            Self::Csv => Maybe.when(csv::resembles(head, legend)),
            Self::Code => Maybe.when(array::resembles(head, legend)),
            Self::Codes => Maybe.when(!text::shows_board(head) && codes::resembles(head, is_whole)),
            Self::Numpy | Self::Text | Self::Labelled => Maybe,
        }
    }

    pub fn parser(self) -> Box<dyn Parser> {
        let format = match self {
            Self::Numpy => return Box::<numpy::Parser>::default(),
            Self::Binary => return Box::new(Refusal),
            Self::Markup => return document::Parser::boxed(xml::tree::parse),
            Self::Toml => return document::Parser::boxed(toml::parse),
            Self::Yaml => return document::Parser::boxed(yaml::parse),
            Self::Codes => return codes::mixed_parser(),
            Self::Labelled => return text::labelled_parser(),
            Self::Tiled => Format::Tiled,
            Self::Json => Format::Json,
            Self::Html => Format::Html,
            Self::Xml => Format::Xml,
            Self::Pddl => Format::Pddl,
            Self::PuzzleScript => Format::PuzzleScript,
            Self::Csv => Format::Csv,
            Self::Code => Format::Array,
            Self::Text => Format::String,
        };
        (format.spec().parser)()
    }

    /// Reads up to the first level, and goes back. Where an earlier candidate found a fault, only a
    /// sound level counts, since the rest may be that one's scraps.
    fn try_on(self, input: &mut Input<'_>, legend: Option<&Legend>, needs_sense: bool) -> Yield {
        let (mut parser, mut best) = (self.parser(), Yield::Nothing);
        let mut cx = Reading {
            legend: legend.cloned(),
            ..Reading::default()
        };
        input.start_trial();
        while best != Yield::Level
            && cx.count < MAX_FAULTS
            && let Some(found) = parser.next(input, &mut cx)
        {
            cx.count += 1;
            best = best.max(match &found {
                Found::Level(level, _) if !needs_sense || sense::is_sound_board(&level.board) => {
                    Yield::Level
                }
                Found::BadLevel(error) if error.unknown().is_some() => Yield::UnknownSymbols,
                Found::Failure(error) if error.is_binary() => Yield::Binary,
                Found::Level(..) | Found::BadLevel(_) => Yield::BadLevel,
                // HTML is seldom XML, and has no level either.
                Found::Failure(_) if self == Self::Markup => Yield::Nothing,
                Found::Failure(_) => Yield::Failure,
            });
            if matches!(found, Found::Failure(_)) {
                break;
            }
        }
        input.end_trial();
        best
    }
}

/// What `input` is, which is not read yet.
pub(super) fn recognise(input: &mut Input<'_>, legend: Option<&Legend>) -> Candidate {
    let mut best = (Yield::Nothing, Candidate::Text);
    for candidate in Candidate::ALL {
        let found = match candidate.verdict(input, legend) {
            Verdict::No => continue,
            Verdict::Maybe => candidate.try_on(input, legend, best.0 > Yield::Failure),
            Verdict::Sure => Yield::Level,
        };
        if found == Yield::Level {
            return candidate;
        }
        if found > best.0 {
            best = (found, candidate);
        }
    }
    best.1
}

/// The parser of input that is not text.
struct Refusal;

impl Parser for Refusal {
    fn next(&mut self, input: &mut Input<'_>, _: &mut Reading) -> Option<Found> {
        let offset = input.head(HEAD).0.find('\0').unwrap_or(0);
        Some(Found::Failure(input.locate(Cause::Binary.at(offset))))
    }
}
