//! `pushpack solve`.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::support::{Run, Scratch, run};

const ONE_PUSH: &str = "#####\n#@$.#\n#####\n";
const CORNERED: &str = "#####\n#$ .#\n# @ #\n#####\n";
const NO_GOAL: &str = "#####\n#@$ #\n#####\n";
const STARTS_SOLVED: &str = "#######\n#     #\n# @*  #\n#     #\n#######\n";
/// Its fewest moves and its fewest pushes are different solutions.
const TRADE_OFF: &str = "8#|#2_3#_#|#4_#_#|2#_$@$_#|#3_.2_#|#_.4_#|8#";
/// Easy to solve, and far too open for a proof.
pub const YARD: &str = "\
################
#              #
# $ $ $ $ $ $  #
#              #
#  $ $ $ $ $ $ #
#      @       #
# ......       #
#       ...... #
#              #
################
";

/// The transcript, less the times.
pub fn timeless(run: &Run) -> String {
    let strip = |line: &str| {
        let line = line
            .find(",\"seconds\"")
            .map_or(line.to_owned(), |at| format!("{}}}", &line[..at]));
        match line
            .strip_suffix(" s)")
            .map(|rest| rest.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.'))
        {
            Some(rest) if rest.ends_with(" (") => format!("{}\n", &rest[..rest.len() - 2]),
            Some(rest) => format!("{})\n", rest.trim_end_matches(", ")),
            None => line + "\n",
        }
    };
    run.transcript().lines().map(strip).collect()
}

fn column(run: &Run, key: &str) -> Value {
    run.records()
        .iter()
        .map(|record| record[key].clone())
        .collect()
}

/// Level `n` takes `n` pushes.
fn corridors(count: usize) -> String {
    (1..=count)
        .map(|n| format!("{0}#|#@${1}.#|{0}#\n", n + 4, "_".repeat(n - 1)))
        .collect()
}

#[test]
fn reports_every_kind_of_end() {
    let levels = format!("Short\n{ONE_PUSH}\n{CORNERED}\n{NO_GOAL}\n{STARTS_SOLVED}");
    assert_snapshot!("solve_text", timeless(&run(&["solve"], &levels)));
    assert_snapshot!("solve_json", timeless(&run(&["solve", "--json"], &levels)));
}

#[test]
fn shows_tiles_in_both_notations_and_hints_at_other_goals() {
    assert_snapshot!(timeless(&run(
        &["solve"],
        "1 2 3/0 5 6/4 7 8\n1 2 3/8 4 0/7 6 5\n"
    )));
}

#[test]
fn the_worst_end_sets_the_exit_status() {
    let status = |levels: &[&str]| {
        run(
            &["solve", "--optimal", "moves", "--memory-limit", "1"],
            levels.join("\n"),
        )
        .status
    };
    assert_eq!(status(&[ONE_PUSH]), 0);
    assert_eq!(status(&[YARD, ONE_PUSH]), 3);
    assert_eq!(status(&[YARD, CORNERED]), 1);
    assert_eq!(status(&[NO_GOAL, CORNERED]), 2);
}

#[test]
fn each_metric_has_its_own_optimum() {
    let counts = |metric| {
        let record = run(&["solve", "--json", "--optimal", metric], TRADE_OFF)
            .records()
            .remove(0);
        json!([record["moves"], record["pushes"], record["optimal"]])
    };
    assert_eq!(counts("moves"), json!([16, 7, true]));
    assert_eq!(counts("pushes"), json!([18, 5, true]));
}

#[test]
fn a_limit_leaves_a_bound_and_the_best_found() {
    let got = run(
        &[
            "solve",
            "--json",
            "--optimal",
            "moves",
            "--memory-limit",
            "24",
            "--threads",
            "1",
        ],
        YARD,
    );
    let record = got.records().remove(0);
    assert_eq!(
        json!([
            got.status,
            record["status"],
            record["limit"],
            record["optimal"]
        ]),
        json!([3, "limit", "memory", false])
    );
    assert!(record["lower_bound"].as_u64().unwrap() <= record["moves"].as_u64().unwrap());
    run(
        &["verify", "--solution", record["solution"].as_str().unwrap()],
        YARD,
    )
    .ok();

    let hurried = run(
        &["solve", "--json", "--optimal", "moves", "--time-limit", "0"],
        YARD,
    );
    assert_eq!(column(&hurried, "limit"), json!(["time"]));
}

#[test]
fn circular_asks_for_a_push() {
    let got = run(&["solve", "--json", "--circular"], STARTS_SOLVED);
    assert_eq!((column(&got, "pushes"), &*got.err), (json!([2]), ""));
}

#[test]
fn results_keep_their_order_on_any_number_of_threads() {
    let expected: Value = (1..=40).cycle().take(2_400).collect();
    for threads in ["1", "5"] {
        let got = run(
            &["solve", "--json", "--threads", threads],
            corridors(40).repeat(60),
        );
        assert_eq!(column(&got, "pushes"), expected);
    }
}

#[test]
fn shards_deal_out_the_levels() {
    let shard = |shard| {
        column(
            &run(&["solve", "--json", "--shard", shard], corridors(7)),
            "level",
        )
    };
    assert_eq!(
        ["1/3", "2/3", "3/3", "8/8"].map(shard),
        [json!([1, 4, 7]), json!([2, 5]), json!([3, 6]), json!([])]
    );
}

#[test]
fn a_shard_writes_its_own_levels_but_takes_none_from_its_input() {
    let scratch = Scratch::new();
    scratch.write("all.sok", corridors(4));
    for (output, levels) in [("part.sok", 2), ("all.sok", 4)] {
        scratch
            .run(&["solve", "all.sok", "--shard", "2/2", "-o", output], "")
            .ok();
        assert_eq!(
            scratch
                .run(&["convert", output, "--to", "json"], "")
                .records()
                .len(),
            levels
        );
        assert_eq!(
            column(&scratch.run(&["verify", output, "--json"], ""), "moves"),
            json!([2, 4])
        );
    }
}

#[test]
fn goes_on_from_its_own_output() {
    for file in ["levels.sok", "levels.json"] {
        let scratch = Scratch::new();
        let levels = format!("{ONE_PUSH}\n{YARD}\n{ONE_PUSH}\nSolution\nlll\n\n1 2\n0 3\n");
        scratch
            .run(&["solve", "--level", "2,4", "-o", file], levels)
            .ok();
        let again = |more: &[&str]| {
            column(
                &scratch.run(&[&["solve", file, "-o", file, "--json"], more].concat(), ""),
                "stored",
            )
        };
        assert_eq!(again(&[]), json!([null, true, null, true]));
        let complete = scratch.read(file);
        assert_eq!(again(&[]), json!([true, true, true, true]));
        assert_eq!(scratch.read(file), complete);

        // Only a proof by the same metric spares an optimal search.
        let proving = ["--level", "1", "--optimal", "pushes"];
        assert_eq!(
            (again(&proving), again(&proving)),
            (json!([null]), json!([true]))
        );
    }
}

#[cfg(unix)]
#[test]
fn an_interrupt_keeps_what_is_solved_and_every_level() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    let scratch = Scratch::new();
    scratch.write("levels.sok", [ONE_PUSH, YARD, YARD, ONE_PUSH].join("\n"));
    let mut command = scratch.command(&[
        "solve",
        "levels.sok",
        "-o",
        "levels.sok",
        "--optimal",
        "moves",
        "--threads",
        "1",
        "--json",
    ]);
    let mut child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    lines.next().unwrap().unwrap();
    let interrupt = format!("kill -INT {}", child.id());
    assert!(
        Command::new("sh")
            .args(["-c", &interrupt])
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(child.wait().unwrap().code(), Some(3));

    let levels = scratch
        .run(&["convert", "levels.sok", "--to", "json"], "")
        .records();
    assert_eq!(levels.len(), 4);
    assert_eq!(
        scratch
            .read("levels.sok")
            .matches("Solution 1/1 (fewest moves)")
            .count(),
        1
    );
}

#[test]
fn help() {
    assert_snapshot!(run(&["solve", "--help"], "").ok());
}

#[test]
fn refuses_bad_options() {
    let options: [&[&str]; 7] = [
        &["--shard", "0/3"],
        &["--shard", "3"],
        &["--time-limit", "soon"],
        &["--time-limit", "nan"],
        &["--threads", "0"],
        &["-o", "levels.slc"],
        &["-o", "-", "--json"],
    ];
    let transcripts =
        options.map(|options| run(&[&["solve"], options].concat(), ONE_PUSH).transcript());
    assert_snapshot!(transcripts.join("\n"));
}
