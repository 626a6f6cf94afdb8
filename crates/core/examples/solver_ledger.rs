//! Screens the Sokoban solver by node count, so that the figures are the same on any machine.
//!
//! ```text
//! cargo run --release -p pushpack-core --features fit --example solver_ledger -- levels.sok 1000000
//! ```
//!
//! For each family, which is a title less its last word, it prints how many levels the solver
//! solves. Then, of the slow ones among them, how many each kind of strategy solves alone with about
//! twice the nodes that the solver took, and in brackets how many of those no other kind does.

use std::collections::BTreeMap;
use std::env;
use std::error::Error;
use std::fs::File;

use pushpack_core::sokoban::Puzzle;
use pushpack_core::sokoban::fit::{Record, in_parallel};
use pushpack_format::{Board, Reader};

#[derive(Default)]
struct Family {
    levels: usize,
    solved: usize,
    /// By kind of strategy: the levels that it solves, and those that only it solves.
    alone: BTreeMap<String, (usize, usize)>,
}

impl Family {
    fn add(&mut self, record: &Record) {
        self.levels += 1;
        self.solved += usize::from(record.is_solved());
        let alone = Vec::from_iter(record.alone().into_iter().flatten());
        let winners = alone.iter().filter(|(_, wins)| *wins).count();
        for (kind, wins) in alone {
            let (solved, only) = self.alone.entry(kind).or_default();
            *solved += usize::from(wins);
            *only += usize::from(wins && winners == 1);
        }
    }

    fn print(&self, name: &str) {
        print!("{name:?}: {} of {}", self.solved, self.levels);
        for (kind, (solved, only)) in &self.alone {
            print!("\t{kind} {solved} ({only})");
        }
        println!();
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args_os().nth(1).ok_or("name a collection")?;
    let nodes: u64 = env::args().nth(2).ok_or("give a node count")?.parse()?;
    let mut levels = Vec::new();
    for entry in Reader::new(File::open(path)?) {
        let level = entry?.level;
        if let Board::Sokoban(map) = &level.board {
            levels.push((Puzzle::new(map)?, level.title.unwrap_or_default()));
        }
    }
    let records = in_parallel(&levels, |(puzzle, _)| Record::new(puzzle.clone(), nodes));
    let (mut families, mut all) = (BTreeMap::<&str, Family>::new(), Family::default());
    for ((_, title), record) in levels.iter().zip(&records) {
        let name = title.rsplit_once(' ').map_or("", |(name, _)| name);
        families.entry(name).or_default().add(record);
        all.add(record);
    }
    for (name, family) in &families {
        family.print(name);
    }
    all.print("all");
    Ok(())
}
