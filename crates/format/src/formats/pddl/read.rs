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
use crate::{Cell, Direction, Level, Map, ParseError, Part, Point, SizeError};

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("this problem is not closed; it may have been cut short")]
    Open,
    #[error("this is not a fact of the Sokoban domain of IPC 2008 and 2011")]
    Fact,
    #[error("{0:.40} does not name a square as pos-COLUMN-ROW does")]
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
    #[error("the goal is not that every stone is at-goal")]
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
                Ok(Some((level, source_map))) => {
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
    /// The stones that the goal names, and where it is.
    wanted: (HashSet<String>, usize),
}

/// The level in one whole form, or `None` if that is a domain.
fn level(text: &str) -> Result<Option<(Level, SourceMap)>, ParseError> {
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
    Ok(Some((level, source_map)))
}

/// The point in a name that ends in its column and its row.
fn point(name: &str) -> Result<Point, Fault> {
    let (x, y) = coordinates(name).ok_or_else(|| Fault::Location(name.into()))?;
    Ok(Point::new(x.into(), y.into()))
}

impl<'a> Problem<'a> {
    fn square(&mut self, name: &str, offset: usize) -> Result<&mut Square, Fault> {
        let wall = Square {
            offset,
            piece: None,
            is_goal: false,
            exits: [false; 4],
        };
        Ok(self.squares.entry(point(name)?).or_insert(wall))
    }

    fn put(&mut self, piece: Cell, name: &str, offset: usize) -> Result<(), Fault> {
        let square = self.square(name, offset)?;
        square.offset = offset;
        match square.piece.replace(piece) {
            Some(other) if other != Cell::Floor || piece != Cell::Floor => Err(Fault::Crowded),
            _ => Ok(()),
        }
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
            (":init", "move-dir", [from, to, way]) => {
                let known = WAYS
                    .iter()
                    .position(|known| known.eq_ignore_ascii_case(way));
                let known = known.ok_or_else(|| Fault::Direction((*way).into()))?;
                if point(from)?.step(Direction::ALL[known]) != Some(point(to)?) {
                    return Err(Fault::Neighbours);
                }
                self.square(from, fact.offset)?.exits[known] = true;
            }
            // These follow from the others.
            (":init", "is-nongoal" | "at-goal" | "is-player" | "is-stone", [_]) => {}
            (":init", ..) => return Err(Fault::Fact),
            (":goal", "at-goal", [stone]) if is_plain => {
                self.wanted.0.insert(stone.to_ascii_lowercase());
                self.wanted.1 = fact.offset;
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
                    "location" => _ = self.square(name, offset)?,
                    "player" => _ = self.things.insert(name.to_ascii_lowercase(), Cell::Player),
                    "stone" => _ = self.things.insert(name.to_ascii_lowercase(), Cell::Box),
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
                continue;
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
        let origin = Origin(
            (left + margin.0) as isize - 1,
            (top + margin.1) as isize - 1,
        );
        Ok((map, SourceMap { anchors, margin }, origin))
    }
}
