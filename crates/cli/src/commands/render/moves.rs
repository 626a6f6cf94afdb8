//! The moves to show: given, stored with the level, or found.

use std::num::NonZero;
use std::time::Duration;

use pushpack_core::{Budget, Direction, Outcome, Verdict, sokoban, tiles};
use pushpack_format::ParseError;
use pushpack_format::moves::{TileMoves, parse_lurd};

use crate::commands::tables;
use crate::diagnostic::Diagnostic;
use crate::input::{Item, Puzzle};
use crate::status::Status;

const SOKOBAN_TIME: Duration = Duration::from_secs(60);
const TILE_TIME: Duration = Duration::from_secs(1);

/// Legal moves, as the way that the player or a tile goes, and how their replay ended.
pub type Replay = (Vec<Direction>, Verdict);

pub fn replay(puzzle: &Puzzle, text: &str) -> Result<Replay, ParseError> {
    Ok(match puzzle {
        Puzzle::Sokoban(puzzle) => {
            let mut game = sokoban::Game::new(puzzle.clone());
            let verdict = game.replay(parse_lurd(text)?);
            (
                game.history().iter().map(|step| step.direction).collect(),
                verdict,
            )
        }
        Puzzle::Tiles(puzzle) => {
            let mut game = tiles::Game::new(puzzle.clone());
            let verdict = match text.parse()? {
                TileMoves::Tiles(tiles) => game.replay(tiles),
                TileMoves::Slides(slides) => game.replay(slides),
            };
            (
                game.history().iter().map(|slide| slide.direction).collect(),
                verdict,
            )
        }
    })
}

/// The shortest stored solution that wins, or else a new one. Failure is reported here.
pub fn find(item: &Item, puzzle: &Puzzle) -> Result<Vec<Direction>, Status> {
    let stored = item.level.solutions.iter();
    let winning = stored.filter_map(|solution| match replay(puzzle, &solution.moves) {
        Ok((moves, Verdict::Solved)) => Some(moves),
        _ => None,
    });
    if let Some(moves) = winning.min_by_key(Vec::len) {
        return Ok(moves);
    }
    if !item.level.solutions.is_empty() {
        let message = "none of the stored moves win, so the level is solved afresh";
        item.about(Diagnostic::note(message)).emit();
    }
    let threads = std::thread::available_parallelism().map_or(1, NonZero::get);
    let budget = Budget::default().threads(threads);
    match puzzle {
        Puzzle::Sokoban(puzzle) => {
            // A level that starts solved is there to be opened and closed again.
            let mut options = sokoban::Options::default();
            options.circular = puzzle.is_solved();
            let solution = solved(
                item,
                sokoban::solve(puzzle, &options, &budget.time(SOKOBAN_TIME)),
            )?;
            Ok(solution.steps().iter().map(|step| step.direction).collect())
        }
        Puzzle::Tiles(puzzle) => {
            let options = tiles::Options::default();
            let outcome = tables::solver().solve(puzzle, &options, &budget.time(TILE_TIME));
            Ok(solved(item, outcome)?.directions().collect())
        }
    }
}

fn solved<S>(item: &Item, outcome: Outcome<S>) -> Result<S, Status> {
    let (error, status) = match outcome {
        Outcome::Solved { solution, .. } => return Ok(solution),
        Outcome::Unsolvable => (
            Diagnostic::error("there is no solution to animate"),
            Status::No,
        ),
        Outcome::Stopped { limit, .. } => {
            let error = Diagnostic::error(format!("found no solution to animate: {limit}"));
            let help = "give one with --solution, or store one with `pushpack solve -o`";
            (error.help(help), Status::Limit)
        }
    };
    item.about(error).emit();
    Err(status)
}
