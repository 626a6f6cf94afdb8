//! Reading and writing whole inputs.

use js_sys::{Array, Object, Reflect, Uint8Array};
use pushpack_core::{Point, sokoban, tiles};
use pushpack_format::{
    Board, Collection, Encoding, Entry, Format, Place, ReadOptions, Reader, Writer,
};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::{level, plain};

/// Reads levels, codes or links in any format, and lists what is wrong with them. A bad level
/// never stops the others.
///
/// @throws If the encoding is unknown.
#[wasm_bindgen(unchecked_return_type = "Reading")]
pub fn read(
    #[wasm_bindgen(unchecked_param_type = "string | Uint8Array")] input: &JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "ReadOptions")] options: Option<Object>,
) -> Result<JsValue, JsError> {
    if let Some(text) = input.as_string() {
        return gather(Reader::from_text(&text));
    }
    let bytes = input.dyn_ref::<Uint8Array>();
    let bytes = bytes.ok_or_else(|| JsError::new("the input is a string or a Uint8Array"))?;
    let mut settings = ReadOptions::default();
    if let Some(label) = plain::option(options.as_ref(), "encoding") {
        let label = label.as_string().unwrap_or_default();
        let unknown = || JsError::new(&format!("no encoding is called {label:?}"));
        let encoding = Encoding::for_label_no_replacement(label.as_bytes());
        settings.encoding = Some(encoding.ok_or_else(unknown)?);
    }
    gather(Reader::with_options(&bytes.to_vec(), settings))
}

fn gather(mut reader: Reader<&[u8]>) -> Result<JsValue, JsError> {
    let levels = Array::new();
    let mut problems = Vec::new();
    while let Some(found) = reader.next() {
        match found {
            Ok(entry) => {
                problems.extend(faults(&entry, reader.collection()));
                levels.push(&level::to_js(&entry.level, reader.collection())?);
            }
            Err(error) => problems.push(problem(error.level(), error.place(), &error.reason())),
        }
    }
    let undecodable = reader.met_undecodable();
    let reading = plain::value(&json!({ "problems": problems, "undecodable": undecodable }));
    Reflect::set(&reading, &"levels".into(), &levels).expect("the reading is an object");
    Ok(reading)
}

/// What makes a level unplayable.
fn faults(entry: &Entry, collection: &Collection) -> Vec<Value> {
    let at = |point: Option<Point>, message: String| {
        let place = point.map_or_else(|| entry.source.start(), |point| entry.source.locate(point));
        problem(Some(entry.number), &place, &message)
    };
    if let Some(variant) = entry.level.variant(collection) {
        return vec![at(None, not_sokoban(variant))];
    }
    let faults = match &entry.level.board {
        Board::Sokoban(map) => sokoban::Puzzle::new(map)
            .err()
            .map(|faults| Vec::from_iter(faults.iter().map(|f| at(f.point(), f.to_string())))),
        Board::Tiles(board) => tiles::Puzzle::new(board, &tiles::Goal::BlankLast)
            .err()
            .map(|faults| Vec::from_iter(faults.iter().map(|f| at(f.point(), f.to_string())))),
    };
    faults.unwrap_or_default()
}

pub(crate) fn not_sokoban(variant: &str) -> String {
    format!("this level is for {variant}, not plain Sokoban")
}

fn problem(level: Option<usize>, place: &Place, message: &str) -> Value {
    json!({
        "message": message,
        "level": level,
        "line": place.line,
        "column": place.column,
        "excerpt": place.excerpt.split_at(place.caret),
    })
}

/// Writes levels as `pushpack convert` does, closing newline included.
///
/// @throws If the format has no notation for one of them.
#[wasm_bindgen]
pub fn write(
    #[wasm_bindgen(unchecked_param_type = "readonly LevelInput[]")] levels: &Array,
    #[wasm_bindgen(unchecked_param_type = "Format")] format: &str,
) -> Result<String, JsError> {
    let format: Format = format.parse()?;
    let levels = levels.iter().map(|value| level::from_js(&value));
    let levels = levels.collect::<Result<Vec<_>, _>>()?;
    let header = match levels.as_slice() {
        [(_, first), rest @ ..] if rest.iter().all(|(_, other)| other == first) => first.clone(),
        _ => Collection::default(),
    };
    let mut writer = Writer::with_collection(Vec::new(), format, header.clone());
    for (mut level, collection) in levels {
        if collection != header {
            // Levels from several files keep their credit, and the note that marks a variant.
            if level.variant(&collection).is_some() {
                level.notes.extend(collection.notes);
            }
            level.author = level.author.or(collection.author);
        }
        writer.write(&level)?;
    }
    Ok(String::from_utf8(writer.finish()?)?)
}
