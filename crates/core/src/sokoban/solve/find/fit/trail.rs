//! A solution as macro moves, less those that it can do without.

use rustc_hash::FxHashSet;

use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::lanes::Way;
use crate::sokoban::board::maze::Maze;
use crate::sokoban::solve::find::moves::{Child, Generator, Position};
use crate::sokoban::solve::find::patterns::Patterns;
use crate::sokoban::{Puzzle, Solution};

/// A macro move, wherever the player ends.
#[derive(Clone, Copy)]
pub struct Hop {
    pub from: usize,
    pub to: usize,
}

#[derive(Clone)]
pub struct Trail<const N: usize> {
    /// One more than the hops.
    pub positions: Vec<Position<N>>,
    pub hops: Vec<Hop>,
}

impl<const N: usize> Trail<N> {
    pub fn new(maze: &Maze<N>, puzzle: &Puzzle, solution: &Solution) -> Self {
        let (mut positions, mut hops) = (Position::roots(maze, Way::Push), Vec::<Hop>::new());
        let (mut player, mut boxes) = (puzzle.player, maze.starts);
        for step in solution.steps() {
            player = puzzle.neighbour(player, step.direction);
            let mut from = maze.square(player);
            if !boxes.contains(from) {
                continue;
            }
            let to = maze.square(puzzle.neighbour(player, step.direction));
            boxes = boxes.without(from).with(to);
            let reach = maze.grid.reach(from, maze.floor - boxes);
            if let Some(last) = hops.pop_if(|last| last.to == from) {
                from = last.from;
                positions.pop();
            }
            hops.push(Hop { from, to });
            positions.push(Position::new(boxes, &reach));
        }
        Self { positions, hops }
    }

    /// The first `hops` of the trail as a search of `way` goes along it.
    pub fn part(&self, way: Way, hops: usize) -> Self {
        let mut part = self.clone();
        if way == Way::Pull {
            part.positions.reverse();
            part.hops.reverse();
            for hop in &mut part.hops {
                std::mem::swap(&mut hop.from, &mut hop.to);
            }
        }
        part.hops.truncate(hops);
        part.positions.truncate(hops + 1);
        part
    }

    /// Makes one hop of two wherever that works, so that the policy learns no detours.
    pub fn shorten(&mut self, maze: &Maze<N>) {
        let (mut generator, mut before) = (Generator::new(), usize::MAX);
        while self.hops.len() < before {
            before = self.hops.len();
            let mut index = 0;
            while index < self.hops.len() {
                index += usize::from(!self.merge(maze, &mut generator, index));
            }
        }
    }

    /// Joins the hop at `first` to the next that takes its box on, or that refills its square.
    fn merge(&mut self, maze: &Maze<N>, generator: &mut Generator<N>, first: usize) -> bool {
        let hop = self.hops[first];
        let later = || self.hops.iter().enumerate().skip(first + 1);
        let onward = later().find(|(_, next)| next.from == hop.to);
        let refill = later().find(|(_, next)| next.to == hop.from);
        let merges = [
            onward.map(|(last, next)| (last, Hop { to: next.to, ..hop })),
            refill.map(|(last, next)| {
                (
                    last,
                    Hop {
                        from: next.from,
                        ..hop
                    },
                )
            }),
        ];
        for (last, merged) in merges.into_iter().flatten() {
            // One hop more lets the player be in another region after the two.
            let end = self.hops.len().min(last + 2);
            for place in [last - first - 1, 0] {
                let mut hops = [&self.hops[first + 1..last], &self.hops[last + 1..end]].concat();
                hops.insert(place, merged);
                let ends = [self.positions[first], self.positions[end]];
                if let Some(path) = replay(maze, generator, ends, &hops, &mut FxHashSet::default())
                {
                    self.hops.splice(first..end, hops);
                    (self.positions).splice(first..=end, path.into_iter().rev());
                    return true;
                }
            }
        }
        false
    }
}

/// The positions on a way from one of `ends` to the other by `hops`, last first.
fn replay<const N: usize>(
    maze: &Maze<N>,
    generator: &mut Generator<N>,
    [start, end]: [Position<N>; 2],
    hops: &[Hop],
    tried: &mut FxHashSet<(usize, Position<N>)>,
) -> Option<Vec<Position<N>>> {
    let Some((hop, rest)) = hops.split_first() else {
        return (start == end).then(|| vec![end]);
    };
    if !start.boxes.contains(hop.from) || !tried.insert((hops.len(), start)) {
        return None;
    }
    let scene = generator.survey(maze, &start);
    generator.generate(
        maze,
        Way::Push,
        &scene,
        Bits::single(hop.from),
        &Patterns::new(),
    );
    let arrivals = generator.children.iter().filter(|it| it.to() == hop.to);
    let mut arrivals: Vec<_> = arrivals.map(Child::position).collect();
    arrivals.extend((hop.from == hop.to).then_some(start));
    let onward = |next| replay(maze, generator, [next, end], rest, tried);
    let mut path = arrivals.into_iter().find_map(onward)?;
    path.push(start);
    Some(path)
}
