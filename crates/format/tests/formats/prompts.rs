//! The `prompt` format, and the replies that come back.

use pushpack_format::{Format, Legend, Replies, Writer};
use serde_json::Value;

use crate::support::levels;

fn prompts(text: &str, legend: Option<Legend>) -> Vec<Value> {
    let mut writer = Writer::new(Vec::new(), Format::Prompt).with_legend(legend);
    levels(text)
        .iter()
        .for_each(|level| writer.write(level).unwrap());
    let lines = String::from_utf8(writer.finish().unwrap()).unwrap();
    lines
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn a_prompt_has_the_board_and_nothing_that_gives_it_away() {
    let text = "Go right\n6#|#@-$.#|6#\nHint: push\nSolution: rR\n\n;\n1 2/0 3\nGoal: 0 1/2 3\n";
    let written = [
        prompts(text, None),
        prompts("6#|#@-$.#|6#", "ragen".parse().ok()),
    ]
    .concat();
    let show = |line: &Value| format!("{}\n{}\n", line["id"], line["prompt"].as_str().unwrap());
    assert!(
        written
            .iter()
            .all(|line| line.as_object().unwrap().len() == 2)
    );
    insta::assert_snapshot!(Vec::from_iter(written.iter().map(show)).join("\n"));
}

#[test]
fn replies_come_back_by_the_ids_of_their_prompts() {
    let text = [r#""id": 7"#, r#""id": "b""#, r#""seed": 1"#, r#""seed": 2"#]
        .map(|key| format!(r#"{{"tiles": [[1, 2], [0, 3]], {key}}}"#))
        .join("\n");
    let ids = Vec::from_iter(
        prompts(&text, None)
            .into_iter()
            .map(|line| line["id"].to_string()),
    );
    assert_eq!(ids, ["7", "\"b\"", "\"1 2/0 3\"", "\"1 2/0 3\""]);

    let json = r#"{"id": "1 2/0 3", "answer": "\"NaN\\"} {"id": "7", "answer": [3]}
        [{"id": "b", "answer": NaN}, {"id": "1 2/0 3", "answer": "NaN?"}, {"id": "c"}]"#;
    let mut replies = Replies::parse(json, "answer").unwrap();
    let taken = Vec::from_iter(
        levels(&text)
            .iter()
            .map(|level| replies.take(level).map(String::from)),
    );
    assert_eq!(
        taken,
        [Some("[3]"), None, Some("\"NaN\\"), Some("NaN?")].map(|it| it.map(String::from))
    );
    assert_eq!((replies.unclaimed(), replies.surplus()), (1, None));
    for (json, offset) in [
        ("{\"id\": 1}\n{\"answer\": 1}", 10),
        ("[1]", 1),
        ("{\"id\": x}", 7),
    ] {
        assert_eq!(
            Replies::parse(json, "answer").unwrap_err().offset(),
            offset,
            "{json}"
        );
    }
}
