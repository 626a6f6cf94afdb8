//! What an author wants to know of a level.

use js_sys::Object;
use pushpack_core::jobs::measure;
use pushpack_core::measure::{self as measures, Key};
use pushpack_core::play::{Puzzle, Reason};
use pushpack_core::sokoban::analysis;
use pushpack_core::sokoban::grade::Idea;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::state::{Square, squares};
use crate::{level, options, plain};

/// What can be said of a level without a search.
#[wasm_bindgen(unchecked_return_type = "Inspection")]
pub fn inspect(
    #[wasm_bindgen(unchecked_param_type = "LevelInput")] level: &JsValue,
) -> Result<JsValue, JsError> {
    let (level, collection) = level::from_js(level)?;
    let inspection = match Puzzle::from_level(&level, &collection, None) {
        Ok(puzzle) => {
            let dead = match &puzzle {
                Puzzle::Sokoban(puzzle) => analysis::dead_squares(puzzle),
                Puzzle::Tiles(_) => Vec::new(),
            };
            json!({ "faults": [], "dead": squares(dead), "lost": puzzle.why_lost().map(cause) })
        }
        Err(faults) => {
            let faults = Vec::from_iter(faults.iter().map(|fault| {
                json!({ "message": fault.to_string(), "square": fault.point().map(Square::from) })
            }));
            json!({ "faults": faults, "dead": [], "lost": null })
        }
    };
    Ok(plain::value(&inspection))
}

fn cause(reason: Reason) -> Value {
    let (kind, message) = (reason.kind.name(), reason.to_string());
    json!({ "kind": kind, "message": message, "squares": squares(reason.squares) })
}

/// Searches a Sokoban level for the fewest pushes and grades it, as `pushpack info --grade` does,
/// or finds why it is unsolvable. It blocks, so call it in a worker.
///
/// @throws If the level is unplayable, or is of tiles.
#[wasm_bindgen(unchecked_return_type = "Grade")]
pub fn grade(
    #[wasm_bindgen(unchecked_param_type = "LevelInput")] level: &JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "SolveOptions")] options: Option<Object>,
) -> Result<JsValue, JsError> {
    let budget = options::budget(options.as_ref())?;
    let (level, puzzle) = level::playable(level)?;
    if let Puzzle::Tiles(_) = puzzle {
        return Err(JsError::new("only Sokoban levels are graded"));
    }
    let mut options = measure::Options::default();
    options.grade = true;
    let measures = measure::run(
        &level,
        &Default::default(),
        1,
        &options,
        &budget.clone().into(),
    );
    let difficulty = measures.get(Key::Difficulty);
    Ok(plain::value(&match measures.solution() {
        Some(solution) => json!({
            "status": "solved",
            "difficulty": difficulty,
            "optimal": measures.get(Key::Optimal),
            "solution": solution,
            "moves": measures.get(Key::Moves),
            "pushes": measures.get(Key::Pushes),
            "needs": ideas(measures.get(Key::Needs)),
            "unneeded": squares(measures.squares(Key::UnusedFloor)),
            "unmoved": squares(measures.squares(Key::IdleBoxes)),
        }),
        None if measures.get(Key::Solvable) == false.into() => {
            json!({ "status": "unsolvable", "cause": puzzle.why_unsolvable(&budget).map(cause) })
        }
        None => json!({ "status": "limit", "difficulty": difficulty }),
    }))
}

fn ideas(value: measures::Value) -> Vec<Value> {
    let measures::Value::Ideas(ideas) = value else {
        return Vec::new();
    };
    let idea = |idea: Idea| json!({ "name": idea.name(), "description": idea.description() });
    ideas.iter().map(idea).collect()
}

/// Which of a level's stored `solutions` win, by their places in that list.
///
/// @throws If the level is unplayable.
#[wasm_bindgen(js_name = winningSolutions, unchecked_return_type = "number[]")]
pub fn winning_solutions(
    #[wasm_bindgen(unchecked_param_type = "LevelInput")] level: &JsValue,
) -> Result<JsValue, JsError> {
    let (level, puzzle) = level::playable(level)?;
    let wins = |&index: &usize| puzzle.read_stored(&level.solutions[index]).is_ok();
    Ok(plain::value(&Vec::from_iter(
        (0..level.solutions.len()).filter(wins),
    )))
}

/// The game that a level's notes, or its collection's, say it is for, unless that is plain Sokoban.
#[wasm_bindgen]
pub fn variant(
    #[wasm_bindgen(unchecked_param_type = "LevelInput")] level: &JsValue,
) -> Result<Option<String>, JsError> {
    let (level, collection) = level::from_js(level)?;
    Ok(level.variant(&collection).map(String::from))
}
