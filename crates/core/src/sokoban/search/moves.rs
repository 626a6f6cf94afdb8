//! Positions, and the macro moves between them: one box taken any distance.

use crate::Direction;
use crate::sokoban::bits::Bits;
use crate::sokoban::grid::Pieces;
use crate::sokoban::lanes::{Stances, Way};
use crate::sokoban::maze::Maze;

/// The boxes, and the player's region named by its first square.
#[derive(Clone, Copy, PartialEq)]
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

    /// Where searches of `way` set out. The player may end a solution anywhere, so pulls have a
    /// root for each region.
    pub fn roots(maze: &Maze<N>, way: Way) -> Vec<Self> {
        match way {
            Way::Push => vec![Self::new(
                maze.starts,
                &maze.grid.reach(maze.player, maze.floor - maze.starts),
            )],
            Way::Pull => maze
                .grid
                .regions(maze.floor - maze.goals)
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
    pieces: Pieces<N>,
}

impl<const N: usize> Generator<N> {
    pub fn new() -> Self {
        Self {
            children: Vec::new(),
            regions: Vec::new(),
            pieces: Pieces::NONE,
        }
    }

    /// Starts on a position, with no children yet.
    pub fn survey(&mut self, maze: &Maze<N>, position: &Position<N>) -> Scene<N> {
        let (free, reach) = (maze.floor - position.boxes, position.reach(maze));
        self.children.clear();
        self.regions.clear();
        self.regions.push(reach);
        self.regions.extend(maze.grid.regions(free - reach));
        let regions = self.regions.len();
        let loops = regions as isize - maze.grid.euler_number(free);
        Scene {
            boxes: position.boxes,
            reach,
            regions: regions as u16,
            loops: loops as u16,
        }
    }

    /// Adds the moves of `movers` in the scene last surveyed, shortest first for each box.
    /// A move ends where it would freeze a box or `is_dead` says so.
    pub fn generate(
        &mut self,
        maze: &Maze<N>,
        way: Way,
        scene: &Scene<N>,
        movers: Bits<N>,
        is_dead: &dyn Fn(&Bits<N>, usize, usize) -> bool,
    ) {
        let grid = maze.grid;
        let ready = Stances::by_side(|side| {
            maze.movable(way, scene.boxes, side) & grid.facing(scene.reach, side)
        });
        for from in (ready.squares() & movers).iter() {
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
            let euler = scene.regions as isize
                - scene.loops as isize
                - grid.ring(from, &area).arcs() as isize;

            let mut seen = Stances::<N>::EMPTY;
            let (mut square, mut sides, mut length, mut previous) =
                (from, grid.sides(from, &scene.reach), 1, None);
            seen.insert(square, sides);
            let mut next = self.children.len();
            loop {
                for side in sides.iter() {
                    let to = grid.step(square, way.heading(side));
                    if !maze.can_move(way, &others, square, side) || seen.contains(to, side) {
                        continue;
                    }
                    let (boxes, ring) = (others.with(to), grid.ring(to, &area));
                    if maze.freezes(way, &boxes, to) {
                        seen.insert(to, ring.sides());
                        continue;
                    }
                    grid.cut(area, to, ring, &mut self.pieces);
                    let (pieces, player) = (self.pieces.areas(), grid.step(to, side));
                    let reach = *pieces
                        .iter()
                        .find(|piece| piece.contains(player))
                        .expect("the player is in the area");
                    seen.insert(to, grid.sides(to, &reach));
                    if is_dead(&boxes, to, player) {
                        continue;
                    }
                    let regions = other_regions + pieces.len() as u16;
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
                    });
                }
                let Some(child) = self.children.get(next) else {
                    break;
                };
                (square, length, previous) = (child.to(), child.length + 1, Some(next as u32));
                sides = grid.sides(square, &child.scene.reach);
                next += 1;
            }
        }
    }
}
