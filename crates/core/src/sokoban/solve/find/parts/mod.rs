//! Solves a level part by part, where its boxes fall into groups that need not meet.
//!
//! Each part is a small level of its own, in which the other boxes are walls. That can fail where
//! the whole has a solution, for instance if two parts must be worked on by turns. So it proves nothing.

#[cfg(test)]
mod tests;

use super::context::Finish;
use crate::Limit;
use crate::meter::Meter;
use crate::sokoban::Puzzle;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::maze::Maze;
use crate::sokoban::rules::Push;

/// A level is not split if one group has a greater share of the boxes, since little would be gained.
const MOST_PERCENT_IN_GROUP: usize = 80;
/// How far beyond a door a part may park its boxes.
const PARKING_STEPS: usize = 3;

/// The search for a level in which the player must end on one of some squares.
pub type Solver = fn(&Puzzle, Option<&[usize]>, &Meter) -> Result<Finish, Limit>;

pub struct Parts<'a, const N: usize> {
    puzzle: &'a Puzzle,
    maze: &'a Maze<N>,
    solver: Solver,
    /// For each group that is still to solve, the squares that its boxes can use.
    groups: Vec<Bits<N>>,
    /// The squares of the groups that have proved impossible since the last one was solved.
    refused: Bits<N>,
    player: usize,
    pushes: Vec<Push>,
}

impl<'a, const N: usize> Parts<'a, N> {
    /// The parts of `puzzle`, which `maze` was made from, if it is worth splitting.
    pub fn new(puzzle: &'a Puzzle, maze: &'a Maze<N>, solver: Solver) -> Option<Self> {
        let groups: Vec<_> = (maze.grid.regions(maze.usable()))
            .flat_map(|group| cut_at_doors(maze, group))
            .filter(|group| group.intersects(maze.starts - maze.goals))
            .collect();
        let is_fit = |&group: &Bits<N>| {
            let boxes = (group & maze.starts).len();
            boxes == (group & maze.goals).len()
                && boxes * 100 <= maze.starts.len() * MOST_PERCENT_IN_GROUP
        };
        let differences = maze.starts ^ maze.goals;
        let is_covered = differences.is_subset(maze.usable());
        (groups.len() > 1 && is_covered && groups.iter().all(is_fit)).then(|| Self {
            puzzle,
            maze,
            solver,
            groups,
            refused: Bits::EMPTY,
            player: maze.player,
            pushes: Vec::new(),
        })
    }

    /// Whether no part that is left can come next.
    pub fn is_stuck(&self) -> bool {
        (self.groups.iter()).all(|group| group.intersects(self.refused))
    }

    /// Solves the parts that take at most `work` each, and gives the solution once all are solved.
    pub fn advance(&mut self, meter: &Meter, work: u64) -> Result<Option<Vec<Push>>, Limit> {
        let mut tried = self.refused;
        while let Some(&group) = self.groups.iter().find(|group| !group.intersects(tried)) {
            tried |= group;
            let end = self.part(group).map_or(Ok(Finish::Unsolvable), |part| {
                let meter = meter.part(None, Some(work)).with_memory(meter.memory() / 2);
                (self.solver)(&part.puzzle, Some(&part.exits), &meter)
            });
            match end {
                Ok(Finish::Solved(pushes)) => {
                    self.finish(group, pushes);
                    tried -= std::mem::replace(&mut self.refused, Bits::EMPTY);
                }
                Ok(Finish::Unsolvable) | Err(Limit::Memory) => self.refused |= group,
                Err(_) => meter.spend(0)?,
            }
        }
        Ok(self
            .groups
            .is_empty()
            .then(|| std::mem::take(&mut self.pushes)))
    }

    fn finish(&mut self, group: Bits<N>, pushes: Vec<Push>) {
        self.groups.retain(|&other| other != group);
        let last = pushes.last().expect("a part is not solved at the start");
        self.player = self.maze.square(last.square);
        self.pushes.extend(pushes);
    }

    /// The level that `group` makes now, unless the player cannot get to it, or on to the others.
    fn part(&self, group: Bits<N>) -> Option<Part> {
        let (maze, grid) = (self.maze, self.maze.grid);
        let others = || self.groups.iter().filter(|&&other| other != group);
        let waiting = others().fold(Bits::EMPTY, |all, &other| all | other);
        let walls = (maze.starts & waiting) | (maze.goals - waiting - group);
        let floor = grid.reach(self.player, maze.floor - walls);
        if !group.is_subset(floor) {
            return None;
        }
        let floor = self.trimmed(floor, group);
        let reach = grid.reach(self.player, maze.floor - walls - (maze.starts & group));
        let player = (reach & floor).first()?;
        let exits = grid
            .regions(maze.floor - (maze.goals - waiting))
            .filter(|region| others().all(|other| other.is_subset(*region)))
            .fold(Bits::EMPTY, |all, region| all | region & floor);
        let squares = |set: Bits<N>| set.iter().map(|square| maze.puzzle_square(square));
        (!exits.is_empty()).then(|| Part {
            puzzle: self
                .puzzle
                .part(squares(floor), squares(group), maze.puzzle_square(player)),
            exits: squares(exits).collect(),
        })
    }

    /// As little of `floor` as keeps every way round the boxes of `group`, for a smaller board.
    fn trimmed(&self, floor: Bits<N>, group: Bits<N>) -> Bits<N> {
        let grid = self.maze.grid;
        let core = grid.spread(group, PARKING_STEPS, self.maze.usable() & floor);
        grid.regions(floor - core).fold(core, |kept, outside| {
            let mut near = grid.grow(core) & outside;
            while grid.regions(near).nth(1).is_some() {
                near = grid.grow(near) & outside;
            }
            kept | near
        })
    }
}

/// `group` in pieces, cut at each square that leaves as many boxes as goals on either side. Boxes
/// could pass there, but seldom need to.
fn cut_at_doors<const N: usize>(maze: &Maze<N>, group: Bits<N>) -> Vec<Bits<N>> {
    let is_whole = |side: Bits<N>| {
        side.intersects(maze.starts - maze.goals)
            && (side & maze.starts).len() == (side & maze.goals).len()
    };
    let halves = (group - maze.starts - maze.goals).iter().find_map(|door| {
        let side = (maze.grid.regions(group.without(door))).find(|&side| is_whole(side))?;
        is_whole(group - side).then_some([side, group - side])
    });
    halves.map_or(vec![group], |halves| {
        halves.map(|half| cut_at_doors(maze, half)).concat()
    })
}

struct Part {
    /// Its squares have the same numbers as those of the whole.
    puzzle: Puzzle,
    /// Where the player may end.
    exits: Vec<usize>,
}
