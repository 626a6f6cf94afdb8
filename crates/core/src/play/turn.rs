//! Turning and mirroring a level with all that depends on its orientation.

use pushpack_format::moves::{turn_lurd, turn_slides};
use pushpack_format::{Board, Collection, Fact, Level, TileBoard, Transform};

use super::{Fault, Puzzle, ReplayOptions};
use crate::Verdict;
use crate::tiles::{self, Goal};

/// A level after [`turn`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turned {
    /// The level.
    pub level: Level,
    /// How many stored solutions were left out, because their moves cannot be read.
    pub dropped_solutions: usize,
}

/// Turns a level of `collection`, playable or not, with its solutions and saved games. Tiles keep
/// their numbers, so their goal turns too.
///
/// ```
/// use pushpack_core::format::{Collection, Level, Map, StoredSolution, Transform};
///
/// let mut level = Level::new("######|#@ $.#|######".parse::<Map>()?);
/// level.solutions.push(StoredSolution::new("rR"));
/// let turned = pushpack_core::play::turn(&level, &Collection::default(), Transform::new(1, false))?;
/// assert_eq!(turned.level.solutions[0].moves, "dD");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the level is for a variant of Sokoban, whose board does not turn as it is written.
pub fn turn(level: &Level, collection: &Collection, transform: Transform) -> Result<Turned, Fault> {
    let mut turned = level.clone();
    if transform != Transform::IDENTITY {
        if let Some(variant) = level.variant(collection) {
            return Err(Fault::Variant(variant));
        }
        turned.board = transform.board(&level.board);
        if let Board::Tiles(board) = &level.board {
            turned.goal = turned_goal(level, board, transform);
        }
        let size = (level.board.width(), level.board.height());
        for fact in level.facts() {
            if let Fact::DeadSquares(mut squares) = fact {
                squares.retain(|square| square.x < size.0 && square.y < size.1);
                (squares.iter_mut()).for_each(|square| *square = transform.point(*square, size));
                squares.sort_unstable();
                turned.set_fact(&Fact::DeadSquares(squares));
            }
        }
        turned.solutions.retain_mut(|stored| {
            let moves = match turned.board {
                Board::Sokoban(_) => turn_lurd(&stored.moves, transform, |letters| {
                    with_capitals(&letters, &turned.board).unwrap_or(letters)
                }),
                Board::Tiles(_) => turn_slides(&stored.moves, transform),
            };
            moves.map(|moves| stored.moves = moves).is_some()
        });
    }
    Ok(Turned {
        dropped_solutions: level.solutions.len() - turned.solutions.len(),
        level: turned,
    })
}

/// What [`Level::goal`] becomes.
pub(crate) fn turned_goal(
    level: &Level,
    board: &TileBoard,
    transform: Transform,
) -> Option<TileBoard> {
    let usual = |board: &TileBoard| {
        let solved = tiles::Puzzle::solved(board.width(), board.height(), &Goal::BlankLast);
        solved.expect("a board has a valid size").to_board()
    };
    let goal = transform.tiles(&level.goal.clone().unwrap_or_else(|| usual(board)));
    let fits = (goal.width(), goal.height()) == transform.size((board.width(), board.height()));
    (!fits || goal != usual(&goal)).then_some(goal)
}

/// `letters` with a capital for each push, if they can be played.
fn with_capitals(letters: &str, board: &Board) -> Option<String> {
    let puzzle = Puzzle::new(board, &Goal::default()).ok()?;
    let replay = puzzle.replay(letters, &ReplayOptions::default()).ok()?;
    let is_legal = !matches!(replay.verdict(), Verdict::Illegal { .. });
    is_legal.then(|| replay.moves().to_string())
}
