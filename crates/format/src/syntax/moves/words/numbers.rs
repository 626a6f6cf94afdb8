//! What the numbers among moves mean: steps, tiles or counts.

use super::parts::{Kind, Meaning, Number, Part, Side};
use super::{Dialect, Runs};
use crate::error::Cause;
use crate::moves::{Fault, MAX_MOVES, Move};
use crate::{Map, ParseError};

pub(super) fn resolve(parts: &[Part], dialect: Dialect<'_>) -> Result<Runs, ParseError> {
    check_steps(parts)?;
    if dialect.is_reply {
        check_spelling(parts)?;
        check_table(parts)?;
    }
    if dialect.notation.is_tiles()
        && let Some(runs) = as_tiles(parts)?
    {
        return Ok(runs);
    }
    let mut runs = Runs::default();
    for item in parts.split(|part| matches!(part.kind, Kind::Step(_) | Kind::End)) {
        add_item(item, dialect, &mut runs)?;
    }
    Ok(runs)
}

fn numbers(parts: &[Part]) -> impl Iterator<Item = (usize, Number)> + Clone {
    parts.iter().filter_map(|part| match part.kind {
        Kind::Number(number) => Some((part.offset, number)),
        _ => None,
    })
}

/// A list that lacks a step is a part of some moves, or its numbers are something else.
fn check_steps(parts: &[Part]) -> Result<(), ParseError> {
    let mut last = None;
    for part in parts {
        if let Kind::Step(step) = part.kind
            && !last
                .replace(step)
                .map_or(step <= 1, |last| step == last + 1)
        {
            return Err(Fault::Numbering.at(part.offset));
        }
    }
    Ok(())
}

fn check_spelling(parts: &[Part]) -> Result<(), ParseError> {
    let mut first = None;
    for part in parts {
        if let Kind::Move(_, spelling, _) = part.kind
            && *first.get_or_insert(spelling) != spelling
        {
            return Err(Fault::Mixed.at(part.offset));
        }
    }
    Ok(())
}

/// Lines that open with 1, 2, 3 and go on with a move may as well be the rows of a table.
fn check_table(parts: &[Part]) -> Result<(), ParseError> {
    let is_row = |(row, (_, number)): (usize, (usize, Number))| {
        number.opens_line && number.meaning == Meaning::Unsaid && number.value == row
    };
    let has_moves = parts.iter().any(|part| matches!(part.kind, Kind::Move(..)));
    match numbers(parts).nth(1) {
        Some((offset, _)) if has_moves && (1..).zip(numbers(parts)).all(is_row) => {
            Err(Fault::TwoWays.at(offset))
        }
        _ => Ok(()),
    }
}

/// The moves, if each has the number of its tile: `4, 5`, `4 left, 5 up` or `left (tile 4)`.
fn as_tiles(parts: &[Part]) -> Result<Option<Runs>, ParseError> {
    let is_content = |part: &&Part| matches!(part.kind, Kind::Move(..) | Kind::Number(_));
    let content = Vec::from_iter(parts.iter().filter(is_content).map(|part| part.kind));
    let tile = |kind| match kind {
        Kind::Number(number) if number.meaning != Meaning::Count => {
            u16::try_from(number.value).ok()
        }
        _ => None,
    };
    // Whatever letters name, these say which way a tile goes.
    let slide = |pair: &[Kind]| match *pair {
        [number, Kind::Move(way, ..)] => Some(Move::Slide(tile(number)?, way.direction()?)),
        [
            Kind::Move(way, ..),
            number @ Kind::Number(Number {
                meaning: Meaning::Tile,
                ..
            }),
        ] => Some(Move::Slide(tile(number)?, way.direction()?)),
        _ => None,
    };
    let tiles: Option<Runs> = content
        .iter()
        .map(|&kind| tile(kind).map(Move::Tile))
        .collect();
    let runs = tiles.or_else(|| content.chunks(2).map(slide).collect());
    match numbers(parts).find(|(_, number)| number.value == 0) {
        Some((offset, _)) if runs.is_some() => Err(Fault::Blank.at(offset)),
        _ => Ok(runs),
    }
}

/// The side of its move that `number` stands on, in `item`.
fn side(number: Number, item: &[Part], dialect: Dialect<'_>) -> Option<Side> {
    let on_tiles = dialect.notation.is_tiles();
    let is_number =
        |part: Option<&Part>| part.is_some_and(|part| matches!(part.kind, Kind::Number(_)));
    let by_ends = match (is_number(item.first()), is_number(item.last())) {
        (true, _) => Some(Side::Before),
        (_, true) => Some(Side::After),
        // `L2U` is the usual notation for tiles, and `r2u` that of Sokoban files.
        _ if on_tiles => Some(Side::After),
        _ => (!dialect.is_reply).then_some(Side::Before),
    };
    let may_be_tile = on_tiles && number.meaning != Meaning::Count && !number.is_suffix;
    match number.meaning {
        Meaning::Tile => None,
        _ if may_be_tile && dialect.is_reply => None,
        _ => number.side.or(by_ends),
    }
}

/// Adds each move of `item` as often as its count says.
fn add_item(item: &[Part], dialect: Dialect<'_>, runs: &mut Runs) -> Result<(), ParseError> {
    let mut counts = vec![None; item.len()];
    let is_alone = numbers(item).count() == item.len();
    for (index, part) in item.iter().enumerate() {
        let Kind::Number(number) = part.kind else {
            continue;
        };
        if is_alone && number.meaning == Meaning::Unsaid && dialect.is_reply {
            return Err(Fault::Number.at(part.offset));
        }
        let side = side(number, item, dialect).ok_or_else(|| Fault::TwoWays.at(part.offset))?;
        let counted = match side {
            _ if number.groups[side as usize] => return Err(Fault::Group.at(part.offset)),
            Side::Before => index + 1,
            Side::After => index.wrapping_sub(1),
        };
        let is_move = item
            .get(counted)
            .is_some_and(|part| matches!(part.kind, Kind::Move(..)));
        if !is_move || counts[counted].replace(number.value).is_some() {
            return Err(Cause::DanglingCount.at(part.offset));
        }
    }
    for (part, count) in item.iter().zip(counts) {
        let Kind::Move(written, _, letters) = part.kind else {
            continue;
        };
        let next = match written.direction() {
            Some(direction) if dialect.notation.is_tiles() => Move::Go(letters.of_tile(direction)),
            _ => written,
        };
        match count.unwrap_or(1) {
            0 => return Err(Cause::ZeroCount.at(part.offset)),
            count if count > MAX_MOVES - runs.count() => {
                return Err(Cause::TooManyMoves.at(part.offset));
            }
            count if count > Map::MAX_SIDE && dialect.is_reply => {
                return Err(Fault::LongRun.at(part.offset));
            }
            count => runs.push(next, count),
        }
    }
    Ok(())
}
