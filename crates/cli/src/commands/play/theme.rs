//! Colours. They only repeat what the shapes say, so the game reads the same without them.
//!
//! The board brings its own background, from the 256 colours that every terminal has; the text
//! around it keeps the user's.

use ratatui::style::{Color, Style};

const fn ink_on(ink: u8, paper: u8) -> Style {
    Style::new()
        .fg(Color::Indexed(ink))
        .bg(Color::Indexed(paper))
}

pub const FLOOR: Style = ink_on(117, 236);
pub const WALL: Style = ink_on(60, 60);
pub const GOAL: Style = FLOOR.bold();
pub const PLAYER: Style = ink_on(231, 236).bold();
/// A box or a tile that is not where it belongs.
pub const ASTRAY: Style = ink_on(16, 214).bold();
/// A box on a goal, or a tile in its place.
pub const HOME: Style = ink_on(231, 24).bold();
/// Reversed, which shows even without colour.
pub const HINTED: Style = ink_on(231, 16).bold().reversed();

pub const STRONG: Style = Style::new().bold();
pub const QUIET: Style = Style::new().dim();
pub const KEY: Style = Style::new().cyan().bold();
pub const WARNING: Style = Style::new().red().bold();
pub const PRAISE: Style = Style::new().green().bold();
pub const BANNER: Style = PRAISE.reversed();
