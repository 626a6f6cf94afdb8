//! The objects of options that functions take.

use std::time::Duration;

use js_sys::{Date, Function, Object, Reflect};
use pushpack_core::Budget;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::plain::{data, value};

/// Phones end a page that asks for much more, and WebAssembly never gives memory back.
const SEARCH_MEMORY: usize = 384 << 20;

/// A property of an optional object, unless it is absent.
pub fn option(options: Option<&Object>, key: &str) -> Option<JsValue> {
    let value = Reflect::get(options?, &key.into()).ok()?;
    (!value.is_undefined()).then_some(value)
}

/// The options that are plain data, or their defaults. Unknown ones are ignored.
pub fn settings<T: Default + DeserializeOwned>(options: Option<&Object>) -> Result<T, JsError> {
    // `texts.map(read)` passes a number here.
    let options = options.filter(|options| options.is_object());
    options.map_or_else(|| Ok(T::default()), |options| data(options, "an option"))
}

/// The option `onProgress`.
struct Observer(Function);

impl Observer {
    fn of(options: Option<&Object>) -> Result<Option<Self>, JsError> {
        let function = option(options, "onProgress").map(JsValue::dyn_into);
        let function = function.transpose();
        let function = function.map_err(|_| JsError::new("`onProgress` is a function"))?;
        Ok(function.map(Self))
    }

    fn tell(&self, progress: &impl Serialize) {
        // An exception cannot unwind through the work, and is no reason to end it.
        _ = self.0.call1(&JsValue::NULL, &value(progress));
    }
}

/// The limits and the observer of `SolveOptions`.
pub fn budget(options: Option<&Object>) -> Result<Budget, JsError> {
    let mut budget = Budget::default().memory(SEARCH_MEMORY);
    if let Some(seconds) = option(options, "seconds") {
        let limit = seconds.as_f64().map(Duration::try_from_secs_f64);
        let limit = limit.and_then(Result::ok);
        budget = budget.time(limit.ok_or_else(|| JsError::new("`seconds` is a finite time"))?);
    }
    if let Some(bytes) = option(options, "memory") {
        budget = budget.memory(data(&bytes, "`memory`")?);
    }
    if let Some(observer) = Observer::of(options)? {
        budget = budget.on_progress(move |progress| {
            let seconds = progress.elapsed.as_secs_f64();
            observer.tell(&json!({ "seconds": seconds, "positions": progress.nodes }));
        });
    }
    Ok(budget)
}

/// Counts levels, and tells the option `onProgress` now and then.
pub struct Counter {
    observer: Option<Observer>,
    levels: usize,
    /// In milliseconds, by JavaScript's clock.
    last_told: f64,
}

impl Counter {
    const INTERVAL: f64 = 100.0;

    pub fn new(options: Option<&Object>) -> Result<Self, JsError> {
        Ok(Self {
            observer: Observer::of(options)?,
            levels: 0,
            last_told: Date::now(),
        })
    }

    pub fn count(&mut self) {
        self.levels += 1;
        if let Some(observer) = &self.observer
            && Date::now() - self.last_told >= Self::INTERVAL
        {
            observer.tell(&self.levels);
            self.last_told = Date::now();
        }
    }
}
