//! The open list of a feature-space search: a queue for each cell, and whose turn it is.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::dials::Dial;

/// How good a position looks. Lower is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score {
    pub rank: u64,
    /// The features that it shares with its cell.
    pub cell: u64,
}

pub type CellId = u32;

/// The rank and cell of the best position on a path. Later positions are queued in that cell
/// until they rank better, so only an improvement can make a new cell.
#[derive(Clone, Copy)]
pub struct Standing {
    pub rank: u64,
    pub cell: CellId,
}

struct Cell<E> {
    queue: BinaryHeap<Reverse<E>>,
    /// The turns that it has had, apart from those as the best.
    turns: u32,
    is_waiting: bool,
}

/// The least entry of a cell goes first.
pub struct Frontier<E> {
    cells: Vec<Cell<E>>,
    ids: FxHashMap<u64, CellId>,
    /// Every cell with entries: the fewest turns first, then the newest.
    waiting: BinaryHeap<(Reverse<u32>, CellId)>,
    /// The best rank so far, and its cell.
    best: Option<(u64, CellId)>,
    turn: u32,
    entries: usize,
}

impl<E: Ord> Frontier<E> {
    pub fn new() -> Self {
        Self {
            cells: Vec::new(),
            ids: FxHashMap::default(),
            waiting: BinaryHeap::new(),
            best: None,
            turn: 0,
            entries: 0,
        }
    }

    /// Where a position with `score` competes, given its parent's standing.
    pub fn standing(&mut self, score: Score, inherited: Option<Standing>) -> Standing {
        if let Some(standing) = inherited.filter(|standing| standing.rank <= score.rank) {
            return standing;
        }
        let id = *self.ids.entry(score.cell).or_insert_with(|| {
            self.cells.push(Cell {
                queue: BinaryHeap::new(),
                turns: 0,
                is_waiting: false,
            });
            self.cells.len() as CellId - 1
        });
        if self.best.is_none_or(|(rank, _)| score.rank < rank) {
            self.best = Some((score.rank, id));
        }
        Standing {
            rank: score.rank,
            cell: id,
        }
    }

    pub fn forget_best(&mut self) {
        self.best = None;
    }

    pub fn push(&mut self, id: CellId, entry: E) {
        let cell = &mut self.cells[id as usize];
        cell.queue.push(Reverse(entry));
        if !std::mem::replace(&mut cell.is_waiting, true) {
            self.waiting.push((Reverse(cell.turns), id));
        }
        self.entries += 1;
    }

    /// The cell to serve: mostly that of the best position, and else the one that has had least.
    pub fn next_cell(&mut self) -> Option<CellId> {
        self.turn = (self.turn + 1) % (1 + Dial::TurnsOfBest.get());
        if let Some((_, id)) = self.best
            && self.turn != 0
            && !self.cells[id as usize].queue.is_empty()
        {
            return Some(id);
        }
        loop {
            let (_, id) = self.waiting.pop()?;
            let cell = &mut self.cells[id as usize];
            cell.is_waiting = !cell.queue.is_empty();
            if cell.is_waiting {
                cell.turns += 1;
                self.waiting.push((Reverse(cell.turns), id));
                return Some(id);
            }
        }
    }

    pub fn pop(&mut self, id: CellId) -> Option<E> {
        let Reverse(entry) = self.cells[id as usize].queue.pop()?;
        self.entries -= 1;
        Some(entry)
    }

    pub fn bytes(&self) -> usize {
        self.entries * size_of::<E>() * 3 / 2
    }
}
