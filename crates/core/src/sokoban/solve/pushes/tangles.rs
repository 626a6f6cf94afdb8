//! The waste that it takes to untangle some boxes, and the penalties that this teaches.
//!
//! Taking a box off the board never adds waste, since the other boxes can still make the moves that
//! they made with it. So a search may drop any box at any time, and what it finds is still a lower
//! bound. This one drops a box as soon as it could be delivered without waste. What is left is the
//! position's *tangle*. Positions that differ only in how far the easy boxes have got share one, and
//! that is what makes this search so much smaller than the real one.
//!
//! A lost tangle whose boxes can go round in circles only ever needs more. Other searches prove that.

use rustc_hash::FxHashMap;

use super::penalties::{Penalties, Penalty};
use super::prices::{LOST, Prices};
use crate::Direction;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::corral::urgent_boxes_for;
use crate::sokoban::board::lanes::Way;
use crate::sokoban::solve::find::deadlock::Deadlocks;
use crate::sokoban::solve::find::moves::Position;

/// A deeper search is given up, for the sake of the stack.
const MOST_DEPTH: u32 = 300;
/// A proof is made a penalty only if it took this much work, and while learning takes under half of all.
const WORTH_LEARNING: u64 = 200;
/// The most work for trying a penalty without one of its boxes.
const MOST_TRIAL_WORK: u64 = 50_000;

/// What a search says about an allowance of waste.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// It is proved that this much is needed, which is more.
    Needs(u32),
    /// The tangle comes apart within it, in this many moves. That proves nothing.
    Fits(u32),
    OutOfWork,
}

/// What is known of one tangle.
#[derive(Clone, Copy)]
struct Known {
    needs: u32,
    fits: u32,
    /// The moves with which it fits, and the first of them.
    moves: u16,
    first: (u16, Direction),
}

#[derive(Clone, Copy)]
struct Move {
    waste: u32,
    /// By that and the penalties after it; then the box that was moved last comes first.
    rank: u32,
    from: u16,
    side: Direction,
}

pub struct Tangles<'a, const N: usize> {
    pub prices: Prices<'a, N>,
    pub penalties: Penalties<N>,
    pub deadlocks: Deadlocks<'a, N>,
    known: FxHashMap<Position<N>, Known>,
    pub work: u64,
    /// The work at which the search under way gives up.
    deadline: u64,
    pub work_on_learning: u64,
    is_learning: bool,
    /// The moves of every position on the search's path.
    moves: Vec<Move>,
    path: Vec<Direction>,
    /// The first move of the last tangle that fitted.
    pub advice: Option<(usize, Direction)>,
}

impl<'a, const N: usize> Tangles<'a, N> {
    pub fn new(prices: Prices<'a, N>, penalties: Penalties<N>) -> Self {
        Self {
            deadlocks: Deadlocks::new(prices.maze, prices.way),
            prices,
            penalties,
            known: FxHashMap::default(),
            work: 0,
            deadline: 0,
            work_on_learning: 0,
            is_learning: false,
            moves: Vec::new(),
            path: Vec::new(),
            advice: None,
        }
    }

    pub fn bytes(&self) -> usize {
        // While the table doubles, the old one is still there.
        let table = 3 * self.known.capacity() * size_of::<(Position<N>, Known)>();
        table + self.penalties.bytes() + self.deadlocks.bytes()
    }

    /// Whether `boxes` need more waste than `allowance`, as far as `work` can tell.
    pub fn examine(&mut self, boxes: Bits<N>, player: usize, allowance: u32, work: u64) -> Verdict {
        let deadline = std::mem::replace(&mut self.deadline, self.work + work);
        self.advice = None;
        let verdict = self.search(boxes, player, None, allowance, 0);
        self.deadline = deadline;
        verdict
    }

