//! Tests of `generate`. The levels themselves are tested beside the generator.

use std::collections::HashSet;

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::support::{Run, Scratch, run};

const ROOM: &str = "  #####\n###   #\n#     ##\n# #    #\n#      #\n########\n";

fn generate(args: &str) -> Run {
    let line = format!("generate --effort 1 {args}");
    run(&Vec::from_iter(line.split_whitespace()), ROOM)
}

#[test]
fn help() {
    assert_snapshot!(run(&["generate", "--help"], "").ok());
}

#[test]
fn a_seed_fixes_the_levels() {
    assert_snapshot!(generate("--seed 1 --count 2").ok());
    assert_ne!(generate("").ok(), generate("").ok());
}

#[test]
fn shards_are_parts_of_the_set_on_any_threads() {
    let lines = |args| generate(&format!("--seed 2 --count 7 --to url {args}")).ok();
    let whole = lines("--threads 1");
    assert_eq!(lines("--threads 3"), whole);
    assert!(
        lines("--shard 3/3")
            .lines()
            .eq(whole.lines().skip(2).step_by(3))
    );
}

#[test]
fn a_rising_set_verifies_and_has_the_grades_of_info() {
    let set = generate("--seed 3 --count 6 --rising --difficulty 5-45").ok();
    run(&["verify"], &set).ok();
    let graded = run(&["info", "--grade", "--json"], &set).records();
    let grades = Vec::from_iter(
        graded
            .iter()
            .map(|level| level["difficulty"].as_f64().unwrap()),
    );
    assert!(grades.len() == 6 && grades.is_sorted() && grades[0] >= 5.0 && grades[5] <= 45.0);
    assert!(
        set.contains(&format!("Difficulty: {:.1}", grades[0])),
        "{set}"
    );
}

#[test]
fn a_room_may_be_walls_alone() {
    let level = generate("--seed 1 --room - --boxes 2").ok();
    assert_eq!(level.matches(['$', '*']).count(), 2);
    let walls = level.replace(['$', '*', '.', '@', '+'], " ");
    assert!(walls.contains(ROOM), "{level}");
}

#[test]
fn writing_over_the_rooms_keeps_them() {
    let scratch = Scratch::new();
    let args = [
        "generate", "--effort", "1", "--room", "a.sok", "-o", "a.sok",
    ];
    scratch.write("a.sok", ROOM).run(&args, "").ok();
    assert_eq!(scratch.read("a.sok.bak"), ROOM);
}

#[test]
fn an_order_that_runs_dry_keeps_the_levels_so_far() {
    let scratch = Scratch::new();
    let args = "generate --size 5x5 --pushes 1 --count 9 --seed 1 -o few.sok";
    let run = scratch.run(&Vec::from_iter(args.split(' ')), "");
    assert_eq!(run.status, 3);
    assert!(run.err.contains("made 1 of 9 levels"), "{}", run.err);
    assert!(scratch.read("few.sok").contains("Solution 1/1"));
}

#[test]
fn messages() {
    let cases = [
        "--size 5x5 --boxes 1 --pushes 500-600 --seed 1",
        "--time-limit 0",
        "--size 4x9",
        "--boxes 40",
        "--pushes 9-3",
        "--pushes many",
        "--difficulty 50-200",
        "--shard 1/2",
        "--room 3#|#@#|#",
    ];
    assert_snapshot!(cases.map(|args| generate(args).transcript()).join("\n"));
}

/// What `info --grade` says of each level under `key`.
fn graded(set: &str, key: &str) -> Vec<Value> {
    let column = run(&["info", "--grade", "--json"], set).column(key);
    column.as_array().unwrap().clone()
}

