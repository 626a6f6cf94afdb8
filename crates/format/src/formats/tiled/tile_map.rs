//! As much of a Tiled map as bears on its board, in the shape of Tiled's JSON.

use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a Tiled map")]
pub(super) struct TileMap {
    pub orientation: String,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub layers: Vec<Layer>,
    pub tilesets: Vec<TileSet>,
    pub properties: Properties,
}

impl TileMap {
    pub fn is_isometric(&self) -> bool {
        self.orientation == "isometric"
    }

    /// The set that has `tile`. The sets must be in order.
    pub fn set_of(&self, tile: u32) -> Option<&TileSet> {
        let passed = self.tilesets.partition_point(|set| set.firstgid <= tile);
        self.tilesets[..passed].last()
    }
}

/// A layer of any kind, or a chunk of a layer of an infinite map.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "a layer")]
pub(super) struct Layer {
    pub name: String,
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    pub offsetx: f64,
    pub offsety: f64,
    pub compression: String,
    pub data: Option<Data>,
    pub chunks: Vec<Layer>,
    pub layers: Vec<Layer>,
    pub objects: Vec<Object>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "tiles, as a list of numbers or in base64")]
pub(super) enum Data {
    Numbers(Vec<u32>),
    Base64(String),
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object")]
pub(super) struct Object {
    pub gid: u32,
    pub name: String,
    #[serde(alias = "type")]
    pub class: String,
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
    pub rotation: f64,
    #[serde(alias = "polyline")]
    pub polygon: Option<serde::de::IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a tile set")]
pub(super) struct TileSet {
    pub firstgid: u32,
    /// The path of its file, if it is not in the map, and why that cannot be had.
    pub source: String,
    #[serde(skip)]
    pub missing: Option<String>,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub objectalignment: String,
    pub tiles: Lenient<Vec<Tile>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub id: u32,
    #[serde(alias = "type")]
    pub class: String,
}

pub(super) type Properties = Lenient<Vec<Property>>;

#[derive(Deserialize)]
pub(super) struct Property {
    pub name: String,
    pub value: serde_json::Value,
}

/// What maps from before Tiled 1.2 have in another shape, and can be read without.
#[derive(Deserialize)]
#[serde(untagged)]
pub(super) enum Lenient<T> {
    Known(T),
    Other(serde::de::IgnoredAny),
}

impl<T: Default> Default for Lenient<T> {
    fn default() -> Self {
        Self::Known(T::default())
    }
}

impl<T> Lenient<Vec<T>> {
    pub fn push(&mut self, item: T) {
        if let Self::Known(items) = self {
            items.push(item);
        }
    }

    pub fn last_mut(&mut self) -> Option<&mut T> {
        match self {
            Self::Known(items) => items.last_mut(),
            Self::Other(_) => None,
        }
    }

    pub fn items(&self) -> &[T] {
        match self {
            Self::Known(items) => items,
            Self::Other(_) => &[],
        }
    }
}
