//! Notations for moves: LURD for Sokoban; tile lists and letters for sliding tiles.
//!
//! The moves of either puzzle are also read as words, arrows or lists, such as `Right || Up`,
//! `right x2, up`, `['R', 'U']` and `→↑`. From `//` to the end of a line is a comment.
//! A [`Notation`] reads any of these, and finds them in a model's [reply](Notation::find).

mod actions;
mod notation;
mod plan;
mod reply;
mod turn;
mod words;

use std::borrow::Cow;
use std::fmt::{self, Write};
use std::str::FromStr;

use nom::character::complete::{anychar, digit0, digit1, multispace0};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use crate::error::Cause;
use crate::syntax::run_length;
use crate::syntax::source::offset_in;
use crate::{Direction, ParseError, Step};
pub use actions::{Actions, ActionsError};
pub use notation::{Letters, Move, Notation, UnknownLetters};
pub(crate) use plan::coordinates;
pub use plan::{Deed, Origin, Planned, Squares, solutions_in};
pub use reply::{Answer, Unreadable};
pub use turn::{turn_lurd, turn_slides};
use words::Dialect;

/// The most moves that are read as one solution.
pub(crate) const MAX_MOVES: usize = 50_000_000;

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("{0:?} is not a move; use left, up, right or down")]
    Word(String),
    #[error("{0:?} is not among the actions {1}")]
    Symbol(String, String),
    #[error("this number goes with no move; action numbers need a legend")]
    Number,
    #[error("0 is the blank, and not a tile that slides")]
    Blank,
    #[error("this number could be read in two ways")]
    TwoWays,
    #[error("the steps are not numbered in order from 1")]
    Numbering,
    #[error("these moves are spelled in two ways, and may be the same moves twice")]
    Mixed,
    #[error("no straight line on a board is that long")]
    LongRun,
    #[error("a group cannot be repeated in a list of moves; write it out")]
    Group,
    #[error(
        "this is not a move or a push with a direction, as in (move player-01 pos-2-2 pos-3-2 dir-right)"
    )]
    Action,
    #[error("this plan moves more than one player")]
    Players,
}

impl Fault {
    fn at(self, offset: usize) -> ParseError {
        Cause::other(self).at(offset)
    }
}

fn direction(letter: char) -> Result<Direction, Cause> {
    let lower = letter.to_ascii_lowercase();
    let found = Direction::ALL.into_iter().find(|d| d.letter() == lower);
    found.ok_or(Cause::Symbol {
        found: letter,
        expected: "a move; use l, u, r or d",
    })
}

/// A line of moves, and its `//` remark.
fn split_remark(line: &str) -> (&str, &str) {
    line.split_at(line.find("//").unwrap_or(line.len()))
}

/// `text` with a space for each byte of its remarks, and of the stars that Markdown has for bullets
/// and around what it stresses, so that offsets hold.
fn unadorned(text: &str) -> Cow<'_, str> {
    if !text.contains(['/', '*']) {
        return text.into();
    }
    let blank = |line: &str| {
        let code = split_remark(line).0.trim_end();
        let opened = code.trim_start();
        let item = opened.strip_prefix("* ").unwrap_or(opened);
        let kept = match item.trim_matches('*') {
            "" => item,
            stressed if item.starts_with('*') && item.ends_with('*') => stressed,
            _ => item,
        };
        let before = offset_in(line, kept);
        " ".repeat(before) + kept + &" ".repeat(line.len() - before - kept.len())
    };
    Vec::from_iter(text.split('\n').map(blank))
        .join("\n")
        .into()
}

