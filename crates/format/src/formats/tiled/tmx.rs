//! Reading Tiled's XML into the shape that its JSON has.

use std::str::FromStr;

use quick_xml::events::{BytesStart, Event};

use super::Fault;
use super::tile_map::{Data, Layer, Object, Property, Tile, TileMap, TileSet};
use crate::error::Cause;
use crate::formats::xml::markup::{attribute, bad, malformed, resolve_or_keep};
use crate::{MAX_DEPTH, ParseError};

/// The layers are kept in one list, each moved as far as the groups around it are.
#[derive(Default)]
struct Document {
    map: TileMap,
    /// The names of the open elements.
    open: Vec<String>,
    /// The name of the outermost element.
    root: &'static str,
    /// How far each open group is moved.
    offsets: Vec<(f64, f64)>,
    /// The encoding of the open `<data>`.
    encoding: String,
    /// The text of the innermost element.
    text: String,
}

fn text(tag: &BytesStart<'_>, key: &str) -> Result<String, Cause> {
    Ok(attribute(tag, key)?.unwrap_or_default())
}

fn number<T: FromStr + Default>(tag: &BytesStart<'_>, key: &'static str) -> Result<T, Cause> {
    match attribute(tag, key)? {
        Some(value) => value.parse().map_err(|_| Fault::Attribute(key).into()),
        None => Ok(T::default()),
    }
}

/// Tiled 1.9 alone calls it `class`.
fn class(tag: &BytesStart<'_>) -> Result<String, Cause> {
    attribute(tag, "type")?.map_or_else(|| text(tag, "class"), Ok)
}

fn area(tag: &BytesStart<'_>) -> Result<Layer, Cause> {
    Ok(Layer {
        name: text(tag, "name")?,
        x: number(tag, "x")?,
        y: number(tag, "y")?,
        width: number(tag, "width")?,
        height: number(tag, "height")?,
        offsetx: number(tag, "offsetx")?,
        offsety: number(tag, "offsety")?,
        ..Layer::default()
    })
}

/// The first element `root` in `xml`, as a map, and its length.
pub(super) fn parse(xml: &str, root: &'static str) -> Result<Option<(TileMap, usize)>, ParseError> {
    let mut reader = quick_xml::Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    let mut document = Document {
        root,
        ..Document::default()
    };
    loop {
        let start = reader.buffer_position() as usize;
        let taken = match reader
            .read_event()
            .map_err(|error| malformed(&error).at(start))?
        {
            Event::Start(tag) => document.open(&tag),
            Event::End(_) if document.open.len() == 1 => {
                return Ok(Some((document.map, reader.buffer_position() as usize)));
            }
            Event::End(_) => document.close(),
            Event::Text(text) => {
                document.text.push_str(&text);
                continue;
            }
            Event::CData(text) => {
                document.text.push_str(&text);
                continue;
            }
            Event::GeneralRef(entity) => {
                document.text += &resolve_or_keep(&entity);
                continue;
            }
            Event::Eof if document.open.is_empty() => return Ok(None),
            Event::Eof => Err(bad("the file ends before </map>".into())),
            _ => Ok(()),
        };
        taken.map_err(|cause| cause.at(start))?;
    }
}

impl Document {
    /// The layer or the chunk that tiles are being read for.
    fn part(&mut self) -> Option<&mut Layer> {
        let layer = self.map.layers.last_mut()?;
        match layer.chunks.is_empty() {
            true => Some(layer),
            false => layer.chunks.last_mut(),
        }
    }

