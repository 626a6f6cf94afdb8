//! Tests of `verify`.

use insta::assert_snapshot;
use serde_json::json;

use crate::support::{CORRIDOR, Scratch, example, run};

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
    assert_eq!(
        (run.status, run.column("status")),
        (0, json!(["solved", "missing", "missing"]))
    );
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

#[test]
fn every_answer_gets_a_line() {
    let record = |row, rest| format!(r######"{{"map":["#####","{row}","#####"],{rest}}}"######);
    let records = [
        record("#@$.#", r#""solution":"R","id":"mine""#),
        record("#@$.#", r#""solution":["Right"]"#),
        record("#@$.#", r#""solution":"no idea""#),
        record("#@$.#", r#""solution":null"#),
        record("#@$.#", r#""solution":"""#),
        record("#@$$#", r#""solution":"R""#),
        record("#@?.#", r#""solution":"R""#),
    ];
    let run = run(&["verify", "--json"], records.join("\n"));
    assert_eq!(
        run.column("status"),
        json!([
            "solved",
            "solved",
            "unreadable",
            "unreadable",
            "unfinished",
            "invalid",
            "invalid"
        ])
    );
    let first = &run.records()[0];
    assert_eq!(
        json!([run.status, first["id"], first["extra"]]),
        json!([2, "5AHABDFAH5A", {"id": "mine"}])
    );
}

#[test]
fn moves_that_suit_one_puzzle_stop_no_other() {
    let run = run(
        &["verify", "--json", "--solution", "[3]"],
        "5#|#@$.#|5#\n1 2/0 3\n",
    );
    assert_eq!(run.column("status"), json!(["unreadable", "solved"]));
}

#[test]
fn a_bump_does_nothing_and_is_counted() {
    let args = [
        "verify",
        "--json",
        "--solution",
        "up, left, right",
        "--bumps",
    ];
    assert_eq!(run(&args[..4], CORRIDOR).column("illegal_move"), json!([1]));
    let record = run(&args, CORRIDOR).records().remove(0);
    assert_eq!(
        json!([record["status"], record["solution"], record["bumps"]]),
        json!(["solved", "R", 2])
    );
}

#[test]
fn moves_may_come_in_a_file() {
    let scratch = Scratch::new();
    let plan =
        "(push-to-goal player-01 stone-01 pos-02-02 pos-03-02 pos-04-02 dir-right)\n; cost = 1\n";
    scratch
        .write("sas_plan", plan)
        .write("words", "\u{feff}Right\r\n");
    scratch.write("R", "l").write("bad.txt", "r\nr x");
    for solution in ["sas_plan", "words", "R"] {
        scratch
            .run(&["verify", "--solution", solution], CORRIDOR)
            .ok();
    }
    let refused = scratch.run(&["verify", "--solution", "bad.txt"], CORRIDOR);
    assert!(refused.err.contains("bad.txt:2:3"), "{}", refused.err);
}

#[test]
fn steps_give_each_position_its_distance() {
    let levels = "7#|#@_$._#|7#\n\nOvershot\nrRR\n\n;\n1 2/0 3\n\nSolution\n[1,1,3]\n";
    let steps =
        |options: &[&str]| run(&[&["verify", "--steps"], options].concat(), levels).transcript();
    assert_snapshot!(steps(&[]) + &steps(&["--json", "--by", "pushes"]));
}

#[test]
fn tiles_are_counted_in_both_metrics() {
    let run = run(
        &[
            "verify",
            "1 2 3/0 5 6/4 7 8",
            "--json",
            "--solution",
            "U // up\nL2 // row",
        ],
        "",
    );
    assert_eq!(
        (run.column("moves"), run.column("multi_tile_moves")),
        (json!([3]), json!([2]))
    );
}

#[test]
fn a_plan_is_held_to_its_squares_and_its_deeds() {
    let walk = "(move player-01 pos-2-2 pos-3-2 dir-right)";
    let push =
        |name: &str| format!("({name} player-01 stone-01 pos-3-2 pos-4-2 pos-5-2 dir-right)");
    for (first, second, illegal_move) in [
        (walk, push("push-to-goal"), None),
        (
            "(move player-01 pos-3-3 pos-4-3 dir-right)",
            push("push-to-goal"),
            Some(1),
        ),
        (
            "(move player-01 pos-2-2 pos-4-2 dir-right)",
            push("push-to-goal"),
            Some(1),
        ),
        (
            &push("push").replace("pos-5-2", "pos-2-2"),
            push("push-to-goal"),
            Some(1),
        ),
        (
            "(push player-01 stone-01 pos-2-2 pos-3-2 pos-4-2 dir-right)",
            push("push-to-goal"),
            Some(1),
        ),
        (walk, push("push-to-nongoal"), Some(2)),
        (
            walk,
            "(move player-01 pos-3-2 pos-4-2 dir-right)".into(),
            Some(2),
        ),
    ] {
        let plan = format!("{first}\n{second}");
        let run = run(
            &[
                "verify",
                "6#|#@-$.#|6#",
                "--json",
                "--bumps",
                "--solution",
                &plan,
            ],
            "",
        );
        assert_eq!(run.column("illegal_move"), json!([illegal_move]), "{plan}");
        assert_eq!(run.status, i32::from(illegal_move.is_some()));
    }
}

#[test]
fn a_plan_names_squares_as_its_problem_does() {
    let ours = run(&["convert", "--to", "pddl"], CORRIDOR).ok();
    let plan = "(push-to-goal player-01 stone-01 pos-2-2 pos-3-2 pos-4-2 dir-right)";
    let shifted = |text: &str| text.replace("pos-", "pos-1");
    let status = |problem: &str, plan: &str| run(&["verify", "--solution", plan], problem).status;
    assert_eq!(status(&shifted(&ours), &shifted(plan)), 0);
    assert_eq!(
        [status(&shifted(&ours), plan), status(&ours, &shifted(plan))],
        [1, 1]
    );
}

#[test]
fn a_plan_gives_rows_first_if_its_problem_does() {
    let problem = "(define (problem p) (:objects loc_1_1 loc_1_2 loc_1_3 - location box1 - box)
        (:init (at-robot loc_1_1) (at box1 loc_1_2) (clear loc_1_3)
        (adjacent loc_1_1 loc_1_2 right) (adjacent loc_1_2 loc_1_1 left)
        (adjacent loc_1_2 loc_1_3 right) (adjacent loc_1_3 loc_1_2 left))
        (:goal (and (at box1 loc_1_3))))";
    let plans = [
        "(push loc_1_1 loc_1_2 loc_1_3 right box1)",
        "(push loc_1_1 loc_2_1 loc_3_1 right box1)",
    ];
    let statuses = plans.map(|plan| run(&["verify", "--solution", plan], problem).status);
    assert_eq!(statuses, [0, 1]);
}

#[test]
fn each_plan_of_a_log_is_a_solution() {
    let [there, back, push] = [
        "move player-01 pos-2-2 pos-3-2 dir-right (1)\n",
        "move player-01 pos-3-2 pos-2-2 dir-left (1)\n",
        "push-to-goal player-01 stone-01 pos-3-2 pos-4-2 pos-5-2 dir-right (1)\n",
    ];
    let long = [there, back, "; once more\n", there, push].concat();
    let log = format!("Solution found!\n{long}Solution found!\n{there}{push}Plan cost: 2\n");
    let verified = run(&["verify", "--json", "--solution", &log], "6#|#@-$.#|6#");
    assert_eq!(verified.column("solution"), json!(["rlrR", "rR"]));
}

#[test]
fn every_solution_in_a_table_is_replayed() {
    let table = run(&["convert", "--to", "csv"], STORED).ok();
    let statuses = |input: &str| run(&["verify", "--json"], input).column("status");
    assert_eq!(statuses(&table), statuses(STORED));
}

#[test]
fn a_records_own_answer_is_judged_alone() {
    let stored = r#""solutions":[{"moves":"3"}]"#;
    let records = [
        r#""answer":"1","#,
        r#""solution":"1","#,
        r#""answer":null,"#,
        "",
    ]
    .map(|own| format!(r#"{{"tiles":[[1,2],[0,3]],{own}{stored}}}"#));
    let statuses = run(&["verify", "--json"], records.join("\n")).column("status");
    assert_eq!(
        statuses,
        json!(["unfinished", "unfinished", "unreadable", "solved"])
    );
    let run = run(&["verify", "--json"], CORRIDOR);
    assert_eq!((run.column("status"), run.status), (json!(["missing"]), 0));
}

#[test]
fn moves_may_be_actions_or_name_the_way_of_the_blank() {
    run(
        &["verify", "--actions", "ragen", "--solution", "[4]"],
        CORRIDOR,
    )
    .ok();
    run(
        &["verify", "1 2/0 3", "--letters", "blank", "--solution", "R"],
        "",
    )
    .ok();
    run(&["verify", "1 2/0 3", "--solution", "3 left"], "").ok();
}
