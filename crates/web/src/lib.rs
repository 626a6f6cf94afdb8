//! The formats, rules and solvers as WebAssembly.
//!
//! Levels and positions cross to JavaScript as plain objects, typed in `types.d.ts`, so they can
//! be stored or posted to a worker, and only a [`Game`] lives in WebAssembly's memory. The
//! comments on exported items become those of the TypeScript declarations.

mod formats;
mod game;
mod level;
mod picture;
mod plain;

use wasm_bindgen::prelude::*;

pub use formats::{read, write};
pub use game::Game;
pub use level::shuffle;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("types.d.ts");
