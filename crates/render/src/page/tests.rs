use pushpack_core::jobs::share;
use pushpack_format::{Format, Part, Reader, WarningKind, WriteError, Writer};
use serde_json::json;

use super::*;

const SET: &str = include_str!("sample.jsonl");
const HALL: [&str; 3] = ["#######", "#@  $.#", "#######"];

fn read(text: &str) -> (Collection, Vec<Level>) {
    let mut reader = Reader::from_text(text);
    let levels = Vec::from_iter(reader.by_ref().map(|entry| entry.unwrap().level));
    (reader.collection().clone(), levels)
}

fn writer(text: &str, with_solutions: bool) -> Writer<Vec<u8>> {
    let (collection, levels) = read(text);
    let writer = Writer::with_collection(Vec::new(), Format::Html, collection);
    let mut writer = writer.with_page(Page::new(with_solutions));
    levels.iter().for_each(|level| writer.write(level).unwrap());
    writer
}

fn page(text: &str, with_solutions: bool) -> String {
    String::from_utf8(writer(text, with_solutions).finish().unwrap()).unwrap()
}

#[test]
fn a_page_reads_back_as_the_set() {
    let mut expected = read(SET);
    assert_eq!(read(&page(SET, true)), expected);
    assert!(writer(SET, true).losses().is_empty());

    for level in &mut expected.1 {
        level.solutions.clear();
    }
    assert_eq!(read(&page(SET, false)), expected);
    assert_eq!(writer(SET, false).losses().to_string(), "2 solutions");
}

#[test]
fn text_cannot_become_markup() {
    let (hostile, plain) = (page(SET, true), page("1 2/0 3\n7#|#@2_$.#|7#", true));
    for markup in ["<script", "</script", "<!--", "</title", "<b>"] {
        let count = |page: &str| page.matches(markup).count();
        assert_eq!(count(&hostile), count(&plain), "{markup}");
    }
    assert_eq!(plain.matches("</script").count(), 2);
}

