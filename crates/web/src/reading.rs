//! Reading whole inputs.

use js_sys::{Array, Object, Reflect, Uint8Array};
use pushpack_core::play::Puzzle;
use pushpack_format::{Collection, Encoding, Entry, Legend, Place, Reader};
use serde::{Deserialize, Serialize};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::advice::Advice;
use crate::options::Counter;
use crate::{level, options, plain};

#[derive(Default, Deserialize)]
struct Settings {
    encoding: Option<String>,
    symbols: Option<String>,
}

impl Settings {
    fn reader<'a>(&self, bytes: &'a [u8]) -> Result<Reader<&'a [u8]>, JsError> {
        let known = |label: &String| {
            Encoding::for_label_no_replacement(label.as_bytes())
                .ok_or_else(|| JsError::new(&format!("no encoding is called {label:?}")))
        };
        Ok(Reader::new(bytes).with_encoding(self.encoding.as_ref().map(known).transpose()?))
    }
}

/// Reads levels, codes or links in any format, and lists what is wrong with them. A bad level
/// never stops the others.
///
/// @throws If the encoding or the legend is unknown.
#[wasm_bindgen(unchecked_return_type = "Reading")]
pub fn read(
    #[wasm_bindgen(unchecked_param_type = "string | Uint8Array")] input: &JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "ReadOptions")] options: Option<Object>,
) -> Result<JsValue, JsError> {
    let settings: Settings = options::settings(options.as_ref())?;
    let legend = settings
        .symbols
        .as_deref()
        .map(str::parse::<Legend>)
        .transpose()?;
    let counter = Counter::new(options.as_ref())?;
    if let Some(text) = input.as_string() {
        return gather(Reader::from_text(&text).with_legend(legend), counter);
    }
    let bytes = input.dyn_ref::<Uint8Array>().map(Uint8Array::to_vec);
    let bytes = bytes.ok_or_else(|| JsError::new("the input is a string or a Uint8Array"))?;
    let reader = settings.reader(&bytes)?;
    gather(reader.with_legend(legend), counter)
}

/// The text that `read` sees in these bytes, to show or to mend.
///
/// @throws If the encoding is unknown, or there are over 64 MiB.
#[wasm_bindgen]
pub fn decode(
    bytes: &[u8],
    #[wasm_bindgen(unchecked_optional_param_type = "ReadOptions")] options: Option<Object>,
) -> Result<String, JsError> {
    let settings: Settings = options::settings(options.as_ref())?;
    Ok(settings.reader(bytes)?.into_text()?)
}

/// The names that stand for a whole legend in the option `symbols`.
#[wasm_bindgen]
pub fn legends() -> Vec<String> {
    Legend::presets().map(String::from).collect()
}

fn gather(mut reader: Reader<&[u8]>, mut counter: Counter) -> Result<JsValue, JsError> {
    let levels = Array::new();
    let (mut numbers, mut problems, mut warnings) = (Vec::new(), Vec::new(), Vec::new());
    let mut is_binary = false;
    while let Some(found) = reader.next() {
        match found {
            Ok(entry) => {
                problems.extend(faults(&entry, reader.collection()));
                levels.push(&level::to_js(&entry.level, reader.collection())?);
                numbers.push(entry.number);
                counter.count();
            }
            Err(error) => {
                is_binary |= error.is_binary();
                problems.push(Problem::new(error.level(), error.place(), error.reason()));
            }
        }
        warnings.extend(reader.take_warnings());
    }
    warnings.extend(reader.take_warnings());
    let warnings = warnings.into_iter().map(|warning| match &warning.place {
        Some(place) => json!(Problem::new(warning.level, place, warning.message)),
        None => {
            let Advice { message, symbols } = Advice::from(warning.message);
            json!({ "message": message, "symbols": symbols, "level": warning.level })
        }
    });
    let reading = plain::value(&json!({
        "numbers": numbers,
        "problems": problems,
        "warnings": Vec::from_iter(warnings),
        "skipped": plain::losses(reader.losses()),
        "undecodable": is_binary || reader.met_undecodable(),
    }));
    Reflect::set(&reading, &"levels".into(), &levels).expect("the reading is an object");
    Ok(reading)
}

/// What makes a level unplayable.
fn faults(entry: &Entry, collection: &Collection) -> Vec<Problem> {
    let Err(faults) = Puzzle::from_level(&entry.level, collection, None) else {
        return Vec::new();
    };
    let problems = faults.iter().map(|fault| {
        let (source, point) = (&entry.source, fault.point());
        let place = point.map_or_else(|| source.start(), |point| source.locate(point));
        Problem::new(Some(entry.number), &place, fault.to_string())
    });
    problems.collect()
}

#[derive(Serialize)]
struct Problem {
    #[serde(flatten)]
    advice: Advice,
    level: Option<usize>,
    line: usize,
    column: usize,
    excerpt: [String; 2],
}

impl Problem {
    fn new(level: Option<usize>, place: &Place, message: String) -> Self {
        Self {
            advice: message.into(),
            level,
            line: place.line,
            column: place.column,
            excerpt: <[&str; 2]>::from(place.excerpt.split_at(place.caret)).map(String::from),
        }
    }
}
