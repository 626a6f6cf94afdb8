//! Input that could pass for something else is read right, or told of.

use pushpack_format::WarningKind;

use crate::support::*;

/// Boards in symbols that are not ours, all of one level.
const FOREIGN: [&str; 7] = [
    "XXXXXX\nX@ *.X\nXXXXXX",
    "111111\n140231\n111111",
    "1 1 1 1 1 1\n1 4 0 2 3 1\n1 1 1 1 1 1",
    "6 3\n1 1 1 1 1 1\n1 4 0 2 3 1\n1 1 1 1 1 1",
    "0,0,0,0,0,0\n0,5,1,4,2,0\n0,0,0,0,0,0",
    "🧱🧱🧱🧱🧱🧱\n🧱🙂⬜📦🎯🧱\n🧱🧱🧱🧱🧱🧱",
    "AAAAAA\nABGDFA\nAAAAAA",
];

fn warnings(text: &str) -> Vec<(WarningKind, usize)> {
    let warnings = read_with(text, None).1.into_iter();
    warnings.map(|w| (w.kind, w.place.unwrap().line)).collect()
}

#[test]
fn a_board_in_unknown_symbols_gives_a_legend_that_reads_it() {
    for board in FOREIGN
        .into_iter()
        .chain(["######\n#P_XO#\n######", "######\n#& B.#\n######"])
    {
        let error = first_error(board);
        let reason = error.reason();
        let legend = reason
            .split("--symbols '")
            .nth(1)
            .expect(board)
            .split('\'')
            .next();
        assert_eq!(read_with(board, legend).0.len(), 1, "{reason}");
    }
}

#[test]
fn among_levels_it_gives_a_warning_and_its_text_is_kept() {
    for board in FOREIGN {
        let text = format!("{CORRIDOR}\n{board}\n\nTwo\n{CORRIDOR}");
        assert_eq!(ids(&text), [CORRIDOR_ID; 2], "{board}");
        let top = 2 + board.lines().count();
        assert_eq!(
            warnings(&text),
            [(WarningKind::UnknownSymbols, top)],
            "{board}"
        );
        assert_eq!(levels(&text)[0].notes.join("\n"), board);
    }
}

#[test]
fn a_grid_of_few_numbers_is_no_tile_board_even_without_a_frame() {
    let reason = first_error("0 0 0 0\n0 4 2 3\n0 0 0 0").reason();
    assert!(reason.contains("--symbols"), "{reason}");
    assert_eq!(ids("1 2 3\n4 4 6\n7 8 0"), ["1 2 3/4 4 6/7 8 0"]);
}

#[test]
fn pictures_and_tables_in_notes_give_no_warning() {
    for note in [
        "*********\n* Enjoy *\n*********",
        "+----+---+\n| id | n |\n+----+---+",
        "=====\nHello\n=====",
        "XXXX\nX  X\nXXXX",
        "10 20 30\n11 21 31\n12 22 32",
    ] {
        let text = format!("{CORRIDOR}\n{note}\n\nTwo\n{CORRIDOR}");
        assert_eq!(warnings(&text), [], "{note}");
    }
}

#[test]
fn what_stands_between_squares_is_not_floor() {
    for gap in [" ", "  ", "\t", ","] {
        let rows = ["######", "#@$ .#", "######"];
        let rows = rows.map(|row| Vec::from_iter(row.chars().map(String::from)).join(gap));
        assert_eq!(ids(&rows.join("\n")), ["6AHABDGFAH6A"], "{gap:?}");
        assert_eq!(
            ids(&format!("{{\"map\":{rows:?}}}")),
            ["6AHABDGFAH6A"],
            "{gap:?}"
        );
    }
    // These walls meet at their corners, and close the board as they stand.
    let diamonds = " # # #\n# # # #\n#@$ . #\n# # # #\n # # #";
    assert_eq!(levels(diamonds)[0].board.width(), 7);
}

#[test]
fn symbols_that_mean_something_else_are_told_of() {
    let reason = first_error("#######\n#P B .#\n#######\n\n").reason();
    assert!(reason.contains("goal=.,box=B,player=P"), "{reason}");
    assert_eq!(
        warnings("#######\n#@ * .#\n#######\n\n"),
        [(WarningKind::UnknownSymbols, 1)]
    );
    assert_eq!(
        warnings("#######\n#p b .#\n#######\n\n#####\n#PbB#\n#####"),
        []
    );
}

#[test]
fn a_board_with_no_walls_is_told_so() {
    assert!(first_error("@$-.\n----\n").reason().contains("no walls"));
    assert_eq!(warnings("@--\n$--\n*-.\n"), [(WarningKind::NoWalls, 1)]);
    assert_eq!(
        warnings(&format!("{CORRIDOR}\n@$.\n")),
        [(WarningKind::NoWalls, 5)]
    );
}

#[test]
fn a_first_row_that_lost_its_indent_is_named() {
    for text in [
        "####\n###  #\n#@$ .#\n######",
        r#######"{"map":["####","###  #","#@$ .#","######"]}"#######,
    ] {
        let [warning] = &read_with(text, None).1[..] else {
            panic!("{text}");
        };
        assert_eq!(
            (warning.kind, warning.level),
            (WarningKind::LostIndent, Some(1))
        );
        assert!(warning.message.contains("2 spaces"), "{warning}");
    }
    // A notch in a sound board, and a hole that no indent would close.
    assert_eq!(warnings("###\n#@# ##\n#$###\n#.#\n###"), []);
    assert_eq!(warnings("####\n###  #\n#@$ .\n######"), []);
}

#[test]
fn a_table_is_read_square_by_square() {
    let table = "|#|#|#|#|#|\n|---|---|---|---|---|\n|#|@|$|.|#|\n|#|#|#|#|#|\n";
    assert_eq!(ids(table), [CORRIDOR_ID]);
    let column = "#|#|#|#|@|$|.|#|#|#\n";
    assert_eq!(warnings(column), [(WarningKind::OneColumn, 1)]);
}
