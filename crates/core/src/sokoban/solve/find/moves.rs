//! Positions, and the macro moves between them: one box taken any distance.

use super::patterns::Patterns;
use crate::Direction;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::geometry::{Geometry, Pieces, Sides};
use crate::sokoban::board::lanes::Way;
use crate::sokoban::board::maze::Maze;
use crate::sokoban::board::rings::Rings;

/// About the most memory for the moves of one position. On a vast floor each box keeps only its
/// shortest, and takes the others in stages.
const MOST_BYTES: usize = 3 << 20;

/// The boxes, and the player's region named by its first square.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position<const N: usize> {
    pub boxes: Bits<N>,
    pub player: u16,
}

impl<const N: usize> Position<N> {
    #[inline]
    pub fn new(boxes: Bits<N>, reach: &Bits<N>) -> Self {
        Self {
            boxes,
            player: reach.first().unwrap_or(0) as u16,
        }
    }

    /// Where searches of `way` set out. Pulls have a root for each region that the player may
    /// end in.
    pub fn roots(maze: &Maze<N>, way: Way) -> Vec<Self> {
        match way {
            Way::Push => vec![Self::new(
                maze.starts,
                &maze.grid.reach(maze.player, maze.floor - maze.starts),
            )],
            Way::Pull => maze
                .grid
                .regions(maze.floor - maze.goals)
                .filter(|region| region.intersects(maze.exits))
                .map(|reach| Self::new(maze.goals, &reach))
                .collect(),
        }
    }

    #[inline]
    pub fn reach(&self, maze: &Maze<N>) -> Bits<N> {
        maze.grid.reach(self.player.into(), maze.floor - self.boxes)
    }

    #[inline]
    pub fn after(&self, shift: Move) -> Self {
        Self {
            boxes: self.boxes.without(shift.from.into()).with(shift.to.into()),
            player: shift.player,
        }
    }

    #[inline]
    pub fn digest(&self) -> u64 {
        self.boxes.digest(self.player.into())
    }
}

/// A macro move. `from` equals `to` if it only brings the player to the box's other side.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Move {
    pub from: u16,
    pub to: u16,
    /// The first square of the player's region afterwards.
    pub player: u16,
}

impl Move {
    /// A number that no other move has.
    #[inline]
    pub fn key(self) -> u64 {
        u64::from(self.from) << 32 | u64::from(self.to) << 16 | u64::from(self.player)
    }
}

/// A position with the shape of its free floor.
#[derive(Clone, Copy)]
pub struct Scene<const N: usize> {
    pub boxes: Bits<N>,
    pub reach: Bits<N>,
    /// The number of connected parts of the free floor.
    pub regions: u16,
    /// The number of obstacles that can be walked round.
    pub loops: u16,
}

impl<const N: usize> Scene<N> {
    pub fn new(maze: &Maze<N>, boxes: Bits<N>, reach: Bits<N>) -> Self {
        Self::with_regions(
            maze,
            boxes,
            reach,
            maze.grid.regions(maze.floor - boxes).count(),
        )
    }

    fn with_regions(maze: &Maze<N>, boxes: Bits<N>, reach: Bits<N>, regions: usize) -> Self {
        let loops = regions as isize - maze.grid.euler_number(maze.floor - boxes);
        Self {
            boxes,
            reach,
            regions: regions as u16,
            loops: loops as u16,
        }
    }
}

/// A macro move and where it leads.
pub struct Child<const N: usize> {
    pub scene: Scene<N>,
    pub shift: Move,
    /// The side of the box that the player ends on.
    pub side: Direction,
    /// The number of single pushes or pulls.
    pub length: u16,
    /// The child that is one push or pull shorter.
    pub previous: Option<u32>,
    /// The sides from which the player can move the box on.
    pub onward: Sides,
}

impl<const N: usize> Child<N> {
    #[inline]
    pub fn from(&self) -> usize {
        self.shift.from.into()
    }

    #[inline]
    pub fn to(&self) -> usize {
        self.shift.to.into()
    }

