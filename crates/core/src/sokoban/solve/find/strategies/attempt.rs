//! The options and the patience of a strategy's attempts.
//!
//! Solving times are heavy-tailed, and every option solves some levels that the others do not.
//! So many varied attempts beat one long one.

use crate::sokoban::board::bits::Bits;

#[derive(Clone, Copy)]
pub struct Attempt {
    number: u64,
    threads: u64,
    picks: u64,
}

impl Attempt {
    /// Threads take the attempts in rotation, so together they make the same ones as one alone.
    pub fn first(thread: usize, threads: usize) -> Self {
        Self {
            number: thread as u64,
            threads: threads as u64,
            picks: 0,
        }
    }

    pub fn next(self) -> Self {
        Self {
            number: self.number + self.threads,
            picks: 0,
            ..self
        }
    }

    pub fn seed(self) -> u64 {
        self.number
    }

    /// One of `options` at random. The very first attempt takes the first, so list the best there.
    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        self.picks += 1;
        let chance = if self.seed() == 0 {
            0
        } else {
            Bits::<1>::EMPTY.digest(self.seed() << 8 | self.picks) >> 32
        };
        options[chance as usize % options.len()]
    }

    /// The work that a search may go without progress: `unit` times Luby's sequence 1, 1, 2, 1,
    /// 1, 2, 4, which spends as much on short attempts as on long ones.
    pub fn patience(self, unit: u64) -> u64 {
        let mut index = self.number + 1;
        while !(index + 1).is_power_of_two() {
            index -= (1 << index.ilog2()) - 1;
        }
        unit * index.div_ceil(2)
    }
}

#[cfg(test)]
mod tests {
    use std::iter::successors;

    use super::*;

    fn patiences(thread: usize, threads: usize) -> impl Iterator<Item = u64> {
        successors(Some(Attempt::first(thread, threads)), |it| Some(it.next()))
            .map(|attempt| attempt.patience(10))
    }

    #[test]
    fn threads_share_lubys_sequence() {
        assert!(patiences(0, 1).take(8).eq([10, 10, 20, 10, 10, 20, 40, 10]));
        assert!(patiences(0, 2).take(4).eq([10, 20, 10, 40]));
        assert!(patiences(1, 2).take(4).eq([10, 10, 20, 10]));
    }
}
