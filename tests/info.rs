use insta::assert_snapshot;
use serde_json::json;

use crate::support::{Scratch, run};

const LEVELS: &str = "\
######
#@ $.#
######
Title: First
Author: A name that is longer than its column

#######
#@ $ .#
#  $ .#
#######
Title: Second
Author: 倉庫番

###
#.#
#$#
# #
#@#
###
Title: First, turned

######
#$  .#
# @  #
######
Title: Lost
";

const TANGLED: &str = "########|#  #.  #|# $$.$ #|#. # # #|#  @ ###|#   ##|#####";
const SPARE: &str = "########|#   #  #|#@ $  .#|#*  #  #|########";

#[test]
fn a_collection_gets_a_table_and_a_summary() {
    let plain = run(&["info"], LEVELS).ok();
    let graded = run(&["info", "--grade"], LEVELS).ok();
    assert_snapshot!(format!("{plain}\n{graded}"));
}

#[test]
fn each_file_and_each_puzzle_gets_its_own_heading() {
    let scratch = Scratch::new();
    scratch.write("a.sok", "5#|#@$.#|5#\n\n1 2/0 3\n");
    scratch.write("b.sok", "1 2 3/4 5 6/0 7 8\n");
    assert_snapshot!(scratch.run(&["info", "a.sok", "b.sok"], "").ok());
}

#[test]
fn a_lone_level_is_shown_with_its_marks() {
    let plain = run(&["info", SPARE], "").ok();
    let graded = run(&["info", SPARE, "--grade"], "").ok();
    assert_snapshot!(format!("{plain}\n{graded}"));
}

#[test]
fn json_has_the_keys_of_a_search_only_after_one() {
    let plain = &run(&["info", "--json"], LEVELS).records()[1];
    assert_eq!([&plain["floor"], &plain["boxes"]], [10, 2]);
    assert_eq!(plain["id"], "7AHABGDGFAHA2GDGFAH7A");
    assert_eq!(plain.get("pushes"), None);
    let graded = run(&["info", "--json", "--grade"], LEVELS).records();
    assert_eq!(graded[1]["pushes"], 4);
    assert_eq!(graded[0]["key"], graded[2]["key"]);
    assert_eq!(graded[3].get("difficulty"), Some(&json!(null)));
}

#[test]
fn keys_of_a_users_own_travel_with_the_answer() {
    let record = r######"{"map":["#####","#@$.#","#####"],"split":"test"}"######;
    let answers = run(&["info", "--json"], record).records();
    assert_eq!(answers[0]["extra"], json!({"split": "test"}));
}

#[test]
fn chosen_keys_search_if_they_must() {
    let table = run(&["info", "--keys", "pushes,title"], LEVELS).ok();
    assert!(
        table.starts_with("pushes  title\n     1  First\n"),
        "{table}"
    );
    let unknown = run(&["info", "--keys", "boxs"], LEVELS);
    assert_eq!(unknown.status, 2);
    assert!(unknown.err.contains("floor, boxes,"), "{}", unknown.err);
}

/// Any change to the search's ties, the simulated players or the model shows here.
#[test]
fn the_grade_is_the_same_on_every_platform() {
    assert_snapshot!(run(&["info", TANGLED, "--grade", "--json"], "").ok());
}

#[test]
fn a_grade_without_a_proof_is_marked() {
    let args = ["info", TANGLED, "--keys=difficulty", "--node-limit=0"];
    let table = run(&args, "").ok();
    assert!(
        table.lines().nth(1).unwrap().trim().starts_with('~'),
        "{table}"
    );
}

#[test]
fn a_bad_level_has_its_line_and_stops_no_other() {
    let input = "{\"map\":[\"#####\",\"# $.#\",\"#####\"]}\n{\"map\":3}\n{\"map\":[\"#####\",\"#@$.#\",\"#####\"]}\n";
    let result = run(&["info", "--json", "--grade"], input);
    assert_eq!(result.status, 2);
    assert!(result.err.contains("there is no player"), "{}", result.err);
    let playable = result.records().into_iter().map(|r| r["playable"].clone());
    assert!(playable.eq([false, false, true]));
}

#[test]
fn threads_change_nothing() {
    let grades = |threads| run(&["info", "--grade", "--threads", threads], LEVELS).ok();
    assert_eq!(grades("1"), grades("3"));
}

#[test]
fn a_title_stays_text() {
    let level = r######"{"map":["#####","#@$.#","#####"],"title":"a\u001b[2Jb\u009b"}"######;
    for input in [level.to_owned(), format!("{level}\n{level}")] {
        let shown = run(&["info"], input).ok();
        assert!(shown.contains("a\u{fffd}[2Jb\u{fffd}"), "{shown}");
    }
}

#[test]
fn a_table_for_a_spreadsheet_runs_no_formula() {
    let levels = "=1+1\n\n5#|#@$.#|5#\n\nA, \"b\"\n\n1 2/0 3\n";
    let table = run(&["info", "--csv", "--keys", "title,boxes"], levels).ok();
    assert_eq!(table, "title,boxes\n'=1+1,1\n\"A, \"\"b\"\"\",\n");
    let all = run(&["info", "--csv"], levels).ok();
    assert_eq!(all.lines().count(), 3);
}
