//! What earlier releases promised: programs keep working, and stored things keep opening.
//!
//! `released/a158f5f/` has what that release wrote. Nothing there is ever to be written again.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::support::run;

/// Keys whose values are times or wording. They have to be there, and of the same type.
const MAY_CHANGE: [&str; 3] = ["seconds", "reason", "message"];

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../tests/released/a158f5f")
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

#[test]
fn stored_files_and_codes_open_whole() {
    for (file, reading) in [
        ("sokoban.sok", "sokoban.jsonl"),
        ("sokoban.jsonl", "sokoban.jsonl"),
        ("sokoban.slc", "sokoban.slc.jsonl"),
        ("sokoban.compact", "sokoban.compact.jsonl"),
        ("tiles.sok", "tiles.jsonl"),
        ("tiles.jsonl", "tiles.jsonl"),
        ("tiles.compact", "tiles.compact.jsonl"),
    ] {
        let read = run(
            &["convert", "--to", "json"],
            fs::read(stored(file)).unwrap(),
        );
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
}

#[test]
fn a_board_keeps_its_compact_code() {
    for name in ["sokoban.compact", "tiles.compact"] {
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
    scratch.write("old.sok", fs::read(stored("sokoban.sok")).unwrap());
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
    for old in records("commands.jsonl") {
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
