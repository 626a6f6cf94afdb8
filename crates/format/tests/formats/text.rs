//! Sokoban collections as text.

use std::io::Read;

use pushpack_format::{Encoding, Point, Reader};

use crate::support::*;

/// The titles of the levels, with `-` for none.
fn titles(text: &str) -> Vec<String> {
    let levels = levels(&with_boards(text)).into_iter();
    levels
        .map(|level| level.title.unwrap_or("-".into()))
        .collect()
}

#[test]
fn a_board_is_the_same_however_it_was_saved() {
    for text in [
        "#####\r\n#@$.#\r\n#####\r\n\u{1a}",
        "#####\r#@$.#\r#####\r",
        "#####\r\r\n#@$.#\r\r\n#####",
        "\u{feff}\t#####  \n        #@$.#\t\n\t#####",
        "\u{a0}#####\n\u{a0}#@$.#\u{a0}\n #####",
        "> > #####\n> > #@$.#\n> > #####\n> >\n",
        "```\n#####\n#@$.#\n#####\n```",
        "__#####\n--#pb.#--\n__#####\n-------\n",
        "WWWWW\nWpb.W\nWWWWW",
        "5#|\n#@$.#|\n5#|",
        "5#|#@$.#|\n5#",
        "5#|#@$.#\n5#",
        "2(2#)#|#@$.#|5#|",
        "#####\\n#@$.#\\n#####\\n",
        ":: #####\n:: #.$@#\n:: #####\n#####\n#@$.#\n#####",
    ] {
        assert_eq!(ids(text), [CORRIDOR_ID], "{text:?}");
    }
}

#[test]
fn boards_on_one_line_may_touch() {
    assert_eq!(ids("5#|#@$.#|5#|\n5#|#@$.#|5#|\n"), [CORRIDOR_ID; 2]);
    assert_eq!(ids("3#|#_#|3#\n3#|#_#|3#\n").len(), 2);
}

#[test]
fn rules_and_banners_are_no_boards() {
    let text = "########\n# Mine #\n########\n\n* * *\n\n+|+\n\n#50 (3)\n%\n----\n";
    assert_eq!(titles(text), ["#50 (3)"]);
}

#[test]
fn a_typo_costs_one_level_and_has_its_place() {
    for (board, place) in [
        ("######\n#@$ .#\n# x  #\n#    #\n######", "3:3"),
        ("##!###\n#@$ .#\n######", "1:3"),
        ("######\n#@$ .#\nx    #\n######", "3:1"),
        ("######\n#@$ .#\n;    #\n######", "3:1"),
        ("######\n#@$ .#\n######x", "3:7"),
        ("######\n#@$ .# <- start here\n######", "2:8"),
        (
            "######\n#@$ .# the first row\n#    # and the second\n######",
            "2:8",
        ),
        ("######\n#@4 .#\n######", "2:3"),
        ("######\n#@$\t.#\n######", "2:4"),
        ("######\n#@$ .3\n######", "2:6"),
        ("6#|#@$?.#|6#", "1:7"),
    ] {
        let text = format!("{board}\n\n{CORRIDOR}");
        assert_eq!(outline(&text), [place, CORRIDOR_ID], "{board:?}");
    }
}

#[test]
fn titles_follow_the_sok_rule() {
    assert_eq!(titles("%\nx\n%\n"), ["-", "x"]);
    assert_eq!(titles("%\nx\ny\n%\n"), ["-", "-"]);
    assert_eq!(titles("%\nx\n\ny\n\n\n%\n"), ["-", "y"]);
    assert_eq!(
        titles("A\n%\n\nB\n%\n\nC\n%\n\nD\n%\n"),
        ["A", "B", "C", "D"]
    );
    assert_eq!(titles("Sharp\n\n%\n\nDull\n\n%\n"), ["Sharp", "Dull"]);
}

