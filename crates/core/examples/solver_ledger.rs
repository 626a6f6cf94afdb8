//! Screens the Sokoban solver by node count, so that the figures are the same on any machine.
//!
//! ```text
//! cargo run --release -p pushpack-core --features fit --example solver_ledger -- levels.sok 1000000
//! ```
//!
//! It counts only the slow levels: those that take over a tenth of the nodes. For each family, which
//! is a title less its last word, it prints how many the whole solver solves, how many each kind of
//! strategy solves alone, and in brackets how many of those no other kind does.

use std::collections::BTreeMap;
use std::env;
use std::error::Error;
use std::fs::File;

use pushpack_core::Budget;
use pushpack_core::sokoban::{self, Options, Puzzle};
use pushpack_format::{Board, Reader};

/// A level is slow if it takes more than the nodes divided by this.
const SLOW_DIVISOR: u64 = 10;

#[derive(Default)]
struct Family {
    slow: usize,
    solved: usize,
    /// By kind of strategy: the levels that it solves, and those that only it solves.
    alone: BTreeMap<String, (usize, usize)>,
}

impl Family {
    fn add(&mut self, is_solved: bool, alone: &[(String, bool)]) {
        self.slow += 1;
        self.solved += usize::from(is_solved);
        let winners = alone.iter().filter(|(_, wins)| *wins).count();
        for (kind, wins) in alone {
            let (solved, only) = self.alone.entry(kind.clone()).or_default();
            *solved += usize::from(*wins);
            *only += usize::from(*wins && winners == 1);
        }
    }

    fn print(&self, name: &str) {
        print!("{name:?}: {} of {}", self.solved, self.slow);
        for (kind, (solved, only)) in &self.alone {
            print!("\t{kind} {solved} ({only})");
        }
        println!();
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args_os().nth(1).ok_or("name a collection")?;
    let nodes: u64 = env::args().nth(2).ok_or("give a node count")?.parse()?;
    let (mut families, mut all) = (BTreeMap::<String, Family>::new(), Family::default());
    for entry in Reader::new(File::open(path)?) {
        let level = entry?.level;
        let Board::Sokoban(map) = &level.board else {
            continue;
        };
        let puzzle = Puzzle::new(map)?;
        if is_solved_in(&puzzle, nodes / SLOW_DIVISOR) {
            continue;
        }
        let is_solved = is_solved_in(&puzzle, nodes);
        let alone = sokoban::solved_alone(&puzzle, nodes);
        let title = level.title.unwrap_or_default();
        let name = title.rsplit_once(' ').map_or("", |(name, _)| name);
        for family in [families.entry(name.into()).or_default(), &mut all] {
            family.add(is_solved, &alone);
        }
    }
    for (name, family) in &families {
        family.print(name);
    }
    all.print("all");
    Ok(())
}

fn is_solved_in(puzzle: &Puzzle, nodes: u64) -> bool {
    let budget = Budget::default().threads(1).nodes(nodes);
    let outcome = sokoban::solve(puzzle, &Options::default(), &budget);
    outcome.solution().is_some()
}
