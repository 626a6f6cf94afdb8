//! Writing a map of one layer, with our tile set in it. The class of each tile is its role.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::IMAGE;
use crate::formats::spec::{self, Printed, Writing};
use crate::formats::xml::write::Escaped;
use crate::syntax::json::write_json;
use crate::syntax::legend::role_name;
use crate::syntax::legend::squares::inside;
use crate::{Board, Cell, Fact, Level, Map};

const TILE_SET: &str = "pushpack";

/// The side of a tile in the picture, in pixels.
const SIDE: usize = 48;

const TILES: usize = Cell::ALL.len();

/// The version of Tiled's formats that these files follow.
const VERSION: &str = "1.10";

/// The release of the editor that has that version. Some libraries refuse a map that names none.
const EDITOR: &str = "1.10.0";

pub(super) enum Printer {
    Json,
    Xml,
}

impl spec::Printer for Printer {
    fn print(&mut self, level: &Level, _: &mut Writing, out: &mut Vec<u8>) -> Printed {
        let Board::Sokoban(map) = &level.board else {
            unreachable!("the format holds no tiles");
        };
        let texts = [("title", &level.title), ("author", &level.author)];
        let texts =
            (texts.iter()).filter_map(|(name, text)| Some((*name, text.as_deref()?.into())));
        let facts = level.facts().into_iter().map(|fact| match fact {
            // Tiled has no type for a list.
            Fact::DeadSquares(_) => (fact.name(), fact.text().into()),
            _ => (fact.name(), json!(fact)),
        });
        let properties = Vec::from_iter(texts.chain(facts));
        match self {
            Self::Json => Ok(print_json(map, &properties, out)?),
            Self::Xml => Ok(print_xml(map, &properties, out)?),
        }
    }
}

/// The type of a property that has `value`.
fn type_of(value: &Value) -> &'static str {
    match value {
        Value::Number(number) if number.is_f64() => "float",
        Value::Number(_) => "int",
        _ => "string",
    }
}

/// The number of each square's tile. There is none on floor outside the walls.
fn tiles(map: &Map) -> Vec<u8> {
    let squares = map.cells().iter().zip(inside(map.width(), map.cells()));
    let tile = |(&cell, is_inside)| {
        if is_inside || cell != Cell::Floor {
            cell as u8 + 1
        } else {
            0
        }
    };
    squares.map(tile).collect()
}

fn print_json(map: &Map, properties: &[(&str, Value)], out: &mut Vec<u8>) -> io::Result<()> {
    let (width, height) = (map.width(), map.height());
    let property = |(name, value): &(&str, Value)| json!({"name": name, "type": type_of(value), "value": value});
    let tile = |cell| json!({"id": cell as u8, "type": role_name(cell)});
    let document = json!({
        "type": "map", "version": VERSION, "tiledversion": EDITOR,
        "orientation": "orthogonal", "renderorder": "right-down", "infinite": false,
        "width": width, "height": height, "tilewidth": SIDE, "tileheight": SIDE,
        "nextlayerid": 2, "nextobjectid": 1,
        "properties": Vec::from_iter(properties.iter().map(property)),
        "layers": [{
            "type": "tilelayer", "id": 1, "name": "board", "opacity": 1, "visible": true,
            "x": 0, "y": 0, "width": width, "height": height, "data": tiles(map),
        }],
        "tilesets": [{
            "firstgid": 1, "name": TILE_SET, "tilecount": TILES, "columns": TILES,
            "tilewidth": SIDE, "tileheight": SIDE, "margin": 0, "spacing": 0,
            "image": IMAGE, "imagewidth": TILES * SIDE, "imageheight": SIDE,
            "tiles": Cell::ALL.map(tile),
        }],
    });
    write_json(&mut *out, &document)?;
    writeln!(out)
}

fn print_xml(map: &Map, properties: &[(&str, Value)], out: &mut Vec<u8>) -> io::Result<()> {
    let size = format!(r#"width="{}" height="{}""#, map.width(), map.height());
    let tile_size = format!(r#"tilewidth="{SIDE}" tileheight="{SIDE}""#);
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    write!(
        out,
        r#"<map version="{VERSION}" tiledversion="{EDITOR}" orientation="orthogonal" infinite="0" "#
    )?;
    writeln!(
        out,
        r#"renderorder="right-down" {size} {tile_size} nextlayerid="2" nextobjectid="1">"#
    )?;
    if !properties.is_empty() {
        writeln!(out, " <properties>")?;
        for (name, value) in properties {
            write!(out, r#"  <property name="{name}" "#)?;
            match value {
                Value::String(text) => writeln!(out, r#"value="{}"/>"#, Escaped(text))?,
                _ => writeln!(out, r#"type="{}" value="{value}"/>"#, type_of(value))?,
            }
        }
        writeln!(out, " </properties>")?;
    }
    write!(
        out,
        r#" <tileset firstgid="1" name="{TILE_SET}" {tile_size} "#
    )?;
    writeln!(out, r#"tilecount="{TILES}" columns="{TILES}">"#)?;
    writeln!(
        out,
        r#"  <image source="{IMAGE}" width="{}" height="{SIDE}"/>"#,
        TILES * SIDE
    )?;
    for cell in Cell::ALL {
        writeln!(
            out,
            r#"  <tile id="{}" type="{}"/>"#,
            cell as u8,
            role_name(cell)
        )?;
    }
    writeln!(out, " </tileset>")?;
    writeln!(out, r#" <layer id="1" name="board" {size}>"#)?;
    write!(out, r#"  <data encoding="csv">"#)?;
    for (index, tile) in tiles(map).into_iter().enumerate() {
        let comma = if index == 0 { "" } else { "," };
        let line_end = if index % map.width() == 0 { "\n" } else { "" };
        write!(out, "{comma}{line_end}{tile}")?;
    }
    writeln!(out, "\n</data>\n </layer>\n</map>")
}
