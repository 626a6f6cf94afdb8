use pushpack_format::{Format, Point, Reader};

use crate::support::*;

/// A corridor with no walls declared, as other generators write it.
const PROBLEM: &str = "; A corridor
(DEFINE (PROBLEM hall) (:domain sokoban)
(:objects pos-0-0 pos-1-0 pos-2-0 - location me - player crate - stone dir-left dir-right - direction)
(:init (is-goal pos-2-0) (clear pos-2-0) (at me pos-0-0) (at crate pos-1-0) (= (total-cost) 0)
(move-dir pos-0-0 pos-1-0 dir-right) (move-dir pos-1-0 pos-0-0 dir-left)
(move-dir pos-1-0 pos-2-0 dir-right) (move-dir pos-2-0 pos-1-0 dir-left))
(:goal (at-goal crate)) (:metric minimize (total-cost)))
";

#[test]
fn a_problem_gives_its_board_and_its_name() {
    assert_eq!(outline(PROBLEM, ""), [HALL]);
    let entry = Reader::from_text(PROBLEM).next().unwrap().unwrap();
    assert_eq!(entry.level.title.as_deref(), Some("hall"));
    let place = entry.source.locate(Point::new(2, 1));
    assert_eq!((place.line, place.column), (4, 58));
}

#[test]
fn a_domain_is_passed_over() {
    let [("domain.pddl", domain)] = Format::Pddl.companions() else {
        panic!("one companion");
    };
    let text = format!("{}{PROBLEM}{PROBLEM}", str::from_utf8(domain).unwrap());
    assert_eq!(outline(&text, ""), [HALL, HALL]);
    assert_eq!(trickled(&text, Format::Pddl, ""), [HALL, HALL]);
}

#[test]
fn what_is_not_sokoban_is_refused() {
    for (old, new, words) in [
        (
            "pos-1-0 dir-right",
            "pos-1-0 dir-northeast",
            "dir-northeast is not a direction",
        ),
        ("(move-dir pos-2-0 pos-1-0 dir-left)", "", "barrier"),
        (
            "pos-0-0 pos-1-0 dir-right",
            "pos-0-0 pos-2-0 dir-right",
            "not neighbours",
        ),
        ("(clear pos-2-0)", "(clear pos-1-0)", "already holds"),
        ("(clear pos-2-0)", "(icy pos-2-0)", "not a fact"),
        ("(clear pos-2-0)", "(clear kitchen)", "kitchen"),
        ("(clear pos-2-0)", "(clear pos-2000-0)", "1024 squares"),
        ("(at me", "(at you", "neither a player"),
        ("(at-goal crate)", "(at me pos-1-0)", "the goal is not"),
        (
            "(at-goal crate)",
            "(not (at-goal crate))",
            "the goal is not",
        ),
        ("(at-goal crate)", "(and)", "the goal is not"),
        (
            "(at-goal crate)",
            &("(and ".repeat(40) + &")".repeat(40)),
            "depth of 32",
        ),
        ("(total-cost)))", "", "cut short"),
    ] {
        assert_refused(&PROBLEM.replace(old, new), "", words);
    }
}

#[test]
fn a_title_stays_in_its_comment() {
    let mut titled = level(HALL);
    titled.title = Some("a)\n(b".into());
    let text = write(Format::Pddl, "", &[titled]);
    assert!(
        text.contains("(MOVE-DIR pos-2-2 pos-3-2 dir-right)"),
        "{text}"
    );
    assert_eq!(levels(&text, "")[0].title.as_deref(), Some("a) (b"));
}

#[test]
fn things_may_be_marked_by_facts() {
    let text = PROBLEM.replace("me - player crate - stone", "me crate - thing");
    let text = text.replace(
        "(= (total-cost) 0)",
        "(is-player me) (is-stone crate) (move dir-left)",
    );
    assert_eq!(outline(&text, ""), [HALL]);
}

#[test]
fn the_learning_track_names_rows_first_and_gives_each_box_its_goal() {
    let text = "(define (problem p) (:objects loc_1_1 loc_1_2 loc_1_3 - location box1 - box)
        (:init (at-robot loc_1_1) (clear loc_1_1) (at box1 loc_1_2) (clear loc_1_3)
        (adjacent loc_1_1 loc_1_2 right) (adjacent loc_1_2 loc_1_1 left)
        (adjacent loc_1_2 loc_1_3 right) (adjacent loc_1_3 loc_1_2 left))
        (:goal (and (at box1 loc_1_3))))";
    assert_eq!(
        (outline(text, ""), warnings(text)),
        (vec![HALL.into()], vec![])
    );
    let two = text
        .replace("box1 -", "box1 box2 -")
        .replace("(clear loc_1_3)", "(at box2 loc_1_3)");
    let two = two.replace("(and", "(and (at box2 loc_1_2)");
    assert!(warnings(&two)[0].contains("a goal of its own"));
}
