//! What the policy is told about a move. A change here needs a new fit.

use std::rc::Rc;

use super::bearings::Bearings;
use super::cue::Cue;
use crate::Direction;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::lanes::{Stances, Way};
use crate::sokoban::board::maze::Maze;
use crate::sokoban::board::rings::Rings;
use crate::sokoban::solve::find::moves::{Child, Move, Position, Scene, by_box};
use crate::sokoban::solve::find::plan::Plan;

// The cues of a move, in their order: those of the box, of where it stands and how it sets out,
// of where and how it arrives, and of what that changes.
const OF_BOX: usize = 1;
const OF_PLACE: usize = 5;
const OF_STANCE: usize = 4;
const OF_CHANGE: usize = 6;
pub const CUES: usize = OF_BOX + 2 * (OF_PLACE + OF_STANCE) + OF_CHANGE;

/// Where a search wants the boxes.
#[derive(Clone)]
pub enum Aim<const N: usize> {
    /// On these squares, in any order.
    Squares(Bits<N>),
    /// On the targets, in this order.
    Plan(Rc<Plan<N>>),
}

/// The last moves to a position, newest first, each with the position before it.
pub type History<const N: usize> = [Option<(Position<N>, Move)>; 3];

/// A position and its moves.
pub struct Situation<'a, const N: usize> {
    pub scene: &'a Scene<N>,
    pub history: History<N>,
    pub children: &'a [Child<N>],
    /// For an aim of squares: the matching distance from them, and that of each child.
    pub distances: Option<(u32, &'a [u32])>,
}

/// What all moves of a position have in common.
struct Survey<const N: usize> {
    /// The boxes that are where they should be.
    settled: Bits<N>,
    /// Round the squares to fill next, and round the other boxes.
    wanted: Bearings<N>,
    strays: Bearings<N>,
    /// The floor that the player cannot get to.
    closed: Bits<N>,
    /// That and the boxes round it; and the same for the parts that touch a wanted square.
    corrals: [Bits<N>; 2],
    /// The boxes that the player can move at once.
    ready: Bits<N>,
    moves: [Option<Move>; 3],
    /// Whether there was a last move, whether it left the aim, and whether it settled a box.
    last_kind: usize,
    /// What the player could walk on and move before it.
    old_reach: Bits<N>,
    old_ready: Stances<N>,
    /// How many boxes are settled, and how many not.
    counts: [usize; 2],
}

/// How a move came to be what it is so far.
#[derive(Clone, Copy)]
struct Course {
    start: Direction,
    turns: usize,
    /// Whether the box or the player has come over the square that the last move left.
    uses_vacated: [bool; 2],
}

pub struct Describer<const N: usize> {
    way: Way,
    aim: Aim<N>,
    squares: Bits<N>,
    floor: Rings<N>,
    free: Rings<N>,
    /// By square: its column and row.
    points: Vec<[u16; 2]>,
    /// By square: its cues, once they are needed for this position.
    places: Vec<[u8; OF_PLACE]>,
    /// By child.
    courses: Vec<Course>,
}

impl<const N: usize> Describer<N> {
    pub fn new(maze: &Maze<N>, way: Way, aim: Aim<N>) -> Self {
        let squares = match aim {
            Aim::Squares(squares) => squares,
            Aim::Plan(_) => maze.targets(way),
        };
        let [floor, free] = [(); 2].map(|()| {
            let mut rings = Rings::new();
            rings.set(maze.grid, maze.floor);
            rings
        });
        Self {
            way,
            aim,
            squares,
            floor,
            free,
            points: (0..Bits::<N>::CAPACITY)
                .map(|it| maze.grid.coordinates(it))
                .collect(),
            places: vec![[0; OF_PLACE]; Bits::<N>::CAPACITY],
            courses: Vec::new(),
        }
    }

