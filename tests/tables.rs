//! Tests of `tables`, and of how `solve` treats the files.

use std::fs::{self, File};

use crate::support::{Run, Scratch, run};

/// Boards that take enough work for the solver to ask for stored tables.
fn hard_boards() -> String {
    run(&["shuffle", "4x4", "--seed", "5", "--count", "3"], "").ok()
}

fn lengths(run: &Run) -> Vec<u64> {
    let proved = run
        .records()
        .into_iter()
        .filter(|record| record["optimal"] == true);
    proved
        .map(|record| record["moves"].as_u64().unwrap())
        .collect()
}

fn cache_with(files: &[(&str, &str)]) -> Scratch {
    let scratch = Scratch::new();
    for (name, content) in files {
        scratch.write(&format!("cache/{name}"), content);
    }
    scratch
}

#[test]
fn list_says_what_would_be_built_and_writes_nothing() {
    let scratch = Scratch::new();
    let out = scratch.run(&["tables", "list"], "").ok();
    assert!(
        out.contains("4x4  not built, would be 187 MiB in "),
        "{out}"
    );
    assert!(out.contains("5x5  not built, would be 87 MiB in "), "{out}");
    assert_eq!(
        scratch.run(&["tables", "clear"], "").ok(),
        "4x4  not built\n5x5  not built\n"
    );
    assert!(!scratch.path("cache").exists());
}

#[test]
fn list_says_why_a_file_is_unusable() {
    for (content, cause) in [
        ("", "it has 0 bytes instead of 195630188"),
        ("pushpack tables\n\x01", "it has 17 bytes"),
        ("pushpack tables\n\x09", "it has format version 9"),
        ("shopping list", "it is not a table file"),
    ] {
        let out = cache_with(&[("4x4.tables", content)])
            .run(&["tables", "list", "4x4"], "")
            .ok();
        assert!(
            out.starts_with("4x4  unusable") && out.contains(cause),
            "{out}"
        );
    }
}

#[test]
fn solve_warns_once_of_a_cut_file_and_does_without() {
    let (args, boards) = (["solve", "--optimal", "moves", "--json"], hard_boards());
    let scratch = Scratch::new();
    let plain = scratch.run(&args, &boards);
    assert!(!scratch.path("cache").exists());
    let warned = cache_with(&[("4x4.tables", "pushpack tab")]).run(&args, &boards);
    assert_eq!(warned.status, 0);
    assert_eq!(
        warned.err.matches("pushpack tables build 4x4").count(),
        1,
        "{}",
        warned.err
    );
    assert_eq!(lengths(&plain).len(), 3);
    assert_eq!(lengths(&warned), lengths(&plain));
}

#[test]
fn clear_removes_only_its_own_files_and_spares_a_live_builder() {
    let names = [
        "4x4.tables",
        "4x4.tablesDead.part",
        "4x4.tablesLive.part",
        "5x5.tables",
        "notes.txt",
    ];
    let scratch = cache_with(&names.map(|name| (name, "content")));
    let live = File::open(scratch.path("cache/4x4.tablesLive.part")).unwrap();
    live.lock().unwrap();
    assert_eq!(
        scratch.run(&["tables", "clear", "4x4"], "").ok(),
        "4x4  removed\n"
    );
    assert_eq!(scratch.files("cache"), names[2..]);
}

#[test]
fn bad_usage_is_refused() {
    let unknown = run(&["tables", "build", "6x6"], "");
    assert_eq!(unknown.status, 2);
    assert!(unknown.err.contains("4x4, 5x5"), "{}", unknown.err);

    let blocked = Scratch::new()
        .write("cache", "a file, not a folder")
        .run(&["tables", "build", "4x4"], "");
    assert_eq!(blocked.status, 2);
    assert!(blocked.err.contains("cannot write"), "{}", blocked.err);
}

#[test]
#[ignore = "builds the real tables, so .ci/run gives it the release build"]
fn two_builders_leave_one_good_file_that_solve_uses() {
    let scratch = Scratch::new();
    let (args, boards) = (["solve", "--optimal", "moves", "--json"], hard_boards());
    let expected = lengths(&scratch.run(&args, &boards));
    let builders = [(); 2].map(|()| {
        scratch
            .command(&["tables", "build", "4x4"])
            .spawn()
            .unwrap()
    });
    for mut builder in builders {
        assert!(builder.wait().unwrap().success());
    }
    assert_eq!(scratch.files("cache"), ["4x4.tables"]);
    assert!(
        scratch
            .run(&["tables", "list"], "")
            .ok()
            .starts_with("4x4  ready")
    );
    let solved = scratch.run(&args, &boards);
    assert_eq!(lengths(&solved), expected);
    assert!(!solved.err.contains("warning"));

    let mut bytes = fs::read(scratch.path("cache/4x4.tables")).unwrap();
    bytes[100_000_000] ^= 1;
    let damaged = scratch.write("cache/4x4.tables", bytes).run(&args, &boards);
    assert_eq!(lengths(&damaged), expected);
    assert!(damaged.err.contains("it is damaged"));
}
