//! Which squares an object is on, from where Tiled draws it.

use super::tile_map::{Object, TileMap, TileSet};
use crate::SizeError;
use crate::syntax::legend::OVERLONG;

/// A place or a distance, across and down.
pub(super) type Vector = (f64, f64);

/// How many squares a distance on the screen is.
pub(super) fn in_squares(map: &TileMap, (x, y): Vector) -> Vector {
    let (across, down) = (x / map.tilewidth, y / map.tileheight);
    match map.is_isometric() {
        true => (down + across, down - across),
        false => (across, down),
    }
}

/// The squares of `object`, whose layer is moved by `offset`, and whose tile is in `set` if it has one.
///
/// A shape is on every square whose centre it covers. So is a tile that `spreads`, as a wall does.
/// Any other stands on one square, however tall its picture is.
pub(super) fn squares(
    object: &Object,
    set: Option<&TileSet>,
    spreads: bool,
    offset: Vector,
    map: &TileMap,
) -> Result<Vec<(i32, i32)>, SizeError> {
    let is_tile = object.gid != 0;
    let given = |sides: [f64; 3]| sides.into_iter().find(|&side| side > 0.0).unwrap_or(0.0);
    let (width, height) = match set.map_or((0.0, 0.0), |set| (set.tilewidth, set.tileheight)) {
        (width, height) if is_tile => (
            given([object.width, width, map.tilewidth]),
            given([object.height, height, map.tileheight]),
        ),
        _ => (object.width, object.height),
    };
    let anchor = match is_tile {
        true => anchor(set.map_or("", |set| &set.objectalignment), map),
        false => (0.0, 0.0),
    };
    // Isometric maps measure places and shapes along their axes, both in tile heights.
    let unit = match map.is_isometric() {
        true => (map.tileheight, map.tileheight),
        false => (map.tilewidth, map.tileheight),
    };
    let shift = in_squares(map, offset);
    let (sin, cos) = object.rotation.to_radians().sin_cos();
    let place = |(x, y): Vector| {
        let (x, y) = (x - anchor.0 * width, y - anchor.1 * height);
        let (x, y) = (x * cos - y * sin, x * sin + y * cos);
        let (x, y) = match is_tile {
            true => in_squares(map, (x, y)),
            false => (x / unit.0, y / unit.1),
        };
        (
            object.x / unit.0 + shift.0 + x,
            object.y / unit.1 + shift.1 + y,
        )
    };
    let square = |(x, y): Vector| (x.floor() as i32, y.floor() as i32);
    let rise = if is_tile {
        height.min(map.tileheight)
    } else {
        height
    };
    let foot = square(place((width / 2.0, height - rise / 2.0)));
    if is_tile && (!spreads || map.is_isometric()) {
        return Ok(vec![foot]);
    }

    let corners = [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)].map(place);
    let span = |axis: fn(Vector) -> f64| {
        let places = corners.map(axis).map(|at| at.floor() as i32);
        let (least, most) = places
            .into_iter()
            .fold((i32::MAX, i32::MIN), |(l, m), at| (l.min(at), m.max(at)));
        let is_short = (most.abs_diff(least) as usize) < OVERLONG;
        is_short.then_some(least..=most).ok_or(SizeError::MapSide)
    };
    let (columns, rows) = (span(|(x, _)| x)?, span(|(_, y)| y)?);
    let is_covered = |&(x, y): &(i32, i32)| {
        let centre = (f64::from(x) + 0.5, f64::from(y) + 0.5);
        (0..4).all(|side| {
            let (from, to) = (corners[side], corners[(side + 1) % 4]);
            (to.0 - from.0) * (centre.1 - from.1) > (to.1 - from.1) * (centre.0 - from.0)
        })
    };
    let all = rows.flat_map(|y| columns.clone().map(move |x| (x, y)));
    let mut covered = Vec::from_iter(all.filter(is_covered));
    covered.extend(covered.is_empty().then_some(foot));
    Ok(covered)
}

/// The point of its picture that a tile object is placed by, as shares of its width and height.
fn anchor(alignment: &str, map: &TileMap) -> Vector {
    let alignment = match alignment {
        "" | "unspecified" if map.is_isometric() => "bottom",
        "" | "unspecified" => "bottomleft",
        given => given,
    };
    let share = |start, end| match (alignment.contains(start), alignment.contains(end)) {
        (true, _) => 0.0,
        (_, true) => 1.0,
        _ => 0.5,
    };
    (share("left", "right"), share("top", "bottom"))
}
