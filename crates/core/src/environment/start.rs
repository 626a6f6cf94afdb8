//! A level as squares, with all that can be worked out before it is played.

use pushpack_format::{Cell, Map, TileBoard};

use super::grid::{Grid, Pushes, Rule, Slides};
use super::{Board, Shape};
use crate::play::Puzzle;
use crate::sokoban::analysis::Hazards;
use crate::tiles::Goal;
use crate::{Point, sokoban};

/// What each number in an observation of Sokoban stands for: the `envpool` legend.
pub const CELLS: [Cell; 7] = [
    Cell::Wall,
    Cell::Floor,
    Cell::Goal,
    Cell::BoxOnGoal,
    Cell::Box,
    Cell::Player,
    Cell::PlayerOnGoal,
];

pub(super) const fn number(cell: Cell) -> u8 {
    let mut number = 0;
    while CELLS[number] as u8 != cell as u8 {
        number += 1;
    }
    number as u8
}

/// Tiles as squares. The board has at most 256.
pub(super) fn tile_squares(tiles: &[u16]) -> Vec<u8> {
    tiles.iter().map(|&tile| tile as u8).collect()
}

#[derive(Debug)]
pub(super) struct Start {
    pub board: Board,
    pub squares: Vec<u8>,
    puzzle: Puzzle,
    hazards: Option<Hazards>,
}

impl Start {
    /// `puzzle`, which fits `shape`, and is this `level` of the list.
    pub fn new(puzzle: Puzzle, level: Option<usize>, shape: Shape) -> Self {
        let place = |Point { x, y }| (y * shape.width + x) as u32;
        let mut board = Board {
            level: level.map(|level| level as u32),
            ..Board::default()
        };
        let (squares, hazards) = match &puzzle {
            Puzzle::Sokoban(puzzle) => {
                let (squares, hazards) = (sokoban_squares(puzzle, shape), Hazards::new(puzzle));
                board.grid = Grid {
                    place: place(puzzle.player()),
                    astray: puzzle.boxes_off_goal() as u32,
                };
                board.mask = Pushes::new(shape).mask(board.grid, &squares);
                board.is_lost = hazards.is_lost(puzzle);
                (squares, Some(hazards))
            }
            Puzzle::Tiles(puzzle) => {
                board.grid = Grid {
                    place: place(puzzle.blank()),
                    astray: puzzle.misplaced() as u32,
                };
                board.mask = Slides { shape, goal: &[] }.mask(board.grid, &[]);
                board.is_lost = !puzzle.is_solvable();
                (tile_squares(puzzle.tiles()), None)
            }
        };
        Self {
            board,
            squares,
            puzzle,
            hazards,
        }
    }

    /// Whether the box that was just pushed onto `square` is seen to be stuck for good.
    pub fn is_stuck(&self, squares: &[u8], shape: Shape, square: usize) -> bool {
        let has_box = |Point { x, y }| CELLS[usize::from(squares[y * shape.width + x])].has_box();
        let point = Point::new(square % shape.width, square / shape.width);
        (self.hazards.as_ref()).is_some_and(|hazards| hazards.is_stuck_among(has_box, point))
    }

    /// The position of this level that `squares` show.
    pub fn position(&self, squares: &[u8], shape: Shape) -> Puzzle {
        const KEPT: &str = "moves keep a board playable";
        let (board, goal) = match &self.puzzle {
            Puzzle::Sokoban(puzzle) => {
                let mut cells = puzzle.cells().to_vec();
                for Point { x, y } in puzzle.floor() {
                    cells[y * puzzle.width() + x] =
                        CELLS[usize::from(squares[y * shape.width + x])];
                }
                (
                    Map::new(puzzle.width(), cells).expect(KEPT).into(),
                    Goal::default(),
                )
            }
            Puzzle::Tiles(puzzle) => {
                let board = |tiles| TileBoard::new(shape.width, tiles).expect(KEPT);
                let tiles = squares.iter().map(|&tile| tile.into()).collect();
                (
                    board(tiles).into(),
                    Goal::Board(board(puzzle.goal().to_vec())),
                )
            }
        };
        Puzzle::new(&board, &goal).expect(KEPT)
    }
}

/// The floor outside the walls is wall too.
fn sokoban_squares(puzzle: &sokoban::Puzzle, shape: Shape) -> Vec<u8> {
    let mut squares = vec![number(Cell::Wall); shape.area()];
    for point in puzzle.floor().chain(puzzle.boxes()) {
        let cell = puzzle.cell(point).unwrap_or(Cell::Wall);
        squares[point.y * shape.width + point.x] = number(cell);
    }
    squares
}
