//! Tests of `solve_tiles`.
