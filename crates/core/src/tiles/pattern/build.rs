//! Building tables by breadth-first search, on one bit set of orders for each zone.

use std::sync::Arc;

use super::jumps::{BLOCK_BYTES, Jumps, blocks};
use super::memory::Words;
use super::zones::members;
use super::{Pattern, Set, Table, Zones, order};
use crate::Limit;
use crate::tiles::grid::Shape;

/// The work between two reports, in blocks: about a tenth of a millisecond.
const REPORT_EVERY: usize = 1 << 15;

/// Building takes as long for this many orders of a set as the search takes for a node.
const ORDERS_A_NODE: u64 = 3;
/// What a set costs apart from its orders, counted in orders.
const SET_OVERHEAD: u64 = 150;

/// Is told how many more entries are done, and may stop the work.
type Report<'a> = &'a dyn Fn(u64) -> Result<(), Limit>;

/// What all groups of one size on one board have in common.
pub struct Builder {
    zones: Arc<Zones>,
    /// The moves out of each zone, as `links[starts[zone]..starts[zone + 1]]`.
    starts: Vec<u32>,
    links: Vec<Link>,
    jumps: Jumps,
}

/// A move: the zone that it leads to, above six bits for its jump table (0 if the order stays).
#[derive(Clone, Copy)]
struct Link(u32);

impl Link {
    fn new(zone: usize, jump: usize) -> Self {
        Self((zone << 6 | jump) as u32)
    }

    fn zone(self) -> usize {
        self.0 as usize >> 6
    }

    fn jump(self) -> usize {
        self.0 as usize & 63
    }
}

/// What one table takes, estimated without building anything.
pub struct Cost {
    /// The time, in nodes that the search would look at meanwhile.
    pub nodes: u64,
    pub table_bytes: u64,
    /// What is needed besides, while it is being built.
    pub scratch_bytes: u64,
}

impl Builder {
    pub fn cost(shape: Shape, tiles: usize) -> Cost {
        let sets = Zones::set_count(shape, tiles) as u64;
        let zones = Zones::estimate(shape, tiles);
        let links = sets * 3 * tiles as u64;
        let orders = order::count(tiles) as u64;
        let bits = zones * Table::zone_bytes(tiles) as u64;
        Cost {
            nodes: sets * (orders + SET_OVERHEAD) / ORDERS_A_NODE,
            table_bytes: bits + sets * size_of::<Set>() as u64,
            scratch_bytes: 3 * bits + 4 * (links + zones) + 2 * orders * (tiles * tiles) as u64,
        }
    }

    pub fn new(shape: Shape, tiles: usize, report: Report) -> Result<Self, Limit> {
        let zones = Arc::new(Zones::new(shape, tiles));
        let around = |cell| shape.neighbours(cell).map(|(_, next)| 1 << next).sum();
        let around: Vec<u64> = (0..shape.cells()).map(around).collect();
        let mut starts = vec![0];
        let mut links = Vec::new();
        for (zone, (set, region)) in zones.iter().enumerate() {
            if zone % 1024 == 0 {
                report(0)?;
            }
            for (index, from) in members(set).enumerate() {
                for to in members(around[from] & region) {
                    let moved = set ^ (1 << from | 1 << to);
                    let new_index = (moved & ((1 << to) - 1)).count_ones() as usize;
                    let jump = if index == new_index {
                        0
                    } else {
                        index * tiles + new_index
                    };
                    links.push(Link::new(zones.zone(moved, from), jump));
                }
            }
            starts.push(links.len() as u32);
        }
        let jumps = Jumps::new(tiles);
        Ok(Self {
            zones,
            starts,
            links,
            jumps,
        })
    }

    pub fn build(&self, pattern: &Pattern, report: Report) -> Result<Table, Limit> {
        let (zones, stride) = (self.zones.count(), blocks(self.zones.tiles));
        let row = |zone: usize| zone * stride..(zone + 1) * stride;
        let length = Table::length(&self.zones);
        let mut table = Words::zeroed(length.div_ceil(4))?;
        let mut scratch = Words::zeroed(2 * zones * stride)?;
        let (reached, expanded) = scratch.words().split_at_mut(zones * stride);

        // Linked zones differ in parity, so none is both read and written at one depth.
        let mut due = vec![0_u64; zones.div_ceil(64)];
        let goal = pattern.homes.iter().map(|home| 1 << home).sum();
        let goal = self.zones.zone(goal, pattern.blank_home);
        reached[goal * stride] = 1;
        due[goal / 64] = 1 << (goal % 64);

        let mut list = vec![(0, 0); stride];
        let (mut entries, mut work) = (0, 0);
        let mut depth = 0;
        while ones(&due).next().is_some() {
            for zone in ones(&std::mem::replace(&mut due, vec![0; zones.div_ceil(64)])) {
                let fresh = take_fresh(&reached[row(zone)], &mut expanded[row(zone)], &mut list);
                entries += fresh
                    .iter()
                    .map(|(_, bits)| u64::from(bits.count_ones()))
                    .sum::<u64>();
                work += stride + fresh.len() + 4;
                if work > REPORT_EVERY {
                    report(entries)?;
                    (entries, work) = (0, 0);
                }
                if fresh.is_empty() {
                    continue;
                }
                if depth & 2 != 0 {
                    mark(fresh, &mut table.bytes().as_chunks_mut().0[row(zone)]);
                }
                for link in &self.links[self.starts[zone] as usize..self.starts[zone + 1] as usize]
                {
                    let target = &mut reached[row(link.zone())];
                    match link.jump() {
                        0 => fresh
                            .iter()
                            .for_each(|&(block, bits)| target[block as usize] |= bits),
                        jump => self.jumps.apply(jump, fresh, target),
                    }
                    due[link.zone() / 64] |= 1 << (link.zone() % 64);
                }
            }
            depth += 1;
        }
        report(entries)?;
        Ok(Table {
            pattern: pattern.clone(),
            zones: Arc::clone(&self.zones),
            storage: Arc::new(table),
            range: 0..length,
        })
    }
}

fn ones(words: &[u64]) -> impl Iterator<Item = usize> {
    let of_word = |(index, &word)| members(word).map(move |bit| index * 64 + bit);
    words.iter().enumerate().flat_map(of_word)
}

/// Lists the blocks with orders that are reached but not yet expanded, and counts those as expanded.
fn take_fresh<'a>(
    reached: &[u32],
    expanded: &mut [u32],
    list: &'a mut [(u32, u32)],
) -> &'a [(u32, u32)] {
    if reached == expanded {
        return &[];
    }
    let mut count = 0;
    for (block, (&reached, expanded)) in (0..).zip(reached.iter().zip(expanded)) {
        let fresh = reached & !std::mem::replace(expanded, reached);
        list[count] = (block, fresh);
        count += usize::from(fresh != 0);
    }
    &list[..count]
}

fn mark(blocks: &[(u32, u32)], row: &mut [[u8; BLOCK_BYTES]]) {
    for &(block, bits) in blocks {
        for (byte, bits) in row[block as usize].iter_mut().zip(bits.to_le_bytes()) {
            *byte |= bits;
        }
    }
}
