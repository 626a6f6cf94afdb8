//! Forms of a map that leave out what cannot affect play.

use pushpack_format::{Cell, Map, Point, Transform};

use crate::sokoban::flood::{Flood, Square};
use crate::sokoban::rules::validate;

/// The map without what cannot affect play: whatever lies outside the walls, and walls that touch
/// no floor. A box that is stuck on its goal becomes a wall.
///
/// The same moves are legal and the same ones win. A map that is unplayable, or has no box within
/// its walls, comes back as it is.
///
/// ```
/// use pushpack_core::sokoban::normalize;
///
/// let decorated = "#######|#@$.###  *|#######".parse()?;
/// assert_eq!(normalize(&decorated), "#####|#@$.#|#####".parse()?);
/// # Ok::<(), pushpack_format::ParseError>(())
/// ```
pub fn normalize(map: &Map) -> Map {
    match Room::of(map) {
        Some(room) => room.walled(|cell| cell != Cell::Floor),
        None => map.clone(),
    }
}

/// One map for all that are equal under rotation, mirroring, decoration and the player's place
/// among the squares within a walk. Unplayable maps are equal under rotation and mirroring only.
pub(crate) fn fingerprint(map: &Map) -> Map {
    let Essence {
        shape, is_playable, ..
    } = Essence::of(map);
    let (width, mut cells) = least_transform(&shape).squares(shape.width(), shape.cells());
    if is_playable {
        let players = cells.iter_mut().filter(|cell| cell.has_player());
        players.skip(1).for_each(|cell| *cell = vacated(*cell));
    }
    Map::new(width, cells).expect("turning a map keeps its sides")
}

/// The transform that makes `map` narrowest, and then first in the order of its cells. Most
/// comparisons end within a row or two, so nothing is turned in full.
fn least_transform(map: &Map) -> Transform {
    let size = |transform: Transform| transform.size((map.width(), map.height()));
    let cells = |transform: Transform| {
        let ((width, height), back) = (size(transform), transform.inverse());
        let points = (0..height).flat_map(move |y| (0..width).map(move |x| Point::new(x, y)));
        points.map(move |point| map.get(back.point(point, (width, height))))
    };
    let order = |&a: &Transform, &b: &Transform| {
        (size(a).cmp(&size(b))).then_with(|| cells(a).cmp(cells(b)))
    };
    Transform::ALL.into_iter().min_by(order).unwrap_or_default()
}

/// A map without its decoration, as it lies. An unplayable one is left as it is.
pub(crate) struct Essence {
    /// The squares that can be entered, with a wall on every square around them.
    pub start: Map,
    /// The same, with a player on every square within a walk.
    pub shape: Map,
    is_playable: bool,
}

impl Essence {
    pub fn of(map: &Map) -> Self {
        let room = Room::of(map);
        let is_playable = room.is_some();
        let start = room.map_or_else(|| map.clone(), |room| room.walled(|_| true));
        let mut cells = start.cells().to_vec();
        if is_playable {
            spread_player(&mut cells, start.width());
        }
        Self {
            shape: Map::new(start.width(), cells).expect("the sides are the same"),
            start,
            is_playable,
        }
    }
}

pub(crate) fn without_player(cells: &[Cell]) -> Vec<Cell> {
    let bare = |&cell: &Cell| {
        if cell.has_player() {
            vacated(cell)
        } else {
            cell
        }
    };
    cells.iter().map(bare).collect()
}

/// A playable map, and the squares of it that the player can ever enter.
struct Room {
    map: Map,
    inside: Vec<bool>,
}

impl Room {
    fn of(map: &Map) -> Option<Self> {
        let room = Self::new(map.clone())?;
        let cells = with_stuck_boxes_as_walls(map, &room.inside);
        // New walls may cut off a loose box or take the last one; then the boxes stay boxes.
        let simpler = (cells != map.cells()).then(|| Self::new(Map::new(map.width(), cells).ok()?));
        Some(simpler.flatten().unwrap_or(room))
    }

    /// `None` too if every box is outside, since without them the map would be unplayable.
    fn new(map: Map) -> Option<Self> {
        let (_, inside) = validate(&map).ok()?;
        let mut squares = map.cells().iter().zip(&inside);
        let has_box = squares.any(|(cell, &is_inside)| is_inside && cell.has_box());
        has_box.then_some(Self { map, inside })
    }

