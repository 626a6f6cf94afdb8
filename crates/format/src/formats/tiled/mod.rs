//! The `tiled` and `tmx` formats: a map of the Tiled editor, as JSON and as XML.

mod board;
mod placement;
mod tile_map;
mod tile_sets;
mod tmx;
mod write;

use quick_xml::events::Event;

use super::spec::{self, Found, Printer as _, Reading, Spec, Writing};
use crate::error::Cause;
use crate::evidence::{Sample, Unknown};
use crate::syntax::json::syntax_error;
use crate::syntax::scanner::Input;
use crate::syntax::source::SourceMap;
use crate::syntax::window;
use crate::{ParseError, Part, SizeError, Warning, WarningKind};
use tile_map::TileMap;
use write::Printer;

pub(crate) static SPEC: Spec = Spec {
    aliases: &["tmj"],
    extensions: &["tmj"],
    ..spec("tiled", || Box::new(Printer::Json))
};

pub(crate) static TMX_SPEC: Spec = spec("tmx", || Box::new(Printer::Xml));

/// The picture of our tile set: one tile for each of [`Cell::ALL`](crate::Cell::ALL), in a row.
const IMAGE: &str = "pushpack-tiles.png";

const fn spec(name: &'static str, printer: fn() -> Box<dyn spec::Printer>) -> Spec {
    Spec {
        holds: &[Part::Title, Part::Author],
        facts: true,
        one_level_a_file: true,
        companions: &[(IMAGE, include_bytes!("pushpack-tiles.png"))],
        ..Spec::new(name, || Box::<Parser>::default(), printer)
    }
}

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("the attribute {0} is not a number")]
    Attribute(&'static str),
    #[error("these tiles are not a list of numbers")]
    Csv,
    #[error("the tiles of the layer {0:?} are damaged")]
    Damaged(String),
    #[error("the layer {layer:?} is {width} by {height}, but has {found} tiles")]
    TileCount {
        layer: String,
        found: usize,
        width: usize,
        height: usize,
    },
    #[error("layers in {0:?} cannot be read; set the map's layer format to CSV, zlib or gzip")]
    Compression(String),
    #[error("a {0} map is not a Sokoban board")]
    Orientation(String),
    #[error(
        "the layers of a map are limited to {} tiles together",
        board::MAX_TILES
    )]
    TooManyTiles,
    #[error(
        "tile {tile}, at x = {x} and y = {y}, is not in the legend; if it is only decoration, add floor={tile}"
    )]
    Tile { tile: u32, x: i32, y: i32 },
    #[error("the layers put things at x = {x} and y = {y} that cannot share a square")]
    Overlap { x: i32, y: i32 },
    #[error("the tile set {0:.100?} is needed, and cannot be had: {1}")]
    TileSet(String, String),
    #[error(
        "the {0:.40?} that is drawn as a polygon has no squares; draw it with rectangles or tiles"
    )]
    Polygon(String),
    /// With why a tile set is missing that may have told what its tiles are.
    #[error("this map's tiles are unknown")]
    Unknown(Option<Sample>, Option<Box<Fault>>),
    #[error(transparent)]
    Size(#[from] SizeError),
}

impl From<Fault> for Cause {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Unknown(Some(sample), missing) => {
                let slip =
                    missing.map(|missing| Self::other(format!("{missing}; its tiles are unknown")));
                Self::Unknown(Box::new(Unknown { slip, sample }))
            }
            Fault::Unknown(None, missing) => {
                let missing = missing.map_or_else(String::new, |missing| format!("{missing}; "));
                Self::other(format!(
                    "{missing}this map's tiles are unknown; give them classes such as Wall, or name their numbers, as in --symbols wall=7,wall=8,floor=2,goal=3,box=4,player=5"
                ))
            }
            fault => Self::other(fault),
        }
    }
}

