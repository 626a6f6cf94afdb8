//! Run-length encoded boards.

#![no_main]

use pushpack_format::{Format, Map};
use pushpack_fuzz::{keeps_boards, read};

libfuzzer_sys::fuzz_target!(|text: &str| {
    keeps_boards(&read(text.as_bytes(), Some(Format::Short)).1, Format::Short);
    if let Ok(map) = text.parse::<Map>() {
        assert_eq!(map.to_string().parse(), Ok(map));
    }
});
