//! A planner's plan for a PDDL Sokoban problem, alone or in the planner's log.

use std::fmt;

use super::{Fault, MAX_MOVES, Move, words};
use crate::error::Cause;
use crate::{Direction, Level, ParseError, Point};

/// The actions of the IPC domain, and the push of the older typed domain.
const ACTIONS: [(&str, Deed); 4] = [
    ("move", Deed::Walk),
    ("push-to-goal", Deed::PushToGoal),
    ("push-to-nongoal", Deed::PushToFloor),
    ("push", Deed::Push),
];

/// How the names of objects that are no squares begin.
const THINGS: [&str; 4] = ["player", "stone", "box", "crate"];

/// What an action of a plan says that it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Planned {
    /// Where the player goes.
    pub direction: Direction,
    /// What becomes of a box.
    pub deed: Deed,
    /// Where it happens.
    pub squares: Squares,
}

/// The kind of a [`Planned`] action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    /// No box moves.
    Walk,
    /// A box moves.
    Push,
    /// A box moves onto a goal.
    PushToGoal,
    /// A box moves onto a square that is no goal.
    PushToFloor,
}

/// What the squares of a [`Planned`] action say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Squares {
    /// They lie in a line from the square with these numbers in its name, `pos-COLUMN-ROW`.
    From(u16, u16),
    /// Their names do not say where they are, but they go on from the last action's.
    Unplaced,
    /// They fit no board.
    Astray,
}

/// The numbers in the name of a board's top left square, which are mostly 1 and 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin(pub(crate) isize, pub(crate) isize);

impl Default for Origin {
    fn default() -> Self {
        Self(1, 1)
    }
}

impl Origin {
    const NOTE: &str = "PDDL origin:";

    /// That of the problem that `level` was read from, which has a note if it is unusual.
    pub fn of(level: &Level) -> Self {
        let noted = |note: &String| {
            let (x, y) = note.strip_prefix(Self::NOTE)?.trim().split_once(' ')?;
            Some(Self(x.parse().ok()?, y.parse().ok()?))
        };
        level.notes.iter().find_map(noted).unwrap_or_default()
    }

    /// The square called `pos-column-row`, unless that is above or left of the board.
    pub fn point(self, column: u16, row: u16) -> Option<Point> {
        let from = |origin: isize, number| usize::from(number).checked_sub_signed(origin);
        Some(Point::new(from(self.0, column)?, from(self.1, row)?))
    }
}

/// Writes the note that [`Origin::of`] reads.
impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", Self::NOTE, self.0, self.1)
    }
}

/// The words of a line from its action's name on, if it opens as an action does: `(move ..)`,
/// perhaps after `0.000:` or `step 0:`, and perhaps with no brackets.
fn action(line: &str) -> impl Iterator<Item = &str> {
    let line = line.split_once(';').map_or(line, |(code, _)| code);
    let line = line.split_once(':').map_or(line, |(_, timed)| timed);
    line.split(|c: char| c.is_whitespace() || "(),".contains(c))
        .filter(|word| !word.is_empty())
}

fn deed(word: &str) -> Option<Deed> {
    let found = ACTIONS
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(word));
    found.map(|&(_, deed)| deed)
}

fn is_action(word: &str) -> bool {
    deed(word).is_some()
}

fn begins(word: &str, start: &str) -> bool {
    (word.get(..start.len())).is_some_and(|found| found.eq_ignore_ascii_case(start))
}

/// The column and the row in a name that ends in them.
pub(crate) fn coordinates(name: &str) -> Option<(u16, u16)> {
    let mut numbers = name.rsplit(['-', '_']).map(str::parse);
    let (row, column) = (numbers.next()?.ok()?, numbers.next()?.ok()?);
    Some((column, row))
}

fn direction(word: &str) -> Option<Direction> {
    match *words::spelled(word.rsplit(['-', '_']).next()?)? {
        [direction] => Some(direction),
        _ => None,
    }
}

/// Whether a line moves between named places, or says what a plan costs.
pub(super) fn resembles(text: &str) -> bool {
    text.lines().any(|line| {
        let mut words = action(line);
        let is_place = |word: &str| {
            word.contains(char::is_alphabetic)
                && word.contains(char::is_numeric)
                && word.contains(['-', '_'])
        };
        line.starts_with("; cost =") || (words.next().is_some_and(is_action) && words.any(is_place))
    })
}

/// Whether `text` is a plan, with no log around it.
pub(super) fn is_bare(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    resembles(text)
        && lines.all(|line| line.starts_with(';') || action(line).next().is_some_and(is_action))
}

/// What the last action leaves for the next to agree with.
#[derive(Default)]
struct Progress<'a> {
    player: Option<&'a str>,
    square: Option<&'a str>,
}

impl<'a> Progress<'a> {
    fn take(&mut self, name: &str, arguments: &[&'a str]) -> Result<Planned, Fault> {
        for &word in arguments.iter().filter(|word| begins(word, "player")) {
            if !self.player.get_or_insert(word).eq_ignore_ascii_case(word) {
                return Err(Fault::Players);
            }
        }
        let deed = deed(name).ok_or(Fault::Action)?;
        let direction = arguments.iter().find_map(|word| direction(word));
        let direction = direction.ok_or(Fault::Action)?;
        // A cost or a duration may follow the names.
        let is_square = |word: &&str| {
            word.starts_with(char::is_alphabetic)
                && word.contains(char::is_numeric)
                && !THINGS.iter().any(|thing| begins(word, thing))
        };
        let names = Vec::from_iter(arguments.iter().copied().filter(is_square));
        let squares = match names.len() == 2 + usize::from(deed != Deed::Walk) {
            true => self.follow(&names, direction),
            false => Squares::Astray,
        };
        Ok(Planned {
            direction,
            deed,
            squares,
        })
    }

    fn follow(&mut self, names: &[&'a str], direction: Direction) -> Squares {
        let last = self.square.replace(names[1]);
        let places = Vec::from_iter(names.iter().filter_map(|name| coordinates(name)));
        let point = |(x, y): (u16, u16)| Point::new(x.into(), y.into());
        let is_step = |pair: &[(u16, u16)]| point(pair[0]).step(direction) == Some(point(pair[1]));
        match places[..] {
            [] if last.is_none_or(|last| last.eq_ignore_ascii_case(names[0])) => Squares::Unplaced,
            [(x, y), ..] if places.len() == names.len() && places.windows(2).all(is_step) => {
                Squares::From(x, y)
            }
            _ => Squares::Astray,
        }
    }
}

/// Each action. Lines that are neither an action nor in brackets are the log.
pub(super) fn parse(text: &str) -> Result<Vec<Move>, ParseError> {
    let (mut moves, mut offset) = (Vec::new(), 0);
    let mut progress = Progress::default();
    for line in text.split_inclusive('\n') {
        let start = offset + line.len() - line.trim_start().len();
        offset += line.len();
        let words = Vec::from_iter(action(line));
        if !words.first().is_some_and(|word| is_action(word)) && !line.trim_start().starts_with('(')
        {
            continue;
        }
        // A plan that was pasted as one argument has all of its actions on one line.
        for action in words.chunk_by(|_, next| !is_action(next)) {
            let planned = progress.take(action[0], &action[1..]);
            moves.push(Move::Planned(planned.map_err(|fault| fault.at(start))?));
            if moves.len() > MAX_MOVES {
                return Err(Cause::TooManyMoves.at(start));
            }
        }
    }
    Ok(moves)
}
