//! Where the player can walk, and which boxes can be moved from there.

use crate::sokoban::Puzzle;
use crate::sokoban::board::lanes::Way;
use crate::sokoban::flood::{Flood, Square};
use crate::{Direction, Point};

/// A box going one square, without the walk that leads to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BoxMove {
    /// Where the box stands before it.
    pub from: Point,
    /// The way that the box goes.
    pub direction: Direction,
}

/// What tells the positions of one level apart, if walking is free: the boxes, and the area that
/// the player is in.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// The first square that the player can reach, then the boxes.
    squares: Box<[u32]>,
}

impl Position {
    /// The position that `puzzle` is in.
    pub fn of(puzzle: &Puzzle) -> Self {
        let squares = [puzzle.first_reachable()]
            .into_iter()
            .chain(puzzle.box_squares());
        Self {
            squares: squares.map(|square| square as u32).collect(),
        }
    }
}

/// The squares that the player can walk to without a push, in reading order.
pub fn reachable(puzzle: &Puzzle) -> Vec<Point> {
    let mut squares = puzzle.reach().reached().to_vec();
    squares.sort_unstable();
    Vec::from_iter(squares.iter().map(|&square| puzzle.point(square as usize)))
}

/// Every push that the player can walk to and make, in order. Some may lose the level.
pub fn pushes(puzzle: &Puzzle) -> Vec<BoxMove> {
    box_moves(puzzle, Way::Push)
}

/// Every pull that the player can walk to and make, in order. A pull undoes a push.
pub fn pulls(puzzle: &Puzzle) -> Vec<BoxMove> {
    box_moves(puzzle, Way::Pull)
}

/// The position after walking to `push` and making it, if it is one of the [`pushes`].
pub fn after_push(puzzle: &Puzzle, push: BoxMove) -> Option<Puzzle> {
    after(puzzle, Way::Push, push)
}

/// The position after walking to `pull` and making it, if it is one of the [`pulls`].
pub fn after_pull(puzzle: &Puzzle, pull: BoxMove) -> Option<Puzzle> {
    after(puzzle, Way::Pull, pull)
}

fn box_moves(puzzle: &Puzzle, way: Way) -> Vec<BoxMove> {
    let reach = puzzle.reach();
    let all = (puzzle.box_squares()).flat_map(|square| Direction::ALL.map(|to| (square, to)));
    all.filter(|&(square, direction)| {
        player_after(puzzle, &reach, way, square, direction).is_some()
    })
    .map(|(square, direction)| BoxMove {
        from: puzzle.point(square),
        direction,
    })
    .collect()
}

fn after(puzzle: &Puzzle, way: Way, BoxMove { from, direction }: BoxMove) -> Option<Puzzle> {
    let square = puzzle
        .square(from)
        .filter(|&square| puzzle.has_box(square))?;
    let player = player_after(puzzle, &puzzle.reach(), way, square, direction)?;
    let mut next = puzzle.clone();
    next.shift(square, puzzle.neighbour(square, direction), player);
    Some(next)
}

/// Where the player is after moving the box on `square`, if that can be done from `reach`.
fn player_after(
    puzzle: &Puzzle,
    reach: &Flood,
    way: Way,
    square: usize,
    direction: Direction,
) -> Option<usize> {
    let is_reached = |square: usize| reach.distance(square as Square).is_some();
    let ahead = puzzle.neighbour(square, direction);
    match way {
        Way::Push => {
            let behind = puzzle.neighbour(square, direction.opposite());
            (is_reached(behind) && puzzle.is_free(ahead)).then_some(square)
        }
        Way::Pull => (is_reached(ahead).then(|| puzzle.neighbour(ahead, direction)))
            .filter(|&beyond| is_reached(beyond)),
    }
}
