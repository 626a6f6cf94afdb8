//! The nodes that wait to be expanded.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

/// Nodes whose bound is at most the *layer* may go in any order. They wait in a cell for each
/// number of packed boxes. The fullest cell has every other turn, and the rest go round, so that a
/// wrong way of packing cannot take all the work.
#[derive(Default)]
pub struct Open {
    pub layer: u32,
    /// Least rank first, then the newest.
    cells: Vec<BinaryHeap<(Reverse<u32>, u32)>>,
    turns: usize,
    last_cell: usize,
    /// The other nodes, by their bound.
    later: BTreeMap<u32, Vec<u32>>,
}

impl Open {
    pub fn push(&mut self, node: u32, cell: usize, rank: u32) {
        if self.cells.len() <= cell {
            self.cells.resize_with(cell + 1, BinaryHeap::new);
        }
        self.cells[cell].push((Reverse(rank), node));
    }

    pub fn defer(&mut self, node: u32, bound: u32) {
        self.later.entry(bound).or_default().push(node);
    }

    pub fn pop(&mut self) -> Option<u32> {
        while self.cells.last()?.is_empty() {
            self.cells.pop();
        }
        let mut cell = self.cells.len() - 1;
        self.turns += 1;
        if self.turns.is_multiple_of(2) {
            let below = &self.cells[..self.last_cell.min(cell)];
            cell = below
                .iter()
                .rposition(|cell| !cell.is_empty())
                .unwrap_or(cell);
            self.last_cell = cell;
        }
        self.cells[cell].pop().map(|(_, node)| node)
    }

    /// The least bound of the nodes beyond the layer.
    pub fn next_layer(&self) -> Option<u32> {
        self.later.keys().next().copied()
    }

    /// One of the nodes that were put off and are now within the layer.
    pub fn recall(&mut self) -> Option<u32> {
        let mut entry = self
            .later
            .first_entry()
            .filter(|entry| *entry.key() <= self.layer)?;
        let node = entry.get_mut().pop();
        if entry.get().is_empty() {
            entry.remove();
        }
        node
    }

    pub fn bytes(&self) -> usize {
        let cells: usize = self.cells.iter().map(BinaryHeap::capacity).sum();
        let later: usize = self.later.values().map(Vec::capacity).sum();
        (2 * cells + later) * size_of::<u32>()
    }
}
