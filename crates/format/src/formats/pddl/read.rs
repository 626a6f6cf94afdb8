//! Reading a problem: the names of its locations place them, and its facts must agree.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::form::{self, Fact, Token};
use super::{AUTHOR, NAME, TITLE, WAYS};
use crate::error::Cause;
use crate::formats::spec::{self, Found, Reading};
use crate::moves::{Origin, coordinates};
use crate::syntax::legend::squares::{enclose, stack};
use crate::syntax::scanner::Input;
use crate::syntax::source::{Anchor, SourceMap};
use crate::syntax::window;
use crate::{
    Cell, Direction, Level, Map, ParseError, Part, Point, SizeError, Warning, WarningKind,
};

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("this problem is not closed; it may have been cut short")]
    Open,
    #[error("this is not a fact of the Sokoban domain of IPC 2008, 2011 or 2023")]
    Fact,
    #[error("{0:.40} does not name a square by two numbers, as pos-3-2 does")]
    Location(String),
    #[error("{0:.40} is neither a player nor a stone")]
    Thing(String),
    #[error("{0:.40} is not a direction of plain Sokoban")]
    Direction(String),
    #[error("these squares are not neighbours in that direction")]
    Neighbours,
    #[error(
        "no MOVE-DIR leads {0} from this square to the floor there; Sokoban has no such barrier"
    )]
    Barrier(&'static str),
    #[error("this square already holds something else")]
    Crowded,
    #[error("the goal is not that every stone is on a goal")]
    Goal,
}

impl Fault {
    fn at(self, offset: usize) -> ParseError {
        Cause::other(self).at(offset)
    }
}

#[derive(Default)]
pub(super) struct Parser {
    cursor: usize,
}

impl spec::Parser for Parser {
    fn next(&mut self, input: &mut Input<'_>, cx: &mut Reading) -> Option<Found> {
        loop {
            let start = self.cursor;
            input.release(start);
            let Some(length) = window::until(input, start, form::end) else {
                self.cursor = input.end();
                let text = input.text(start..self.cursor);
                cx.losses.add(Part::Comment, other_comments(text));
                let mut tokens = form::tokens(text);
                let (_, end) = tokens.find(|(token, _)| !matches!(token, Token::Comment(_)))?;
                return Some(Found::BadLevel(
                    input.locate(Fault::Open.at(start + end - 1)),
                ));
            };
            self.cursor += length;
            let text = input.text(start..self.cursor);
            cx.losses.add(Part::Comment, other_comments(text));
            cx.losses
                .add(Part::OtherText, text.matches("(:metric").count());
            match level(text) {
                Ok(None) => cx.losses.add(Part::OtherText, text.lines().count()),
                Ok(Some((level, source_map, are_goals_assigned))) => {
                    if are_goals_assigned {
                        let words = "this problem gives each box a goal of its own, and in the level any box may take any goal";
                        let warning = Warning::new(WarningKind::Ignored, words);
                        cx.warnings.push(warning.in_level(cx.count + 1));
                    }
                    return Some(Found::Level(
                        level,
                        input.source(start..self.cursor, source_map),
                    ));
                }
                Err(error) => return Some(Found::BadLevel(input.locate(error.shifted(start)))),
            }
        }
    }
}

/// How many comments of `text` are neither a level's text nor a row of its picture.
fn other_comments(text: &str) -> usize {
    let is_other = |(token, _): &(Token<'_>, usize)| match token {
        Token::Comment(comment) => {
            comment.contains(char::is_alphanumeric)
                && !comment.starts_with(TITLE)
                && !comment.starts_with(AUTHOR)
        }
        _ => false,
    };
    form::tokens(text).filter(is_other).count()
}

/// A location, which is a wall until a fact says that something is or may be on it.
struct Square {
    /// The last fact that tells what is on it.
    offset: usize,
    piece: Option<Cell>,
    is_goal: bool,
    /// Whether a move leaves it in each direction.
    exits: [bool; 4],
}

#[derive(Default)]
struct Problem<'a> {
    name: Option<&'a str>,
    /// The players and the stones, by their names in lower case.
    things: HashMap<String, Cell>,
    squares: BTreeMap<Point, Square>,
    /// Whether the names of locations give the row before the column, as the first move shows.
    is_row_first: Option<bool>,
    /// How many stones the goal names a square for.
    assigned: usize,
    /// The stones that the goal names, and where it is.
    wanted: (HashSet<String>, usize),
}

