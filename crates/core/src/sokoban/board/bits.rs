//! Sets of squares as bitboards.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Sub, SubAssign};

/// A set of up to `64 * N` squares. `-` is set difference.
#[derive(Clone, Copy, Debug, Hash, Eq)]
#[allow(
    clippy::derived_hash_with_manual_eq,
    reason = "`eq` is the derived one without `memcmp`"
)]
pub(in crate::sokoban) struct Bits<const N: usize>([u64; N]);

impl<const N: usize> Bits<N> {
    pub const EMPTY: Self = Self([0; N]);
    pub const CAPACITY: usize = 64 * N;
    /// Too large for the processor's registers.
    const IS_LARGE: bool = N > 16;

    /// Does `work` on all words. Inlined everywhere, that of the large sets would add megabytes
    /// to the program, and gain nothing.
    #[inline(always)]
    fn on_words<T>(work: impl FnOnce() -> T) -> T {
        #[inline(never)]
        fn outlined<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        if Self::IS_LARGE {
            outlined(work)
        } else {
            work()
        }
    }

    #[inline(always)]
    fn by_word(word: impl Fn(usize) -> u64) -> Self {
        Self::on_words(|| Self(std::array::from_fn(word)))
    }

    #[inline(always)]
    fn are_all_zero(word: impl Fn(usize) -> u64) -> bool {
        Self::on_words(|| (0..N).fold(0, |any, i| any | word(i)) == 0)
    }

    #[inline]
    pub fn single(square: usize) -> Self {
        if Self::IS_LARGE {
            return Self::EMPTY.with(square);
        }
        // Writing one word and then reading them all would stall the load.
        Self::by_word(|i| u64::from(i == square / 64) << (square % 64))
    }

    /// The squares before `end`.
    #[inline]
    pub fn below(end: usize) -> Self {
        Self::by_word(|i| !u64::MAX.unbounded_shl(end.saturating_sub(64 * i) as u32))
    }

    /// False for any square out of range, so neighbours can be asked for without a check.
    #[inline]
    pub fn contains(&self, square: usize) -> bool {
        self.0
            .get(square / 64)
            .is_some_and(|word| word >> (square % 64) & 1 != 0)
    }

    #[inline]
    pub fn insert(&mut self, square: usize) {
        self.0[square / 64] |= 1 << (square % 64);
    }

    #[inline]
    pub fn remove(&mut self, square: usize) {
        self.0[square / 64] &= !(1 << (square % 64));
    }

    #[inline]
    pub fn with(mut self, square: usize) -> Self {
        if Self::IS_LARGE {
            self.insert(square);
            return self;
        }
        self | Self::single(square)
    }

    #[inline]
    pub fn without(mut self, square: usize) -> Self {
        if Self::IS_LARGE {
            self.remove(square);
            return self;
        }
        self - Self::single(square)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        Self::are_all_zero(|i| self.0[i])
    }

    #[inline]
    pub fn intersects(&self, other: Self) -> bool {
        !Self::are_all_zero(|i| self.0[i] & other.0[i])
    }

    #[inline]
    pub fn is_subset(&self, other: Self) -> bool {
        Self::are_all_zero(|i| self.0[i] & !other.0[i])
    }

    /// The squares that are in both sets of some pair. It takes one pass over the words.
    #[inline(always)]
    pub fn in_any_pair(pairs: [(&Self, &Self); 4]) -> Self {
        Self::by_word(|i| pairs.iter().fold(0, |all, (a, b)| all | a.0[i] & b.0[i]))
    }

    #[inline]
    pub fn len(&self) -> usize {
        Self::on_words(|| self.0.iter().map(|word| word.count_ones() as usize).sum())
    }

    #[inline]
    pub fn first(&self) -> Option<usize> {
        let index = Self::on_words(|| self.0.iter().position(|&word| word != 0))?;
        Some(index * 64 + self.0[index].trailing_zeros() as usize)
    }

