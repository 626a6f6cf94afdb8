//! Proving that a level needs an idea: a search that bans it runs out of positions.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::counts::box_moves;
use super::ideas::{Idea, Ideas, MEMORIES, Memory, Push};
use super::{DEFAULT_NODES, PROVABLE_BOXES, standard_turn};
use crate::meter::Meter;
use crate::sokoban::board::floor::{Content, Floor, Square};
use crate::sokoban::{Puzzle, Solution};
use crate::{Budget, Direction, Limit};

/// The work is reported in portions of at least this, since that reads the clock.
const REPORT_WORK: u64 = 4_096;
/// The work that is booked for keeping a position, beside its boxes. So the work bounds the memory.
const POSITION_WORK: u64 = 8;

/// What [`needs`] says of a level. For each idea that is in neither set, it found a solution without.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Needs {
    /// The ideas that every solution uses.
    pub proved: Ideas,
    /// The ideas whose search met a limit.
    pub undecided: Ideas,
}

/// The ideas without which `puzzle` cannot be solved. Those that its `solution` does without need
/// no search; for each of the others, one search looks for a solution that does.
///
/// The limits are those of [`grade`](super::grade), and the answer is as repeatable. The nodes are
/// for each search, and count the squares that it walks and the boxes that it stores.
pub fn needs(puzzle: &Puzzle, solution: &Solution, budget: &Budget) -> Needs {
    let is_provable = puzzle.boxes().count() <= PROVABLE_BOXES;
    let nodes = budget.nodes.unwrap_or(DEFAULT_NODES) / if is_provable { 1 } else { 8 };
    let for_all = Budget {
        nodes: None,
        ..budget.clone()
    };
    let (meter, floor) = (Meter::new(&for_all), Floor::new(&standard_turn(puzzle).0));
    let mut needs = Needs::default();
    for idea in used(puzzle, solution).iter() {
        match Ban::new(&floor, idea).can_be_won(&meter.part(None, Some(nodes))) {
            Ok(true) => {}
            Ok(false) => needs.proved = needs.proved.with(idea),
            Err(_) => needs.undecided = needs.undecided.with(idea),
        }
    }
    needs
}

fn used(puzzle: &Puzzle, solution: &Solution) -> Ideas {
    let floor = Floor::new(puzzle);
    let ways = solution.steps().iter().filter(|step| step.push);
    let pushes = box_moves(puzzle, solution).zip(ways);
    Ideas::used_by(
        pushes.map(|((from, to), step)| (from, to, step.direction)),
        |square| {
            let square = floor.square(puzzle.point(square));
            square.and_then(|it| floor.to_goal(it)).unwrap_or(u16::MAX)
        },
    )
}

/// A box: its square, and what the ban keeps in mind of it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Piece(u32);

impl Piece {
    fn new(square: Square, memory: Memory) -> Self {
        Self(square * MEMORIES as u32 + u32::from(memory))
    }

    fn square(self) -> Square {
        self.0 / MEMORIES as u32
    }

