//! The board that the layers of a map make together.

use std::collections::HashMap;
use std::fmt;
use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::read::{GzDecoder, ZlibDecoder};

use super::Fault;
use super::placement::{self, Vector};
use super::tile_map::{Data, Layer, Object, Property, TileMap};
use crate::evidence::{Sample, sense};
use crate::syntax::legend::squares::{cell_named, stack};
use crate::syntax::legend::{OVERLONG, placed};
use crate::{Cell, Fact, Legend, Level, Map, SizeError};

/// The bits of a tile's number that are not flags for flipping and turning it.
const NUMBER_BITS: u32 = 0x0fff_ffff;

/// The most tiles in all layers together, since compressed layers can be far larger than their text.
pub(super) const MAX_TILES: usize = 8 * Map::MAX_SIDE * Map::MAX_SIDE;

/// What one layer puts on one square.
#[derive(Clone, Copy)]
struct Mark {
    x: i32,
    y: i32,
    kind: Kind,
    /// What the name of its layer says that it is.
    layer: Option<Cell>,
}

#[derive(Clone, Copy)]
enum Kind {
    /// A tile's number, or 0 for none.
    Tile(u32),
    /// An object that has no tile, and is known by its class or its name.
    Piece(Cell),
}

/// The marks of all layers, from the bottom up.
struct Marks<'a> {
    map: &'a TileMap,
    legend: Option<&'a Legend>,
    /// The class of each tile that has one.
    classes: HashMap<u32, &'a str>,
    marks: Vec<Mark>,
    /// How many squares the rectangles around objects have had.
    object_area: usize,
    /// The first object that stands for nothing known.
    skipped: Option<String>,
}

impl Marks<'_> {
    /// Adds `layer`, whose group is moved by `offset`.
    fn add_layer(&mut self, layer: &Layer, offset: Vector) -> Result<(), Fault> {
        let offset = (offset.0 + layer.offsetx, offset.1 + layer.offsety);
        for part in std::iter::once(layer).chain(&layer.chunks) {
            self.add_tiles(part, layer, offset)?;
        }
        for object in &layer.objects {
            self.add_object(object, layer, offset)?;
        }
        let mut inner = layer.layers.iter();
        inner.try_for_each(|inner| self.add_layer(inner, offset))
    }

    /// What `tile` is by the legend or by its class.
    fn cell(&self, tile: u32) -> Option<Cell> {
        let given = self
            .legend
            .and_then(|legend| legend.cell(&tile.to_string()));
        given.or_else(|| meaning(self.classes.get(&tile)?, self.legend))
    }

    /// Why the set of `tile` cannot be had, if it cannot.
    fn missing_set(&self, tile: u32) -> Option<Fault> {
        let set = self.map.set_of(tile)?;
        Some(Fault::TileSet(set.source.clone(), set.missing.clone()?))
    }

    fn add_tiles(&mut self, part: &Layer, layer: &Layer, offset: Vector) -> Result<(), Fault> {
        let Some(data) = &part.data else {
            return Ok(());
        };
        let (width, height) = (part.width as usize, part.height as usize);
        if width.max(height) >= OVERLONG {
            return Err(SizeError::MapSide.into());
        }
        let expected = width * height;
        if self.marks.len() + expected > MAX_TILES {
            return Err(Fault::TooManyTiles);
        }
        let decoded;
        let tiles = match data {
            Data::Numbers(tiles) => tiles,
            Data::Base64(text) => {
                decoded = decode(text, layer, expected)?;
                &decoded
            }
        };
        if tiles.len() != expected {
            return Err(Fault::TileCount {
                layer: layer.name.clone(),
                found: tiles.len(),
                width,
                height,
            });
        }
        // Up to half a square only draws a layer askew.
        let whole = |squares: f64| (squares.signum() * (squares.abs() - 0.5).ceil()) as i32;
        let (right, down) = placement::in_squares(self.map, offset);
        let (left, top) = (
            part.x.saturating_add(whole(right)),
            part.y.saturating_add(whole(down)),
        );
        let layer = cell_named(&layer.name);
        self.marks
            .extend(tiles.iter().enumerate().map(|(index, tile)| Mark {
                x: left.saturating_add((index % width) as i32),
                y: top.saturating_add((index / width) as i32),
                kind: Kind::Tile(tile & NUMBER_BITS),
                layer,
            }));
        Ok(())
    }

    fn add_object(&mut self, object: &Object, layer: &Layer, offset: Vector) -> Result<(), Fault> {
        let names = [&object.class, &object.name].map(String::as_str);
        let named = names
            .into_iter()
            .find_map(|name| meaning(name, self.legend));
        let (tile, layer) = (object.gid & NUMBER_BITS, cell_named(&layer.name));
        let name = || names.join(" ").trim().to_owned();
        let kind = match (named, tile, layer) {
            (Some(cell), ..) | (None, 0, Some(cell)) => Kind::Piece(cell),
            (None, 0, None) => {
                self.skipped.get_or_insert_with(name);
                return Ok(());
            }
            (None, tile, _) => Kind::Tile(tile),
        };
        if object.polygon.is_some() {
            return Err(Fault::Polygon(name()));
        }
        // Its set says which of its corners a tile is placed by.
        if let Some(missing) = self.missing_set(tile) {
            return Err(missing);
        }
        let reach = (object.width.abs() + object.height.abs())
            / self.map.tilewidth.min(self.map.tileheight);
        let area = match object.rotation % 90.0 == 0.0 {
            true => {
                object.width * object.height / self.map.tilewidth.min(self.map.tileheight).powi(2)
            }
            false => reach * reach,
        };
        self.object_area = self
            .object_area
            .saturating_add(area.abs().max(reach) as usize);
        if self.object_area.saturating_add(self.marks.len()) > MAX_TILES {
            return Err(Fault::TooManyTiles);
        }
        let spreads = matches!(
            named.or(self.cell(tile)).or(layer),
            Some(Cell::Wall | Cell::Floor)
        );
        let squares = placement::squares(object, self.map.set_of(tile), spreads, offset, self.map)?;
        let mark = |(x, y)| Mark { x, y, kind, layer };
        self.marks.extend(squares.into_iter().map(mark));
        Ok(())
    }
}

