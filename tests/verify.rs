//! Tests of `verify`.

use insta::assert_snapshot;

use crate::support::{example, run};

const STORED: &str = "\
Hall

######
#@ $.#
######

Best
rR

Saved game
r*r

Too far
3r

Backwards
[]L

Slide

1 2 3
0 5 6
4 7 8

Letters
UL2

Tiles
[4,8]
";

#[test]
fn help() {
    assert_snapshot!(run(&["verify", "--help"], "").ok());
}

#[test]
fn the_stored_sample_solution_wins() {
    let run = run(&["verify", &example("sample.sok"), "--json"], "");
    assert_eq!((run.status, run.records().len()), (0, 1));
}

#[test]
fn stored_solutions() {
    assert_snapshot!(run(&["verify"], STORED).transcript());
}

#[test]
fn stored_solutions_as_json() {
    assert_snapshot!(run(&["verify", "--json"], STORED).out);
}

#[test]
fn a_given_solution_replaces_the_stored_ones() {
    let run = run(
        &["verify", "--level", "1", "--solution", "R r", "--json"],
        STORED,
    );
    let [record] = &run.records()[..] else {
        panic!("{run:?}")
    };
    assert_eq!((run.status, record["solution"].as_str()), (0, Some("rR")));
}

#[test]
fn tiles_are_replayed_towards_the_goal() {
    let status = |goal| {
        run(
            &["verify", "1 0/2 3", "--solution", "[1]", "--goal", goal],
            "",
        )
        .status
    };
    assert_eq!((status("blank-first"), status("blank-last")), (0, 1));
}

#[test]
fn messages() {
    let transcripts = [
        run(&["verify", "5AHABDFAH5A"], ""),
        run(&["verify", "5AHABDFAH5A", "--solution", "rr x"], ""),
        run(
            &["verify", "5AHABDFAH5A", "--solution", "99999(99999(lr))"],
            "",
        ),
        run(&["verify", "5AHABDDAH5A", "--solution", "r"], ""),
        run(&["verify"], "5#|#@$.#|5#\n\nMine\n2(lr\n"),
    ];
    assert_snapshot!(transcripts.map(|run| run.transcript()).join("\n"));
}
