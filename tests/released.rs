//! What earlier releases promised: programs keep working, and stored things keep opening.
//!
//! Each folder of `released/` has what one release wrote. Nothing there is ever to be written again.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::support::run;

/// Keys whose values are times or wording. They have to be there, and of the same type.
const MAY_CHANGE: [&str; 3] = ["seconds", "reason", "message"];

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../tests/released")
        .join(name)
}

fn records(name: &str) -> Vec<Value> {
    let text = fs::read_to_string(stored(name)).unwrap();
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// Whether `new` says all that `old` did. Its objects may have more keys.
fn keeps(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => old.iter().all(|(key, old)| {
            new.get(key).is_some_and(|new| {
                let is_alike = std::mem::discriminant(new) == std::mem::discriminant(old);
                keeps(new, old) || MAY_CHANGE.contains(&key.as_str()) && is_alike
            })
        }),
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| keeps(new, old))
        }
        _ => new == old,
    }
}

/// Asserts that `file` opens with all that its release read from it.
fn assert_opens_whole(file: &str, options: &[&str], reading: &str) {
    let args = [&["convert", "--to", "json"], options].concat();
    let read = run(&args, fs::read(stored(file)).unwrap());
    let (new, old) = (read.records(), records(reading));
    assert_eq!(
        (read.status, new.len()),
        (0, old.len()),
        "{file}: {}",
        read.err
    );
    for (new, old) in new.iter().zip(&old) {
        assert!(keeps(new, old), "{file}:\n{new}\nwas\n{old}");
    }
}

#[test]
fn stored_files_and_codes_open_whole() {
    for (file, reading) in [
        ("a158f5f/sokoban.sok", "a158f5f/sokoban.jsonl"),
        ("a158f5f/sokoban.jsonl", "a158f5f/sokoban.jsonl"),
        ("a158f5f/sokoban.slc", "a158f5f/sokoban.slc.jsonl"),
        ("a158f5f/sokoban.compact", "a158f5f/sokoban.compact.jsonl"),
        ("a158f5f/tiles.sok", "a158f5f/tiles.jsonl"),
        ("a158f5f/tiles.jsonl", "a158f5f/tiles.jsonl"),
        ("a158f5f/tiles.compact", "a158f5f/tiles.compact.jsonl"),
        ("0924cb1/levels.compact", "0924cb1/levels.compact.jsonl"),
        ("0924cb1/levels.json", "0924cb1/levels.json.jsonl"),
        ("0924cb1/array.json", "0924cb1/array.json.jsonl"),
        ("0924cb1/game.puzzlescript", "0924cb1/game.jsonl"),
        ("0924cb1/problem.pddl", "0924cb1/problem.jsonl"),
        ("0924cb1/level.tmj", "0924cb1/level.jsonl"),
        ("0924cb1/level.tmx", "0924cb1/level.jsonl"),
    ] {
        assert_opens_whole(file, &[], reading);
    }
    let legend = ["--symbols", "envpool"];
    assert_opens_whole(
        "0924cb1/envpool.json",
        &legend,
        "0924cb1/envpool.json.jsonl",
    );
}

#[test]
fn a_board_keeps_its_compact_code() {
    for name in ["a158f5f/sokoban.compact", "a158f5f/tiles.compact"] {
        let codes = fs::read_to_string(stored(name)).unwrap();
        assert!(
            run(&["share"], &codes).ok().lines().eq(codes.lines()),
            "{name}"
        );
    }
}

#[test]
fn a_heading_without_a_check_is_a_claim() {
    let scratch = crate::support::Scratch::new();
    scratch.write("old.sok", fs::read(stored("a158f5f/sokoban.sok")).unwrap());
    let args = [
        "solve",
        "old.sok",
        "--level",
        "1",
        "--optimal",
        "pushes",
        "--json",
        "-o",
        "new.sok",
    ];
    assert_eq!(scratch.run(&args, "").records()[0].get("stored"), None);
}

#[test]
fn commands_keep_their_keys_and_exit_statuses() {
    for old in records("a158f5f/commands.jsonl") {
        let args = old["args"].as_array().unwrap().iter();
        let args: Vec<&str> = args.map(|arg| arg.as_str().unwrap()).collect();
        let new = run(&args, "");
        assert_eq!(old["exit"], new.status, "{args:?}: {}", new.err);
        let is_kept = keeps(&new.records().into(), &old["records"]);
        assert!(is_kept, "{args:?}:\n{}was\n{}", new.out, old["records"]);
    }
}

#[test]
fn commands_keep_their_flags() {
    const INPUT: &str = "level from encoding";
    const BATCH: &str = "json output goal time-limit memory-limit threads shard";
    for (command, flags) in [
        ("convert", &["to output normalize unique", INPUT][..]),
        ("share", &["to base-url qr", INPUT]),
        ("check", &["json goal", INPUT]),
        ("solve", &["optimal circular", BATCH, INPUT]),
        ("optimize", &["solution by", BATCH, INPUT]),
        ("verify", &["solution json goal", INPUT]),
        ("shuffle", &["count seed to goal"]),
        (
            "render",
            &["output solution speed square columns goal", INPUT],
        ),
        ("play", &["tiles goal", INPUT]),
        ("tables", &[]),
        ("completions", &[]),
    ] {
        let help = run(&[command, "--help"], "").ok();
        for flag in flags.iter().flat_map(|names| names.split(' ')) {
            let flag = format!("--{flag}");
            assert!(
                help.split_whitespace().any(|word| word == flag),
                "{command} {flag}"
            );
        }
    }
}
