//! The levels on offer, and the wins so far.

use std::collections::HashMap;

use pushpack_core::play::{Game, Session};
use pushpack_core::tiles;
use pushpack_format::{Level, StoredSolution};

use crate::input::Puzzle;

/// A playable level.
pub struct Card {
    pub level: Level,
    pub start: Puzzle,
}

impl Card {
    /// A random board with the size and goal of `like`.
    pub fn shuffled(like: &tiles::Puzzle, seed: u64) -> Self {
        let puzzle = tiles::shuffle(like, seed).deal();
        Self {
            level: Level::new(puzzle.to_board()),
            start: Puzzle::Tiles(puzzle),
        }
    }

    fn session(&self) -> Session {
        match self.start.clone() {
            Puzzle::Sokoban(puzzle) => puzzle.into(),
            Puzzle::Tiles(puzzle) => puzzle.into(),
        }
    }
}

/// A ring of levels, one of them in play. The others keep their unfinished games.
pub struct Deck {
    cards: Vec<Card>,
    index: usize,
    pub session: Session,
    unfinished: HashMap<usize, Session>,
    seed: u64,
    /// The levels won, each with the solutions played, by the order of their first win.
    wins: Vec<Level>,
    /// Where each card stands in `wins`.
    won: HashMap<usize, usize>,
}

impl Deck {
    /// `None` if there are no cards. `seed` decides the shuffles that follow a tile board.
    pub fn new(cards: Vec<Card>, seed: u64) -> Option<Self> {
        Some(Self {
            session: cards.first()?.session(),
            cards,
            index: 0,
            unfinished: HashMap::new(),
            seed,
            wins: Vec::new(),
            won: HashMap::new(),
        })
    }

    pub fn level(&self) -> &Level {
        &self.cards[self.index].level
    }

    /// The number of the level in play, from 1, and the number of levels.
    pub fn place(&self) -> (usize, usize) {
        (self.index + 1, self.cards.len())
    }

    pub fn was_won(&self) -> bool {
        self.won.contains_key(&self.index)
    }

    /// Goes to the next level. A tile board with none after it gives way to a new shuffle.
    pub fn next(&mut self) {
        let (number, count) = self.place();
        let exhausted = count == 1 || (number == count && self.session.is_won());
        match &self.cards[self.index].start {
            Puzzle::Tiles(puzzle) if exhausted => {
                self.seed = self.seed.wrapping_add(1);
                self.cards[self.index] = Card::shuffled(puzzle, self.seed);
                self.session = self.cards[self.index].session();
                self.won.remove(&self.index);
            }
            _ => self.turn(1),
        }
    }

    pub fn previous(&mut self) {
        self.turn(self.cards.len() - 1);
    }

    fn turn(&mut self, by: usize) {
        if self.session.moves() > 0 && !self.session.is_won() {
            self.unfinished.insert(self.index, self.session.clone());
        }
        self.index = (self.index + by) % self.cards.len();
        let resumed = self.unfinished.remove(&self.index);
        self.session = resumed.unwrap_or_else(|| self.cards[self.index].session());
    }

    /// Keeps the moves of the game in play as a solution of its level.
    pub fn record_win(&mut self) {
        let place = *self.won.entry(self.index).or_insert_with(|| {
            let mut level = self.cards[self.index].level.clone();
            level.solutions.clear();
            self.wins.push(level);
            self.wins.len() - 1
        });
        let mut solution = StoredSolution::new(self.session.transcript());
        solution.title = Some(match self.session.game() {
            Game::Sokoban(game) => format!("Solution {}/{}", game.moves(), game.pushes()),
            Game::Tiles(game) => format!("Solution {}", game.moves()),
        });
        if !self.wins[place].solutions.contains(&solution) {
            self.wins[place].solutions.push(solution);
        }
    }

    pub fn wins(&self) -> &[Level] {
        &self.wins
    }
}
