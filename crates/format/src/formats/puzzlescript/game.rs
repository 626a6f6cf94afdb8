//! What a game's text says before its levels: which glyph is which square, and by what rules.

use std::collections::{HashMap, HashSet};

use nom::bytes::complete::{tag, take_while1};
use nom::character::complete::digit1;
use nom::combinator::all_consuming;
use nom::multi::many0_count;
use nom::{IResult, Parser};

use crate::syntax::legend::squares::{cell_named, stack};
use crate::{Cell, Legend};

/// The most names that are followed to find what one stands for. Names can double them at each step.
const MAX_NAMES: usize = 512;

/// What a name stands for.
enum Meaning {
    Object,
    /// Whatever these earlier names stand for, whether all of them or any one.
    Names(Vec<usize>),
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Section {
    #[default]
    Prelude,
    Objects,
    Legend,
    Sounds,
    CollisionLayers,
    Rules,
    WinConditions,
    Levels,
}

impl Section {
    /// The section that `line` is the heading of.
    pub fn opened_by(line: &str) -> Option<Self> {
        let headings = [
            ("objects", Self::Objects),
            ("legend", Self::Legend),
            ("sounds", Self::Sounds),
            ("collisionlayers", Self::CollisionLayers),
            ("rules", Self::Rules),
            ("winconditions", Self::WinConditions),
            ("levels", Self::Levels),
        ];
        let found = headings
            .into_iter()
            .find(|(heading, _)| heading.eq_ignore_ascii_case(line));
        found.map(|(_, section)| section)
    }
}

/// Which line of an object comes next.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Expected {
    #[default]
    Name,
    Colours,
    SpriteOrName,
}

/// Why a glyph is no square.
pub(super) enum Stranger<'a> {
    Undefined,
    Object(&'a str),
    Overlap,
}

#[derive(Default)]
pub(super) struct Game {
    is_case_sensitive: bool,
    expected: Expected,
    /// Each name as written, with its meaning. An object is known by its index here.
    meanings: Vec<(String, Meaning)>,
    /// The index in `meanings` of each name or glyph.
    names: HashMap<String, usize>,
    /// What the names, the rules and the win conditions make of objects.
    cells: HashMap<usize, Cell>,
    /// Whether any object has been given each of [`Cell::ALL`].
    is_cast: [bool; 7],
    /// The collision layer of each object, and how many there are.
    layers: (HashMap<usize, usize>, usize),
    has_condition: bool,
    has_push: bool,
}

fn name(text: &str) -> IResult<&str, &str, ()> {
    take_while1(|c: char| c.is_alphanumeric() || c == '_').parse(text)
}

/// What the player pushes in `[>player|crate]->[>player|>crate]`, which may go on to play a sound.
fn pushed(rule: &str) -> Option<&str> {
    let sound = many0_count((tag("sfx"), digit1));
    let mut push = all_consuming((
        tag("[>player|"),
        name,
        tag("]->[>player|>"),
        name,
        tag("]"),
        sound,
    ));
    let (_, (_, before, _, after, ..)) = push.parse(rule).ok()?;
    (before == after).then_some(before)
}

impl Game {
    fn key(&self, name: &str) -> String {
        // Only glyphs are told apart by case in practice, and the rules are matched in lower case.
        match self.is_case_sensitive && name.chars().count() == 1 {
            true => name.into(),
            false => name.to_lowercase(),
        }
    }

    fn objects_of(&self, name: &str) -> Vec<usize> {
        let mut seen = Vec::from_iter(self.names.get(&self.key(name)).copied());
        let mut objects = Vec::new();
        for next in 0..MAX_NAMES {
            match seen
                .get(next)
                .map(|&index| (index, &self.meanings[index].1))
            {
                Some((object, Meaning::Object)) => objects.push(object),
                Some((_, Meaning::Names(parts))) => {
                    seen.extend(parts.iter().take(MAX_NAMES.saturating_sub(seen.len())));
                }
                None => break,
            }
        }
        objects
    }

    fn assign(&mut self, name: &str, cell: Cell) {
        for object in self.objects_of(name) {
            self.cells.insert(object, cell);
            self.is_cast[cell as usize] = true;
        }
    }

    fn is(&self, name: &str, cell: Cell) -> bool {
        let objects = self.objects_of(name);
        !objects.is_empty()
            && objects
                .iter()
                .all(|object| self.cells.get(object) == Some(&cell))
    }

    fn define(&mut self, name: &str, meaning: Meaning) {
        self.names.insert(self.key(name), self.meanings.len());
        self.meanings.push((name.into(), meaning));
    }