    fn memory(self) -> Memory {
        (self.0 % MEMORIES as u32) as Memory
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Position {
    /// Sorted.
    boxes: Rc<[Piece]>,
    /// The first of the squares that the player can walk to.
    player: Square,
    /// The box that was pushed last, if the ban counts goes.
    in_hand: Option<Piece>,
}

/// The game without one idea.
pub(super) struct Ban {
    idea: Idea,
    floor: Floor,
    /// By piece: the pushes to a goal under the ban, were there no other box.
    to_goal: Vec<Option<u32>>,
}

impl Ban {
    pub fn new(floor: &Floor, idea: Idea) -> Self {
        let mut ban = Self {
            idea,
            floor: floor.clone(),
            to_goal: vec![None; floor.squares() * MEMORIES],
        };
        let pieces = |square| (0..MEMORIES as Memory).map(move |it| Piece::new(square, it));
        let mut pending = VecDeque::from_iter(floor.goals().flat_map(pieces).map(|it| (it, 0)));
        let is_floor = |square| floor.at(square) != Content::Wall;
        while let Some((piece, pushes)) = pending.pop_front() {
            if ban.to_goal[piece.0 as usize].is_some() {
                continue;
            }
            ban.to_goal[piece.0 as usize] = Some(pushes);
            for way in Direction::ALL {
                let from = floor.next(piece.square(), way.opposite());
                if is_floor(from) && is_floor(floor.next(from, way.opposite())) {
                    let leads_here = |&old: &Piece| ban.pushed(old, way, true) == Some(piece);
                    pending.extend(pieces(from).filter(leads_here).map(|it| (it, pushes + 1)));
                }
            }
        }
        ban
    }

    /// `piece` after a push, unless that is banned or the box is on a dead square.
    #[inline]
    fn pushed(&self, piece: Piece, direction: Direction, goes_on: bool) -> Option<Piece> {
        let to = self.floor.next(piece.square(), direction);
        let push = Push {
            direction,
            to_goal: [self.floor.to_goal(piece.square())?, self.floor.to_goal(to)?],
            goes_on,
        };
        Some(Piece::new(to, self.idea.ban(piece.memory(), push)?))
    }

    /// `None` if one of `boxes` cannot get to a goal, and 0 if all are on goals.
    fn distance(&self, boxes: &[Piece]) -> Option<u64> {
        let to_goal = |piece: &Piece| self.to_goal[piece.0 as usize].map(u64::from);
        boxes.iter().map(to_goal).sum()
    }

    /// Looks at every position that can be reached, the nearest to the goals first.
    pub fn can_be_won(mut self, meter: &Meter) -> Result<bool, Limit> {
        let boxes = Rc::from_iter(self.floor.boxes().map(|square| Piece::new(square, 0)));
        let Some(distance) = self.distance(&boxes) else {
            return Ok(false);
        };
        (boxes.iter()).for_each(|piece| self.floor.toggle(piece.square()));
        let start = Position {
            boxes,
            player: self.floor.start,
            in_hand: None,
        };
        let mut pending = BinaryHeap::from([(Reverse(distance), start)]);
        let (mut seen, mut flood, mut work) = (FxHashSet::default(), self.floor.flood(), 0);
        while let Some((Reverse(distance), mut position)) = pending.pop() {
            if distance == 0 {
                return Ok(true);
            }
            let boxes = Rc::clone(&position.boxes);
            (boxes.iter()).for_each(|piece| self.floor.toggle(piece.square()));
            flood.run([position.player], |square, _, _| {
                position.player = match self.floor.at(square) {
                    Content::Free => position.player.min(square),
                    Content::Box | Content::Wall => return false,
                };
                true
            });
            work += flood.reached().len() as u64;
            if seen.insert(position.clone()) {
                for next in self.successors(&position, |square| flood.distance(square).is_some()) {
                    work += boxes.len() as u64 + POSITION_WORK;
                    pending.extend(self.distance(&next.boxes).map(|it| (Reverse(it), next)));
                }
            }
            (boxes.iter()).for_each(|piece| self.floor.toggle(piece.square()));
            if work >= REPORT_WORK {
                meter.spend(std::mem::take(&mut work))?;
            }
        }
        Ok(false)
    }

    /// The positions one push after `position`, whose boxes stand on the floor.
    fn successors(
        &self,
        position: &Position,
        can_reach: impl Fn(Square) -> bool,
    ) -> impl Iterator<Item = Position> {
        let (floor, most_goes) = (&self.floor, self.idea.most_goes());
        // A box in its last go has to be taken to a goal before any other moves.
        let unfinished = position.in_hand.filter(|piece| {
            Some(piece.memory()) == most_goes && floor.to_goal(piece.square()) != Some(0)
        });
        let is_movable = move |piece: &&Piece| unfinished.is_none_or(|it| it == **piece);
        let pushes = (position.boxes.iter().filter(is_movable))
            .flat_map(|&piece| Direction::ALL.map(|way| (piece, way)));
        pushes.filter_map(move |(piece, way)| {
            let (from, to) = (piece.square(), floor.next(piece.square(), way));
            if !can_reach(floor.next(from, way.opposite()))
                || floor.at(to) != Content::Free
                || floor.is_lost(to, way)
            {
                return None;
            }
            let pushed = self.pushed(piece, way, position.in_hand == Some(piece))?;
            let after = |&other: &Piece| if other == piece { pushed } else { other };
            let mut boxes = Rc::from_iter(position.boxes.iter().map(after));
            Rc::make_mut(&mut boxes).sort_unstable();
            Some(Position {
                boxes,
                player: from,
                in_hand: most_goes.and(Some(pushed)),
            })
        })
    }
}
