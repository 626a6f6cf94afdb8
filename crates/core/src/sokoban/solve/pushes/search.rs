//! A* on pushes alone, in one way.

use super::bracket::{Bracket, UNBOUNDED};
use super::matchings::Matchings;
use super::open::Open;
use super::packing::Packing;
use super::pairs;
use super::prices::{LOST, Prices};
use super::race::Prover;
use super::room::Room;
use super::tangles::{Tangles, Verdict};
use crate::meter::Meter;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::corral::urgent_boxes;
use crate::sokoban::board::distances::Distances;
use crate::sokoban::board::index::NodeIndex;
use crate::sokoban::board::lanes::Way;
use crate::sokoban::board::maze::Maze;
use crate::sokoban::rules::Push;
use crate::sokoban::solve::find::moves::Position;
use crate::sokoban::{Puzzle, Solution};
use crate::{Direction, Limit};

const NONE: u32 = u32::MAX;
/// The work for untangling one node.
const NODE_WORK: u64 = 2_000;
/// Until the tangle of a root fits in the layer, it gets this many fifths of the work.
const ROOT_FIFTHS: u64 = 4;
/// The allocator keeps the blocks that a list has outgrown, up to about so many bytes.
const MOST_LEFT_BEHIND: usize = 32 << 20;

#[derive(Clone, Copy)]
struct Node<const N: usize> {
    position: Position<N>,
    parent: u32,
    /// The moves that led here, and the least that are left.
    spent: u32,
    left: u32,
    /// The waste that the room still takes at least: its own, less that of the moves that led here.
    owed: u32,
    /// Where the last move took its box, and from which side.
    moved: u16,
    side: Direction,
    /// A guess at the moves that its tangle takes.
    tangled: u16,
    is_open: bool,
}

pub struct Search<'a, const N: usize> {
    puzzle: &'a Puzzle,
    meter: &'a Meter<'a>,
    maze: &'a Maze<N>,
    way: Way,
    tangles: Tangles<'a, N>,
    matchings: Matchings<'a, N>,
    packing: Packing<N>,
    nodes: Vec<Node<N>>,
    index: NodeIndex,
    open: Open,
    /// The first nodes are roots.
    roots: usize,
    /// Of the nodes that this turn has expanded, the one with the most moves behind it.
    furthest: u32,
    /// Whether the tangle of a root has come apart within the layer.
    has_fitted: bool,
    ceiling: u32,
    path: Vec<Direction>,
}

impl<'a, const N: usize> Search<'a, N> {
    /// A search from where `way` sets out.
    pub fn new(
        puzzle: &'a Puzzle,
        maze: &'a Maze<N>,
        way: Way,
        meter: &'a Meter,
    ) -> Result<Self, Limit> {
        let distances = Distances::new(maze, way, maze.targets(way));
        let roots = Position::roots(maze, way);
        let roomiest = roots.iter().max_by_key(|root| root.reach(maze).len());
        let player = roomiest.map_or(maze.player, |root| root.player.into());
        let mut prices = Prices::new(maze, way, &distances, player);
        let room = match way {
            Way::Push => Room::find(&prices, meter)?,
            Way::Pull => Room::NONE,
        };
        prices.sink = room.squares;
        let (penalties, mut work) = (pairs::penalties(&prices, meter)?, 0);
        let mut search = Self {
            puzzle,
            meter,
            maze,
            way,
            packing: Packing::new(&prices, &mut work),
            tangles: Tangles::new(prices, penalties),
            matchings: Matchings::new(maze, way, distances, meter.memory() / 16),
            nodes: Vec::new(),
            index: NodeIndex::default(),
            open: Open::default(),
            roots: 0,
            furthest: 0,
            has_fitted: false,
            ceiling: UNBOUNDED,
            path: Vec::new(),
        };
        for position in roots {
            search.reach(Node {
                position,
                parent: NONE,
                spent: 0,
                left: 0,
                owed: room.waste,
                moved: 0,
                side: Direction::Left,
                tangled: 0,
                is_open: true,
            });
        }
        search.roots = search.nodes.len();
        meter.spend(work).map(|()| search)
    }

    /// Each position that was reached, and the least moves that it is said to have left.
    #[cfg(test)]
    pub fn claims(&self) -> impl Iterator<Item = (Position<N>, u32)> {
        self.nodes.iter().map(|node| (node.position, node.left))
    }

    /// Whether it has a room, and whether it has learned a penalty.
    #[cfg(test)]
    pub fn means(&self) -> [bool; 2] {
        [
            !self.tangles.prices.sink.is_empty(),
            self.tangles.work_on_learning > 0,
        ]
    }

    /// Raises the layer for as long as no root's tangle fits in it.
    fn untangle_roots(&mut self, work: u64) {
        let deadline = self.tangles.work + work;
        while !self.has_fitted && self.open.layer < self.ceiling {
            let Some(root) = (0..self.roots).min_by_key(|&root| self.nodes[root].left) else {
                return;
            };
            let least = self.nodes[root].left;
            if least > self.open.layer {
                self.open.layer = if least < LOST { least } else { UNBOUNDED };
                continue;
            }
            let work = deadline.saturating_sub(self.tangles.work);
            match self.untangle(root as u32, self.open.layer, work) {
                Verdict::Needs(_) => {}
                Verdict::Fits(_) => self.has_fitted = true,
                Verdict::OutOfWork => return,
            }
        }
    }

