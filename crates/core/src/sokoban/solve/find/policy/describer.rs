//! Goes through the moves of a position, and lists the cues of each.

use super::situation::{Aim, Situation};
use super::survey::{Course, OF_CHANGE, OF_PLACE, Survey};
use crate::Direction;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::lanes::Way;
use crate::sokoban::board::maze::Maze;
use crate::sokoban::board::rings::Rings;
use crate::sokoban::solve::find::moves::by_box;

const OF_STANCE: usize = 4;

// Where each run of cues begins. The very first is that of the box.
const FIRST_PLACE: usize = 1;
const FIRST_STANCE: usize = FIRST_PLACE + OF_PLACE;
const LAST_PLACE: usize = FIRST_STANCE + OF_STANCE;
const LAST_STANCE: usize = LAST_PLACE + OF_PLACE;
const CHANGE: usize = LAST_STANCE + OF_STANCE;
pub const CUES: usize = CHANGE + OF_CHANGE;

pub struct Describer<const N: usize> {
    way: Way,
    aim: Aim<N>,
    floor: Rings<N>,
    free: Rings<N>,
    /// By square: its column and row.
    coordinates: Vec<[u16; 2]>,
    /// By square: its cues, once they are needed for this position.
    places: Vec<[u8; OF_PLACE]>,
    /// By child.
    courses: Vec<Course>,
}

impl<const N: usize> Describer<N> {
    pub fn new(maze: &Maze<N>, way: Way, aim: Aim<N>) -> Self {
        let mut floor = Rings::new();
        floor.set(maze.grid, maze.floor);
        let squares = 0..Bits::<N>::CAPACITY;
        Self {
            way,
            aim,
            floor,
            free: Rings::new(),
            places: vec![[0; OF_PLACE]; squares.len()],
            coordinates: squares.map(|it| maze.grid.coordinates(it)).collect(),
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
        let survey = Survey::new(maze, self.way, &self.aim, situation, &self.coordinates);
        let mut placed = Bits::<N>::EMPTY;
        self.free.set(maze.grid, maze.floor - situation.scene.boxes);
        self.courses.clear();
        for moves in by_box(situation.children) {
            let from = moves[0].from();
            let standing = with(T::default(), 0, &[survey.mover(moves)]);
            let standing = with(standing, FIRST_PLACE, &survey.place(from));
            let mut starts = [standing; Direction::ALL.len()];
            self.free.flip(maze.grid, from);
            for child in moves {
                let (to, course) = (child.to(), survey.course(child, &self.courses));
                let start = &mut starts[course.start as usize];
                if child.previous.is_none() {
                    *start = with(standing, FIRST_STANCE, &self.stance(maze, from, child.side));
                }
                if !placed.contains(to) {
                    placed.insert(to);
                    self.places[to] = survey.place(to);
                }
                let tally = with(*start, LAST_PLACE, &self.places[to]);
                let tally = with(tally, LAST_STANCE, &self.stance(maze, to, child.side));
                let change = survey.change(self.courses.len(), course);
                done(with(tally, CHANGE, &change));
                self.courses.push(course);
            }
            self.free.flip(maze.grid, from);
        }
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
}