/// The level in one whole form, and whether it matters which box takes which goal. `None` if that
/// is a domain.
fn level(text: &str) -> Result<Option<(Level, SourceMap, bool)>, ParseError> {
    let mut names = form::tokens(text).filter_map(|(token, _)| match token {
        Token::Name(name) => Some(name),
        _ => None,
    });
    if names
        .nth(1)
        .is_some_and(|kind| kind.eq_ignore_ascii_case("domain"))
    {
        return Ok(None);
    }
    let mut problem = Problem::default();
    form::facts(text, |fact| {
        problem.survey(&fact);
        Ok(())
    })?;
    form::facts(text, |fact| {
        problem.take(&fact).map_err(|fault| fault.at(fact.offset))
    })?;
    let (map, source_map, origin) = problem.map()?;
    let remark = |key: &str| {
        form::tokens(text).find_map(|(token, _)| match token {
            Token::Comment(comment) => Some(comment.strip_prefix(key)?.trim().to_owned()),
            _ => None,
        })
    };
    let mut level = Level::new(map);
    level.title = remark(TITLE).or(problem.name.filter(|&name| name != NAME).map(String::from));
    level.author = remark(AUTHOR);
    // A plan names squares as its problem does.
    level
        .notes
        .extend((origin != Origin::default()).then(|| origin.to_string()));
    Ok(Some((level, source_map, problem.assigned > 1)))
}

/// The two numbers that a name such as `pos-3-2` or `f2-3f` ends in, as a column and a row.
fn point(name: &str) -> Result<Point, Fault> {
    let (x, y) = coordinates(name).ok_or_else(|| Fault::Location(name.into()))?;
    Ok(Point::new(x.into(), y.into()))
}

/// The direction that is called `dir-left` or `left`.
fn direction(name: &str) -> Result<Direction, Fault> {
    let is_called = |way: &&str| {
        way.eq_ignore_ascii_case(name) || way["dir-".len()..].eq_ignore_ascii_case(name)
    };
    let known = WAYS.iter().position(is_called);
    Ok(Direction::ALL[known.ok_or_else(|| Fault::Direction(name.into()))?])
}

impl<'a> Problem<'a> {
    /// Notes what other facts depend on, whatever their order: what things are, and how names count.
    fn survey(&mut self, fact: &Fact<'a, '_>) {
        let head = fact.names.first().map(|head| head.to_ascii_lowercase());
        match (head.as_deref(), fact.names) {
            (Some("is-player"), [_, name]) => self.call(name, Cell::Player),
            (Some("is-stone"), [_, name]) => self.call(name, Cell::Box),
            (Some("move-dir" | "adjacent"), [_, from, to, way])
                if let (Ok(from), Ok(to), Ok(way)) = (point(from), point(to), direction(way)) =>
            {
                let is_sideways = way.delta().1 == 0;
                self.is_row_first
                    .get_or_insert(is_sideways == (from.x == to.x));
            }
            _ => {}
        }
    }

    fn call(&mut self, name: &str, piece: Cell) {
        self.things.insert(name.to_ascii_lowercase(), piece);
    }

    fn point(&self, name: &str) -> Result<Point, Fault> {
        let Point { x, y } = point(name)?;
        Ok(match self.is_row_first {
            Some(true) => Point::new(y, x),
            _ => Point::new(x, y),
        })
    }

    fn square(&mut self, name: &str, offset: usize) -> Result<&mut Square, Fault> {
        let wall = Square {
            offset,
            piece: None,
            is_goal: false,
            exits: [false; 4],
        };
        Ok(self.squares.entry(self.point(name)?).or_insert(wall))
    }

    fn put(&mut self, piece: Cell, name: &str, offset: usize) -> Result<(), Fault> {
        let square = self.square(name, offset)?;
        square.offset = offset;
        // Where the player is a robot, its square is clear.
        let is_free = |a, b| a == Cell::Floor && matches!(b, Cell::Floor | Cell::Player);
        square.piece = Some(match square.piece {
            None => piece,
            Some(other) if is_free(other, piece) => piece,
            Some(other) if is_free(piece, other) => other,
            Some(_) => return Err(Fault::Crowded),
        });
        Ok(())
    }

