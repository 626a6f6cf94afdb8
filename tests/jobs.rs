//! The table of jobs in `jobs.jsonl`, which Python and the site's package answer too.

use serde_json::Value;

use crate::support::run;

#[test]
fn the_command_gives_the_answers_of_the_table() {
    for line in include_str!("jobs.jsonl").lines() {
        let row: Value = serde_json::from_str(line).unwrap();
        let mut args = vec![row["job"].as_str().unwrap().to_owned(), "--json".to_owned()];
        for (name, value) in row["options"].as_object().unwrap() {
            args.push(format!("--{name}"));
            args.extend(value.as_str().map(String::from));
        }
        let args = Vec::from_iter(args.iter().map(String::as_str));
        let answers = run(&args, row["level"].as_str().unwrap()).records();
        let wanted = row["answers"].as_array().unwrap();
        assert_eq!(answers.len(), wanted.len(), "{line}");
        for (answer, wanted) in answers.iter().zip(wanted) {
            for (key, value) in wanted.as_object().unwrap() {
                assert_eq!(answer.get(key), Some(value), "{key} of {line}");
            }
        }
    }
}
