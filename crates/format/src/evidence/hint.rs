//! Working out one legend from all the boards whose symbols are unknown. It is only ever suggested.
//!
//! The counts of all boards say which symbols can be the pieces. Each such cast is then tried with
//! each wall on a few boards, and the symbols that are left take their roles from where they lie.

use std::cmp::Reverse;
use std::sync::LazyLock;

use super::sample::{Cast, Counts, MAX_SYMBOLS, Sample, counts, intern};
use super::sense::counts_fit;
use crate::syntax::legend::squares::{cell_named, flood, is_edge};
use crate::syntax::legend::{is_placed, role_name};
use crate::{Cell, Legend};

/// How many casts are tried, and on about how many squares.
const MAX_CASTS: usize = 200;
const TRIED_SQUARES: usize = 2000;

static PRESETS: LazyLock<Vec<(&str, Legend)>> = LazyLock::new(|| {
    let preset = |name: &'static str| Some((name, name.parse().ok()?));
    Legend::presets().filter_map(preset).collect()
});

/// The boards of an input, in one set of symbols.
struct Survey<'a> {
    symbols: Vec<String>,
    boards: Vec<Surveyed>,
    /// The legend that did not read them, which may be right in part.
    known: Option<&'a Legend>,
    /// Whether the walls are a letter in both cases, which shows that no letter's case counts.
    is_caseless: bool,
}

struct Surveyed {
    width: usize,
    squares: Vec<u8>,
}

#[derive(Clone, Copy)]
struct Reading {
    cast: Cast,
    wall: Option<usize>,
    /// How like levels the boards are in this reading.
    shape: isize,
}

/// What to tell of these boards, which `known`, or else the usual symbols, did not read.
pub(super) fn advice<'a>(
    samples: impl Iterator<Item = &'a Sample> + Clone,
    known: Option<&Legend>,
) -> String {
    let survey = Survey::new(samples.clone(), known);
    let frame = samples.take(1).find_map(Sample::frame);
    survey.advice(frame.is_some()).unwrap_or_else(|| {
        let wall = frame.unwrap_or("..");
        let symbols = survey.symbols[1..].iter().filter(|s| !is_placed(s));
        format!(
            "name them with --symbols 'wall={},floor=..,goal=..,box=..,player=..' (no reading of {} \
             gives one player, and as many boxes as goals)",
            quoted(wall),
            listed(&Vec::from_iter(symbols.map(|symbol| format!("{symbol:?}"))))
        )
    })
}

/// Whether a preset reads `sample` as a level.
pub(super) fn fits_preset(sample: &Sample) -> bool {
    let survey = Survey::new([sample].into_iter(), None);
    let mut presets = PRESETS.iter();
    let is_walled = |preset: &Legend| preset.symbol(Cell::Wall) == sample.frame();
    presets.any(|(_, preset)| {
        is_walled(preset) && !hides_goal(preset) && survey.count_read(preset) > 0
    })
}

