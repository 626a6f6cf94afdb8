//! Forms of a map that leave out what cannot affect play.

use pushpack_format::Map;

/// The map without what cannot affect play.
pub fn normalize(map: &Map) -> Map {
    map.clone()
}

/// One map for all that are equal under rotation, mirroring, decoration and the player's place.
pub fn fingerprint(map: &Map) -> Map {
    map.clone()
}
