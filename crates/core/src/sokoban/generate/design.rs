//! A room with its goals, and the small changes that lead from one to the next.

use super::looks::Fold;
use crate::Direction;
use crate::random::Random;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::geometry::Geometry;

/// A level without its start: that is left to the search of pulls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Design<const N: usize> {
    pub floor: Bits<N>,
    pub goals: Bits<N>,
}

/// Where designs may have floor.
#[derive(Clone, Copy)]
pub(super) struct Area<const N: usize> {
    pub geometry: Geometry,
    pub squares: Bits<N>,
    /// All of the squares are floor, and stay so.
    pub fixed: bool,
    /// What maps the floor of every design onto itself.
    pub fold: Option<Fold>,
}

#[derive(Clone, Copy)]
enum Change {
    /// Floor on 1, 2 or 4 squares.
    Open(usize),
    Close,
    /// A wall where no box of the last solution passed.
    CloseUnused,
    MoveWall,
    NudgeGoal,
    MoveGoal,
    JoinGoal,
}

/// Each change is listed about as often as it raised the score per position searched.
#[rustfmt::skip]
const CHANGES: [Change; 22] = {
    use Change::*;
    [
        NudgeGoal, MoveGoal, JoinGoal, JoinGoal, JoinGoal, JoinGoal,
        Open(1), Open(2), Open(2), Open(4), Open(4), Open(4),
        Close, Close, Close, Close, CloseUnused, CloseUnused, CloseUnused,
        MoveWall, MoveWall, MoveWall,
    ]
};
/// So many of [`CHANGES`], from the first, move only goals.
const GOAL_CHANGES: usize = 6;

/// One of `squares`, as a set.
pub(super) fn pick<const N: usize>(random: &mut Random, squares: Bits<N>) -> Option<Bits<N>> {
    let index = (!squares.is_empty()).then(|| random.below(squares.len()))?;
    squares.iter().nth(index).map(Bits::single)
}

impl<const N: usize> Area<N> {
    /// A random room of about `size` squares, with one goal.
    pub fn design(&self, size: usize, random: &mut Random) -> Option<Design<N>> {
        let mut floor = self.squares;
        if !self.fixed {
            let middle = self.fold.map(|fold| self.geometry.grow(fold.middle()));
            floor = self.folded(pick(random, self.squares & middle.unwrap_or(self.squares))?);
            while let Some(square) = pick(random, self.edge(floor)).filter(|_| floor.len() < size) {
                floor |= self.folded(square);
            }
        }
        let goals = pick(random, self.goal_squares(floor))?;
        self.tidied(Design { floor, goals })
    }

    /// `design` with one goal and up to `blocks` blocks of floor more. With `joined`, the goal is
    /// beside another if there is room.
    pub fn extended(
        &self,
        mut design: Design<N>,
        blocks: usize,
        joined: bool,
        random: &mut Random,
    ) -> Option<Design<N>> {
        for _ in 0..blocks {
            let block = self.opening(design.floor, 4, random);
            design.floor |= self.folded(block.unwrap_or(Bits::EMPTY));
        }
        let free = self.goal_squares(design.floor) - design.goals;
        let near = free & self.geometry.grow_square(design.goals);
        design.goals |= pick(
            random,
            if joined && !near.is_empty() {
                near
            } else {
                free
            },
        )?;
        self.tidied(design)
    }

