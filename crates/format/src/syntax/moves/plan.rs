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
    /// They lie in a line, and the player goes between the squares with these numbers in their names.
    Line([(u16, u16); 2]),
    /// Their names do not say where they are, but they go on from the last action's.
    Unplaced,
    /// They fit no board.
    Astray,
}

/// How a problem numbers its squares. Mostly the top left one is `pos-1-1`, and columns come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    /// The column and the row of the top left square.
    pub(crate) corner: (isize, isize),
    pub(crate) is_row_first: bool,
}

impl Default for Origin {
    fn default() -> Self {
        Self {
            corner: (1, 1),
            is_row_first: false,
        }
    }
}

impl Origin {
    const NOTE: &str = "PDDL origin:";
    const ROW_FIRST: &str = ", rows first";

    /// That of the problem that `level` was read from, which has a note if it is unusual.
    pub fn of(level: &Level) -> Self {
        let noted = |note: &String| {
            let note = note.strip_prefix(Self::NOTE)?.trim();
            let (x, y) = note.trim_end_matches(Self::ROW_FIRST).split_once(' ')?;
            Some(Self {
                corner: (x.parse().ok()?, y.parse().ok()?),
                is_row_first: note.ends_with(Self::ROW_FIRST),
            })
        };
        level.notes.iter().find_map(noted).unwrap_or_default()
    }

    /// The square with these numbers in its name, unless that is above or left of the board.
    pub fn point(self, (a, b): (u16, u16)) -> Option<Point> {
        let (column, row) = if self.is_row_first { (b, a) } else { (a, b) };
        let from = |origin: isize, number| usize::from(number).checked_sub_signed(origin);
        let (left, top) = self.corner;
        Some(Point::new(from(left, column)?, from(top, row)?))
    }
}

/// Writes the note that [`Origin::of`] reads.
impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (left, top) = self.corner;
        let order = if self.is_row_first {
            Self::ROW_FIRST
        } else {
            ""
        };
        write!(f, "{} {left} {top}{order}", Self::NOTE)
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

/// The last two numbers in a name such as `pos-3-2` or `f2-3f`.
pub(crate) fn coordinates(name: &str) -> Option<(u16, u16)> {
    let digits = name.rsplit(|c: char| !c.is_ascii_digit());
    let mut numbers = digits.filter(|digits| !digits.is_empty()).map(str::parse);
    let (second, first) = (numbers.next()?.ok()?, numbers.next()?.ok()?);
    Some((first, second))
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
    /// Where the first action starts, and where the last one ends.
    start: Option<&'a str>,
    square: Option<&'a str>,
    /// Whether the log since that action gives a cost or a length. `None` if it says nothing.
    is_summed_up: Option<bool>,
}

fn squares<'a>(arguments: &[&'a str]) -> impl Iterator<Item = &'a str> {
    // A cost or a duration may follow the names.
    arguments.iter().copied().filter(|word| {
        word.starts_with(char::is_alphabetic)
            && word.contains(char::is_numeric)
            && !THINGS.iter().any(|thing| begins(word, thing))
    })
}

fn sums_up(line: &str) -> bool {
    let line = line.to_ascii_lowercase();
    line.contains("cost") || line.contains("length")
}

impl<'a> Progress<'a> {
    /// Whether an action opens another plan: after a line of the log, it is back at the start.
    fn restarts(&mut self, arguments: &[&'a str]) -> bool {
        let from = squares(arguments).next();
        let (is_summed_up, start) = (self.is_summed_up.take(), self.start);
        self.start = start.or(from);
        start.is_some() && from == start && is_summed_up.is_some_and(|is| is || from != self.square)
    }

    fn take(&mut self, name: &str, arguments: &[&'a str]) -> Result<Planned, Fault> {
        for &word in arguments.iter().filter(|word| begins(word, "player")) {
            if !self.player.get_or_insert(word).eq_ignore_ascii_case(word) {
                return Err(Fault::Players);
            }
        }
        let deed = deed(name).ok_or(Fault::Action)?;
        let direction = arguments.iter().find_map(|word| direction(word));
        let direction = direction.ok_or(Fault::Action)?;
        let names = Vec::from_iter(squares(arguments));
        let squares = match names.len() == 2 + usize::from(deed != Deed::Walk) {
            true => self.follow(&names),
            false => Squares::Astray,
        };
        Ok(Planned {
            direction,
            deed,
            squares,
        })
    }

    fn follow(&mut self, names: &[&'a str]) -> Squares {
        let last = self.square.replace(names[1]);
        let places = Vec::from_iter(names.iter().filter_map(|name| coordinates(name)));
        let is_midway = |a: u16, b: u16, c: u16| u32::from(a) + u32::from(c) == 2 * u32::from(b);
        match places[..] {
            [] if last.is_none_or(|last| last.eq_ignore_ascii_case(names[0])) => Squares::Unplaced,
            [from, to] if names.len() == 2 => Squares::Line([from, to]),
            [a, b, c] if is_midway(a.0, b.0, c.0) && is_midway(a.1, b.1, c.1) => {
                Squares::Line([a, b])
            }
            _ => Squares::Astray,
        }
    }
}

/// The actions of the last plan, which in the log of a planner that goes on searching is the best.
pub(super) fn parse(text: &str) -> Result<Vec<Move>, ParseError> {
    Ok(read(text)?.0)
}

/// The text of each plan in a planner's log. Any other text is one solution.
pub fn solutions_in(text: &str) -> Vec<&str> {
    let log = resembles(text).then(|| read(text).ok()).flatten();
    let later = log.map_or_else(Vec::new, |(_, later)| later);
    let bounds = Vec::from_iter([0].into_iter().chain(later).chain([text.len()]));
    Vec::from_iter(bounds.windows(2).map(|pair| &text[pair[0]..pair[1]]))
}

/// The last plan, and where each but the first starts. Lines that are neither an action nor in
/// brackets are the log.
fn read(text: &str) -> Result<(Vec<Move>, Vec<usize>), ParseError> {
    let (mut moves, mut later, mut offset) = (Vec::new(), Vec::new(), 0);
    let mut progress = Progress::default();
    for line in text.split_inclusive('\n') {
        let start = offset + line.len() - line.trim_start().len();
        offset += line.len();
        let words = Vec::from_iter(action(line));
        if !words.first().is_some_and(|word| is_action(word)) && !line.trim_start().starts_with('(')
        {
            if !line.trim().is_empty() {
                progress.is_summed_up = Some(progress.is_summed_up == Some(true) || sums_up(line));
            }
            continue;
        }
        if progress.restarts(&words) {
            (moves, progress.square) = (Vec::new(), None);
            later.push(start);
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
    Ok((moves, later))
}
