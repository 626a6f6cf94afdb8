//! Other programs' symbols for the squares of a Sokoban board.

mod board;
mod error;
mod split;
pub(crate) mod squares;
#[cfg(test)]
mod tests;

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use unicode_segmentation::UnicodeSegmentation;

use crate::Cell;
use error::Fault;
pub use error::LegendError;
pub(crate) use split::{Fit, OVERLONG, Token, is_spaced};

/// What a symbol stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    Cell(Cell),
    /// Floor that the player cannot walk to.
    Outside,
}

impl Role {
    const ALL: [Self; 8] = [
        Self::Cell(Cell::Wall),
        Self::Cell(Cell::Floor),
        Self::Cell(Cell::Goal),
        Self::Cell(Cell::Box),
        Self::Cell(Cell::BoxOnGoal),
        Self::Cell(Cell::Player),
        Self::Cell(Cell::PlayerOnGoal),
        Self::Outside,
    ];

    fn name(self) -> &'static str {
        match self {
            Self::Cell(cell) => role_name(cell),
            Self::Outside => "outside",
        }
    }

    fn named(name: &str) -> Option<Self> {
        let name = name.replace(['_', ' '], "-");
        let mut roles = Self::ALL.into_iter();
        roles.find(|role| role.name().eq_ignore_ascii_case(&name))
    }

    /// Whether a board can still be read if the two have one symbol.
    fn may_share(self, other: Self) -> bool {
        use Cell::{Floor, Player, PlayerOnGoal, Wall};
        match (self, other) {
            (Self::Cell(a), Self::Cell(b)) => {
                a == b || (a.min(b), a.max(b)) == (Player, PlayerOnGoal)
            }
            (Self::Cell(cell), Self::Outside) | (Self::Outside, Self::Cell(cell)) => {
                matches!(cell, Floor | Wall)
            }
            (Self::Outside, Self::Outside) => true,
        }
    }
}

/// What a legend calls `cell`.
pub(crate) const fn role_name(cell: Cell) -> &'static str {
    match cell {
        Cell::Floor => "floor",
        Cell::Wall => "wall",
        Cell::Goal => "goal",
        Cell::Box => "box",
        Cell::BoxOnGoal => "box-on-goal",
        Cell::Player => "player",
        Cell::PlayerOnGoal => "player-on-goal",
    }
}

/// The symbols of [`placed`], in the order of [`Cell::ALL`]. No text has them.
const PLACED: [&str; 7] = ["\0-", "\0#", "\0.", "\0$", "\0*", "\0@", "\0+"];

/// The symbol that is `cell` in every legend, for a piece that is put on a grid from elsewhere.
pub(crate) const fn placed(cell: Cell) -> &'static str {
    PLACED[cell as usize]
}

pub(crate) fn is_placed(symbol: &str) -> bool {
    symbol.starts_with('\0')
}

/// The symbols of each preset, in the order of [`Role::ALL`].
const PRESETS: [(&str, [&str; 7]); 7] = [
    ("emoji", ["🧱", "⬜", "🎯", "📦", "✅", "🙂", "😎"]),
    ("envpool", ["0", "1", "2", "4", "3", "5", "6"]),
    ("gym-sokoban", ["0", "1", "2", "4", "3", "5", "5"]),
    ("jumanji", ["1", "0", "2", "4", "6", "3", "5"]),
    ("ragen", ["#", "_", "O", "X", "√", "P", "S"]),
    ("reasoning-gym", ["+", "-", "X", "@", "$", "*", "%"]),
    ("xsb", ["#", " ", ".", "$", "*", "@", "+"]),
];

