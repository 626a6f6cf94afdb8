//! Plain JavaScript values, to and from Rust.

use js_sys::{JSON, Reflect};
use pushpack_core::Direction;
use serde::Serialize;
use wasm_bindgen::prelude::*;

/// In the order of [`Direction::ALL`].
const DIRECTIONS: [&str; 4] = ["left", "up", "right", "down"];

pub fn name(direction: Direction) -> &'static str {
    DIRECTIONS[direction as usize]
}

pub fn names(directions: &[Direction]) -> Vec<&'static str> {
    directions.iter().copied().map(name).collect()
}

pub fn direction(value: &JsValue) -> Result<Direction, JsError> {
    let text = value.as_string().unwrap_or_default();
    (Direction::ALL.into_iter())
        .find(|&direction| name(direction) == text)
        .ok_or_else(|| JsError::new("a direction is \"left\", \"up\", \"right\" or \"down\""))
}

/// One JSON text crosses the boundary much faster than many small values do.
pub fn value(data: &impl Serialize) -> JsValue {
    let json = serde_json::to_string(data).expect("the data has only strings for keys");
    JSON::parse(&json).expect("serde_json writes JSON")
}

/// A property of an optional object, unless it is absent.
pub fn option(options: Option<&js_sys::Object>, key: &str) -> Option<JsValue> {
    let value = Reflect::get(options?, &key.into()).ok()?;
    (!value.is_undefined()).then_some(value)
}
