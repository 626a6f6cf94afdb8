//! Move pruning: an automaton that refuses any run of moves for which a shorter run, or an
//! alphabetically earlier one as long, does the same (Taylor and Korf).
//!
//! The first of the shortest solutions holds no such run, so it is never lost.

use rustc_hash::FxHashSet;

use crate::tiles::grid::Shape;
use crate::tiles::pattern::MAX_CELLS;

const NO_RUN: u32 = u32::MAX;

/// States below the number of cells are the starts, one for each place of the blank.
pub struct Automaton {
    /// By state and direction.
    pub next: Vec<[u16; 4]>,
}

/// A run of moves that is allowed.
struct Run {
    /// The run without its last move, and without its first.
    parent: u32,
    tail: u32,
    longer: [u32; 4],
    /// Whether a refusal hangs on all of the run, so that it has to be a state.
    matters: bool,
}

/// What a run does to the board.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Effect {
    start: u8,
    blank: u8,
    cells: [u8; MAX_CELLS],
}

impl Automaton {
    /// In place of a state: the move is off the board, or needless.
    pub const REFUSED: u16 = u16::MAX;

    /// Learns the needless runs of up to `length` moves.
    pub fn new(shape: Shape, length: usize) -> Self {
        let runs = allowed_runs(shape, length);
        let mut states = vec![Self::REFUSED; runs.len()];
        let mut kept = Vec::new();
        for (index, run) in runs.iter().enumerate() {
            states[index] = if run.matters {
                kept.push(run.longer);
                u16::try_from(kept.len() - 1).expect("the runs are short")
            } else {
                states[run.tail as usize]
            };
        }
        let state = |run: u32| states.get(run as usize).copied().unwrap_or(Self::REFUSED);
        Self {
            next: kept.into_iter().map(|longer| longer.map(state)).collect(),
        }
    }
}

/// Breadth first from every cell, so that of runs with one effect the one to keep comes first.
fn allowed_runs(shape: Shape, length: usize) -> Vec<Run> {
    let run = |parent, tail, matters| Run {
        parent,
        tail,
        longer: [NO_RUN; 4],
        matters,
    };
    let mut runs: Vec<Run> = (0..shape.cells() as u32)
        .map(|cell| run(cell, cell, true))
        .collect();
    let cells = std::array::from_fn(|cell| cell as u8);
    let at_rest = |start| Effect {
        start,
        blank: start,
        cells,
    };
    let mut layer: Vec<Effect> = (0..shape.cells() as u8).map(at_rest).collect();
    let mut seen: FxHashSet<Effect> = layer.iter().copied().collect();
    for moves in 0..length {
        let first = runs.len() - layer.len();
        for (index, effect) in (first..).zip(std::mem::take(&mut layer)) {
            for (direction, to) in shape.neighbours(effect.blank.into()) {
                let tail = match moves {
                    0 => to as u32,
                    _ => runs[runs[index].tail as usize].longer[direction as usize],
                };
                if tail == NO_RUN {
                    continue;
                }
                let mut longer = Effect {
                    blank: to as u8,
                    ..effect
                };
                longer.cells.swap(effect.blank.into(), to);
                if seen.insert(longer) {
                    runs[index].longer[direction as usize] = runs.len() as u32;
                    runs.push(run(index as u32, tail, false));
                    layer.push(longer);
                } else {
                    let mut prefix = index;
                    while !std::mem::replace(&mut runs[prefix].matters, true) {
                        prefix = runs[prefix].parent as usize;
                    }
                }
            }
        }
    }
    runs
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tiles::grid::Grid;

    #[test]
    fn pruning_loses_no_position_and_no_depth() {
        let shape = Shape {
            width: 3,
            height: 3,
        };
        let reach = |length| {
            let automaton = Automaton::new(shape, length);
            let mut layer = vec![(Grid::new(shape, (0..9).collect(), 1), 1)];
            let mut seen = FxHashSet::default();
            let mut counts = Vec::new();
            for _ in 0..16 {
                seen.extend(layer.iter().map(|(grid, _)| grid.homes.clone()));
                counts.push(seen.len());
                for (grid, state) in std::mem::take(&mut layer) {
                    for (direction, cell) in shape.neighbours(grid.blank) {
                        let next = automaton.next[state][direction as usize];
                        let mut moved = grid.clone();
                        moved.slide_from(cell);
                        layer.extend((next != Automaton::REFUSED).then_some((moved, next.into())));
                    }
                }
            }
            (counts, layer.len())
        };
        let ((all, many_runs), (pruned, few_runs)) = (reach(2), reach(10));
        assert_eq!(all, pruned);
        assert!(few_runs * 4 < many_runs * 3);
    }
}