impl<'a> Survey<'a> {
    fn new<'b>(
        samples: impl Iterator<Item = &'b Sample> + Clone,
        known: Option<&'a Legend>,
    ) -> Self {
        let mut symbols = vec![String::new()];
        let is_caseless = samples
            .clone()
            .next()
            .is_some_and(Sample::has_walls_in_both_cases);
        let board = |sample: &Sample| {
            let indices = sample.symbols.iter().map(|new| match is_caseless {
                true => intern(&mut symbols, &new.to_ascii_uppercase()),
                false => intern(&mut symbols, new),
            });
            let indices: Vec<u8> = indices.collect::<Option<_>>()?;
            let squares = sample.squares.iter().map(|&old| indices[usize::from(old)]);
            Some(Surveyed {
                width: sample.width,
                squares: squares.collect(),
            })
        };
        let boards = samples.filter_map(board).collect();
        Self {
            symbols,
            boards,
            known,
            is_caseless,
        }
    }

    /// The casts that fit the most boards, if that is most of them.
    fn casts(&self) -> Vec<Cast> {
        let boards: Vec<Counts> = self.boards.iter().map(|b| counts(&b.squares)).collect();
        // A goal that hides under the player would explain any spare box, so a preset must have that.
        let is_known = |cast: &Cast| {
            let player = Some(self.symbols[cast.player].as_str());
            let mut presets = PRESETS.iter().map(|(_, preset)| preset);
            cast.player_on_goal != Some(cast.player)
                || presets.any(|preset| hides_goal(preset) && preset.symbol(Cell::Player) == player)
        };
        let fitted = |cast: Cast| (boards.iter().filter(|b| cast.fits(b)).count(), cast);
        let casts = Vec::from_iter(
            Cast::all(self.symbols.len(), &boards)
                .filter(is_known)
                .map(fitted),
        );
        let most = casts.iter().map(|&(fit, _)| fit).max().unwrap_or(0);
        let best = casts.into_iter().filter(|&(fit, _)| fit == most);
        let mut casts = Vec::from_iter(best.map(|(_, cast)| cast));
        casts.sort_by_cached_key(|&cast| Reverse(self.likeness(&pieces(cast))));
        casts.truncate(if 2 * most > boards.len() {
            MAX_CASTS
        } else {
            0
        });
        casts
    }

    /// Each cast with each symbol for its wall, and with none.
    fn readings(&self) -> Vec<Reading> {
        let mut readings = Vec::new();
        for cast in self.casts() {
            let free = || (1..self.symbols.len()).filter(|&symbol| !cast.has(symbol));
            for wall in std::iter::once(None).chain(free().map(Some)) {
                let mut reading = Reading {
                    cast,
                    wall,
                    shape: 0,
                };
                let shapes = self.tried().map(|board| board.shape(reading));
                reading.shape = shapes.sum::<isize>() / self.tried().count() as isize;
                readings.push(reading);
            }
        }
        readings
    }

    fn tried(&self) -> impl Iterator<Item = &Surveyed> {
        let mut squares = 0;
        self.boards.iter().take_while(move |board| {
            let before = squares;
            squares += board.squares.len();
            before < TRIED_SQUARES
        })
    }

    /// How well these roles suit their symbols, by what games tend to use.
    fn likeness(&self, roles: &[(Cell, usize)]) -> isize {
        let agrees = |legend: &Legend, &(cell, symbol): &(Cell, usize)| {
            legend.cell(&self.symbols[symbol]) == Some(cell)
        };
        let suits = |role @ &(cell, symbol): &(Cell, usize)| {
            let symbol = self.symbols[symbol].as_str();
            let (known, weight) = match self.known {
                _ if is_placed(symbol) => (Legend::xsb(), 100),
                Some(given) => (given, 6),
                None => (Legend::xsb(), 1),
            };
            let is_floor = cell != Cell::Wall && is_usual(symbol, Cell::Floor);
            (if is_usual(symbol, cell) {
                1
            } else {
                -isize::from(is_floor)
            }) + weight * isize::from(agrees(known, role))
                + 10 * isize::from(cell_named(symbol) == Some(cell))
                - 3 * isize::from(cell == Cell::PlayerOnGoal)
        };
        let mut presets = PRESETS.iter();
        let is_preset = presets.any(|(_, preset)| roles.iter().all(|role| agrees(preset, role)));
        roles.iter().map(suits).sum::<isize>() + 4 * isize::from(is_preset)
    }

    /// The roles of the symbols that `reading` leaves open, with `None` for the outside. The
    /// commonest one inside is floor. A symbol that no role is left for gets none.
    fn ground(&self, reading: Reading) -> Vec<(Option<Cell>, usize)> {
        let mut inside = [0_usize; MAX_SYMBOLS];
        for board in &self.boards {
            let reach = board.reach(reading);
            let reached = board.squares.iter().zip(reach).filter(|&(_, is_in)| is_in);
            reached.for_each(|(&symbol, _)| inside[usize::from(symbol)] += 1);
        }
        let is_left = |&symbol: &usize| {
            !reading.cast.has(symbol)
                && reading.wall != Some(symbol)
                && !is_placed(&self.symbols[symbol])
        };
        let mut left = Vec::from_iter((1..self.symbols.len()).filter(is_left));
        left.sort_by_key(|&symbol| Reverse(inside[symbol]));
        let spaces_are_floor = self.tried().all(|board| board.is_closed(reading))
            && left
                .first()
                .is_some_and(|&most| 4 * inside[0] > inside[most]);
        let mut open = [Cell::Floor, Cell::BoxOnGoal][usize::from(spaces_are_floor)..].iter();
        let role = |symbol: usize| {
            let name = self.symbols[symbol].as_str();
            let cell = match inside[symbol] {
                0 if !is_usual(name, Cell::BoxOnGoal) => None,
                _ if open.len() < 2 && is_usual(name, Cell::Floor) => Some(Cell::Floor),
                _ => Some(*open.next()?),
            };
            Some((cell, symbol))
        };
        left.into_iter().filter_map(role).collect()
    }

    /// How many boards `legend` reads with one player, and as many boxes as goals.
    fn count_read(&self, legend: &Legend) -> usize {
        let cells = Vec::from_iter(self.symbols.iter().map(|symbol| legend.cell(symbol)));
        let read = |board: &Surveyed| {
            let squares = board.squares.iter().map(|&s| cells[usize::from(s)]);
            let mut cells: Vec<Cell> = squares.collect::<Option<_>>()?;
            legend.uncover_goal(&mut cells);
            counts_fit(cells.into_iter()).then_some(())
        };
        self.boards.iter().filter_map(read).count()
    }

    /// `None` if no legend reads any board.
    fn advice(&self, is_framed: bool) -> Option<String> {
        let mut readings = self.readings();
        readings.retain(|&reading| !is_framed || self.boards[0].is_closed(reading));
        let score = |reading: &&Reading| reading.shape + self.likeness(&reading.roles());
        // The last of equals wins, so the order is reversed to favour the first.
        let best = *readings.iter().rev().max_by_key(score)?;
        let roles = best.roles().into_iter().map(|(cell, s)| (Some(cell), s));
        let mut roles = Vec::from_iter(roles.chain(self.ground(best)));
        roles.retain(|&(_, symbol)| !is_placed(&self.symbols[symbol]));
        roles.sort_by_key(|&(cell, _)| (cell != Some(Cell::Wall), cell.is_none(), cell));
        let entry = |&(cell, symbol): &(Option<Cell>, usize)| {
            let (role, symbol) = (cell.map_or("outside", role_name), &self.symbols[symbol]);
            match symbol.to_ascii_lowercase() {
                small if self.is_caseless && small != *symbol => {
                    format!("{role}={symbol},{role}={small}")
                }
                _ => format!("{role}={symbol}"),
            }
        };
        let text = Vec::from_iter(roles.iter().map(entry)).join(",");
        let legend: Legend = text
            .parse()
            .ok()
            .filter(|_| !text.contains(char::is_control))?;
        let read = Some(self.count_read(&legend)).filter(|&read| read > 0)?;

        let mut remarks = vec![match self.tried().all(|board| board.is_closed(best)) {
            true => "the frame is wall".to_owned(),
            false => "where there is no frame, the edge is the wall".to_owned(),
        }];
        let is_guess = |role: &&(Cell, usize)| {
            let mut rivals = readings.iter().filter(|other| other.shape >= best.shape);
            !is_placed(&self.symbols[role.1]) && rivals.any(|other| !other.roles().contains(role))
        };
        let sure = best.roles();
        let guesses = Vec::from_iter(sure.iter().filter(is_guess).map(|r| role_name(r.0)));
        remarks.push(match guesses.len() {
            0 => "the rest is a guess from the counts".to_owned(),
            1 => format!("{} is a guess", listed(&guesses)),
            _ => format!("{} are guesses", listed(&guesses)),
        });
        let agrees = |(_, preset): &&(&str, Legend)| {
            let symbols = self.symbols.iter().filter(|symbol| !is_placed(symbol));
            { symbols }.all(|symbol| preset.cell(symbol) == legend.cell(symbol))
                && self.count_read(preset) == read
        };
        let preset = PRESETS.iter().find(agrees);
        remarks.extend(preset.map(|(name, _)| format!("the preset {name} fits")));
        if self.boards.len() > 1 {
            remarks.push(format!("it reads {read} of {} boards", self.boards.len()));
        }
        let (text, remarks) = (quoted(&text), remarks.join("; "));
        Some(format!("try --symbols '{text}' ({remarks})"))
    }
}

