//! TOML, which a first table makes sure to be tried as such.

#![no_main]

use pushpack_fuzz::{keeps_everything, read};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    keeps_everything(&read(&[b"[set]\nn = 1\n", data].concat(), None));
});
