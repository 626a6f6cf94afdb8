//! NumPy's arrays, alone and zipped.

#![no_main]

use pushpack_fuzz::read_in;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    for magic in [&b"\x93NUMPY"[..], b"PK\x03\x04"] {
        read_in(&[magic, data].concat(), None, "jumanji".parse().ok());
    }
});
