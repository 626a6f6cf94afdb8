//! The order in which to fill the targets, parking included.

use super::deadlock::CLOSURE_WORK;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::lanes::{Lanes, Way};
use crate::sokoban::board::maze::Maze;

pub struct Plan<const N: usize> {
    /// The way of the search that follows the plan.
    pub way: Way,
    /// The squares that hold boxes after each step, from none to all the targets. A step brings
    /// one more box, or moves a parked one on.
    pub stages: Vec<Bits<N>>,
    /// By stage: its squares that were filled last. A look at them rules out most stages.
    newest: Vec<[Option<u16>; 2]>,
    /// By square: a box there can be at the latest the box of this number, counted from 1.
    pub deadlines: Vec<u16>,
    /// By square: the numbers of the boxes that one standing there could be, counted from 0.
    pub turns: Vec<Bits<N>>,
    pub boxes: usize,
}

impl<const N: usize> Plan<N> {
    pub fn new(maze: &Maze<N>, way: Way, stages: Vec<Bits<N>>, work: &mut u64) -> Self {
        let mut deadlines = vec![0; Bits::<N>::CAPACITY];
        let mut turns = vec![Bits::EMPTY; Bits::<N>::CAPACITY];
        for pair in stages
            .windows(2)
            .filter(|pair| pair[1].len() > pair[0].len())
        {
            let entry = pair[1] - pair[0];
            let sources = Lanes::new(maze.grid, maze.floor - pair[0])
                .leading_to(way, entry)
                .squares();
            for square in (sources | entry).iter() {
                deadlines[square] = pair[1].len() as u16;
                turns[square].insert(pair[0].len());
            }
            *work += 4 * CLOSURE_WORK;
        }
        let newest = |stage: usize| {
            let filled = |step: usize| ((stages[step] - stages[step - 1]) & stages[stage]).first();
            let mut squares = (1..=stage).rev().filter_map(filled).map(|it| it as u16);
            let last = squares.next();
            [last, squares.find(|&it| Some(it) != last)]
        };
        Self {
            way,
            newest: (0..stages.len()).map(newest).collect(),
            stages,
            deadlines,
            turns,
            boxes: maze.starts.len(),
        }
    }

    pub fn steps(&self) -> usize {
        self.stages.len() - 1
    }

    /// The last stage whose squares all hold boxes.
    pub fn stage(&self, boxes: Bits<N>) -> usize {
        let is_whole = |&stage: &usize| {
            self.least_lacking(stage, &boxes) == 0 && self.stages[stage].is_subset(boxes)
        };
        (0..self.stages.len()).rfind(is_whole).unwrap_or(0)
    }

    /// At least so many squares of `stage` have no box.
    #[inline]
    pub fn least_lacking(&self, stage: usize, boxes: &Bits<N>) -> usize {
        let newest = self.newest[stage].iter().flatten();
        newest
            .filter(|&&square| !boxes.contains(square.into()))
            .count()
    }
}
