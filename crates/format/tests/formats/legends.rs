//! Text and JSON in other programs' symbols.

use pushpack_format::{Format, Legend, Point, Reader, WriteError, Writer};

use crate::support::*;

const DIGITS: &str = "wall=1,floor=0,goal=3,box=2,player=4";

fn reader<'a>(text: &'a str, legend: &str) -> Reader<&'a [u8]> {
    Reader::from_text(text).with_legend(legend.parse::<Legend>().unwrap())
}

#[test]
fn squares_are_packed_or_set_apart() {
    for (text, legend) in [
        ("11111\n14231\n11111", DIGITS),
        ("1 1 1 1 1\n1 4 2 3 1\n1 1 1 1 1\n", DIGITS),
        ("1,1,1,1,1,\r\n1,4,2,3,1,\r\n1,1,1,1,1\r\n", DIGITS),
        ("1\t1\t1\t1\t1\n1\t4\t2\t3\t1\n1\t1\t1\t1\t1", DIGITS),
        ("5 3\n11111\n14231\n11111\n=====\n", DIGITS),
        ("0000000\n0111110\n0142310\n0111110\n0000000", DIGITS),
        ("11111|14231|11111", DIGITS),
        ("> 11111\n> 14231\n> 11111", DIGITS),
        (r#"{"map":["11111","14231","11111"]}"#, DIGITS),
        ("+ + + + +\n+ * @ X +\n+ + + + +", "reasoning-gym"),
        ("🧱🧱🧱🧱🧱\n🧱👩‍🔧📦🎯🧱\n🧱🧱🧱🧱🧱", "emoji,player=👩‍🔧"),
        ("AAAAA\nABDFA\nAAAAA", "wall=A,player=B,box=D,goal=F"),
        ("#####\n#$*@#\n#####", "wall=#,player=$,box=*,goal=@"),
        (
            "rock rock rock rock rock\nrock me crate spot rock\nrock rock rock rock rock",
            "wall=rock,player=me,box=crate,goal=spot",
        ),
        (CORRIDOR, DIGITS),
    ] {
        let (ids, warnings, _) = read_with(text, Some(legend));
        assert_eq!(
            (ids, warnings),
            (vec![CORRIDOR_ID.into()], vec![]),
            "{text}"
        );
    }
}

#[test]
fn titles_and_solutions_stand_around_a_board_as_ever() {
    let text =
        "1\n11111\n14231\n11111\nAuthor: Bo\n\nSolution\nR\n\nLevel 2\n11111\n14231\n11111\n";
    let levels = Vec::from_iter(reader(text, DIGITS).map(|entry| entry.unwrap().level));
    assert_eq!(
        levels,
        crate::support::levels(&text.replace("11111\n14231\n11111\n", CORRIDOR))
    );
}

#[test]
fn a_symbol_outside_the_legend_costs_one_level_and_has_its_place() {
    for (row, column) in [("14731", 3), ("1xyz1", 2)] {
        let text = format!("11111\n{row}\n14231\n11111\n\n11111\n14231\n11111");
        let mut reader = reader(&text, DIGITS);
        let error = reader.next().unwrap().unwrap_err();
        assert_eq!((error.place().line, error.place().column), (2, column));
        assert!(error.reason().contains("not in the legend"), "{error}");
        let goal = reader
            .next()
            .unwrap()
            .unwrap()
            .source
            .locate(Point::new(3, 1));
        assert_eq!((goal.line, goal.column), (7, 4));
    }
}

#[test]
fn what_is_written_in_a_legend_reads_back() {
    let text = "12\n\n  ####\n###  #\n#@$.*#\n######\nExact-Note: \"0000\"\n\nSolution\nR\n\n1 2 3\n4 5 6\n7 8 0\n";
    let levels = levels(text);
    let words = "wall=rock,floor=air,goal=spot,box=crate,box-on-goal=done,player=me";
    for legend in Legend::presets().chain([words]) {
        for format in [Format::String, Format::Json] {
            let mut writer = Writer::new(Vec::new(), format).with_legend(legend.parse().ok());
            levels.iter().for_each(|level| writer.write(level).unwrap());
            let text = String::from_utf8(writer.finish().unwrap()).unwrap();
            let back = Vec::from_iter(reader(&text, legend).map(|entry| entry.unwrap().level));
            assert_eq!(back, levels, "{text}");
        }
    }
}

#[test]
fn a_level_that_the_legend_cannot_spell_leaves_no_trace() {
    let level = &levels("Title\n6#|#@$.*#|6#")[0];
    let write = |format| {
        let mut writer = Writer::new(Vec::new(), format).with_legend(DIGITS.parse().ok());
        let error = writer.write(level).unwrap_err();
        assert!(writer.finish().unwrap().is_empty());
        error
    };
    assert!(write(Format::String).to_string().contains("box-on-goal"));
    assert!(matches!(write(Format::JsonArray), WriteError::Legend(_)));
    assert!(matches!(write(Format::Xml), WriteError::NoLegend(_)));
}

#[test]
fn a_rule_or_a_number_parts_boards_that_touch_it() {
    let board = "11111\n14231\n11111\n";
    for line in ["=====", "2", "10"] {
        let (ids, warnings, _) = read_with(&format!("{line}\n{board}").repeat(2), Some(DIGITS));
        assert_eq!(
            (ids, warnings),
            (vec![CORRIDOR_ID.into(); 2], vec![]),
            "{line}"
        );
    }
}

#[test]
fn a_title_that_spells_a_board_in_the_legend_reads_back() {
    for title in ["100/100/100", "111", "1,4,2"] {
        let mut level = levels(CORRIDOR).remove(0);
        level.title = Some(title.into());
        let mut writer = Writer::new(Vec::new(), Format::String).with_legend(DIGITS.parse().ok());
        writer.write(&level).unwrap();
        let text = String::from_utf8(writer.finish().unwrap()).unwrap();
        assert!(
            reader(&text, DIGITS)
                .map(|entry| entry.unwrap().level)
                .eq([level]),
            "{text}"
        );
    }
}
