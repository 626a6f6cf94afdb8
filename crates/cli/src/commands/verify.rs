//! The `verify` command.

use std::io::Write;

use pushpack_core::{Verdict, sokoban, tiles};
use pushpack_format::moves::{self, TileMoves};
use pushpack_format::{ParseError, Place, StoredSolution};
use serde::Serialize;
use serde_json::Value;

use crate::diagnostic::Diagnostic;
use crate::input::{GoalArgs, InputArgs, Item, Puzzle};
use crate::output::Output;
use crate::status::Status;
use crate::terminal::{counted, printable};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// LURD, or for tiles [6,7,11] or L2U [default: every solution stored in the input]
    #[arg(long, value_name = "MOVES")]
    solution: Option<String>,
    /// Print one JSON object a solution
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    goal: GoalArgs,
    #[command(flatten)]
    input: InputArgs,
}

#[derive(Serialize)]
struct Report<'a> {
    level: usize,
    title: Option<&'a str>,
    /// The heading of a stored solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    #[serde(flatten)]
    replay: &'a Replay,
}

/// What came of replaying some moves. The solution and its counts stop before an illegal move.
#[derive(Serialize)]
struct Replay {
    status: &'static str,
    solution: Value,
    /// A tile solution in its other notation.
    #[serde(skip_serializing_if = "Option::is_none")]
    letters: Option<String>,
    moves: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pushes: Option<usize>,
    /// Counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    illegal_move: Option<usize>,
    /// Why the moves do not win.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let given = args.solution.as_deref().map(StoredSolution::new);
    let mut levels = args.input.open();
    let mut out = Output::stdout();
    let (mut status, mut met_moves) = (Status::Done, false);
    for item in &mut levels {
        let solutions = given
            .as_ref()
            .map_or(&*item.level.solutions, std::slice::from_ref);
        if solutions.is_empty() {
            continue;
        }
        let Some(puzzle) = item.playable(&args.goal.goal) else {
            status = Status::Error;
            continue;
        };
        for solution in solutions {
            let is_sokoban = matches!(puzzle, Puzzle::Sokoban(_));
            if given.is_none() && is_sokoban && moves::is_reverse_game(&solution.moves) {
                let message = format!("{} is played in reverse, and was skipped", name(solution));
                item.about(Diagnostic::note(message)).emit();
                continue;
            }
            met_moves = true;
            match replay(&puzzle, &solution.moves) {
                Ok(replay) => {
                    status =
                        status.max(replay.reason.as_ref().map_or(Status::Done, |_| Status::No));
                    print(&mut out, &item, solution, &replay, args.json)?;
                }
                Err(error) if given.is_some() => {
                    return Err(Diagnostic::in_text("--solution", &solution.moves, &error).into());
                }
                Err(error) => {
                    unreadable(&item, solution, &error).emit();
                    status = Status::Error;
                }
            }
        }
    }
    let status = status.max(levels.status());
    if !met_moves && status == Status::Done {
        let help = "give one with --solution, or store them with `pushpack solve -o`";
        return Err(Diagnostic::error("the input has no solution to replay")
            .help(help)
            .into());
    }
    Ok(status)
}

fn name(solution: &StoredSolution) -> String {
    let title = solution.title.as_ref();
    title.map_or("a stored solution".to_owned(), |title| {
        format!("\"{title}\"")
    })
}

fn unreadable(item: &Item, solution: &StoredSolution, error: &ParseError) -> Diagnostic {
    let Place {
        column, excerpt, ..
    } = Place::new(&solution.moves, error.offset());
    let message = format!("in {}, at character {column}: {error}", name(solution));
    item.about(Diagnostic::error(message))
        .help(format!("look for {excerpt}"))
}

fn print(
    out: &mut Output,
    item: &Item,
    solution: &StoredSolution,
    replay: &Replay,
    json: bool,
) -> anyhow::Result<()> {
    let name = solution.title.as_deref();
    if json {
        let title = item.level.title.as_deref();
        serde_json::to_writer(
            &mut *out,
            &Report {
                level: item.number,
                title,
                name,
                replay,
            },
        )?;
    } else {
        let name = name.map(|name| format!(", {}", printable(name.trim_end_matches(':'))));
        write!(
            out,
            "{}{}: {}",
            item.label(),
            name.unwrap_or_default(),
            replay.summary()
        )?;
    }
    writeln!(out)?;
    Ok(out.flush()?)
}