#[test]
fn par_is_of_moves_that_win_and_is_counted_when_it_is_left_behind() {
    let level = json!({"map": HALL, "solutions": ["r", "rlrlrrR", "rlrrR"]});
    let page = page(&level.to_string(), false);
    assert!(page.contains(r#""par":{"moves":5,"pushes":1}"#));
    assert!(!page.to_lowercase().contains("rlrr"));
    let mut reader = Reader::from_text(&page);
    assert_eq!(reader.by_ref().count(), 1);
    assert_eq!(reader.losses().count(Part::Par), 1);
}

#[test]
fn an_unplayable_level_is_a_warning() {
    let warnings = writer(SET, false).take_warnings();
    let found = Vec::from_iter(warnings.iter().map(|it| (it.kind, it.level.unwrap())));
    assert_eq!(found, [3, 4].map(|level| (WarningKind::Unplayable, level)));
    assert!(warnings[0].message.ends_with("there is no player"));
}

#[test]
fn a_writer_without_a_maker_refuses() {
    let refusal = Writer::new(Vec::new(), Format::Html).write(&read(SET).1[0]);
    assert!(matches!(refusal, Err(WriteError::Unfit(Format::Html, _))));
}

/// The level of `record` after a trip through a page without solutions.
fn published(record: &serde_json::Value) -> Level {
    read(&page(&record.to_string(), false)).1.remove(0)
}

#[test]
fn notes_give_no_moves_away() {
    let mut options = share::Options::default();
    options.with.solution = true;
    let (collection, solved) = read(&json!({"map": HALL, "solution": "rrR"}).to_string());
    let code = share::run(&solved[0], &collection, &options).unwrap().text;
    for notes in [
        &["rrR"][..],
        &["Try \"rrR\" here."],
        &["Dr Bo found 3r."],
        &["Go right, right and then right."],
        &["It goes →→→"],
        &[
            "Step one is to the right",
            "Then go right again",
            "Now push it right",
        ],
        &["It opens with uuLLddR, I think"],
        &["ulld", "dR"],
        &["(move player-01 pos-2-2 pos-3-2 dir-right)"],
        &["My solution: https://example.org/film"],
        &["Answer = 3 3 3"],
        &["as actions 0, 3, 3, 1, 2, 2"],
        &["keys wwasddsaw"],
        &[&format!("See https://example.org/#{code}")],
    ] {
        let level = published(&json!({"map": HALL, "notes": notes}));
        assert_eq!(level.notes, [""; 0], "{notes:?}");
    }
    let tiles = json!({"tiles": [[1, 2, 3], [0, 4, 5]], "notes": ["try 4, 5", "or L2", "5 tiles"]});
    assert_eq!(published(&tiles).notes, ["5 tiles"]);

    let header =
        json!({"map": HALL, "collection": {"notes": ["CC0", "1: uurrDDl", "Solution: R"]}});
    assert_eq!(*read(&page(&header.to_string(), false)).0.notes, ["CC0"]);
}

#[test]
fn other_notes_stay() {
    let notes = [
        "Url: https://example.ru/dull",
        "All rights reserved. Solutions by Dr Lull, 23rd of May.",
        "Date of Last Change: 2005-01-02 12:30:45",
        "Hint: look up, and leave the left box alone",
        "Best solution: 3 moves, 1 pushes",
        "3 moves, 1 push, 1 line, 1 change, 1 session, 2 turns",
        "",
        "-------------",
        "倉庫番",
    ];
    assert_eq!(
        published(&json!({"map": HALL, "notes": notes})).notes,
        notes
    );
}

#[test]
fn keys_give_no_moves_away() {
    let harmless = json!({
        "difficulty": 12.5, "solution_length": 3, "solvable": true, "source": "mine",
        "size": [7, 3], "tags": ["easy", "short"], "meta": {"by": "Bo", "steps": 3},
    });
    let mut record = json!({
        "map": HALL, "answer": 333, "actions": [3, 3, 3], "optimalPath": "ddd", "gold": "rrR",
        "label": ["Right", "Right", "Right"], "keys": ["d", "s", "a", "a", "w", "w"],
        "deep": {"runs": [{"text": "rrR"}]}, "y": [[1, 1], [2, 1], [3, 1]], "text": "So:\nrrR",
    });
    record["extra"] = harmless.clone();
    assert_eq!(json!(published(&record).extra), harmless);
    let losses = writer(&record.to_string(), false).losses().to_string();
    assert_eq!(losses, "9 JSON keys");
}

#[test]
fn a_page_is_read_as_other_tools_write_it_again() {
    let (page, expected) = (page(SET, true), read(SET));
    let tag = r#"<script type="application/json" id="pushpack-levels">"#;
    for changed in [
        page.replace('\n', "\r\n"),
        page.replace('\n', ""),
        page.replace(
            tag,
            "<SCRIPT\nid=pushpack-levels type='application/json'>\n  ",
        ),
        page.replace(
            "<head>",
            "<head><script>if (a < b) c = [[1,2],[3,0]]</script>",
        ),
        format!("\u{feff}<!-- saved from url=(0014)about:internet -->\n{page}"),
    ] {
        assert_eq!(read(&changed), expected);
    }
    let padded = page.replace("<head>", &format!("<head>{}", "<meta>".repeat(9000)));
    let reader = Reader::from_text(&padded).with_format(Format::Html);
    assert_eq!(reader.flatten().count(), expected.1.len());
}

#[test]
fn damage_is_an_error_that_costs_no_other_level() {
    let page = page(SET, true);
    let outcomes = |text: &str| Vec::from_iter(Reader::from_text(text).map(|it| it.is_ok()));
    let broken = page.replace(r#""tiles":[[1,0]"#, r#""tiles":[[1;0]"#);
    assert_eq!(outcomes(&broken), [true, false, true, true]);
    let cut = &page[..page.find(r#"{"kind":"tiles""#).unwrap()];
    assert_eq!(outcomes(cut), [true, false]);

    let mut other = Reader::from_text("<html><p>Hello").with_format(Format::Html);
    let error = other.next().unwrap().unwrap_err().to_string();
    assert!(error.contains("not a page of levels"), "{error}");
}
