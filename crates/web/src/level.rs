//! Levels as objects of the `json` format.

use js_sys::JSON;
use pushpack_core::tiles::{self, Goal};
use pushpack_format::{Collection, Format, Level, Reader, Writer};
use wasm_bindgen::prelude::*;

/// Each object carries its collection, since objects get separated.
pub(crate) fn to_js(level: &Level, collection: &Collection) -> Result<JsValue, JsError> {
    let mut writer = Writer::with_collection(Vec::new(), Format::Json, collection.clone());
    writer.write(level)?;
    let json = String::from_utf8(writer.finish()?)?;
    Ok(JSON::parse(&json).expect("the writer writes JSON"))
}

pub(crate) fn from_js(value: &JsValue) -> Result<(Level, Collection), JsError> {
    let not_a_level = || JsError::new("a level is an object with `map` or `tiles`");
    let json = JSON::stringify(value).ok().filter(|_| value.is_object());
    let json = json.and_then(|json| json.as_string());
    let json = json.ok_or_else(not_a_level)?;
    let mut reader = Reader::from_text(&json);
    let entry = reader.next().ok_or_else(not_a_level)?;
    let entry = entry.map_err(|error| JsError::new(&error.reason()))?;
    Ok((entry.level, reader.collection().clone()))
}

/// A uniformly random tile board that is solvable and not solved. It is the one that
/// `pushpack shuffle` makes from the same 32-bit seed.
///
/// @throws If a side is not from 2 to 128.
#[wasm_bindgen(unchecked_return_type = "TilesLevel")]
pub fn shuffle(width: usize, height: usize, seed: u32) -> Result<JsValue, JsError> {
    let solved = tiles::Puzzle::solved(width, height, &Goal::BlankLast)?;
    let board = tiles::shuffle(&solved, seed.into()).deal().to_board();
    to_js(&Level::new(board), &Collection::default())
}
