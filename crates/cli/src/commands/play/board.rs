//! Draws a position as large as the window allows, scrolling if even the smallest is too large.

use pushpack_core::play::{Game, Hint};
use pushpack_core::{Direction, Point, sokoban, tiles};
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::widgets::{Block, BorderType, Widget};

use super::theme;

/// The pictures of Sokoban's pieces at one size, a string a row.
struct Sprites {
    size: Size,
    wall: &'static [&'static str],
    goal: &'static [&'static str],
    loose_box: &'static [&'static str],
    placed_box: &'static [&'static str],
    player: &'static [&'static str],
    player_on_goal: &'static [&'static str],
}

/// From the largest down.
const SPRITES: [Sprites; 3] = [
    Sprites {
        size: Size::new(6, 3),
        wall: &["██████", "██████", "██████"],
        goal: &["      ", "  ()  ", "      "],
        loose_box: &["╭────╮", "│ ╳╳ │", "╰────╯"],
        placed_box: &["╔════╗", "║ () ║", "╚════╝"],
        player: &["  ▟▙  ", " ▞██▚ ", "  ▌▐  "],
        player_on_goal: &["  ▟▙  ", "(▞██▚)", "  ▌▐  "],
    },
    Sprites {
        size: Size::new(4, 2),
        wall: &["████", "████"],
        goal: &[" ╭╮ ", " ╰╯ "],
        loose_box: &["┌──┐", "└──┘"],
        placed_box: &["╔══╗", "╚══╝"],
        player: &["▗▟▙▖", " ▛▜ "],
        player_on_goal: &["╭▟▙╮", "╰▛▜╯"],
    },
    Sprites {
        size: Size::new(2, 1),
        wall: &["██"],
        goal: &["()"],
        loose_box: &["[]"],
        placed_box: &["**"],
        player: &["@@"],
        player_on_goal: &["(@"],
    },
];

fn arrow(direction: Direction) -> &'static str {
    ["←", "↑", "→", "↓"][direction as usize]
}

pub fn draw(game: &Game, hint: Option<Hint>, area: Rect, buffer: &mut Buffer) {
    match game {
        Game::Sokoban(game) => draw_sokoban(game.position(), hint, area, buffer),
        Game::Tiles(game) => draw_tiles(game.position(), hint, area, buffer),
    }
}

fn draw_sokoban(puzzle: &sokoban::Puzzle, hint: Option<Hint>, area: Rect, buffer: &mut Buffer) {
    let board = (puzzle.width(), puzzle.height());
    let sprites = (SPRITES.iter())
        .find(|sprites| fits(board, sprites.size, area))
        .unwrap_or(&SPRITES[SPRITES.len() - 1]);
    let view = View::new(board, sprites.size, puzzle.player(), area);
    let mut paint = |point, sprite: &[&str], style| {
        if let Some(square) = view.square(point) {
            buffer.set_style(square, style);
            for (row, text) in square.rows().zip(sprite) {
                buffer.set_string(row.x, row.y, text, style);
            }
        }
    };

    let goals = Vec::from_iter(puzzle.goals());
    let is_goal = |point| goals.binary_search(&point).is_ok();
    for point in puzzle.floor() {
        paint(point, &[], theme::FLOOR);
    }
    for point in puzzle.walls() {
        paint(point, sprites.wall, theme::WALL);
    }
    for &point in &goals {
        paint(point, sprites.goal, theme::GOAL);
    }
    for point in puzzle.boxes() {
        match is_goal(point) {
            true => paint(point, sprites.placed_box, theme::HOME),
            false => paint(point, sprites.loose_box, theme::ASTRAY),
        }
    }
    match puzzle.player() {
        point if is_goal(point) => paint(point, sprites.player_on_goal, theme::GOAL),
        point => paint(point, sprites.player, theme::PLAYER),
    }
    if let Some((hint, square)) = hint.and_then(|hint| Some((hint, view.square(hint.point)?))) {
        buffer.set_style(square, theme::HINTED);
        let (x, y) = (square.width / 2 - 1, (square.height - 1) / 2);
        let arrows = arrow(hint.direction).repeat(2);
        buffer.set_string(square.x + x, square.y + y, arrows, theme::HINTED);
    }
}

fn draw_tiles(puzzle: &tiles::Puzzle, hint: Option<Hint>, area: Rect, buffer: &mut Buffer) {
    let board = (puzzle.width(), puzzle.height());
    let digits = (puzzle.tiles().len() - 1).ilog10() as u16 + 1;
    let framed = [(digits.max(2) + 8, 5), (digits.max(2) + 4, 3)].map(Size::from);
    let size = (framed.into_iter())
        .find(|&size| fits(board, size, area))
        .unwrap_or(Size::new(digits + 2, 1));
    let view = View::new(board, size, puzzle.blank(), area);
    buffer.set_style(view.area, theme::FLOOR);

    for (tile, point) in puzzle.places() {
        let Some(square) = view.square(point) else {
            continue;
        };
        let hint = hint.filter(|hint| hint.point == point);
        let (border, style) = match puzzle.goal()[point.y * puzzle.width() + point.x] == tile {
            true => (BorderType::Double, theme::HOME),
            false => (BorderType::Rounded, theme::ASTRAY),
        };
        let style = hint.map_or(style, |_| theme::HINTED);
        buffer.set_style(square, style);
        if size.height > 1 {
            Block::bordered().border_type(border).render(square, buffer);
        }
        let digits = usize::from(digits);
        let label = format!("{tile:>digits$}{}", hint.map_or("", |h| arrow(h.direction)));
        let x = square.x + (size.width - digits as u16) / 2;
        buffer.set_string(x, square.y + size.height / 2, label, style);
    }
}

fn fits((columns, rows): (usize, usize), square: Size, area: Rect) -> bool {
    columns <= usize::from(area.width / square.width)
        && rows <= usize::from(area.height / square.height)
}

/// The squares that are on screen, and where.
struct View {
    /// The square at the top left.
    first: Point,
    square: Size,
    area: Rect,
}

impl View {
    /// Centres the board in `area`, or as much of it around `focus` as there is room for.
    fn new((columns, rows): (usize, usize), square: Size, focus: Point, area: Rect) -> Self {
        let along = |squares: usize, side: u16, focus: usize, room: u16| {
            let shown = squares.min(usize::from(room / side));
            let first = focus.saturating_sub(shown / 2).min(squares - shown);
            (first, shown as u16 * side)
        };
        let (x, width) = along(columns, square.width, focus.x, area.width);
        let (y, height) = along(rows, square.height, focus.y, area.height);
        let left = area.x + (area.width - width) / 2;
        let top = area.y + (area.height - height) / 2;
        Self {
            first: Point::new(x, y),
            square,
            area: Rect::new(left, top, width, height),
        }
    }

    fn square(&self, point: Point) -> Option<Rect> {
        let along = |at: usize, first: usize, side: u16, length: u16| {
            let offset = at.checked_sub(first)? * usize::from(side);
            u16::try_from(offset).ok().filter(|&offset| offset < length)
        };
        let Size { width, height } = self.square;
        let x = along(point.x, self.first.x, width, self.area.width)?;
        let y = along(point.y, self.first.y, height, self.area.height)?;
        Some(Rect::new(self.area.x + x, self.area.y + y, width, height))
    }
}
