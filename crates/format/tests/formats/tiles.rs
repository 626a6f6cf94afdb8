//! Tile boards as text.

use crate::support::*;

const BOARD: &str = "1 2 3/4 0 6/7 5 8";

#[test]
fn a_board_is_the_same_however_it_was_typed() {
    for text in [
        "1 2 3\n4 0 6\n7 5 8\n",
        "# made up\n3 # size\n 1  2  3 \n# middle\n 4  0  6 # here\n 7  5  8",
        "3x3\n1\t2\t3\n4\tx\t6\n7\t5\t8",
        "3 3\n1 2 3\n4 . 6\n7 5 8",
        "1,2,3\r\n4,__,6\r\n7,5,8\r\n",
        "\"1\";\"2\";\"3\"\n\"4\";\"0\";\"6\"\n\"7\";\"5\";\"8\"",
        "| 1 | 2 | 3 |\n| 4 | _ | 6 |\n| 7 | 5 | 8 |",
        "1 2 3 / 4 0 6 / 7 5 8",
        "1 2 3; 4 0 6; 7 5 8",
        "1, 2, 3, 4, X, 6, 7, 5, 8",
        "01 02 03 04 00 06 07 05 08",
        "12 1 2 3 4 0 6 7 5 8",
        "1 2 3 4 0 6 7 5 8 2",
        "1 2 3\n\n4 0 6\n\n7 5 8",
        "1,2,3\n,,\n4,0,6\n7,5,8",
        "| 1 | 2 | 3 |\n|---|---|---|\n| 4 | 0 | 6 |\n| 7 | 5 | 8 |",
        "a,b,c\n1.0,2.0,3.0\n4.0,0.0,6.0\n7.0,5.0,8.0",
        "Board 1 of 10\n1 2 3\n4 0 6\n7 5 8",
        "3 x 3\n\n1 2 3\n4 0 6\n7 5 8",
        "123406758",
        "123/4x6/758",
        "> 1 2 3\n> 4 0 6\n> 7 5 8",
    ] {
        assert_eq!(ids(text), [BOARD], "{text:?}");
    }
}

#[test]
fn lines_are_a_list_if_each_is_a_board() {
    assert_eq!(ids(&"1 2 3 4 0 6 7 5 8\n".repeat(9)), [BOARD; 9]);
    assert_eq!(ids("1 2 3 0\n3 2 1 0\n"), ["1 2/3 0", "3 2/1 0"]);
    assert_eq!(ids("1 2\n3 0\n\n4 5\n1 2\n3 0\n").len(), 2);
    assert_eq!(ids("0 1 2 3\n4 5 6 7\n"), ["0 1 2 3/4 5 6 7"]);
    assert_eq!(ids("2\n1 2\n3 0\n2\n1 0\n3 2\n"), ["1 2/3 0", "1 0/3 2"]);
}

#[test]
fn a_spare_number_that_fits_both_ends_follows_the_list() {
    let both = "8 1 2 3 4 0 6 7 5 8\n";
    assert_eq!(outline(both), ["1:1"]);
    assert_eq!(ids(&format!("7 1 2 3 4 0 6 7 5 8\n{both}")), [BOARD; 2]);
}

#[test]
fn a_bad_row_is_an_error_and_no_smaller_board() {
    assert_eq!(outline("1 2 3\n4 0 6\n7 5 o\n"), ["3:5"]);
    assert_eq!(outline("1 2\n3 0\n4 o\n"), ["3:3"]);
    assert_eq!(outline("1 2 3\n4 0 6\n7\n"), ["3:1"]);
    assert_eq!(outline("1,2,3\n4,,6\n7,5,8"), ["2:1"]);
    assert_eq!(outline("#N/A,2,3\n4,0,6\n7,5,8"), ["1:1"]);
    assert_eq!(outline(",2,3\n4,1,6\n7,5,8"), ["1:2"]);
    assert_eq!(outline("1,2,3\n4,0,6\n7,5,about 8"), ["3:1"]);
    assert_eq!(outline("1 2 3/4 5\n1 2/3 0"), ["1:7", "1 2/3 0"]);
    assert_eq!(outline("1 2\n4 0 6\n7 5 8\n"), ["1:1"]);
    assert_eq!(outline("1 2 3\n4 0 6\n7 5 -8\n"), ["3:5"]);
    assert_eq!(outline("3\n1 2 3\n4 0 5\n"), ["1:1"]);
    assert_eq!(outline("1 2 3/4 0/7 5 8\n1 2/3 0"), ["1:7", "1 2/3 0"]);
    assert_eq!(outline("1 2 3 4 5 6 7 8"), ["1:1"]);
}

#[test]
fn numbers_in_the_notes_of_a_sokoban_file_are_notes() {
    let text = with_boards("2003 2004\n\n%\n1 230 97\n2 471 131\n\n12/05/2004\n%\n");
    assert_eq!(ids(&text), [CORRIDOR_ID; 2]);
}

#[test]
fn a_board_has_a_title_and_solutions() {
    let level = &levels("Easy\n\n1 2\n0 3\n\nSolution\n[3,3,3,3,3]\n\nAgain\nL\n")[0];
    assert_eq!(level.title.as_deref(), Some("Easy"));
    assert!(
        level
            .solutions
            .iter()
            .map(|s| &s.moves)
            .eq(["[3,3,3,3,3]", "L"])
    );
}
