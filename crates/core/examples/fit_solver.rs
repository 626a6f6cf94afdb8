//! Fits the Sokoban solver's guidance to level files, starting from the present one.
//!
//! ```text
//! cargo run --release -p pushpack-core --features fit --example fit_solver -- 4000000 2000 levels.sok
//! ```
//!
//! It gives each level so many nodes, fits the policy to the solutions, and races each group of
//! dials for so many bouts. Then it rewrites `policy/weights.bin` and `dials.rs`. One author in six
//! is held out, to measure both on. The same sources and levels give the same files.

use std::error::Error;
use std::fs::{self, File};
use std::path::Path;

use pushpack_core::sokoban::Puzzle;
use pushpack_core::sokoban::fit::{Dials, Record, fit_policy, in_parallel};
use pushpack_format::{Board, Reader};

const SOURCES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/sokoban/solve/find");
const HELD_OUT_ONE_IN: u32 = 6;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let nodes: u64 = arguments.next().ok_or("give a node count")?.parse()?;
    let bouts: usize = arguments.next().ok_or("give a count of bouts")?.parse()?;
    let mut puzzles = [Vec::new(), Vec::new()];
    for path in arguments {
        for entry in Reader::new(File::open(path)?) {
            let level = entry?.level;
            if let Board::Sokoban(map) = &level.board {
                let is_held_out = is_held_out(level.author.as_deref().unwrap_or_default());
                puzzles[usize::from(is_held_out)].extend(Puzzle::new(map));
            }
        }
    }
    let [fitted, held_out] = puzzles.map(|puzzles| {
        let mut records = in_parallel(&puzzles, |puzzle| Record::new(puzzle.clone(), nodes));
        records.retain(Record::is_solved);
        eprintln!("{} of {} levels solved", records.len(), puzzles.len());
        records
    });
    if fitted.is_empty() || held_out.is_empty() {
        return Err("give solvable levels by more authors".into());
    }

    let (weights, losses) = fit_policy(&fitted, &held_out);
    eprintln!("pushes and pulls: {losses:.3?}");
    fs::write(Path::new(SOURCES).join("policy/weights.bin"), weights)?;

    let mut dials = Dials::default();
    for heat in dials.race(&fitted, &held_out, bouts) {
        eprintln!("{}: {:.2} times as fast", heat.group, heat.gain);
    }
    let path = Path::new(SOURCES).join("dials.rs");
    let source = dials.written_into(&fs::read_to_string(&path)?);
    Ok(fs::write(path, source)?)
}

/// A remix is listed under the authors of its original first, and goes where they go.
fn is_held_out(authors: &str) -> bool {
    let first = authors.split(',').next().unwrap_or_default();
    crc32fast::hash(first.as_bytes()).is_multiple_of(HELD_OUT_ONE_IN)
}
