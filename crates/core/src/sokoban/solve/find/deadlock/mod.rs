//! The deadlock tests that cost too much to run on every generated move. All are sound.

mod bipartite;
mod prover;
mod removal;
#[cfg(test)]
mod tests;

use rustc_hash::FxHashMap;

use self::bipartite::Bipartite;
pub use self::bipartite::{CLOSURE_WORK, Pairing};
use self::prover::{Claim, Proof, Prover};
use self::removal::RemovalSearch;
use super::exchange::{Cursor, Exchange};
use super::moves::Position;
use super::patterns::Patterns;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::lanes::Way;
use crate::sokoban::board::maze::Maze;

/// The most boxes that a corral search takes on beyond those round one region.
const MOST_IN_CLUSTER: usize = 14;
/// The positions that a corral search may expand at first.
const FIRST_BUDGET: u32 = 8;
/// The same for a position with no history, whose claims come up only once.
const ONLY_BUDGET: u32 = 40;
/// What the budget of a claim's next try grows by, each time that the claim comes up.
const CREDIT: u32 = 4;
/// The most positions that a corral search may ever expand.
const MOST_BUDGET: u32 = 1 << 11;
/// Keeps the shrinking of one pattern short enough not to overrun a time limit.
const MOST_WORK_FOR_LEARNING: u64 = 200_000;
/// A player waits for [`Deadlocks::examine_whole`] after every push.
const MOST_WORK_FOR_WHOLE: u64 = 20_000;
/// The record of failed proofs is emptied when it has this many.
const MOST_ATTEMPTS: usize = 1 << 19;

/// What the searches of one way know and learn about dead positions.
pub struct Deadlocks<'a, const N: usize> {
    maze: &'a Maze<N>,
    way: Way,
    patterns: Patterns<N>,
    cursor: Cursor,
    prover: Prover<'a, N>,
    removal: RemovalSearch<'a, N>,
    bipartite: Bipartite<'a, N>,
    /// Claims that were not proved, by hash: a collision can only lose a proof.
    attempts: FxHashMap<u64, Attempt>,
    least_budget: u32,
}

#[derive(Default)]
struct Attempt {
    /// The budget that has built up since the last try.
    credit: u32,
    /// The credit that the next try needs.
    threshold: u32,
}

impl<'a, const N: usize> Deadlocks<'a, N> {
    pub fn new(maze: &'a Maze<N>, way: Way) -> Self {
        Self {
            maze,
            way,
            patterns: Patterns::new(),
            cursor: Cursor::default(),
            prover: Prover::new(maze, way),
            removal: RemovalSearch::new(maze, way),
            bipartite: Bipartite::new(maze, way),
            attempts: FxHashMap::default(),
            least_budget: FIRST_BUDGET,
        }
    }

    pub fn patterns(&self) -> &Patterns<N> {
        &self.patterns
    }

    /// Gives `exchange` the patterns learned since the last trade, and takes those of other threads.
    pub fn trade(&mut self, exchange: &Exchange<N>) {
        exchange.trade(&mut self.patterns, &mut self.cursor);
    }

    pub fn bytes(&self) -> usize {
        self.patterns.bytes()
            + self.bipartite.bytes()
            + self.prover.bytes()
            + self.removal.bytes()
            + 2 * self.attempts.capacity() * size_of::<(u64, Attempt)>()
    }

    pub fn is_known_dead(&self, position: &Position<N>) -> bool {
        self.patterns
            .match_anywhere(&position.boxes, position.player.into())
    }

    /// Tests a position that came about by moving a box to `moved`.
    pub fn examine(&mut self, position: &Position<N>, moved: usize, work: &mut u64) -> bool {
        if self.is_known_dead(position) {
            return true;
        }
        let reach = position.reach(self.maze);
        self.bipartite.fails(position.boxes, reach, work)
            || self.has_dead_corral(position, reach, moved, work)
    }

    /// Tests a position on which a search has stalled, by searches of up to `budget` work each.
    pub fn examine_deeply(&mut self, position: &Position<N>, budget: u64, work: &mut u64) -> bool {
        self.is_known_dead(position)
            || self
                .removal
                .run(*position, &mut self.patterns, budget, work)
    }

