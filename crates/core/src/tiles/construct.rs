//! A solution for any solvable board, at once: fill one outer row or column after another.

use std::collections::VecDeque;
use std::hash::Hash;

use pushpack_format::Direction::{self, Down, Left, Right, Up};
use rustc_hash::FxHashMap;

use super::grid::{Area, Grid, Path, Shape, inverse};

pub(super) fn solve(grid: &Grid) -> Path {
    let mut builder = Builder::new(grid);
    builder.peel(&|_| false);
    let square: Vec<usize> = builder.open.cells(grid.shape).collect();
    let tiles = square.iter().filter(|&&cell| cell != grid.blank_home());
    builder.finish_within(&square, &tiles.copied().collect::<Vec<_>>());
    builder.path
}

/// Fills outer lines until the rest is 2x2, or `fits` and has no solved line left to drop.
/// Returns the moves, and the rest as a board of its own.
pub(super) fn peel(grid: &Grid, fits: &dyn Fn(Shape) -> bool) -> (Path, Grid) {
    let mut builder = Builder::new(grid);
    builder.peel(fits);
    (builder.path, builder.grid.crop(builder.open))
}

struct Builder {
    grid: Grid,
    /// By tile, its cell.
    places: Vec<u16>,
    /// By cell, its column and row.
    points: Vec<[i16; 2]>,
    locked: Vec<bool>,
    /// What is not yet peeled. It holds the blank's home.
    open: Area,
    path: Path,
}

impl Builder {
    fn new(grid: &Grid) -> Self {
        let points = (0..grid.homes.len()).map(|cell| grid.shape.point(cell));
        Self {
            grid: grid.clone(),
            places: inverse(&grid.homes),
            points: points
                .map(|point| [point.x as i16, point.y as i16])
                .collect(),
            locked: vec![false; grid.homes.len()],
            open: Area::whole(grid.shape),
            path: Path::new(),
        }
    }

    fn peel(&mut self, fits: &dyn Fn(Shape) -> bool) {
        let shape = self.grid.shape;
        let home = shape.point(self.grid.blank_home());
        loop {
            let choices = Direction::ALL.into_iter().filter_map(|side| {
                let (line, rest) = self.open.split(side);
                let solved = line.cells(shape).all(|cell| self.grid.home(cell) == cell);
                let allowed = rest.shape.width.min(rest.shape.height) >= 2 && rest.contains(home);
                allowed.then_some((solved, side, line, rest))
            });
            // The shortest line keeps the rest square, and the farthest keeps it around the home.
            let choice = choices.max_by_key(|&(solved, _, line, rest)| {
                (solved, rest.shape.cells(), line.distance(home))
            });
            let Some((_, side, line, rest)) =
                choice.filter(|&(solved, ..)| solved || !fits(self.open.shape))
            else {
                return;
            };
            self.fill_line(line.cells(shape).collect(), shape.offset(side.opposite()));
            self.open = rest;
        }
    }

    fn fill_line(&mut self, mut line: Vec<usize>, inwards: isize) {
        let reach = |tile: usize| self.distance(self.grid.blank, self.place(tile));
        if reach(line[line.len() - 1]) < reach(line[0]) {
            line.reverse();
        }
        let &[ref body @ .., first, second] = &line[..] else {
            unreachable!("a line has two cells or more")
        };
        for &tile in body {
            self.bring(tile, tile, &[tile]);
            self.locked[tile] = true;
        }
        // The last two tiles have to go in together. Gather them and the blank in a 2x3 window.
        if self.place(first) != first || self.place(second) != second {
            let row = |depth| [first, second].map(|cell| cell.wrapping_add_signed(depth * inwards));
            let window = [0, 1, 2].map(row).concat();
            self.bring(first, second, &[second]);
            self.locked[second] = true;
            self.bring(second, window[3], &window);
            let held = self.place(second);
            if !window.contains(&self.grid.blank) {
                self.walk(window[if held == window[4] { 5 } else { 4 }], held);
            }
            self.finish_within(&window, &[first, second]);
        }
        self.locked[first] = true;
        self.locked[second] = true;
    }

    /// Moves `tile` towards `target` until it is on one of `enough`.
    fn bring(&mut self, tile: usize, target: usize, enough: &[usize]) {
        while !enough.contains(&self.place(tile)) {
            let (from, blank) = (self.place(tile), self.grid.blank);
            // Getting from behind a tile to its front takes two moves more than the distance.
            let cost = |next| self.distance(blank, next) + 2 * i16::from(blank + next == 2 * from);
            let choice = self
                .nearer(from, target)
                .min_by_key(|&(_, next)| cost(next));
            let (direction, next) = choice.expect("locked cells never bar both ways");
            self.walk(next, from);
            self.step(direction.opposite());
        }
    }

