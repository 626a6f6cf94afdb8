//! The search for any solution: a portfolio of feature-space searches.
//! See `docs/internals/solver.md`.

mod context;
pub(super) mod deadlock;
mod dials;
mod engine;
mod exchange;
mod features;
#[cfg(feature = "fit")]
pub mod fit;
mod focus;
mod frontier;
mod greedy;
mod guide;
pub(super) mod moves;
mod novelty;
mod parts;
mod patterns;
mod plan;
mod planner;
mod policy;
mod portfolio;
mod repeats;
mod store;
mod strategies;
#[cfg(test)]
mod tests;

use self::context::Finish;
use self::deadlock::Deadlocks;
use self::moves::Position;
use self::parts::Parts;
use self::strategies::Kind;
use crate::Limit;
use crate::meter::Meter;
use crate::sokoban::board::lanes::Way;
use crate::sokoban::board::maze::{Maze, Placement};
use crate::sokoban::board::sizes::on_bitboards;
use crate::sokoban::rules::Push;
use crate::sokoban::{Puzzle, Solution};

/// Matching takes time cubic in the boxes, so levels with more go to the plain search.
const MOST_BOXES: usize = 1000;
/// On a board of more words the plain search goes first, since it ends an easy level with many
/// boxes a hundred times sooner.
const MOST_WORDS_OF_SMALL: usize = 6;
/// The positions that it may then go without a better one, and how many more for each box.
const GREEDY_PATIENCE: usize = 100;
const GREEDY_PATIENCE_PER_BOX: usize = 2;
/// If it stalls with at most this share of the boxes left to place, the direct searches get so much
/// work to go on from there.
const MOST_PERCENT_LEFT: usize = 20;
const WORK_FOR_REST: u64 = 1_000_000;
/// On a board of more words, the deadlock searches would keep a player waiting.
const MOST_WORDS_TO_EXAMINE: usize = 16;

/// Some solution, or `None` if it is proved that there is none.
pub(in crate::sokoban) fn any_solution(
    puzzle: &Puzzle,
    meter: &Meter,
) -> Result<Option<Solution>, Limit> {
    let finish = match try_greedy(puzzle, meter)? {
        Some(finish) => finish,
        None => search(puzzle, None, meter)?,
    };
    Ok(finish.solution(puzzle))
}

/// How a large level that bitboards suit ends, if the plain search does all of it or nearly all.
fn try_greedy(puzzle: &Puzzle, meter: &Meter) -> Result<Option<Finish>, Limit> {
    if puzzle.is_solved() || words(puzzle) <= Some(MOST_WORDS_OF_SMALL) {
        return Ok(None);
    }
    let patience = GREEDY_PATIENCE + GREEDY_PATIENCE_PER_BOX * puzzle.boxes().count();
    let mut pushes = match greedy::run_with_patience(puzzle, meter, patience) {
        Ok(Some(pushes)) => pushes,
        Ok(None) => return Ok(Some(Finish::Unsolvable)),
        Err(_) => return meter.spend(0).map(|()| None),
    };
    let (_, rest) = Push::joined(puzzle, &pushes).expect("searches make only legal pushes");
    if rest.boxes_off_goal() * 100 > puzzle.boxes_off_goal() * MOST_PERCENT_LEFT {
        return Ok(None);
    }
    // The plain search may have spoilt the level, so a failure from here proves nothing.
    match search_by(&rest, Kind::Direct, &meter.part(None, Some(WORK_FOR_REST))) {
        Some(Ok(Finish::Solved(last))) => {
            pushes.extend(last);
            Ok(Some(Finish::Solved(pushes)))
        }
        _ => meter.spend(0).map(|()| None),
    }
}

/// Searches a level, or with `exits` a part of one, in which the player must end on those squares.
fn search(puzzle: &Puzzle, exits: Option<&[usize]>, meter: &Meter) -> Result<Finish, Limit> {
    fn on_board<const N: usize>(
        puzzle: &Puzzle,
        exits: Option<&[usize]>,
        meter: &Meter,
    ) -> Result<Finish, Limit> {
        let mut maze = Maze::<N>::new(puzzle);
        if let Some(exits) = exits {
            maze.exits = exits.iter().map(|&exit| maze.square(exit)).collect();
        }
        let split = || Parts::new(exits.is_none().then_some(puzzle)?, &maze, search);
        portfolio::run(&maze, split, meter)
    }

    if puzzle.is_solved() {
        return Ok(Finish::Solved(Vec::new()));
    }
    on_bitboards!(find, words(puzzle), |N| on_board::<N>(puzzle, exits, meter))
        .unwrap_or_else(|| greedy::run(puzzle, meter))
}

/// Searches with one kind of strategy, if bitboards suit the level.
fn search_by(puzzle: &Puzzle, kind: Kind, meter: &Meter) -> Option<Result<Finish, Limit>> {
    if puzzle.is_solved() {
        return Some(Ok(Finish::Solved(Vec::new())));
    }
    on_bitboards!(find, words(puzzle), |N| {
        portfolio::run_alone(&Maze::<N>::new(puzzle), kind, meter)
    })
}

/// Whether tests of a few milliseconds prove that the position cannot be solved.
/// `false` proves nothing.
pub(crate) fn is_dead(puzzle: &Puzzle) -> bool {
    fn examine<const N: usize>(maze: &Maze<N>) -> bool {
        Deadlocks::new(maze, Way::Push).examine_whole(&Position::roots(maze, Way::Push)[0])
    }

    let words = words(puzzle).filter(|&words| words <= MOST_WORDS_TO_EXAMINE);
    !puzzle.is_solved()
        && on_bitboards!(find, words, |N| examine::<N>(&Maze::new(puzzle)))
            .unwrap_or_else(|| greedy::is_dead(puzzle))
}

/// Some boxes that the deadlock searches prove lost by themselves.
pub(in crate::sokoban) fn lost_boxes(puzzle: &Puzzle) -> Option<Vec<usize>> {
    fn examine<const N: usize>(maze: &Maze<N>) -> Option<Vec<usize>> {
        let start = Position::roots(maze, Way::Push)[0];
        let boxes = Deadlocks::new(maze, Way::Push).lost_boxes(&start)?.iter();
        Some(boxes.map(|square| maze.puzzle_square(square)).collect())
    }

    let words = words(puzzle).filter(|&words| words <= MOST_WORDS_TO_EXAMINE);
    let mut boxes = on_bitboards!(find, words, |N| examine::<N>(&Maze::new(puzzle)))??;
    boxes.sort_unstable();
    Some(boxes)
}

/// Whether it is proved that the boxes cannot all be put on goals, of which there may be more.
pub(in crate::sokoban) fn is_lost_with_spare_goals(puzzle: &Puzzle, meter: &Meter) -> bool {
    !puzzle.is_solved() && matches!(greedy::run(puzzle, meter), Ok(Finish::Unsolvable))
}

/// The size of bitboard that the puzzle needs, if bitboards suit it.
fn words(puzzle: &Puzzle) -> Option<usize> {
    (Placement::of(puzzle).words()).filter(|_| puzzle.boxes().count() <= MOST_BOXES)
}
