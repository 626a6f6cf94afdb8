use pushpack_format::Reader;

use super::*;

const CORRIDOR: &str = "######\n#@ $.#\n######\n";
const TWO_BOXES: &str = "#######\n#@ $ .#\n#  $ .#\n#######\n";
const LOST: &str = "######\n#$  .#\n# @  #\n######\n";
const NO_PLAYER: &str = "#####\n# $.#\n#####\n";
const TILES: &str = "1 2 3/0 5 6/4 7 8";

fn measures(text: &str) -> Measures {
    let level = Reader::from_text(text).next().unwrap().unwrap().level;
    let collection = Collection::default();
    let puzzle = Puzzle::from_level(&level, &collection, None).ok();
    Measures::new(&level, &collection, 1, puzzle.as_ref())
}

fn graded(text: &str) -> Measures {
    let mut measures = measures(text);
    measures.grade(&Budget::default());
    measures
}

/// Asserts each of the conditions, which are set apart by semicolons.
#[track_caller]
fn assert_holds(measures: &Measures, conditions: &str, expected: bool) {
    for text in conditions.split(';') {
        let condition: Condition = text.parse().unwrap();
        let value = measures.get(condition.key());
        assert_eq!(condition.holds(measures), expected, "{text} of {value:?}");
    }
}

#[test]
fn a_sokoban_level_is_counted_within_its_walls() {
    let decorated = graded("########\n#@ $.#*#\n#* #####\n####\n");
    let facts =
        "kind=sokoban; width=8; height=4; floor=6; boxes=2; misplaced=1; distance=1; tiles=";
    assert_holds(&decorated, facts, true);
    let solution = "moves=2; pushes=1; detour=0; unused_floor=1; idle_boxes=1; optimal=true";
    assert_holds(&decorated, solution, true);
    assert_eq!(decorated.squares(Key::UnusedFloor), [Point::new(2, 2)]);
    assert_eq!(decorated.squares(Key::IdleBoxes), [Point::new(1, 2)]);
}

#[test]
fn a_tile_board_has_the_keys_that_mean_something_for_it() {
    let facts = "kind=tiles; tiles=8; misplaced=3; distance=3; boxes=; pushes=";
    assert_holds(&graded(TILES), facts, true);
    let solution = "moves=3; multi_tile_moves=2; detour=0; optimal=true; difficulty=14.8";
    assert_holds(&graded(TILES), solution, true);
}

#[test]
fn ideas_are_tested_as_a_set() {
    let u_turn = graded("########|#.@$   #|####   #|########");
    let (has, lacks) = ("needs=away; needs~back,turn", "needs=away,park; needs=none");
    assert_holds(&u_turn, &format!("{has}; may_need=none"), true);
    assert_holds(&u_turn, lacks, false);
    assert_holds(&graded(CORRIDOR), "needs=none; needs!=turn", true);
    for unknown in [graded(LOST), graded(TILES), measures(CORRIDOR)] {
        assert_holds(&unknown, "needs=; may_need=", true);
    }
    for faulty in ["needs=awry", "needs<away"] {
        assert!(faulty.parse::<Condition>().is_err());
    }
}

#[test]
fn levels_without_a_solution_have_no_difficulty() {
    for unsolvable in [LOST, "1 2 3/4 5 6/8 7 0"] {
        assert_holds(&graded(unsolvable), "solvable=false; difficulty=", true);
    }
    let facts = "playable=false; width=5; floor=; solvable=; difficulty=";
    assert_holds(&graded(NO_PLAYER), facts, true);
}

#[test]
fn every_key_has_a_value_of_its_type_for_some_level() {
    let text = format!("{CORRIDOR}Title: One\nAuthor: Bo\nSolution\nrR\n");
    let mut level = Reader::from_text(&text).next().unwrap().unwrap().level;
    let puzzle = Puzzle::from_level(&level, &Collection::default(), None).unwrap();
    let best = puzzle.best_stored(&level, Metric::Moves).unwrap();
    puzzle.store(&mut level, &best.solution, Some(Metric::Moves));
    let mut sokoban =
        Measures::new(&level, &Collection::default(), 1, Some(&puzzle)).in_file("a.sok");
    sokoban.grade(&Budget::default());
    sokoban.collection.title = Some("Set".to_owned());
    let tiles = graded(TILES);
    for &key in Key::ALL {
        assert_eq!(key.name().parse(), Ok(key));
        let value_type = match sokoban.get(key).min(tiles.get(key)) {
            Value::Bool(_) => key::Type::Bool,
            Value::Count(_) | Value::Number(_) => key::Type::Number,
            Value::Text(_) => key::Type::Text,
            Value::Ideas(_) => key::Type::Ideas,
            Value::Missing => panic!("{key} has no value"),
        };
        assert_eq!(value_type, key.value_type(), "{key}");
    }
}

#[test]
fn conditions_compare_numbers_and_texts() {
    let level = measures(&format!("{TWO_BOXES}Title: Maze 9 = Émile's\n"));
    let numbers = "boxes=2; Boxes == 2; boxes<=2; boxes<2.5; boxes>1; boxes=2..3; boxes=1-2";
    assert_holds(&level, numbers, true);
    let texts = "title=maze 9 = émile's; title~MAZE; title<maze 10; author=; author!=Bo; author!~B";
    assert_holds(&level, texts, true);
    let wrong = "boxes!=2; boxes<2; boxes>=3; boxes!=1..2; tiles<9; title=maze; title=; author~";
    assert_holds(&level, wrong, false);
}

#[test]
fn a_bad_condition_says_what_is_wanted() {
    for (text, wanted) in [
        ("boxs<3", "no key \"boxs\"; the keys are file, level,"),
        ("boxes", "write a key"),
        ("boxes!3", "write a key"),
        ("boxes=few", "boxes needs a number"),
        ("boxes<nan", "boxes needs a number"),
        ("boxes<", "boxes needs a number"),
        ("boxes=5..3", "rising range"),
        ("boxes~3", "a sign for numbers"),
        ("optimal>true", "=true or =false"),
    ] {
        let message = text.parse::<Condition>().unwrap_err().to_string();
        assert!(message.contains(wanted), "{text}: {message}");
    }
}

#[test]
fn there_is_no_search_for_a_level_that_a_cheap_condition_rules_out() {
    let conditions = ["pushes<9".parse().unwrap(), "boxes=1".parse().unwrap()];
    for (text, passes) in [(CORRIDOR, true), (TWO_BOXES, false)] {
        let mut level = measures(text);
        assert_eq!(level.meets(&conditions, &Budget::default()), passes);
        assert_eq!(level.iter().any(|(key, _)| key == Key::Pushes), passes);
    }
}

#[test]
fn missing_values_are_last_in_either_order() {
    let sorted = |order: &str| {
        let order: Order = order.parse().unwrap();
        let mut levels = [LOST, TWO_BOXES, CORRIDOR];
        levels.sort_by_cached_key(|text| order.rank(&graded(text)));
        levels
    };
    assert_eq!(sorted("pushes"), [CORRIDOR, TWO_BOXES, LOST]);
    assert_eq!(sorted("-pushes"), [TWO_BOXES, CORRIDOR, LOST]);
    assert_eq!(sorted("boxes, -floor"), [LOST, CORRIDOR, TWO_BOXES]);
}

#[test]
fn texts_are_in_the_order_that_people_expect() {
    let titles = ["", "2", "10", "a", "Level 09", "level 9", "Level 10", "z"];
    let values = titles.map(|title| Value::Text(title.to_owned()));
    assert!(values.is_sorted_by(|a, b| a < b));
}
