//! Writing levels, and their links.

use js_sys::{Array, Object};
use pushpack_core::jobs::share;
use pushpack_format::{Collection, Format, Legend, Writer};
use pushpack_render::Page;
use serde::{Deserialize, Serialize};
use serde_json::{Map, json};
use wasm_bindgen::prelude::*;

use crate::options::Counter;
use crate::{level, options, plain};

#[derive(Default, Deserialize)]
struct Settings {
    symbols: Option<String>,
    with: Option<String>,
}

#[derive(Serialize)]
struct Conversion {
    text: String,
    losses: Option<String>,
    warnings: Vec<String>,
}

/// Writes levels as `pushpack convert` does, closing newline included.
///
/// @throws If the format has no notation for one of them.
#[wasm_bindgen]
pub fn write(
    #[wasm_bindgen(unchecked_param_type = "readonly LevelInput[]")] levels: &Array,
    #[wasm_bindgen(unchecked_param_type = "Format")] format: &str,
) -> Result<String, JsError> {
    Ok(conversion(levels, format.parse()?, None)?.text)
}

/// As `write`, but it takes a legend, and says what the format dropped.
///
/// @throws If the format or the legend has no notation for one of the levels.
#[wasm_bindgen(unchecked_return_type = "Conversion")]
pub fn convert(
    #[wasm_bindgen(unchecked_param_type = "readonly LevelInput[]")] levels: &Array,
    #[wasm_bindgen(unchecked_param_type = "Format")] format: &str,
    #[wasm_bindgen(unchecked_optional_param_type = "WriteOptions")] options: Option<Object>,
) -> Result<JsValue, JsError> {
    Ok(plain::value(&conversion(
        levels,
        format.parse()?,
        options.as_ref(),
    )?))
}

fn conversion(
    levels: &Array,
    format: Format,
    options: Option<&Object>,
) -> Result<Conversion, JsError> {
    let Settings { symbols, with } = options::settings(options)?;
    let with: share::With = with.unwrap_or_default().parse()?;
    let legend = symbols.as_deref().map(str::parse::<Legend>).transpose()?;
    let mut counter = Counter::new(options)?;
    let (levels, collections): (Vec<_>, Vec<_>) = level::all_from_js(levels)?.into_iter().unzip();
    let (header, levels) = Collection::merge(levels.into_iter().zip(&collections));
    let mut writer = Writer::with_collection(Vec::new(), format, header)
        .with_legend(legend)
        .with_page(Page::new(with.solution));
    for level in &levels {
        writer.write(level)?;
        counter.count();
    }
    let warnings = writer.take_warnings().into_iter();
    Ok(Conversion {
        losses: plain::losses(writer.losses()),
        warnings: warnings.map(|warning| warning.message).collect(),
        text: String::from_utf8(writer.finish()?)?,
    })
}

/// What there is to know of each format.
#[wasm_bindgen(unchecked_return_type = "Record<Format, FormatTraits>")]
pub fn formats() -> JsValue {
    let entry = |format: &Format| {
        let traits = json!({
            "extension": format.extension(),
            "takesSymbols": format.takes_legend(),
            "holdsOneLevel": format.holds_one_level(),
            "companions": Vec::from_iter(format.companions().iter().map(|(name, _)| name)),
        });
        (format.name().to_owned(), traits)
    };
    plain::value(&Map::from_iter(Format::ALL.iter().map(entry)))
}

/// The content of a file that other programs expect beside one of this format.
///
/// @throws If the name is not among the format's `companions`.
#[wasm_bindgen(unchecked_return_type = "Uint8Array<ArrayBuffer>")]
pub fn companion(
    #[wasm_bindgen(unchecked_param_type = "Format")] format: &str,
    name: &str,
) -> Result<Vec<u8>, JsError> {
    let companions = format.parse::<Format>()?.companions();
    let found = companions.iter().find(|(known, _)| *known == name);
    let (_, content) = found.ok_or_else(|| JsError::new(&format!("{format} has no {name:?}")))?;
    Ok(content.to_vec())
}

/// The compact code for a link, with the level's title, author, goal and best winning solution.
/// Leave out of the level what the link should not carry.
///
/// @throws If the level is for a variant of Sokoban, or its texts are too long for a code.
#[wasm_bindgen]
pub fn share(
    #[wasm_bindgen(unchecked_param_type = "LevelInput")] level: &JsValue,
) -> Result<String, JsError> {
    let (level, collection) = level::from_js(level)?;
    let mut options = share::Options::default();
    (
        options.with.title,
        options.with.author,
        options.with.solution,
    ) = (true, true, true);
    Ok(share::run(&level, &collection, &options)?.text)
}
