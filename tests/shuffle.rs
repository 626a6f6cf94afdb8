//! Tests of `shuffle`.