/// Whether the player has one symbol on and off a goal.
fn hides_goal(legend: &Legend) -> bool {
    legend.symbol(Cell::Player) == legend.symbol(Cell::PlayerOnGoal)
}

fn pieces(cast: Cast) -> Vec<(Cell, usize)> {
    let mut roles = vec![
        (Cell::Goal, cast.goals),
        (Cell::Box, cast.boxes),
        (Cell::Player, cast.player),
    ];
    roles.extend(cast.player_on_goal.map(|s| (Cell::PlayerOnGoal, s)));
    roles
}

impl Reading {
    fn roles(&self) -> Vec<(Cell, usize)> {
        let walls = self.wall.into_iter().map(|symbol| (Cell::Wall, symbol));
        walls.chain(pieces(self.cast)).collect()
    }
}

impl Surveyed {
    fn symbol(&self, at: usize) -> Option<usize> {
        self.squares.get(at).copied().map(usize::from)
    }

    /// For each square, whether the player could walk to it with no box in the way.
    fn reach(&self, Reading { cast, wall, .. }: Reading) -> Vec<bool> {
        let area = self.squares.len();
        let players = [Some(cast.player), cast.player_on_goal];
        let starts = (0..area).filter(|&at| players.contains(&self.symbol(at)));
        flood(self.width, area, starts.collect(), |at| {
            self.symbol(at) != wall
        })
    }