fn meaning(name: &str, legend: Option<&Legend>) -> Option<Cell> {
    let given = legend
        .filter(|_| !name.trim().is_empty())
        .and_then(|legend| legend.cell(name));
    given.or_else(|| cell_named(name))
}

/// The tiles in `text`. Of compressed ones, one more than `expected` is unpacked at most.
fn decode(text: &str, layer: &Layer, expected: usize) -> Result<Vec<u32>, Fault> {
    let damaged = || Fault::Damaged(layer.name.clone());
    let packed = STANDARD
        .decode(text.split_whitespace().collect::<String>())
        .map_err(|_| damaged())?;
    let source: Box<dyn Read> = match layer.compression.as_str() {
        "" => Box::new(packed.as_slice()),
        "gzip" => Box::new(GzDecoder::new(packed.as_slice())),
        "zlib" => Box::new(ZlibDecoder::new(packed.as_slice())),
        other => return Err(Fault::Compression(other.into())),
    };
    let mut bytes = Vec::new();
    let most = (expected + 1) * size_of::<u32>();
    source
        .take(most as u64)
        .read_to_end(&mut bytes)
        .map_err(|_| damaged())?;
    Ok(bytes
        .as_chunks()
        .0
        .iter()
        .copied()
        .map(u32::from_le_bytes)
        .collect())
}

/// The rectangle around some marks.
struct Bounds {
    left: i32,
    top: i32,
    width: usize,
    height: usize,
}

impl Bounds {
    fn new(marks: &[Mark]) -> Result<Self, SizeError> {
        let span = |axis: fn(&Mark) -> i32| {
            let least = marks.iter().map(axis).min().ok_or(SizeError::Empty)?;
            let most = marks.iter().map(axis).max().unwrap_or(least);
            let length = (most.abs_diff(least) as usize).saturating_add(1);
            (length < OVERLONG)
                .then_some((least, length))
                .ok_or(SizeError::MapSide)
        };
        let ((left, width), (top, height)) = (span(|mark| mark.x)?, span(|mark| mark.y)?);
        Ok(Self {
            left,
            top,
            width,
            height,
        })
    }

    fn index(&self, mark: &Mark) -> usize {
        (mark.y - self.top) as usize * self.width + (mark.x - self.left) as usize
    }
}

