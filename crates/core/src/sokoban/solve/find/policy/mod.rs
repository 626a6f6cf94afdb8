//! A fitted guess at which move of a position a solution makes.
//!
//! A move is described by cues. Each picks a row of a table, and the rows' sum is the hidden layer
//! of a small network. The example `fit_solver` writes the tables.

mod bearings;
mod cue;
mod describer;
mod situation;
mod survey;

use std::f32::consts::LN_2;

pub use self::describer::{CUES, Describer};
pub use self::situation::{Aim, History, Situation};
use crate::sokoban::board::lanes::Way;
use crate::sokoban::board::maze::Maze;

/// The hidden units. The first half speak for a move, and the others against it.
pub const UNITS: usize = 16;
/// The score that makes a move `e` times as likely.
pub const NAT: u32 = 128;
/// The score that makes it twice as likely.
const BIT: u32 = (NAT as f32 * LN_2).round() as u32;

/// The work of a position, and the number of moves that are one unit of work.
const POSITION_WORK: u64 = 12;
const MOVES_PER_WORK: u64 = 2;

/// By cue and value: what it adds to each unit.
type Table = [[[i8; UNITS]; 256]; CUES];

/// A table for each way. `docs/internals/solver.md` credits the levels that they were fitted to.
static WEIGHTS: &[u8; size_of::<[Table; 2]>()] = include_bytes!("weights.bin");

pub struct Policy<const N: usize> {
    describer: Describer<N>,
    table: &'static Table,
}

impl<const N: usize> Policy<N> {
    pub fn new(maze: &Maze<N>, way: Way, aim: Aim<N>) -> Self {
        Self {
            describer: Describer::new(maze, way, aim),
            table: &bytemuck::cast_slice(WEIGHTS)[way as usize],
        }
    }

    /// Appends a score for each move, of which more is likelier, and gives the work that took.
    pub fn score(
        &mut self,
        maze: &Maze<N>,
        situation: &Situation<N>,
        scores: &mut Vec<i32>,
    ) -> u64 {
        let table = self.table;
        let add = |units: &mut [i16; UNITS], cue: usize, value: u8| {
            for (unit, &weight) in units.iter_mut().zip(&table[cue][usize::from(value)]) {
                *unit += i16::from(weight);
            }
        };
        let active = |units: &[i16]| units.iter().map(|&it| i32::from(it.max(0))).sum::<i32>();
        self.describer.describe(maze, situation, add, |units| {
            let (pro, contra) = units.split_at(UNITS / 2);
            scores.push(active(pro) - active(contra));
        });
        POSITION_WORK + situation.children.len() as u64 / MOVES_PER_WORK
    }
}

/// How unlikely even the move with the `best` of `scores` is, as a score. It is nothing if that move
/// has no rival.
pub fn doubt(scores: &[i32], best: i32) -> u32 {
    const ODDS_OF_BEST: u32 = 256;
    let odds = |&score| ODDS_OF_BEST.unbounded_shr(best.abs_diff(score).div_ceil(BIT));
    let total: u32 = scores.iter().map(odds).sum();
    (NAT as f32 * libm::logf(total as f32 / ODDS_OF_BEST as f32)) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn doubt_grows_with_the_rivals_of_the_best_move() {
        let bits = |scores: &[i32]| (doubt(scores, 500) + BIT / 2) / BIT;
        assert_eq!(bits(&[]), 0);
        assert_eq!(bits(&[500, -9000]), 0);
        assert_eq!(bits(&[500, 411, 411]), 1);
        assert_eq!(bits(&[500; 8]), 3);
    }
}