    /// For each move in turn, `add`s the number and the value of each cue to a fresh tally, and
    /// hands that to `done`. Moves that set out alike share the first part of the work.
    #[inline(always)]
    pub fn describe<T: Copy + Default>(
        &mut self,
        maze: &Maze<N>,
        situation: &Situation<N>,
        add: impl Fn(&mut T, usize, u8),
        mut done: impl FnMut(T),
    ) {
        let with = |mut tally: T, first: usize, cues: &[u8]| {
            for (offset, &value) in cues.iter().enumerate() {
                add(&mut tally, first + offset, value);
            }
            tally
        };
        let Situation {
            scene, children, ..
        } = *situation;
        let survey = self.survey(maze, situation);
        let is_gain = |child: &Child<N>| {
            survey.wanted.squares.contains(child.to()) && !survey.settled.contains(child.from())
        };
        let any_gains = children.iter().any(is_gain);
        let (distance, distances) = situation.distances.unwrap_or_default();
        let mut placed = Bits::<N>::EMPTY;
        self.free.set(maze.grid, maze.floor - scene.boxes);
        self.courses.clear();
        for moves in by_box(children) {
            let from = moves[0].from();
            let gains = moves
                .iter()
                .any(|it| survey.wanted.squares.contains(it.to()));
            let of_box = self
                .new_cue()
                .flag(gains)
                .flag(any_gains)
                .size(moves.len(), 8)
                .size(usize::from(scene.regions) - 1, 4);
            let standing = with(T::default(), 0, &[of_box.value()]);
            let standing = with(standing, OF_BOX, &self.place(maze, &survey, from));
            let mut starts = [standing; 4];
            self.free.flip(maze.grid, from);
            for child in moves {
                let (to, course) = (child.to(), self.course(maze, &survey, children, child));
                let start = &mut starts[course.start as usize];
                if child.previous.is_none() {
                    *start = with(
                        standing,
                        OF_BOX + OF_PLACE,
                        &self.stance(maze, from, course.start),
                    );
                }
                if !placed.contains(to) {
                    placed.insert(to);
                    self.places[to] = self.place(maze, &survey, to);
                }
                let tally = with(*start, OF_BOX + OF_PLACE + OF_STANCE, &self.places[to]);
                let tally = with(
                    tally,
                    CUES - OF_CHANGE - OF_STANCE,
                    &self.stance(maze, to, child.side),
                );
                let after = distances.get(self.courses.len()).copied().unwrap_or(0);
                let change = self.change(maze, &survey, scene, child, course, [distance, after]);
                done(with(tally, CUES - OF_CHANGE, &change));
                self.courses.push(course);
            }
            self.free.flip(maze.grid, from);
        }
    }

    /// A cue that tells the two kinds of aim apart.
    #[inline(always)]
    fn new_cue(&self) -> Cue {
        Cue::NEW.flag(matches!(self.aim, Aim::Plan(_)))
    }

    fn survey(&self, maze: &Maze<N>, situation: &Situation<N>) -> Survey<N> {
        let (grid, Scene { boxes, reach, .. }) = (maze.grid, *situation.scene);
        let (settled, next) = match &self.aim {
            Aim::Squares(squares) => (*squares & boxes, *squares),
            Aim::Plan(plan) => {
                let stage = plan.stage(boxes);
                (plan.stages[stage], plan.stages[plan.steps().min(stage + 1)])
            }
        };
        let wanted = Bearings::new(maze, self.way.reversed(), boxes, next - boxes);
        let closed = maze.floor - boxes - reach;
        let last = situation.history[0];
        let (old_boxes, old_reach) = last.map_or((Bits::EMPTY, Bits::EMPTY), |(before, _)| {
            (before.boxes, before.reach(maze))
        });
        let kind = |(_, shift): (_, Move)| {
            1 + Cue::NEW
                .flag(self.squares.contains(shift.from.into()))
                .flag(settled.contains(shift.to.into()))
                .0
        };
        Survey {
            settled,
            strays: Bearings::new(maze, self.way, boxes, boxes - settled),
            closed,
            corrals: [closed, grid.flood(wanted.beside(), closed)].map(|it| grid.grow(it)),
            wanted,
            moves: situation.history.map(|it| it.map(|(_, shift)| shift)),
            last_kind: last.map_or(0, kind),
            old_reach,
            ready: maze.ready(self.way, boxes, reach).squares(),
            old_ready: maze.ready(self.way, old_boxes, old_reach),
            counts: [settled.len(), (boxes - settled).len()],
        }
    }

    #[inline(always)]
    fn course(
        &self,
        maze: &Maze<N>,
        survey: &Survey<N>,
        children: &[Child<N>],
        child: &Child<N>,
    ) -> Course {
        let (grid, side) = (maze.grid, child.side);
        let vacated = survey.moves[0].map(|shift| usize::from(shift.from));
        let player = grid.step(child.to(), side);
        let stood = grid.step(player, self.way.heading(side).opposite());
        let uses_vacated = [
            vacated == Some(child.to()),
            vacated == Some(player) || vacated == Some(stood),
        ];
        let Some(previous) = child.previous.map(|it| it as usize) else {
            return Course {
                start: side,
                turns: 0,
                uses_vacated,
            };
        };
        let before = self.courses[previous];
        Course {
            start: before.start,
            turns: before.turns + usize::from(children[previous].side != side),
            uses_vacated: [0, 1].map(|who| before.uses_vacated[who] | uses_vacated[who]),
        }
    }

