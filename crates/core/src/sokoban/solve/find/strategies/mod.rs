//! Ways of setting searches on a level. To add one, write a module and list it in [`all`].

mod attempt;
mod bidirectional;
mod descent;
mod direct;
mod packing;

use self::attempt::Attempt;
use super::context::{Context, Finish};
use super::features::Remoteness;
use crate::sokoban::board::lanes::Way;
use crate::sokoban::board::maze::Maze;

// Each strategy's share of a thread's work, in proportion to the others: as a rule, and on the kind
// of level that it suits. They were tuned by trial: see "Tuned constants" in docs/solver.md.
const BIDIRECTIONAL_SHARE: u64 = 26;
const PACKING_SHARES: [u64; 2] = [12, 52];
const REVERSE_PACKING_SHARES: [u64; 2] = [2, 8];
const DESCENT_SHARES: [u64; 2] = [6, 16];
/// For each of the four direct searches.
const DIRECT_SHARES: [u64; 2] = [1, 2];

/// Packing suits a level whose boxes are on average this many steps from the nearest goal.
const FAR_STEPS: usize = 4;
/// The descent suits one with this many boxes, if they are nearer.
const MANY_BOXES: usize = 24;
/// The direct searches may meet if there are up to two to this power ways to set the boxes.
const MEETING_BITS: u32 = 48;

pub trait Strategy<const N: usize> {
    /// Does a little more work.
    fn step(&mut self, context: &mut Context<N>) -> Result<(), Finish>;

    /// Lets go of the current search, because the context's positions are about to be dropped.
    fn abandon(&mut self);

    fn bytes(&self) -> usize;
}

/// Every strategy for one of `threads` threads, each with its share of the work.
pub fn all<const N: usize>(
    maze: &Maze<N>,
    thread: usize,
    threads: usize,
) -> Vec<(u64, Box<dyn Strategy<N>>)> {
    let attempt = Attempt::first(thread, threads);
    let is_far = are_boxes_far(maze);
    let is_tangled = !is_far && maze.starts.len() >= MANY_BOXES;
    let mut all: Vec<(u64, Box<dyn Strategy<N>>)> = vec![
        (
            PACKING_SHARES[usize::from(is_far)],
            Box::new(packing::Packing::new(Way::Push, attempt)),
        ),
        (
            BIDIRECTIONAL_SHARE,
            Box::new(bidirectional::Bidirectional::new(attempt)),
        ),
        (
            REVERSE_PACKING_SHARES[usize::from(is_far)],
            Box::new(packing::Packing::new(Way::Pull, attempt)),
        ),
        (
            DESCENT_SHARES[usize::from(is_tangled)],
            Box::new(descent::Descent::new(attempt)),
        ),
    ];
    // These never restart, so a second copy would only repeat the first. The first thread does
    // every thread's share of them.
    if thread == 0 {
        let share = DIRECT_SHARES[usize::from(layout_bits(maze) <= MEETING_BITS)] * threads as u64;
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

fn are_boxes_far<const N: usize>(maze: &Maze<N>) -> bool {
    let to_goals = Remoteness::from(maze, maze.goals);
    let steps = maze
        .starts
        .iter()
        .map(|square| to_goals.at(square) as usize);
    steps.sum::<usize>() >= FAR_STEPS * maze.starts.len()
}

/// The binary logarithm of the number of ways to set the boxes on squares that they can use.
fn layout_bits<const N: usize>(maze: &Maze<N>) -> u32 {
    let (squares, boxes) = (maze.usable().len() as u128, maze.starts.len() as u128);
    let choose = |ways: u128, placed| Some(ways.checked_mul(squares - placed)? / (placed + 1));
    (0..boxes.min(squares.saturating_sub(boxes)))
        .try_fold(1, choose)
        .map_or(u128::BITS, u128::ilog2)
}
