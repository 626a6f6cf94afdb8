//! Small random puzzles, and a plain search to hold the solvers against.

use std::collections::{HashSet, VecDeque};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use pushpack_format::{Cell, Map};

use super::Puzzle;
use crate::Direction;

pub fn puzzle(rows: &str) -> Puzzle {
    Puzzle::new(&rows.parse().unwrap()).unwrap()
}

/// The same `cases` on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1982),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Walled rooms of up to 6 by 5 squares with up to `most_boxes` boxes, solvable or not.
pub fn small_puzzles(most_boxes: usize) -> impl Strategy<Value = Puzzle> {
    (4..=6usize, 4..=5usize, 0..=5usize, 1..=most_boxes)
        .prop_flat_map(|(width, height, walls, boxes)| {
            let order = || Just((0..width * height).collect::<Vec<_>>()).prop_shuffle();
            (Just((width, height, walls, boxes)), order(), order())
        })
        .prop_filter_map(
            "unplayable",
            |((width, height, walls, boxes), pieces, goals)| {
                let (walls, pieces) = pieces.split_at(walls);
                let goals: Vec<_> = goals
                    .into_iter()
                    .filter(|square| !walls.contains(square))
                    .take(boxes)
                    .collect();
                // Most boxes along the edge are dead at once, which tests little.
                let mut pieces = pieces.to_vec();
                let on_edge = |square: usize| {
                    [0, width - 1].contains(&(square % width))
                        || [0, height - 1].contains(&(square / width))
                };
                pieces.sort_by_key(|&square| on_edge(square) && !goals.contains(&square));
                let mut cells = vec![Cell::Wall; (width + 2) * (height + 2)];
                for (index, square) in pieces.iter().enumerate() {
                    let [off_goal, on_goal] = match index {
                        _ if index < boxes => [Cell::Box, Cell::BoxOnGoal],
                        _ if index == boxes => [Cell::Player, Cell::PlayerOnGoal],
                        _ => [Cell::Floor, Cell::Goal],
                    };
                    cells[(square / width + 1) * (width + 2) + square % width + 1] =
                        if goals.contains(square) {
                            on_goal
                        } else {
                            off_goal
                        };
                }
                Puzzle::new(&Map::new(width + 2, cells).ok()?).ok()
            },
        )
}

/// A solution of fewest moves by breadth-first search, with no pruning at all.
pub fn breadth_first(puzzle: &Puzzle) -> Option<Vec<Direction>> {
    let mut seen = HashSet::from([puzzle.cells.clone()]);
    let mut queue = VecDeque::from([(puzzle.clone(), Vec::new())]);
    while let Some((mut position, moves)) = queue.pop_front() {
        if position.is_solved() {
            return Some(moves);
        }
        for direction in Direction::ALL {
            let Some(step) = position.step(direction) else {
                continue;
            };
            if !seen.contains(&position.cells) {
                seen.insert(position.cells.clone());
                queue.push_back((position.clone(), [&moves[..], &[direction]].concat()));
            }
            position.take_back(step);
        }
    }
    None
}
