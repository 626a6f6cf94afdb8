//! A bound on multi-tile moves: the exact count for a board whose tiles are only told apart by colour.
//!
//! One move shifts several tiles, so the counts of disjoint groups do not add up as they do for
//! single moves. Two groups of like tiles, among others that are all alike, bound far better than
//! walking distance does, which adds nothing beside them.

use rustc_hash::FxHashMap;

use crate::meter::Meter;
use crate::tiles::grid::{Grid, Shape};
use crate::{Direction, Limit};

/// The colour of each of up to 16 cells, in two bits. The blank has that of the other tiles, 0.
#[derive(Clone, Copy, Default)]
pub(super) struct Colours(u32);

impl Colours {
    pub const MAX_CELLS: usize = 16;

    /// With the tile on `from` slid to `blank`.
    #[inline]
    pub fn slid(self, from: usize, blank: usize) -> Self {
        let colour = (self.0 >> (2 * from)) & 3;
        Self(self.0 ^ (colour << (2 * from)) ^ (colour << (2 * blank)))
    }
}

/// The fewest moves from each position, for one way to colour the tiles.
pub(super) struct Colouring {
    /// By a tile's home.
    colours: [u32; Colours::MAX_CELLS],
    /// The two halves of some [`Colours`] each look up a part of its rank among all with their counts.
    ranks: [Vec<u32>; 2],
    cells: usize,
    moves: Vec<u8>,
}

const UNSEEN: u8 = u8::MAX;

impl Colouring {
    /// Searches breadth first from the goal. The tiles of the two `groups` are named by their homes.
    pub fn new(
        shape: Shape,
        blank_home: usize,
        groups: &[&[usize]],
        meter: &Meter,
    ) -> Result<Self, Limit> {
        let mut colours = [0; Colours::MAX_CELLS];
        for (colour, group) in (1..).zip(groups) {
            group.iter().for_each(|&home| colours[home] = colour);
        }
        let cells = shape.cells();
        let goal = Colours((0..cells).map(|home| colours[home] << (2 * home)).sum());
        let (ranks, count) = ranks(goal, cells);
        let mut table = Self {
            colours,
            ranks,
            cells,
            moves: vec![UNSEEN; count * cells],
        };
        let (mut layer, mut depth) = (vec![(goal, blank_home as u8)], 0);
        table.reach(goal, blank_home, depth);
        while !layer.is_empty() {
            depth += 1;
            for batch in std::mem::take(&mut layer).chunks(1 << 14) {
                meter.spend(0)?;
                for (&(colours, blank), way) in batch
                    .iter()
                    .flat_map(|it| Direction::ALL.map(|way| (it, way)))
                {
                    let (mut colours, mut blank) = (colours, usize::from(blank));
                    while let Some(next) = shape.neighbour(blank, way) {
                        (colours, blank) = (colours.slid(next, blank), next);
                        if table.reach(colours, blank, depth) {
                            layer.push((colours, blank as u8));
                        }
                    }
                }
            }
        }
        Ok(table)
    }

    /// Records `depth` for a position that has none yet, and says whether it was new.
    fn reach(&mut self, colours: Colours, blank: usize, depth: u8) -> bool {
        let index = self.index(colours, blank);
        let is_new = self.moves[index] == UNSEEN;
        if is_new {
            self.moves[index] = depth;
        }
        is_new
    }

    pub fn paint(&self, grid: &Grid) -> Colours {
        let painted = |cell| self.colours[grid.home(cell)] << (2 * cell);
        Colours((0..self.cells).map(painted).sum())
    }

    /// No solution of a board that looks like this has fewer moves.
    #[inline]
    pub fn bound(&self, colours: Colours, blank: usize) -> usize {
        self.moves[self.index(colours, blank)].into()
    }

    #[inline]
    fn index(&self, Colours(colours): Colours, blank: usize) -> usize {
        let [low, high] = &self.ranks;
        let rank = low[colours as usize & 0xffff] + high[colours as usize >> 16];
        rank as usize * self.cells + blank
    }
}

/// The tables that rank the orders of `goal`'s colours on so many `cells`, and how many there are.
fn ranks(Colours(goal): Colours, cells: usize) -> ([Vec<u32>; 2], usize) {
    // How many cells of a half have each colour, in a byte each.
    let census = |half: u32| {
        (0..8)
            .map(|cell| 1 << (8 * ((half >> (2 * cell)) & 3)))
            .sum::<u32>()
    };
    let halves = |cells: usize| 0..1_u32 << (2 * cells.min(8));
    let whole = census(goal & 0xffff) + census(goal >> 16);
    let mut lows = FxHashMap::<u32, u32>::default();
    let low = Vec::from_iter(halves(cells).map(|half| {
        let count = lows.entry(census(half)).or_default();
        std::mem::replace(count, *count + 1)
    }));
    let mut count = 0;
    let high = Vec::from_iter(halves(cells.saturating_sub(8)).map(|half| {
        let first = count;
        count += lows.get(&whole.wrapping_sub(census(half))).unwrap_or(&0);
        first
    }));
    ([low, high], count as usize)
}
