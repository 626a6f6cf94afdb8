//! Whether every target can still get a box of its own, once frozen boxes count as walls.

use rustc_hash::FxHashMap;

use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::lanes::{Lanes, Stances, Way};
use crate::sokoban::board::maze::{Maze, frozen};

/// The cache is emptied when it has grown to this.
const MOST_BYTES: usize = 16 << 20;
/// The work of one closure over the floor.
pub const CLOSURE_WORK: u64 = 16;

/// What a floor allows.
struct Routes<const N: usize> {
    /// Targets, grouped by the stances that lead to them.
    groups: Vec<(Stances<N>, Bits<N>)>,
    /// Targets that no last move can fill: they must hold their boxes already.
    pinned: Bits<N>,
}

pub struct Bipartite<'a, const N: usize> {
    maze: &'a Maze<N>,
    way: Way,
    /// By the floor that frozen boxes leave.
    routes: FxHashMap<Bits<N>, Routes<N>>,
    bytes: usize,
    pairing: Pairing<N>,
}

impl<'a, const N: usize> Bipartite<'a, N> {
    pub fn new(maze: &'a Maze<N>, way: Way) -> Self {
        Self {
            maze,
            way,
            routes: FxHashMap::default(),
            bytes: 0,
            pairing: Pairing::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn fails(&mut self, boxes: Bits<N>, reach: Bits<N>, work: &mut u64) -> bool {
        let (maze, way) = (self.maze, self.way);
        let locked = maze.locked(way, boxes, reach);
        let floor = if locked.is_empty() {
            maze.floor
        } else {
            maze.grid.flood(reach, maze.floor - locked)
        };
        if (boxes - floor) != (maze.targets(way) - floor)
            || way == Way::Pull && !floor.contains(maze.player)
        {
            return true;
        }
        if self.bytes > MOST_BYTES {
            (self.routes, self.bytes) = Default::default();
        }
        let routes = self.routes.entry(floor).or_insert_with(|| {
            let routes = Routes::new(maze, way, floor, work);
            self.bytes += size_of_val(&routes.groups[..]) + 4 * size_of::<Routes<N>>();
            routes
        });
        if !routes.pinned.is_subset(boxes) {
            return true;
        }
        let player = reach.first().unwrap_or(0);
        *work += 2;
        !self.pairing.exists((boxes & floor).iter().map(|square| {
            // The sides that the player has now, or else any side that the walls allow.
            let touched = maze.grid.sides(square, &reach).iter().next();
            let leads = |stances: &Stances<N>| match touched {
                Some(side) => stances.contains(square, side),
                None if locked.is_empty() => stances.contains(square, maze.side_of(square, player)),
                None => crate::Direction::ALL
                    .into_iter()
                    .any(|side| stances.contains(square, side)),
            };
            routes
                .groups
                .iter()
                .filter(|(stances, _)| leads(stances))
                .fold(Bits::EMPTY, |all, &(_, targets)| all | targets)
        }))
    }
}

impl<const N: usize> Routes<N> {
    fn new(maze: &Maze<N>, way: Way, floor: Bits<N>, work: &mut u64) -> Self {
        let lanes = Lanes::new(maze.grid, floor);
        let targets = maze.targets(way) & floor;
        let mut groups = lanes.routes(way, targets);
        *work += CLOSURE_WORK * (4 + 2 * groups.len() as u64);
        groups.shrink_to_fit();
        let pinned = frozen(targets, |left| {
            let obstacles = left | (maze.floor - floor);
            Stances::by_side(|side| maze.movable(way.reversed(), obstacles, side)).squares() & left
        });
        Self { groups, pinned }
    }
}

/// Bipartite matching by augmenting paths, where each box comes as its set of targets.
pub struct Pairing<const N: usize> {
    options: Vec<Bits<N>>,
    holders: Vec<u16>,
    taken: Bits<N>,
}

impl<const N: usize> Pairing<N> {
    pub fn new() -> Self {
        Self {
            options: Vec::new(),
            holders: vec![0; Bits::<N>::CAPACITY],
            taken: Bits::EMPTY,
        }
    }

    /// Whether each box can have a target to itself.
    pub fn exists(&mut self, options: impl Iterator<Item = Bits<N>>) -> bool {
        self.placements(options).all(|placed| placed)
    }

    /// The fewest boxes that have to go without a target.
    pub fn shortfall(&mut self, options: impl Iterator<Item = Bits<N>>) -> usize {
        self.placements(options).filter(|placed| !placed).count()
    }

    /// The targets that one more box could have after the last pairing, if others made way.
    pub fn attainable(&self) -> Bits<N> {
        let mut held = self.taken;
        loop {
            let before = held;
            for target in before.iter() {
                if !self.options[usize::from(self.holders[target])].is_subset(held) {
                    held.remove(target);
                }
            }
            if held == before {
                return Bits::below(Bits::<N>::CAPACITY) - held;
            }
        }
    }

    fn placements(&mut self, options: impl Iterator<Item = Bits<N>>) -> impl Iterator<Item = bool> {
        self.options.clear();
        self.options.extend(options);
        self.taken = Bits::EMPTY;
        // A target that a failed search has tried leads to no free one later either.
        let mut hopeless = Bits::EMPTY;
        (0..self.options.len()).map(move |index| {
            let mut tried = hopeless;
            let placed = self.place(index, &mut tried);
            if !placed {
                hopeless = tried;
            }
            placed
        })
    }

    fn place(&mut self, index: usize, tried: &mut Bits<N>) -> bool {
        let untried = self.options[index] - *tried;
        *tried |= untried;
        let free = (untried - self.taken).first();
        let Some(target) = free.or_else(|| {
            untried
                .iter()
                .find(|&target| self.place(self.holders[target].into(), tried))
        }) else {
            return false;
        };
        self.taken.insert(target);
        self.holders[target] = index as u16;
        true
    }
}
