use pushpack_format::Direction::{Down, Left, Right, Up};
use pushpack_format::moves::{TileMoves, is_reverse_game, parse_lurd};

#[test]
fn lurd_is_joined_before_it_is_expanded() {
    assert_eq!(parse_lurd("1\n0R").unwrap(), [Right; 10]);
    assert_eq!(
        parse_lurd("2(2l U)").unwrap(),
        [Left, Left, Up, Left, Left, Up]
    );
    assert_eq!(parse_lurd("d*uu").unwrap(), [Down]);
    assert_eq!(parse_lurd("").unwrap(), []);
}

#[test]
fn a_fault_in_lurd_has_its_offset_in_the_text_as_given() {
    for (text, offset, word) in [
        ("r r\n x", 5, "move"),
        ("rr 3", 3, "count"),
        ("[]r", 0, "reverse"),
        ("r99999(99999(lr))", 16, "50 million"),
    ] {
        let error = parse_lurd(text).unwrap_err();
        assert_eq!(error.offset(), offset, "{text}");
        assert!(error.to_string().contains(word), "{error}");
    }
}

#[test]
fn tile_moves_have_two_notations() {
    for text in ["[6,7,11]", " [ 6, 7,\n11 ] ", "6 7 11"] {
        assert_eq!(text.parse(), Ok(TileMoves::Tiles(vec![6, 7, 11])));
    }
    for text in ["R2U", "R R U", "r2 u"] {
        assert_eq!(text.parse(), Ok(TileMoves::Slides(vec![Right, Right, Up])));
    }
    assert_eq!("[]".parse(), Ok(TileMoves::Tiles(vec![])));
    for (text, offset) in [
        ("2R", 1),
        ("[6,7", 0),
        ("R0", 1),
        ("RX", 1),
        ("70000", 0),
        ("UR99999999", 1),
    ] {
        assert_eq!(
            text.parse::<TileMoves>().unwrap_err().offset(),
            offset,
            "{text}"
        );
    }
}

#[test]
fn words_arrows_and_lists_are_moves_in_both_puzzles() {
    for text in [
        "Right || Right || Up",
        "right, right, up",
        "['Right', 'Right', 'Up']",
        "[\"R\", \"R\", \"U\"]",
        "R,R,U",
        "r-r-u",
        "\"rrU\"",
        "→→↑",
        "➡️ ➡️ ⬆️",
        ">>^",
        "RightRightUp",
        "Right → Right → Up",
        "right -> right -> up",
        "1. move right\n2. push right\n3) Push Up",
        "Step 1: east, step 2: east, then north",
        "* right\n* right\n* up",
        "<answer>Right || Right || Up</answer>",
        "[Action.RIGHT, Action.RIGHT, ArrowUp]",
        "right x2, up",
        "right (2), up",
        "2 right, up",
        "2× right up",
        "R2, U",
        "RR // not down\nU // é*",
    ] {
        let moves = vec![Right, Right, Up];
        assert_eq!(parse_lurd(text), Ok(moves.clone()), "{text}");
        assert_eq!(text.parse(), Ok(TileMoves::Slides(moves)), "{text}");
        assert!(!is_reverse_game(text), "{text}");
    }
    for text in ["(6, 7)", "['6', '7']", "6 || 7"] {
        assert_eq!(text.parse(), Ok(TileMoves::Tiles(vec![6, 7])), "{text}");
    }
}

#[test]
fn a_count_between_two_moves_goes_by_the_puzzle() {
    assert_eq!(parse_lurd("→2↑").unwrap(), [Right, Up, Up]);
    assert_eq!("→2↑".parse(), Ok(TileMoves::Slides(vec![Right, Right, Up])));
}

