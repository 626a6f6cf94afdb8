use super::*;
use crate::{Map, ParseError};

const ROOM: &str = "  ####\n###+ #\n# $$*#\n#  . #\n######";

fn legend(text: &str) -> Legend {
    text.parse().unwrap()
}

#[track_caller]
fn read(symbols: &str, block: &str) -> String {
    read_text(symbols, block).unwrap().to_string()
}

fn read_text(symbols: &str, block: &str) -> Result<Map, ParseError> {
    let legend = legend(symbols);
    let rows = legend.split(&Token::whole(block).lines())?;
    Ok(legend.read_squares(&rows)?.0)
}

#[test]
fn every_preset_keeps_a_board() {
    let map: Map = ROOM.parse().unwrap();
    for name in Legend::presets() {
        let rows = legend(name).rows(&map).unwrap();
        assert_eq!(read(name, &rows.join("\n")), ROOM, "{name}");
        assert_eq!(legend(&legend(name).to_string()), legend(name));
    }
}

#[test]
fn squares_may_be_packed_or_set_apart() {
    for block in [
        "11111\n13421\n11111",
        "11111,\n13421,\n11111",
        "\t11111\n\t13421\n\t11111",
        "1 1 1 1 1\n1 3 4 2 1\n1 1 1 1 1",
        "1  1  1  1  1\n 1 3 4 2 1\n1 1 1 1 1",
        "1\t1\t1\t1\t1\n1\t3\t4\t2\t1\n1\t1\t1\t1\t1",
        "1, 1, 1, 1, 1,\n1, 3, 4, 2, 1,\n1, 1, 1, 1, 1",
        "\"1\";1;1;1;1\n1;3;4;2;1\n1;1;1;1;1",
        "1.0 1.0 1.0 1.0 1.0\n1.0 3.0 4.0 2.0 1.0\n1.0 1.0 1.0 1.0 1.0",
    ] {
        assert_eq!(read("jumanji", block), "#####\n#@$.#\n#####", "{block}");
        assert!(
            block
                .lines()
                .all(|line| legend("jumanji").fit(line) == Fit::Row),
            "{block}"
        );
    }
}

#[test]
fn a_space_between_squares_is_not_floor() {
    let spaced = "    # # # #\n# # # +   #\n#   $ $ * #\n#     .   #\n# # # # # #";
    assert_eq!(read("xsb", spaced), ROOM);
    assert!(is_spaced(spaced));
    assert!(!is_spaced("#####\n#   #\n# $ #\n# . #\n# @ #\n#####"));
    let skewed = read_text("xsb", "# # # # #\n#  @ $  #\n# # # # #").unwrap_err();
    assert_eq!(skewed.offset(), 13);
}

#[test]
fn symbols_may_be_words_pairs_or_joined_emoji() {
    let map: Map = "######\n#@ $.#\n######".parse().unwrap();
    for (symbols, second_row) in [
        (
            "wall=ROCK,floor=AIR,player=HERO,box=CRATE,goal=X",
            "ROCK HERO AIR CRATE X ROCK",
        ),
        (
            "wall=ROCK,player=HERO,box=CRATE,goal=X",
            "ROCK,HERO, ,CRATE,X,ROCK",
        ),
        ("wall=🧱,floor=⬜️,player=👩‍🌾,box=📦,goal=🇫🇷", "🧱👩‍🌾⬜️📦🇫🇷🧱"),
        ("wall==,floor=,,player=a,box=b,goal=c", "=a,bc="),
    ] {
        let rows = legend(symbols).rows(&map).unwrap();
        assert_eq!(rows[1], second_row);
        assert_eq!(read(symbols, &rows.join("\n")), map.to_string());
    }
    let pairs = "wall=##,floor=  ,player=:),box=[],goal=..";
    assert_eq!(
        read(pairs, "##########\n##:)  []..\n##########"),
        "#####\n#@ $.\n#####"
    );
    assert_eq!(
        read("emoji", "🧱🙂⬜\u{fe0f}📦🎯"),
        "######\n#@ $.#\n######"
    );
}

#[test]
fn outside_is_floor_that_the_player_cannot_reach() {
    let map: Map = ROOM.parse().unwrap();
    let numbers = legend("envpool,outside=9").numbers(&map).unwrap();
    assert_eq!(numbers[..12], [9, 9, 0, 0, 0, 0, 0, 0, 0, 6, 1, 0]);
    assert_eq!(
        legend("envpool,outside=9").map(6, &numbers),
        Ok(map.clone())
    );
    let filled = legend("envpool,outside=0");
    assert_eq!(filled.rows(&map).unwrap()[0], "000000");
    assert_eq!(filled.cell("0"), Some(Cell::Wall));
}

#[test]
fn gym_sokoban_hides_a_goal_under_the_player_only_if_one_is_missing() {
    assert_eq!(
        read("gym-sokoban", "0542410").lines().nth(1),
        Some("#+$.$ #")
    );
    assert_eq!(
        read("gym-sokoban", "0542310").lines().nth(1),
        Some("#@$.* #")
    );
    assert_eq!(read("envpool", "0542410").lines().nth(1), Some("#@$.$ #"));
}

#[test]
fn faults_are_named() {
    for (text, words) in [
        ("envpol", "envpool, gym-sokoban"),
        ("", "no preset"),
        ("walls=1", "box-on-goal"),
        ("wall=,box=2", "wall needs a symbol"),
        ("wall=a b", "one word"),
        ("wall=1,box=1", "both wall and box"),
    ] {
        let error = text.parse::<Legend>().unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
    let map: Map = "#@*".parse().unwrap();
    let error = legend("wall=1,player=4").numbers(&map).unwrap_err();
    assert!(error.to_string().contains("no symbol for box-on-goal"));
    let error = legend("jumanji").map(2, &[1, 1, 1, 8]).unwrap_err();
    assert!(error.to_string().starts_with("8, in row 2 and column 2"));
    assert_eq!(read_text("jumanji", "111\n181").unwrap_err().offset(), 5);
    assert_eq!(legend("jumanji").fit("11x11"), Fit::Nearly);
    assert_eq!(legend("jumanji").fit("Level 1"), Fit::No);
}
