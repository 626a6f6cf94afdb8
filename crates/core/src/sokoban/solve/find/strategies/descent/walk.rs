//! One attempt: where to search next, and how to go on when no search gains.

use super::Attempt;
use super::cost::Cost;
use super::ends::Ends;
use super::local::{LocalSearch, Meeting, Task};
use super::pushes::Pushes;
use super::replay;
use super::window::{Frame, Window};
use crate::random::Random;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::lanes::Way;
use crate::sokoban::board::maze::Maze;
use crate::sokoban::solve::find::context::{Context, Finish};
use crate::sokoban::solve::find::dials::Dial;
use crate::sokoban::solve::find::moves::Scene;
use crate::sokoban::solve::find::store::NodeId;

/// The number of sizes of window. Each has twice the boxes and four times the budget of the last.
const SIZES: usize = 2;
/// At a local minimum, the deep test of each end gets the work since the last one, divided by this.
const DEEP_TEST_DIVISOR: u64 = 4;
/// Keeps that test short enough not to overrun a time limit.
const MOST_DEEP_TEST: u64 = 20_000;

/// The choices that make one attempt differ from another.
struct Style {
    // These three are for the smallest size.
    boxes: usize,
    margin: usize,
    budget: u64,
    /// The smallest size at which the ends try to meet within a window.
    two_sided_from: usize,
    /// How many local minima raise the surcharges before one undoes moves.
    raises: u64,
    /// How far round a square moves are undone, at first.
    radius: usize,
}

pub struct Walk<const N: usize> {
    style: Style,
    cost: Cost,
    ends: Ends<N>,
    search: LocalSearch,
    random: Random,
    /// By size and way: the centres that have failed since anything near them changed.
    tried: Vec<[Bits<N>; 2]>,
    minima: u64,
    work_since_minimum: u64,
    /// The least cost of a local minimum, without surcharges.
    record: i32,
    minima_since_record: usize,
    work_since_record: u64,
}