fn replay(puzzle: &Puzzle, text: &str) -> Result<Replay, ParseError> {
    match puzzle {
        Puzzle::Sokoban(puzzle) => replay_sokoban(puzzle, text),
        Puzzle::Tiles(puzzle) => replay_tiles(puzzle, text),
    }
}

fn replay_sokoban(puzzle: &sokoban::Puzzle, text: &str) -> Result<Replay, ParseError> {
    let directions = moves::parse_lurd(text)?;
    let mut game = sokoban::Game::new(puzzle.clone());
    let verdict = game.replay(directions.iter().copied());
    let (map, player) = (game.position().to_map(), game.position().player());
    let reason = match verdict {
        Verdict::Solved => None,
        Verdict::Unfinished => {
            let loose = map
                .cells()
                .iter()
                .filter(|cell| cell.has_box() && !cell.is_goal());
            Some(format!("{} not on a goal", counted(loose.count(), "box")))
        }
        Verdict::Illegal { index } => {
            let (dx, dy) = directions[index].delta();
            let mut ahead = player;
            ahead.x = ahead.x.wrapping_add_signed(dx);
            ahead.y = ahead.y.wrapping_add_signed(dy);
            let obstacle = match map.get(ahead) {
                Some(cell) if cell.has_box() => "pushes a box that is blocked",
                _ => "walks into a wall",
            };
            let (letter, row, column) = (directions[index].letter(), player.y + 1, player.x + 1);
            Some(format!(
                "{letter} from row {row}, column {column} {obstacle}"
            ))
        }
    };
    let solution = moves::lurd(game.history()).into();
    Ok(Replay {
        pushes: Some(game.pushes()),
        ..Replay::new(verdict, solution, game.moves(), reason)
    })
}

fn replay_tiles(puzzle: &tiles::Puzzle, text: &str) -> Result<Replay, ParseError> {
    let given: TileMoves = text.parse()?;
    let mut game = tiles::Game::new(puzzle.clone());
    let verdict = match &given {
        TileMoves::Tiles(tiles) => game.replay(tiles.iter().copied()),
        TileMoves::Slides(slides) => game.replay(slides.iter().copied()),
    };
    let reason = match (verdict, &given) {
        (Verdict::Solved, _) => None,
        (Verdict::Unfinished, _) => {
            let places = game.position().tiles().iter().zip(game.position().goal());
            let astray = places.filter(|&(&tile, &wanted)| tile != wanted && tile != 0);
            Some(format!("{} out of place", counted(astray.count(), "tile")))
        }
        (Verdict::Illegal { index }, TileMoves::Tiles(tiles)) => {
            Some(format!("tile {} is not next to the blank", tiles[index]))
        }
        (Verdict::Illegal { index }, TileMoves::Slides(slides)) => {
            let letter = slides[index].letter().to_ascii_uppercase();
            Some(format!(
                "no tile can go {letter}; a letter names the tile's way, not the blank's"
            ))
        }
    };
    let slides = game.history().iter();
    let letters = TileMoves::Slides(slides.clone().map(|slide| slide.direction).collect());
    let solution = slides.map(|slide| slide.tile).collect();
    Ok(Replay {
        letters: Some(letters.to_string()),
        ..Replay::new(verdict, solution, game.moves(), reason)
    })
}

impl Replay {
    fn new(verdict: Verdict, solution: Value, moves: usize, reason: Option<String>) -> Self {
        let (status, illegal_move) = match verdict {
            Verdict::Solved => ("solved", None),
            Verdict::Unfinished => ("unfinished", None),
            Verdict::Illegal { index } => ("illegal", Some(index + 1)),
        };
        Self {
            status,
            solution,
            letters: None,
            moves,
            pushes: None,
            illegal_move,
            reason,
        }
    }

    fn summary(&self) -> String {
        let mut length = counted(self.moves, "move");
        length.extend(
            self.pushes
                .map(|pushes| format!(", {}", counted(pushes, "push"))),
        );
        match (&self.reason, self.illegal_move, &self.letters) {
            (Some(reason), Some(number), _) => format!("move {number} is illegal: {reason}"),
            (Some(reason), None, _) => format!("unfinished after {length}: {reason}"),
            (None, _, Some(letters)) if self.moves > 0 => {
                format!("solved in {length}\n  {}\n  {letters}", self.solution)
            }
            (None, ..) => format!("solved in {length}"),
        }
    }
}