#[test]
fn titles_follow_the_customs_too() {
    assert_eq!(titles("%\n\nLevel 2\n'Two'\n%\n"), ["-", "Level 2 'Two'"]);
    assert_eq!(
        titles(";LEVEL 1\n;AUTHOR Me\n%\n; 2\n%\n"),
        ["LEVEL 1", "2"]
    );
    assert_eq!(titles("%\n; 1\n\n%\n; 2\n"), ["1", "2"]);
    assert_eq!(titles("; 1\n%\nTitle : a\n%\ntitle:b\n"), ["a", "b"]);
    assert_eq!(
        titles("Title: a\nAuthor: c\n%\n\nTitle: b\n%\n"),
        ["a", "b"]
    );
    assert_eq!(titles("a\n====\n\n%\n\n====\n%\n"), ["a", "-"]);
    assert_eq!(titles("%\nSolver: mine\n\n%\n"), ["-", "-"]);
}

#[test]
fn a_title_that_gives_way_is_kept() {
    assert_eq!(levels(&with_boards("; 7\n%\nTitle: a\n"))[0].notes, ["7"]);
    let (collection, levels) = read_all(&with_boards("Title: All\n%\nTitle: a\n"));
    assert_eq!(collection.title.as_deref(), Some("All"));
    assert_eq!(levels[0].title.as_deref(), Some("a"));
}

#[test]
fn text_before_the_first_board_is_the_collections() {
    let text = "Title: All\nAuthor: Us\n\nFree\n\nto copy.\n\nOne\n\n%\n";
    let (collection, levels) = read_all(&with_boards(text));
    assert_eq!(collection.title.as_deref(), Some("All"));
    assert_eq!(collection.author.as_deref(), Some("Us"));
    assert_eq!(*collection.notes, ["Free", "", "to copy."]);
    assert_eq!(levels[0].title.as_deref(), Some("One"));
}

#[test]
fn a_comment_block_hides_keys_and_moves_only_if_it_is_closed() {
    let block = "Comment: a\n\nAuthor: no\ndull\nComment_end:";
    let read = levels(&with_boards(&format!(
        "%\n{block}\n\n%\nComment: b\nAuthor: yes\n"
    )));
    assert_eq!(read[0].notes.join("\n"), block);
    assert_eq!((&read[0].author, read[0].solutions.len()), (&None, 0));
    assert_eq!(read[1].author.as_deref(), Some("yes"));
}

#[test]
fn moves_are_kept_with_their_headings_and_notes() {
    let text = "%\nSolution: r\n\nAnn\n\nr1\n0R\n\nTime: 1\n\nSaveGame\n[]u*d\nSolution: none\n";
    let level = &levels(&with_boards(text))[0];
    let stored = level.solutions.iter();
    let stored: Vec<_> = stored
        .map(|s| (s.title.as_deref().unwrap(), &*s.moves, s.notes.join("|")))
        .collect();
    assert_eq!(
        stored,
        [
            ("Solution", "r", "".into()),
            ("Ann", "r10R", "Time: 1".into()),
            ("SaveGame", "[]u*d", "Solution: none".into()),
        ]
    );
}

#[test]
fn variants_are_named() {
    let variant = |text: &str| {
        let (collection, levels) = read_all(&with_boards(text));
        levels[0].variant(&collection)
    };
    assert_eq!(variant("%\nGame: hexoban\n"), Some("Hexoban"));
    assert_eq!(variant("Game: Trioban\n\n%\n"), Some("Trioban"));
    assert!(variant("%\nboxorder: 1\n").is_some());
    assert_eq!(variant("%\nGame: Sokoban\n"), None);
}

