//! Drawing and turning boards. A canvas crosses to JavaScript as its rows.

use js_sys::{Array, Object, Reflect};
use pushpack_core::play;
use pushpack_format::{Brush, Canvas, Cell, Collection, Level, Point, SizeError, Transform};
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::state::Square;
use crate::{level, options, plain};

#[derive(Deserialize)]
#[serde(remote = "Brush", rename_all = "lowercase")]
enum BrushName {
    Wall,
    Floor,
    Goal,
    Box,
    Player,
}

/// A brush on a square.
#[derive(Deserialize)]
struct Dab {
    #[serde(with = "BrushName")]
    brush: Brush,
    x: usize,
    y: usize,
}

impl Dab {
    fn square(&self) -> Point {
        Point::new(self.x, self.y)
    }
}

#[derive(Deserialize)]
struct Area {
    x: u16,
    y: u16,
    width: usize,
    height: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Line {
    Row,
    Column,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
struct Turn {
    rotate: usize,
    mirror: bool,
}

impl Turn {
    fn transform(self) -> Result<Transform, JsError> {
        match self.rotate {
            0 | 90 | 180 | 270 => Ok(Transform::new(self.rotate / 90, self.mirror)),
            _ => Err(JsError::new("`rotate` is 0, 90, 180 or 270")),
        }
    }
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Edit {
    Paint(Dab),
    Remove(Dab),
    Flood(Dab),
    Fill {
        #[serde(with = "BrushName")]
        brush: Brush,
        area: Area,
    },
    Extract {
        area: Area,
    },
    Paste {
        piece: Vec<String>,
        x: usize,
        y: usize,
    },
    Insert {
        line: Line,
        at: usize,
    },
    Delete {
        line: Line,
        at: usize,
    },
    Grow {
        by: u16,
    },
    Crop,
    Turn(Turn),
}

impl Edit {
    fn apply(self, canvas: &mut Canvas) -> Result<(), JsError> {
        match self {
            Self::Paint(dab) => canvas.paint(dab.brush, [dab.square()]),
            Self::Remove(dab) => canvas.remove(dab.brush, dab.square()),
            Self::Flood(dab) => canvas.paint(dab.brush, canvas.region(dab.square())),
            Self::Fill { brush, area } => {
                let rows = (usize::from(area.y)..canvas.height()).take(area.height);
                let columns = (usize::from(area.x)..canvas.width()).take(area.width);
                let squares = rows.flat_map(|y| columns.clone().map(move |x| Point::new(x, y)));
                canvas.paint(brush, squares);
            }
            Self::Extract { area } => {
                let shift = (-(area.x as isize), -(area.y as isize));
                *canvas = canvas.resized(area.width, area.height, shift)?;
            }
            Self::Paste { piece, x, y } => canvas.paste(&from_rows(&piece)?, Point::new(x, y))?,
            Self::Insert { line, at } => match line {
                Line::Row => canvas.insert_row(at)?,
                Line::Column => canvas.insert_column(at)?,
            },
            Self::Delete { line, at } => match line {
                Line::Row => canvas.delete_row(at)?,
                Line::Column => canvas.delete_column(at)?,
            },
            Self::Grow { by } => {
                let (both, shift) = (2 * usize::from(by), by as isize);
                let (width, height) = (canvas.width() + both, canvas.height() + both);
                *canvas = canvas.resized(width, height, (shift, shift))?;
            }
            Self::Crop => *canvas = Canvas::from(&canvas.crop()?.0),
            Self::Turn(turn) => *canvas = turn.transform()?.canvas(canvas),
        }
        Ok(())
    }
}

pub(crate) fn from_js(value: &JsValue) -> Result<Canvas, JsError> {
    from_rows(&plain::data::<Vec<String>>(value, "the canvas")?)
}

/// Short rows are filled with floor.
fn from_rows(rows: &[String]) -> Result<Canvas, JsError> {
    let width = rows.iter().map(|row| row.chars().count()).max();
    let mut canvas = Canvas::new(width.unwrap_or(0), rows.len())?;
    for (y, row) in rows.iter().enumerate() {
        for (x, symbol) in row.chars().enumerate() {
            let cell = Cell::ALL.into_iter().find(|cell| cell.symbol() == symbol);
            let unknown = || JsError::new(&format!("row {} has an unknown {symbol:?}", y + 1));
            canvas.set(Point::new(x, y), cell.ok_or_else(unknown)?);
        }
    }
    Ok(canvas)
}

/// The canvas after the edits, with every row at full width. A level's `map` is a canvas too.
///
/// @throws If a side would be 0 or over 1,024 squares, or a blank canvas is cropped.
#[wasm_bindgen(js_name = editCanvas, unchecked_return_type = "Canvas")]
pub fn edit_canvas(
    #[wasm_bindgen(unchecked_param_type = "Canvas")] canvas: &JsValue,
    #[wasm_bindgen(unchecked_param_type = "readonly Edit[]")] edits: &Array,
) -> Result<JsValue, JsError> {
    let mut canvas = from_js(canvas)?;
    for edit in plain::data::<Vec<Edit>>(edits, "an edit")? {
        edit.apply(&mut canvas)?;
    }
    let row = |cells: &[Cell]| String::from_iter(cells.iter().map(|cell| cell.symbol()));
    Ok(plain::value(&Vec::from_iter(canvas.rows().map(row))))
}

/// The level that is drawn on a canvas, and the square of the canvas at its top left; or `null`
/// if the canvas is blank.
#[wasm_bindgen(
    js_name = canvasLevel,
    unchecked_return_type = "{ level: SokobanLevel; origin: Point } | null"
)]
pub fn canvas_level(
    #[wasm_bindgen(unchecked_param_type = "Canvas")] canvas: &JsValue,
) -> Result<JsValue, JsError> {
    let (map, origin) = match from_js(canvas)?.crop() {
        Err(SizeError::Empty) => return Ok(JsValue::NULL),
        cropped => cropped?,
    };
    let drawn = plain::value(&json!({ "origin": Square::from(origin) }));
    let level = level::to_js(&Level::new(map), &Collection::default())?;
    Reflect::set(&drawn, &"level".into(), &level).expect("it is an object");
    Ok(drawn)
}

/// The level turned clockwise and then mirrored, with its goal and solutions turned to fit.
/// Stored moves that cannot be read are left out.
///
/// @throws If the level is for a variant of Sokoban.
#[wasm_bindgen(unchecked_return_type = "Level")]
pub fn turn(
    #[wasm_bindgen(unchecked_param_type = "LevelInput")] level: &JsValue,
    #[wasm_bindgen(unchecked_param_type = "Turn")] how: &Object,
) -> Result<JsValue, JsError> {
    let (level, collection) = level::from_js(level)?;
    let transform = options::settings::<Turn>(Some(how))?.transform()?;
    level::to_js(
        &play::turn(&level, &collection, transform)?.level,
        &collection,
    )
}