#[test]
fn a_fault_in_words_has_its_offset() {
    for (text, offset, word) in [
        ("right, jump", 7, "\"jump\""),
        ("right, x, up", 7, "\"x\""),
        ("up, 2(left up)", 4, "group"),
        ("up, 3", 4, "count"),
        ("up x0", 0, "cannot be 0"),
        ("up x99999999", 0, "50 million"),
        ("up ←", 3, "←"),
    ] {
        let error = parse_lurd(text).unwrap_err();
        assert_eq!(error.offset(), offset, "{text}");
        assert!(error.to_string().contains(word), "{error}");
    }
}

#[test]
fn plans_are_read_as_planners_print_them() {
    let (walk, push) = (
        "move player-01 pos-2-2 pos-3-2 dir-right",
        "push-to-goal player-01 stone-01 pos-3-2 pos-3-3 pos-3-4 dir-down",
    );
    for text in [
        format!("({walk})\n({push})\n; cost = 1 (general cost)\n"),
        format!("({walk}) ({push})"),
        format!("0.000: ({walk}) [1.000]\n1.001: ({push}) [1.000]\n"),
        format!("ff: found legal plan\n\nstep    0: {walk}\n        1: {push}\n").to_uppercase(),
        format!("[t=0.01s] Solution found!\n{walk} (0)\n{push} (1)\nPlan length: 2 step(s).\n"),
        "(move f1-1f f1-2f right)\n(push f1-2f f2-2f f3-2f down box0)".to_owned(),
    ] {
        assert_eq!(parse_lurd(&text), Ok(vec![Right, Down]), "{text}");
    }
    assert_eq!(parse_lurd("; cost = 0 (unit cost)\n"), Ok(vec![]));
    for (second, word) in [
        ("(teleport player-01 pos-1-1 dir-up)", "not a move"),
        ("(move player-01 pos-3-2", "direction"),
        ("(move player-02 pos-5-2 pos-6-2 dir-right)", "one player"),
    ] {
        let error = parse_lurd(&format!("({walk})\n{second}")).unwrap_err();
        assert_eq!(error.offset(), walk.len() + 3);
        assert!(error.to_string().contains(word), "{error}");
    }
}

#[test]
fn an_empty_change_of_player_changes_nothing() {
    assert_eq!(parse_lurd("{}rU{ }r").unwrap(), [Right, Up, Right]);
    assert!(!is_reverse_game("[no idea]"));
    assert_eq!(parse_lurd("r{ul}r").unwrap_err().offset(), 1);
    assert!(
        ["[]Ur", "{}[ul]Ur", " *[r]"]
            .into_iter()
            .all(is_reverse_game)
    );
}

#[test]
fn an_empty_list_is_no_moves_and_no_reverse_game() {
    assert_eq!(parse_lurd(" []\n"), Ok(Vec::new()));
    assert!(!is_reverse_game("[]"));
}

#[test]
fn the_stars_of_markdown_mark_no_saved_game() {
    for text in ["**RR**", "*2r*", "* R\n* R", "* **RR** // both", "RR*u"] {
        assert_eq!(parse_lurd(text), Ok(vec![Right; 2]), "{text}");
    }
    for (text, offset) in [("**RR", 1), ("*R*R", 2), ("**Answer:** RR", 1), ("R*2", 2)] {
        assert_eq!(parse_lurd(text).unwrap_err().offset(), offset, "{text}");
    }
}

#[test]
fn a_remark_hides_no_moves_of_the_next_line() {
    let level = &crate::support::levels("5#|#@$.#|5#\nSolution\nright // first\nup\n")[0];
    assert_eq!(parse_lurd(&level.solutions[0].moves), Ok(vec![Right, Up]));
}

#[test]
fn a_count_goes_with_the_move_that_it_is_written_on() {
    for text in ["right x2 up", "right (2) up", "R2 U, ", "right 2 times, up"] {
        assert_eq!(parse_lurd(text), Ok(vec![Right, Right, Up]), "{text}");
    }
    assert_eq!(
        "4 left, 5 up".parse(),
        Ok(TileMoves::Slides(vec![Left, Up]))
    );
    for text in ["(right, up) x2", "1. right 3. up"] {
        assert!(parse_lurd(text).is_err(), "{text}");
    }
}
