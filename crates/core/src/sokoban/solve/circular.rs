//! Levels that start solved, and have to be opened and closed again.

use std::collections::VecDeque;

use super::find;
use crate::meter::Meter;
use crate::sokoban::{Puzzle, Solution};
use crate::{Direction, Limit};

/// The nodes for each first push in the first round. Every round doubles them.
const FIRST_TURN: u64 = 20_000;

/// Some solution with a push, or `None` if it is proved that there is none.
///
/// No first push leaves the level solved, so each gives an ordinary level. They take turns, since
/// proving one of them lost can be far harder than solving another.
pub(super) fn any_solution(puzzle: &Puzzle, meter: &Meter) -> Result<Option<Solution>, Limit> {
    let mut turns: VecDeque<_> = puzzle
        .box_squares()
        .flat_map(|square| Direction::ALL.map(|direction| (square, direction, FIRST_TURN)))
        .collect();
    let mut end = Ok(None);
    while let Some((square, direction, nodes)) = turns.pop_front() {
        meter.spend(1)?;
        let Some((opening, opened)) = open(puzzle, square, direction) else {
            continue;
        };
        match find::any_solution(&opened, &meter.part(None, Some(nodes))) {
            Ok(Some(rest)) => return Ok(Some(join(puzzle, &opening, &rest))),
            Ok(None) => {}
            Err(Limit::Nodes) => turns.push_back((square, direction, nodes.saturating_mul(2))),
            Err(Limit::Memory) => end = Err(Limit::Memory),
            Err(limit) => return Err(limit),
        }
    }
    end
}

/// The moves that push the box on `square`, and the position after them.
fn open(puzzle: &Puzzle, square: usize, direction: Direction) -> Option<(Vec<Direction>, Puzzle)> {
    let sides = [direction.opposite(), direction].map(|side| puzzle.neighbour(square, side));
    if !sides.iter().all(|&side| puzzle.is_free(side)) {
        return None;
    }
    let mut moves = puzzle.walk(sides[0], &mut puzzle.flood())?;
    moves.push(direction);
    let opened = after(puzzle, &moves);
    Some((moves, opened))
}

/// Lets `improve` work on a solution, without letting it drop every push of a circular one.
pub(super) fn keeping_a_push(
    puzzle: &Puzzle,
    solution: Solution,
    improve: impl FnOnce(&Puzzle, Solution) -> Solution,
) -> Solution {
    let first_push = solution.steps().iter().position(|step| step.push);
    let Some(first_push) = first_push.filter(|_| puzzle.is_solved()) else {
        return improve(puzzle, solution);
    };
    let moves: Vec<Direction> = solution.steps().iter().map(|step| step.direction).collect();
    let (opening, rest) = moves.split_at(first_push + 1);
    let opened = after(puzzle, opening);
    let rest = Solution::new(&opened, rest.iter().copied()).expect("the rest of a solution wins");
    join(puzzle, opening, &improve(&opened, rest))
}

fn after(puzzle: &Puzzle, moves: &[Direction]) -> Puzzle {
    let mut position = puzzle.clone();
    for &direction in moves {
        position.step(direction);
    }
    position
}

fn join(puzzle: &Puzzle, opening: &[Direction], rest: &Solution) -> Solution {
    let rest = rest.steps().iter().map(|step| step.direction);
    Solution::new(puzzle, opening.iter().copied().chain(rest))
        .expect("the rest wins from where the opening ends")
}
