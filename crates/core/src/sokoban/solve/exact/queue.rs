//! The open nodes of one side, least rank first.

use std::mem;

use super::space::Cost;

/// A radix heap: no rank may be pushed that is under the last one peeked at.
pub(super) struct Queue {
    least: Cost,
    /// The nodes of rank `least`.
    front: Vec<u32>,
    /// The others, by the highest bit in which their rank differs from `least`.
    bins: [Vec<(Cost, u32)>; Cost::BITS as usize],
    /// Which bins hold something.
    filled: Cost,
    len: usize,
}

impl Default for Queue {
    fn default() -> Self {
        Self {
            least: 0,
            front: Vec::new(),
            bins: [const { Vec::new() }; _],
            filled: 0,
            len: 0,
        }
    }
}

impl Queue {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn memory(&self) -> usize {
        let binned: usize = self.bins.iter().map(Vec::capacity).sum();
        binned * size_of::<(Cost, u32)>() + self.front.capacity() * size_of::<u32>()
    }

    #[inline]
    pub fn push(&mut self, rank: Cost, node: u32) {
        debug_assert!(rank >= self.least, "the bounds are consistent");
        self.len += 1;
        self.file(rank, node);
    }

    #[inline]
    fn file(&mut self, rank: Cost, node: u32) {
        match (rank ^ self.least).checked_ilog2() {
            None => self.front.push(node),
            Some(bit) => {
                self.filled |= 1 << bit;
                self.bins[bit as usize].push((rank, node));
            }
        }
    }

    /// The least rank, and the node that [`pop`](Self::pop) will give.
    #[inline]
    pub fn peek(&mut self) -> Option<(Cost, u32)> {
        if self.front.is_empty() {
            let bit = self.filled.trailing_zeros() as usize;
            let mut bin = mem::take(self.bins.get_mut(bit)?);
            self.filled &= self.filled - 1;
            self.least = bin.iter().map(|&(rank, _)| rank).min()?;
            bin.drain(..).for_each(|(rank, node)| self.file(rank, node));
            self.bins[bit] = bin;
        }
        Some((self.least, *self.front.last()?))
    }

    #[inline]
    pub fn pop(&mut self) -> Option<u32> {
        self.len -= 1;
        self.front.pop()
    }
}