#[test]
fn a_square_is_found_in_its_source() {
    let goal = |text: &str| {
        let entry = Reader::from_text(text).next().unwrap().unwrap();
        let place = entry.source.locate(Point::new(3, 1));
        (
            place.line,
            place.excerpt[place.caret..].chars().next().unwrap(),
        )
    };
    assert_eq!(goal("é\n\n>  #####\n>  #@$.#\n>  #####"), (4, '.'));
    assert_eq!(goal("\t#####\n\t#@$.#\n\t#####"), (2, '.'));
    assert_eq!(goal("2-6#|2-#@$2.#|2-6#"), (1, '.'));
    assert_eq!(goal("\n5AHABDFAH5A"), (2, 'F'));
    assert_eq!(goal("?w=5&h=3&lvl=HHHHH|Ha$.H|HHHHH"), (1, '.'));
    assert_eq!(
        goal("<Level>\n<L>#####</L>\n<L>#@$.#</L></Level>"),
        (3, '.')
    );
    assert_eq!(goal("{\"map\":[\"#####\",\n\"#@$.#\"]}"), (2, '.'));
    assert_eq!(goal("1 2 3 4\n5 6  7 0"), (2, '0'));
    assert_eq!(goal("[[1,2,3,4],\n[5,6,7,null]]"), (2, 'n'));
}

#[test]
fn a_mark_beats_the_named_encoding_which_beats_utf8() {
    let title = |bytes: &[u8], label: &str| {
        let mut reader = Reader::new(bytes).with_encoding(Encoding::for_label(label.as_bytes()));
        let title = reader.next().unwrap().unwrap().level.title.unwrap();
        (title, reader.met_undecodable())
    };
    let utf16 = "\u{feff}Café\n5#|#@$.#|5#"
        .encode_utf16()
        .flat_map(u16::to_le_bytes);
    assert_eq!(title(&Vec::from_iter(utf16), "gbk"), ("Café".into(), false));
    assert_eq!(
        title(b"Caf\xe9\n5#|#@$.#|5#", "latin1"),
        ("Café".into(), false)
    );
    assert_eq!(
        title(b"Caf\xe9\n5#|#@$.#|5#", ""),
        ("Caf\u{fffd}".into(), true)
    );
}

#[test]
fn input_may_come_a_byte_at_a_time() {
    struct Trickle<'a>(&'a [u8]);
    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            self.0.read(&mut buffer[..1])
        }
    }
    let text = with_boards("Déjà vu\n%\n\nSolution\nR\n\n")
        .repeat(500)
        .replace('\n', "\r\n");
    let entries: Vec<_> = Reader::new(Trickle(text.as_bytes()))
        .map(Result::unwrap)
        .collect();
    assert_eq!(entries[499].source.start().line, 499 * 8 + 2);
    assert!(
        entries
            .into_iter()
            .map(|entry| entry.level)
            .eq(levels(&text))
    );
}

#[test]
fn the_bar_that_closes_a_line_of_rows_is_optional() {
    for text in ["5#|#@$.#\n#3-#|5#", "5#|#3-#\n#3-#|#3-#\n#@$.#|5#"] {
        assert_eq!(ids(text), ids(&text.replace('\n', "|")));
    }
}

#[test]
fn the_keys_under_moves_are_theirs() {
    let level = &levels(&with_boards("%\n\nTry 1\nrR\nAuthor: Zed\nTitle: Mine\n"))[0];
    assert_eq!((&level.title, &level.author), (&None, &None));
    assert_eq!(level.solutions[0].notes, ["Author: Zed", "Title: Mine"]);
    let level = &levels(&with_boards("%\nSolution: R\nAuthor: Bo\n"))[0];
    assert_eq!(level.author.as_deref(), Some("Bo"));
}

#[test]
fn moves_need_no_letter_on_each_line_and_may_be_words() {
    for (text, moves) in [
        ("Saved\nr\n*\nR", "r*R"),
        ("Saved\n*\nrR", "*rR"),
        ("Saved\n2(\nr\n)\n(1999)", "2(r)"),
        ("Solution: right, up", "right, up"),
        ("Solution\nright, up,\nleft", "right, up, left"),
    ] {
        let solutions = &levels(&with_boards(&format!("%\n\n{text}\n")))[0].solutions;
        assert_eq!(Vec::from_iter(solutions.iter().map(|s| &s.moves)), [moves]);
    }
    assert_eq!(
        titles("%\n\nUp\n%\n\nGoal: escape\n%\n"),
        ["-", "Up", "Goal: escape"]
    );
}
