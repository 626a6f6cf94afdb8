//! One table, and reading distances from it.

use std::ops::Range;
use std::sync::Arc;

use super::jumps::{BLOCK_BYTES, blocks};
use super::{Zones, order};
use crate::tiles::grid::Shape;

/// No group is this far from home on a board that has tables.
const MAX_DISTANCE: usize = 1000;

/// The contents of a table file, such as a memory map or a `Vec<u8>`.
pub type TableBytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// What a table is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    pub shape: Shape,
    pub blank_home: usize,
    /// The homes of the group's tiles, rising.
    pub homes: Vec<usize>,
}

/// For each zone and order, bit 1 of the distance. Bit 0 is that of the Manhattan distance.
pub struct Table {
    pub pattern: Pattern,
    pub zones: Arc<Zones>,
    pub(super) storage: TableBytes,
    pub(super) range: Range<usize>,
}

impl Table {
    /// The bytes that the orders of one zone take.
    pub fn zone_bytes(tiles: usize) -> usize {
        blocks(tiles) * BLOCK_BYTES
    }

    /// The length of [`bits`](Self::bits) for a table on these zones.
    pub fn length(zones: &Zones) -> usize {
        zones.count() * Self::zone_bytes(zones.tiles)
    }

    pub fn bits(&self) -> &[u8] {
        &(*self.storage).as_ref()[self.range.clone()]
    }

    /// Whether a move from `distance` to an entry that holds `bit` leads away from home.
    #[inline]
    pub fn rises(distance: u8, bit: u8) -> bool {
        (distance.wrapping_add(1) >> 1 ^ bit) & 1 == 0
    }

    /// The distance with the group's tiles on `places`, found by walking downhill to the goal.
    pub fn distance(&self, places: &[usize], mut blank: usize) -> usize {
        let Pattern {
            shape,
            homes,
            blank_home,
        } = &self.pattern;
        let mut places = places.to_vec();
        let goal = self.zone(homes, *blank_home);
        let manhattan: usize = places
            .iter()
            .zip(homes)
            .map(|(&at, &home)| shape.distance(at, home))
            .sum();
        let start = self.bit(&places, blank) << 1 | manhattan as u8 & 1;
        for walked in 0..MAX_DISTANCE {
            if places == *homes && self.zone(&places, blank) == goal {
                return walked;
            }
            let Some((tile, to)) = self.downhill(&places, blank, start.wrapping_sub(walked as u8))
            else {
                break;
            };
            blank = std::mem::replace(&mut places[tile], to);
        }
        unreachable!("a table leads every solvable position home")
    }

    /// A tile and the cell to slide it to, so that `distance` falls.
    fn downhill(&self, places: &[usize], blank: usize, distance: u8) -> Option<(usize, usize)> {
        let Pattern { shape, homes, .. } = &self.pattern;
        let zone = self.zone(places, blank);
        let mut moved = places.to_vec();
        // Each look is a cache miss, and a move towards home is far likelier to be the one.
        for nearer in [true, false] {
            for (tile, (&from, &home)) in places.iter().zip(homes).enumerate() {
                if nearer && from == home {
                    continue;
                }
                for (_, to) in shape.neighbours(from) {
                    moved[tile] = to;
                    let legal = !places.contains(&to) && self.zone(places, to) == zone;
                    if legal
                        && nearer == (shape.distance(to, home) < shape.distance(from, home))
                        && !Self::rises(distance, self.bit(&moved, from))
                    {
                        return Some((tile, to));
                    }
                }
                moved[tile] = from;
            }
        }
        None
    }

    fn zone(&self, places: &[usize], blank: usize) -> usize {
        self.zones
            .zone(places.iter().map(|place| 1 << place).sum(), blank)
    }

    fn bit(&self, places: &[usize], blank: usize) -> u8 {
        let order = order::number(places);
        let row = self.zone(places, blank) * Self::zone_bytes(places.len());
        self.bits()[row + order / 8] >> (order % 8) & 1
    }
}
