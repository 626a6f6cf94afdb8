//! How often a search has taken a box from or to each square, so that it can try something new.

use super::frontier::CellId;
use super::moves::Move;

/// Squares of different cells may share a count, which only changes an order.
const COUNT_BITS: u32 = 13;

pub struct Repeats {
    /// What each doubling of a count adds to a move's price: for its first square, and its last.
    prices: [u32; 2],
    counts: Vec<u16>,
}

impl Repeats {
    pub fn new(leaving: u32, entering: u32) -> Self {
        Self {
            prices: [leaving, entering],
            counts: vec![0; 1 << COUNT_BITS],
        }
    }

    pub fn count(&mut self, cell: CellId, shift: Move) {
        for slot in slots(cell, shift) {
            self.counts[slot] = self.counts[slot].saturating_add(1);
        }
    }

    #[inline]
    pub fn price(&self, cell: CellId, shift: Move) -> u32 {
        let [from, to] = slots(cell, shift).map(|slot| (u32::from(self.counts[slot]) + 1).ilog2());
        self.prices[0] * from + self.prices[1] * to
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.counts[..])
    }
}

#[inline]
fn slots(cell: CellId, shift: Move) -> [usize; 2] {
    let first = cell.wrapping_mul(0x9E37_79B1) >> (u32::BITS - COUNT_BITS);
    [2 * shift.from, 2 * shift.to + 1]
        .map(|key| (first as usize + usize::from(key)) % (1 << COUNT_BITS))
}
