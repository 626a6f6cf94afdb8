//! A plain greedy search for levels too large for bitboards.
//!
//! It handles wide, easy levels, and holds any other within its limits.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::rc::Rc;

use pushpack_format::Cell;
use rustc_hash::FxHashSet;

use super::world::Finish;
use crate::meter::Meter;
use crate::sokoban::Puzzle;
use crate::sokoban::solution::Push;
use crate::{Direction, Limit};

const UNREACHABLE: u32 = u32::MAX;
/// What a node takes apart from its boxes.
const NODE_BYTES: usize = 160;

/// The boxes in rising order.
type Boxes = Rc<[u32]>;

struct Node {
    boxes: Boxes,
    player: usize,
    origin: Option<(usize, Push)>,
    /// How many of its pushes were tried.
    tried: usize,
}

/// The walls and goals of a puzzle, with one set of boxes on them at a time.
struct Floor<'a> {
    puzzle: &'a Puzzle,
    /// By square: the pushes to the nearest goal.
    to_goal: Vec<u32>,
    occupied: Vec<bool>,
}

pub fn is_dead(puzzle: &Puzzle) -> bool {
    let (mut floor, boxes) = (Floor::new(puzzle), start(puzzle));
    floor.load(&boxes);
    boxes
        .iter()
        .any(|&square| floor.is_dead_at(square as usize))
}

pub fn run(puzzle: &Puzzle, meter: &Meter) -> Result<Finish, Limit> {
    if is_dead(puzzle) {
        return Ok(Finish::Unsolvable);
    }
    let mut floor = Floor::new(puzzle);
    let mut nodes = vec![Node {
        boxes: start(puzzle),
        player: puzzle.player,
        origin: None,
        tried: 0,
    }];
    let most_nodes = meter.memory().saturating_sub(32 * puzzle.cells.len())
        / (size_of_val(&*nodes[0].boxes) + NODE_BYTES);
    let mut seen = FxHashSet::default();
    // Fewest boxes off goal, then least distance, then newest.
    let mut open = BinaryHeap::from([(Reverse((0, 0)), 0)]);
    while let Some((_, index)) = open.pop() {
        meter.spend(puzzle.cells.len() as u64 / 16)?;
        if nodes.len() > most_nodes {
            return Err(Limit::Memory);
        }
        let node = &mut nodes[index];
        floor.load(&node.boxes);
        let reach = floor.reach(node.player);
        if node.tried == 0
            && !seen.insert((
                Rc::clone(&node.boxes),
                reach.iter().position(|&reached| reached),
            ))
        {
            continue;
        }
        let pushes = floor.ranked_pushes(&node.boxes, &reach);
        let Some(&(rank, push)) = pushes.get(node.tried) else {
            continue;
        };
        node.tried += 1;
        open.extend(
            pushes
                .get(node.tried)
                .map(|&(rank, _)| (Reverse(rank), index)),
        );

        let to = puzzle.neighbour(push.square, push.direction) as u32;
        let mut boxes: Vec<u32> = node
            .boxes
            .iter()
            .copied()
            .filter(|&square| square as usize != push.square)
            .collect();
        boxes.insert(boxes.partition_point(|&square| square < to), to);
        nodes.push(Node {
            boxes: boxes.into(),
            player: push.square,
            origin: Some((index, push)),
            tried: 0,
        });
        if rank.0 == 0 {
            let origins =
                std::iter::successors(Some((index, push)), |&(parent, _)| nodes[parent].origin);
            let mut pushes: Vec<Push> = origins.map(|(_, push)| push).collect();
            pushes.reverse();
            return Ok(Finish::Solved(pushes));
        }
        open.push((Reverse(rank), nodes.len() - 1));
    }
    Ok(Finish::Unsolvable)
}

fn start(puzzle: &Puzzle) -> Boxes {
    puzzle
        .inside_squares()
        .filter(|&square| puzzle.cells[square].has_box())
        .map(|square| square as u32)
        .collect()
}

