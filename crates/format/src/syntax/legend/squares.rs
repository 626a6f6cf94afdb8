//! Squares as game engines have them: named, in layers, and with no need of an outer wall.

use crate::{Cell, Map, SizeError};

/// The cell that a game most likely means by a name such as `Crate` or `box_on_target`.
pub(crate) fn cell_named(name: &str) -> Option<Cell> {
    let letters = name.chars().filter(char::is_ascii_alphabetic);
    let name: String = letters.map(|letter| letter.to_ascii_lowercase()).collect();
    let plain = |name: &str| match name {
        "wall" | "walls" => Some(Cell::Wall),
        "floor" | "background" | "ground" | "empty" => Some(Cell::Floor),
        "goal" | "goals" | "target" | "targets" | "storage" => Some(Cell::Goal),
        "box" | "boxes" | "crate" | "crates" => Some(Cell::Box),
        "player" | "pusher" | "sokoban" | "worker" => Some(Cell::Player),
        _ => None,
    };
    match name.split_once("on") {
        Some((piece, ground)) if plain(ground) == Some(Cell::Goal) => {
            stack(Cell::Goal, plain(piece)?)
        }
        _ => plain(&name),
    }
}

/// The square that holds both `a` and `b`, if one can.
pub(crate) fn stack(a: Cell, b: Cell) -> Option<Cell> {
    use Cell::{Box, BoxOnGoal, Floor, Goal, Player, PlayerOnGoal};
    match (a.min(b), a.max(b)) {
        (Floor, cell) => Some(cell),
        (low, high) if low == high => Some(low),
        (Goal, Box | BoxOnGoal) | (Box, BoxOnGoal) => Some(BoxOnGoal),
        (Goal, Player | PlayerOnGoal) | (Player, PlayerOnGoal) => Some(PlayerOnGoal),
        _ => None,
    }
}

/// For each square, whether a player could walk to it with no box in the way. With no player, all.
pub(crate) fn inside(width: usize, cells: &[Cell]) -> Vec<bool> {
    let players: Vec<usize> = (0..cells.len())
        .filter(|&index| cells[index].has_player())
        .collect();
    if players.is_empty() {
        return vec![true; cells.len()];
    }
    flood(width, cells.len(), players, |index| {
        cells[index] != Cell::Wall
    })
}

/// For each of `area` squares in rows of `width`, whether open squares join it to the edge.
pub(crate) fn exterior(width: usize, area: usize, is_open: impl Fn(usize) -> bool) -> Vec<bool> {
    let edge = (0..area).filter(|&at| is_edge(width, area, at));
    flood(width, area, edge.collect(), is_open)
}

pub(crate) fn is_edge(width: usize, area: usize, at: usize) -> bool {
    at < width || at + width >= area || at.is_multiple_of(width) || at % width + 1 == width
}

/// For each of `area` squares in rows of `width`, whether open squares join it to one of `starts`.
pub(crate) fn flood(
    width: usize,
    area: usize,
    starts: Vec<usize>,
    is_open: impl Fn(usize) -> bool,
) -> Vec<bool> {
    let (mut reached, mut pending) = (vec![false; area], starts);
    while let Some(index) = pending.pop() {
        if index >= area || reached[index] || !is_open(index) {
            continue;
        }
        reached[index] = true;
        pending.extend([index.wrapping_sub(width), index + width]);
        pending.extend((index % width > 0).then(|| index - 1));
        pending.extend((index % width + 1 < width).then_some(index + 1));
    }
    reached
}

/// The map of a game in which the edge stops the player, with walls added wherever it would.
///
/// Also gives the margin that was cut, as if `cells` began in the second row and column.
pub(crate) fn enclose(width: usize, cells: &[Cell]) -> Result<(Map, (usize, usize)), SizeError> {
    let has_player = cells.iter().any(|cell| cell.has_player());
    let (height, wider) = (cells.len() / width.max(1), width + 2);
    let mut framed = vec![Cell::Floor; wider * (height + 2)];
    for (index, is_inside) in inside(width, cells).into_iter().enumerate() {
        let (x, y) = (index % width + 1, index / width + 1);
        framed[y * wider + x] = cells[index];
        let is_open_edge = is_inside && has_player && is_edge(width, cells.len(), index);
        let around = (y - 1..=y + 1).flat_map(|y| (x - 1..=x + 1).map(move |x| (x, y)));
        for (x, y) in around.take_while(|_| is_open_edge) {
            if x == 0 || y == 0 || x > width || y > height {
                framed[y * wider + x] = Cell::Wall;
            }
        }
    }
    Map::cropped(wider, framed)
}