    /// How the game is other than Sokoban, for all that its sections say together.
    pub fn difference(&self) -> Option<&'static str> {
        let layers_of = |wanted: &[Cell]| -> HashSet<usize> {
            let objects = self.cells.iter().filter(|(_, cell)| wanted.contains(cell));
            objects
                .filter_map(|(object, _)| self.layers.0.get(object).copied())
                .collect()
        };
        let solid = layers_of(&[Cell::Wall, Cell::Box, Cell::Player]);
        if !self.has_push {
            Some("this game has no rule by which the player pushes a box")
        } else if !self.has_condition {
            Some("this game has no win condition")
        } else if solid.len() > 1 {
            Some(
                "this game's walls, boxes and player are not on one collision layer, so they pass through each other",
            )
        } else if !solid.is_disjoint(&layers_of(&[Cell::Goal, Cell::Floor])) {
            Some(
                "this game's goal or floor is on the collision layer of the boxes, so it blocks them",
            )
        } else {
            None
        }
    }

    /// Takes a line that is not blank. False if it makes the game other than Sokoban.
    pub fn take(&mut self, section: Section, line: &str) -> bool {
        match section {
            Section::Prelude => {
                self.is_case_sensitive |= line.eq_ignore_ascii_case("case_sensitive")
            }
            Section::Objects => self.take_object(line),
            Section::Legend => self.take_definition(line),
            Section::Rules => return self.take_rule(line),
            Section::WinConditions => return self.take_condition(line),
            Section::CollisionLayers => self.take_layer(line),
            Section::Sounds | Section::Levels => {}
        }
        true
    }

    fn take_object(&mut self, line: &str) {
        // An object may be called `1`.
        let is_sprite = line.len() > 2
            && line
                .bytes()
                .all(|byte| byte == b'.' || byte.is_ascii_digit());
        self.expected = match self.expected {
            Expected::Colours => Expected::SpriteOrName,
            Expected::SpriteOrName if is_sprite => Expected::SpriteOrName,
            Expected::Name | Expected::SpriteOrName => {
                let (object, mut names) = (self.meanings.len(), line.split_whitespace());
                let name = names.next().unwrap_or(line);
                self.define(name, Meaning::Object);
                cell_named(name).inspect(|&cell| self.assign(name, cell));
                names.for_each(|alias| self.define(alias, Meaning::Names(vec![object])));
                Expected::Colours
            }
        };
    }

    /// `@ = Crate and Target`, `Wall = Brick or Hedge`, or `P = Player`.
    fn take_definition(&mut self, line: &str) {
        let Some((at, _)) = line.match_indices('=').find(|&(at, _)| at > 0) else {
            return;
        };
        let (name, parts) = (line[..at].trim(), || line[at + 1..].split_whitespace());
        let known = |part| self.names.get(&self.key(part)).copied();
        let known = parts().step_by(2).filter_map(known).collect();
        self.define(name, Meaning::Names(known));
        let is_stack = parts().any(|word| word.eq_ignore_ascii_case("and"));
        if let Some(cell) = cell_named(name).filter(|_| !is_stack) {
            self.assign(name, cell);
        }
    }

    fn take_layer(&mut self, line: &str) {
        let names = line.split(|c: char| c == ',' || c.is_whitespace());
        for name in names.filter(|name| !name.is_empty()) {
            for object in self.objects_of(name) {
                self.layers.0.insert(object, self.layers.1);
            }
        }
        self.layers.1 += 1;
    }

    fn take_rule(&mut self, line: &str) -> bool {
        let rule = line.split_whitespace().collect::<String>().to_lowercase();
        let Some(name) = pushed(&rule) else {
            // A rule that only plays sounds or shows a message changes nothing.
            let is_sound = |c: char| c.is_ascii_digit() || "sfx".contains(c);
            return rule.split_once("->").is_some_and(|(_, result)| {
                let (sounds, _) = result.split_once("message").unwrap_or((result, ""));
                !result.is_empty() && sounds.chars().all(is_sound)
            });
        };
        // A second kind of thing to push is not a box of the first kind.
        let is_box = self.is(name, Cell::Box);
        if !is_box && !self.is_cast[Cell::Box as usize] {
            self.assign(name, Cell::Box);
        }
        let is_push = self.is(name, Cell::Box);
        self.has_push |= is_push;
        is_push
    }

    fn take_condition(&mut self, line: &str) -> bool {
        let line = line.to_lowercase();
        self.has_condition = true;
        let ["all", a, "on", b] = Vec::from_iter(line.split_whitespace().take(5))[..] else {
            return false;
        };
        let Some(goal) = [(a, b), (b, a)]
            .into_iter()
            .find_map(|(piece, goal)| self.is(piece, Cell::Box).then_some(goal))
        else {
            return false;
        };
        if !self.is_cast[Cell::Goal as usize] {
            self.assign(goal, Cell::Goal);
        }
        self.is(goal, Cell::Goal)
    }

    /// The square that `glyph` draws. `legend` may name the glyph, or any of its objects.
    pub fn cell(&self, glyph: &str, legend: Option<&Legend>) -> Result<Cell, Stranger<'_>> {
        let given = |symbol: &str| legend?.cell(symbol);
        if let Some(cell) = given(glyph) {
            return Ok(cell);
        }
        let objects = Some(self.objects_of(glyph)).filter(|objects| !objects.is_empty());
        objects
            .ok_or(Stranger::Undefined)?
            .iter()
            .try_fold(Cell::Floor, |under, object| {
                let name = &self.meanings[*object].0;
                let cell = given(name).or(self.cells.get(object).copied());
                stack(under, cell.ok_or(Stranger::Object(name))?).ok_or(Stranger::Overlap)
            })
    }
}
