use proptest::prelude::*;

use super::*;
use crate::Direction;
use crate::sokoban::testing::{puzzle, seeded, small_puzzles};

#[test]
fn dead_squares_are_corners_and_walls_without_a_goal() {
    let dead = dead_squares(&puzzle("6#|#@__.#|#_$__#|#____#|6#"));
    let expected = [(1, 1), (1, 2), (1, 3), (2, 3), (3, 3), (4, 3)];
    assert_eq!(dead, expected.map(|(x, y)| Point::new(x, y)));
}

#[test]
fn a_block_of_four_is_stuck_unless_all_is_on_goals() {
    let level = puzzle("9#|#_$*_**.#|#_@_$_._#|#_______#|9#");
    let hazards = Hazards::new(&level);
    let stuck = level
        .boxes()
        .filter(|&point| hazards.is_stuck(&level, point));
    assert!(stuck.eq([Point::new(2, 1), Point::new(3, 1)]));
    assert!(hazards.is_lost(&level));
    assert!(!hazards.is_stuck(&level, Point::new(usize::MAX, usize::MAX)));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn pushes_are_what_the_rules_allow_and_pulls_undo_them(start in small_puzzles(4)) {
        let mut by_the_rules = Vec::new();
        for point in reachable(&start) {
            let mut there = start.clone();
            for direction in start.walk(start.square(point).unwrap(), &mut start.flood()).unwrap() {
                there.step(direction);
            }
            prop_assert_eq!(Position::of(&there), Position::of(&start));
            for direction in Direction::ALL {
                let mut next = there.clone();
                if next.step(direction).is_some_and(|step| step.push) {
                    let push = BoxMove { from: next.player(), direction };
                    let from = push.from.step(direction).unwrap();
                    let pull = BoxMove { from, direction: direction.opposite() };
                    prop_assert!(pulls(&next).contains(&pull));
                    prop_assert_eq!(after_pull(&next, pull), Some(there.clone()));
                    prop_assert_eq!(after_push(&start, push), Some(next));
                    by_the_rules.push(push);
                }
            }
        }
        by_the_rules.sort();
        prop_assert_eq!(pushes(&start), by_the_rules);
    }
}
