//! Tables, and the round trip through our own.

#![no_main]

use pushpack_format::Format;
use pushpack_fuzz::{keeps_boards, keeps_everything, read};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let found = read(data, Some(Format::Csv));
    keeps_everything(&found);
    keeps_boards(&found.1, Format::Csv);
});
