//! A level's records: the best of its stored solutions, and which loose ones are for it.

use std::str::FromStr;

use pushpack_format::moves::{self, Letters, Notation};
use pushpack_format::{Collection, Level, StoredSolution};
use rustc_hash::FxHashMap;

use super::{Game, Puzzle, Solution, is_credit};
use crate::tiles::Move;

/// How many moves of a solution are indexed. By then nearly all of the wrong levels have refused one.
const OPENING: usize = 128;

/// Which stored solutions a level keeps. It parses from `all`, `best` and `none`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum KeepSolutions {
    /// Every one, and saved games too.
    #[default]
    All,
    /// The shortest that wins by each count, once. A level that cannot be played keeps all.
    Best,
    /// None.
    None,
}

impl KeepSolutions {
    /// The names that it parses from.
    pub const NAMES: [&str; 3] = ["all", "best", "none"];

    /// Takes the others from `level`, and says how many those were.
    pub fn apply(self, level: &mut Level, collection: &Collection) -> usize {
        let count = level.solutions.len();
        match self {
            Self::None => level.solutions.clear(),
            Self::Best if let Ok(puzzle) = Puzzle::from_level(level, collection, None) => {
                let winning = Vec::from_iter(
                    (level.solutions.iter().enumerate())
                        .filter_map(|(index, it)| Some((index, puzzle.read_stored(it).ok()?))),
                );
                let best = puzzle.metrics().map(|metric| {
                    // One that is proved by the other metric is kept anyway, so it spares an equal.
                    let best = (winning.iter())
                        .min_by_key(|(_, it)| (puzzle.rank(it, metric), it.proof.is_none()));
                    best.map(|&(index, _)| index)
                });
                let mut indices = 0..;
                level.solutions.retain(|_| best.contains(&indices.next()));
            }
            Self::All | Self::Best => {}
        }
        count - level.solutions.len()
    }
}

impl FromStr for KeepSolutions {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let index = Self::NAMES.iter().position(|&known| known == name);
        let index = index.ok_or("the solutions to keep are all, best or none")?;
        Ok([Self::All, Self::Best, Self::None][index])
    }
}

/// Many texts of moves, indexed to find those that win a puzzle.
///
/// ```
/// use pushpack_core::play::{Puzzle, SolutionIndex};
/// use pushpack_core::sokoban;
///
/// let index = SolutionIndex::new(vec!["lL", "r", "2r"]);
/// let puzzle = Puzzle::from(sokoban::Puzzle::new(&"6#|#@-$.#|6#".parse()?)?);
/// let won = index.winning(&puzzle);
/// assert_eq!((won.len(), won[0].0, won[0].1.to_string()), (1, 2, "rR".into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct SolutionIndex<'a> {
    texts: Vec<&'a str>,
    sokoban: Vec<Opening>,
    tiles: Vec<Opening>,
}

/// The first moves of a text. In a sorted list, those that begin alike are played together.
#[derive(Debug)]
struct Opening {
    text: usize,
    moves: Vec<Move>,
    /// How many of them the opening before it has too.
    shared: usize,
}

impl<'a> SolutionIndex<'a> {
    /// A text that is no list of moves wins nothing.
    pub fn new(texts: Vec<&'a str>) -> Self {
        Self {
            sokoban: openings(&texts, Notation::sokoban(None)),
            tiles: openings(&texts, Notation::tiles(None, Letters::Tile)),
            texts,
        }
    }

    /// The texts that win `puzzle` and move a box or a tile, by their positions.
    pub fn winning(&self, puzzle: &Puzzle) -> Vec<(usize, Solution)> {
        let openings = match puzzle {
            Puzzle::Sokoban(_) => &self.sokoban,
            Puzzle::Tiles(_) => &self.tiles,
        };
        let (mut game, mut made, mut won) = (Game::from(puzzle.clone()), 0, Vec::new());
        let mut was_refused = false;
        for opening in openings {
            if was_refused && opening.shared > made {
                continue;
            }
            while made > opening.shared && game.undo() {
                made -= 1;
            }
            let rest = opening.moves[made..].iter();
            made += rest.take_while(|&&next| game.attempt(next)).count();
            was_refused = made < opening.moves.len();
            if !was_refused
                && (made == OPENING || game.is_solved())
                && let Ok(solution) = puzzle.read_solution(self.texts[opening.text])
                && solution.length().pushes.unwrap_or(made) > 0
            {
                won.push((opening.text, solution));
            }
        }
        won.sort_by_key(|&(text, _)| text);
        won
    }
}

fn openings(texts: &[&str], notation: Notation<'_>) -> Vec<Opening> {
    let plain = |written| match written {
        moves::Move::Tile(tile) => Some(Move::Tile(tile)),
        other => other.direction().map(Move::Direction),
    };
    let opening = |(text, written): (usize, &&str)| {
        let moves = notation.parse(written).ok()?.take(OPENING);
        Some(Opening {
            text,
            moves: moves.filter_map(plain).collect(),
            shared: 0,
        })
    };
    let rank = |step: &Move| match *step {
        Move::Direction(direction) => (0, direction as u16),
        Move::Tile(tile) => (1, tile),
    };
    let mut openings = Vec::from_iter(texts.iter().enumerate().filter_map(opening));
    openings.sort_by(|a, b| a.moves.iter().map(rank).cmp(b.moves.iter().map(rank)));
    for index in 1..openings.len() {
        let pairs = openings[index - 1].moves.iter().zip(&openings[index].moves);
        openings[index].shared = pairs.take_while(|(a, b)| a == b).count();
    }
    openings
}

impl Puzzle {
    /// Stores each of `found` in `level`: a solution that wins, under the heading and with the notes
    /// that it came with. Moves that the level has are added again only for another finder.
    pub fn attach<'a>(
        &self,
        level: &mut Level,
        found: impl IntoIterator<Item = (Solution, &'a StoredSolution)>,
    ) {
        let replayed = |it: &StoredSolution| Some(self.read_solution(&it.moves).ok()?.to_string());
        let mut held = FxHashMap::<String, Vec<usize>>::default();
        for (index, stored) in level.solutions.iter().enumerate() {
            (replayed(stored).into_iter()).for_each(|it| held.entry(it).or_default().push(index));
        }
        for (solution, given) in found {
            let mut new = self.to_stored(&solution, None);
            new.title = given.title.clone().or(new.title);
            new.notes.clone_from(&given.notes);
            let says_more = !new.notes.is_empty()
                || new.title.as_deref().is_some_and(is_credit)
                || self.read_stored(&new).is_ok_and(|it| it.proof.is_some());
            let same = held.entry(new.moves.clone()).or_default();
            let is_repeated = |&index: &usize| {
                let old = &level.solutions[index];
                !says_more || (&old.title, &old.notes) == (&new.title, &new.notes)
            };
            if !same.iter().any(is_repeated) {
                same.push(level.solutions.len());
                level.solutions.push(new);
            }
        }
    }
}
