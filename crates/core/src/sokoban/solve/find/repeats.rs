//! How often a search has taken a box from or to each square, so that it can try something new.

use std::iter::zip;

use super::dials::Dial;
use super::frontier::CellId;
use super::moves::Move;

/// Squares of different cells may share a count, which only changes an order. Each square of the
/// largest board has counts of its own for the whole search.
const COUNT_BITS: u32 = 13;
const COUNTS: usize = 1 << COUNT_BITS;

pub struct Repeats {
    /// What each doubling of a count adds to a move's price, in the order of [`slots`].
    prices: [u32; 4],
    /// Those of the cells, then those of the whole search.
    counts: Vec<u16>,
}

impl Repeats {
    /// `leaving` and `entering` are the prices within a cell.
    pub fn new(leaving: u32, entering: u32) -> Self {
        let [ever_left, ever_entered] = [Dial::EverLeft, Dial::EverEntered].map(Dial::get);
        Self {
            prices: [leaving, entering, ever_left, ever_entered],
            counts: vec![0; 2 * COUNTS],
        }
    }

    pub fn count(&mut self, cell: CellId, shift: Move) {
        for slot in slots(cell, shift) {
            self.counts[slot] = self.counts[slot].saturating_add(1);
        }
    }

    #[inline]
    pub fn price(&self, cell: CellId, shift: Move) -> u32 {
        let price =
            |(slot, price): (usize, u32)| price * (u32::from(self.counts[slot]) + 1).ilog2();
        zip(slots(cell, shift), self.prices).map(price).sum()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.counts[..])
    }
}

/// The counts of a move's first square and its last: in `cell`, then in the whole search.
#[inline]
fn slots(cell: CellId, shift: Move) -> [usize; 4] {
    let first = (cell.wrapping_mul(0x9E37_79B1) >> (u32::BITS - COUNT_BITS)) as usize;
    let [from, to] = [2 * shift.from, 2 * shift.to + 1].map(usize::from);
    [
        (first + from) % COUNTS,
        (first + to) % COUNTS,
        COUNTS + from,
        COUNTS + to,
    ]
}
