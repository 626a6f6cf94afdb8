//! Any bytes, with the format recognised from them.

#![no_main]

use pushpack_fuzz::{keeps_everything, read};

libfuzzer_sys::fuzz_target!(|data: &[u8]| keeps_everything(&read(data, None)));
