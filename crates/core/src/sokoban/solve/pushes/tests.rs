//! Holds every prover, and every bound that it gives a position, against a search with no pruning.

use std::collections::{HashMap, VecDeque};

use proptest::prelude::*;
use pushpack_format::{Cell, Map};

use super::*;
use crate::random::Random;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::generate;
use crate::sokoban::testing::{puzzle, seeded, small_puzzles};
use crate::{Budget, Direction};

/// The squares of a puzzle of up to 128, as bits.
type Squares = u128;

fn squares(mut set: Squares) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let square = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(square)
    })
}

/// The rules, with nothing taken from the provers.
struct Exhaustive<'a> {
    puzzle: &'a Puzzle,
    floor: Squares,
}

impl<'a> Exhaustive<'a> {
    fn new(puzzle: &'a Puzzle) -> Self {
        let floor = Self::set(puzzle, puzzle.floor());
        Self { puzzle, floor }
    }

    fn set(puzzle: &Puzzle, points: impl Iterator<Item = crate::Point>) -> Squares {
        points.map(|point| 1 << puzzle.square(point).unwrap()).sum()
    }

    fn region(&self, boxes: Squares, player: usize) -> Squares {
        let (mut region, width) = (1 << player, self.puzzle.width());
        loop {
            let near = region | region << 1 | region >> 1 | region << width | region >> width;
            let grown = near & self.floor & !boxes;
            if std::mem::replace(&mut region, grown) == grown {
                return region;
            }
        }
    }

    /// The moves of `way` that lead to each position, as its boxes and the player's region.
    fn depths(&self, way: Way) -> HashMap<(Squares, Squares), u32> {
        let puzzle = self.puzzle;
        let (boxes, players) = match way {
            Way::Push => (Self::set(puzzle, puzzle.boxes()), 1 << puzzle.player),
            Way::Pull => (Self::set(puzzle, puzzle.goals()), self.floor),
        };
        let roots = squares(players & !boxes).map(|player| (boxes, self.region(boxes, player)));
        let mut depths = HashMap::from_iter(roots.map(|root| (root, 0)));
        let mut queue = VecDeque::from_iter(depths.keys().copied());
        while let Some((boxes, region)) = queue.pop_front() {
            let depth = depths[&(boxes, region)];
            for (from, side) in squares(boxes).flat_map(|it| Direction::ALL.map(|side| (it, side)))
            {
                let beside = puzzle.neighbour(from, side);
                if region >> beside & 1 == 0 {
                    continue;
                }
                let (to, player, needed) = match way {
                    Way::Push => {
                        let to = puzzle.neighbour(from, side.opposite());
                        (to, from, to)
                    }
                    Way::Pull => {
                        let player = puzzle.neighbour(beside, side);
                        (beside, player, player)
                    }
                };
                if (self.floor & !boxes) >> needed & 1 == 1 {
                    let boxes = boxes ^ 1 << from ^ 1 << to;
                    let next = (boxes, self.region(boxes, player));
                    depths.entry(next).or_insert_with(|| {
                        queue.push_back(next);
                        depth + 1
                    });
                }
            }
        }
        depths
    }
}

/// Runs `prover` to its end, and checks its bound after every short turn.
fn settle(prover: &mut dyn Prover, fewest: Option<u32>, puzzle: &Puzzle) {
    let (bracket, fewest) = (Bracket::new(), fewest.unwrap_or(u32::MAX));
    // On a lost level a tangle can go round in circles, so that the bound only ever rises.
    let turns = if fewest == u32::MAX { 20 } else { 20_000 };
    for _ in (0..turns).take_while(|_| !bracket.is_closed()) {
        prover.advance(&bracket, 3_000).unwrap();
        bracket.raise(prover.bound());
        assert!(bracket.floor() <= fewest, "{}", puzzle.to_map());
    }
    assert_eq!(bracket.ceiling(), fewest, "{}", puzzle.to_map());
    assert!(fewest == u32::MAX || bracket.is_closed());
}

/// Checks all provers on `puzzle`. Gives whether a room was used, and whether a penalty was learned.
fn check(puzzle: &Puzzle) -> [bool; 2] {
    let (rules, budget) = (Exhaustive::new(puzzle), Budget::default());
    let (meter, maze) = (Meter::new(&budget), Maze::<2>::new(puzzle));
    let start = Exhaustive::set(puzzle, puzzle.boxes());
    let [from_start, to_goal] = [Way::Push, Way::Pull].map(|way| rules.depths(way));
    let fewest = (to_goal.get(&(start, rules.region(start, puzzle.player)))).copied();
    settle(
        &mut *exact::without_walks(puzzle, &meter).unwrap(),
        fewest,
        puzzle,
    );

    let in_puzzle =
        |boxes: Bits<2>| -> Squares { boxes.iter().map(|it| 1 << maze.puzzle_square(it)).sum() };
    // The maze leaves out the boxes that can never move.
    let fixed = start & !in_puzzle(maze.targets(Way::Pull));
    let mut means = [false; 2];
    for way in Way::BOTH {
        let mut search = Search::new(puzzle, &maze, way, &meter).unwrap();
        settle(&mut search, fewest, puzzle);
        let left = if way == Way::Push {
            &to_goal
        } else {
            &from_start
        };
        for (position, claimed) in search.claims() {
            let boxes = in_puzzle(position.boxes) | fixed;
            let region = rules.region(boxes, maze.puzzle_square(position.player.into()));
            let left = left.get(&(boxes, region));
            assert!(
                left.is_none_or(|&left| claimed <= left),
                "{}",
                puzzle.to_map()
            );
        }
        means = std::array::from_fn(|index| means[index] || search.means()[index]);
    }
    means
}