    /// Depth first. A move without waste lowers its box's value, so no path is endless.
    fn search(
        &mut self,
        all: Bits<N>,
        player: usize,
        moved: Option<usize>,
        allowance: u32,
        depth: u32,
    ) -> Verdict {
        let all = all - self.prices.sink;
        let (least, involved) = self.penalties.least_waste(all, player, &mut self.work);
        if least > allowance {
            return Verdict::Needs(least);
        }
        let (boxes, reach) = self.tangle(all, player, involved);
        if boxes.is_empty() {
            return Verdict::Fits(0);
        }
        let position = Position::new(boxes, &reach);
        let mut known = match self.known.get(&position) {
            Some(&known) => known,
            None => {
                let is_dead = self.deadlocks.is_known_dead(&position)
                    || moved.is_some_and(|moved| {
                        boxes.contains(moved)
                            && (self.deadlocks).has_dead_corral(
                                &position,
                                reach,
                                moved,
                                &mut self.work,
                            )
                    });
                Known {
                    needs: if is_dead { LOST } else { 0 },
                    fits: LOST,
                    moves: 0,
                    first: (0, Direction::Left),
                }
            }
        };
        if known.needs > allowance {
            return Verdict::Needs(known.needs);
        }
        if known.fits > allowance {
            if self.work > self.deadline || depth > MOST_DEPTH {
                return Verdict::OutOfWork;
            }
            let (listed, before) = (self.moves.len(), self.work - self.work_on_learning);
            let verdict = self.expand(position, reach, moved, allowance, depth);
            self.moves.truncate(listed);
            match verdict {
                Verdict::OutOfWork => return verdict,
                Verdict::Needs(needs) => known.needs = needs,
                Verdict::Fits(moves) => {
                    (known.fits, known.moves) = (allowance, moves as u16);
                    known.first = self
                        .advice
                        .map_or(known.first, |(from, side)| (from as u16, side));
                }
            }
            self.known.insert(position, known);
            if let Verdict::Needs(needs) = verdict {
                let effort = self.work - self.work_on_learning - before;
                if !self.is_learning
                    && effort >= WORTH_LEARNING
                    && 2 * self.work_on_learning <= self.work
                {
                    self.learn(boxes, player, moved, needs, effort);
                }
                return verdict;
            }
        }
        self.advice = Some((known.first.0.into(), known.first.1));
        Verdict::Fits(known.moves.into())
    }

    /// The boxes that are left when all but the `kept` go as soon as they can be delivered, and the
    /// player's region among them.
    fn tangle(&mut self, mut boxes: Bits<N>, player: usize, kept: Bits<N>) -> (Bits<N>, Bits<N>) {
        let prices = &self.prices;
        let (maze, targets) = (prices.maze, prices.maze.targets(prices.way));
        for square in ((boxes & targets) - kept).iter() {
            if prices.waste_at_rest(square, maze.side_of(square, player)) == 0 {
                boxes.remove(square);
            }
        }
        let mut is_end =
            |square, side| prices.sink.contains(square) || prices.is_home(square, side);
        let mut reach = maze.grid.reach(player, maze.floor - boxes);
        loop {
            let before = boxes;
            self.work += 2;
            let mut steps = 0;
            for square in (maze.ready(prices.way, boxes, reach).squares() - kept).iter() {
                let sides = maze.grid.sides(square, &reach);
                if prices.deliver(
                    boxes,
                    square,
                    sides,
                    &mut is_end,
                    &mut self.path,
                    &mut steps,
                ) {
                    boxes.remove(square);
                    reach |= maze.grid.reach(square, maze.floor - boxes - reach);
                }
            }
            self.work += steps / 4;
            if boxes == before {
                return (boxes, reach);
            }
        }
    }

