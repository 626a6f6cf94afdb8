//! The fewest moves where a line of tiles slides as one.

use std::collections::VecDeque;

use pushpack_format::Direction;
use rustc_hash::FxHashMap;

use super::{goals, random};
use crate::tiles::{Game, Goal, Puzzle, Solver};
use crate::{Budget, Limit, Outcome};

/// The fewest multi-tile moves of every board that can be reached from `goal`.
fn distances(goal: Puzzle) -> FxHashMap<Vec<u16>, usize> {
    let tiles = |puzzle: &Puzzle| puzzle.to_board().tiles().to_vec();
    let mut distances = FxHashMap::from_iter([(tiles(&goal), 0)]);
    let mut queue = VecDeque::from([(goal, 0)]);
    while let Some((puzzle, distance)) = queue.pop_front() {
        for direction in Direction::ALL {
            let mut game = Game::new(puzzle.clone());
            while game.slide(direction).is_some() {
                distances.entry(tiles(game.position())).or_insert_with(|| {
                    queue.push_back((game.position().clone(), distance + 1));
                    distance + 1
                });
            }
        }
    }
    distances
}

#[test]
fn the_count_is_that_of_breadth_first_search_for_every_shape_and_goal() {
    let solver = Solver::new();
    for (width, height) in [(2, 2), (3, 2), (2, 4), (4, 2)] {
        for goal in goals(width, height) {
            let distances = distances(Puzzle::solved(width, height, &goal).unwrap());
            for puzzle in random(width, height, &goal).take(25) {
                let outcome = solver.fewest_multi_tile_moves(&puzzle, &Budget::default());
                let moves = outcome.solution().unwrap().multi_tile_moves();
                assert_eq!(moves, distances[puzzle.to_board().tiles()], "{puzzle:?}");
            }
        }
    }
}

#[test]
fn a_limit_leaves_a_solution_and_a_bound() {
    let puzzle = random(4, 4, &Goal::BlankLast).next().unwrap();
    let outcome = Solver::new().fewest_multi_tile_moves(&puzzle, &Budget::default().nodes(1));
    let Outcome::Stopped {
        limit: Limit::Nodes,
        best: Some(best),
        lower_bound: Some(bound),
    } = outcome
    else {
        panic!("{outcome:?}");
    };
    assert!((1..best.multi_tile_moves()).contains(&bound));
}
