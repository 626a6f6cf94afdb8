//! Tile sets that a map keeps in files of their own.

use super::tile_map::{TileMap, TileSet};
use super::tmx;
use crate::Reader;
use crate::formats::spec::Neighbours;

/// The most files that one map may have opened.
const MAX_FILES: usize = 64;

/// Puts each tile set that `map` names in its place, or notes why it cannot be had. Whether that
/// matters shows only when its tiles are met.
pub(super) fn open(map: &mut TileMap, neighbours: Option<&Neighbours>) {
    let external = map.tilesets.iter_mut().filter(|set| !set.source.is_empty());
    for (index, set) in external.enumerate() {
        let read = match neighbours {
            _ if index >= MAX_FILES => Err(format!("a map is limited to {MAX_FILES} of them")),
            Some(open) => open(&set.source).map_err(|error| error.to_string()),
            None => Err("this map is in no folder; embed the tile set in it".into()),
        };
        match read.and_then(|bytes| parse(&bytes).ok_or("it is not a tile set".into())) {
            Ok(found) => {
                let firstgid = set.firstgid;
                *set = TileSet { firstgid, ..found };
            }
            Err(reason) => set.missing = Some(reason),
        }
    }
    map.tilesets.sort_by_key(|set| set.firstgid);
}

/// It tells nothing of a file that is no tile set, since a map may name any file.
fn parse(bytes: &[u8]) -> Option<TileSet> {
    let text = Reader::new(bytes).into_text().ok()?;
    let set = match text.trim_start().starts_with('<') {
        true => tmx::parse(&text, "tileset").ok()??.0.tilesets.pop()?,
        false => serde_json::from_str::<TileSet>(&text).ok()?,
    };
    (set.tilewidth > 0.0).then_some(set)
}
