//! The squares of a board whose symbols are unknown, and the roles that their counts allow.

use crate::Legend;
use crate::syntax::legend::Token;
use crate::syntax::legend::squares::exterior;

/// A legend's eight roles, the space, and a few spares such as a second kind of wall.
pub(super) const MAX_SYMBOLS: usize = 12;

/// The longest word that may be a symbol.
const MAX_WORD: usize = 32;

/// Larger boards are too costly to try in every reading.
const MAX_SQUARES: usize = 128 * 128;

/// How often each symbol is on a board.
pub(super) type Counts = [usize; MAX_SYMBOLS];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sample {
    pub(super) width: usize,
    /// The distinct symbols. The first is the space, which also fills short rows.
    pub(super) symbols: Vec<String>,
    /// The index in `symbols` of each square.
    pub(super) squares: Vec<u8>,
}

/// The symbols that stand for the pieces. Boxes on goals change no count, and are left open.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Cast {
    pub player: usize,
    /// It may be the player's own symbol, as in gym-sokoban.
    pub player_on_goal: Option<usize>,
    pub boxes: usize,
    pub goals: usize,
}

impl Cast {
    /// Every cast of these many symbols that has one player on most `boards`.
    pub fn all(symbols: usize, boards: &[Counts]) -> impl Iterator<Item = Self> {
        let any = move || 1..symbols;
        let players = any().flat_map(move |player| {
            let on_goal = std::iter::once(None).chain(any().map(Some));
            on_goal.map(move |on_goal| (player, on_goal))
        });
        let is_single = move |&(player, on_goal): &(usize, Option<usize>)| {
            let is_one = |counts: &&Counts| players_in(counts, player, on_goal) == 1;
            2 * boards.iter().filter(is_one).count() > boards.len()
        };
        players
            .filter(is_single)
            .flat_map(move |(player, on_goal)| {
                let free =
                    move || any().filter(move |&other| other != player && Some(other) != on_goal);
                let pairs = free().flat_map(move |boxes| free().map(move |goals| (boxes, goals)));
                let pairs = pairs.filter(|(boxes, goals)| boxes != goals);
                pairs.map(move |(boxes, goals)| Self {
                    player,
                    player_on_goal: on_goal,
                    boxes,
                    goals,
                })
            })
    }

    /// Whether it leaves one player, and as many boxes as goals.
    pub fn fits(self, counts: &Counts) -> bool {
        let (boxes, goals) = (counts[self.boxes], counts[self.goals]);
        let is_balanced = match self.player_on_goal {
            Some(same) if same == self.player => boxes == goals || boxes == goals + 1,
            other => boxes == goals + other.map_or(0, |symbol| counts[symbol]),
        };
        players_in(counts, self.player, self.player_on_goal) == 1 && boxes > 0 && is_balanced
    }

    pub fn has(self, symbol: usize) -> bool {
        [self.player, self.boxes, self.goals].contains(&symbol)
            || self.player_on_goal == Some(symbol)
    }
}

fn players_in(counts: &Counts, player: usize, on_goal: Option<usize>) -> usize {
    let other = on_goal.filter(|&symbol| symbol != player);
    counts[player] + other.map_or(0, |symbol| counts[symbol])
}

/// The index of `symbol`, which is added if it is new and there is room.
pub(super) fn intern(symbols: &mut Vec<String>, symbol: &str) -> Option<u8> {
    let index = symbols.iter().position(|known| known == symbol);
    let is_odd = || symbol.len() > MAX_WORD || symbol.contains(char::is_whitespace);
    if index.is_none() && (symbols.len() == MAX_SYMBOLS || is_odd()) {
        return None;
    }
    symbols.extend(index.is_none().then(|| symbol.to_owned()));
    Some(index.unwrap_or(symbols.len() - 1) as u8)
}

pub(super) fn counts(squares: &[u8]) -> Counts {
    let mut counts = [0; MAX_SYMBOLS];
    for &symbol in squares {
        counts[usize::from(symbol)] += 1;
    }
    counts
}