    #[inline]
    pub fn position(&self) -> Position<N> {
        Position {
            boxes: self.scene.boxes,
            player: self.shift.player,
        }
    }
}

/// The children in runs that move the same box.
pub fn by_box<const N: usize>(children: &[Child<N>]) -> impl Iterator<Item = &[Child<N>]> {
    children.chunk_by(|a, b| a.shift.from == b.shift.from)
}

/// Lists macro moves into buffers that it reuses.
pub struct Generator<const N: usize> {
    pub children: Vec<Child<N>>,
    regions: Vec<Bits<N>>,
    rings: Rings<N>,
    /// By square: the last box that came there, by its number in `lifts`, and the player's sides.
    seen: Vec<(u64, Sides)>,
    lifts: u64,
    /// By square: the range of `pieces` that blocking it cuts its region into, once that is known.
    cuts: Vec<(u16, u16)>,
    known_cuts: Bits<N>,
    pieces: Vec<Bits<N>>,
    scratch: Pieces<N>,
}

impl<const N: usize> Generator<N> {
    pub fn new() -> Self {
        Self {
            children: Vec::new(),
            regions: Vec::new(),
            rings: Rings::new(),
            seen: vec![(0, Sides::NONE); Bits::<N>::CAPACITY],
            lifts: 0,
            cuts: vec![(0, 0); Bits::<N>::CAPACITY],
            known_cuts: Bits::EMPTY,
            pieces: Vec::new(),
            scratch: Pieces::NONE,
        }
    }

    pub fn bytes(&self) -> usize {
        self.children.capacity() * size_of::<Child<N>>()
    }

    /// Starts on a position, with no children yet.
    pub fn survey(&mut self, maze: &Maze<N>, position: &Position<N>) -> Scene<N> {
        let (free, reach) = (maze.floor - position.boxes, position.reach(maze));
        self.children.clear();
        self.regions.clear();
        self.pieces.clear();
        self.known_cuts = Bits::EMPTY;
        self.rings.set(maze.grid, free);
        self.regions.push(reach);
        self.regions.extend(maze.grid.regions(free - reach));
        Scene::with_regions(maze, position.boxes, reach, self.regions.len())
    }

    /// Adds the moves of `movers` in the scene last surveyed, shortest first for each box.
    /// A move ends where it would freeze a box or complete one of `patterns`.
    pub fn generate(
        &mut self,
        maze: &Maze<N>,
        way: Way,
        scene: &Scene<N>,
        movers: Bits<N>,
        patterns: &Patterns<N>,
    ) {
        self.generate_within(maze, way, scene, movers, &maze.floor, patterns);
    }

