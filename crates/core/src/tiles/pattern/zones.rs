//! Numbering where a group of tiles stands, apart from their order.
//!
//! A *set* is the cells that the group covers, as a bit mask. It cuts the other cells into regions,
//! and a *zone* is a set together with the region that holds the blank.

use std::iter;

use rustc_hash::FxHashMap;

use crate::tiles::grid::Shape;

/// The largest board that has tables.
pub const MAX_CELLS: usize = 36;

/// The zones of all groups of one size on one board: sets by rising mask, and their regions by
/// falling size and then rising mask.
pub struct Zones {
    pub shape: Shape,
    pub tiles: usize,
    /// A set's rank is the sum of what the two halves of its mask look up.
    low_bits: usize,
    low_ranks: Vec<u32>,
    high_ranks: Vec<u32>,
    sets: Vec<Set>,
    /// Rows that give each cell its region. Most sets cut off nothing or a corner, so they share a
    /// few rows, which stay in the cache.
    regions: Vec<u8>,
    count: usize,
}

/// What [`Zones`] knows of one set.
#[derive(Clone, Copy)]
pub struct Set {
    first_zone: u32,
    regions_row: u32,
}

impl Set {
    /// Stands in until a real one is known.
    pub const NONE: Self = Self {
        first_zone: 0,
        regions_row: 0,
    };
}

impl Zones {
    pub fn new(shape: Shape, tiles: usize) -> Self {
        let cells = shape.cells();
        let low_bits = cells / 2;
        let set_count = Self::set_count(shape, tiles);
        let mut zones = Self {
            shape,
            tiles,
            low_bits,
            low_ranks: vec![0; 1 << low_bits],
            high_ranks: vec![0; 1 << (cells - low_bits)],
            sets: Vec::with_capacity(set_count),
            regions: Vec::new(),
            count: 0,
        };
        let flood = Flood::new(shape);
        let mut rows = FxHashMap::default();
        let mut regions = Vec::new();
        let mut last_high = 0;
        for (rank, set) in zones.masks().enumerate() {
            let (high, low) = zones.halves(set);
            if high != last_high {
                zones.high_ranks[high] = rank as u32;
                last_high = high;
            }
            zones.low_ranks[low] = rank as u32 - zones.high_ranks[high];
            flood.ordered_regions(set, &mut regions);
            let cut_off = &regions[1..];
            let regions_row = rows.get(cut_off).copied().unwrap_or_else(|| {
                let row = zones.regions.len() as u32;
                let region_of = |cell| regions.iter().position(|region| region >> cell & 1 == 1);
                zones
                    .regions
                    .extend((0..cells).map(|cell| region_of(cell).unwrap_or(0) as u8));
                rows.insert(cut_off.to_vec(), row);
                row
            });
            zones.sets.push(Set {
                first_zone: zones.count as u32,
                regions_row,
            });
            zones.count += regions.len();
        }
        zones
    }

    /// The number of ways to choose `tiles` cells.
    pub fn set_count(shape: Shape, tiles: usize) -> usize {
        choose(shape.cells(), tiles)
    }

    /// About the number of zones, from an even sample of the sets.
    pub fn estimate(shape: Shape, tiles: usize) -> u64 {
        const SAMPLES: usize = 256;
        let sets = Self::set_count(shape, tiles);
        let regions = |sample| {
            let rank = (sets as u64 * sample as u64 / SAMPLES as u64) as usize;
            Flood::new(shape)
                .regions(set_with_rank(rank, shape.cells(), tiles))
                .count()
        };
        sets as u64 * (0..SAMPLES).map(regions).sum::<usize>() as u64 / SAMPLES as u64
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn zone(&self, set: u64, blank: usize) -> usize {
        self.zone_in(*self.set(set), blank)
    }

    /// The first half of [`zone`](Self::zone), for a caller with other work to do during the fetch.
    #[inline]
    pub fn set(&self, set: u64) -> &Set {
        let (high, low) = self.halves(set);
        &self.sets[(self.high_ranks[high] + self.low_ranks[low]) as usize]
    }

    #[inline]
    pub fn zone_in(&self, set: Set, blank: usize) -> usize {
        set.first_zone as usize + usize::from(self.regions[set.regions_row as usize + blank])
    }

    /// Every zone in turn, as the masks of its set and its region.
    pub fn iter(&self) -> impl Iterator<Item = (u64, u64)> {
        let flood = Flood::new(self.shape);
        self.masks().flat_map(move |set| {
            let mut regions = Vec::new();
            flood.ordered_regions(set, &mut regions);
            regions.into_iter().map(move |region| (set, region))
        })
    }

    #[inline]
    fn halves(&self, set: u64) -> (usize, usize) {
        let low = set & ((1 << self.low_bits) - 1);
        ((set >> self.low_bits) as usize, low as usize)
    }

    fn masks(&self) -> impl Iterator<Item = u64> + use<> {
        // The lowest run of ones carries one up, and the rest of it drops to the bottom.
        let next = |&set: &u64| {
            let carried = set + (1 << set.trailing_zeros());
            Some(carried | (set & !carried) >> (set.trailing_zeros() + 1))
        };
        iter::successors(Some((1 << self.tiles) - 1), next)
            .take(Self::set_count(self.shape, self.tiles))
    }
}

fn choose(from: usize, taken: usize) -> usize {
    (0..taken).fold(1, |count, index| {
        count * from.saturating_sub(index) / (index + 1)
    })
}

fn set_with_rank(mut rank: usize, cells: usize, mut tiles: usize) -> u64 {
    let mut set = 0;
    for cell in (0..cells).rev() {
        if let Some(rest) = rank.checked_sub(choose(cell, tiles)) {
            set |= 1 << cell;
            (rank, tiles) = (rest, tiles - 1);
        }
    }
    set
}

/// The indices of the ones in `mask`, rising.
pub fn members(mut mask: u64) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

/// Flood fill on bit masks.
#[derive(Clone, Copy)]
struct Flood {
    width: usize,
    board: u64,
    off_left_edge: u64,
}

impl Flood {
    fn new(shape: Shape) -> Self {
        let board = (1 << shape.cells()) - 1;
        let left_edge: u64 = (0..shape.height).map(|y| 1 << (y * shape.width)).sum();
        Self {
            width: shape.width,
            board,
            off_left_edge: board & !left_edge,
        }
    }

    fn ordered_regions(self, set: u64, regions: &mut Vec<u64>) {
        regions.clear();
        regions.extend(self.regions(set));
        regions.sort_unstable_by_key(|&region| (region.count_zeros(), region));
    }

    fn regions(self, set: u64) -> impl Iterator<Item = u64> {
        let mut free = self.board & !set;
        iter::from_fn(move || {
            let mut region = 1 << members(free).next()?;
            loop {
                let sideways =
                    (region << 1 & self.off_left_edge) | (region & self.off_left_edge) >> 1;
                let grown =
                    (region | sideways | region << self.width | region >> self.width) & free;
                if grown == region {
                    free &= !region;
                    return Some(region);
                }
                region = grown;
            }
        })
    }
}