    fn take(&mut self, fact: &Fact<'a, '_>) -> Result<(), Fault> {
        let lower =
            |name: Option<&&str>| name.map_or_else(String::new, |name| name.to_ascii_lowercase());
        let (section, head) = (lower(fact.within.get(1)), lower(fact.names.first()));
        let is_plain = fact
            .within
            .iter()
            .skip(2)
            .all(|form| form.eq_ignore_ascii_case("and"));
        match (
            section.as_str(),
            head.as_str(),
            fact.names.get(1..).unwrap_or_default(),
        ) {
            ("", "problem", [name]) => self.name = Some(name),
            ("", ":objects", names) => self.declare(names, fact.offset)?,
            (":init", "total-cost", []) | (":goal", "and", []) => {}
            (":init", _, _) if !is_plain => return Err(Fault::Fact),
            (":init", "is-goal", [name]) => self.square(name, fact.offset)?.is_goal = true,
            (":init", "clear", [name]) => self.put(Cell::Floor, name, fact.offset)?,
            (":init", "at", [thing, name]) => {
                let piece = self.things.get(&thing.to_ascii_lowercase()).copied();
                self.put(
                    piece.ok_or_else(|| Fault::Thing((*thing).into()))?,
                    name,
                    fact.offset,
                )?;
            }
            (":init", "at-robot", [name]) => self.put(Cell::Player, name, fact.offset)?,
            (":init", "move-dir" | "adjacent", [from, to, way]) => {
                let way = direction(way)?;
                if self.point(from)?.step(way) != Some(self.point(to)?) {
                    return Err(Fault::Neighbours);
                }
                self.square(from, fact.offset)?.exits[way as usize] = true;
            }
            // These follow from the others.
            (":init", "is-nongoal" | "at-goal" | "is-player" | "is-stone" | "move", [_]) => {}
            (":init", ..) => return Err(Fault::Fact),
            (":goal", "at-goal", [stone]) if is_plain => {
                self.wanted.0.insert(stone.to_ascii_lowercase());
                self.wanted.1 = fact.offset;
            }
            (":goal", "at", [stone, name])
                if is_plain && self.things.get(&stone.to_ascii_lowercase()) == Some(&Cell::Box) =>
            {
                self.square(name, fact.offset)?.is_goal = true;
                self.wanted.0.insert(stone.to_ascii_lowercase());
                (self.wanted.1, self.assigned) = (fact.offset, self.assigned + 1);
            }
            (":goal", ..) => return Err(Fault::Goal),
            _ => {}
        }
        Ok(())
    }

    /// Takes a typed list: `a b - stone c - player`.
    fn declare(&mut self, mut names: &[&str], offset: usize) -> Result<(), Fault> {
        while let Some(dash) = names.iter().position(|&name| name == "-") {
            let kind = names.get(dash + 1).ok_or(Fault::Fact)?.to_ascii_lowercase();
            for name in &names[..dash] {
                match kind.as_str() {
                    "location" | "loc" => _ = self.square(name, offset)?,
                    "player" => self.call(name, Cell::Player),
                    "stone" | "box" => self.call(name, Cell::Box),
                    _ => {}
                }
            }
            names = &names[dash + 2..];
        }
        Ok(())
    }

    fn map(&self) -> Result<(Map, SourceMap, Origin), ParseError> {
        let is_missing =
            |(name, &cell): (&String, &Cell)| cell == Cell::Box && !self.wanted.0.contains(name);
        if self.things.iter().any(is_missing) {
            return Err(Fault::Goal.at(self.wanted.1));
        }
        let span = |axis: fn(&Point) -> usize| {
            let places = || self.squares.keys().map(axis);
            let least = places().min().ok_or(SizeError::Empty)?;
            let length = places().max().unwrap_or(least) + 1 - least;
            (length <= Map::MAX_SIDE)
                .then_some((least, length))
                .ok_or(SizeError::MapSide)
        };
        let too_large = |size| Cause::from(size).at(0);
        let (left, width) = span(|point| point.x).map_err(too_large)?;
        let (top, height) = span(|point| point.y).map_err(too_large)?;
        let (mut cells, mut anchors) = (vec![Cell::Wall; width * height], Vec::new());
        let is_open = |point| {
            self.squares
                .get(&point)
                .is_some_and(|square: &Square| square.piece.is_some())
        };
        for (&point, square) in &self.squares {
            let (x, y) = (point.x - left, point.y - top);
            anchors.push(Anchor::new(Point::new(x + 1, y + 1), square.offset));
            let Some(piece) = square.piece else {
                match square.is_goal {
                    true => return Err(Fault::Goal.at(square.offset)),
                    false => continue,
                }
            };
            let is_barred = |&way: &Direction| {
                !square.exits[way as usize] && point.step(way).is_some_and(is_open)
            };
            if let Some(way) = Direction::ALL.into_iter().find(is_barred) {
                return Err(Fault::Barrier(WAYS[way as usize]).at(square.offset));
            }
            let ground = if square.is_goal {
                Cell::Goal
            } else {
                Cell::Floor
            };
            cells[y * width + x] = stack(ground, piece).unwrap_or(piece);
        }
        let (map, margin) = enclose(width, &cells).map_err(too_large)?;
        let origin = Origin {
            corner: (
                (left + margin.0) as isize - 1,
                (top + margin.1) as isize - 1,
            ),
            is_row_first: self.is_row_first == Some(true),
        };
        Ok((map, SourceMap::new(anchors, margin), origin))
    }
}
