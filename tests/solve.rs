//! `pushpack solve`.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::support::{CORRIDOR, Run, Scratch, run};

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

/// The transcript, less the times and the counts of positions.
pub fn timeless(run: &Run) -> String {
    let strip = |line: &str| {
        let line = match (line.find(",\"seconds\""), line.find(",\"id\"")) {
            (Some(start), Some(end)) => format!("{}{}", &line[..start], &line[end..]),
            _ => line.to_owned(),
        };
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

/// Level `n` takes `n` pushes.
fn corridors(count: usize) -> String {
    (1..=count)
        .map(|n| format!("{0}#|#@${1}.#|{0}#\n", n + 4, "_".repeat(n - 1)))
        .collect()
}

#[test]
fn reports_every_kind_of_end() {
    let levels = format!("Short\n{CORRIDOR}\n{CORNERED}\n{NO_GOAL}\n{STARTS_SOLVED}");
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
    assert_eq!(status(&[CORRIDOR]), 0);
    assert_eq!(status(&[YARD, CORRIDOR]), 3);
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
    assert_eq!(hurried.column("limit"), json!(["time"]));
}

#[test]
fn circular_asks_for_a_push() {
    let got = run(&["solve", "--json", "--circular"], STARTS_SOLVED);
    assert_eq!((got.column("pushes"), &*got.err), (json!([2]), ""));
}

#[test]
fn results_keep_their_order_on_any_number_of_threads() {
    let expected: Value = (1..=40).cycle().take(2_400).collect();
    for threads in ["1", "5"] {
        let got = run(
            &["solve", "--json", "--threads", threads],
            corridors(40).repeat(60),
        );
        assert_eq!(got.column("pushes"), expected);
    }
}

#[test]
fn shards_deal_out_the_levels() {
    let shard = |shard| run(&["solve", "--json", "--shard", shard], corridors(7)).column("level");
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
        let replays = scratch.run(&["verify", output, "--json"], "").records();
        assert_eq!(
            Vec::from_iter(replays.iter().filter_map(|it| it["moves"].as_u64())),
            [2, 4]
        );
    }
}

#[test]
fn goes_on_from_its_own_output() {
    for file in ["levels.sok", "levels.json"] {
        let scratch = Scratch::new();
        let levels = format!("{CORRIDOR}\n{YARD}\n{CORRIDOR}\nSolution\nlll\n\n1 2\n0 3\n");
        scratch
            .run(&["solve", "--level", "2,4", "-o", file], levels)
            .ok();
        let again = |more: &[&str]| {
            scratch
                .run(&[&["solve", file, "-o", file, "--json"], more].concat(), "")
                .column("stored")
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
        options.map(|options| run(&[&["solve"], options].concat(), CORRIDOR).transcript());
    assert_snapshot!(transcripts.join("\n"));
}

#[test]
fn several_inputs_are_named_and_written_as_one_collection() {
    let scratch = Scratch::new();
    scratch.write("a.sok", format!("Author: Ann\n\n;\n\n{CORRIDOR}"));
    scratch.write("set/b.sok", format!("Author: Bo\n\n;\n\n{}", corridors(2)));
    let got = scratch.run(&["solve", "a.sok", "set", "-o", "all.sok"], "");
    assert!(got.out.starts_with("a.sok, level 1: solved"), "{}", got.out);
    let written = scratch.run(&["convert", "all.sok", "--to", "json"], "");
    assert_eq!(written.column("author"), json!(["Ann", "Bo", "Bo"]));
    for command in ["verify", "optimize"] {
        let again = scratch.run(
            &[command, "all.sok", "./all.sok", "--level", "3", "--json"],
            "",
        );
        assert_eq!(again.column("file"), json!(["all.sok", "./all.sok"]));
    }
}

#[test]
fn shards_deal_out_the_levels_of_all_inputs() {
    let levels = corridors(3);
    let args = ["solve", "--json", "--shard", "1/2"]
        .into_iter()
        .chain(levels.lines());
    assert_eq!(
        run(&Vec::from_iter(args), "").column("pushes"),
        json!([1, 3])
    );
}

#[test]
fn keys_of_the_user_travel_with_their_level() {
    let scratch = Scratch::new();
    let record = json!({"id": "my-17", "split": ["test"], "map": ["#####", "#@$.#", "#####"]});
    let extra = json!([{"id": "my-17", "split": ["test"]}]);
    scratch.write("a.jsonl", record.to_string());
    for args in [&["solve", "-o", "a.jsonl"][..], &["optimize"], &["verify"]] {
        let got = scratch.run(&[args, &["a.jsonl", "--json"]].concat(), "");
        assert_eq!(
            (got.column("id"), got.column("extra")),
            (json!(["5AHABDFAH5A"]), extra.clone())
        );
    }
    assert_eq!(scratch.files("."), ["a.jsonl"]);
}

#[test]
fn a_search_says_how_much_it_looked_at() {
    let got = run(&["solve", "--json", "--optimal", "moves"], TRADE_OFF);
    assert!(got.records()[0]["nodes"].as_u64().unwrap() > 7);
}

#[test]
fn pushes_alone_are_proved_and_stored_as_no_more_than_that() {
    let hall = format!("13#|#@10-#|{}13#", "#-$-$3-.-.-#|#11-#|".repeat(7));
    let scratch = Scratch::new();
    scratch.write("hall.sok", &hall);
    let solve = |proof, more: &[&str]| {
        let args = [
            "solve",
            "hall.sok",
            "-o",
            "hall.sok",
            "--json",
            "--optimal",
            proof,
        ];
        scratch.run(&[&args, more].concat(), "").records().remove(0)
    };
    let answer = solve("pushes", &[]);
    let keys = ["status", "pushes", "optimal", "tie_break"].map(|key| &answer[key]);
    assert_eq!(json!(keys), json!(["solved", 84, true, false]));
    assert!((scratch.read("hall.sok")).contains("(fewest pushes, moves not proved), check"));
    assert_eq!(solve("pushes", &[])["stored"], true);
    let both = solve("pushes,moves", &["--time-limit", "0.2"]);
    assert_eq!(
        json!([both["status"], both["pushes"]]),
        json!(["limit", 84])
    );

    let small = run(&["solve", "--optimal", "pushes", "--json"], TRADE_OFF);
    assert_eq!(small.column("tie_break"), json!([true]));
}

#[test]
fn multi_tile_moves_are_proved_up_to_sixteen_cells() {
    let args = ["solve", "--optimal", "multi-tile", "--json"];
    let answer = run(&args, "0 1 2/4 5 3/7 8 6");
    assert_eq!(answer.column("multi_tile_moves"), json!([2]));
    assert_eq!(answer.column("optimal"), json!([true]));
    let large = run(&["shuffle", "5x5", "--seed", "1"], "").ok();
    let refused = run(&args, large).records().remove(0);
    assert_eq!(refused["status"], "invalid");
    assert!(
        refused["reason"].as_str().unwrap().contains("16 cells"),
        "{refused}"
    );
}
