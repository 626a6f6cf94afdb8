//! Takes the best stretches of several routes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::route::{Route, scramble};
use crate::Direction;
use crate::sokoban::Metric;

/// A leg of one of the routes.
#[derive(Clone, Copy)]
struct Edge {
    from: u32,
    to: u32,
    route: u32,
    leg: u32,
}

/// The shortest way along `routes` of pushes that may change over wherever two positions are the same, so it
/// has no loops either. Positions are told apart by a hash: the caller must replay the result.
pub(super) fn splice(routes: &[Route], metric: Metric) -> Vec<Direction> {
    let mut numbers = FxHashMap::default();
    let mut number = |key: u64| {
        let next = numbers.len() as u32;
        *numbers.entry(key).or_insert(next)
    };
    let (mut edges, mut ends) = (Vec::new(), Vec::new());
    for (route, index) in routes.iter().zip(0..) {
        let mut boxes = 0;
        let mut from = number(route.start.into());
        for (step, leg) in route.legs.iter().zip(0..) {
            boxes ^= scramble(step.from.into()) ^ scramble(step.to.into());
            let to = number(boxes ^ u64::from(step.from));
            edges.push(Edge {
                from,
                to,
                route: index,
                leg,
            });
            from = to;
        }
        ends.push(from);
    }
    edges.sort_by_key(|edge| edge.from);

    // Dijkstra's algorithm, with the edge into each position standing for it in the queue.
    let mut entered_by: Vec<Option<Edge>> = vec![None; numbers.len()];
    let mut queue = BinaryHeap::new();
    let (mut position, mut cost) = (0, (0, 0));
    while !ends.contains(&position) {
        let first = edges.partition_point(|edge| edge.from < position);
        for (edge, index) in edges[first..]
            .iter()
            .take_while(|edge| edge.from == position)
            .zip(first..)
        {
            let moves = u64::from(routes[edge.route as usize].walk(edge.leg as usize)) + 1;
            let cost = match metric {
                Metric::Moves => (cost.0 + moves, cost.1 + 1),
                _ => (cost.0 + 1, cost.1 + moves),
            };
            queue.push(Reverse((cost, index)));
        }
        loop {
            let Reverse(next) = queue.pop().expect("every route leads to an end");
            let edge = edges[next.1];
            if edge.to != 0 && entered_by[edge.to as usize].is_none() {
                entered_by[edge.to as usize] = Some(edge);
                (position, cost) = (edge.to, next.0);
                break;
            }
        }
    }

    let before = |edge: &Edge| entered_by[edge.from as usize];
    let path: Vec<Edge> = std::iter::successors(entered_by[position as usize], before).collect();
    let moves = |edge: &Edge| {
        routes[edge.route as usize].moves_of(edge.leg as usize..edge.leg as usize + 1)
    };
    path.iter().rev().flat_map(moves).copied().collect()
}
