//! The formats, rules, solvers and art as WebAssembly.
//!
//! Levels and positions cross to JavaScript as plain objects, typed in `types/`, so they can be
//! stored or posted to a worker, and only a [`Game`] lives in WebAssembly's memory. The comments
//! on exported items become those of the TypeScript declarations.

mod advice;
mod analysis;
mod art;
mod canvas;
mod game;
mod jobs;
mod level;
mod making;
mod options;
mod plain;
mod reading;
mod state;
mod writing;

use wasm_bindgen::prelude::*;

pub use analysis::{grade, inspect, variant, winning_solutions};
pub use art::{picture, qr_code, scene, sprite, sprite_colour};
pub use canvas::{canvas_level, edit_canvas, turn};
pub use game::Game;
pub use jobs::{beats, info, optimize, solve, verify};
pub use making::{detach, difficulties, generate, shuffle, starters};
pub use reading::{decode, legends, read};
pub use writing::{companion, convert, formats, share, write};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = concat!(
    include_str!("types/levels.d.ts"),
    include_str!("types/games.d.ts"),
    include_str!("types/editing.d.ts"),
    include_str!("types/jobs.d.ts"),
);
