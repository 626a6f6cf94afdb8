//! Whether what was read makes sense, and what to say if it does not.
//!
//! A board that a format *declares* is a level, playable or not. One that is *found* in other text
//! is a level only if it has at most one slip ([`sense`]). A board in other symbols is an error that
//! carries a [`Sample`] of it, and [`advise`] works one legend out of all such errors ([`hint`]).

mod hint;
mod sample;
pub(crate) mod sense;
pub(crate) mod signs;

use crate::error::Cause;
use crate::syntax::legend::Token;
use crate::syntax::map_builder::XSB;
use crate::syntax::source::SourceMap;
use crate::{Cell, Legend, Map, ParseError, ReadError};
pub(crate) use sample::Sample;

/// A board that another legend may read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Unknown {
    /// What is wrong with it, if its symbols are meant as they were taken.
    pub slip: Option<Cause>,
    pub sample: Sample,
}

impl Unknown {
    pub fn at(self, offset: usize) -> ParseError {
        Cause::Unknown(Box::new(self)).at(offset)
    }
}

/// Gives each of `errors` that is about unknown symbols the legend that suits them all best.
pub(crate) fn advise(mut errors: Vec<&mut ReadError>, known: Option<&Legend>) {
    errors.retain(|error| error.unknown().is_some());
    if errors.is_empty() {
        return;
    }
    let samples = errors.iter().filter_map(|error| error.unknown());
    let advice = hint::advice(samples.map(|unknown| &unknown.sample), known);
    for error in errors {
        let words = match error.unknown().and_then(|unknown| unknown.slip.as_ref()) {
            Some(slip @ (Cause::Symbol { .. } | Cause::Legend(_))) => {
                format!("{slip}. If that is no typo, {advice}")
            }
            Some(slip) => format!("{slip}; {advice}"),
            None => format!("this board's symbols are unknown; {advice}"),
        };
        error.reword(Cause::Other(words));
    }
}

/// The map that has these squares, in `legend` or else in the usual symbols, unless the symbols
/// plainly mean something else.
pub(crate) fn read_map(
    rows: &[Vec<Token<'_>>],
    legend: Option<&Legend>,
) -> Result<(Map, SourceMap), ParseError> {
    let symbols = legend.unwrap_or(Legend::xsb());
    let read = symbols.read_squares(rows);
    let (map, places) = read.map_err(|error| stranger(rows, legend).unwrap_or(error))?;
    if legend.is_none() || sense::is_sound(&map) {
        return Ok((map, places));
    }
    let Some(sample) = Sample::new(rows).filter(Sample::is_level) else {
        return Ok((map, places));
    };
    let is_walled = sample.frame().and_then(|wall| symbols.cell(wall)) == Some(Cell::Wall);
    let slip = match sense::flaw(&map) {
        None if is_walled => return Ok((map, places)),
        Some(_) if is_walled && !hint::fits_preset(&sample) => return Ok((map, places)),
        flaw => flaw.or(Some(Cause::other("this board's frame is not of walls"))),
    };
    Err(Unknown { slip, sample }.at(start(rows)))
}

/// Passes a map that was found in other text, if it makes sense.
pub(crate) fn check_found(map: &Map, rows: &[Vec<Token<'_>>]) -> Result<(), ParseError> {
    let has = |symbol| rows.iter().flatten().any(|token| token.text == symbol);
    // Where floor shows, an open wall is no slip: the game stops the player at the edge.
    let is_frameless = || (has("_") || has("-")) && !has(" ") && !sense::is_closed(map);
    let has_two_spellings = || has("B") && has("*") && !map.cells().contains(&Cell::Box);
    let flaw = match sense::flaw(map) {
        Some(flaw) => flaw,
        None if has_two_spellings() => Cause::other("B and * cannot both be boxes on goals"),
        None if is_frameless() => {
            Cause::other("this board has no frame; name its floor, as in --symbols xsb,floor=_")
        }
        None => return Ok(()),
    };
    let is_other =
        |sample: &Sample| sample.may_be_frameless() || (sample.is_level() && sample.is_playable());
    Err(match Sample::new(rows).filter(is_other) {
        Some(sample) => Unknown {
            slip: Some(flaw),
            sample,
        }
        .at(start(rows)),
        None => flaw.at(start(rows)),
    })
}

/// The error at the first of these squares that is not in the legend, if one is not.
pub(crate) fn stranger(rows: &[Vec<Token<'_>>], legend: Option<&Legend>) -> Option<ParseError> {
    let symbols = legend.unwrap_or(Legend::xsb());
    let squares = || rows.iter().flatten();
    let mut strangers = squares().filter(|token| symbols.cell(token.text).is_none());
    let first = *strangers.next()?;
    let slip = match (legend, first.text.parse()) {
        (None, Ok(character)) => XSB.stranger(character).at(first.offset),
        _ => symbols.stranger(first),
    };
    let known = || squares().filter_map(|token| symbols.cell(token.text));
    let is_typo = strangers.next().is_none() && sense::counts_fit(known());
    let Some(sample) = Sample::new(rows).filter(|_| !is_typo) else {
        return Some(slip);
    };
    let has_walls = known().any(|cell| cell == Cell::Wall);
    if has_walls && !sample.is_playable() && !sample.is_level() {
        return Some(slip);
    }
    let slip = (has_walls || legend.is_some()).then_some(slip.cause);
    Some(Unknown { slip, sample }.at(first.offset))
}

/// An `error` in reading `lines` as the usual symbols, with a sample for a hint if they are others.
pub(crate) fn with_hint(error: ParseError, lines: &[Token<'_>]) -> ParseError {
    let rows = Legend::xsb().split(lines).unwrap_or_default();
    let is_better = |other: &ParseError| {
        matches!(other.cause, Cause::Unknown(_))
            && matches!(error.cause, Cause::Symbol { .. })
            && other.offset() == error.offset()
    };
    stranger(&rows, None).filter(is_better).unwrap_or(error)
}

fn start(rows: &[Vec<Token<'_>>]) -> usize {
    rows.iter().flatten().next().map_or(0, |token| token.offset)
}