    /// Tries each move of a tangle. If all fail, it needs the least that any of them does.
    fn expand(
        &mut self,
        position: Position<N>,
        reach: Bits<N>,
        moved: Option<usize>,
        allowance: u32,
        depth: u32,
    ) -> Verdict {
        let (maze, way) = (self.prices.maze, self.prices.way);
        let (boxes, player) = (position.boxes, usize::from(position.player));
        let mut needs = LOST;
        if boxes.is_subset(maze.targets(way)) {
            needs = self.prices.waste_at_end(boxes, player);
            if needs <= allowance {
                return Verdict::Fits(0);
            }
        }
        // Some solution of these boxes with the least waste starts in the corral, since its moves
        // are only put in another order. Empty goals make no corral: other boxes may fill them.
        let movers = match way {
            Way::Push => urgent_boxes_for(maze, boxes, reach, Bits::EMPTY),
            Way::Pull => boxes,
        };
        self.work += 4;
        let (ready, first) = (maze.ready(way, boxes, reach), self.moves.len());
        for side in Direction::ALL {
            for from in (*ready.on_side(side) & movers).iter() {
                let waste = self.prices.waste(from, side);
                let (after, to, player) = maze.after(way, boxes, from, side);
                if maze.freezes(way, &after, to) {
                    continue;
                }
                let mut least = waste;
                if least <= allowance {
                    if self.deadlocks.patterns().match_at(&after, to, player) {
                        continue;
                    }
                    least += self.penalties.least_waste(after, player, &mut self.work).0;
                }
                if least > allowance {
                    needs = needs.min(least);
                    continue;
                }
                self.moves.push(Move {
                    waste,
                    rank: 2 * least + u32::from(moved != Some(from)),
                    from: from as u16,
                    side,
                });
            }
        }
        self.moves[first..].sort_by_key(|shift| shift.rank);
        let mut learned = self.penalties.len();
        for index in first..self.moves.len() {
            let Move {
                waste, from, side, ..
            } = self.moves[index];
            let (after, to, stands) = maze.after(way, boxes, from.into(), side);
            match self.search(after, stands, Some(to), allowance - waste, depth + 1) {
                Verdict::Needs(more) => needs = needs.min(waste + more),
                Verdict::Fits(moves) => {
                    self.advice = Some((from.into(), side));
                    return Verdict::Fits(moves + 1);
                }
                Verdict::OutOfWork => return Verdict::OutOfWork,
            }
            // What was learned below may hold here too.
            if std::mem::replace(&mut learned, self.penalties.len()) < learned {
                let (least, _) = self.penalties.least_waste(boxes, player, &mut self.work);
                if least > allowance {
                    return Verdict::Needs(least);
                }
            }
        }
        // A proof that a box is lost stays one, whatever was wasted on the way.
        Verdict::Needs(needs.min(LOST))
    }

    /// Given that `boxes` need more waste than their penalties say, drops each box without which
    /// that can still be proved, and keeps the rest as a penalty.
    fn learn(
        &mut self,
        mut boxes: Bits<N>,
        player: usize,
        moved: Option<usize>,
        mut needs: u32,
        effort: u64,
    ) {
        let (maze, started) = (self.prices.maze, self.work);
        let (least, _) = self.penalties.least_waste(boxes, player, &mut self.work);
        if needs <= least {
            return;
        }
        self.is_learning = true;
        // The boxes furthest from the last move are the likeliest to play no part.
        let mut order = Vec::new();
        let (mut near, mut met) = (Bits::single(moved.unwrap_or(player)), Bits::EMPTY);
        while met != boxes {
            order.extend(((near & boxes) - met).iter());
            met = near & boxes;
            near = maze.grid.grow(near) & maze.floor;
        }
        for square in order.into_iter().rev() {
            let fewer = boxes.without(square);
            let (least, _) = self.penalties.least_waste(fewer, player, &mut self.work);
            let work = (2 * effort).min(MOST_TRIAL_WORK);
            if let Verdict::Needs(more) = self.examine(fewer, player, least, work) {
                (boxes, needs) = (fewer, more);
            }
        }
        let region = maze.grid.reach(player, maze.floor - boxes);
        self.penalties.add(Penalty {
            boxes,
            region,
            waste: needs,
        });
        self.is_learning = false;
        self.work_on_learning += self.work - started;
    }
}