/// Deep levels, each followed by one with a box elsewhere, which is mostly lost.
fn deep_puzzles(seed: u64, boxes: usize, count: u64) -> impl Iterator<Item = Puzzle> {
    let options = generate::Options {
        seed,
        boxes: Some(boxes),
        count: Some(count),
        effort: 1,
        width: 9,
        height: 9,
        ..Default::default()
    };
    let mut random = Random::new([seed, 0, 0, 0]);
    let levels = generate::generate(&options, &Budget::default().threads(1)).unwrap();
    levels.flat_map(move |level| {
        let puzzle = level.unwrap().puzzle;
        let mut cells = puzzle.cells.clone();
        let mut any = |wanted: Cell| {
            let found = (0..cells.len()).filter(|&it| puzzle.inside[it] && cells[it] == wanted);
            let found = Vec::from_iter(found);
            (!found.is_empty()).then(|| random.choose(&found))
        };
        if let Some((from, to)) = any(Cell::Box).zip(any(Cell::Floor)) {
            cells.swap(from, to);
        }
        let changed = Puzzle::new(&Map::new(puzzle.width(), cells).unwrap()).unwrap();
        [puzzle, changed]
    })
}

fn check_deep_puzzles(seed: u64, boxes: usize, count: u64) {
    let means = Vec::from_iter(deep_puzzles(seed, boxes, count).map(|it| check(&it)));
    for index in 0..2 {
        let used = means.iter().filter(|means| means[index]).count();
        assert!(
            used > means.len() / 50,
            "means {index} was used {used} times"
        );
    }
}

#[test]
fn bounds_hold_on_deep_levels() {
    check_deep_puzzles(1, 3, 400);
    check_deep_puzzles(2, 4, 300);
    check_deep_puzzles(3, 5, 50);
}

proptest! {
    #![proptest_config(seeded(2_000))]

    #[test]
    fn bounds_hold_on_random_rooms(puzzle in small_puzzles(4)) {
        prop_assume!(!puzzle.is_solved());
        check(&puzzle);
    }
}

#[test]
fn the_race_gives_the_same_count_on_any_threads() {
    for puzzle in deep_puzzles(4, 5, 10) {
        let start = Exhaustive::set(&puzzle, puzzle.boxes());
        let rules = Exhaustive::new(&puzzle);
        let position = (start, rules.region(start, puzzle.player));
        let fewest = rules.depths(Way::Pull).get(&position).copied();
        for threads in 1..=4 {
            let budget = Budget::default().threads(threads);
            let pushes = match search(&puzzle, None, &Meter::new(&budget)) {
                Outcome::Solved { solution, .. } => Some(solution.pushes() as u32),
                Outcome::Unsolvable => None,
                stopped => panic!("{stopped:?}"),
            };
            assert_eq!(pushes, fewest, "{}", puzzle.to_map());
        }
    }
}

/// Fourteen boxes cross a hall in far too many orders for the moves to be proved.
fn hall() -> Puzzle {
    puzzle(&format!(
        "13#|#@10-#|{}13#",
        "#-$-$3-.-.-#|#11-#|".repeat(7)
    ))
}

#[test]
fn pushes_are_proved_where_the_moves_among_them_are_not() {
    let (outcome, has_tie_break) = crate::sokoban::fewest_pushes(&hall(), None, &Budget::default());
    let Outcome::Solved { solution, optimal } = outcome else {
        panic!("{outcome:?}");
    };
    assert_eq!(
        (solution.pushes(), optimal, has_tie_break),
        (84, true, false)
    );
}

#[test]
fn a_limit_leaves_a_bound_and_the_best_solution() {
    let options = generate::Options {
        boxes: Some(6),
        ..Default::default()
    };
    let level = generate::generate(&options, &Budget::default())
        .unwrap()
        .next();
    let generate::Generated {
        puzzle, solution, ..
    } = level.unwrap().unwrap();
    let budget = Budget::default().threads(1);
    for (budget, expected) in [
        (budget.clone().nodes(1_000), Limit::Nodes),
        (budget.memory(1 << 14), Limit::Memory),
    ] {
        let Outcome::Stopped {
            limit,
            best,
            lower_bound,
        } = search(&puzzle, Some(solution.clone()), &Meter::new(&budget))
        else {
            panic!("it ended within {budget:?}");
        };
        let best = best.unwrap().pushes();
        assert_eq!(limit, expected);
        assert!(lower_bound.unwrap() < best && best <= solution.pushes());
    }
}
