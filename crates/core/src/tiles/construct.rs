//! A solution for any solvable board, at once: peel off one outer row or column after another.

use std::collections::VecDeque;

use pushpack_format::Direction;
use rustc_hash::FxHashMap;

use super::grid::{Grid, Path, Shape, inverse};

pub(super) fn solve(grid: &Grid) -> Path {
    let mut builder = Builder::new(grid);
    let home = grid.shape.point(grid.blank_home());
    let (mut left, mut top) = (0, 0);
    let (mut right, mut bottom) = (grid.shape.width - 1, grid.shape.height - 1);
    let width = grid.shape.width;
    while right - left > 1 || bottom - top > 1 {
        let (line, inwards): (Vec<usize>, _) = if bottom - top >= right - left {
            let first = home.y > top;
            let y = if first { top } else { bottom };
            if first {
                top += 1
            } else {
                bottom -= 1
            }
            let inwards = if first {
                width as isize
            } else {
                -(width as isize)
            };
            ((left..=right).map(|x| y * width + x).collect(), inwards)
        } else {
            let first = home.x > left;
            let x = if first { left } else { right };
            if first {
                left += 1
            } else {
                right -= 1
            }
            let inwards = if first { 1 } else { -1 };
            ((top..=bottom).map(|y| y * width + x).collect(), inwards)
        };
        builder.fill_line(&line, inwards);
    }
    let corner = top * width + left;
    let square = [corner, corner + 1, corner + width, corner + width + 1];
    let tiles = square.into_iter().filter(|&cell| cell != grid.blank_home());
    builder.finish_within(&square, &tiles.collect::<Vec<_>>());
    builder.path
}

struct Builder {
    shape: Shape,
    homes: Vec<u16>,
    places: Vec<u16>,
    locked: Vec<bool>,
    blank: usize,
    path: Path,
}

impl Builder {
    fn new(grid: &Grid) -> Self {
        Self {
            shape: grid.shape,
            homes: grid.homes.clone(),
            places: inverse(&grid.homes),
            locked: vec![false; grid.homes.len()],
            blank: grid.blank,
            path: Path::new(),
        }
    }

    fn place(&self, tile: usize) -> usize {
        usize::from(self.places[tile])
    }

    fn step(&mut self, direction: Direction) {
        let next = self.shape.neighbour(self.blank, direction).unwrap();
        self.homes.swap(self.blank, next);
        self.places[usize::from(self.homes[self.blank])] = self.blank as u16;
        self.blank = next;
        if self
            .path
            .pop_if(|last| *last == direction.opposite())
            .is_none()
        {
            self.path.push(direction);
        }
    }

    fn fill_line(&mut self, line: &[usize], inwards: isize) {
        let &[ref body @ .., first, second] = line else {
            unreachable!("a line has two cells or more")
        };
        for &tile in body {
            self.bring(tile, tile, &[tile]);
            self.locked[tile] = true;
        }
        if self.place(first) != first || self.place(second) != second {
            let rows = (0..3).map(|depth| depth * inwards);
            let window: Vec<usize> = rows
                .flat_map(|offset| [first, second].map(|cell| cell.wrapping_add_signed(offset)))
                .collect();
            self.bring(first, second, &[second]);
            self.locked[second] = true;
            self.bring(second, window[3], &window);
            let held = self.place(second);
            if !window.contains(&self.blank) {
                self.walk(
                    if held == window[4] {
                        window[5]
                    } else {
                        window[4]
                    },
                    held,
                );
            }
            self.finish_within(&window, &[first, second]);
        }
        self.locked[first] = true;
        self.locked[second] = true;
    }

    fn nearer(&self, from: usize, to: usize) -> impl Iterator<Item = (Direction, usize)> {
        let distance = self.shape.distance(from, to);
        let neighbours = self.shape.neighbours(from);
        neighbours.filter(move |&(_, next)| {
            !self.locked[next] && self.shape.distance(next, to) < distance
        })
    }

    fn bring(&mut self, tile: usize, target: usize, enough: &[usize]) {
        while !enough.contains(&self.place(tile)) {
            let from = self.place(tile);
            let cost = |next: usize| {
                self.shape.distance(self.blank, next)
                    + 2 * usize::from(self.blank + next == 2 * from)
            };
            let (direction, next) = self
                .nearer(from, target)
                .min_by_key(|&(_, next)| cost(next))
                .unwrap();
            self.walk(next, from);
            self.step(direction.opposite());
        }
    }

    fn walk(&mut self, target: usize, held: usize) {
        while self.blank != target {
            let Some((direction, _)) = self
                .nearer(self.blank, target)
                .find(|&(_, next)| next != held)
            else {
                let path = shortest(
                    self.blank,
                    |&cell| cell == target,
                    |&cell| {
                        self.shape
                            .neighbours(cell)
                            .filter(|&(_, next)| next != held && !self.locked[next])
                            .collect()
                    },
                );
                return path.into_iter().for_each(|direction| self.step(direction));
            };
            self.step(direction);
        }
    }

    fn finish_within(&mut self, window: &[usize], tiles: &[usize]) {
        let start = (
            self.blank,
            tiles
                .iter()
                .map(|&tile| self.place(tile))
                .collect::<Vec<_>>(),
        );
        let path = shortest(
            start,
            |(_, places)| places == tiles,
            |(blank, places)| {
                let inside = self
                    .shape
                    .neighbours(*blank)
                    .filter(|(_, next)| window.contains(next));
                inside
                    .map(|(direction, next)| {
                        let moved = places
                            .iter()
                            .map(|&place| if place == next { *blank } else { place });
                        (direction, (next, moved.collect()))
                    })
                    .collect()
            },
        );
        path.into_iter().for_each(|direction| self.step(direction));
    }
}

fn shortest<S: Clone + Eq + std::hash::Hash>(
    start: S,
    done: impl Fn(&S) -> bool,
    moves: impl Fn(&S) -> Vec<(Direction, S)>,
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
            paths.entry(next.clone()).or_insert_with(|| {
                queue.push_back(next);
                [&path[..], &[direction]].concat()
            });
        }
    }
}
