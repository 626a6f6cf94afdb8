//! Puts several small numbers together into one byte, which picks a row of a table.

#[derive(Clone, Copy)]
pub struct Cue(pub usize);

impl Cue {
    pub const NEW: Self = Self(0);

    /// Adds a number that is cut down to below `bound`.
    #[inline(always)]
    pub fn number(self, value: usize, bound: usize) -> Self {
        Self(self.0 * bound + value.min(bound - 1))
    }

    #[inline(always)]
    pub fn flag(self, holds: bool) -> Self {
        self.number(holds.into(), 2)
    }

    /// Adds the number of binary digits of `value`.
    #[inline(always)]
    pub fn size(self, value: usize, bound: usize) -> Self {
        self.number((2 * value + 1).ilog2() as usize, bound)
    }

    /// Adds a change of up to `most` either way.
    #[inline(always)]
    pub fn change(self, before: impl Into<i64>, after: impl Into<i64>, most: usize) -> Self {
        let shifted = after.into() - before.into() + most as i64;
        self.number(shifted.max(0) as usize, 2 * most + 1)
    }

    /// Adds the sign and the size of a change.
    #[inline(always)]
    pub fn sized_change(self, before: u32, after: u32, most: usize) -> Self {
        let size = (2 * before.abs_diff(after) + 1).ilog2() as i32;
        self.change(0, if after < before { -size } else { size }, most)
    }

    #[inline(always)]
    pub fn value(self) -> u8 {
        debug_assert!(self.0 < 256);
        self.0 as u8
    }
}
