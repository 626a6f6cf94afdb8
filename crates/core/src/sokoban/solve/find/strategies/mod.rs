//! Ways of setting searches on a level. To add one, write a module and list it in [`all`].

mod attempt;
mod bidirectional;
mod descent;
mod direct;
mod packing;

use self::attempt::Attempt;
use super::context::{Context, Finish};
use crate::sokoban::board::lanes::Way;
use crate::sokoban::board::maze::Maze;

// Each strategy's share of a thread's work, in proportion to the others. They were tuned by trial
// on the benchmark collections: see "Tuned constants" in docs/solver.md.
const PACKING_SHARE: u64 = 12;
const BIDIRECTIONAL_SHARE: u64 = 26;
/// On a level with few boxes, and on one with `MANY_BOXES` or more.
const DESCENT_SHARES: [u64; 2] = [10, 24];
const MANY_BOXES: usize = 24;
const REVERSE_PACKING_SHARE: u64 = 4;
/// For each of the four direct searches, on a level where they may meet and on a larger one.
const DIRECT_SHARES: [u64; 2] = [3, 1];
/// With up to two to this power ways to set the boxes, the direct searches may meet.
const MEETING_BITS: u32 = 48;

pub trait Strategy<const N: usize> {
    /// Does a little more work.
    fn step(&mut self, context: &mut Context<N>) -> Result<(), Finish>;

    /// Lets go of the current search, because the context's positions are about to be dropped.
    fn abandon(&mut self);

    fn bytes(&self) -> usize;
}

/// Every strategy for one thread, each with its share of the work.
pub fn all<const N: usize>(maze: &Maze<N>, thread: usize) -> Vec<(u64, Box<dyn Strategy<N>>)> {
    let attempt = Attempt::first(thread);
    let mut all: Vec<(u64, Box<dyn Strategy<N>>)> = vec![
        (
            PACKING_SHARE,
            Box::new(packing::Packing::new(Way::Push, attempt)),
        ),
        (
            BIDIRECTIONAL_SHARE,
            Box::new(bidirectional::Bidirectional::new(attempt)),
        ),
        (
            REVERSE_PACKING_SHARE,
            Box::new(packing::Packing::new(Way::Pull, attempt)),
        ),
        (
            DESCENT_SHARES[usize::from(maze.starts.len() >= MANY_BOXES)],
            Box::new(descent::Descent::new(attempt)),
        ),
    ];
    // These never restart, so a second copy would only repeat the first.
    if thread == 0 {
        let share = DIRECT_SHARES[usize::from(layout_bits(maze) > MEETING_BITS)];
        for counts_placed in [false, true] {
            all.extend(Way::BOTH.map(|way| {
                (
                    share,
                    Box::new(direct::Direct::new(way, counts_placed)) as _,
                )
            }));
        }
    }
    all
}

/// The binary logarithm of the number of ways to set the boxes on squares that they can use.
fn layout_bits<const N: usize>(maze: &Maze<N>) -> u32 {
    let [live, reachable] = Way::BOTH.map(|way| maze.viable(way).squares() | maze.targets(way));
    let (squares, boxes) = ((live & reachable).len() as u128, maze.starts.len() as u128);
    let choose = |ways: u128, placed| Some(ways.checked_mul(squares - placed)? / (placed + 1));
    (0..boxes.min(squares.saturating_sub(boxes)))
        .try_fold(1, choose)
        .map_or(u128::BITS, u128::ilog2)
}
