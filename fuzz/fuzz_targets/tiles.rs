//! Tile boards as typed. Each byte picks a piece of one, so that most inputs are near a board.

#![no_main]

use pushpack_format::{Format, TileBoard};
use pushpack_fuzz::{keeps_boards, keeps_everything, read};

const PIECES: &[&str] = &[
    "0",
    "1",
    "2",
    "3",
    "4",
    "5",
    "6",
    "7",
    "8",
    "9",
    " ",
    "\t",
    ",",
    ";",
    "/",
    "|",
    "\n",
    "_",
    "x",
    "#",
    "-",
    "é",
    "[",
    "]",
    "L",
    "1 2 3\n",
    "1 2 3 0\n",
    "> ",
];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let text: String = data
        .iter()
        .map(|&byte| PIECES[usize::from(byte) % PIECES.len()])
        .collect();
    let found = read(text.as_bytes(), Some(Format::String));
    keeps_everything(&found);
    keeps_boards(&found.1, Format::Short);
    if let Ok(board) = text.parse::<TileBoard>() {
        assert_eq!(board.to_string().parse(), Ok(board));
    }
});