    fn open(&mut self, tag: &BytesStart<'_>) -> Result<(), Cause> {
        if self.open.len() == MAX_DEPTH {
            return Err(Cause::Depth("XML elements"));
        }
        let name = tag.local_name();
        let name: &str = name.as_ref();
        // A tile set may draw shapes of its own on its tiles.
        let is_drawn = !self.open.iter().any(|outer| outer == "tileset");
        let map = &mut self.map;
        match (self.open.last().map_or("", String::as_str), name) {
            ("", _) if name != self.root => return Err(Cause::NotA("a Tiled map")),
            ("", "map") => {
                map.orientation = text(tag, "orientation")?;
                (map.tilewidth, map.tileheight) =
                    (number(tag, "tilewidth")?, number(tag, "tileheight")?);
            }
            ("properties", "property") if self.open.len() == 2 => map.properties.push(Property {
                name: text(tag, "name")?,
                value: text(tag, "value")?.into(),
            }),
            ("" | "map", "tileset") => map.tilesets.push(TileSet {
                firstgid: number(tag, "firstgid")?,
                source: text(tag, "source")?,
                tilewidth: number(tag, "tilewidth")?,
                tileheight: number(tag, "tileheight")?,
                objectalignment: text(tag, "objectalignment")?,
                ..TileSet::default()
            }),
            ("tileset", "tile") if let Some(set) = map.tilesets.last_mut() => {
                set.tiles.push(Tile {
                    id: number(tag, "id")?,
                    class: class(tag)?,
                });
            }
            (_, "layer" | "objectgroup") if is_drawn => {
                let mut layer = area(tag)?;
                for (x, y) in &self.offsets {
                    (layer.offsetx, layer.offsety) = (layer.offsetx + x, layer.offsety + y);
                }
                map.layers.push(layer);
            }
            (_, "group") => (self.offsets).push((number(tag, "offsetx")?, number(tag, "offsety")?)),
            ("object", "polygon" | "polyline")
                if is_drawn
                    && let Some(object) =
                        map.layers.last_mut().and_then(|l| l.objects.last_mut()) =>
            {
                object.polygon = Some(serde::de::IgnoredAny);
            }
            ("objectgroup", "object") if is_drawn && let Some(layer) = map.layers.last_mut() => {
                layer.objects.push(Object {
                    gid: number(tag, "gid")?,
                    name: text(tag, "name")?,
                    class: class(tag)?,
                    x: number(tag, "x")?,
                    y: number(tag, "y")?,
                    width: number(tag, "width")?,
                    height: number(tag, "height")?,
                    rotation: number(tag, "rotation")?,
                    polygon: None,
                })
            }
            ("layer", "data") if let Some(layer) = map.layers.last_mut() => {
                (self.encoding, layer.compression) =
                    (text(tag, "encoding")?, text(tag, "compression")?);
            }
            ("data", "chunk") if let Some(layer) = map.layers.last_mut() => {
                layer.chunks.push(area(tag)?)
            }
            ("data" | "chunk", "tile") => {
                let data = self
                    .part()
                    .map(|part| part.data.get_or_insert(Data::Numbers(Vec::new())));
                if let Some(Data::Numbers(tiles)) = data {
                    tiles.push(number(tag, "gid")?);
                }
            }
            _ => {}
        }
        self.open.push(name.to_owned());
        self.text.clear();
        Ok(())
    }

    fn close(&mut self) -> Result<(), Cause> {
        let text = std::mem::take(&mut self.text);
        match self.open.pop().as_deref() {
            Some("group") => {
                self.offsets.pop();
                return Ok(());
            }
            _ if text.trim().is_empty() => return Ok(()),
            // A value of several lines is the element's text.
            Some("property")
                if self.open.len() == 2
                    && let Some(last) = self.map.properties.last_mut() =>
            {
                last.value = text.into();
                return Ok(());
            }
            Some("data" | "chunk") => {}
            _ => return Ok(()),
        }
        let data = match self.encoding.as_str() {
            "base64" => Data::Base64(text),
            _ => {
                let fields = text
                    .split(|c: char| c == ',' || c.is_whitespace())
                    .filter(|field| !field.is_empty());
                Data::Numbers(
                    fields
                        .map(str::parse)
                        .collect::<Result<_, _>>()
                        .map_err(|_| Fault::Csv)?,
                )
            }
        };
        if let Some(part) = self.part() {
            part.data = Some(data);
        }
        Ok(())
    }
}
