//! The board that the layers of a map make together.

use std::collections::HashMap;
use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::read::{GzDecoder, ZlibDecoder};

use super::Fault;
use super::tile_map::{Data, Layer, Object, Property, TileMap};
use crate::syntax::legend::squares::{cell_named, stack};
use crate::syntax::legend::{Guess, OVERLONG, Token};
use crate::{Cell, Legend, Level, Map, SizeError};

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
    marks: Vec<Mark>,
    /// The first object that stands for nothing known.
    skipped: Option<String>,
}

impl Marks<'_> {
    fn add_layer(&mut self, layer: &Layer) -> Result<(), Fault> {
        for part in std::iter::once(layer).chain(&layer.chunks) {
            self.add_tiles(part, layer)?;
        }
        layer
            .objects
            .iter()
            .for_each(|object| self.add_object(object));
        layer
            .layers
            .iter()
            .try_for_each(|inner| self.add_layer(inner))
    }

    fn add_tiles(&mut self, part: &Layer, layer: &Layer) -> Result<(), Fault> {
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
        self.marks
            .extend(tiles.iter().enumerate().map(|(index, tile)| Mark {
                x: part.x.saturating_add((index % width) as i32),
                y: part.y.saturating_add((index / width) as i32),
                kind: Kind::Tile(tile & NUMBER_BITS),
            }));
        Ok(())
    }

    fn add_object(&mut self, object: &Object) {
        let names = [&object.class, &object.name].map(String::as_str);
        let named = names
            .into_iter()
            .find_map(|name| meaning(name, self.legend));
        let kind = match (named, object.gid & NUMBER_BITS) {
            (Some(cell), _) => Kind::Piece(cell),
            (None, 0) => {
                self.skipped
                    .get_or_insert_with(|| names.join(" ").trim().into());
                return;
            }
            (None, tile) => Kind::Tile(tile),
        };
        // An object with a tile is placed by its bottom left corner, and any other by its top left.
        let rise = if object.gid == 0 {
            object.height
        } else {
            -object.height
        };
        let (tile_width, tile_height) = (self.map.tilewidth, self.map.tileheight);
        // Isometric maps measure both axes in tile heights.
        let across = if self.map.orientation == "isometric" {
            tile_height
        } else {
            tile_width
        };
        self.marks.push(Mark {
            x: ((object.x + object.width / 2.0) / across).floor() as i32,
            y: ((object.y + rise / 2.0) / tile_height).floor() as i32,
            kind,
        });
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
    let mut all = Marks {
        map,
        legend,
        marks: Vec::new(),
        skipped: None,
    };
    map.layers
        .iter()
        .try_for_each(|layer| all.add_layer(layer))?;
    let mut level = Level::new(stack_layers(map, all.marks, legend)?);
    for Property { name, value } in map.properties.items() {
        match (name.to_ascii_lowercase().as_str(), value.as_str()) {
            ("title" | "name", Some(text)) if level.title.is_none() => {
                level.title = Some(text.into())
            }
            ("author", Some(text)) => level.author = Some(text.into()),
            _ => _ = level.extra.insert(name, &value.to_string()),
        }
    }
    Ok((level, all.skipped))
}

fn stack_layers(
    map: &TileMap,
    mut marks: Vec<Mark>,
    legend: Option<&Legend>,
) -> Result<Map, Fault> {
    let empty = legend
        .and_then(|legend| legend.cell("0"))
        .unwrap_or(Cell::Floor);
    if empty == Cell::Floor {
        marks.retain(|mark| !matches!(mark.kind, Kind::Tile(0)));
    }
    let bounds = Bounds::new(&marks)?;
    let classes = map.tilesets.iter().flat_map(|set| {
        let tiles = set.tiles.items().iter();
        tiles.map(|tile| (set.firstgid.saturating_add(tile.id), tile.class.as_str()))
    });
    let classes: HashMap<u32, &str> = classes.collect();
    let mut known = HashMap::new();
    let mut cells = vec![None; bounds.width * bounds.height];
    for mark in &marks {
        let (x, y) = (mark.x, mark.y);
        let cell = match mark.kind {
            Kind::Tile(0) => continue,
            Kind::Piece(cell) => cell,
            Kind::Tile(tile) => {
                let given = || legend?.cell(&tile.to_string());
                let cell = known
                    .entry(tile)
                    .or_insert_with(|| given().or_else(|| meaning(classes.get(&tile)?, legend)));
                cell.ok_or_else(|| match legend {
                    Some(_) => Fault::Tile { tile, x, y },
                    None => Fault::Unknown(guess(&marks, &bounds)),
                })?
            }
        };
        let square: &mut Option<Cell> = &mut cells[bounds.index(mark)];
        *square = Some(stack(square.unwrap_or(Cell::Floor), cell).ok_or(Fault::Overlap { x, y })?);
    }
    let mut cells: Vec<Cell> = cells
        .into_iter()
        .map(|cell| cell.unwrap_or(empty))
        .collect();
    legend.inspect(|legend| legend.uncover_goal(&mut cells));
    Ok(Map::new(bounds.width, cells)?)
}

/// The guess from the tiles as they are seen from above.
fn guess(marks: &[Mark], bounds: &Bounds) -> Guess {
    let mut names = HashMap::new();
    let mut seen = vec![0; bounds.width * bounds.height];
    for mark in marks {
        if let Kind::Tile(tile) = mark.kind {
            names.entry(tile).or_insert_with(|| tile.to_string());
            seen[bounds.index(mark)] = tile;
        }
    }
    let token = |tile| Token {
        text: names.get(tile).map_or("", String::as_str),
        offset: 0,
    };
    Guess::from_squares(&Vec::from_iter(
        seen.chunks(bounds.width)
            .map(|row| row.iter().map(token).collect()),
    ))
}