/// Reads LURD in any case, with counts before moves and groups, spaced or wrapped anywhere.
///
/// A saved game marks its position with `*`. The moves after that were undone, and are left out.
/// `{}`, with which SOK names the first player, changes nothing.
///
/// Words, arrows and lists are read too, and so is a planner's plan for a PDDL problem.
///
/// ```
/// use pushpack_format::Direction::{Right, Up};
/// use pushpack_format::moves::parse_lurd;
///
/// assert_eq!(parse_lurd("2(uR) r")?, [Up, Right, Up, Right, Right]);
/// assert_eq!(parse_lurd("Right || Up")?, [Right, Up]);
/// assert_eq!(parse_lurd("(move player-01 pos-2-3 pos-2-2 dir-up)")?, [Up]);
/// # Ok::<(), pushpack_format::ParseError>(())
/// ```
///
/// # Errors
///
/// If anything else is in the text, such as the jumps of a reverse-mode game, or if there are more
/// than 50 million moves.
pub fn parse_lurd(text: &str) -> Result<Vec<Direction>, ParseError> {
    let text = &*unadorned(text);
    let (played, undone) = text.split_once('*').unwrap_or((text, ""));
    let letters = parse_letters(played).and_then(|moves| {
        parse_letters(undone).map_err(|error| error.shifted(played.len() + 1))?;
        Ok(moves)
    });
    match letters {
        Ok(moves) => Ok(moves),
        _ if is_empty_list(text) => Ok(Vec::new()),
        _ if plan::resembles(text) => Ok(directions(plan::parse(text)?)),
        _ if words::resembles(text) => spelled(text, Notation::sokoban(None)),
        letters => letters,
    }
}

fn directions(moves: impl IntoIterator<Item = Move>) -> Vec<Direction> {
    moves.into_iter().filter_map(Move::direction).collect()
}

/// The directions in `text`, which [resembles](words::resembles) words.
fn spelled(text: &str, notation: Notation<'_>) -> Result<Vec<Direction>, ParseError> {
    Ok(directions(
        words::parse(text, Dialect::stored(notation))?.into_moves(),
    ))
}

/// Whether `text` is moves in words, arrows, a list or a plan.
pub(crate) fn is_spelled(text: &str) -> bool {
    (plan::resembles(text) || words::resembles(text))
        && parse_lurd(text).is_ok_and(|moves| !moves.is_empty())
}

fn parse_letters(played: &str) -> Result<Vec<Direction>, ParseError> {
    // A line may end inside a count, so the text is joined first.
    let joined: String = played.split_whitespace().collect();
    let mut moves = Vec::new();
    let limit = (MAX_MOVES, Cause::TooManyMoves);
    let expanded = run_length::expand(&joined, limit, &mut moves, |letter, at| match letter {
        '{' if joined[at..].starts_with("{}") => Ok(None),
        '}' if joined[..at].ends_with('{') => Ok(None),
        '[' | '{' => Err(Cause::Jump),
        _ => direction(letter).map(Some),
    });
    expanded.map(|()| moves).map_err(|error| {
        let passed = joined[..error.offset()].chars().count();
        let mut kept = played.char_indices().filter(|(_, c)| !c.is_whitespace());
        let offset = kept.nth(passed).map_or(played.len(), |(at, _)| at);
        error.cause.at(offset)
    })
}

/// Whether `text` is a game played backwards from the solved position, which opens with a jump.
pub fn is_reverse_game(text: &str) -> bool {
    let text = &*unadorned(text);
    let is_mark = |character: char| character.is_whitespace() || "{}*".contains(character);
    let opening = text.trim_start_matches(is_mark).strip_prefix('[');
    let jump = opening.and_then(|rest| rest.split(']').next());
    jump.is_some_and(|jump| parse_letters(jump).is_ok())
        && !words::resembles(text)
        && !is_empty_list(text)
}

/// `[]` may open a reverse game, but alone it is an answer with no moves.
fn is_empty_list(text: &str) -> bool {
    text.split_whitespace()
        .flat_map(str::chars)
        .eq("[]".chars())
}

/// Writes LURD, with capitals for pushes.
pub fn lurd(steps: &[Step]) -> String {
    steps.iter().map(|step| step.letter()).collect()
}

