use std::collections::HashSet;

use proptest::prelude::*;

use super::*;
use crate::sokoban::board::floor::Floor;
use crate::sokoban::generate;
use crate::sokoban::testing::{breadth_first, puzzle, seeded, small_puzzles};
use crate::{Cancel, Direction, Point};

/// Levels of our own, from a first lesson to one where the boxes are much in each other's way.
const RISING: [&str; 4] = [
    "#####|#@$.#|#####",
    "######|#    #|#@$  #|#   .#|######",
    "#######|#  #  #|# $$ .#|#@ # .#|#    ##|######",
    "########|#  #.  #|# $$.$ #|#. # # #|#  @ ###|#   ##|#####",
];

fn graded(level: &Puzzle) -> Grade {
    grade(level, &Budget::default()).unwrap()
}

fn played(level: &Puzzle, moves: &str) -> Solution {
    let direction = |letter| Direction::ALL.into_iter().find(|d| d.letter() == letter);
    Solution::new(level, moves.chars().filter_map(direction)).unwrap()
}

/// An open room with a row of boxes, each one push above its goal.
fn hall(boxes: usize, rows: usize) -> Puzzle {
    let row = |cell: &str| format!("# {} #|", cell.repeat(boxes));
    let wall = "#".repeat(boxes + 4);
    let start = format!("#@{} #|", " ".repeat(boxes));
    let rest = row(" ").repeat(rows);
    puzzle(&format!(
        "{wall}|{start}{}{}{rest}{wall}",
        row("$"),
        row(".")
    ))
}

#[test]
fn a_line_ends_at_a_turn_or_a_walk_and_a_change_is_to_another_box() {
    let level = puzzle("########|#@$   .#|# $    #|#      #|#  .   #|########");
    // The upper box goes right in two runs, the lower one right and down, then the upper one home.
    let counts = Counts::new(&level, &played(&level, "rr lr r lll d r u r dd uu rr"));
    assert_eq!((counts.moves, counts.pushes), (18, 7));
    assert_eq!((counts.box_lines, counts.box_changes), (5, 3));
}

#[test]
fn the_distance_gives_each_box_a_goal_of_its_own() {
    assert_eq!(distance(&puzzle("#########|#@$.$  .#|#########")), Some(4));
    let one_goal_in_reach = puzzle("#######|#@$$ .#|#  .  #|#######");
    assert_eq!(distance(&one_goal_in_reach), None);
    assert_eq!(distance(&hall(600, 1)), Some(600));
}

#[test]
fn the_difficulty_rises_from_the_first_lesson_on() {
    let difficulties = RISING.map(|rows| graded(&puzzle(rows)).difficulty);
    assert!(difficulties.is_sorted_by(|a, b| a < b), "{difficulties:?}");
    assert!(difficulties[0] < 1.0 && difficulties[3] > 40.0);
}

#[test]
fn a_level_that_starts_solved_is_no_trouble() {
    let grade = graded(&puzzle("####|#@*#|####"));
    assert_eq!((grade.difficulty, grade.optimal), (0.0, true));
}

#[test]
fn size_alone_makes_no_level_hard() {
    let hardest = graded(&puzzle(RISING[3])).difficulty;
    for level in [hall(1, 200), hall(8, 8)] {
        assert!(graded(&level).difficulty < hardest / 2.0);
    }
}

#[test]
fn a_search_that_is_cut_short_gives_an_estimate() {
    let cancel = Cancel::default();
    cancel.cancel();
    for (budget, limit) in [
        (Budget::default().nodes(0), Limit::Nodes),
        (Budget::default().cancelled_by(&cancel), Limit::Cancelled),
    ] {
        let grade = grade(&puzzle(RISING[3]), &budget).unwrap();
        assert_eq!((grade.optimal, grade.limit), (false, Some(limit)));
        assert!((1.0..100.0).contains(&grade.difficulty));
    }
}

#[test]
fn decoration_changes_no_grade() {
    let plain = graded(&puzzle(RISING[2]));
    let decorated = "#########|##  #  ##|## $$ .##  *|##@ # .##|##    ###|#*#######|###";
    assert_eq!(graded(&puzzle(decorated)), plain);
}

fn needs_of(level: &Puzzle, budget: &Budget) -> Option<Needs> {
    let solution = Solution::new(level, breadth_first(level)?).unwrap();
    Some(needs(level, &solution, budget))
}

/// Whether `level` can be won without `idea`, by trying every step, with no pruning. Each box keeps
/// its name, its last direction and its goes.
fn wins_without(level: &Puzzle, idea: Idea) -> bool {
    let floor = Floor::new(level);
    let far = |square| {
        let to_goal = floor.to_goal(floor.square(level.point(square)).unwrap());
        to_goal.unwrap_or(u16::MAX)
    };
    let starts = Vec::from_iter(level.boxes().filter_map(|point| level.square(point)));
    let boxes = Vec::from_iter(starts.iter().map(|&at| (at, None::<Direction>, 0)));
    let (mut pending, mut seen) = (vec![(level.player, boxes, None)], HashSet::new());
    while let Some((player, boxes, last)) = pending.pop() {
        if boxes.iter().all(|&(at, ..)| level.cells[at].is_goal()) {
            return true;
        }
        if !seen.insert((player, boxes.clone(), last)) {
            continue;
        }
        let box_on = |square| boxes.iter().position(|&(at, ..)| at == square);
        for way in Direction::ALL {
            let from = level.neighbour(player, way);
            let Some(name) = box_on(from) else {
                pending.extend(level.inside[from].then(|| (from, boxes.clone(), last)));
                continue;
            };
            let (to, (_, came, goes)) = (level.neighbour(from, way), boxes[name]);
            if !level.inside[to] || box_on(to).is_some() {
                continue;
            }
            let goes = goes + u8::from(last != Some(name));
            let (is_used, came, goes) = match idea {
                Idea::Turn => (came.is_some_and(|came| came != way), Some(way), 0),
                Idea::Back => (came == Some(way.opposite()), Some(way), 0),
                Idea::Away => (far(to) > far(from), None, 0),
                Idea::OffGoal => (far(from) == 0 && far(to) != 0, None, 0),
                Idea::Dislodge => (level.cells[starts[name]].is_goal(), None, 0),
                Idea::Park => (goes > 1, None, goes),
                Idea::Juggle => (goes > 2, None, goes),
            };
            let mut boxes = boxes.clone();
            boxes[name] = (to, came, goes);
            pending.extend((!is_used).then_some((from, boxes, (goes > 0).then_some(name))));
        }
    }
    false
}

