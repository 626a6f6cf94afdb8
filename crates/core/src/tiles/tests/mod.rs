//! Tests across the module, most of them against plain breadth-first search.

mod multi_tile;
mod rules;
mod solving;
mod tables;

use std::collections::VecDeque;

use pushpack_format::{Direction, TileBoard};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashMap;

use super::{Game, Goal, Puzzle, shuffle};

fn board(width: usize, tiles: &[u16]) -> TileBoard {
    TileBoard::new(width, tiles.to_vec()).unwrap()
}

fn random(width: usize, height: usize, goal: &Goal) -> impl Iterator<Item = Puzzle> + use<> {
    shuffle(&Puzzle::solved(width, height, goal).unwrap(), 1)
}

/// The named goals, and a random one.
fn goals(width: usize, height: usize) -> [Goal; 4] {
    let custom = random(width, height, &Goal::BlankLast)
        .nth(3)
        .unwrap()
        .to_board();
    [
        Goal::BlankLast,
        Goal::BlankFirst,
        Goal::Spiral,
        Goal::Board(custom),
    ]
}

/// A game that has wandered `moves` moves from `start`, never straight back.
pub(super) fn wandered(start: Puzzle, moves: usize, seed: u64) -> Game {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut game = Game::new(start);
    while game.moves() < moves {
        let direction = *Direction::ALL.choose(&mut random).unwrap();
        if game
            .history()
            .last()
            .is_none_or(|last| last.direction != direction.opposite())
        {
            game.slide(direction);
        }
    }
    game
}

/// The distance of every arrangement that can be reached from `goal`. Equal tiles are alike, and
/// moving one for which `counts` is false is free.
fn distances(width: usize, goal: &[u16], counts: fn(u16) -> bool) -> FxHashMap<Vec<u16>, usize> {
    let mut distances = FxHashMap::default();
    let mut queue = VecDeque::from([(goal.to_vec(), 0)]);
    while let Some((tiles, distance)) = queue.pop_front() {
        if distances.contains_key(&tiles) {
            continue;
        }
        let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
        let touches = |cell: usize| {
            (cell % width).abs_diff(blank % width) + (cell / width).abs_diff(blank / width) == 1
        };
        for cell in (0..tiles.len()).filter(|&cell| touches(cell)) {
            let mut moved = tiles.clone();
            moved.swap(blank, cell);
            if counts(tiles[cell]) {
                queue.push_back((moved, distance + 1));
            } else {
                queue.push_front((moved, distance));
            }
        }
        distances.insert(tiles, distance);
    }
    distances
}
