//! XML that is not SLC.

#![no_main]

use pushpack_fuzz::{keeps_everything, read};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    keeps_everything(&read(&[b"<set><a></a>", data, b"</set>"].concat(), None));
});
