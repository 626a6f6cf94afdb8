//! Solutions of both puzzles.

#![no_main]

use pushpack_format::Step;
use pushpack_format::moves::{TileMoves, lurd, parse_lurd};

/// Longer solutions add nothing but time.
const MAX_MOVES: usize = 10_000;

libfuzzer_sys::fuzz_target!(|text: &str| {
    match parse_lurd(text) {
        Ok(moves) if moves.len() <= MAX_MOVES => {
            let steps = moves.iter().map(|&direction| Step {
                direction,
                push: true,
            });
            assert_eq!(parse_lurd(&lurd(&Vec::from_iter(steps))), Ok(moves));
        }
        Ok(_) => {}
        Err(error) => assert!(text.is_char_boundary(error.offset())),
    }
    match text.parse::<TileMoves>() {
        Ok(TileMoves::Slides(slides)) if slides.len() > MAX_MOVES => {}
        Ok(moves) => assert_eq!(moves.to_string().parse(), Ok(moves)),
        Err(error) => assert!(text.is_char_boundary(error.offset())),
    }
});
