//! Moving 24 orders at once.
//!
//! A *block* is the orders that differ only in how the first four tiles are arranged among
//! themselves. A move treats tiles by place and not by name, so it takes a whole block to one
//! other block, and shuffles its bits in one of a few ways.

use rustc_hash::FxHashMap;

use super::order;
use super::zones::members;

/// The orders in a block, which are the low bits of a `u32`.
const BLOCK: usize = 24;
pub const BLOCK_BYTES: usize = BLOCK / 8;

/// The number of blocks for a group of `tiles`.
pub fn blocks(tiles: usize) -> usize {
    order::count(tiles).div_ceil(BLOCK)
}

/// What every move does to the orders of a group.
pub struct Jumps {
    /// By jump and block, the new block and the shuffle.
    targets: Vec<Vec<(u16, u8)>>,
    /// By shuffle, byte of the block and value of that byte, the shuffled bits.
    shuffles: Vec<[[u32; 256]; BLOCK_BYTES]>,
}

impl Jumps {
    pub fn new(tiles: usize) -> Self {
        let mut known = FxHashMap::default();
        let mut shuffles = Vec::new();
        let mut target = |orders: &[u16]| {
            let bit = |index| {
                orders
                    .get(index)
                    .map_or(0, |order| (order % BLOCK as u16) as u8)
            };
            let shuffle = *known
                .entry(std::array::from_fn(bit))
                .or_insert_with_key(|bits| {
                    shuffles.push(tabulate(bits));
                    shuffles.len() as u8 - 1
                });
            (orders[0] / BLOCK as u16, shuffle)
        };
        let tables = order::jump_tables(tiles);
        let targets = tables
            .iter()
            .map(|table| table.chunks(BLOCK).map(&mut target).collect())
            .collect();
        Self { targets, shuffles }
    }

    /// Adds to `row` what `jump` makes of these numbered blocks.
    pub fn apply(&self, jump: usize, blocks: &[(u32, u32)], row: &mut [u32]) {
        let targets = &self.targets[jump][..];
        for &(block, bits) in blocks {
            let (target, shuffle) = targets[block as usize];
            let bytes = self.shuffles[usize::from(shuffle)]
                .iter()
                .zip(bits.to_le_bytes());
            row[usize::from(target)] |=
                bytes.fold(0, |all, (table, byte)| all | table[usize::from(byte)]);
        }
    }
}

fn tabulate(new_bits: &[u8; BLOCK]) -> [[u32; 256]; BLOCK_BYTES] {
    let shuffled = |bits: u64| members(bits).fold(0, |all, bit| all | 1 << new_bits[bit]);
    std::array::from_fn(|byte| std::array::from_fn(|value| shuffled((value as u64) << (8 * byte))))
}