    /// Tests a position with no history, for a bounded amount of work.
    pub fn examine_whole(&mut self, position: &Position<N>) -> bool {
        self.least_budget = ONLY_BUDGET;
        let (reach, mut work) = (position.reach(self.maze), 0);
        let mut in_corral = |square| {
            work < MOST_WORK_FOR_WHOLE && self.has_dead_corral(position, reach, square, &mut work)
        };
        position.boxes.iter().any(&mut in_corral)
            || self.bipartite.fails(position.boxes, reach, &mut 0)
    }

    /// Some boxes of a position with no history that are dead by themselves.
    pub fn lost_boxes(&mut self, position: &Position<N>) -> Option<Bits<N>> {
        let is_dead = self.examine_whole(position)
            || self.examine_deeply(position, MOST_WORK_FOR_LEARNING, &mut 0);
        is_dead.then(|| {
            self.patterns
                .smallest_match(position.boxes, position.player.into())
        })?
    }

    /// Tries the boxes round each closed region near `moved`, then those that hang together with it.
    pub fn has_dead_corral(
        &mut self,
        position: &Position<N>,
        reach: Bits<N>,
        moved: usize,
        work: &mut u64,
    ) -> bool {
        let (grid, boxes) = (self.maze.grid, position.boxes);
        let closed = self.maze.floor - reach - boxes;
        if closed.is_empty() {
            return false;
        }
        let claim = |area: Bits<N>| Claim {
            boxes: boxes & area,
            player: position.player.into(),
            zone: area & (boxes | closed),
        };
        let mut cluster = Bits::single(moved);
        let mut fence = Bits::EMPTY;
        for region in grid.regions(grid.flood(grid.grow_square(cluster), closed)) {
            let claim = claim(grid.grow_square(region));
            if self.try_claim(claim, work) {
                return true;
            }
            fence = claim.boxes;
        }
        loop {
            let grown = cluster
                | (grid.grow_square(cluster) & boxes)
                | grid.flood(grid.grow(cluster), closed);
            if grown == cluster || (grown & boxes).len() > MOST_IN_CLUSTER {
                break;
            }
            cluster = grown;
        }
        cluster.intersects(closed)
            && (cluster & boxes) != fence
            && self.try_claim(claim(cluster), work)
    }

    /// Whether the claim is proved now. One that ran out of budget is tried again, with twice the
    /// budget, only after it has come up often enough to be worth that.
    fn try_claim(&mut self, claim: Claim<N>, work: &mut u64) -> bool {
        if claim.boxes.is_subset(self.maze.targets(self.way)) {
            return false;
        }
        if self.attempts.len() >= MOST_ATTEMPTS {
            self.attempts.clear();
        }
        *work += 2;
        let reach = self
            .maze
            .grid
            .reach(claim.player, self.maze.floor - claim.boxes);
        let attempt = self
            .attempts
            .entry(
                claim
                    .zone
                    .digest(Position::new(claim.boxes, &reach).digest()),
            )
            .or_default();
        attempt.credit = (attempt.credit + CREDIT).min(MOST_BUDGET);
        if attempt.credit < attempt.threshold {
            return false;
        }
        let budget = attempt.credit.max(self.least_budget);
        let proof = self.prover.prove(&claim, &self.patterns, budget, work);
        *attempt = Attempt {
            credit: 0,
            threshold: if proof == Proof::Alive {
                u32::MAX
            } else {
                2 * budget
            },
        };
        if proof == Proof::Dead {
            self.learn(claim, budget, work);
        }
        proof == Proof::Dead
    }

    /// Drops every box that the proof can do without, and keeps the rest as a pattern.
    fn learn(&mut self, mut claim: Claim<N>, budget: u32, work: &mut u64) {
        let deadline = *work + MOST_WORK_FOR_LEARNING;
        for square in claim.boxes.iter() {
            let smaller = Claim {
                boxes: claim.boxes.without(square),
                ..claim
            };
            if *work < deadline
                && self.prover.prove(&smaller, &self.patterns, budget, work) == Proof::Dead
            {
                claim = smaller;
            }
        }
        self.patterns.add(
            claim.boxes,
            self.maze
                .grid
                .reach(claim.player, self.maze.floor - claim.boxes),
        );
    }
}
