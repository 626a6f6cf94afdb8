//! `url` codes, and links of every kind.

#![no_main]

use pushpack_format::Format;
use pushpack_fuzz::{keeps_boards, read};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    for format in [Format::Url, Format::Sokoplayer] {
        keeps_boards(&read(data, Some(format)).1, format);
    }
});