    /// Asks whether the node's tangle allows a solution in `left` more moves, and notes it if not.
    fn untangle(&mut self, index: u32, left: u32, work: u64) -> Verdict {
        let node = &mut self.nodes[index as usize];
        let (boxes, player) = (node.position.boxes, node.position.player.into());
        let base = self.tangles.prices.base(boxes, player) + node.owed as i32;
        let verdict = self
            .tangles
            .examine(boxes, player, (left as i32 - base) as u32, work);
        if let Verdict::Needs(waste) = verdict {
            node.left = at_least(node.left, base, waste);
        }
        verdict
    }

    /// Files a node by its bound, unless no better solution can pass through it.
    fn enqueue(&mut self, index: u32) {
        let node = &self.nodes[index as usize];
        let bound = node.spent + node.left;
        if !node.is_open || node.left >= LOST || bound >= self.ceiling {
            return;
        }
        if bound > self.open.layer {
            return self.open.defer(index, bound);
        }
        let boxes = node.position.boxes;
        let packed = self
            .packing
            .packed(&self.tangles.prices, boxes, &mut self.tangles.work);
        let under_way = (boxes - packed - self.maze.targets(self.way.reversed())).len() as u32;
        let rank =
            u32::from(node.tangled).min(0xff) << 24 | under_way << 16 | node.left.min(0xffff);
        self.open.push(index, packed.len(), rank);
    }

    fn expand(&mut self, index: u32, bracket: &Bracket) {
        let (maze, way, node) = (self.maze, self.way, self.nodes[index as usize]);
        if !node.is_open {
            return;
        }
        let allowed = self.open.layer - node.spent.min(self.open.layer);
        if node.left > allowed {
            return self.enqueue(index);
        }
        let (boxes, reach) = (node.position.boxes, node.position.reach(maze));
        if boxes == maze.targets(way) && (way == Way::Push || reach.contains(maze.player)) {
            let solution = Solution::from_pushes(self.puzzle, &self.pushes_to(index));
            return bracket.offer(solution.expect("the search keeps to the rules"));
        }
        let Tangles {
            deadlocks, work, ..
        } = &mut self.tangles;
        *work += 4;
        let is_dead = deadlocks.is_known_dead(&node.position)
            || node.parent != NONE
                && deadlocks.has_dead_corral(&node.position, reach, node.moved.into(), work);
        let walled = if is_dead {
            LOST
        } else {
            self.matchings.walled(boxes, reach, work)
        };
        if walled > allowed {
            self.nodes[index as usize].left = at_least(node.left, 0, walled);
            return self.enqueue(index);
        }
        let (tangled, advice) = match self.untangle(index, allowed, NODE_WORK) {
            Verdict::Needs(_) => return self.enqueue(index),
            Verdict::Fits(moves) => (moves as u16, self.tangles.advice),
            Verdict::OutOfWork => (node.tangled, None),
        };
        self.nodes[index as usize].is_open = false;
        if node.spent >= self.nodes[self.furthest as usize].spent {
            self.furthest = index;
        }

        let movers = match way {
            Way::Push => urgent_boxes(maze, boxes, reach),
            Way::Pull => boxes,
        };
        let ready = maze.ready(way, boxes, reach);
        self.pack_one(index, ready.squares() & movers, reach, tangled);
        for side in Direction::ALL {
            for from in (*ready.on_side(side) & movers).iter() {
                let tangled = match advice == Some((from, side)) {
                    true => tangled.saturating_sub(1),
                    false => tangled.saturating_add(1),
                };
                self.make_move(index, from, side, tangled);
            }
        }
    }

    /// Opens the nodes along which one of `movers` gets packed without waste, if one can be.
    fn pack_one(&mut self, mut index: u32, movers: Bits<N>, reach: Bits<N>, tangled: u16) {
        let Tangles { prices, work, .. } = &mut self.tangles;
        let boxes = self.nodes[index as usize].position.boxes;
        let (packed, mut steps) = (self.packing.packed(prices, boxes, work), 0);
        let delivered = (movers - packed).iter().find(|&square| {
            let sides = self.maze.grid.sides(square, &reach);
            let mut packs = |to, side| {
                prices.is_home(to, side)
                    && self.packing.packed(prices, packed.with(to), work) == packed.with(to)
            };
            prices.deliver(boxes, square, sides, &mut packs, &mut self.path, &mut steps)
        });
        *work += steps / 4;
        let Some(mut square) = delivered else { return };
        for step in 0..self.path.len() {
            let side = self.path[step];
            let Some(child) = self.make_move(index, square, side, tangled.saturating_add(1)) else {
                return;
            };
            (index, square) = (child, self.maze.grid.step(square, self.way.heading(side)));
        }
    }

