//! Whether a position shows something that no earlier one with the same features has.
//!
//! This is novelty of width 1, from Nir Lipovetzky and Hector Geffner's *Best-First Width Search*.
//! On a plateau, most positions only combine moves that have been seen apart.

use rustc_hash::FxHashMap;

use crate::sokoban::board::bits::Bits;

#[derive(Default)]
pub struct Novelty<const N: usize> {
    by_cell: FxHashMap<u64, Seen<N>>,
}

/// The squares that have a box in any position so far, and in all of them.
struct Seen<const N: usize> {
    any: Bits<N>,
    all: Bits<N>,
}

impl<const N: usize> Novelty<N> {
    /// Notes a position of `cell`. True if it is the first there to fill some square, or to clear one.
    pub fn note(&mut self, cell: u64, boxes: Bits<N>) -> bool {
        let Seen { any, all } = self.by_cell.entry(cell).or_insert(Seen {
            any: Bits::EMPTY,
            all: boxes,
        });
        let is_new = !(boxes.is_subset(*any) && all.is_subset(boxes));
        (*any, *all) = (*any | boxes, *all & boxes);
        is_new
    }

    pub fn bytes(&self) -> usize {
        self.by_cell.capacity() * size_of::<(u64, Seen<N>)>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mix_of_known_positions_is_not_new() {
        let mut novelty = Novelty::<1>::default();
        let mut note = |cell, boxes: [usize; 2]| novelty.note(cell, Bits::from_iter(boxes));
        assert!(note(0, [1, 5]));
        assert!(note(0, [1, 6]), "it fills 6");
        assert!(note(0, [5, 6]), "it clears 1");
        assert!(note(0, [2, 5]));
        assert!(!note(0, [2, 6]));
        assert!(note(1, [2, 6]), "each cell counts for itself");
    }
}