    /// The squares in rising order.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = usize> {
        let (mut index, mut word) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while word == 0 {
                index += 1;
                word = *self.0.get(index)?;
            }
            let square = index * 64 + word.trailing_zeros() as usize;
            word &= word - 1;
            Some(square)
        })
    }

    /// Every square plus `offset`, which is in `1..64`.
    #[inline]
    pub fn raised(self, offset: usize) -> Self {
        Self::by_word(|i| {
            let carry = if i > 0 {
                self.0[i - 1] >> (64 - offset)
            } else {
                0
            };
            self.0[i] << offset | carry
        })
    }

    /// Every square minus `offset`, which is in `1..64`.
    #[inline]
    pub fn lowered(self, offset: usize) -> Self {
        Self::by_word(|i| {
            let carry = if i + 1 < N {
                self.0[i + 1] << (64 - offset)
            } else {
                0
            };
            self.0[i] >> offset | carry
        })
    }

    /// The squares of `within` that connect to `self`, on a grid with rows of `stride`.
    ///
    /// Each word is filled to the end before the next, which then starts from its spill.
    pub fn flooded(self, within: Self, stride: usize) -> Self {
        let mut filled = (self & within).0;
        let mut seeds = filled;
        let mut index = 0;
        while index < N {
            let (mut word, open) = (std::mem::take(&mut seeds[index]), within.0[index]);
            if word == 0 {
                index += 1;
                continue;
            }
            loop {
                // The carry of an addition runs to the end of a row in one step.
                let rightwards = open.wrapping_add(word) ^ open;
                let grown =
                    word | (rightwards | word >> 1 | word << stride | word >> stride) & open;
                if grown == word {
                    break;
                }
                word = grown;
            }
            filled[index] |= word;
            if index + 1 < N {
                let spill = word >> 63 | word >> (64 - stride);
                seeds[index + 1] |= spill & within.0[index + 1] & !filled[index + 1];
            }
            if index > 0 {
                let spill = word << 63 | word << (64 - stride);
                seeds[index - 1] = spill & within.0[index - 1] & !filled[index - 1];
                index -= usize::from(seeds[index - 1] != 0);
            }
        }
        Self(filled)
    }

    /// One word such that the signature of a subset is a subset of the signature.
    #[inline]
    pub fn signature(&self) -> u64 {
        Self::on_words(|| {
            self.0
                .iter()
                .fold(0, |folded: u64, word| folded.rotate_left(11) | word)
        })
    }

    /// A hash of the set and `salt`, the same on every platform.
    #[inline]
    pub fn digest(&self, salt: u64) -> u64 {
        const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
        let mix = |hash: u64, word: &u64| {
            let product = u128::from(hash ^ word) * u128::from(ODD);
            product as u64 ^ (product >> 64) as u64
        };
        Self::on_words(|| mix(self.0.iter().fold(mix(ODD, &salt), mix), &ODD))
    }
}

impl<const N: usize> PartialEq for Bits<N> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Self::are_all_zero(|i| self.0[i] ^ other.0[i])
    }
}

impl<const N: usize> FromIterator<usize> for Bits<N> {
    fn from_iter<I: IntoIterator<Item = usize>>(squares: I) -> Self {
        let mut set = Self::EMPTY;
        squares.into_iter().for_each(|square| set.insert(square));
        set
    }
}

macro_rules! wordwise {
    ($op:ident::$method:ident, $assign:ident::$assign_method:ident, |$a:ident, $b:ident| $word:expr) => {
        impl<const N: usize> $op for Bits<N> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self::by_word(|i| {
                    let ($a, $b) = (self.0[i], other.0[i]);
                    $word
                })
            }
        }

        impl<const N: usize> $assign for Bits<N> {
            #[inline]
            fn $assign_method(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

wordwise!(BitAnd::bitand, BitAndAssign::bitand_assign, |a, b| a & b);
wordwise!(BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a | b);
wordwise!(BitXor::bitxor, BitXorAssign::bitxor_assign, |a, b| a ^ b);
wordwise!(Sub::sub, SubAssign::sub_assign, |a, b| a & !b);
