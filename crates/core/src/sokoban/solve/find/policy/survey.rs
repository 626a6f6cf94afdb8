//! The cues that depend on the whole position. A change here needs a new fit.

use super::bearings::Bearings;
use super::cue::Cue;
use super::situation::{Aim, Situation};
use crate::Direction;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::lanes::{Stances, Way};
use crate::sokoban::board::maze::Maze;
use crate::sokoban::solve::find::moves::{Child, Move, Scene};
use crate::sokoban::solve::find::plan::Plan;

pub const OF_PLACE: usize = 5;
pub const OF_CHANGE: usize = 6;

/// By the steps between two squares: how far apart they count as.
const APART: [usize; 10] = [0, 1, 2, 3, 4, 4, 5, 5, 5, 6];
const FAR_APART: usize = 6;

/// What all moves of a position have in common.
pub struct Survey<'a, const N: usize> {
    maze: &'a Maze<N>,
    way: Way,
    situation: &'a Situation<'a, N>,
    coordinates: &'a [[u16; 2]],
    plan: Option<&'a Plan<N>>,
    /// Where the boxes are to end.
    aim: Bits<N>,
    /// The boxes that are where they should be, their number, and that of the others.
    settled: Bits<N>,
    counts: [usize; 2],
    /// Round the squares to fill next, and round the boxes that are not settled.
    wanted: Bearings<N>,
    strays: Bearings<N>,
    /// Whether some move settles a box.
    can_settle: bool,
    /// The floor that the player cannot get to.
    closed: Bits<N>,
    /// That and the boxes round it; and the same for the parts that touch a wanted square.
    corrals: [Bits<N>; 2],
    /// The boxes that the player can move at once.
    ready: Bits<N>,
    last_moves: [Option<Move>; 3],
    /// 0 without a last move. Else it tells whether that left the aim, and whether it settled a box.
    last_kind: usize,
    /// What the player could walk on and move before it.
    old_reach: Bits<N>,
    old_ready: Stances<N>,
}

/// How a move came to be what it is.
#[derive(Clone, Copy)]
pub struct Course {
    /// The player's side of the box at first.
    pub start: Direction,
    turns: usize,
    /// Whether the box, and the player, have come over the square that the last move left.
    uses_vacated: [bool; 2],
}

impl<'a, const N: usize> Survey<'a, N> {
    pub fn new(
        maze: &'a Maze<N>,
        way: Way,
        aim: &'a Aim<N>,
        situation: &'a Situation<'a, N>,
        coordinates: &'a [[u16; 2]],
    ) -> Self {
        let (grid, Scene { boxes, reach, .. }) = (maze.grid, *situation.scene);
        let (plan, aim, settled, next) = match aim {
            &Aim::Squares(squares) => (None, squares, squares & boxes, squares),
            Aim::Plan(plan) => {
                let stage = plan.stage(boxes);
                let next = plan.stages[plan.steps().min(stage + 1)];
                (Some(&**plan), maze.targets(way), plan.stages[stage], next)
            }
        };
        let wanted = Bearings::new(maze, way.reversed(), boxes, next - boxes);
        let settles =
            |it: &Child<N>| wanted.squares.contains(it.to()) && !settled.contains(it.from());
        let closed = maze.floor - boxes - reach;
        let (before, last) = situation.history[0].unzip();
        let (old_boxes, old_reach) =
            before.map_or((Bits::EMPTY, Bits::EMPTY), |it| (it.boxes, it.reach(maze)));
        let kind = |Move { from, to, .. }| {
            1 + 2 * usize::from(aim.contains(from.into()))
                + usize::from(settled.contains(to.into()))
        };
        Self {
            maze,
            way,
            situation,
            coordinates,
            plan,
            aim,
            settled,
            counts: [settled.len(), (boxes - settled).len()],
            strays: Bearings::new(maze, way, boxes, boxes - settled),
            can_settle: situation.children.iter().any(settles),
            closed,
            corrals: [closed, grid.flood(wanted.beside(), closed)].map(|it| grid.grow(it)),
            wanted,
            ready: maze.ready(way, boxes, reach).squares(),
            last_moves: situation.history.map(|it| it.map(|(_, shift)| shift)),
            last_kind: last.map_or(0, kind),
            old_reach,
            old_ready: maze.ready(way, old_boxes, old_reach),
        }
    }

    /// A cue that tells the two kinds of aim apart.
    #[inline(always)]
    fn by_aim(&self) -> Cue {
        Cue::NEW.flag(self.plan.is_some())
    }

    /// What one box can do by its `moves`.
    #[inline(always)]
    pub fn mover(&self, moves: &[Child<N>]) -> u8 {
        let arrives = |child: &Child<N>| self.wanted.squares.contains(child.to());
        self.by_aim()
            .flag(moves.iter().any(arrives))
            .flag(self.can_settle)
            .size(moves.len(), 8)
            .size(usize::from(self.situation.scene.regions) - 1, 4)
            .value()
    }

