//! What each kind of strategy solves alone, for the example `solver_ledger`.

use super::context::{Context, Finish};
use super::strategies::Kind;
use crate::sokoban::Puzzle;
use crate::sokoban::board::maze::{Maze, Placement};

/// The name of each kind of strategy, and whether it solves `puzzle` alone within `work`.
/// It is empty if the level is too large for them.
pub fn solved_alone(puzzle: &Puzzle, work: u64) -> Vec<(String, bool)> {
    fn on_board<const N: usize>(puzzle: &Puzzle, work: u64) -> Vec<(String, bool)> {
        let maze = Maze::<N>::new(puzzle, Placement::of(puzzle));
        let entry = |kind| (format!("{kind:?}"), solves(&maze, kind, work));
        Kind::ALL.map(entry).into()
    }

    match super::words(puzzle, Placement::of(puzzle)) {
        Some(..=6) => on_board::<6>(puzzle, work),
        Some(..=16) => on_board::<16>(puzzle, work),
        Some(..=64) => on_board::<64>(puzzle, work),
        _ => Vec::new(),
    }
}

fn solves<const N: usize>(maze: &Maze<N>, kind: Kind, work: u64) -> bool {
    let (mut context, mut strategies) = (Context::new(maze), kind.strategies(0, 1));
    while context.work < work {
        for strategy in &mut strategies {
            if let Err(finish) = strategy.run_slice(&mut context) {
                return matches!(finish, Finish::Solved(_));
            }
        }
    }
    false
}
