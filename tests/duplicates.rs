//! Tests of `duplicates` and of `convert --unique`.

use insta::assert_snapshot;
use serde_json::json;

use crate::support::{CORRIDOR, Scratch, run};

/// One puzzle four times, and two others.
fn folder() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("set/a.sok", "Hall\n7#|#@_$_.#|7#\n\nOther\n5#|#@$.#|5#\n");
    scratch.write(
        "set/b/c.sok",
        "Author: Bo\n\n;\n\n3#|#@#|#_#|#$#|#_#|#.#|3#\nA note.\n\nSolution\ndDD\n\n\
         Starred\n7#|#@_$_.#*|7#\n\nNearer\n7#|#_@$_.#|7#\n\nTiles\n1 2/0 3\n",
    );
    scratch
}

#[test]
fn help() {
    assert_snapshot!(run(&["duplicates", "--help"], "").ok());
}

#[test]
fn groups_say_where_each_copy_is_and_how_it_differs() {
    let scratch = folder();
    let listing = |options: &[&str]| {
        let run = scratch.run(&[&["duplicates", "set"], options].concat(), "");
        run.ok().replace("\\\\", "/").replace('\\', "/")
    };
    assert_snapshot!(listing(&[]) + &listing(&["--json"]));
}

#[test]
fn no_duplicates_is_a_success() {
    assert_eq!(
        run(&["duplicates"], CORRIDOR).ok(),
        "1 level, no duplicates\n"
    );
    assert_eq!(run(&["duplicates", "--json"], CORRIDOR).ok(), "");
}

#[test]
fn the_first_copy_gets_what_the_later_ones_know() {
    let scratch = folder();
    let merged = scratch.run(&["convert", "set", "--unique", "-o", "all.jsonl"], "");
    assert!(
        merged.err.contains("dropped 3 duplicates"),
        "{}",
        merged.err
    );
    let levels = scratch.run(&["convert", "all.jsonl", "--to", "json"], "");
    assert_eq!(levels.column("title"), json!(["Hall", "Other", "Tiles"]));
    assert_eq!(levels.column("author"), json!(["Bo", null, "Bo"]));
    assert_eq!(levels.records()[0]["notes"][0], "A note.");
    let replays = scratch.run(&["verify", "all.jsonl", "--json"], "");
    assert_eq!(
        (replays.status, replays.column("solution")),
        (0, json!(["rRR", null, null]))
    );
}

#[test]
fn an_input_of_nothing_but_copies_keeps_its_licence() {
    let scratch = Scratch::new();
    scratch.write(
        "b.sok",
        format!("Title: B\nFree to copy.\n\n;\n\n{CORRIDOR}"),
    );
    let merged = scratch.run(
        &["convert", "-", "b.sok", "--unique", "--to", "json"],
        CORRIDOR,
    );
    assert_eq!(
        merged.column("notes"),
        json!([["Collection: B", "Free to copy."]])
    );
}