/// The symbols that another program has for the squares of a Sokoban board.
///
/// It parses from the name of a [preset](Self::presets), from a list of roles such as
/// `wall=1,floor=0,goal=3,box=2,box-on-goal=5,player=4,player-on-goal=6,outside=9`, or from both:
/// `emoji,player=🐱`. A symbol is a character, an emoji, a number or a word. A role may be left out,
/// or given twice, and then its first symbol is the one written. A space is floor unless it is
/// given another role.
///
/// If the player has one symbol on and off a goal, as in gym-sokoban, the player is read as on a
/// goal when there is one goal too few. If floor has a symbol that shows, the edge of a board is a
/// wall wherever the player could reach it.
///
/// ```
/// use pushpack_format::{Cell, Legend, Map};
///
/// let legend: Legend = "jumanji".parse()?;
/// assert_eq!(legend.cell("4"), Some(Cell::Box));
/// let map: Map = "5#|#@$.#|5#".parse().unwrap();
/// assert_eq!(legend.numbers(&map)?[5..10], [1, 3, 4, 2, 1]);
/// assert_eq!(legend.map(5, &[1, 3, 4, 2, 1])?, map);
/// # Ok::<(), pushpack_format::LegendError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Legend {
    entries: Vec<(Role, String)>,
    /// The cells of the symbols that are one ASCII character, as most are.
    ascii: Box<[Option<Cell>; 128]>,
    /// How many graphemes each symbol has, if they all have as many.
    length: Option<usize>,
}

impl Legend {
    /// The names that parse as a whole legend. `envpool` is the numbering of AlignmentResearch's
    /// fork; PyPI's envpool uses `jumanji`'s.
    pub fn presets() -> impl ExactSizeIterator<Item = &'static str> {
        PRESETS.iter().map(|&(name, _)| name)
    }

    /// The usual symbols, and the others that SOK allows.
    pub(crate) fn xsb() -> &'static Self {
        static XSB: LazyLock<Legend> = LazyLock::new(|| {
            "wall=#,floor= ,goal=.,box=$,box-on-goal=*,player=@,player-on-goal=+,\
             floor=-,floor=_,wall=W,box=b,box-on-goal=B,player=p,player-on-goal=P"
                .parse()
                .expect("this is a legend")
        });
        &XSB
    }

    fn new(entries: Vec<(Role, String)>) -> Self {
        let lengths = || {
            entries
                .iter()
                .map(|(_, symbol)| symbol.graphemes(true).count())
        };
        let length = lengths()
            .min()
            .filter(|&least| Some(least) == lengths().max());
        let mut legend = Self {
            entries,
            ascii: Box::new([None; 128]),
            length,
        };
        let cell = |byte: usize| legend.find(char::from(byte as u8).encode_utf8(&mut [0]));
        *legend.ascii = std::array::from_fn(cell);
        legend
    }

    /// The cell that `symbol` stands for. `7.0` is the number `7`, and `Tile.WALL` the word `WALL`.
    #[inline]
    pub fn cell(&self, symbol: &str) -> Option<Cell> {
        match symbol.as_bytes() {
            &[byte] => self.ascii[usize::from(byte)],
            [0, _] => Cell::ALL.into_iter().find(|&cell| placed(cell) == symbol),
            _ => self
                .find(symbol)
                .or_else(|| self.find(&plain_form(symbol)?)),
        }
    }

    fn find(&self, symbol: &str) -> Option<Cell> {
        let roles = self
            .entries
            .iter()
            .filter(|(_, known)| is_same(known, symbol));
        let cell = |&(role, _): &(Role, String)| match role {
            Role::Cell(cell) => cell,
            Role::Outside => Cell::Floor,
        };
        // Of two roles that share a symbol, this picks the wall, and the player off a goal.
        let found = roles
            .map(cell)
            .min_by_key(|&cell| (cell == Cell::Floor, cell));
        found.or_else(|| symbol.trim().is_empty().then_some(Cell::Floor))
    }

    /// What is written for `cell`.
    pub fn symbol(&self, cell: Cell) -> Option<&str> {
        let is_space = cell == Cell::Floor && self.cell(" ") == Some(Cell::Floor);
        self.first(Role::Cell(cell)).or(is_space.then_some(" "))
    }

    fn first(&self, wanted: Role) -> Option<&str> {
        let found = self.entries.iter().find(|&&(role, _)| role == wanted);
        found.map(|(_, symbol)| symbol.as_str())
    }

    /// Whether every symbol is a whole number.
    pub fn is_numeric(&self) -> bool {
        self.entries
            .iter()
            .all(|(_, symbol)| number(symbol).is_some())
    }
}