    /// Where `square` lies: to the work that is left, to the last moves and to the closed floor.
    #[inline(always)]
    pub fn place(&self, square: usize) -> [u8; OF_PLACE] {
        let apart = |other: u16| {
            let [a, b] = [square, other.into()].map(|it| self.coordinates[it]);
            let steps = usize::from(a[0].abs_diff(b[0]) + a[1].abs_diff(b[1]));
            APART[steps.min(APART.len() - 1)]
        };
        let [last, second, third] = self
            .last_moves
            .map(|shift| shift.map_or([FAR_APART; 2], |it| [apart(it.from), apart(it.to)]));
        let near = |[from, to]: [usize; 2]| Cue(from).number(to, FAR_APART + 1);
        let [settled, unsettled] = self.counts;
        let urgency = self.plan.map_or(Cue::NEW, |plan| {
            let deadline = usize::from(plan.deadlines[square]);
            let is_limited = Cue::NEW.flag(deadline < plan.boxes);
            Cue(1 + is_limited.size(deadline.saturating_sub(settled), 5).0)
        });
        let sets = [
            &self.settled,
            &self.wanted.lane,
            &self.strays.lane,
            &self.corrals[0],
            &self.corrals[1],
            &self.old_reach,
            &self.maze.targets(self.way.reversed()),
        ];
        [
            self.by_aim()
                .flag(self.aim.contains(square))
                .number(self.wanted.band(square), 6)
                .number(self.strays.band(square), 6),
            near(last).number(self.last_kind, 5),
            near(second).number(third[0].min(third[1]), 5),
            (sets.iter()).fold(self.by_aim(), |cue, set| cue.flag(set.contains(square))),
            urgency
                .size(unsettled.saturating_sub(1), 5)
                .number(4 * unsettled / (settled + unsettled + 1), 4),
        ]
        .map(Cue::value)
    }

    /// The course of `child`, given those of the children before it.
    #[inline(always)]
    pub fn course(&self, child: &Child<N>, earlier: &[Course]) -> Course {
        let (grid, side) = (self.maze.grid, child.side);
        let is_vacated =
            |square| self.last_moves[0].is_some_and(|it| usize::from(it.from) == square);
        let player = grid.step(child.to(), side);
        let stood = grid.step(player, self.way.heading(side).opposite());
        let mut course = Course {
            start: side,
            turns: 0,
            uses_vacated: [false; 2],
        };
        if let Some(previous) = child.previous.map(|it| it as usize) {
            course = earlier[previous];
            course.turns += usize::from(self.situation.children[previous].side != side);
        }
        course.uses_vacated[0] |= is_vacated(child.to());
        course.uses_vacated[1] |= is_vacated(player) || is_vacated(stood);
        course
    }

    /// What the move to the child at `index` changes, and how it goes.
    #[inline(always)]
    pub fn change(&self, index: usize, course: Course) -> [u8; OF_CHANGE] {
        let (scene, child) = (self.situation.scene, &self.situation.children[index]);
        let (before, after) =
            (self.situation.distances).map_or((0, 0), |(own, all)| (own, all[index]));
        let bend = (child.side as usize).wrapping_sub(course.start as usize) % 4;
        [
            Cue::NEW
                .change(scene.regions, child.scene.regions, 3)
                .change(scene.loops, child.scene.loops, 3),
            self.by_aim()
                .sized_change(before, after, 5)
                .size(usize::from(child.length) - 1, 6),
            self.mobility(child),
            self.access(child)
                .flag(self.wanted.squares.contains(child.to()))
                .flag(self.settled.contains(child.from()))
                .flag(child.from() == child.to()),
            Cue::NEW
                .flag(self.old_ready.contains(child.from(), course.start))
                .flag(course.uses_vacated[0])
                .flag(course.uses_vacated[1])
                .number(self.last_kind, 5),
            Cue(child.onward.seen_from(child.side).into())
                .number(course.turns, 4)
                .number(bend, 4),
        ]
        .map(Cue::value)
    }

    /// How many other boxes, settled and not, the move frees and how many it blocks.
    #[inline(always)]
    fn mobility(&self, child: &Child<N>) -> Cue {
        let ready = (self.maze).ready(self.way, child.scene.boxes, child.scene.reach);
        let (before, after) = (self.ready, ready.squares().without(child.to()));
        let count = |boxes: Bits<N>| boxes.iter().take(3).count();
        let mut cue = Cue::NEW;
        for boxes in [after - before, before.without(child.from()) - after] {
            cue = match boxes.is_empty() {
                true => cue.number(0, 16),
                false => cue
                    .number(count(boxes & self.settled), 4)
                    .number(count(boxes - self.settled), 4),
            };
        }
        cue
    }

    /// Whether the floor that the player gains, and loses, touches wanted squares or strays.
    #[inline(always)]
    fn access(&self, child: &Child<N>) -> Cue {
        let gained = child.scene.reach & self.closed;
        let lost = self.situation.scene.reach - child.scene.reach - child.scene.boxes;
        let mut cue = self.by_aim();
        for area in [gained, lost] {
            for bearings in [&self.wanted, &self.strays] {
                cue = cue.flag(area.intersects(bearings.beside()));
            }
        }
        cue
    }
}
