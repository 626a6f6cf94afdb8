//! The deadlock tests that cost too much to run on every generated move. All are sound.

mod patterns;
mod prover;
mod supply;

use rustc_hash::FxHashMap;

use self::patterns::Patterns;
use self::prover::{Claim, Proof, Prover};
use self::supply::Supply;
pub use self::supply::{CLOSURE_WORK, Pairing};
use super::moves::{Generator, Position, by_box};
use super::tune;
use crate::sokoban::bits::Bits;
use crate::sokoban::lanes::Way;
use crate::sokoban::maze::Maze;

/// The most positions that one proof may expand.
const MOST_BUDGET: usize = 1 << 14;
/// The record of failed proofs is emptied when it has this many.
const MOST_ATTEMPTS: usize = 1 << 19;

/// What the searches of one way know and learn about dead positions.
pub struct Deadlocks<'a, const N: usize> {
    maze: &'a Maze<N>,
    way: Way,
    patterns: Patterns<N>,
    prover: Prover<'a, N>,
    supply: Supply<'a, N>,
    generator: Generator<N>,
    /// Claims that were not proved, by hash: a collision can only lose a proof.
    attempts: FxHashMap<u64, Attempt>,
    pub spent: [u64; 4],
}

#[derive(Default)]
struct Attempt {
    /// The positions that callers have offered since the last try.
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
            prover: Prover::new(maze, way),
            supply: Supply::new(maze, way),
            generator: Generator::new(),
            attempts: FxHashMap::default(),
            spent: [0; 4],
        }
    }

    pub fn patterns(&self) -> &Patterns<N> {
        &self.patterns
    }

    pub fn bytes(&self) -> usize {
        self.patterns.bytes()
            + self.supply.bytes()
            + 2 * self.attempts.capacity() * size_of::<(u64, Attempt)>()
    }

    pub fn is_known_dead(&self, position: &Position<N>) -> bool {
        self.patterns
            .match_anywhere(&position.boxes, position.player.into())
    }

    /// Tests a position that came about by moving a box to `moved`.
    pub fn examine(&mut self, position: &Position<N>, moved: usize, work: &mut u64) -> bool {
        let reach = position.reach(self.maze);
        if self.is_known_dead(position) {
            return true;
        }
        let w = *work;
        let r = self.supply.fails(position.boxes, reach, work);
        self.spent[0] += *work - w;
        if r {
            return true;
        }
        let w = *work;
        let r = self.has_dead_corral(position, reach, Bits::single(moved), work);
        self.spent[1] += *work - w;
        r
    }

    /// Tries the boxes round each closed region near `changed`, then all that hang together with it.
    fn has_dead_corral(
        &mut self,
        position: &Position<N>,
        reach: Bits<N>,
        changed: Bits<N>,
        work: &mut u64,
    ) -> bool {
        let (grid, floor, boxes) = (self.maze.grid, self.maze.floor, position.boxes);
        let closed = floor - reach - boxes;
        if closed.is_empty() || tune!("CORRAL", 3) & (1 << self.way as u8) == 0 {
            return false;
        }
        let claim = |area: Bits<N>| Claim {
            boxes: boxes & area,
            player: position.player.into(),
            zone: if tune!("ZONE", 0) == 1 {
                grid.grow(area & (boxes | closed))
            } else {
                area & (boxes | closed)
            },
            only_while_closed: true,
        };
        let near = grid.flood(grid.grow_square(changed), closed);
        let mut last = Bits::EMPTY;
        for region in grid.regions(near) {
            last = grid.grow_square(region);
            if self.try_claim(claim(last), tune!("FIRST", 40), tune!("CREDIT", 4), work) {
                return true;
            }
        }
        let mut blob = changed;
        loop {
            let around = grid.grow_square(blob);
            let grown = blob | (around & boxes) | grid.flood(grid.grow(blob), closed);
            if grown == blob || (grown & boxes).len() > tune!("BLOB", 10) {
                break;
            }
            blob = grown;
        }
        blob.intersects(closed)
            && (blob & boxes) != (last & boxes)
            && self.try_claim(claim(blob), tune!("FIRST", 40), tune!("CREDIT", 4), work)
    }

    /// Looks harder at a position that has cost `effort` expansions: its core is what stays
    /// when boxes with somewhere to go are taken away.
    pub fn probe(&mut self, position: &Position<N>, effort: usize, work: &mut u64) -> bool {
        let (maze, way) = (self.maze, self.way);
        if self.is_known_dead(position) {
            return true;
        }
        let w = *work;
        let mut core = *position;
        let mut dead = false;
        loop {
            let scene = self.generator.survey(maze, &core);
            self.generator
                .generate(maze, way, &scene, core.boxes, &|boxes, moved, player| {
                    self.patterns.match_at(boxes, moved, player)
                });
            *work += 8 + self.generator.children.len() as u64;
            let free = by_box(&self.generator.children).filter(|moves| {
                moves.iter().any(|child| {
                    maze.targets(way).contains(child.to())
                        && child.length as usize >= tune!("FREELEN", 2)
                })
            });
            let free: Bits<N> = free.map(|moves| moves[0].from()).collect();
            if free.is_empty() {
                let area = maze.floor - scene.reach;
                for zone in [area, maze.grid.grow_square(area)] {
                    let claim = Claim {
                        boxes: core.boxes,
                        player: core.player.into(),
                        zone,
                        only_while_closed: false,
                    };
                    let budget = effort * tune!("PROBEB", 4);
                    dead = dead || self.try_claim(claim, budget, budget, work);
                }
                break;
            }
            core.boxes -= free;
        }
        self.spent[2] += *work - w;
        self.spent[3] += dead as u64;
        dead
    }

    /// Tries a new claim with a budget of `first`. One that ran out earns `credit` each time that
    /// it comes up, and is tried again once that is twice its last budget.
    fn try_claim(&mut self, claim: Claim<N>, first: usize, credit: usize, work: &mut u64) -> bool {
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
        let key = claim.zone.digest(
            Position::new(claim.boxes, &reach).digest() ^ u64::from(claim.only_while_closed),
        );
        let attempt = self.attempts.entry(key).or_default();
        attempt.credit = attempt
            .credit
            .saturating_add(credit as u32)
            .min(MOST_BUDGET as u32);
        if attempt.credit < attempt.threshold {
            return false;
        }
        let budget = first.max(attempt.credit as usize).min(MOST_BUDGET);
        let proof = self.prover.prove(&claim, &self.patterns, budget, work);
        *attempt = Attempt {
            credit: 0,
            threshold: if proof == Proof::Alive {
                u32::MAX
            } else {
                2 * budget as u32
            },
        };
        if proof == Proof::Dead {
            self.learn(claim, budget, work);
        }
        proof == Proof::Dead
    }

    /// Drops every box that the proof can do without, and keeps the rest as a pattern.
    fn learn(&mut self, mut claim: Claim<N>, budget: usize, work: &mut u64) {
        for square in claim.boxes.iter() {
            let smaller = Claim {
                boxes: claim.boxes.without(square),
                ..claim
            };
            if self.prover.prove(&smaller, &self.patterns, budget, work) == Proof::Dead {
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

    /// Tests the whole of a position with no history.
    pub fn examine_whole(&mut self, position: &Position<N>, work: &mut u64) -> bool {
        position
            .boxes
            .iter()
            .any(|square| self.examine(position, square, work))
    }
}