    /// Moves the blank to `target` around the tile on `held`. Where there is a choice, the tiles
    /// that make way go towards their homes, which saves much of their own journeys later.
    fn walk(&mut self, target: usize, held: usize) {
        while self.grid.blank != target {
            let blank = self.grid.blank;
            let ways = self.nearer(blank, target).filter(|&(_, next)| next != held);
            if let Some((direction, _)) = ways.max_by_key(|&(_, next)| self.gain(next, blank)) {
                self.step(direction);
            } else if let Some(steps) = self.way_round(target, held) {
                steps.into_iter().for_each(|step| self.step(step));
            } else {
                let open = |&(_, next): &(Direction, usize)| next != held && !self.locked[next];
                let moves = |&cell: &usize| self.grid.shape.neighbours(cell).filter(open).collect();
                let steps = shortest(blank, &|&cell| cell == target, &moves);
                steps.into_iter().for_each(|step| self.step(step));
            }
        }
    }

    /// The better way from just behind `held` to `target`, just in front of it.
    fn way_round(&self, target: usize, held: usize) -> Option<[Direction; 4]> {
        let (ahead, _) = self
            .nearer(held, target)
            .find(|&(_, next)| next == target && self.grid.blank + next == 2 * held)?;
        let sides = if matches!(ahead, Left | Right) {
            [Up, Down]
        } else {
            [Left, Right]
        };
        let gain = |steps: [Direction; 4]| {
            let mut walked = steps.into_iter();
            walked.try_fold((0, self.grid.blank), |(gain, cell), step| {
                let next = self
                    .grid
                    .shape
                    .neighbour(cell, step)
                    .filter(|&next| !self.locked[next])?;
                Some((gain + self.gain(next, cell), next))
            })
        };
        let ways = sides
            .into_iter()
            .map(|side| [side, ahead, ahead, side.opposite()]);
        let best = ways
            .filter_map(|steps| Some((gain(steps).filter(|&(_, end)| end == target)?, steps)))
            .max();
        best.map(|(_, steps)| steps)
    }

    /// Takes `tiles` home by the fewest moves within `window`.
    fn finish_within(&mut self, window: &[usize], tiles: &[usize]) {
        let moves = |(blank, places): &(usize, Vec<usize>)| {
            let inside = self
                .grid
                .shape
                .neighbours(*blank)
                .filter(|(_, next)| window.contains(next));
            let slide = |(direction, next)| {
                let moved = places
                    .iter()
                    .map(|&place| if place == next { *blank } else { place });
                (direction, (next, moved.collect()))
            };
            inside.map(slide).collect()
        };
        let start = (
            self.grid.blank,
            tiles.iter().map(|&tile| self.place(tile)).collect(),
        );
        let steps = shortest(start, &|(_, places)| places == tiles, &moves);
        steps.into_iter().for_each(|step| self.step(step));
    }

    fn step(&mut self, direction: Direction) {
        let vacated = self.grid.blank;
        self.grid.walk(&[direction]);
        self.places[self.grid.home(vacated)] = vacated as u16;
        if self
            .path
            .pop_if(|last| *last == direction.opposite())
            .is_none()
        {
            self.path.push(direction);
        }
    }

    /// The steps from `from` towards `to` that end on an open cell.
    fn nearer(&self, from: usize, to: usize) -> impl Iterator<Item = (Direction, usize)> {
        let ([x, y], [to_x, to_y]) = (self.points[from], self.points[to]);
        let across = (x != to_x).then_some(if x < to_x { Right } else { Left });
        let down = (y != to_y).then_some(if y < to_y { Down } else { Up });
        let step = move |direction| {
            (
                direction,
                from.wrapping_add_signed(self.grid.shape.offset(direction)),
            )
        };
        across
            .into_iter()
            .chain(down)
            .map(step)
            .filter(|&(_, next)| !self.locked[next])
    }

    /// How far the tile on `from` has to go in the direction of its neighbour `to`.
    fn gain(&self, from: usize, to: usize) -> i16 {
        let [[x, y], [to_x, to_y], [home_x, home_y]] =
            [from, to, self.grid.home(from)].map(|cell| self.points[cell]);
        (to_x - x) * (home_x - x) + (to_y - y) * (home_y - y)
    }

    fn distance(&self, from: usize, to: usize) -> i16 {
        let ([x, y], [to_x, to_y]) = (self.points[from], self.points[to]);
        (x - to_x).abs() + (y - to_y).abs()
    }

    fn place(&self, tile: usize) -> usize {
        usize::from(self.places[tile])
    }
}

/// Breadth-first search, for a few dozen states and a goal that is known to be among them.
fn shortest<S: Clone + Eq + Hash>(
    start: S,
    done: &dyn Fn(&S) -> bool,
    moves: &dyn Fn(&S) -> Vec<(Direction, S)>,
) -> Path {
    let mut paths = FxHashMap::from_iter([(start.clone(), Path::new())]);
    let mut queue = VecDeque::from([start]);
    loop {
        let state = queue.pop_front().expect("the goal is within reach");
        let path = paths[&state].clone();
        if done(&state) {
            return path;
        }
        for (direction, next) in moves(&state) {
            paths.entry(next).or_insert_with_key(|next| {
                queue.push_back(next.clone());
                [&path[..], &[direction]].concat()
            });
        }
    }
}