    fn is_closed(&self, reading: Reading) -> bool {
        let mut reach = self.reach(reading).into_iter().enumerate();
        !reach.any(|(at, is_in)| is_in && is_edge(self.width, self.squares.len(), at))
    }

    /// How like a level it is: closed, with every piece in reach and no box stuck in a corner. Of
    /// nested frames, the innermost is meant.
    fn shape(&self, reading: Reading) -> isize {
        let (width, area, reach) = (self.width, self.squares.len(), self.reach(reading));
        let is_wall = |at| {
            self.symbol(at)
                .is_none_or(|symbol| reading.wall == Some(symbol))
        };
        let is_cornered = |at: usize| {
            let is_at_side = at.is_multiple_of(width) || at % width + 1 == width;
            (is_at_side || is_wall(at - 1) || is_wall(at + 1))
                && (is_wall(at.wrapping_sub(width)) || is_wall(at + width))
        };
        let with = |symbol| (0..area).filter(move |&at| self.symbol(at) == Some(symbol));
        let Cast { boxes, goals, .. } = reading.cast;
        let is_astray = with(boxes).chain(with(goals)).any(|at| !reach[at]);
        let reached = || (0..area).filter(|&at| reach[at]);
        let frame = match reached().any(|at| is_edge(width, area, at)) {
            true => 0,
            false => 30 - (8 * reached().count() / area) as isize,
        };
        frame - 50 * isize::from(is_astray) - 20 * isize::from(with(boxes).any(is_cornered))
    }
}

fn is_usual(symbol: &str, cell: Cell) -> bool {
    let usual = match cell {
        Cell::Wall => "#XxWw1🧱",
        Cell::Floor => "._-0⬜⬛",
        Cell::Goal => ".oOxXgGtTdD🎯",
        Cell::Box => "$*bBcCo📦",
        Cell::BoxOnGoal => "*√✅",
        Cell::Player => "@&pPaAsSmM🙂😀",
        Cell::PlayerOnGoal => "+",
    };
    symbol.chars().count() == 1 && usual.contains(symbol)
}

/// `text` as it stands between a shell's single quotes.
fn quoted(text: &str) -> String {
    text.replace('\'', r"'\''")
}

/// `a`, `a and b`, or `a, b and c`.
fn listed(names: &[impl AsRef<str>]) -> String {
    match Vec::from_iter(names.iter().map(AsRef::as_ref)).as_slice() {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        names => names.concat(),
    }
}