/// Whether `head` is XML whose root is `<map>`, or a JSON object with keys that Tiled writes.
pub(crate) fn resembles(head: &str) -> bool {
    let head = head.trim_start();
    if head.starts_with('<') {
        let mut reader = quick_xml::Reader::from_str(head);
        return loop {
            match reader.read_event() {
                Ok(Event::Start(tag)) => {
                    break tag.local_name().as_ref() == "map" && tag.attributes().next().is_some();
                }
                Ok(Event::Eof) | Err(_) => break false,
                Ok(_) => {}
            }
        };
    }
    // The keys are sorted, and the tiles of the first layer may fill the rest of the head.
    let has = |text: &str| head.contains(text);
    let signs = [
        "\"tilelayer\"",
        "\"tilewidth\"",
        "\"infinite\"",
        "\"compressionlevel\"",
    ];
    let is_tiles = |(_, data): (&str, &str)| {
        let data = data.trim_start_matches(|c: char| c == ':' || c.is_whitespace());
        match data.split_at_checked(1) {
            Some(("[", list)) => list.trim_start().starts_with(|c: char| c.is_ascii_digit()),
            Some(("\"", base64)) => base64
                .bytes()
                .take(16)
                .all(|byte| byte.is_ascii_alphanumeric() || b"+/\\".contains(&byte)),
            _ => false,
        }
    };
    head.starts_with('{')
        && has("\"layers\"")
        && !has("\"map\":")
        && (signs.into_iter().any(has) || head.split_once("\"data\"").is_some_and(is_tiles))
}

#[derive(Default)]
struct Parser {
    cursor: usize,
    is_broken: bool,
}

/// The first map in `text`, in either notation, and its length.
fn parse(text: &str) -> Option<Result<(TileMap, usize), ParseError>> {
    if text.trim_start().starts_with('<') {
        return tmx::parse(text, "map").transpose();
    }
    let mut maps = serde_json::Deserializer::from_str(text).into_iter();
    Some(match maps.next()? {
        Ok(map) => Ok((map, maps.byte_offset())),
        Err(error) => Err(syntax_error(text, &error)),
    })
}

impl spec::Parser for Parser {
    fn next(&mut self, input: &mut Input<'_>, cx: &mut Reading) -> Option<Found> {
        let start = Some(self.cursor).filter(|_| !self.is_broken)?;
        input.release(start);
        let parsed = window::until(input, start, |text| parse(text).filter(Result::is_ok));
        let (mut map, length) = match parsed.or_else(|| parse(input.text(start..input.end())))? {
            Ok(parsed) => parsed,
            Err(error) => {
                self.is_broken = true;
                return Some(Found::BadLevel(input.locate(error.shifted(start))));
            }
        };
        self.cursor += length;
        tile_sets::open(&mut map, cx.neighbours.as_ref());
        let text = input.text(start..self.cursor).trim_start();
        let start = self.cursor - text.len();
        let (mut printer, part) = match text.starts_with('<') {
            true => (Printer::Xml, Part::XmlElement),
            false => (Printer::Json, Part::JsonKey),
        };
        Some(match board::level(&map, cx.legend.as_ref()) {
            Ok((level, skipped)) => {
                // Only a map that we would write as it stands has no art or setting of its own.
                let mut ours = Vec::new();
                if printer
                    .print(&level, &mut Writing::default(), &mut ours)
                    .is_err()
                    || ours.trim_ascii() != text.as_bytes()
                {
                    cx.losses.add(part, map.layers.len() + map.tilesets.len());
                }
                if let Some(name) = skipped {
                    let words =
                        format!("the object {name:?} is no square of Sokoban, and is left out");
                    let warning = Warning::new(WarningKind::Ignored, words).in_level(cx.count + 1);
                    cx.warnings.push(warning.at(input.place(start)));
                }
                Found::Level(
                    level,
                    input.source(start..self.cursor, SourceMap::default()),
                )
            }
            Err(fault) => Found::BadLevel(input.locate(Cause::from(fault).at(start))),
        })
    }
}
