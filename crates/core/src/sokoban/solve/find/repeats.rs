//! How often each cell has taken a box from or to each square, so that it can try something new.

use super::frontier::CellId;
use super::moves::Move;

/// Squares of different cells may share a count, which only changes an order.
const COUNT_BITS: u32 = 13;
const COUNTS: usize = 1 << COUNT_BITS;

pub struct Repeats {
    /// What each doubling of a count adds to a move's price: for its first square, and its last.
    prices: [u32; 2],
    counts: Box<[u16; COUNTS]>,
}

impl Repeats {
    pub fn new(leaving: u32, entering: u32) -> Self {
        Self {
            prices: [leaving, entering],
            counts: Box::new([0; COUNTS]),
        }
    }

    pub fn count(&mut self, cell: CellId, shift: Move) {
        for slot in slots(cell, shift) {
            self.counts[slot] = self.counts[slot].saturating_add(1);
        }
    }

    #[inline]
    pub fn price(&self, cell: CellId, shift: Move) -> u32 {
        let doublings = |slot: usize| (u32::from(self.counts[slot]) + 1).ilog2();
        let ([from, to], [leaving, entering]) = (slots(cell, shift), self.prices);
        leaving * doublings(from) + entering * doublings(to)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.counts)
    }
}

/// The counts of a move's first square and its last.
#[inline]
fn slots(cell: CellId, shift: Move) -> [usize; 2] {
    let first = (cell.wrapping_mul(0x9E37_79B1) >> (u32::BITS - COUNT_BITS)) as usize;
    let (from, to) = (usize::from(shift.from), usize::from(shift.to));
    [(first + 2 * from) % COUNTS, (first + 2 * to + 1) % COUNTS]
}
