//! Which boxes count as clear of the targets.

use super::{Bases, Exit, Planner};
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::lanes::{Lanes, Way};
use crate::sokoban::board::maze::Maze;
use crate::sokoban::solve::find::deadlock::CLOSURE_WORK;
use crate::sokoban::solve::find::moves::{Child, Move, Scene, by_box};

/// A box that has come less far than this may still be among the targets.
const SHORTEST_EXIT: u16 = 6;

impl<const N: usize> Planner<N> {
    /// For each box that can get clear, its longest move to a base that the others can spare.
    pub(super) fn exits(
        &mut self,
        maze: &Maze<N>,
        scene: &Scene<N>,
        bases: Bits<N>,
        children: &[Child<N>],
        work: &mut u64,
    ) -> Vec<Move> {
        let vacant = bases - scene.boxes;
        let shortest = if self.style.exit == Exit::Majority {
            1
        } else {
            SHORTEST_EXIT
        };
        let is_exit = |child: &Child<N>, doors: &Bits<N>| {
            doors.contains(child.to()) && child.length >= shortest
        };
        if !children.iter().any(|child| is_exit(child, &vacant)) {
            return Vec::new();
        }
        let doors = if self.style.exit == Exit::Sink {
            sink(maze, scene.boxes, vacant, work)
        } else {
            vacant
        };
        let options = self.options(maze, scene.boxes, scene.reach.first().unwrap_or(0), bases);
        let exit = |moves: &[Child<N>]| {
            let from = moves[0].from();
            let (_, possible) = options.iter().find(|&&(square, _)| square == from)?;
            let reached: Bits<N> = moves.iter().map(Child::to).collect();
            if self.style.exit == Exit::Majority
                && 2 * (reached & vacant).len() < (*possible & vacant).len()
            {
                return None;
            }
            moves
                .iter()
                .rev()
                .filter(|child| is_exit(child, &doors))
                .find(|child| {
                    *work += 2;
                    let others = options.iter().filter(|&&(square, _)| square != from);
                    self.style.bases == Bases::Endless
                        || self
                            .pairing
                            .exists(others.map(|&(_, bases)| bases.without(child.to())))
                })
                .map(|child| child.shift)
        };
        by_box(children).filter_map(exit).collect()
    }
}

/// The largest groups of `bases` between which a box can be moved both ways, with `boxes` as walls.
fn sink<const N: usize>(
    maze: &Maze<N>,
    boxes: Bits<N>,
    mut bases: Bits<N>,
    work: &mut u64,
) -> Bits<N> {
    let lanes = Lanes::new(maze.grid, maze.floor - boxes);
    let (mut largest, mut size) = (Bits::EMPTY, 0);
    *work += 4 * CLOSURE_WORK;
    while let Some(base) = bases.first().filter(|_| bases.len() >= size) {
        let [onward, back] = Way::BOTH.map(|way| {
            lanes
                .closure(way, lanes.stances(Bits::single(base)))
                .squares()
        });
        let group = (onward & back & bases).with(base);
        if group.len() > size {
            (largest, size) = (group, group.len());
        } else if group.len() == size {
            largest |= group;
        }
        bases -= group;
        *work += CLOSURE_WORK;
    }
    largest
}
