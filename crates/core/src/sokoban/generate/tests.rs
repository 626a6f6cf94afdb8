//! Tests of whole levels, against the solver and the grade.

use std::collections::HashSet;
use std::time::Duration;

use pushpack_format::{Cell, Map};

use super::finish::{is_one_puzzle, shortest};
use super::*;
use crate::sokoban::grade::{Counts, grade, idle_boxes, unused_floor};
use crate::sokoban::{Metric, Puzzle, Solution, fingerprint, normalize};
use crate::{Budget, Cancel, Limit};

/// `count` levels at the least effort.
fn quick(count: u64) -> Options {
    Options {
        effort: 1,
        count: Some(count),
        ..Options::default()
    }
}

fn sized(side: usize, boxes: usize, count: u64) -> Options {
    Options {
        width: side,
        height: side,
        boxes: Some(boxes),
        ..quick(count)
    }
}

fn results(options: &Options, budget: &Budget) -> Vec<Result<Generated, Error>> {
    generate(options, budget).unwrap().collect()
}

#[track_caller]
fn made(options: &Options) -> Vec<Generated> {
    let levels = generate(options, &Budget::default()).unwrap();
    levels.collect::<Result<_, _>>().unwrap()
}

fn best(puzzle: &Puzzle) -> Solution {
    shortest(puzzle, Metric::Pushes, &Budget::default()).unwrap()
}

#[test]
fn levels_of_every_size_are_tidy_and_solved_as_they_say() {
    let narrow = Options {
        width: 40,
        height: 5,
        ..quick(5)
    };
    let huge = Options {
        width: usize::MAX,
        height: usize::MAX,
        ..quick(2)
    };
    let sizes = [(5, 1, 3), (7, 2, 10), (10, 4, 30), (12, 7, 2), (18, 12, 1)];
    let sized = sizes.map(|(side, boxes, count)| sized(side, boxes, count));
    for options in sized.into_iter().chain([narrow, huge]) {
        let levels = made(&options);
        assert_eq!(Some(levels.len() as u64), options.count);
        for Generated {
            puzzle,
            solution,
            optimal,
            ..
        } in levels
        {
            let map = puzzle.to_map();
            assert!(
                map.width() <= options.width && map.height() <= options.height,
                "{map}"
            );
            assert_eq!(puzzle.boxes().count(), options.boxes.unwrap_or(4), "{map}");
            let moves = solution.steps().iter().map(|step| step.direction);
            assert_eq!(
                Solution::new(&puzzle, moves).as_ref(),
                Ok(&solution),
                "{map}"
            );
            assert!(idle_boxes(&puzzle, &solution).is_empty(), "{map}");

            assert_eq!(normalize(&map), map);
            if puzzle.boxes().count() <= 8 {
                assert!(
                    optimal && best(&puzzle).pushes() == solution.pushes(),
                    "{map}"
                );
            }
        }
    }
}

#[test]
fn above_the_least_effort_no_floor_is_spare() {
    for moves in [None, Some(20..=25)] {
        for level in made(&Options {
            effort: 2,
            moves,
            ..sized(8, 2, 5)
        }) {
            assert!(
                unused_floor(&level.puzzle, &level.solution).is_empty(),
                "{}",
                level.puzzle.to_map()
            );
        }
    }
}

#[test]
fn two_seeds_seldom_share_a_level_of_a_small_board() {
    let keys = |seed| {
        let levels = made(&Options {
            seed,
            pushes: Some(5..=7),
            ..sized(7, 2, 300)
        });
        HashSet::<Map>::from_iter(
            levels
                .iter()
                .map(|level| fingerprint(&level.puzzle.to_map())),
        )
    };
    assert!(keys(1).intersection(&keys(2)).count() <= 2);
}

#[test]
fn moves_are_met_exactly_also_with_pushes() {
    for (side, boxes, moves, pushes) in [
        (6, 1, 1..=4, None),
        (7, 2, 15..=15, None),
        (10, 4, 40..=44, None),
        (8, 2, 20..=30, Some(8..=8)),
    ] {
        let options = Options {
            moves: Some(moves.clone()),
            pushes: pushes.clone(),
            ..sized(side, boxes, 8)
        };
        for Generated {
            puzzle, solution, ..
        } in made(&options)
        {
            let fewest = shortest(&puzzle, Metric::Moves, &Budget::default())
                .unwrap()
                .moves();
            assert!(
                moves.contains(&fewest) && solution.moves() == fewest,
                "{}",
                puzzle.to_map()
            );
            assert!(
                pushes
                    .iter()
                    .all(|pushes| pushes.contains(&best(&puzzle).pushes()))
            );
            assert!(idle_boxes(&puzzle, &solution).is_empty());
        }
    }
}

