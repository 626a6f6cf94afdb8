//! The exact waste of every two boxes alone on the board.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::penalties::{Penalties, Penalty};
use super::prices::{LOST, Prices};
use crate::meter::Meter;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::lanes::Way;
use crate::{Direction, Limit};

/// With more squares for boxes, the table takes too long to be worth it.
const MOST_SQUARES: usize = 400;
/// The work of settling one position, and how many are settled between looks at the meter.
const POSITION_WORK: u64 = 3;
const BATCH: u64 = 1024;

/// The penalties of two boxes, by Dijkstra's algorithm back from every two targets.
///
/// It passes only through stances that a box can come to from where the boxes set out. No search
/// meets any other, and no move leads from such a stance to another kind. So a pair of them that is
/// never settled is lost.
pub fn penalties<const N: usize>(prices: &Prices<N>, meter: &Meter) -> Result<Penalties<N>, Limit> {
    let (maze, way, grid) = (prices.maze, prices.way, prices.maze.grid);
    let mut penalties = Penalties::new();
    let inner = maze.usable() - prices.sink;
    let usable = grid.grow(inner) & maze.usable();
    let count = usable.len();
    if count > MOST_SQUARES || 4 * count * count * size_of::<Bits<N>>() > meter.memory() {
        return Ok(penalties);
    }
    let mut numbers = vec![0; Bits::<N>::CAPACITY];
    for (number, square) in usable.iter().enumerate() {
        numbers[square] = number;
    }
    let index = |a: usize, b: usize| numbers[a.min(b)] * count + numbers[a.max(b)];
    let pairs = |set: Bits<N>| {
        (set.iter()).flat_map(move |b| (set & Bits::below(b)).iter().map(move |a| (a, b)))
    };
    let both = |a, b| Bits::<N>::single(a).with(b);

    // By pair: the squares of the player for which its waste is known.
    let mut settled = vec![Bits::<N>::EMPTY; count * count];
    let mut queue = BinaryHeap::new();
    for (a, b) in pairs(maze.targets(way) & inner) {
        for region in grid.regions(maze.floor - both(a, b)) {
            // Pulls must also bring the player back to the start.
            if let Some(player) = region.first()
                && (way == Way::Push || region.contains(maze.player))
            {
                queue.push(Reverse((
                    prices.waste_at_end(both(a, b), player),
                    a,
                    b,
                    player,
                )));
            }
        }
    }
    // Once one box is dropped, the other is alone, and is charged nothing.
    for (a, b) in (usable - inner)
        .iter()
        .flat_map(|a| inner.iter().map(move |b| (a, b)))
    {
        let players = grid
            .regions(maze.floor - both(a, b))
            .flat_map(|region| region.first());
        queue.extend(players.map(|player| Reverse((0, a, b, player))));
    }
    let mut done = 0;
    while let Some(Reverse((waste, a, b, player))) = queue.pop() {
        if settled[index(a, b)].contains(player) {
            continue;
        }
        let boxes = both(a, b);
        let region = grid.reach(player, maze.floor - boxes);
        settled[index(a, b)] |= region;
        if waste > 0 {
            penalties.add(Penalty {
                boxes,
                region,
                waste,
            });
        }
        let ready = maze.ready(way.reversed(), boxes, region);
        for side in Direction::ALL {
            for moved in ready.on_side(side).iter() {
                let (from, other) = (
                    grid.step(moved, way.reversed().heading(side)),
                    a + b - moved,
                );
                let player = grid.step(from, side);
                if both(from, other).is_subset(inner)
                    && !settled[index(from, other)].contains(player)
                {
                    queue.push(Reverse((
                        waste + prices.waste(from, side),
                        from,
                        other,
                        player,
                    )));
                }
            }
        }
        done += 1;
        if done % BATCH == 0 {
            meter.spend(BATCH * POSITION_WORK)?;
        }
    }

    let [live, met] =
        [way, way.reversed()].map(|way| maze.lanes.leading_to(way, maze.targets(way)));
    for (a, b) in pairs(inner) {
        let boxes = both(a, b);
        for region in grid.regions(maze.floor - boxes - settled[index(a, b)]) {
            let comes_up = |square| {
                let side = maze.side_of(square, region.first().unwrap_or(0));
                live.contains(square, side) && met.contains(square, side)
            };
            if comes_up(a) && comes_up(b) {
                penalties.add(Penalty {
                    boxes,
                    region,
                    waste: LOST,
                });
            }
        }
    }
    Ok(penalties)
}