#[test]
fn a_course_brings_in_each_idea_with_a_lesson() {
    let set = generate("--seed 1 --count 14 --rising --difficulty 0-30 --to json").ok();
    let (mut known, mut lessons) = (HashSet::new(), 0);
    for (record, needs) in set.lines().zip(graded(&set, "needs")) {
        let needs = needs.as_array().unwrap().iter().map(Value::to_string);
        let new = needs.filter(|idea| known.insert(idea.clone())).count();
        assert_eq!(record.matches("Lesson: ").count(), new, "{record}");
        lessons += usize::from(new == 1);
    }
    assert!(lessons >= 4, "{set}");
}

#[test]
fn a_course_that_cannot_reach_its_end_is_written_and_says_so() {
    let short = generate("--seed 1 --count 3 --rising --size 6x6 --boxes 1 --to url");
    assert_eq!((short.status, short.out.lines().count()), (3, 3));
    assert!(short.err.contains("not from 0 to 72"), "{}", short.err);
}

#[test]
fn ideas_and_symmetry_can_be_ordered() {
    let set = generate("--seed 1 --count 3 --boxes 2 --needs away,park --symmetry turn").ok();
    let needing = run(
        &["convert", "--where", "needs=away,park", "--to", "url"],
        &set,
    );
    assert_eq!(needing.ok().lines().count(), 3);
    let walls = |args: &[&str]| run(args, &set).ok().replace(['$', '*', '.', '@', '+'], " ");
    let rows =
        |text: String| Vec::from_iter(text.lines().filter(|it| it.contains('#')).map(String::from));
    let plain = rows(walls(&["convert", "--to", "string"]));
    assert_eq!(
        rows(walls(&["convert", "--to", "string", "--rotate", "180"])),
        plain
    );
    assert_eq!(generate("--boxes 1 --needs park").status, 2);
}

#[test]
fn remaking_a_level_keeps_its_place_and_the_others() {
    let set = generate("--seed 4 --count 3 --difficulty 20-30 --to json").ok();
    let remake = "generate --effort 1 --seed 5 --remake - --level 2 --to json";
    let again = run(&Vec::from_iter(remake.split(' ')), &set).ok();
    let are_same = set.lines().zip(again.lines()).map(|(old, new)| old == new);
    assert_eq!(Vec::from_iter(are_same), [true, false, true]);
    for key in ["title", "boxes"] {
        assert_eq!(graded(&again, key), graded(&set, key));
    }
}

#[test]
fn levels_come_in_the_order_given_and_numbers_follow() {
    let set = "Level 1\n5#|#@$.#|5#\n\nPorch\n6#|#@$-.#|6#\n\n003\n7#|#@$--.#|7#\n";
    let moved = run(
        &["convert", "--level", "3,2,1", "--renumber", "--to", "json"],
        set,
    );
    assert_eq!(moved.column("title"), json!(["001", "Porch", "Level 3"]));
    assert_eq!(moved.column("width"), json!([7, 6, 5]));
}

#[test]
fn a_game_gets_par_and_dead_squares_in_every_form() {
    let level = "6#|#-@$.#|6#\nDifficulty: 3.0\n";
    let added = |to| run(&["convert", "--add", "par,dead-squares", "--to", to], level).ok();
    for form in ["string", "json", "tiled", "tmx"] {
        let record = &run(&["convert", "--mirror", "--to", "json"], added(form)).records()[0];
        let fields = [
            "difficulty",
            "par_moves",
            "par_pushes",
            "dead_squares",
            "notes",
        ];
        let expected = [json!(3.0), json!(1), json!(1), json!([[4, 1]]), Value::Null];
        assert_eq!(fields.map(|key| record[key].clone()), expected, "{form}");
    }
}

#[test]
fn a_note_of_difficulty_by_itself_gets_a_key_and_stays_a_note() {
    let json = run(
        &["convert", "--to", "json"],
        "#####\n#@$.#\n#####\nDifficulty: 21.7\n",
    );
    let record = &json.records()[0];
    assert_eq!(record["difficulty"], 21.7);
    assert_eq!(record["notes"][0], "Difficulty: 21.7");
    let text = run(&["convert", "--to", "string"], json.ok()).ok();
    assert_eq!(text.matches("Difficulty: 21.7").count(), 1);
}
