//! Loose solutions, and the best of those that a level stores.

use serde_json::{Value, json};

use crate::support::{Scratch, run};

const EAST: &str = "######\n#@ $.#\n######\n";
const WEST: &str = "######\n#.$ @#\n######\n";

fn stored(level: &Value) -> Vec<String> {
    let show = |it: &Value| format!("{}: {} {}", it["title"], it["moves"], it["notes"]);
    let solutions = level["solutions"].as_array().into_iter().flatten();
    solutions.map(|it| show(it).replace('"', "")).collect()
}

#[test]
fn a_folder_of_pairs_is_joined_without_a_word() {
    let scratch = Scratch::new();
    scratch.write("set/a.sok", EAST).write("set/a.sol", "2r\n");
    scratch
        .write("set/b.sok", WEST)
        .write("set/b.sol", "lL\r\n");
    // It is the same board, but has a solution of its own.
    scratch.write("set/c.sok", EAST).write("set/c.sol", "rlrR");
    let got = scratch.run(
        &["convert", "set", "--solutions", "set", "--to", "json"],
        "",
    );
    assert_eq!((got.status, &*got.err), (0, ""));
    let expected = ["2/1: rR", "2/1: lL", "4/1: rlrR"].map(|it| [format!("Solution {it} null")]);
    assert_eq!(Vec::from_iter(got.records().iter().map(stored)), expected);
}

#[test]
fn a_post_keeps_its_headings_and_finders_and_a_stray_is_named() {
    let scratch = Scratch::new();
    let post = "From: Bo\n\nThe second\nl\nL\n\nThe first\nrR\nPlayer: Ann\n\nA slip\nuU\n";
    scratch.write("post.txt", post);
    scratch.write("set.sok", format!("{EAST}\n{WEST}"));
    let join = [
        "convert",
        "set.sok",
        "-o",
        "set.sok",
        "--solutions",
        "post.txt",
    ];
    let got = scratch.run(&join, "");
    assert!(
        got.status == 0 && got.err.contains("post.txt:12:1"),
        "{}",
        got.err
    );
    let once = scratch.read("set.sok");
    scratch.run(&join, "");
    assert_eq!(scratch.read("set.sok"), once);
    assert_eq!(scratch.files(""), ["post.txt", "set.sok"]);
    let levels = run(&["convert", "--to", "json"], once).records();
    assert_eq!(stored(&levels[0]), ["The first: rR [Player: Ann]"]);
    assert_eq!(stored(&levels[1]), ["The second: lL [From: Bo]"]);
}

#[test]
fn solutions_may_stand_one_a_line_or_with_other_copies_and_be_for_tiles() {
    let scratch = Scratch::new();
    scratch.write("set.txt", format!("{EAST}\n{WEST}\n1 2/0 3\n\n0 2/1 3\n"));
    scratch.write("from/list.txt", "rR\nUL\n\n[3]\n");
    scratch.write(
        "from/old.json",
        json!({"map": Vec::from_iter(WEST.lines()), "solution": "lL"}).to_string(),
    );
    let got = scratch.run(
        &["convert", "set.txt", "--to", "json", "--solutions", "from"],
        "",
    );
    let moves = |level: &Value| level["solutions"][0]["moves"].clone();
    let moves = Value::from_iter(got.records().iter().map(moves));
    assert_eq!(moves, json!(["rR", "lL", "[3]", "[1,3]"]), "{}", got.err);
}

#[test]
fn solutions_that_cannot_be_read_replace_nothing() {
    let scratch = Scratch::new();
    scratch.write("set.sok", EAST).write("out.sok", "old");
    scratch.write("empty.txt", "no moves here\n");
    for path in ["missing.sol", "empty.txt"] {
        let got = scratch.run(
            &["convert", "set.sok", "-o", "out.sok", "--solutions", path],
            "",
        );
        assert!(got.status == 2 && got.err.contains(path), "{}", got.err);
        assert_eq!(scratch.read("out.sok"), "old");
    }
}

#[test]
fn the_best_are_kept_and_listed() {
    let scratch = Scratch::new();
    scratch.write(
        "set.sok",
        format!("{EAST}\nSolution\nrlrR\n\nSaveGame\nr\n\nSolution\nrR\n\n{WEST}"),
    );
    let keys = ["info", "set.sok", "--json"];
    let listed = scratch.run(&keys, "");
    assert_eq!(listed.column("best_moves"), json!([2, null]));
    assert_eq!(listed.column("best_pushes"), json!([1, null]));
    assert_eq!(listed.column("proved"), json!([null, null]));
    (scratch.run(
        &["solve", "set.sok", "--optimal", "moves", "-o", "set.sok"],
        "",
    ))
    .ok();
    assert_eq!(
        scratch.run(&keys, "").column("proved"),
        json!(["moves", "moves"])
    );

    let keep = |which| {
        scratch.run(
            &[
                "convert",
                "set.sok",
                "--to",
                "json",
                "--keep-solutions",
                which,
            ],
            "",
        )
    };
    let best = keep("best");
    assert!(best.err.contains("dropped 3 solutions"), "{}", best.err);
    assert!(stored(&best.records()[0])[0].starts_with("Solution 2/1 (fewest moves)"));
    assert_eq!(keep("none").column("solutions"), json!([null, null]));
}
