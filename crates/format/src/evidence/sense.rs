//! What a board has if it is a level of either puzzle.

use crate::error::Cause;
use crate::syntax::legend::squares::{exterior, inside};
use crate::{Board, Cell, Map, TileBoard};

/// How many players, boxes and goals there are.
fn census(cells: impl Iterator<Item = Cell>) -> [usize; 3] {
    cells.fold([0; 3], |[players, boxes, goals], cell| {
        [
            players + usize::from(cell.has_player()),
            boxes + usize::from(cell.has_box()),
            goals + usize::from(cell.is_goal()),
        ]
    })
}

/// Whether there is one player, and there are boxes and as many goals.
pub(crate) fn counts_fit(cells: impl Iterator<Item = Cell>) -> bool {
    let [players, boxes, goals] = census(cells);
    players == 1 && boxes > 0 && boxes == goals
}

/// Whether walls close some squares in, and the player is not outside them.
pub(crate) fn is_closed(map: &Map) -> bool {
    let cells = map.cells();
    let exterior = exterior(map.width(), cells.len(), |at| cells[at] != Cell::Wall);
    let squares = || cells.iter().zip(&exterior);
    squares().any(|(&cell, &out)| cell != Cell::Wall && !out)
        && !squares().any(|(cell, &out)| cell.has_player() && out)
}

/// Whether the counts fit, and the player is closed in with every box and goal that is not done.
pub(crate) fn is_sound(map: &Map) -> bool {
    let is_astray =
        |(cell, is_inside): (&Cell, bool)| matches!(cell, Cell::Box | Cell::Goal) && !is_inside;
    let cells = map.cells();
    counts_fit(cells.iter().copied())
        && is_closed(map)
        && !cells.iter().zip(inside(map.width(), cells)).any(is_astray)
}

/// Why `map` is no level, unless it has every kind of piece and at most one slip.
pub(crate) fn flaw(map: &Map) -> Option<Cause> {
    let [players, boxes, goals] = census(map.cells().iter().copied());
    if players + boxes + goals == 0 {
        return Some(Cause::NoPieces);
    }
    if !map.cells().contains(&Cell::Wall) {
        return Some(Cause::NoWalls);
    }
    let kinds = [(players, "player"), (boxes, "box"), (goals, "goal")];
    if let Some((_, kind)) = kinds.into_iter().find(|&(count, _)| count == 0) {
        return Some(Cause::Other(format!("this board has no {kind}")));
    }
    let is_open = !is_closed(map);
    (players - 1 + boxes.abs_diff(goals) + usize::from(is_open) > 1).then(|| {
        let wall = if is_open { ", and its wall is open" } else { "" };
        Cause::Other(format!(
            "this is no level: its players, boxes and goals number {players}, {boxes} and {goals}{wall}"
        ))
    })
}

/// Whether `tiles` has each number from 0 on exactly once.
pub(crate) fn is_permutation(tiles: &[u16]) -> bool {
    missing_tiles(tiles) == 0
}

/// How many of the numbers that a board of this size needs are not among `tiles`.
pub(crate) fn missing_tiles(tiles: &[u16]) -> usize {
    let mut is_missing = vec![true; tiles.len()];
    for &tile in tiles {
        if let Some(is_missing) = is_missing.get_mut(usize::from(tile)) {
            *is_missing = false;
        }
    }
    is_missing.into_iter().filter(|&missing| missing).count()
}

/// Why drawn numbers are no tile board, unless one tile is wrong, or at most a third of them.
pub(crate) fn tile_flaw(board: &TileBoard) -> Option<Cause> {
    if missing_tiles(board.tiles()) <= board.tiles().len() / 3 {
        return None;
    }
    let mut tiles = board.tiles().to_vec();
    tiles.sort_unstable();
    let fault = match tiles.array_windows().find(|[a, b]| a == b) {
        Some([tile, _]) => format!("{tile} is there more than once"),
        None => format!("its tiles would be 0 to {}", tiles.len() - 1),
    };
    Some(Cause::Other(format!(
        "these numbers are no board of {}x{}, since {fault}; boards cannot stand side by side, or among other columns",
        board.width(),
        board.height()
    )))
}

/// Whether `board` has no slip.
pub(crate) fn is_sound_board(board: &Board) -> bool {
    match board {
        Board::Sokoban(map) => is_sound(map),
        Board::Tiles(board) => is_permutation(board.tiles()),
    }
}

/// Whether `board` repeats a few numbers many times, as a Sokoban level in numbers does.
pub(crate) fn is_numeric_grid(board: &TileBoard) -> bool {
    /// A legend has no more symbols.
    const MAX_DISTINCT: usize = 8;
    let mut distinct = Vec::new();
    for tile in board.tiles() {
        if !distinct.contains(tile) {
            distinct.push(*tile);
        }
        if distinct.len() > MAX_DISTINCT {
            return false;
        }
    }
    board.tiles().len() > MAX_DISTINCT && board.tiles().len() >= 2 * distinct.len()
}
