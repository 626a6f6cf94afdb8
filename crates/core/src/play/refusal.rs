//! Making a move as it was written, or saying how it breaks the rules.

use std::fmt;

use pushpack_format::Cell;
use pushpack_format::moves::{Deed, Letters, Move, Origin, Planned, Squares};

use crate::words::place;
use crate::{Direction, Point, sokoban, tiles};

/// Why a move cannot be made. It displays as a sentence.
#[derive(Clone, Copy, Debug)]
pub(super) enum Refusal {
    /// The player cannot go this way from there, for this reason.
    Step(Direction, Point, &'static str),
    NoTile(Direction, Letters),
    FarTile(u16),
    WrongWay(u16, Direction),
}

pub(super) fn step(game: &mut sokoban::Game, written: Move, origin: Origin) -> Result<(), Refusal> {
    let direction = written
        .direction()
        .expect("Sokoban's notations name no tiles");
    let (position, player) = (game.position(), game.position().player());
    let ahead = |from: Point| {
        from.step(direction)
            .filter(|&to| position.cell(to).is_some())
    };
    let has = |at: Option<Point>, test: fn(Cell) -> bool| {
        at.and_then(|at| position.cell(at)).is_some_and(test)
    };
    let pushes = has(ahead(player), Cell::has_box);
    let onto_goal = || has(ahead(player).and_then(ahead), Cell::is_goal);
    let (deed, squares) = match written {
        Move::Planned(Planned { deed, squares, .. }) => (Some(deed), squares),
        Move::Walk(_) => (Some(Deed::Walk), Squares::Unplaced),
        _ => (None, Squares::Unplaced),
    };
    let is_here = match squares {
        Squares::Line(names) => {
            names.map(|name| origin.point(name)) == [Some(player), player.step(direction)]
        }
        Squares::Unplaced => true,
        Squares::Astray => false,
    };
    let fault = match deed {
        _ if !is_here => "is not between the squares that the plan names",
        Some(Deed::Walk) if pushes => "meets a box, and this action does not push",
        _ if pushes && !position.can_step(direction) => "pushes a box that is blocked",
        _ if !position.can_step(direction) => "walks into a wall",
        Some(Deed::Push | Deed::PushToGoal | Deed::PushToFloor) if !pushes => "has no box to push",
        Some(Deed::PushToGoal) if !onto_goal() => "does not push the box onto a goal",
        Some(Deed::PushToFloor) if onto_goal() => {
            "pushes the box onto a goal, which the plan denies"
        }
        _ => {
            game.step(direction);
            return Ok(());
        }
    };
    Err(Refusal::Step(direction, player, fault))
}

pub(super) fn slide(
    game: &mut tiles::Game,
    written: Move,
    letters: Letters,
) -> Result<(), Refusal> {
    match (written, written.direction()) {
        (Move::Slide(tile, way), _) => {
            let source = game.position().blank().step(way.opposite());
            let is_there = source.and_then(|at| game.position().tile_at(at)) == Some(tile);
            is_there
                .then(|| game.slide(way))
                .flatten()
                .ok_or(Refusal::WrongWay(tile, way))
        }
        (Move::Tile(tile), _) => game.slide(tile).ok_or(Refusal::FarTile(tile)),
        (_, way) => {
            let way = way.expect("a move has a tile or a direction");
            game.slide(way).ok_or(Refusal::NoTile(way, letters))
        }
    }
    .map(drop)
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let capital = |direction: Direction| direction.letter().to_ascii_uppercase();
        match *self {
            Self::Step(direction, from, fault) => {
                write!(f, "{} from {} {fault}", direction.letter(), place(from))
            }
            Self::NoTile(way, Letters::Tile) => write!(
                f,
                "no tile can go {}; a letter names the tile's way, not the blank's",
                capital(way)
            ),
            Self::NoTile(way, Letters::Blank) => {
                write!(f, "the blank cannot go {}", capital(way.opposite()))
            }
            Self::FarTile(tile) => write!(f, "tile {tile} is not next to the blank"),
            Self::WrongWay(tile, way) => {
                write!(f, "tile {tile} cannot go {} into the blank", capital(way))
            }
        }
    }
}
