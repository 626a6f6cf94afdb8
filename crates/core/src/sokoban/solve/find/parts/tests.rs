use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::*;
use crate::Budget;
use crate::sokoban::Solution;
use crate::sokoban::solve::find::search;
use crate::sokoban::testing::{breadth_first, puzzle, seeded, small_puzzles};

/// The first room's goal is the only way to the second, so the first room has to come last.
const GOAL_IN_THE_DOOR: &str = "\
########
#   ####
#@$  .##
#   # ##
##### ###
##      #
## $  . #
#########";

/// The first box shuts the second off both where it starts and where it ends.
const BY_TURNS: &str = "\
#########
#@$.    #
### #   #
### #####
### $ .##
#########";

/// What solving by parts alone comes to, if the level is split at all.
fn by_parts(puzzle: &Puzzle) -> Option<Option<Solution>> {
    let maze = Maze::<3>::new(puzzle);
    let mut parts = Parts::new(puzzle, &maze, search)?;
    let pushes = parts.advance(&Meter::new(&Budget::default()), u64::MAX);
    let replay = |pushes: Vec<Push>| Solution::from_pushes(puzzle, &pushes).expect("it is legal");
    let solution = pushes.unwrap().map(replay);
    assert!(solution.is_some() || parts.is_stuck());
    Some(solution)
}

/// Two rooms side by side, with the player of the first, and a door in `row` of the wall between.
fn joined(left: &Puzzle, right: &Puzzle, row: usize) -> Option<Puzzle> {
    let [left, right] = [left, right].map(|room| room.to_map().to_string());
    let right = right.replace('@', " ").replace('+', ".");
    let (left, right) = (Vec::from_iter(left.lines()), Vec::from_iter(right.lines()));
    let line = |y: usize| {
        let between = if y == row { "  " } else { "##" };
        let (left, right) = (left[y], right[y]);
        format!("{}{between}{}", &left[..left.len() - 1], &right[1..])
    };
    let rows = (left.len() == right.len()).then_some(0..left.len())?;
    Puzzle::new(&Vec::from_iter(rows.map(line)).join("\n").parse().ok()?).ok()
}

#[test]
fn a_part_that_would_shut_the_player_out_comes_last() {
    let solution = by_parts(&puzzle(GOAL_IN_THE_DOOR)).unwrap().unwrap();
    assert_eq!(solution.pushes(), 6);
}

#[test]
fn parts_that_are_stuck_prove_nothing() {
    assert_eq!(by_parts(&puzzle(BY_TURNS)), Some(None));
    assert!(breadth_first(&puzzle(BY_TURNS)).is_some());
}

#[test]
fn rooms_solved_one_by_one_make_a_solution_of_the_whole() {
    let mut runner = TestRunner::new(seeded(0));
    let room = || small_puzzles(2).prop_filter("lost", |room| breadth_first(room).is_some());
    let (mut solved, mut stuck) = (0, 0);
    for _ in 0..300 {
        let rooms = (room(), room(), 1..=4usize).new_tree(&mut runner);
        let (left, right, row) = rooms.unwrap().current();
        let Some(level) = joined(&left, &right, row) else {
            continue;
        };
        match by_parts(&level) {
            Some(Some(_)) => solved += 1,
            Some(None) => stuck += 1,
            None => {}
        }
    }
    assert!(solved > 20 && stuck > 0, "{solved}, {stuck}");
}
