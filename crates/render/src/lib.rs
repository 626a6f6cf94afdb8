//! Pictures of Sokoban levels and sliding-tile boards, with one art for every front end.
//!
//! A [`Scene`] is a board as things to draw. The [`terminal`] module prints one, and a [`Sheet`]
//! lays out one or many, with captions, as SVG. A front end that draws for itself takes the
//! [`Sprite`]s, and a [`Page`] makes a set playable in a browser. The `raster` feature adds
//! PNG, GIF and the pixels of single squares.
//!
//! ```
//! use pushpack_format::{Collection, Level, Map, Point};
//! use pushpack_render::{Figure, Mark, Sheet, SheetOptions};
//!
//! let level = Level::new("6#|#@_$.#|6#".parse::<Map>()?);
//! let mut figure = Figure::new(&level, &Collection::default(), None);
//! figure.scene.mark(Mark::Dead, [Point::new(1, 1)]);
//!
//! let mut svg = Vec::new();
//! Sheet::new(vec![figure], SheetOptions::default())?.write_svg(&mut svg)?;
//! assert!(svg.starts_with(b"<svg"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(clippy::print_stdout, clippy::print_stderr)]

mod art;
mod error;
mod mark;
mod page;
mod picture;
mod playback;
#[cfg(feature = "raster")]
mod raster;
mod scene;
mod sheet;
mod sprite;
mod svg;
pub mod terminal;

pub use error::Error;
pub use mark::Mark;
pub use page::Page;
pub use picture::Picture;
#[cfg(feature = "raster")]
pub use raster::{Animation, Captions, square_pixels, tile_pixels};
pub use scene::Scene;
pub use sheet::{Figure, Sheet, SheetOptions};
pub use sprite::{Sprite, UnknownSprite};
