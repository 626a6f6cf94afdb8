//! Ways of setting searches on a level. To add one, write a module and a [`Kind`].

mod attempt;
mod bidirectional;
mod descent;
mod direct;
mod footholds;
mod opening;
mod packing;
mod strategy;

use std::iter::repeat;

use self::attempt::Attempt;
use self::bidirectional::Bidirectional;
use self::descent::Descent;
use self::direct::Direct;
use self::packing::Packing;
pub use self::strategy::Strategy;
use super::dials::Dial;
use super::features::Remoteness;
use crate::sokoban::board::lanes::Way;
use crate::sokoban::board::maze::Maze;

/// Packing suits a level whose boxes are on average this many steps from the nearest goal.
const FAR_STEPS: usize = 4;
/// The descent suits one with this many boxes, if they are nearer.
const MANY_BOXES: usize = 24;
/// The direct searches may meet if there are up to two to this power ways to set the boxes.
const MEETING_BITS: u32 = 48;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Packing,
    Bidirectional,
    ReversePacking,
    Descent,
    Direct,
}

impl Kind {
    pub const ALL: [Self; 5] = [
        Self::Packing,
        Self::Bidirectional,
        Self::ReversePacking,
        Self::Descent,
        Self::Direct,
    ];

    /// The strategies of this kind for one of `threads` threads.
    pub fn strategies<const N: usize>(
        self,
        maze: &Maze<N>,
        thread: usize,
        threads: usize,
    ) -> Vec<Box<dyn Strategy<N>>> {
        let attempt = Attempt::first(maze, thread, threads);
        match self {
            Self::Packing => vec![Box::new(Packing::new(Way::Push, attempt))],
            Self::Bidirectional => vec![Box::new(Bidirectional::new(attempt))],
            Self::ReversePacking => vec![Box::new(Packing::new(Way::Pull, attempt))],
            Self::Descent => vec![Box::new(Descent::new(attempt))],
            // These never restart, so a second copy would only repeat the first.
            Self::Direct if thread > 0 => Vec::new(),
            Self::Direct => [false, true]
                .into_iter()
                .flat_map(|counts_placed| Way::BOTH.map(|way| Direct::new(way, counts_placed)))
                .map(|direct| Box::new(direct) as _)
                .collect(),
        }
    }
}

/// Every strategy for one of `threads` threads, each with its share of the work.
pub fn all<const N: usize>(
    maze: &Maze<N>,
    thread: usize,
    threads: usize,
) -> Vec<(u64, Box<dyn Strategy<N>>)> {
    let is_far = are_boxes_far(maze);
    let dial = |kind| match kind {
        Kind::Packing if is_far => Dial::ShareOfPackingFar,
        Kind::Packing => Dial::ShareOfPackingNear,
        Kind::Bidirectional => Dial::ShareOfBidirectional,
        Kind::ReversePacking if is_far => Dial::ShareOfReversePackingFar,
        Kind::ReversePacking => Dial::ShareOfReversePackingNear,
        Kind::Descent if !is_far && maze.starts.len() >= MANY_BOXES => Dial::ShareOfDescentCrowded,
        Kind::Descent => Dial::ShareOfDescentOtherwise,
        Kind::Direct if layout_bits(maze) <= MEETING_BITS => Dial::ShareOfDirectSmall,
        Kind::Direct => Dial::ShareOfDirectLarge,
    };
    let with_shares = |kind: Kind| {
        // The first thread does every thread's share of the direct searches.
        let copies = if kind == Kind::Direct { threads } else { 1 };
        let share = u64::from(dial(kind).get()) * copies as u64;
        repeat(share).zip(kind.strategies(maze, thread, threads))
    };
    Kind::ALL.into_iter().flat_map(with_shares).collect()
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