impl<const N: usize> Walk<N> {
    pub fn new(
        context: &mut Context<N>,
        pushes: &mut Pushes,
        ids: [NodeId; 2],
        attempt: &mut Attempt,
    ) -> Self {
        let style = Style {
            boxes: 4 + usize::from(attempt.takes(Dial::DescentMoreBoxes)),
            margin: 2 + usize::from(attempt.takes(Dial::DescentWiderMargin)),
            budget: attempt.vary(Dial::DescentBudget).into(),
            two_sided_from: SIZES - usize::from(attempt.takes(Dial::DescentMeets)),
            raises: attempt.vary(Dial::DescentRaises).into(),
            radius: attempt.vary(Dial::DescentRadius) as usize,
        };
        let mut ends = Ends::new(context, ids);
        ends.pair(context, pushes);
        Self {
            cost: Cost::new(Bits::<N>::CAPACITY, attempt),
            ends,
            search: LocalSearch::default(),
            random: Random::new([attempt.seed(), 0, 0, 0]),
            tried: vec![[Bits::EMPTY; 2]; SIZES],
            style,
            minima: 0,
            work_since_minimum: 0,
            record: i32::MAX,
            minima_since_record: 0,
            work_since_record: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        self.search.bytes()
    }

    /// The work from the best local minimum to the latest.
    pub fn stalled(&self) -> u64 {
        self.work_since_record
    }

    pub fn step(&mut self, context: &mut Context<N>, pushes: &mut Pushes) -> Result<(), Finish> {
        let (work, before) = (context.work, self.ends.scenes);
        match self.next_window(context.maze) {
            Some((way, size, centre)) => self.search_at(context, pushes, way, size, centre)?,
            None => self.leave_minimum(context, pushes),
        }
        for way in Way::BOTH {
            self.retry_near_changes(context.maze, way, &before[way as usize]);
        }
        self.work_since_minimum += context.work - work;
        let [pushed, pulled] = self.ends.ids;
        if context.stores[0][pushed].position == context.stores[1][pulled].position {
            return Err(Finish::Solved(context.splice(pushed, pulled)));
        }
        Ok(())
    }

    /// An untried window of the smallest size that has one. Its centre is a square where the ends
    /// differ or, for the smallest, a box that keeps the player out of a region.
    fn next_window(&mut self, maze: &Maze<N>) -> Option<(Way, usize, usize)> {
        let first = self.random.choose(&Way::BOTH);
        for size in 0..SIZES {
            for way in [first, first.reversed()] {
                let mut centres = self.ends.difference();
                if size == 0 {
                    let Scene { boxes, reach, .. } = self.ends.scenes[way as usize];
                    let closed = maze.floor - boxes - reach;
                    centres |= boxes & maze.grid.grow(reach) & maze.grid.grow(closed);
                }
                if let Some(centre) = self.any_of(centres - self.tried[size][way as usize]) {
                    return Some((way, size, centre));
                }
            }
        }
        None
    }

    fn any_of(&mut self, squares: Bits<N>) -> Option<usize> {
        let count = Some(squares.len()).filter(|&count| count > 0)?;
        squares.iter().nth(self.random.below(count))
    }

    fn search_at(
        &mut self,
        context: &mut Context<N>,
        pushes: &mut Pushes,
        way: Way,
        size: usize,
        centre: usize,
    ) -> Result<(), Finish> {
        let (maze, style) = (context.maze, &self.style);
        let frame = Frame {
            centre,
            boxes: (style.boxes << size).min(self.ends.pairs.len()),
            margin: style.margin + size,
            two_sided: size >= style.two_sided_from && self.random.below(4) > 0,
        };
        let searches: &[_] = if frame.two_sided {
            &[(way, Meeting::Offer), (way.reversed(), Meeting::Accept)]
        } else {
            &[(way, Meeting::None)]
        };
        self.search.forget_offers();
        for &(way, meeting) in searches {
            let Some(window) = Window::new(context, pushes, &self.ends, way, frame) else {
                continue;
            };
            let task = Task {
                window: &window,
                cost: &self.cost,
                meeting,
                budget: style.budget << (2 * size),
                seed: Bits::<N>::EMPTY.digest(self.random.below(1 << 30) as u64),
            };
            if self.search.run(context, &mut self.ends, &task)? {
                return Ok(());
            }
        }
        for &(way, _) in searches {
            self.tried[size][way as usize] |=
                maze.grid.spread(Bits::single(centre), size + 1, maze.floor);
        }
        Ok(())
    }

    fn retry_near_changes(&mut self, maze: &Maze<N>, way: Way, before: &Scene<N>) {
        let now = &self.ends.scenes[way as usize];
        let mut near = (now.boxes ^ before.boxes) | (now.reach - before.reach);
        for tried in &mut self.tried {
            near = maze.grid.grow(maze.grid.grow_square(near) & maze.floor) & maze.floor;
            *tried = tried.map(|centres| centres - near);
        }
    }

    /// Tries in turn: better partners, a proof that an end is dead, and a change of cost or place.
    fn leave_minimum(&mut self, context: &mut Context<N>, pushes: &mut Pushes) {
        let before = self.ends.pushes(context, pushes);
        let apart = self.ends.pair(context, pushes);
        if apart < before {
            self.tried[0] = [Bits::EMPTY; 2];
            return;
        }
        let work = std::mem::take(&mut self.work_since_minimum);
        self.work_since_record += work;
        if self.revive(context, (work / DEEP_TEST_DIVISOR).min(MOST_DEEP_TEST)) {
            self.ends.pair(context, pushes);
            return;
        }
        self.keep_record(context.maze, apart);
        self.minima += 1;
        if self.minima.is_multiple_of(self.style.raises + 1) {
            self.cost.halve_surcharges();
            self.undo_somewhere(context);
            self.ends.pair(context, pushes);
        } else {
            let difference = self.ends.difference();
            self.cost.raise(difference);
            for tried in &mut self.tried {
                *tried = tried.map(|centres| centres - difference);
            }
        }
    }

    /// If an end is proved dead, takes back the moves that are to blame.
    fn revive(&mut self, context: &mut Context<N>, budget: u64) -> bool {
        Way::BOTH.into_iter().any(|way| {
            let (store, id) = (
                &mut context.stores[way as usize],
                self.ends.ids[way as usize],
            );
            let deadlocks = &mut context.deadlocks[way as usize];
            let is_dead = !store.is_root(id)
                && deadlocks.examine_deeply(&store[id].position, budget, &mut context.work);
            if is_dead {
                store.mark_dead(id);
                let id = replay::without_dead_moves(context, way, id);
                self.ends.set(context, way, id);
            }
            is_dead
        })
    }

    fn keep_record(&mut self, maze: &Maze<N>, pushes: i32) {
        let (cost, [pushed, pulled]) = (&self.cost, &self.ends.scenes);
        let total = cost.push * pushes
            + cost.of_shape(maze, Way::Push, pushed)
            + cost.of_shape(maze, Way::Pull, pulled)
            + cost.of_difference(pushed, pulled);
        self.minima_since_record += 1;
        if total < self.record {
            (
                self.record,
                self.minima_since_record,
                self.work_since_record,
            ) = (total, 0, 0);
        }
    }

    /// Undoes the moves of one end or both round a square where they differ. The longer nothing has
    /// been gained, the farther that may reach.
    fn undo_somewhere(&mut self, context: &mut Context<N>) {
        let maze = context.maze;
        let centre = (self.any_of(self.ends.difference()))
            .or_else(|| self.any_of(self.ends.scenes[0].boxes));
        let radius = 1 + (self.random).below(self.style.radius + self.minima_since_record / 2);
        let zone = (maze.grid).spread_square(centre.into_iter().collect(), radius, maze.floor);
        self.tried.fill([maze.floor; 2]);
        let ways: [&[Way]; 3] = [&[Way::Push], &[Way::Pull], &Way::BOTH];
        for &way in self.random.choose(&ways) {
            let end = self.ends.ids[way as usize];
            let id = replay::without_moves_in(context, way, end, zone, &mut self.random);
            self.ends.set(context, way, id);
        }
    }
}