/// The number that `symbol` is the one way to write.
fn number(symbol: &str) -> Option<i64> {
    symbol
        .parse()
        .ok()
        .filter(|number: &i64| number.to_string() == symbol)
}

/// Editors add and drop the selectors that make a character an emoji or text.
fn is_same(a: &str, b: &str) -> bool {
    let shows = |character: &char| !matches!(character, '\u{fe0e}' | '\u{fe0f}');
    a.chars().filter(shows).eq(b.chars().filter(shows))
}

/// A whole number without its decimals, or a name without its qualifiers.
fn plain_form(symbol: &str) -> Option<String> {
    match symbol.parse::<f64>() {
        Ok(number) => (number.fract() == 0.0).then(|| (number as i64).to_string()),
        Err(_) if symbol.starts_with(char::is_alphabetic) => {
            let (_, name) = symbol.rsplit_once(['.', ':'])?;
            (!name.is_empty()).then(|| name.to_owned())
        }
        Err(_) => None,
    }
}

/// The first item of a legend's text, and the rest. A comma right after `=` is a symbol.
fn first_item(text: &str) -> (&str, Option<&str>) {
    let ends_item = |&(at, _): &(usize, &str)| {
        let is_symbol = text[..at].find('=').is_some_and(|equals| equals + 1 == at);
        !(is_symbol && matches!(text[at + 1..].chars().next(), None | Some(',')))
    };
    match text.match_indices(',').find(ends_item) {
        Some((at, _)) => (&text[..at], Some(&text[at + 1..])),
        None => (text, None),
    }
}

fn entry(name: &str, symbol: &str) -> Result<(Role, String), Fault> {
    let role = Role::named(name.trim()).ok_or_else(|| Fault::Role(name.trim().into()))?;
    let symbol = if symbol.trim().is_empty() {
        symbol
    } else {
        symbol.trim()
    };
    let is_spaces = symbol.bytes().all(|byte| byte == b' ');
    let breaks_row = |c: char| c.is_control() || (c.is_whitespace() && symbol.len() > c.len_utf8());
    if symbol.is_empty() || (!is_spaces && symbol.contains(breaks_row)) {
        return Err(Fault::Symbol(role.name()));
    }
    Ok((role, symbol.into()))
}

fn preset(name: &str) -> Result<impl Iterator<Item = (Role, String)> + use<>, Fault> {
    let found = PRESETS
        .iter()
        .find(|(known, _)| known.eq_ignore_ascii_case(name));
    let (_, symbols) = found.ok_or_else(|| Fault::Preset(name.into()))?;
    Ok(Role::ALL.into_iter().zip(symbols.map(String::from)))
}

impl FromStr for Legend {
    type Err = LegendError;

    fn from_str(text: &str) -> Result<Self, LegendError> {
        let (mut entries, mut presets) = (Vec::<(Role, String)>::new(), Vec::new());
        let mut rest = Some(text);
        while let Some((item, after)) = rest.map(first_item) {
            rest = after;
            match item.split_once('=') {
                Some((name, symbol)) => entries.push(entry(name, symbol)?),
                None if item.trim().is_empty() && !text.replace(',', "").trim().is_empty() => {}
                None => presets.extend(preset(item.trim())?),
            }
        }
        presets.retain(|(_, symbol)| {
            let takes =
                |(role, given): &(Role, String)| *role != Role::Outside && is_same(given, symbol);
            !entries.iter().any(takes)
        });
        entries.append(&mut presets);
        for (index, (role, symbol)) in entries.iter().enumerate() {
            let clashes = |(other, known): &&(Role, String)| {
                is_same(known, symbol) && !role.may_share(*other)
            };
            if let Some((other, _)) = entries[..index].iter().find(clashes) {
                return Err(Fault::Shared(symbol.clone(), other.name(), role.name()).into());
            }
        }
        Ok(Self::new(entries))
    }
}

/// Writes the list of roles.
impl fmt::Display for Legend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (role, symbol)) in self.entries.iter().enumerate() {
            let comma = if index == 0 { "" } else { "," };
            write!(f, "{comma}{}={symbol}", role.name())?;
        }
        Ok(())
    }
}
