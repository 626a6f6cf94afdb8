//! The deadlock tests against every position that can be reached from either end.

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use rustc_hash::FxHashSet;

use super::*;
use crate::Direction;
use crate::sokoban::testing::{seeded, small_puzzles};

/// Every position that single moves of `way` lead to, with no pruning at all.
fn all_positions(maze: &Maze<1>, way: Way) -> Vec<Position<1>> {
    let mut all = Position::roots(maze, way);
    let mut seen = FxHashSet::from_iter(all.iter().copied());
    let mut next = 0;
    while let Some(&position) = all.get(next) {
        next += 1;
        let (reach, free) = (position.reach(maze), maze.floor - position.boxes);
        for (from, side) in position
            .boxes
            .iter()
            .flat_map(|from| Direction::ALL.map(|side| (from, side)))
        {
            let to = maze.grid.step(from, way.heading(side));
            let player = maze.grid.step(to, side);
            if reach.contains(maze.grid.step(from, side))
                && free.contains(to)
                && free.with(from).contains(player)
            {
                let boxes = position.boxes.without(from).with(to);
                let child = Position::new(boxes, &maze.grid.reach(player, maze.floor - boxes));
                all.extend(seen.insert(child).then_some(child));
            }
        }
    }
    all
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn grouped_routes_are_those_of_each_target(puzzle in small_puzzles(8)) {
        let maze = Maze::<1>::new(&puzzle);
        for way in Way::BOTH {
            let mut left = maze.targets(way);
            for (stances, group) in maze.lanes.routes(way, left) {
                for target in group.iter() {
                    prop_assert!(stances == maze.lanes.leading_to(way, Bits::single(target)));
                }
                left ^= group;
            }
            prop_assert!(left.is_empty());
        }
    }

    #[test]
    fn a_target_is_attainable_if_one_more_box_can_have_it(
        options in prop::collection::vec(prop::collection::vec(0..6usize, 0..4), 0..8),
    ) {
        let options = || options.iter().map(|targets| Bits::<1>::from_iter(targets.iter().copied()));
        let mut pairing = Pairing::new();
        let shortfall = pairing.shortfall(options());
        let attainable = pairing.attainable();
        for target in 0..6 {
            let with_one_more = pairing.shortfall(options().chain([Bits::single(target)]));
            prop_assert_eq!(attainable.contains(target), with_one_more == shortfall);
        }
    }
}

#[test]
fn the_removal_search_and_its_patterns_never_call_a_live_position_dead() {
    const SAMPLES: usize = 60;
    let mut runner = TestRunner::new(seeded(0));
    let (mut alive_tested, mut proved_here_alone) = (0, 0);
    for _ in 0..150 {
        let puzzle = small_puzzles(4).new_tree(&mut runner).unwrap().current();
        let maze = Maze::<1>::new(&puzzle);
        let reached = Way::BOTH.map(|way| all_positions(&maze, way));
        for way in Way::BOTH {
            // A position is alive for one way exactly if the other way reaches it.
            let alive = &reached[way.reversed() as usize];
            let is_alive = FxHashSet::from_iter(alive);
            let mut deadlocks = Deadlocks::new(&maze, way);
            for positions in [&reached[way as usize], alive] {
                for position in positions.iter().step_by(positions.len() / SAMPLES + 1) {
                    let is_dead = deadlocks.examine_deeply(position, 2_000, &mut 0);
                    assert!(
                        !(is_dead && is_alive.contains(position)),
                        "{}",
                        puzzle.to_map()
                    );
                    alive_tested += usize::from(is_alive.contains(position));
                    let others_miss_it = || !Deadlocks::new(&maze, way).examine_whole(position);
                    proved_here_alone += usize::from(is_dead && others_miss_it());
                }
            }
            assert!(
                !alive.iter().any(|it| deadlocks.is_known_dead(it)),
                "{}",
                puzzle.to_map()
            );
        }
    }
    assert!(
        alive_tested > 1000 && proved_here_alone > 50,
        "{alive_tested}, {proved_here_alone}"
    );
}