/// Moves on a tile board, in either notation. They parse from it and display in it.
///
/// ```
/// use pushpack_format::Direction::{Left, Up};
/// use pushpack_format::moves::TileMoves;
///
/// assert_eq!("6 7 11".parse::<TileMoves>()?.to_string(), "[6,7,11]");
/// assert_eq!("L2U".parse(), Ok(TileMoves::Slides(vec![Left, Left, Up])));
/// # Ok::<(), pushpack_format::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TileMoves {
    /// The tiles that move: `[6,7,11]`.
    Tiles(Vec<u16>),
    /// The ways that they go, with counts after the letters: `L2U`.
    Slides(Vec<Direction>),
}

impl TileMoves {
    /// Reads a list of tiles, or letters, and no words.
    fn parse_plain(text: &str) -> Result<Self, ParseError> {
        if text.trim_start().starts_with(char::is_alphabetic) {
            parse_slides(text).map(Self::Slides)
        } else {
            parse_tiles(text).map(Self::Tiles)
        }
    }
}

impl FromStr for TileMoves {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let text = &*unadorned(text);
        match Self::parse_plain(text) {
            Err(_) if words::resembles(text) => {
                let runs =
                    words::parse(text, Dialect::stored(Notation::tiles(None, Letters::Tile)))?;
                Ok(match runs.tiles() {
                    Some(tiles) => Self::Tiles(tiles),
                    None => Self::Slides(directions(runs.into_moves())),
                })
            }
            plain => plain,
        }
    }
}

fn slide(text: &str) -> IResult<&str, (char, &str), ()> {
    preceded(multispace0, (anychar, digit0)).parse(text)
}

fn parse_slides(text: &str) -> Result<Vec<Direction>, ParseError> {
    let mut slides = Vec::new();
    let mut rest = text;
    while let Ok((after, (letter, digits))) = slide(rest) {
        rest = after;
        let offset = text.len() - rest.len() - digits.len() - letter.len_utf8();
        let direction = direction(letter).map_err(|cause| cause.at(offset))?;
        match run_length::count(digits) {
            0 => return Err(Cause::ZeroCount.at(offset + 1)),
            count if count > MAX_MOVES - slides.len() => return Err(Cause::TooManyMoves.at(offset)),
            count => slides.resize(slides.len() + count, direction),
        }
    }
    Ok(slides)
}

fn parse_tiles(text: &str) -> Result<Vec<u16>, ParseError> {
    let text = text.trim_end();
    let (list, mut rest) = match text.trim_start().strip_prefix(['[', '(']) {
        Some(open) if open.ends_with([']', ')']) => {
            (&text[..text.len() - 1], &open[..open.len() - 1])
        }
        Some(open) => return Err(Cause::Bracket.at(text.len() - open.len() - 1)),
        None => (text, text),
    };
    let mut tiles = Vec::new();
    loop {
        rest = rest.trim_start_matches(|c: char| ",;|'\"→".contains(c) || c.is_whitespace());
        let offset = list.len() - rest.len();
        let Some(found) = rest.chars().next() else {
            return Ok(tiles);
        };
        let Ok((after, digits)) = digit1::<_, ()>(rest) else {
            let expected = "part of a tile list such as [6,7]; letters go as in L2U";
            return Err(Cause::Symbol { found, expected }.at(offset));
        };
        if tiles.len() == MAX_MOVES {
            return Err(Cause::TooManyMoves.at(offset));
        }
        tiles.push(digits.parse().map_err(|_| Cause::Tile.at(offset))?);
        rest = after;
    }
}

impl fmt::Display for TileMoves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tiles(tiles) => {
                f.write_char('[')?;
                for (index, tile) in tiles.iter().enumerate() {
                    write!(f, "{}{tile}", if index == 0 { "" } else { "," })?;
                }
                f.write_char(']')
            }
            Self::Slides(slides) => slides.chunk_by(PartialEq::eq).try_for_each(|run| {
                f.write_char(run[0].letter().to_ascii_uppercase())?;
                match run.len() {
                    1 => Ok(()),
                    count => write!(f, "{count}"),
                }
            }),
        }
    }
}