/// The level, and the name of an object that was left out, if one was.
pub(super) fn level(
    map: &TileMap,
    legend: Option<&Legend>,
) -> Result<(Level, Option<String>), Fault> {
    if matches!(map.orientation.as_str(), "hexagonal" | "staggered") {
        return Err(Fault::Orientation(map.orientation.clone()));
    }
    let classes = map.tilesets.iter().flat_map(|set| {
        let tiles = set.tiles.items().iter();
        tiles.map(|tile| (set.firstgid.saturating_add(tile.id), tile.class.as_str()))
    });
    let mut all = Marks {
        map,
        legend,
        classes: classes.collect(),
        marks: Vec::new(),
        object_area: 0,
        skipped: None,
    };
    for layer in &map.layers {
        all.add_layer(layer, (0.0, 0.0))?;
    }
    let mut level = Level::new(all.stack()?);
    let properties = map.properties.items();
    let has = |name: &str| properties.iter().any(|it| it.name == name);
    for Property { name, value } in properties {
        let text = value.as_str().map_or_else(|| value.to_string(), Into::into);
        match (name.to_ascii_lowercase().as_str(), value.as_str()) {
            ("title" | "name", Some(text)) if level.title.is_none() => {
                level.title = Some(text.into())
            }
            ("author", Some(text)) => level.author = Some(text.into()),
            _ if let Some(fact) = Fact::in_field(name, &text, has) => level.set_fact(&fact),
            _ => _ = level.extra.insert(name, &value.to_string()),
        }
    }
    Ok((level, all.skipped))
}

impl Marks<'_> {
    /// The board. A tile that nothing else explains is what its layer is called, if that makes sense.
    fn stack(&mut self) -> Result<Map, Fault> {
        let empty = self.legend.and_then(|legend| legend.cell("0"));
        let empty = empty.unwrap_or(Cell::Floor);
        if empty == Cell::Floor {
            self.marks
                .retain(|mark| !matches!(mark.kind, Kind::Tile(0)));
        }
        let bounds = Bounds::new(&self.marks)?;
        let mut known = HashMap::new();
        let mut cells = vec![None; bounds.width * bounds.height];
        // The first tile that is known only by its layer.
        let mut doubt = None;
        for mark @ &Mark { x, y, .. } in &self.marks {
            let cell = match mark.kind {
                Kind::Tile(0) => continue,
                Kind::Piece(cell) => cell,
                Kind::Tile(tile) => match *known.entry(tile).or_insert_with(|| self.cell(tile)) {
                    Some(cell) => cell,
                    None => {
                        doubt.get_or_insert((tile, x, y));
                        mark.layer
                            .ok_or_else(|| self.unknown((tile, x, y), &bounds))?
                    }
                },
            };
            let square: &mut Option<Cell> = &mut cells[bounds.index(mark)];
            let fault =
                || doubt.map_or(Fault::Overlap { x, y }, |tile| self.unknown(tile, &bounds));
            *square = Some(stack(square.unwrap_or(Cell::Floor), cell).ok_or_else(fault)?);
        }
        let cells = Vec::from_iter(cells.into_iter().map(|cell| cell.unwrap_or(empty)));
        let map = match self.legend {
            Some(legend) => legend.map_of_cells(bounds.width, cells)?,
            None => Map::new(bounds.width, cells)?,
        };
        match doubt.filter(|_| !sense::is_sound(&map)) {
            Some(tile) => Err(self.unknown(tile, &bounds)),
            None => Ok(map),
        }
    }

    /// The error for a tile that has no meaning, with the tiles as they are seen from above.
    fn unknown(&self, (tile, x, y): (u32, i32, i32), bounds: &Bounds) -> Fault {
        if self.legend.is_some() {
            return Fault::Tile { tile, x, y };
        }
        let mut seen = vec![Kind::Tile(0); bounds.width * bounds.height];
        for mark in &self.marks {
            seen[bounds.index(mark)] = mark.kind;
        }
        let sample = Sample::of_numbers(bounds.width, &seen);
        Fault::Unknown(sample, self.missing_set(tile).map(Box::new))
    }
}

/// As a symbol of a legend.
impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Tile(0) => Ok(()),
            Self::Tile(tile) => tile.fmt(f),
            Self::Piece(cell) => f.write_str(placed(cell)),
        }
    }
}
