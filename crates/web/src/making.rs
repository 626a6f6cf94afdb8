//! Where new levels come from.

use std::collections::HashSet;

use js_sys::{Array, Object};
use pushpack_core::jobs::generate::EFFORT_IN_PLAY;
use pushpack_core::jobs::measure::DIFFICULTIES;
use pushpack_core::{Budget, jobs, play};
use pushpack_format::{Collection, Reader};
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::{level, options, plain};

/// The levels that pushpack's players start with, from the easiest.
#[wasm_bindgen(unchecked_return_type = "SokobanLevel[]")]
pub fn starters() -> Result<Array, JsError> {
    let entries = Reader::from_text(play::STARTER_LEVELS);
    (entries.map(|entry| level::to_js(&entry?.level, &Collection::default()))).collect()
}

/// A uniformly random tile board that is solvable and not solved. It is the one that
/// `pushpack shuffle` makes from the same 32-bit seed.
///
/// @throws If a side is not from 2 to 128.
#[wasm_bindgen(unchecked_return_type = "TilesLevel")]
pub fn shuffle(width: usize, height: usize, seed: u32) -> Result<JsValue, JsError> {
    let mut options = jobs::shuffle::Options::default();
    options.seed = Some(seed.into());
    let dealt = jobs::shuffle::run((width, height), &options, Budget::default())?.next();
    level::to_js(
        &dealt.expect("boards end only after an error")?,
        &Collection::default(),
    )
}

/// Named ranges of difficulty for a menu, from the easiest.
#[wasm_bindgen(unchecked_return_type = "Difficulty[]")]
pub fn difficulties() -> JsValue {
    plain::value(&DIFFICULTIES.map(|(name, range)| json!({ "name": name, "range": range })))
}

#[derive(Default, Deserialize)]
struct Order {
    seed: Option<u64>,
    width: Option<usize>,
    height: Option<usize>,
    boxes: Option<usize>,
    effort: Option<u8>,
    pushes: Option<[usize; 2]>,
    difficulty: Option<[f64; 2]>,
}

/// A new Sokoban level with its solution: the first that `pushpack generate` makes with the same
/// options. It blocks, so call it in a worker.
///
/// @throws If no level meets the options, or the time runs out.
#[wasm_bindgen(unchecked_return_type = "SokobanLevel")]
pub fn generate(
    #[wasm_bindgen(unchecked_optional_param_type = "GenerateOptions")] options: Option<Object>,
) -> Result<JsValue, JsError> {
    let budget = options::budget(options.as_ref())?;
    let given: Order = options::settings(options.as_ref())?;
    let mut options = jobs::generate::Options::default();
    let order = &mut options.order;
    order.width = given.width.unwrap_or(order.width);
    order.height = given.height.unwrap_or(order.height);
    (order.boxes, order.effort) = (given.boxes, given.effort.unwrap_or(EFFORT_IN_PLAY));
    order.pushes = given.pushes.map(|[least, most]| least..=most);
    order.difficulty = given.difficulty.map(|[least, most]| least..=most);
    options.seed = given.seed;
    let made = jobs::generate::run(&options, &budget)?.next();
    level::to_js(
        &made.expect("one level is ordered")?,
        &Collection::default(),
    )
}

/// The levels, made to stand without their collections, so that they can join another: each has
/// its collection's author unless it has its own, and the first of a collection its name and notes.
#[wasm_bindgen(unchecked_return_type = "Level[]")]
pub fn detach(
    #[wasm_bindgen(unchecked_param_type = "readonly LevelInput[]")] levels: &Array,
) -> Result<Array, JsError> {
    let mut seen = HashSet::new();
    let levels = level::all_from_js(levels)?.into_iter();
    let detached = levels.map(|(mut level, collection)| {
        level.inherit(&collection, seen.insert(collection.clone()));
        level::to_js(&level, &Collection::default())
    });
    detached.collect()
}
