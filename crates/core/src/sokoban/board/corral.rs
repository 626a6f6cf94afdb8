//! PI-corral pruning, after Matthias Meger.
//!
//! A corral is an area that the player cannot enter. If it holds unfinished work, every first
//! push of its boxes leads inward, and the player can make each of them now, then some solution
//! with the fewest pushes starts with one of them. It need not have the fewest moves.

use super::bits::Bits;
use super::lanes::{Stances, Way};
use super::maze::Maze;
use crate::Direction;

/// The most closed regions that are tried. Among many, few are worth the time.
const MOST_TRIED: usize = 4;

/// The boxes whose pushes are enough to try when the player can walk on `reach`.
pub(in crate::sokoban) fn urgent_boxes<const N: usize>(
    maze: &Maze<N>,
    boxes: Bits<N>,
    reach: Bits<N>,
) -> Bits<N> {
    urgent_boxes_for(maze, boxes, reach, maze.goals)
}

/// As [`urgent_boxes`], where only the goals in `to_fill` need a box.
pub(in crate::sokoban) fn urgent_boxes_for<const N: usize>(
    maze: &Maze<N>,
    boxes: Bits<N>,
    reach: Bits<N>,
    to_fill: Bits<N>,
) -> Bits<N> {
    let closed = maze.floor - boxes - reach;
    let unfinished = (boxes - maze.goals) | (to_fill - boxes);
    let mut best = (usize::MAX, boxes);
    let ready = maze.ready(Way::Push, boxes, reach);
    let entered = Stances::by_side(|side| maze.grid.shift(*ready.on_side(side), side.opposite()));
    let with_doors = maze.grid.flood(entered.squares(), closed);
    for region in maze.grid.regions(with_doors).take(MOST_TRIED) {
        if let Some((pushes, area)) = enclose(maze, boxes, reach, region)
            && pushes < best.0
            && area.intersects(unfinished)
        {
            best = (pushes, area & boxes);
        }
    }
    best.1
}

/// Widens `region` by whatever else a first push involves, until it is a PI-corral or cannot be.
/// Gives the number of first pushes and the area with its boxes.
fn enclose<const N: usize>(
    maze: &Maze<N>,
    boxes: Bits<N>,
    reach: Bits<N>,
    region: Bits<N>,
) -> Option<(usize, Bits<N>)> {
    let grid = maze.grid;
    let mut area = grid.grow(region) & maze.floor;
    loop {
        let fence = area & boxes;
        let (mut involved, mut pushes) = (Bits::EMPTY, 0);
        for side in Direction::ALL {
            let heading = side.opposite();
            let movers = maze.movable(Way::Push, fence, side) - grid.facing(area, side);
            let ready = movers & grid.facing(reach, side);
            let outward = ready - grid.facing(area, heading);
            let escapes = |square| {
                let to = grid.step(square, heading);
                !maze.freezes(Way::Push, &fence.without(square).with(to), to)
            };
            if (outward & grid.facing(reach, heading)).iter().any(escapes) {
                return None;
            }
            involved |= (grid.shift(movers - ready, side) | grid.shift(outward, heading)) - reach;
            pushes += (ready - outward).len();
        }
        if involved.is_empty() {
            return Some((pushes, area));
        }
        let joined = grid.flood(involved, maze.floor - boxes - reach);
        area |= involved | grid.grow(joined) & maze.floor;
    }
}
