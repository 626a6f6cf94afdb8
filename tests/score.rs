//! Tests of `score`, and of the sets that are made for it.

use std::collections::HashSet;

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::support::{Scratch, run};

/// Records of a level that `rR` wins, each with these keys.
fn records(keys: &[&str]) -> String {
    let map = json!(["######", "#@ $.#", "######"]);
    let record = |keys| format!("{{\"map\":{map},{keys}}}\n");
    keys.iter().map(record).collect()
}

#[test]
fn help() {
    assert_snapshot!(run(&["score", "--help"], "").ok());
}

#[test]
fn every_level_gets_one_line_and_counts() {
    let levels = records(&[
        r#""set":"a","answer":"<think>Up?</think> So it is **Right, Left, Right, Right**.""#,
        r#""set":"a","answer":"R","solutions":[{"moves":"rR"}]"#,
        r#""set":"a","answer":"Answer: R U""#,
        r#""set":"b","answer":"<answer>RR\u001b</answer>""#,
        r#""set":"b","solutions":[{"moves":"rR"}]"#,
    ])
        + &json!({"map": ["######", "#@$. #", "#  $.#", "######"], "answer": ["right", "right"]})
            .to_string();
    let scored = |more: &[&str]| {
        run(&[&["score", "--group-by", "set"], more].concat(), &levels).transcript()
    };
    assert_snapshot!(scored(&[]) + &scored(&["--json", "--bumps"]));
}

#[test]
fn a_gap_is_missing_and_a_stored_solution_is_no_reply() {
    let gaps = records(&[
        r#""answer":null"#,
        r#""answer":NaN"#,
        r#""answer":"""#,
        r#""answer":"RR""#,
    ]);
    let run_on =
        |key, levels: &str| run(&["score", "--json", "--key", key], levels).column("status");
    assert_eq!(
        run_on("answer", &gaps),
        json!(["missing", "missing", "missing", "solved"])
    );
    let stored = r#""solutions":[{"moves":"rR"}]"#;
    let own = records(&[
        stored,
        &format!(r#"{stored},"solution":"R""#),
        r#""solution":"So:\nRR""#,
    ]);
    assert_eq!(
        run_on("solution", &own),
        json!(["missing", "unfinished", "solved"])
    );
}

#[test]
fn messages() {
    let scratch = Scratch::new();
    let reply = |id| format!("{{\"id\":\"{id}\",\"answer\":\"RR\"}}\n");
    scratch.write("twice.jsonl", ["a", "a", "z"].map(reply).concat());
    scratch.write("bad.jsonl", reply("a") + "{\"answer\":\"R\"}\n");
    let level = records(&[r#""id":"a""#]);
    let transcripts = [
        scratch.run(&["score"], &level),
        scratch.run(&["score", "--answers", "twice.jsonl"], &level),
        scratch.run(&["score", "--answers", "bad.jsonl"], &level),
        scratch.run(&["score", "--actions", "up=0,down=1"], &level),
        scratch.run(
            &["score", "--json", "--no-search"],
            "5#|#@$$#|5#\n\n5#|#@$.#|5(#\n",
        ),
    ];
    assert_snapshot!(transcripts.map(|run| run.transcript()).join("\n"));
    let unknown = scratch.run(&["score", "--group-by", "colour"], &level);
    assert!(
        unknown.status == 2 && unknown.err.contains("no key \"colour\""),
        "{unknown:?}"
    );
}

#[test]
fn a_test_set_goes_from_prompts_to_a_rate() {
    let generate = "generate --size 7x7 --boxes 2 --moves 10-12 --effort 1";
    for make in [generate, "shuffle 3x3 --moves 10 --unique"] {
        let scratch = Scratch::new();
        let pushpack = |line: &str| scratch.run(&Vec::from_iter(line.split(' ')), "");
        pushpack(&format!("{make} --count 20 --seed 1 -o train.jsonl")).ok();
        pushpack(&format!(
            "{make} --count 20 --seed 1 --exclude train.jsonl -o test.jsonl"
        ))
        .ok();
        let keys = pushpack("info train.jsonl test.jsonl --json").records();
        assert_eq!(
            HashSet::<&Value>::from_iter(keys.iter().map(|line| &line["key"])).len(),
            40
        );

        let prompts = pushpack("convert test.jsonl --to prompt").records();
        let answers = pushpack("solve test.jsonl --optimal moves --json").records();
        let reply = |(prompt, answer): (&Value, &Value)| {
            let text = format!("Let me see.\n<answer>{}</answer>", answer["solution"]);
            json!({"id": prompt["id"], "answer": text}).to_string() + "\n"
        };
        scratch.write(
            "replies.jsonl",
            String::from_iter(prompts.iter().zip(&answers).skip(5).rev().map(reply)),
        );
        let scored = pushpack("score test.jsonl --answers replies.jsonl --group-by moves --json");
        assert!(
            scored
                .err
                .contains("15 of 20 solved,  75.0% (95% interval 53.1% to 88.8%), 5 missing"),
            "{scored:?}"
        );
        for (line, answer) in scored.records().iter().zip(&answers) {
            assert_eq!([&line["shortest"], &line["group"]], [&answer["moves"]; 2]);
            assert!((10..=12).contains(&answer["moves"].as_u64().unwrap()));
        }
    }
}

#[test]
fn excluded_levels_stay_out_and_their_file_stays_safe() {
    let scratch = Scratch::new();
    scratch
        .write("seen.sok", "5#|#.$@#|5#\n")
        .write("bad.sok", "5#|#@$.#|5(#\n");
    let levels = "5#|#@$.#|5#\n6#|#@-$.#|6#\n";
    let convert = |more: &[&str]| {
        scratch.run(
            &[&["convert", "--to", "short", "--exclude"], more].concat(),
            levels,
        )
    };
    let kept = convert(&["seen.sok"]);
    assert!(
        kept.out == "6#|#@_$.#|6#\n" && kept.err.contains("1 duplicate"),
        "{kept:?}"
    );
    for name in ["bad.sok", "absent.sok"] {
        let refused = convert(&["seen.sok", name]);
        assert_eq!((refused.status, &*refused.out), (2, ""), "{name}");
    }
    convert(&["seen.sok", "-o", "seen.sok"]).ok();
    assert_eq!(scratch.read("seen.sok.bak"), "5#|#.$@#|5#\n");
}
