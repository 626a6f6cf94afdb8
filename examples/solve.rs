//! Solves the sample levels of both puzzles, or those of the files named.
//!
//! ```text
//! cargo run --release --example solve
//! ```

use std::error::Error;
use std::fmt::Display;
use std::time::Duration;

use pushpack_core::{Budget, Outcome, sokoban, tiles};
use pushpack_format::{Board, Reader};

const SAMPLES: [&[u8]; 2] = [include_bytes!("sample.sok"), include_bytes!("tiles.txt")];

fn main() -> Result<(), Box<dyn Error>> {
    let mut files: Vec<Vec<u8>> = std::env::args_os()
        .skip(1)
        .map(std::fs::read)
        .collect::<Result<_, _>>()?;
    if files.is_empty() {
        files.extend(SAMPLES.map(Vec::from));
    }
    // A tile solver keeps the tables that it builds, so one serves every board.
    let solver = tiles::Solver::new();
    for entry in files.iter().flat_map(|file| Reader::new(file.as_slice())) {
        let level = entry?.level;
        let name = level.title.unwrap_or_else(|| level.board.id());
        println!("{name:?}: {}", solve(&level.board, &solver)?);
    }
    Ok(())
}

fn solve(board: &Board, solver: &tiles::Solver) -> Result<String, Box<dyn Error>> {
    let budget = Budget::default().time(Duration::from_secs(10));
    Ok(match board {
        Board::Sokoban(map) => {
            let puzzle = sokoban::Puzzle::new(map)?;
            describe(sokoban::solve(
                &puzzle,
                &sokoban::Options::default(),
                &budget,
            ))
        }
        Board::Tiles(board) => {
            let puzzle = tiles::Puzzle::new(board, &tiles::Goal::BlankLast)?;
            describe(solver.solve(&puzzle, &tiles::Options::default(), &budget))
        }
    })
}

fn describe(outcome: Outcome<impl Display>) -> String {
    match outcome {
        Outcome::Solved { solution, .. } => solution.to_string(),
        Outcome::Unsolvable => "unsolvable".to_owned(),
        Outcome::Stopped { limit, .. } => limit.to_string(),
    }
}

#[test]
fn every_sample_is_solved() -> Result<(), Box<dyn Error>> {
    let solver = tiles::Solver::new();
    for entry in SAMPLES.into_iter().flat_map(Reader::new) {
        let answer = solve(&entry?.level.board, &solver)?;
        assert!(!answer.contains([' ', 's']), "{answer}");
    }
    Ok(())
}