impl Sample {
    /// `None` if the rows are too many, or have too many symbols, for a hint.
    pub fn new(rows: &[Vec<Token<'_>>]) -> Option<Self> {
        let width = rows.iter().map(Vec::len).max()?;
        if !(1..=MAX_SQUARES).contains(&(width * rows.len())) {
            return None;
        }
        let (mut symbols, mut squares) = (vec![String::new()], Vec::new());
        for (y, row) in rows.iter().enumerate() {
            for token in row {
                squares.push(intern(&mut symbols, token.text.trim())?);
            }
            squares.resize((y + 1) * width, 0);
        }
        Some(Self {
            width,
            symbols,
            squares,
        })
    }

    /// The board of these rows, whether their squares are packed or set apart.
    pub fn of_lines(lines: &[Token<'_>]) -> Option<Self> {
        Self::new(&Legend::split_unknown(lines)?)
    }

    /// The board of these numbers.
    pub fn of_numbers<T: ToString>(width: usize, numbers: &[T]) -> Option<Self> {
        let numbers = Vec::from_iter(numbers.iter().take(MAX_SQUARES + 1).map(T::to_string));
        let tokens = Vec::from_iter(numbers.iter().map(|text| Token { text, offset: 0 }));
        Self::new(&Vec::from_iter(tokens.chunks(width).map(<[_]>::to_vec)))
    }

    /// The symbol that closes two or more others in, as walls do, in either case if it is a letter.
    /// Of nested frames, the innermost is meant.
    pub fn frame(&self) -> Option<&str> {
        let enclosed = |wall: &String, is_any_case: bool| {
            let is_wall = Vec::from_iter(self.symbols.iter().map(|symbol| {
                symbol == wall || (is_any_case && symbol.eq_ignore_ascii_case(wall))
            }));
            let is_open = |at: usize| !is_wall[usize::from(self.squares[at])];
            let exterior = exterior(self.width, self.squares.len(), is_open);
            let mut sides = [[0; MAX_SYMBOLS]; 2];
            for at in (0..self.squares.len()).filter(|&at| is_open(at)) {
                sides[usize::from(exterior[at])][usize::from(self.squares[at])] += 1;
            }
            let kinds = |counts: &[usize]| counts.iter().filter(|&&count| count > 0).count();
            let [inner, outer] = sides;
            (kinds(&inner) > 1 && kinds(&outer[1..]) < 2).then(|| inner.iter().sum::<usize>())
        };
        let frames = self.symbols[1..].iter().filter_map(|wall| {
            let is_twin = |other: &String| other != wall && other.eq_ignore_ascii_case(wall);
            let has_twin = self.symbols.iter().any(is_twin);
            let area = enclosed(wall, false).or_else(|| has_twin.then(|| enclosed(wall, true))?);
            Some((area?, wall.as_str()))
        });
        frames.min().map(|(_, wall)| wall)
    }

    pub(super) fn has_walls_in_both_cases(&self) -> bool {
        let top = self.squares[..self.width]
            .iter()
            .chain(self.squares.iter().step_by(self.width));
        let mut outer = top.map(|&symbol| self.symbols[usize::from(symbol)].as_str());
        let is_twin = |wall: &str, other: &str| other != wall && other.eq_ignore_ascii_case(wall);
        self.frame()
            .is_some_and(|wall| outer.any(|other| is_twin(wall, other)))
    }

    /// Whether some reading has one player, and as many boxes as goals.
    pub fn is_playable(&self) -> bool {
        let boards = [counts(&self.squares)];
        // Three pieces, a wall or a floor, and the space that may not be there.
        self.symbols.len() > 4
            && Cast::all(self.symbols.len(), &boards).any(|cast| cast.fits(&boards[0]))
    }

    /// Whether it is surely a Sokoban level: framed, and playable in some reading. A frame is enough
    /// for numbers, which nobody draws pictures with.
    pub fn is_level(&self) -> bool {
        let frame = self.frame();
        frame.is_some_and(|wall| wall.parse::<f64>().is_ok() || self.is_playable())
    }

    /// Whether it may be a level that has no frame: a full rectangle, playable in some reading, in
    /// which one symbol is as common as floor is.
    pub fn may_be_frameless(&self) -> bool {
        let (counts, area) = (counts(&self.squares), self.squares.len());
        self.width.min(area / self.width) > 2
            && area >= 12
            && counts[0] == 0
            && counts.iter().any(|&count| 3 * count >= area)
            && self.is_playable()
    }
}
