//! The waste that filling the goals takes, wherever the boxes come from.
//!
//! Tangles know little of it, since they drop a box as soon as it could get to any goal. So a *room*
//! is drawn round the goals. Its waste is bounded backwards, by the tangle of the finished position,
//! in which a box is dropped when it is pulled out. Forwards, a box is then dropped when it is pushed
//! in. The first counts only moves from squares in the room and the second only those from outside,
//! both by the same prices, so the two may be added.

use super::pairs;
use super::prices::{LOST, Prices};
use super::tangles::{Tangles, Verdict};
use crate::Limit;
use crate::meter::Meter;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::solve::find::moves::Position;

/// The furthest that a room reaches from the goals.
const MOST_STEPS: usize = 6;
/// The work for bounding one room, and for all tries at a smaller one.
const ROOM_WORK: u64 = 150_000;
const SHRINKING_WORK: u64 = 300_000;

#[derive(Clone, Copy)]
pub struct Room<const N: usize> {
    pub squares: Bits<N>,
    /// What any solution wastes in moves from these squares.
    pub waste: u32,
}

impl<const N: usize> Room<N> {
    pub const NONE: Self = Self {
        squares: Bits::EMPTY,
        waste: 0,
    };

    /// The room with the most waste, made as small as that allows. [`Self::NONE`] if none has any.
    pub fn find(prices: &Prices<N>, meter: &Meter) -> Result<Self, Limit> {
        let maze = prices.maze;
        let goals = maze.targets(prices.way);
        let open = maze.floor - (maze.targets(prices.way.reversed()) - goals);
        let rooms = [0, 1, 2, 3, 4, MOST_STEPS].map(|steps| maze.grid.spread(goals, steps, open));
        let mut best = Self::NONE;
        for pair in rooms.windows(2).filter(|pair| pair[0] != pair[1]) {
            let room = Self::bounded(prices, pair[1], best.waste, LOST, meter)?;
            if room.waste > best.waste {
                best = room;
            }
        }
        if best.waste == 0 {
            return Ok(best);
        }
        let deadline = meter.nodes() + SHRINKING_WORK;
        for pair in rooms.windows(2).rev() {
            for square in ((pair[1] - pair[0]) & best.squares & maze.usable()).iter() {
                if meter.nodes() < deadline {
                    let squares = best.squares.without(square);
                    let room = Self::bounded(prices, squares, best.waste - 1, best.waste, meter)?;
                    if room.waste >= best.waste {
                        best = room;
                    }
                }
            }
        }
        Ok(best)
    }

    /// The room of these `squares`. Its waste is proved if that is over `least`, and up to `enough`.
    fn bounded(
        prices: &Prices<N>,
        squares: Bits<N>,
        least: u32,
        enough: u32,
        meter: &Meter,
    ) -> Result<Self, Limit> {
        let inside = prices.backwards_within(squares);
        let roots = Position::roots(inside.maze, inside.way);
        let penalties = pairs::penalties(&inside, meter)?;
        let mut tangles = Tangles::new(inside, penalties);
        let (mut waste, mut allowance) = (0, least);
        'raising: while waste < enough {
            let mut needs = LOST;
            for root in &roots {
                let work = ROOM_WORK.saturating_sub(tangles.work);
                match tangles.examine(root.boxes, root.player.into(), allowance, work) {
                    Verdict::Needs(waste) => needs = needs.min(waste),
                    Verdict::Fits(_) | Verdict::OutOfWork => break 'raising,
                }
            }
            (waste, allowance) = (needs, needs);
        }
        meter.spend(tangles.work)?;
        Ok(Self { squares, waste })
    }
}
