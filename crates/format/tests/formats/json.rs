use std::io::{self, Read};

use pushpack_format::{Collection, Format, Level, Reader};

use crate::support::*;

const OBJECT: &str = r######"{"map":["#####","#@$.#","#####"],"difficulty":{"of":[1]}}"######;

#[test]
fn levels_come_one_a_line_or_in_a_list() {
    assert_eq!(
        ids(&format!("{OBJECT}\n\n{OBJECT}{OBJECT}")),
        [CORRIDOR_ID; 3]
    );
    assert_eq!(
        ids(&format!("[\n{OBJECT},\n{OBJECT}\n]\n")),
        [CORRIDOR_ID; 2]
    );
    assert_eq!(ids(&OBJECT.replace(',', ",\n  ")), [CORRIDOR_ID]);
}

#[test]
fn bare_arrays_are_boards() {
    assert_eq!(ids("[[1,2],[3,null]]\n[1, 2, 3, 0]"), ["1 2/3 0"; 2]);
    assert_eq!(ids("[[[1,2],[3,0]], [[1,2],[3,0]]]"), ["1 2/3 0"; 2]);
    assert_eq!(
        ids(r######"["#####", "#@$.#", "#####"]"######),
        [CORRIDOR_ID]
    );
}

#[test]
fn a_bad_line_costs_no_other() {
    for (bad, place) in [
        (r##"{"map":["#","#x"]}"##, "1:15"),
        (r##"{"map":["#","#"##, "1:14"),
        (r#"{"title":"none"}"#, "1:1"),
        ("[[1,2],[3,0,4],[5,6]]", "1:9"),
        ("[[1,2],[3,-1]]", "1:11"),
        ("[1,2,3,4,0]", "1:1"),
    ] {
        assert_eq!(
            outline(&format!("{bad}\n{OBJECT}")),
            [place, CORRIDOR_ID],
            "{bad}"
        );
    }
}

#[test]
fn a_title_in_brackets_is_no_json() {
    assert_eq!(ids(&with_boards("[1] Easy\n%\n")), [CORRIDOR_ID]);
}

#[test]
fn a_level_is_given_without_waiting_for_more_input() {
    struct Silent;
    impl Read for Silent {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("the reader waited");
        }
    }
    let entry = Reader::new(OBJECT.as_bytes().chain(Silent)).next().unwrap();
    assert_eq!(entry.unwrap().level.board.id(), CORRIDOR_ID);
}

/// The level of the corridor's record with more `keys`.
fn with_keys(keys: &str) -> Level {
    let text = format!(r######"{{"map":["#####","#@$.#","#####"],{keys}}}"######);
    levels(&text).remove(0)
}

#[test]
fn keys_that_are_not_ours_travel_exactly() {
    let ours = format!(r#""id":"{CORRIDOR_ID}","kind":"sokoban","width":5,"title":null"#);
    assert!(with_keys(&ours).extra.is_empty());

    let theirs = r#""id":7,"kind":"train","width":10,"title":[1],"n":123456789012345678901234.50"#;
    let level = with_keys(&format!("{theirs},\"more\":{{\n\t\"a b\": \"\u{9b}\"\n}}"));
    let text = write(Format::Json, &Collection::default(), &[level]);
    let extra = format!(r#","extra":{{{theirs},"more":{{"a b": "\u009b"}}}}}}"#);
    assert!(text.trim_end().ends_with(&extra), "{text}");
    assert_eq!(
        write(Format::Json, &Collection::default(), &levels(&text)),
        text
    );
}

#[test]
fn any_answer_is_kept_as_a_solution() {
    for (keys, moves) in [
        (r#""solution":"R""#, &["R"][..]),
        (
            r#""solution":["Right"],"solutions":["no idea",{"moves":[6,7]}]"#,
            &["[\"Right\"]", "no idea", "[6,7]"],
        ),
        (
            r#""solutions":[{"solution":"R","moves":1},{"a":1}]"#,
            &["R", "{\"a\":1}"],
        ),
        (r#""solution":null,"solutions":3"#, &[]),
    ] {
        let solutions = with_keys(keys).solutions;
        assert_eq!(Vec::from_iter(solutions.iter().map(|s| &s.moves)), moves);
    }
}

#[test]
fn a_tile_goal_is_rows_a_list_or_text() {
    for goal in ["[[0,1,2],[3,4,5]]", "[null,1,2,3,4,5]", "\"0 1 2/3 4 5\""] {
        let text = format!(r#"{{"tiles":[[1,2,3],[4,5,0]],"goal":{goal}}}"#);
        assert_eq!(levels(&text)[0].goal, "0 1 2/3 4 5".parse().ok(), "{goal}");
    }
    let named = r#"{"tiles":[[1,2],[3,0]],"goal":"spiral"}"#;
    assert_eq!(levels(named)[0].extra.get("goal"), Some("\"spiral\""));
    assert_eq!(read_with(named, None).1.len(), 1);
}

#[test]
fn joined_files_keep_each_collection() {
    let record =
        |name| OBJECT.replacen('{', &format!(r#"{{"collection":{{"author":"{name}"}},"#), 1);
    let (collection, levels) = read_all(&[record("Ann"), record("Bo"), OBJECT.into()].join("\n"));
    assert_eq!(collection.author.as_deref(), Some("Ann"));
    assert!(
        levels
            .iter()
            .map(|l| l.author.as_deref())
            .eq([None, Some("Bo"), Some("Bo")])
    );
}

#[test]
fn an_array_of_records_is_one_document() {
    let levels = levels(&OBJECT.repeat(2));
    let text = write(Format::JsonArray, &Collection::default(), &levels);
    assert_eq!(
        serde_json::from_str::<Vec<serde_json::Value>>(&text)
            .unwrap()
            .len(),
        2
    );
    assert_eq!(crate::support::levels(&text), levels);
}

#[test]
fn a_broken_item_of_a_list_costs_no_other() {
    for gap in ["", "\n", "\n  "] {
        let text = format!("[{gap}{OBJECT},{gap}{{\"map\":[oops]}},{gap}{OBJECT}]");
        assert_eq!(outline(&text).len(), 3, "{text}");
        assert_eq!(read_with(&text, None).0, [CORRIDOR_ID; 2], "{text}");
    }
}

#[test]
fn a_record_may_be_longer_than_any_buffer() {
    let level = with_keys(&format!("\"solution\":\"{}\"", "lr".repeat(300_000)));
    assert_eq!(level.solutions[0].moves.len(), 600_000);
}

#[test]
fn an_answer_is_kept_whatever_form_its_board_has() {
    let level = &levels(r######"{"board":"#####\n#@$.#\n#####","solution":"R","n":1}"######)[0];
    assert_eq!(
        (&*level.solutions[0].moves, level.extra.iter().count()),
        ("R", 1)
    );
}
