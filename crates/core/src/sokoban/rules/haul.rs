//! Taking one box somewhere while the others stay.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use pushpack_format::{Direction, Point};
use rustc_hash::FxHashMap;

use super::Puzzle;
use crate::sokoban::flood::{Flood, Square};

/// The squares of the box and of the player.
type Stand = (usize, usize);

/// Pushes, and then moves.
type Cost = (u32, u32);

/// Dijkstra's search over the stands that follow a push.
struct Haul<'a> {
    puzzle: &'a Puzzle,
    start: usize,
    flood: Flood,
    /// Each stand with the one before it.
    open: BinaryHeap<Reverse<(Cost, Stand, Stand)>>,
    came_from: FxHashMap<Stand, Stand>,
    arrived: Vec<bool>,
}

impl<'a> Haul<'a> {
    /// `None` unless there is a box at `point`.
    fn new(puzzle: &'a Puzzle, point: Point) -> Option<Self> {
        let start = puzzle.square(point).filter(|&at| puzzle.has_box(at))?;
        let mut haul = Self {
            puzzle,
            start,
            flood: puzzle.flood(),
            open: BinaryHeap::new(),
            came_from: FxHashMap::default(),
            arrived: vec![false; puzzle.cells.len()],
        };
        haul.arrived[start] = true;
        haul.expand((start, puzzle.player), (0, 0));
        Some(haul)
    }

    /// Whether the player can be on a square while the box is on `at`.
    fn is_free(&self, at: usize) -> impl Fn(Square) -> bool + Copy + use<'a> {
        let (puzzle, start) = (self.puzzle, self.start);
        move |square| {
            let square = square as usize;
            square != at && (square == start || puzzle.is_free(square))
        }
    }

    fn expand(&mut self, stand @ (at, player): Stand, (pushes, moves): Cost) {
        let is_free = self.is_free(at);
        let sides = Direction::ALL.map(|way| {
            let [behind, ahead] = [way.opposite(), way].map(|to| self.puzzle.neighbour(at, to));
            let is_new = !self.came_from.contains_key(&(ahead, at));
            let is_open = is_free(behind as Square) && is_free(ahead as Square);
            (is_new && is_open).then_some((behind, ahead))
        });
        let wanted = |square| sides.iter().flatten().any(|side| side.0 == square);
        // Most walks go just round the box, so the flood ends once it has reached every side.
        let mut missing = sides.iter().flatten().count() - usize::from(wanted(player));
        self.flood.run([player as Square], |square, _, _| {
            let enters = missing > 0 && is_free(square);
            missing -= usize::from(enters && wanted(square as usize));
            enters
        });
        for (behind, ahead) in sides.into_iter().flatten() {
            if let Some(walk) = self.flood.distance(behind as Square) {
                let cost = (pushes + 1, moves + walk + 1);
                self.open.push(Reverse((cost, (ahead, at), stand)));
            }
        }
    }

    /// The stand in which the box first comes to its next square.
    fn arrive(&mut self) -> Option<Stand> {
        loop {
            let Reverse((cost, stand, before)) = self.open.pop()?;
            if let Entry::Vacant(entry) = self.came_from.entry(stand) {
                entry.insert(before);
                self.expand(stand, cost);
                if !std::mem::replace(&mut self.arrived[stand.0], true) {
                    return Some(stand);
                }
            }
        }
    }

    fn moves_to(&mut self, mut stand: Stand) -> Vec<Direction> {
        let mut legs = Vec::new();
        while stand != (self.start, self.puzzle.player) {
            let before @ (at, player) = self.came_from[&stand];
            let leads_on = |&way: &Direction| self.puzzle.neighbour(at, way) == stand.0;
            let push = Direction::ALL.into_iter().find(leads_on);
            let push = push.expect("a push moves the box by one square");
            let behind = self.puzzle.neighbour(at, push.opposite());
            let is_free = self.is_free(at);
            let walk = self.flood.walk(player as Square, behind as Square, is_free);
            let walk = walk.expect("the search took this walk");
            legs.push(Vec::from_iter(walk.chain([push])));
            stand = before;
        }
        legs.into_iter().rev().flatten().collect()
    }
}

impl Puzzle {
    /// The other squares to which the box at `from` can be pushed while the rest stay, the
    /// nearest first.
    pub(crate) fn destinations(&self, from: Point) -> impl Iterator<Item = Point> {
        let mut haul = Haul::new(self, from);
        std::iter::from_fn(move || Some(self.point(haul.as_mut()?.arrive()?.0)))
    }

    /// The moves that take the box at `from` to `to` in the fewest pushes, and among those in the
    /// fewest moves. No other box moves.
    pub(crate) fn haul(&self, from: Point, to: Point) -> Option<Vec<Direction>> {
        let to = self.square(to).filter(|&to| self.is_free(to))?;
        let mut haul = Haul::new(self, from)?;
        let end = std::iter::from_fn(|| haul.arrive()).find(|&(at, _)| at == to)?;
        Some(haul.moves_to(end))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use proptest::prelude::*;

    use super::*;
    use crate::sokoban::Game;
    use crate::sokoban::testing::{puzzle, seeded, small_puzzles};

    /// The pushes and moves to each square, by trying every step until nothing improves.
    fn exhaustive(start: &Puzzle, from: Point) -> HashMap<Point, (usize, usize)> {
        let mut costs = HashMap::new();
        let mut open = std::collections::VecDeque::from([(start.clone(), from, (0, 0))]);
        while let Some((position, at, cost @ (pushes, moves))) = open.pop_front() {
            let best = costs.entry((at, position.player())).or_insert((99, 0));
            if cost >= *best {
                continue;
            }
            *best = cost;
            for way in Direction::ALL {
                let mut next = position.clone();
                match next.step(way) {
                    Some(step) if !step.push => open.push_back((next, at, (pushes, moves + 1))),
                    Some(_) if next.player() == at => {
                        open.push_back((next, at.step(way).unwrap(), (pushes + 1, moves + 1)));
                    }
                    _ => {}
                }
            }
        }
        let mut best = HashMap::new();
        for ((at, _), cost) in costs.into_iter().filter(|((at, _), _)| *at != from) {
            let known = best.entry(at).or_insert(cost);
            *known = cost.min(*known);
        }
        best
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn hauls_are_those_of_exhaustive_search(start in small_puzzles(3)) {
            for from in start.boxes() {
                let expected = exhaustive(&start, from);
                prop_assert_eq!(start.destinations(from).count(), expected.len());
                for to in start.floor() {
                    let cost = start.haul(from, to).map(|moves| {
                        let mut game = Game::new(start.clone());
                        game.replay(moves);
                        let has_box = |at| game.position().cell(at).unwrap().has_box();
                        assert!(start.boxes().all(|at| at == from || has_box(at)) && has_box(to));
                        (game.pushes(), game.moves())
                    });
                    prop_assert_eq!(cost, expected.get(&to).copied());
                }
            }
        }
    }

    #[test]
    fn a_box_goes_into_a_room_to_be_turned_back() {
        let start = puzzle("#########|#####   #|#.@$    #|#####   #|#########");
        let mut game = Game::new(start.clone());
        game.replay(start.haul(Point::new(3, 2), Point::new(1, 2)).unwrap());
        assert!(game.is_won());
        assert_eq!(game.pushes(), 3 + 5);
    }
}
