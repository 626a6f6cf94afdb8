//! Tests of `share`.
