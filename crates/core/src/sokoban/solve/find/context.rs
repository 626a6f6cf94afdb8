//! What the strategies on one thread share.

use super::deadlock::Deadlocks;
use super::moves::{Generator, Move, Position};
use super::patterns::Patterns;
use super::store::{NodeId, Store};
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::lanes::Way;
use crate::sokoban::board::maze::Maze;
use crate::sokoban::rules::Push;
use crate::sokoban::{Puzzle, Solution};

/// Why a search is over for every strategy.
pub enum Finish {
    Solved(Vec<Push>),
    Unsolvable,
}

impl Finish {
    pub fn solution(self, puzzle: &Puzzle) -> Option<Solution> {
        let Self::Solved(pushes) = self else {
            return None;
        };
        Some(Solution::from_pushes(puzzle, &pushes).expect("searches make only legal pushes"))
    }
}

pub struct Context<'a, const N: usize> {
    pub maze: &'a Maze<N>,
    /// By way. A position in both is the middle of a solution.
    pub stores: [Store<N>; 2],
    /// By way.
    pub deadlocks: [Deadlocks<'a, N>; 2],
    pub generator: Generator<N>,
    /// Positions looked at, weighted to be roughly proportional to time. Scheduling by it keeps
    /// runs repeatable.
    pub work: u64,
}

impl<'a, const N: usize> Context<'a, N> {
    /// The work of one turn: about a quarter of a millisecond.
    pub const SLICE: u64 = 1000;

    pub fn new(maze: &'a Maze<N>) -> Self {
        Self {
            maze,
            stores: Way::BOTH.map(|way| Store::new(&Position::roots(maze, way))),
            deadlocks: Way::BOTH.map(|way| Deadlocks::new(maze, way)),
            generator: Generator::new(),
            work: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        self.stores
            .iter()
            .map(Store::bytes)
            .chain(self.deadlocks.iter().map(Deadlocks::bytes))
            .sum::<usize>()
            + self.generator.bytes()
    }

    /// Whether a node has been proved dead, or has a pattern that has.
    pub fn is_known_dead(&self, way: Way, id: NodeId) -> bool {
        let node = &self.stores[way as usize][id];
        node.dead || self.deadlocks[way as usize].is_known_dead(&node.position)
    }

    /// Ends the search if the other way has visited one of the children just generated for `parent`.
    pub fn meet(&mut self, way: Way, parent: NodeId) -> Result<(), Finish> {
        let other = &self.stores[way.reversed() as usize];
        let known = self
            .generator
            .children
            .iter()
            .find_map(|child| Some((child, other.find(&child.position())?)));
        let Some((child, theirs)) = known else {
            return Ok(());
        };
        let ours = self.stores[way as usize].child(parent, child.shift);
        Err(Finish::Solved(match way {
            Way::Push => self.splice(ours, theirs),
            Way::Pull => self.splice(theirs, ours),
        }))
    }

    /// The solution through a position that is `pushed` in one store and `pulled` in the other.
    pub fn splice(&mut self, pushed: NodeId, pulled: NodeId) -> Vec<Push> {
        let [forward, backward] = &self.stores;
        let mut moves = forward.moves_to(pushed);
        let undo = |(before, pull): (Position<N>, Move)| Move {
            from: pull.to,
            to: pull.from,
            player: before.player,
        };
        moves.extend(backward.trail(pulled).map(undo));

        let mut position = forward[0].position;
        let mut pushes = Vec::new();
        for shift in moves {
            let scene = self.generator.survey(self.maze, &position);
            self.generator.generate(
                self.maze,
                Way::Push,
                &scene,
                Bits::single(shift.from.into()),
                &Patterns::new(),
            );
            let children = &self.generator.children;
            let last = children.iter().find(|child| child.shift == shift);
            let first_push = pushes.len();
            for child in
                std::iter::successors(last, |child| Some(&children[child.previous? as usize]))
            {
                pushes.push(self.maze.push(
                    self.maze.grid.step(child.to(), child.side),
                    child.side.opposite(),
                ));
            }
            pushes[first_push..].reverse();
            position = position.after(shift);
        }
        pushes
    }
}