    /// As [`generate`](Self::generate), for boxes that may not leave `zone`.
    pub fn generate_within(
        &mut self,
        maze: &Maze<N>,
        way: Way,
        scene: &Scene<N>,
        movers: Bits<N>,
        zone: &Bits<N>,
        patterns: &Patterns<N>,
    ) {
        let grid = maze.grid;
        let ready = maze.ready(way, scene.boxes, scene.reach);
        let movers = ready.squares() & movers;
        let most_per_box = match movers.len() {
            // One box alone is never cut short, so that any move can be found again.
            ..=1 => Direction::ALL.len() * Bits::<N>::CAPACITY,
            boxes => MOST_BYTES / size_of::<Child<N>>() / boxes,
        };
        for from in movers.iter() {
            // With the box lifted, all its moves happen within one area.
            let others = scene.boxes.without(from);
            let around = grid.grow(Bits::single(from));
            let (mut area, mut other_regions) = (Bits::single(from), scene.regions);
            for &region in self
                .regions
                .iter()
                .filter(|region| region.intersects(around))
            {
                area |= region;
                other_regions -= 1;
            }
            let arcs = self.rings.at(from).arcs();
            let euler = scene.regions as isize - scene.loops as isize - arcs as isize;
            self.rings.flip(grid, from);
            self.lifts += 1;

            let touched = grid.sides(from, &scene.reach);
            self.seen[from] = (self.lifts, touched);
            let (mut square, mut length, mut previous) = (from, 1, None);
            let mut sides = touched & self.room(maze, way, from);
            let mut next = self.children.len();
            let end = next + most_per_box;
            loop {
                for side in sides.iter() {
                    let to = grid.step(square, way.heading(side));
                    let (lift, seen) = self.seen[to];
                    let seen = if lift == self.lifts {
                        seen
                    } else {
                        Sides::NONE
                    };
                    if seen.contains(side) || !zone.contains(to) {
                        continue;
                    }
                    let (boxes, ring) = (others.with(to), self.rings.at(to));
                    let room = self.room(maze, way, to);
                    if room == Sides::NONE && maze.freezes(way, &boxes, to) {
                        self.seen[to] = (self.lifts, ring.sides());
                        continue;
                    }
                    let player = grid.step(to, side);
                    let (reach, pieces) = match ring.arcs() {
                        ..=1 => (area.without(to), 1),
                        _ => self.cut(grid, area, around, to, player),
                    };
                    let touched = match pieces {
                        1 => ring.sides(),
                        _ => grid.sides(to, &reach),
                    };
                    self.seen[to] = (self.lifts, seen | touched);
                    if patterns.match_at(&boxes, to, player) {
                        continue;
                    }
                    let regions = other_regions + pieces;
                    let loops = (regions as isize - euler - ring.arcs() as isize) as u16;
                    let shift = Move {
                        from: from as u16,
                        to: to as u16,
                        player: Position::new(boxes, &reach).player,
                    };
                    self.children.push(Child {
                        scene: Scene {
                            boxes,
                            reach,
                            regions,
                            loops,
                        },
                        shift,
                        side,
                        length,
                        previous,
                        onward: touched & room,
                    });
                }
                let Some(child) = self
                    .children
                    .get(next)
                    .filter(|_| self.children.len() < end)
                else {
                    break;
                };
                (square, length, previous) = (child.to(), child.length + 1, Some(next as u32));
                sides = child.onward;
                next += 1;
            }
            self.rings.flip(grid, from);
        }
    }

    /// The sides from which the lifted box has room for a viable move, if it stands on `square`.
    #[inline(always)]
    fn room(&self, maze: &Maze<N>, way: Way, square: usize) -> Sides {
        let free = |square| self.rings.at(square).sides();
        let ahead = match way {
            Way::Push => free(square).opposite(),
            Way::Pull => Sides::those(|side| free(maze.grid.step(square, side)).contains(side)),
        };
        free(square) & ahead & maze.viable_sides(way, square)
    }

    /// Puts the lifted box down on `to`: the player's part of `area`, and the number of parts.
    ///
    /// The cuts of the surveyed position serve for every box, since lifting one only joins the
    /// parts `around` it.
    #[inline]
    fn cut(
        &mut self,
        grid: Geometry,
        area: Bits<N>,
        around: Bits<N>,
        to: usize,
        player: usize,
    ) -> (Bits<N>, u16) {
        let Some(&region) = self.regions.iter().find(|region| region.contains(to)) else {
            // The box is back where it stood.
            let parts = || {
                self.regions
                    .iter()
                    .filter(|region| region.intersects(around))
            };
            return (
                *parts()
                    .find(|part| part.contains(player))
                    .expect("the player is beside the box"),
                parts().count() as u16,
            );
        };
        if !self.known_cuts.contains(to) {
            let first = self.pieces.len() as u16;
            grid.cut(region, to, grid.ring(to, &region), &mut self.scratch);
            self.pieces.extend(
                self.scratch
                    .areas()
                    .iter()
                    .filter(|piece| !piece.is_empty()),
            );
            self.cuts[to] = (first, self.pieces.len() as u16);
            self.known_cuts.insert(to);
        }
        let (first, end) = self.cuts[to];
        let (mut joined, mut reach, mut count) = (area.without(to), None, 1);
        for piece in self.pieces[first.into()..end.into()]
            .iter()
            .filter(|piece| !piece.intersects(around))
        {
            joined -= *piece;
            count += 1;
            if piece.contains(player) {
                reach = Some(*piece);
            }
        }
        (reach.unwrap_or(joined), count)
    }
}