impl<'a> Floor<'a> {
    fn new(puzzle: &'a Puzzle) -> Self {
        let mut floor = Self {
            puzzle,
            to_goal: Vec::new(),
            occupied: vec![false; puzzle.cells.len()],
        };
        floor.to_goal = floor.distances_to_empty_goals();
        floor
    }

    fn load(&mut self, boxes: &[u32]) {
        self.occupied.fill(false);
        boxes
            .iter()
            .for_each(|&square| self.occupied[square as usize] = true);
    }

    fn is_goal(&self, square: usize) -> bool {
        Cell::is_goal(self.puzzle.cells[square])
    }

    fn reach(&self, player: usize) -> Vec<bool> {
        let mut reached = vec![false; self.occupied.len()];
        let mut pending = vec![player];
        while let Some(square) = pending.pop() {
            if self.puzzle.inside[square]
                && !self.occupied[square]
                && !std::mem::replace(&mut reached[square], true)
            {
                pending.extend(
                    Direction::ALL.map(|direction| self.puzzle.neighbour(square, direction)),
                );
            }
        }
        reached
    }

    /// By square: the pushes to the nearest goal without a box, if no box were in the way.
    fn distances_to_empty_goals(&self) -> Vec<u32> {
        let puzzle = self.puzzle;
        let mut distances = vec![UNREACHABLE; puzzle.cells.len()];
        let mut queue: VecDeque<usize> = puzzle
            .inside_squares()
            .filter(|&square| self.is_goal(square) && !self.occupied[square])
            .collect();
        queue.iter().for_each(|&goal| distances[goal] = 0);
        while let Some(square) = queue.pop_front() {
            for direction in Direction::ALL {
                let before = puzzle.neighbour(square, direction);
                if puzzle.inside[before]
                    && distances[before] == UNREACHABLE
                    && puzzle.inside[puzzle.neighbour(before, direction)]
                {
                    distances[before] = distances[square] + 1;
                    queue.push_back(before);
                }
            }
        }
        distances
    }

    /// Whether the box on `square` can reach no goal, or is in a solid 2x2 block with one off goal.
    fn is_dead_at(&self, square: usize) -> bool {
        let next = |square, turn: usize| self.puzzle.neighbour(square, Direction::ALL[turn % 4]);
        self.to_goal[square] == UNREACHABLE
            || (0..4).any(|turn| {
                let block = [
                    square,
                    next(square, turn),
                    next(square, turn + 1),
                    next(next(square, turn), turn + 1),
                ];
                block
                    .iter()
                    .all(|&part| self.occupied[part] || !self.puzzle.inside[part])
                    && block
                        .iter()
                        .any(|&part| self.occupied[part] && !self.is_goal(part))
            })
    }

    /// The live pushes, best first, each with the boxes then off goal and their total distance.
    fn ranked_pushes(&mut self, boxes: &[u32], reach: &[bool]) -> Vec<((usize, u64), Push)> {
        let (puzzle, distances) = (self.puzzle, self.distances_to_empty_goals());
        let cost = |square: usize| {
            if puzzle.cells[square].is_goal() {
                (0, 0)
            } else {
                (1, u64::from(distances[square]))
            }
        };
        let squares = || boxes.iter().map(|&square| square as usize);
        let total = squares()
            .map(cost)
            .fold((0, 0), |sum, cost| (sum.0 + cost.0, sum.1 + cost.1));
        let mut pushes = Vec::new();
        for square in squares() {
            for direction in Direction::ALL {
                let to = puzzle.neighbour(square, direction);
                if !reach[puzzle.neighbour(square, direction.opposite())]
                    || !puzzle.inside[to]
                    || self.occupied[to]
                {
                    continue;
                }
                self.occupied.swap(square, to);
                if !self.is_dead_at(to) {
                    let (left, entered) = (cost(square), cost(to));
                    pushes.push((
                        (total.0 - left.0 + entered.0, total.1 - left.1 + entered.1),
                        Push { square, direction },
                    ));
                }
                self.occupied.swap(square, to);
            }
        }
        pushes.sort_by_key(|&(rank, _)| rank);
        pushes
    }
}
