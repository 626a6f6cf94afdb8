//! Fits the networks of the compact code to level files, and measures them on others.
//!
//! ```text
//! cargo run --release --example fit_compact -- WEIGHTS FILE.. [--hold-out FILE..]
//! ```
//!
//! The weights of a released version never change. This program shows how they were made, and is
//! the starting point for the next version.

// The codec's private modules, built in here so that they can run on fresh weights.
#[allow(dead_code)]
#[path = "../../src/compact/coder.rs"]
mod coder;
#[allow(dead_code)]
#[path = "../../src/compact/sokoban/mod.rs"]
mod sokoban;

mod learner;

use std::collections::HashSet;
use std::error::Error;
use std::fs::{self, File};

use pushpack_format::{Board, Cell, Map, Reader};

use crate::learner::{Learner, Samples, Schedule};
use crate::sokoban::grid::{Grid, ROOM, Turn};
use crate::sokoban::layers::{self, Layer, Summary};
use crate::sokoban::network::Networks;

const USAGE: &str = "usage: fit_compact WEIGHTS FILE.. [--hold-out FILE..]";

/// One larger map would outweigh dozens of the usual size.
const MAX_AREA: usize = 1000;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let mut lists = arguments.splitn(2, |argument| argument == "--hold-out");
    let (output, fitted) = lists.next().and_then(<[_]>::split_first).ok_or(USAGE)?;
    let held_out = lists.next().unwrap_or_default();

    // Collections borrow from each other, so a room counts once, and not at all if it is held out.
    let mut rooms = HashSet::new();
    for path in held_out {
        rooms.extend(read(path)?.iter().map(room));
    }
    let mut maps = Vec::new();
    for path in fitted {
        maps.extend(read(path)?);
    }
    maps.retain(|map| map.cells().len() <= MAX_AREA && rooms.insert(room(map)));
    if maps.is_empty() {
        return Err(format!("no level to fit; {USAGE}").into());
    }
    println!("fitting {} levels", maps.len());
    let weights = fit(&maps);
    fs::write(output, &weights).map_err(|error| format!("{output}: {error}"))?;

    let networks = Networks::new(&weights);
    for path in held_out {
        measure(path, &read(path)?, &networks);
    }
    Ok(())
}

fn read(path: &str) -> Result<Vec<Map>, String> {
    let file = File::open(path).map_err(|error| format!("{path}: {error}"))?;
    let mut maps = Vec::new();
    for entry in Reader::new(file) {
        match entry.map(|entry| entry.level.board) {
            Ok(Board::Sokoban(map)) => maps.push(map),
            Ok(Board::Tiles(_)) => {}
            Err(error) => eprintln!("{path}: {error}"),
        }
    }
    Ok(maps)
}

fn grid(map: &Map) -> Grid {
    Grid::from_cells((map.width(), map.height()), map.cells())
}

/// The shape of the map's room, the same however it is turned.
fn room(map: &Map) -> Option<Vec<(usize, usize)>> {
    let grid = grid(map);
    let shape = |turn| {
        let grid = grid.turned(turn);
        let points: Vec<_> = grid.having(ROOM).iter().map(|&at| grid.point(at)).collect();
        let left = points.iter().map(|&(x, _)| x).min()?;
        let &(_, top) = points.first()?;
        Some(points.iter().map(|(x, y)| (x - left, y - top)).collect())
    };
    Turn::all().filter_map(shape).min()
}

fn fit(maps: &[Map]) -> Vec<u8> {
    let mut samples = Layer::ALL.map(|_| Samples::default());
    for map in maps {
        for turn in Turn::all() {
            let grid = grid(map).turned(turn);
            layers::build(grid.size(), Summary::of(&grid), &mut |layer, at, inputs| {
                let bit = grid.has(at, layer.mark());
                samples[layer as usize].push(inputs, bit);
                bit
            });
        }
    }
    let learn = |layer| {
        let (epochs, decay) = match layer {
            Layer::Room | Layer::Goals => (8, 0.05),
            Layer::Boxes => (6, 0.1),
            Layer::Walls | Layer::Players => (3, 0.2),
        };
        Learner::fit(&samples[layer as usize], Schedule { epochs, decay }).to_bytes()
    };
    Layer::ALL.into_iter().flat_map(learn).collect()
}

fn measure(path: &str, maps: &[Map], networks: &Networks) {
    let mean = |length: &dyn Fn(&Map) -> usize| {
        maps.iter().map(length).sum::<usize>() as f64 / maps.len() as f64
    };
    let url = mean(&|map| Board::from(map.clone()).id().len());
    let compact = mean(&|map| 1 + (sokoban::encode(map, networks).len() * 4).div_ceil(3));
    let (count, ratio) = (maps.len(), url / compact);
    println!("{path}: {count} levels, url {url:.1}, compact {compact:.2}, {ratio:.2}x");
}