#[test]
fn each_idea_is_needed_just_where_exhaustive_search_says_so() {
    // Random boards seldom need an idea, and generated ones mostly do.
    let levels =
        [(1, 4), (1, 9), (2, 7), (2, 12), (2, 18), (3, 9), (3, 16)].map(|(boxes, most)| {
            let options = generate::Options {
                width: 8,
                height: 7,
                boxes: Some(boxes),
                effort: 1,
                pushes: Some(most - 3..=most),
                ..Default::default()
            };
            let levels = generate::generate(&options, &Budget::default()).unwrap();
            levels.take(20).map(Result::unwrap)
        });
    let (mut needed, mut avoidable) = (Ideas::NONE, Ideas::NONE);
    for level in levels.into_iter().flatten() {
        let (level, best) = (level.puzzle, level.solution);
        let expected = Needs {
            proved: (Ideas::ALL.iter())
                .filter(|&idea| !wins_without(&level, idea))
                .collect(),
            undecided: Ideas::NONE,
        };
        let found = needs(&level, &best, &Budget::default());
        assert_eq!(found, expected, "{}", level.to_map());
        for idea in Ideas::ALL.iter() {
            // The search must find the solution, also where the best one would have spared it.
            let meter = Meter::owning(Budget::default());
            let wins = needs::Ban::new(&Floor::new(&level), idea).can_be_won(&meter);
            assert_eq!(wins, Ok(!expected.proved.contains(idea)));
            match wins {
                Ok(true) => avoidable = avoidable.with(idea),
                _ => needed = needed.with(idea),
            }
        }
    }
    assert_eq!((needed, avoidable), (Ideas::ALL, Ideas::ALL));
}

#[test]
fn a_search_that_is_cut_short_claims_nothing() {
    let options = generate::Options {
        effort: 2,
        ..Default::default()
    };
    let mut was_cut_short = false;
    let levels = generate::generate(&options, &Budget::default()).unwrap();
    for level in levels.take(5).map(Result::unwrap) {
        let [whole, cut] = [Budget::default(), Budget::default().nodes(0)]
            .map(|budget| needs(&level.puzzle, &level.solution, &budget));
        assert_eq!(cut.proved, whole.proved.without(cut.undecided));
        was_cut_short |= !cut.undecided.is_empty();
    }
    assert!(was_cut_short);
}

#[test]
fn ideas_read_as_they_are_written() {
    for ideas in [Ideas::NONE, Ideas::ALL] {
        assert_eq!(ideas.to_string().parse(), Ok(ideas));
    }
    let two = Ideas::from_iter([Idea::Park, Idea::OffGoal]);
    assert_eq!("Park, off_goal".parse(), Ok(two));
    assert!("park,".parse::<Ideas>().is_err());
}

#[test]
fn a_goal_counts_as_the_nearest_although_a_box_is_stuck_on_it() {
    let level = puzzle("7#|#*4-#|#-$3-#|#-#3-#|#2-@-2#|#4-.#|7#");
    let needs = needs_of(&level, &Budget::default()).unwrap();
    assert!(needs.proved.contains(Idea::Away) && !wins_without(&level, Idea::Away));
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn grades_agree_with_a_plain_search_however_turned(level in small_puzzles(2)) {
        let plain = grade(&level, &Budget::default());
        prop_assert_eq!(plain.is_some(), breadth_first(&level).is_some());
        for transform in Transform::ALL {
            let turned = Puzzle::new(&transform.map(&level.to_map())).unwrap();
            let grade = grade(&turned, &Budget::default());
            prop_assert_eq!(grade.map(|g| g.factors), plain.as_ref().map(|g| g.factors));
        }
    }

    #[test]
    fn needs_agree_with_exhaustive_search_on_random_boards(level in small_puzzles(2)) {
        if let Some(needs) = needs_of(&level, &Budget::default()) {
            let needed = Ideas::ALL.iter().filter(|&idea| !wins_without(&level, idea));
            prop_assert_eq!(needs.proved, needed.collect());
        }
    }

    #[test]
    fn unused_floor_and_idle_boxes_can_become_walls(level in small_puzzles(3)) {
        let Some(solution) = grade(&level, &Budget::default()).and_then(|g| g.solution) else {
            return Ok(());
        };
        prop_assert!(distance(&level).is_some_and(|least| least <= solution.pushes()));
        let mut cells = level.cells.clone();
        for Point { x, y } in [unused_floor(&level, &solution), idle_boxes(&level, &solution)].concat() {
            cells[y * level.width() + x] = Cell::Wall;
        }
        if solution.pushes() > 0 {
            let tight = Puzzle::new(&Map::new(level.width(), cells).unwrap()).unwrap();
            let moves = solution.steps().iter().map(|step| step.direction);
            prop_assert!(Solution::new(&tight, moves).is_ok());
            prop_assert_eq!(unused_floor(&tight, &solution), []);
        }
    }
}