    /// The inside, with a wall on each square around it whose cell passes `is_kept`.
    fn walled(&self, is_kept: fn(Cell) -> bool) -> Map {
        let (old, width) = (self.map.cells(), self.map.width());
        let mut cells = vec![Cell::Floor; old.len()];
        for square in (0..old.len()).filter(|&square| self.inside[square]) {
            for near in [square - width, square, square + width] {
                for near in near - 1..=near + 1 {
                    if self.inside[near] {
                        cells[near] = old[near];
                    } else if is_kept(old[near]) {
                        cells[near] = Cell::Wall;
                    }
                }
            }
        }
        Map::new(width, cells).expect("the player is left")
    }
}

/// Makes walls of all boxes on goals, and frees each that has room on both sides of an axis.
///
/// Unlike a frozen box, these cannot even be pushed onto a dead square, so no legal move is lost.
fn with_stuck_boxes_as_walls(map: &Map, inside: &[bool]) -> Vec<Cell> {
    let (old, width) = (map.cells(), map.width());
    let squares = || (0..old.len()).filter(|&square| inside[square]);
    let is_placed = |square: usize| old[square] == Cell::BoxOnGoal;
    let mut cells = old.to_vec();
    for square in squares().filter(|&square| is_placed(square)) {
        cells[square] = Cell::Wall;
    }
    if cells == old {
        return cells;
    }
    let others = squares().filter(|&square| !is_placed(square));
    Flood::new(width, old.len()).run(others.map(|square| square as Square), |square, _, _| {
        let square = square as usize;
        let has_room =
            |step| cells[square - step] != Cell::Wall && cells[square + step] != Cell::Wall;
        let is_loose = is_placed(square) && (has_room(1) || has_room(width));
        if is_loose {
            cells[square] = Cell::BoxOnGoal;
        }
        is_loose
    });
    cells
}

/// Puts a player on every square that the player can walk to.
fn spread_player(cells: &mut [Cell], width: usize) {
    let player = cells.iter().position(|cell| cell.has_player());
    Flood::new(width, cells.len()).run(player.map(|square| square as Square), |square, _, _| {
        let cell = &mut cells[square as usize];
        *cell = match cell {
            Cell::Floor => Cell::Player,
            Cell::Goal => Cell::PlayerOnGoal,
            _ => return false,
        };
        true
    });
}

fn vacated(cell: Cell) -> Cell {
    if cell.is_goal() {
        Cell::Goal
    } else {
        Cell::Floor
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn map(text: &str) -> Map {
        text.parse().unwrap()
    }

    #[test]
    fn sealed_rooms_and_thick_walls_go() {
        let thick = map("#########|#########|##@$.#*##|#########");
        assert_eq!(normalize(&thick), map("#####|#@$.#|#####"));
    }

    #[test]
    fn rounded_corners_stay_but_make_no_other_puzzle() {
        let rounded = map(" ###|#@$.#| ###");
        assert_eq!(normalize(&rounded), rounded);
        assert_eq!(
            fingerprint(&rounded),
            fingerprint(&map("#####|#@$.#|#####"))
        );
    }

    #[test]
    fn only_stuck_boxes_become_walls() {
        let boxes = map("########|#**  * #|# @$.  #|########");
        assert_eq!(
            normalize(&boxes),
            map("  ######|###  * #|# @$.  #|########")
        );
    }

    #[test]
    fn a_level_stays_playable() {
        let all_boxes_outside = "5#|#@#*#|5#";
        let cut_off_by_stuck_boxes = "9#|#@_**_*_#|9#";
        for text in [
            "4#|#@*#|4#",
            "8#|#@_**$.#|8#",
            all_boxes_outside,
            cut_off_by_stuck_boxes,
        ] {
            assert_eq!(normalize(&map(text)), map(text));
        }
    }

    #[test]
    fn every_symmetry_has_the_same_fingerprint() {
        let level = map("######|#  . #|#@$# #|#   ##|#####");
        let turned = Transform::ALL.map(|transform| transform.map(&level));
        for (index, other) in turned.iter().enumerate() {
            assert!(!turned[..index].contains(other));
            assert_eq!(fingerprint(other), fingerprint(&level));
        }
    }

    #[test]
    fn the_side_of_a_box_that_the_player_is_on_matters() {
        let before = fingerprint(&map("#######|#@ $ .#|#######"));
        assert_eq!(before, fingerprint(&map("#######|# @$ .#|#######")));
        assert_ne!(before, fingerprint(&map("#######|#  $@.#|#######")));
    }
}