    /// Where `square` lies: to the work that is left, to the last moves and to the closed floor.
    #[inline(always)]
    fn place(&self, maze: &Maze<N>, survey: &Survey<N>, square: usize) -> [u8; OF_PLACE] {
        let Survey {
            wanted,
            strays,
            moves,
            ..
        } = survey;
        let apart = |other: u16| {
            let [a, b] = [square, other.into()].map(|it| self.points[it]);
            let steps = usize::from(a[0].abs_diff(b[0])) + usize::from(a[1].abs_diff(b[1]));
            [0, 1, 2, 3, 4, 4, 5, 5, 5, 6][steps.min(9)]
        };
        let near = |shift: Option<Move>| {
            shift.map_or(Cue(48), |it| Cue(apart(it.from)).number(apart(it.to), 7))
        };
        let [settled, unsettled] = survey.counts;
        let urgency = match &self.aim {
            Aim::Squares(_) => Cue::NEW,
            Aim::Plan(plan) => {
                let deadline = usize::from(plan.deadlines[square]);
                Cue(1 + Cue::NEW
                    .flag(deadline < plan.boxes)
                    .size(deadline.saturating_sub(settled), 5)
                    .0)
            }
        };
        let origins = maze.targets(self.way.reversed());
        [
            self.new_cue()
                .flag(self.squares.contains(square))
                .number(wanted.band(square), 6)
                .number(strays.band(square), 6),
            near(moves[0]).number(survey.last_kind, 5),
            near(moves[1]).number(moves[2].map_or(4, |it| apart(it.from).min(apart(it.to))), 5),
            [
                &survey.settled,
                &wanted.lane,
                &strays.lane,
                &survey.corrals[0],
                &survey.corrals[1],
                &survey.old_reach,
                &origins,
            ]
            .iter()
            .fold(self.new_cue(), |cue, set| cue.flag(set.contains(square))),
            urgency
                .size(unsettled.saturating_sub(1), 5)
                .number(4 * unsettled / (settled + unsettled + 1), 4),
        ]
        .map(Cue::value)
    }

    /// What is round a box on `square`, as the player on `side` sees it.
    #[inline(always)]
    fn stance(&self, maze: &Maze<N>, square: usize, side: Direction) -> [u8; OF_STANCE] {
        let free = |square| self.free.at(square).seen_from(side);
        [
            free(square),
            self.floor.at(square).seen_from(side),
            free(maze.grid.step(square, side)),
            free(maze.grid.step(square, side.opposite())),
        ]
    }

    /// What the move does to the floor and to the distance.
    #[inline(always)]
    fn change(
        &self,
        maze: &Maze<N>,
        survey: &Survey<N>,
        scene: &Scene<N>,
        child: &Child<N>,
        course: Course,
        [before, after]: [u32; 2],
    ) -> [u8; OF_CHANGE] {
        let (from, to) = (child.from(), child.to());
        let gained = child.scene.reach & survey.closed;
        let lost = scene.reach - child.scene.reach - child.scene.boxes;
        let mut touches = self.new_cue();
        for area in [gained, lost] {
            for bearings in [&survey.wanted, &survey.strays] {
                touches = touches.flag(area.intersects(bearings.beside()));
            }
        }
        let ready = maze
            .ready(self.way, child.scene.boxes, child.scene.reach)
            .squares()
            .without(to);
        let mut mobility = Cue::NEW;
        for boxes in [ready - survey.ready, survey.ready.without(from) - ready] {
            mobility = if boxes.is_empty() {
                mobility.number(0, 16)
            } else {
                mobility
                    .number((boxes & survey.settled).iter().take(3).count(), 4)
                    .number((boxes - survey.settled).iter().take(3).count(), 4)
            };
        }
        let [box_uses, player_uses] = course.uses_vacated;
        [
            Cue::NEW
                .change(scene.regions, child.scene.regions, 3)
                .change(scene.loops, child.scene.loops, 3),
            self.new_cue()
                .sized_change(before, after, 5)
                .size(usize::from(child.length) - 1, 6),
            mobility,
            touches
                .flag(survey.wanted.squares.contains(to))
                .flag(survey.settled.contains(from))
                .flag(from == to),
            Cue::NEW
                .flag(survey.old_ready.contains(from, course.start))
                .flag(box_uses)
                .flag(player_uses)
                .number(survey.last_kind, 5),
            Cue(child.onward.seen_from(child.side).into())
                .number(course.turns, 4)
                .number(
                    (child.side as usize).wrapping_sub(course.start as usize) % 4,
                    4,
                ),
        ]
        .map(Cue::value)
    }
}