#[test]
fn the_least_effort_is_past_boxobans_hard_set() {
    let counts = Vec::from_iter(
        made(&quick(51))
            .iter()
            .map(|level| Counts::new(&level.puzzle, &level.solution)),
    );
    let median = |count: fn(&Counts) -> usize| {
        let mut values = Vec::from_iter(counts.iter().map(count));
        *values.select_nth_unstable(25).1
    };
    assert!(median(|counts| counts.pushes) >= 17);
    assert!(median(|counts| counts.box_lines) >= 10);
    assert!(median(|counts| counts.box_changes) >= 8);
    assert!(median(|counts| counts.detour) >= 4);
}

#[test]
fn pushes_are_met_exactly() {
    for (side, boxes, pushes) in [
        (6, 1, 3..=5),
        (8, 2, 11..=11),
        (10, 4, 8..=8),
        (10, 4, 30..=32),
    ] {
        let options = Options {
            pushes: Some(pushes.clone()),
            ..sized(side, boxes, 6)
        };
        for level in made(&options) {
            assert!(
                pushes.contains(&best(&level.puzzle).pushes()),
                "{}",
                level.puzzle.to_map()
            );
        }
    }
}

#[test]
fn pushes_are_met_without_a_complete_search() {
    let options = Options {
        pushes: Some(40..=50),
        ..sized(18, 12, 1)
    };
    let level = made(&options).remove(0);
    assert!(level.least_pushes() >= 40 && level.solution.pushes() <= 50);
}

#[test]
fn difficulty_is_met_exactly_also_with_pushes() {
    for (difficulty, pushes) in [
        (0.0..=8.0, None),
        (40.0..=42.0, None),
        (20.0..=45.0, Some(14..=14)),
    ] {
        let options = Options {
            difficulty: Some(difficulty.clone()),
            pushes: pushes.clone(),
            ..quick(4)
        };
        for level in made(&options) {
            let graded = grade(&level.puzzle, &Budget::default()).unwrap();
            assert!(difficulty.contains(&graded.difficulty));
            assert_eq!(level.difficulty, Some(graded.difficulty));
            assert!(
                pushes
                    .iter()
                    .all(|pushes| pushes.contains(&level.solution.pushes()))
            );
        }
    }
}

#[test]
fn a_rising_set_goes_from_one_box_upwards() {
    let levels = made(&Options {
        rising: true,
        difficulty: Some(0.0..=60.0),
        ..quick(15)
    });
    assert!(levels.iter().map(|level| level.number).eq(1..=15));
    assert!(levels.is_sorted_by_key(|level| level.difficulty));
    assert_eq!(levels[0].puzzle.boxes().count(), 1);
    assert!(levels[0].difficulty < Some(10.0) && levels[14].difficulty > Some(50.0));
}

#[test]
fn threads_and_shards_do_not_change_a_set() {
    let options = quick(10);
    let whole = made(&options);
    let threaded = results(&options, &Budget::default().threads(3));
    assert!(threaded.iter().flatten().eq(&whole));
    let shard = made(&Options {
        shard: (2, 3),
        ..options.clone()
    });
    assert!(shard.iter().eq(whole.iter().skip(1).step_by(3)));
    assert_ne!(made(&Options { seed: 1, ..options })[0], whole[0]);
}

#[test]
fn a_small_board_runs_out_without_a_repeat() {
    let options = Options {
        count: None,
        ..sized(5, 1, 0)
    };
    let mut levels = results(&options, &Budget::default());
    assert_eq!(levels, results(&options, &Budget::default().threads(2)));
    assert_eq!(levels.pop(), Some(Err(Error::Exhausted)));
    let keys = levels
        .iter()
        .flatten()
        .map(|level| fingerprint(&level.puzzle.to_map()));
    assert_eq!(HashSet::<Map>::from_iter(keys).len(), levels.len());
    assert!(levels.len() >= 5, "{}", levels.len());
}

#[test]
fn an_impossible_order_says_what_was_reached() {
    let options = Options {
        pushes: Some(500..=600),
        ..sized(5, 1, 3)
    };
    let [
        Err(Error::Unmet {
            pushes: Some(reached),
            ..
        }),
    ] = &results(&options, &Budget::default())[..]
    else {
        panic!("the order was not given up at once");
    };
    assert!(*reached.end() < 10);
}

