//! The command's verbs, with its answers.

use std::sync::LazyLock;

use js_sys::Object;
use pushpack_core::jobs::verify::Claim;
use pushpack_core::jobs::{self, measure};
use pushpack_core::play::{Length, Metric};
use pushpack_core::runner::Lane;
use pushpack_core::tiles::{Goal, Solver};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use crate::{level, options, plain};

/// One for all boards, since it keeps the tables that it builds.
pub static TILE_SOLVER: LazyLock<Solver> = LazyLock::new(Solver::new);

#[derive(Default, Deserialize)]
#[serde(default)]
struct Settings {
    optimal: Option<String>,
    by: Option<String>,
    goal: Option<String>,
    solution: Option<String>,
    circular: bool,
    bumps: bool,
    steps: bool,
    grade: bool,
}

impl Settings {
    fn of(options: Option<&Object>) -> Result<(Self, Lane), JsError> {
        Ok((
            options::settings(options)?,
            options::budget(options)?.into(),
        ))
    }

    fn goal(&self) -> Result<Option<Goal>, JsError> {
        Ok(self.goal.as_deref().map(str::parse).transpose()?)
    }
}

fn metric(unit: Option<&str>) -> Result<Option<Metric>, JsError> {
    unit.map(str::parse).transpose().map_err(JsError::new)
}

/// The answer of `pushpack solve --json`. It blocks, so call it in a worker.
#[wasm_bindgen(unchecked_return_type = "Answer")]
pub fn solve(
    #[wasm_bindgen(unchecked_param_type = "LevelInput")] level: &JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "JobOptions")] options: Option<Object>,
) -> Result<JsValue, JsError> {
    let ((level, collection), (given, lane)) =
        (level::from_js(level)?, Settings::of(options.as_ref())?);
    let mut options = jobs::solve::Options::default();
    let proof = given.optimal.as_deref().map(jobs::solve::proof_named);
    options.optimal = proof.transpose().map_err(JsError::new)?;
    (options.circular, options.goal) = (given.circular, given.goal()?);
    Ok(plain::value(&jobs::solve::run(
        &level,
        &collection,
        &options,
        &TILE_SOLVER,
        &lane,
    )))
}

/// The answer of `pushpack optimize --json`. It blocks, so call it in a worker.
#[wasm_bindgen(unchecked_return_type = "Answer")]
pub fn optimize(
    #[wasm_bindgen(unchecked_param_type = "LevelInput")] level: &JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "JobOptions")] options: Option<Object>,
) -> Result<JsValue, JsError> {
    let ((level, collection), (given, lane)) =
        (level::from_js(level)?, Settings::of(options.as_ref())?);
    let (mut options, moves) = (
        jobs::optimize::Options::default(),
        given.solution.as_deref(),
    );
    (options.by, options.goal) = (
        metric(given.by.as_deref())?.unwrap_or_default(),
        given.goal()?,
    );
    Ok(plain::value(&jobs::optimize::run(
        &level,
        &collection,
        moves,
        &options,
        &TILE_SOLVER,
        &lane,
    )))
}

/// The answers of `pushpack verify --json`: one for the `solution`, or else for each stored one.
#[wasm_bindgen(unchecked_return_type = "Verdict[]")]
pub fn verify(
    #[wasm_bindgen(unchecked_param_type = "LevelInput")] level: &JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "JobOptions")] options: Option<Object>,
) -> Result<JsValue, JsError> {
    let is_null = options::option(options.as_ref(), "solution").is_some_and(|it| it.is_null());
    let ((level, collection), (given, lane)) =
        (level::from_js(level)?, Settings::of(options.as_ref())?);
    let (mut options, by) = (
        jobs::verify::Options::default(),
        metric(given.by.as_deref())?,
    );
    (options.replay.bumps, options.goal) = (given.bumps, given.goal()?);
    options.steps = given.steps.then(|| by.unwrap_or_default());
    let claim = given.solution.map_or(
        if is_null { Claim::Null } else { Claim::Stored },
        Claim::Given,
    );
    Ok(plain::value(&jobs::verify::run(
        &level,
        &collection,
        &claim,
        &options,
        &TILE_SOLVER,
        &lane,
    )))
}

/// The keys of `pushpack info --json`. With `grade` it blocks, so call it in a worker.
#[wasm_bindgen(unchecked_return_type = "Record<string, string | number | boolean | null>")]
pub fn info(
    #[wasm_bindgen(unchecked_param_type = "LevelInput")] level: &JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "JobOptions")] options: Option<Object>,
) -> Result<JsValue, JsError> {
    let ((level, collection), (given, lane)) =
        (level::from_js(level)?, Settings::of(options.as_ref())?);
    let mut options = measure::Options::default();
    (options.grade, options.goal) = (given.grade, given.goal()?);
    Ok(plain::value(&measure::run(
        &level,
        &collection,
        1,
        &options,
        &lane,
    )))
}

/// Whether a win of this length is better than the `other`: by moves and then pushes, or the
/// other way round if `by` is `pushes`.
#[wasm_bindgen]
pub fn beats(
    #[wasm_bindgen(unchecked_param_type = "Length")] length: &JsValue,
    #[wasm_bindgen(unchecked_param_type = "Length")] other: &JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "JobOptions[\"by\"]")] by: Option<String>,
) -> Result<bool, JsError> {
    let by = metric(by.as_deref())?.unwrap_or_default();
    let cost = |length| Ok::<_, JsError>(plain::data::<Length>(length, "a length")?.cost(by));
    Ok(cost(length)? < cost(other)?)
}
