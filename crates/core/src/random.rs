//! Random numbers that are the same on every platform.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Only the ChaCha stream is fixed for good: `rand` may change how it samples a range.
#[derive(Clone, Debug)]
pub(crate) struct Random(ChaCha8Rng);

impl Random {
    /// Different keys give unrelated numbers.
    pub fn new(key: [u64; 4]) -> Self {
        let bytes = key.map(u64::to_le_bytes);
        let seed = std::array::from_fn(|index| bytes[index / 8][index % 8]);
        Self(ChaCha8Rng::from_seed(seed))
    }

    /// A number in `0..bound`, which must fit 32 bits.
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u32;
        let unbiased = u32::MAX - u32::MAX % bound;
        loop {
            let draw = self.0.next_u32();
            if draw < unbiased {
                return (draw % bound) as usize;
            }
        }
    }

    /// A seed for other random numbers.
    pub fn seed(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// One of `choices`, which must not be empty.
    pub fn choose<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}
