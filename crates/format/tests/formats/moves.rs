use pushpack_format::Direction::{Down, Left, Right, Up};
use pushpack_format::moves::{TileMoves, parse_lurd};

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
