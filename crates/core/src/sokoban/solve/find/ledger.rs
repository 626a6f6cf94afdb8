//! What each kind of strategy solves alone, for the example `solver_ledger`.

use super::context::{Context, Finish};
use super::strategies::Kind;
use crate::sokoban::Puzzle;
use crate::sokoban::board::maze::Maze;
use crate::sokoban::board::sizes::on_bitboards;

/// The name of each kind of strategy, and whether it solves `puzzle` alone within `work`.
/// It is empty if the level is too large for them.
pub fn solved_alone(puzzle: &Puzzle, work: u64) -> Vec<(String, bool)> {
    fn on_board<const N: usize>(puzzle: &Puzzle, work: u64) -> Vec<(String, bool)> {
        let maze = Maze::<N>::new(puzzle);
        let entry = |kind| (format!("{kind:?}"), solves(&maze, kind, work));
        Kind::ALL.map(entry).into()
    }

    on_bitboards!(find, super::words(puzzle), |N| on_board::<N>(puzzle, work)).unwrap_or_default()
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
