//! Uniformly random solvable boards.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Puzzle;

/// Endless random boards with the size and goal of `puzzle`: solvable, never solved, and each
/// such board equally likely. A seed gives the same boards on every platform and in every release.
///
/// ```
/// use pushpack_core::tiles::{Goal, Puzzle, shuffle};
///
/// let fifteen = Puzzle::solved(4, 4, &Goal::BlankLast)?;
/// for puzzle in shuffle(&fifteen, 7).take(3) {
///     assert!(puzzle.is_solvable() && !puzzle.is_solved());
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn shuffle(puzzle: &Puzzle, seed: u64) -> Shuffles {
    let mut key = [0; 32];
    key[..8].copy_from_slice(&seed.to_le_bytes());
    Shuffles {
        puzzle: puzzle.clone(),
        random: ChaCha8Rng::from_seed(key),
    }
}

/// The iterator that [`shuffle`] returns. It never ends.
#[derive(Clone, Debug)]
pub struct Shuffles {
    puzzle: Puzzle,
    random: ChaCha8Rng,
}

impl Shuffles {
    /// The next board.
    pub fn deal(&mut self) -> Puzzle {
        loop {
            let mut tiles = self.puzzle.goal().to_vec();
            for last in (1..tiles.len()).rev() {
                tiles.swap(last, self.below(last as u32 + 1) as usize);
            }
            let puzzle = self.puzzle.rearranged(tiles);
            if !puzzle.is_solved() && puzzle.is_solvable() {
                return puzzle;
            }
        }
    }

    /// Only the ChaCha stream is fixed for good: `rand` may change how it samples a range.
    fn below(&mut self, bound: u32) -> u32 {
        let unbiased = u32::MAX - u32::MAX % bound;
        loop {
            let draw = self.random.next_u32();
            if draw < unbiased {
                return draw % bound;
            }
        }
    }
}

impl Iterator for Shuffles {
    type Item = Puzzle;

    fn next(&mut self) -> Option<Puzzle> {
        Some(self.deal())
    }
}