    fn make_move(
        &mut self,
        parent: u32,
        from: usize,
        side: Direction,
        tangled: u16,
    ) -> Option<u32> {
        let (maze, node) = (self.maze, &self.nodes[parent as usize]);
        let (boxes, to, player) = maze.after(self.way, node.position.boxes, from, side);
        self.tangles.work += 2;
        let patterns = self.tangles.deadlocks.patterns();
        if maze.freezes(self.way, &boxes, to) || patterns.match_at(&boxes, to, player) {
            return None;
        }
        let paid = match self.tangles.prices.sink.contains(from) {
            true => self.tangles.prices.waste(from, side),
            false => 0,
        };
        self.reach(Node {
            position: Position::new(boxes, &maze.grid.reach(player, maze.floor - boxes)),
            parent,
            spent: node.spent + 1,
            left: node.left.saturating_sub(1),
            owed: node.owed.saturating_sub(paid),
            moved: to as u16,
            side,
            tangled,
            is_open: true,
        })
    }

    /// Opens `node`, unless it is hopeless or was reached as cheaply before.
    fn reach(&mut self, mut node: Node<N>) -> Option<u32> {
        let (position, hash) = (node.position, node.position.digest());
        let is_it = |index: u32| self.nodes[index as usize].position == position;
        if let Some(index) = self.index.find(hash, is_it) {
            let known = &mut self.nodes[index as usize];
            if node.spent < known.spent {
                *known = Node {
                    left: known.left,
                    owed: known.owed,
                    ..node
                };
                self.enqueue(index);
            }
            return Some(index);
        }
        let (boxes, player) = (position.boxes, position.player.into());
        let Tangles {
            prices,
            penalties,
            work,
            ..
        } = &mut self.tangles;
        let (waste, _) = penalties.least_waste(boxes, player, work);
        if waste >= LOST {
            return None;
        }
        let matching = self.matchings.plain(boxes, player, work);
        if matching >= LOST {
            return None;
        }
        node.left = at_least(
            at_least(matching, prices.base(boxes, player), waste + node.owed),
            0,
            node.left,
        );
        if node.spent + node.left >= self.ceiling {
            return None;
        }
        let index = self.nodes.len() as u32;
        self.nodes.push(node);
        self.index.insert(hash, index);
        self.enqueue(index);
        Some(index)
    }

    /// The pushes between a root and this node, in the order of a solution.
    fn pushes_to(&self, last: u32) -> Vec<Push> {
        let parent = |node: &&Node<N>| self.nodes.get(node.parent as usize);
        let trail = std::iter::successors(Some(&self.nodes[last as usize]), parent);
        let push = |node: &Node<N>| {
            let square = match self.way {
                Way::Push => self.maze.grid.step(node.moved.into(), node.side),
                Way::Pull => node.moved.into(),
            };
            self.maze.push(square, node.side.opposite())
        };
        let mut pushes: Vec<_> = trail.filter(|node| node.parent != NONE).map(push).collect();
        if self.way == Way::Push {
            pushes.reverse();
        }
        pushes
    }
}

impl<const N: usize> Prover for Search<'_, N> {
    fn advance(&mut self, bracket: &Bracket, work: u64) -> Result<(), Limit> {
        let started = self.tangles.work;
        self.ceiling = bracket.ceiling();
        let for_roots = work * ROOT_FIFTHS / 5;
        self.untangle_roots(for_roots);
        let deadline = self.tangles.work.max(started + for_roots) + work - for_roots;
        while self.tangles.work < deadline && self.open.layer < self.ceiling {
            self.tangles.work += 1;
            if let Some(node) = self.open.recall() {
                self.enqueue(node);
            } else if let Some(node) = self.open.pop() {
                self.expand(node, bracket);
                self.ceiling = bracket.ceiling();
            } else {
                // Some best solution passes through an open node by a shortest way, unless it was
                // cut off for being no better than the ceiling.
                self.open.layer = self.open.next_layer().unwrap_or(UNBOUNDED);
            }
        }
        if self.way == Way::Push && self.furthest > 0 {
            let furthest = std::mem::take(&mut self.furthest);
            bracket.suggest(self.pushes_to(furthest));
        }
        self.meter.spend(self.tangles.work - started)
    }

    fn bound(&self) -> u32 {
        self.open.layer
    }

    fn bytes(&self) -> usize {
        let index = match self.index.grows_soon() {
            true => self.index.bytes_while_growing(),
            false => self.index.bytes(),
        };
        let nodes = size_of_val(&self.nodes[..]);
        nodes
            + nodes.min(MOST_LEFT_BEHIND)
            + index
            + self.open.bytes()
            + self.tangles.bytes()
            + self.matchings.bytes()
            + self.packing.bytes()
    }
}

/// The bound `left` once it is known to be at least `base + waste`. It rises in twos: each move
/// changes the colour of a box's square, so all solutions are odd or all are even, as the matching is.
fn at_least(left: u32, base: i32, waste: u32) -> u32 {
    if waste >= LOST {
        return LOST;
    }
    let rise = (base + waste as i32 - left as i32).max(0) as u32;
    left + rise.next_multiple_of(2)
}
