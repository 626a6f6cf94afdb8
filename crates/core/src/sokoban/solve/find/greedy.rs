//! A plain greedy search: the first on large levels, and the only one on those too large for bitboards.
//!
//! It handles wide, easy levels, and holds any other within its limits.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::context::Finish;
use crate::meter::Meter;
use crate::sokoban::Puzzle;
use crate::sokoban::board::floor::{Content, Floor, Square};
use crate::sokoban::board::lanes::Way;
use crate::sokoban::flood::Flood;
use crate::sokoban::rules::Push;
use crate::{Direction, Limit};

/// What a node takes apart from its boxes.
const NODE_BYTES: usize = 160;
/// What the tables of one expansion take for each square.
const SQUARE_BYTES: usize = 32;

/// The boxes off goal, then their distance from the empty goals.
type Rank = (usize, u64);

#[derive(Clone, Copy)]
struct BoxPush {
    from: Square,
    direction: Direction,
}

struct Node {
    /// In rising order.
    boxes: Rc<[Square]>,
    player: Square,
    /// The parent, and the push from it.
    origin: Option<(usize, BoxPush)>,
    /// How many of its pushes were tried.
    tried: usize,
}

pub fn is_dead(puzzle: &Puzzle) -> bool {
    let floor = Floor::new(puzzle);
    floor.boxes().any(|square| {
        Direction::ALL
            .into_iter()
            .any(|direction| floor.is_lost(square, direction))
    })
}

pub fn run(puzzle: &Puzzle, meter: &Meter) -> Result<Finish, Limit> {
    Ok(run_with_patience(puzzle, meter, usize::MAX)?.map_or(Finish::Unsolvable, Finish::Solved))
}

/// The pushes to the goals, or to the best position once `patience` more have been no better.
/// `None` if it is proved that there is no solution.
pub fn run_with_patience(
    puzzle: &Puzzle,
    meter: &Meter,
    patience: usize,
) -> Result<Option<Vec<Push>>, Limit> {
    if is_dead(puzzle) {
        return Ok(None);
    }
    let mut floor = Floor::new(puzzle);
    let (mut walk, goals) = (floor.flood(), floor.goals().collect::<Vec<_>>());
    let mut on_floor: Rc<[Square]> = floor.boxes().collect();
    let room = meter
        .memory()
        .saturating_sub(SQUARE_BYTES * floor.squares());
    let most_nodes = room / (size_of_val(&*on_floor) + NODE_BYTES);

    let mut nodes = vec![Node {
        boxes: Rc::clone(&on_floor),
        player: floor.start,
        origin: None,
        tried: 0,
    }];
    let mut seen = FxHashSet::default();
    // The best rank first, then the newest.
    let mut open = BinaryHeap::from([(Reverse(Rank::default()), 0)]);
    let (mut record, mut record_index) = ((usize::MAX, 0), 0);
    while let Some((_, index)) = open.pop() {
        meter.spend(puzzle.cells.len() as u64 / 16)?;
        if nodes.len() > most_nodes {
            return Err(Limit::Memory);
        }
        let node = &mut nodes[index];
        on_floor
            .iter()
            .chain(&*node.boxes)
            .for_each(|&square| floor.toggle(square));
        on_floor = Rc::clone(&node.boxes);
        let mut region = node.player;
        walk.run([node.player], |square, _, _| {
            let enters = floor.at(square) == Content::Free;
            region = if enters { region.min(square) } else { region };
            enters
        });
        if node.tried == 0 && !seen.insert((Rc::clone(&node.boxes), region)) {
            continue;
        }
        let pushes = ranked_pushes(&floor, &walk, &node.boxes, &goals);
        let Some(&(rank, push)) = pushes.get(node.tried) else {
            continue;
        };
        node.tried += 1;
        open.extend(
            pushes
                .get(node.tried)
                .map(|&(rank, _)| (Reverse(rank), index)),
        );

        let to = floor.next(push.from, push.direction);
        let mut boxes: Vec<_> = on_floor
            .iter()
            .copied()
            .filter(|&square| square != push.from)
            .collect();
        boxes.insert(boxes.partition_point(|&square| square < to), to);
        nodes.push(Node {
            boxes: boxes.into(),
            player: push.from,
            origin: Some((index, push)),
            tried: 0,
        });
        let newest = nodes.len() - 1;
        if rank < record {
            (record, record_index) = (rank, newest);
        }
        if rank.0 == 0 || newest - record_index > patience {
            return Ok(Some(pushes_to(&floor, &nodes, record_index)));
        }
        open.push((Reverse(rank), newest));
    }
    Ok(None)
}

/// The pushes that are not lost at first sight, best first.
fn ranked_pushes(
    floor: &Floor,
    walk: &Flood,
    boxes: &[Square],
    goals: &[Square],
) -> Vec<(Rank, BoxPush)> {
    // The way to a goal leads round the boxes that are done, or each would be a local minimum.
    let is_open = |square| match floor.at(square) {
        Content::Box => floor.to_goal(square) != Some(0),
        content => content == Content::Free,
    };
    let empty_goals = goals.iter().copied().filter(|&goal| is_open(goal));
    let distances = floor.pushes_over(is_open, empty_goals);
    let cost = |square: Square| match floor.to_goal(square) {
        Some(0) => (0, 0),
        _ => (1, u64::from(distances[square as usize].unwrap_or(u16::MAX))),
    };
    let total = boxes
        .iter()
        .map(|&square| cost(square))
        .fold((0, 0), |sum, cost| (sum.0 + cost.0, sum.1 + cost.1));
    let mut pushes = Vec::new();
    for &from in boxes {
        for side in Direction::ALL {
            if walk.distance(floor.next(from, side)).is_some()
                && floor.can_move(Way::Push, from, side)
            {
                let direction = side.opposite();
                let (left, entered) = (cost(from), cost(floor.next(from, direction)));
                let rank = (total.0 - left.0 + entered.0, total.1 - left.1 + entered.1);
                pushes.push((rank, BoxPush { from, direction }));
            }
        }
    }
    // The box nearest to a goal goes first, so that those behind it do not run into it.
    pushes.sort_by_key(|&(rank, push)| (rank, cost(push.from)));
    pushes
}

fn pushes_to(floor: &Floor, nodes: &[Node], last: usize) -> Vec<Push> {
    let origins = std::iter::successors(nodes[last].origin, |&(parent, _)| nodes[parent].origin);
    let push = |(_, BoxPush { from, direction })| floor.push(from, direction);
    let mut pushes: Vec<Push> = origins.map(push).collect();
    pushes.reverse();
    pushes
}
