//! Codes and links.

use pushpack_format::{Board, Format, Reader, compact};

use crate::support::*;

#[test]
fn a_code_is_found_anywhere_in_a_link() {
    let tiles = Board::Tiles("1 2 3/4 0 5".parse().unwrap());
    for (code, id) in [
        (CORRIDOR_ID.into(), CORRIDOR_ID.into()),
        (compact::encode(&tiles), tiles.id()),
    ] {
        let encoded: String = code.bytes().map(|byte| format!("%{byte:02X}")).collect();
        for link in [
            "CODE",
            "#CODE",
            "/CODE",
            "See https://example.org/ or example.org/#CODE.",
            " \"CODE\" ",
            "https://example.org/CODE",
            "https://example.org/play/CODE/?utm_source=a-very-long-newsletter-name",
            "example.org/sokoban/index.html#CODE",
            "http://localhost:8080/?lang=en&level=CODE#top",
            "https://example.org/#/level/CODE",
            "Try <https://example.org/#CODE>, it is good.",
            "[mine](https://example.org/#CODE).",
        ] {
            assert_eq!(ids(&link.replace("CODE", &code)), [&*id], "{link}");
            assert_eq!(ids(&link.replace("CODE", &encoded)), [&*id], "{link}");
        }
    }
}

#[test]
fn sokoplayer_links_open() {
    for link in [
        "?w=5&h=3&lvl=HHHHH|Ha$.H|HHHHH",
        "http://example.org/sokoplayer/?w=0&h=0&lvl=HHHHH%7CHa%24.H%7CHHHHH&t=1",
        "lvl=_HHHHH|-Ha$.H|_HHHHH",
    ] {
        assert_eq!(ids(link), [CORRIDOR_ID], "{link}");
    }
    let cut = first_error("?w=5&h=3&lvl=HHHHH|Ha$.H");
    assert!(cut.reason().contains("cut short"), "{cut}");
}

#[test]
fn a_bad_code_in_a_list_costs_one_level() {
    let list = "; mine\n5AHABDFAH5AH\n5AHABXFAH5A\n\nhello\nhttps://example.org/about\n5AHABDFAH5A";
    assert_eq!(
        outline(list),
        [CORRIDOR_ID, "3:6", "5:1", "6:1", CORRIDOR_ID]
    );
}

#[test]
fn a_damaged_compact_code_says_so() {
    let code = compact::encode(&Board::Tiles(
        "5 1 7 3/9 2 11 4/13 6 15 8/0 10 14 12".parse().unwrap(),
    ));
    let error = first_error(&format!("https://example.org/#{}", &code[..code.len() - 1]));
    assert!(error.reason().contains("damaged"), "{error}");
}

#[test]
fn a_link_among_notes_is_a_note() {
    let text = with_boards("https://example.org/5AHABDFAH5A\n\nOne\n%\n");
    assert_eq!(ids(&text), [CORRIDOR_ID]);
}

#[test]
fn a_compact_code_keeps_a_tile_goal_and_no_text() {
    let level = &levels("Mine\n1 2/3 0\nGoal: 0 1/2 3")[0];
    let code = write(
        Format::Compact,
        &Default::default(),
        std::slice::from_ref(level),
    );
    let back = &levels(&format!("https://example.org/#{code}"))[0];
    assert_eq!(
        (&back.board, &back.goal, &back.title),
        (&level.board, &level.goal, &None)
    );
}

#[test]
fn prose_has_no_level() {
    assert!(outline("Dear all,\nsee https://example.org/ for a BAD FACADE.\n").is_empty());
}

#[test]
fn a_named_format_is_the_only_one_read() {
    let read = Reader::new("B\n5#|#@$.#|5#\n".as_bytes()).with_format(Some(Format::Url));
    assert!(read.map(|level| level.is_ok()).eq([true, false]));
}

#[test]
fn a_sokoplayer_link_cut_anywhere_is_refused() {
    let link = "?w=5&h=3&lvl=HHHHH|Ha$.H|HHHHH";
    for cut in 1..16 {
        let error = first_error(&link[..link.len() - cut]);
        assert!(error.reason().contains("cut short"), "{error}");
    }
}

#[test]
fn punctuation_after_a_sokoplayer_link_is_no_square() {
    for size in ["w=5&h=3&", "w=0&h=0&", ""] {
        for end in [".", ", please", "!", ").", "..."] {
            let text = format!("Try example.org/?{size}lvl=HHHHH|Ha$.H|HHHHH{end}");
            assert_eq!(ids(&text), [CORRIDOR_ID], "{text}");
        }
    }
}
