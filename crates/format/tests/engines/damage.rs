//! Damaged files give levels or errors, each with a place, and never a panic.

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use pushpack_format::moves::{TileMoves, parse_lurd};
use pushpack_format::{Format, Point, Reader};

use crate::support::*;

static SAMPLES: LazyLock<Vec<(Format, String)>> = LazyLock::new(|| {
    let ours = [
        Format::Array,
        Format::PuzzleScript,
        Format::Pddl,
        Format::Tiled,
        Format::Tmx,
    ];
    let ours = ours.map(|format| (format, write(format, "", &[level("#@$.")])));
    let code = [
        "rooms = [{name: 'A', id: 1, rows: [list('#####'), '#@$.#']}, '''##\n   #@$.\n   #''']",
        "[[[1,1,1],[1,3,4],[1,2,1]], [1,2,3,4,0,5,7,8,6]]\n{\"a\": \"##\\n#@$.\\n#\", \"b\": [[1,2],[3,0]]}",
        "int a[] = {1,1,1,1,1,\n1,3,4,2,1,\n1,1,1,1,1}; /* \\u221a */ b = [\"🧱🙂📦🎯\", \"🧱 🧱\"]",
        "1 1 1 1 1\n1 3 4 2 1\n1 1 1 1 1\n\n# # #\n# @ $ .\n# # #\n\n🧱,🙂,📦\n🧱,🎯,🧱",
        "1. Right || Up x2 // →\n(move player-01 pos-1-1 pos-2-1 dir-right)",
    ];
    ours.into_iter()
        .chain(code.map(|text| (Format::Array, text.into())))
        .collect()
});

const PIECES: &[&str] = &[
    "",
    "[",
    "]",
    "(",
    ")",
    "{",
    "}",
    "\"",
    "'",
    "'''",
    "`",
    ",",
    ":",
    "=",
    ";",
    "\\",
    "\\n",
    "\n",
    "\n\n",
    " ",
    "\t",
    "\u{a0}",
    "\u{c}",
    "#",
    "//",
    "|",
    "0",
    "-1",
    "99999999999",
    "é",
    "\u{fe0f}",
    "<",
    ">",
    "'5#|#@$.#|5#'",
    "[1,3,4]",
];

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn every_fault_has_a_place(
        sample in any::<Index>(),
        edits in prop::collection::vec((any::<Index>(), 0..6_usize, select(PIECES)), 1..6),
        symbols in select(&["", "", "jumanji", "emoji", "wall=ROCK,player=1"][..]),
    ) {
        let (format, mut text) = sample.get(&SAMPLES).clone();
        for (at, length, piece) in edits {
            let start = text.floor_char_boundary(at.index(text.len() + 1));
            text.replace_range(start..text.floor_char_boundary(start + length), piece);
        }
        let lines = 1..=text.split('\n').count();
        for format in [None, Some(format)] {
            for read in Reader::new(text.as_bytes()).with_format(format).with_legend(legend(symbols)) {
                let place = read.map_or_else(|error| error.place().clone(), |entry| entry.source.locate(Point::new(1, 1)));
                prop_assert!(lines.contains(&place.line), "{}", text);
            }
        }
        for error in [parse_lurd(&text).err(), text.parse::<TileMoves>().err()].into_iter().flatten() {
            prop_assert!(text.is_char_boundary(error.offset()), "{}", text);
        }
    }
}
