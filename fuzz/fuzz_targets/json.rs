//! JSON objects, arrays and lists.

#![no_main]

use pushpack_format::Format;
use pushpack_fuzz::{keeps_everything, read};

libfuzzer_sys::fuzz_target!(|data: &[u8]| keeps_everything(&read(data, Some(Format::Json))));