#[test]
fn rooms_keep_their_walls_and_take_turns() {
    let rooms = [
        "  #####|###   #|# $ . ##|# #$ . #|#  @   #|########",
        // Walls alone, with a smaller cell beside the room, and a box in the margin.
        " $|  ##########|  #      # #|  #  #   ###|  #      #|  #     ##|  #######",
    ];
    let rooms: Vec<Map> = rooms.iter().map(|room| room.parse().unwrap()).collect();
    let walls = |map: &Map| {
        let cells = map.cells().iter().map(|&cell| {
            if cell == Cell::Wall {
                cell
            } else {
                Cell::Floor
            }
        });
        Map::new(map.width(), cells.collect()).unwrap()
    };
    let levels = made(&Options {
        rooms: rooms.clone(),
        ..quick(6)
    });
    for (level, (room, boxes)) in levels.iter().zip(rooms.iter().zip([2, 3]).cycle()) {
        assert_eq!(walls(&level.puzzle.to_map()), walls(room));
        assert_eq!(level.puzzle.boxes().count(), boxes);
        assert_eq!(best(&level.puzzle).pushes(), level.solution.pushes());
    }
}

#[test]
fn faulty_options_are_refused() {
    let room = |text: &str| Options {
        rooms: vec![text.parse().unwrap()],
        ..quick(1)
    };
    let cases = [
        (sized(4, 1, 1), OrderError::Size),
        (sized(5, 0, 1), OrderError::Boxes { most: 3 }),
        (sized(5, 4, 1), OrderError::Boxes { most: 3 }),
        (
            Options {
                pushes: Some(9..=12),
                moves: Some(5..=8),
                ..quick(1)
            },
            OrderError::Moves { least: 9 },
        ),
        (
            Options {
                effort: 0,
                ..quick(1)
            },
            OrderError::Effort,
        ),
        (
            Options {
                pushes: Some(1..=3),
                ..sized(10, 4, 1)
            },
            OrderError::Pushes { least: 4 },
        ),
        (
            Options {
                difficulty: Some(5.01..=5.09),
                ..quick(1)
            },
            OrderError::Difficulty,
        ),
        (
            Options {
                difficulty: Some(0.0..=f64::NAN),
                ..quick(1)
            },
            OrderError::Difficulty,
        ),
        (
            Options {
                rising: true,
                count: None,
                ..quick(1)
            },
            OrderError::EndlessRise,
        ),
        (
            Options {
                shard: (0, 0),
                ..quick(1)
            },
            OrderError::Shard,
        ),
        (
            room("#####|#@$. |#####"),
            OrderError::OpenRoom { number: 1 },
        ),
        (
            room("70#|#@$.65-#|70#"),
            OrderError::LargeRoom { number: 1 },
        ),
    ];
    for (options, error) in cases {
        assert_eq!(generate(&options, &Budget::default()).unwrap_err(), error);
    }
}

#[test]
fn a_budget_ends_an_endless_set() {
    let cancel = Cancel::default();
    cancel.cancel();
    let endless = Options {
        count: None,
        ..quick(0)
    };
    for (budget, limit) in [
        (Budget::default().nodes(100_000), Limit::Nodes),
        (
            Budget::default().time(Duration::ZERO).threads(2),
            Limit::Time,
        ),
        (Budget::default().cancelled_by(&cancel), Limit::Cancelled),
    ] {
        assert_eq!(
            results(&endless, &budget).pop(),
            Some(Err(Error::Stopped(limit)))
        );
    }
}

#[test]
fn boxes_that_never_meet_are_not_one_puzzle() {
    let is_one = |text: &str| {
        let puzzle = Puzzle::new(&text.parse().unwrap()).unwrap();
        is_one_puzzle(&puzzle, &best(&puzzle))
    };
    assert!(!is_one("########|#.$@ $.#|########"));
    assert!(is_one("########|#  #####|#@$ $..#|#   ####|#####"));
}

#[test]
fn a_level_says_if_its_solution_is_not_proved() {
    let mut level = made(&quick(1)).remove(0);
    let stored = level.to_level().solutions.remove(0);
    assert!(stored.title.unwrap().contains("fewest pushes") && stored.notes.is_empty());
    (level.optimal, level.proof) = (false, None);
    let stored = level.to_level().solutions.remove(0);
    assert!(!stored.title.unwrap().contains("fewest") && stored.notes[0].contains("Not proved"));
}
