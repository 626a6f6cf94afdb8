//! What can be read off one solution, with no search.

use super::distance;
use crate::Point;
use crate::sokoban::{Puzzle, Solution};

/// The lengths of a solution by the usual metrics.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// Steps, pushes included.
    pub moves: usize,
    /// Steps that move a box.
    pub pushes: usize,
    /// Straight runs of one box.
    pub box_lines: usize,
    /// Turns to another box than the one last pushed, the first included.
    pub box_changes: usize,
    /// Pushes beyond the level's [`distance`].
    pub detour: usize,
}

impl Counts {
    /// Counts `solution`, which is for `puzzle`.
    pub fn new(puzzle: &Puzzle, solution: &Solution) -> Self {
        let pushes = solution.pushes();
        let runs = solution.steps().chunk_by(|a, b| a == b);
        let mut last_box = None;
        let is_change = |&(from, to): &(usize, usize)| last_box.replace(to) != Some(from);
        Self {
            moves: solution.moves(),
            pushes,
            box_lines: runs.filter(|run| run[0].push).count(),
            box_changes: box_moves(puzzle, solution).filter(is_change).count(),
            detour: pushes.saturating_sub(distance(puzzle).unwrap_or(pushes)),
        }
    }
}

/// The floor that neither the player nor a box ever stands on in `solution`, in reading order.
/// All of it can become wall, and the solution still wins.
pub fn unused_floor(puzzle: &Puzzle, solution: &Solution) -> Vec<Point> {
    let mut is_used: Vec<bool> = puzzle.cells.iter().map(|cell| cell.has_box()).collect();
    is_used[puzzle.player] = true;
    for (player, pushed) in walk(puzzle, solution) {
        is_used[player] = true;
        is_used[pushed.unwrap_or(player)] = true;
    }
    let unused = puzzle.inside_squares().filter(|&square| !is_used[square]);
    unused.map(|square| puzzle.point(square)).collect()
}

/// The boxes within the walls that `solution` never pushes, in reading order.
pub fn idle_boxes(puzzle: &Puzzle, solution: &Solution) -> Vec<Point> {
    let mut is_idle: Vec<bool> = puzzle.cells.iter().map(|cell| cell.has_box()).collect();
    for (from, _) in box_moves(puzzle, solution) {
        is_idle[from] = false;
    }
    let idle = puzzle.inside_squares().filter(|&square| is_idle[square]);
    idle.map(|square| puzzle.point(square)).collect()
}

/// The square that each push takes a box from, and the one that it takes it to.
pub(super) fn box_moves(
    puzzle: &Puzzle,
    solution: &Solution,
) -> impl Iterator<Item = (usize, usize)> {
    walk(puzzle, solution).filter_map(|(player, pushed)| Some((player, pushed?)))
}

/// After each step, the player's square and that of the box that was pushed. A solution for another
/// puzzle ends where it breaks the rules.
fn walk(puzzle: &Puzzle, solution: &Solution) -> impl Iterator<Item = (usize, Option<usize>)> {
    let mut position = puzzle.clone();
    solution.steps().iter().map_while(move |step| {
        let made = position.step(step.direction)?;
        let ahead = position.neighbour(position.player, step.direction);
        Some((position.player, made.push.then_some(ahead)))
    })
}