    /// `design` after one random change, if that leaves a design. Boxes passed over `trail`.
    pub fn changed(
        &self,
        design: Design<N>,
        trail: Bits<N>,
        random: &mut Random,
    ) -> Option<Design<N>> {
        let Design {
            mut floor,
            mut goals,
        } = design;
        let geometry = self.geometry;
        let choices = if self.fixed {
            GOAL_CHANGES
        } else {
            CHANGES.len()
        };
        match random.choose(&CHANGES[..choices]) {
            Change::Open(squares) => floor |= self.opening(floor, squares, random)?,
            Change::Close => floor -= pick(random, floor - goals)?,
            Change::CloseUnused => floor -= pick(random, floor - trail)?,
            Change::MoveWall => {
                let opened = pick(random, self.edge(floor))?;
                floor -= pick(random, geometry.grow_square(opened) & (floor - goals))?;
                floor |= opened;
            }
            Change::NudgeGoal => {
                let old = pick(random, goals)?;
                let new = pick(random, geometry.grow(old) & (self.squares - goals))?;
                goals ^= old | new;
                floor |= new;
            }
            change @ (Change::MoveGoal | Change::JoinGoal) => {
                let mut free = self.goal_squares(floor) - goals;
                goals -= pick(random, goals)?;
                if matches!(change, Change::JoinGoal) {
                    free &= geometry.grow(goals);
                }
                goals |= pick(random, free)?;
            }
        }
        let floor = self.refolded(design.floor, floor);
        self.tidied(Design { floor, goals })
    }

    /// `design` after one change of a walk that favours no room over another. It may leave dead ends.
    pub fn loosened(&self, design: Design<N>, random: &mut Random) -> Option<Design<N>> {
        let Design {
            mut floor,
            mut goals,
        } = design;
        match random.below(if self.fixed { 1 } else { 4 }) {
            0 => goals ^= pick(random, goals)? | pick(random, self.goal_squares(floor) - goals)?,
            // Walls come as readily as they go, or the walk would end in the one empty room.
            changes => {
                for _ in 0..changes.min(2) {
                    floor ^= pick(random, (floor | self.edge(floor)) - goals)?;
                }
            }
        }
        let floor = self.refolded(design.floor, floor);
        let is_whole = self.geometry.reach(goals.first()?, floor) == floor;
        self.playable(Design { floor, goals }).filter(|_| is_whole)
    }

    /// `squares` and their images.
    pub fn folded(&self, squares: Bits<N>) -> Bits<N> {
        self.fold.map_or(squares, |fold| fold.closure(squares))
    }

    /// The floor `old`, with the changes that lead to `new` made in every image too.
    fn refolded(&self, old: Bits<N>, new: Bits<N>) -> Bits<N> {
        (old | self.folded(new - old)) - self.folded(old - new)
    }

    /// The squares that could become floor next to `floor`.
    fn edge(&self, floor: Bits<N>) -> Bits<N> {
        self.geometry.grow(floor) & (self.squares - floor)
    }

    /// A block of 1, 2 or 4 squares at the edge of `floor`.
    fn opening(&self, floor: Bits<N>, squares: usize, random: &mut Random) -> Option<Bits<N>> {
        let mut block = pick(random, self.edge(floor))?;
        let first = random.below(4);
        for turn in 0..squares.ilog2() as usize {
            let direction = Direction::ALL[(first + turn) % 4];
            block |= self.geometry.shift(block, direction) & self.squares;
        }
        Some(block)
    }

    /// The squares that a box can be pushed onto.
    pub fn goal_squares(&self, floor: Bits<N>) -> Bits<N> {
        let step = |from, direction| self.geometry.shift(from, direction) & floor;
        let arrivals = Direction::ALL.map(|direction| step(step(floor, direction), direction));
        arrivals
            .into_iter()
            .fold(Bits::EMPTY, |all, some| all | some)
    }

    /// `design` without dead ends and cut-off floor. `None` if a box cannot get to some goal.
    fn tidied(&self, Design { mut floor, goals }: Design<N>) -> Option<Design<N>> {
        if !self.fixed {
            let kept = self.folded(goals);
            loop {
                let [a, b, c, d] = Direction::ALL.map(|side| self.geometry.facing(floor, side));
                let passable = (a | b) & (c | d) | a & b | c & d;
                if floor.is_subset(passable | kept) {
                    break;
                }
                floor &= passable | kept;
            }
            floor = self.geometry.reach(goals.first()?, floor);
        }
        self.playable(Design { floor, goals })
            .filter(|_| self.folded(floor) == floor)
    }

    fn playable(&self, Design { floor, goals }: Design<N>) -> Option<Design<N>> {
        let is_playable = goals.is_subset(self.goal_squares(floor)) && floor != goals;
        is_playable.then_some(Design { floor, goals })
    }
}
