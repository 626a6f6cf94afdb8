//! `compact` codes. Few random ones pass the checksum, so boards are coded too.

#![no_main]

use pushpack_format::{Format, compact};
use pushpack_fuzz::{keeps_boards, read};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(board) = compact::decode(text) {
        assert_eq!(compact::decode(&compact::encode(&board)), Ok(board));
    }
    keeps_boards(
        &read(text.as_bytes(), Some(Format::Short)).1,
        Format::Compact,
    );
});
