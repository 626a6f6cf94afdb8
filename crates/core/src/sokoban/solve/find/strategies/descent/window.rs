//! The few boxes that one local search moves, and the floor that they keep to.

use super::ends::Ends;
use super::pushes::Pushes;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::distances::Distances;
use crate::sokoban::board::lanes::Way;
use crate::sokoban::solve::find::context::Context;

/// Where a window is, and how large.
#[derive(Clone, Copy)]
pub struct Frame {
    pub centre: usize,
    /// The least number of boxes.
    pub boxes: usize,
    /// How much farther than its boxes the floor reaches.
    pub margin: usize,
    /// Whether it holds the same pairs at both ends, so that they can meet within it.
    pub two_sided: bool,
}

pub struct Window<const N: usize> {
    pub way: Way,
    /// The boxes that stay where they are.
    pub fixed: Bits<N>,
    pub floor: Bits<N>,
    /// The pairs of the boxes that may move, by their place in [`Ends::pairs`].
    pub pairs: Vec<usize>,
    /// A row for each of `squares`, and a column for the partner in each of `pairs`.
    pub distances: Distances,
    pub squares: Vec<usize>,
    /// By square.
    rows: Vec<u16>,
}

impl<const N: usize> Window<N> {
    /// The window on the end of `way`, unless there is nothing to do in it.
    pub fn new(
        context: &mut Context<N>,
        pushes: &mut Pushes,
        ends: &Ends<N>,
        way: Way,
        frame: Frame,
    ) -> Option<Self> {
        let maze = context.maze;
        let (own, other) = (way as usize, way.reversed() as usize);
        let [scene, aim] = [&ends.scenes[own], &ends.scenes[other]];
        let is_full = |core: Bits<N>| {
            (core & scene.boxes).len() >= frame.boxes
                || frame.two_sided && (core & aim.boxes).len() >= frame.boxes
                || core == maze.floor
        };
        let mut core = Bits::single(frame.centre);
        while !is_full(core) {
            core = maze.grid.spread(core, 1, maze.floor);
        }
        let floor = maze.grid.spread(core, frame.margin, maze.floor);
        let is_within = |&index: &usize| {
            let pair = ends.pairs[index];
            if frame.two_sided {
                pair.iter().any(|&square| core.contains(square))
                    && pair.iter().all(|&square| floor.contains(square))
            } else {
                core.contains(pair[own])
            }
        };
        let pairs: Vec<_> = (0..ends.pairs.len()).filter(is_within).collect();
        let movers: Bits<N> = pairs.iter().map(|&index| ends.pairs[index][own]).collect();
        let ready = maze.ready(way, scene.boxes, scene.reach).squares();
        context.work += 8;
        if !ready.intersects(movers) || frame.two_sided && movers.is_subset(aim.boxes) {
            return None;
        }

        let fixed = scene.boxes - movers;
        let squares: Vec<_> = (floor - fixed).iter().collect();
        let mut rows = vec![0; Bits::<N>::CAPACITY];
        for (row, &square) in squares.iter().enumerate() {
            rows[square] = row as u16;
        }
        let partners: Vec<_> = pairs
            .iter()
            .map(|&index| ends.pairs[index][other])
            .collect();
        Some(Self {
            way,
            fixed,
            floor: floor - fixed,
            pairs,
            distances: pushes.table(maze, way, &squares, &partners, &mut context.work),
            squares,
            rows,
        })
    }

    /// The row of `distances` for a box on `square`.
    #[inline]
    pub fn row(&self, square: usize) -> usize {
        self.rows[square].into()
    }
}
