//! Notations for Sokoban levels and sliding-tile boards. This crate knows no rules.
//!
//! A [`Reader`] turns bytes in any [`Format`] into [`Level`]s, one at a time, and a [`Writer`]
//! turns them back. The [`moves`] module has the notations for solutions.
//!
//! ```
//! use pushpack_format::{Format, Reader, Writer};
//!
//! let file = "; Corridor\n#####\n#@$.#\n#####\n";
//! let mut writer = Writer::new(Vec::new(), Format::Url);
//! for entry in Reader::new(file.as_bytes()) {
//!     let level = entry?.level;
//!     assert_eq!(level.title.as_deref(), Some("Corridor"));
//!     writer.write(&level)?;
//! }
//! assert_eq!(writer.finish()?, b"5AHABDFAH5A\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(clippy::print_stdout, clippy::print_stderr)]

mod error;
mod evidence;
mod formats;
mod io;
mod model;
mod syntax;
mod tree;
mod warning;

pub use encoding_rs::Encoding;
pub use error::{ParseError, ReadError};
pub use formats::compact;
pub use formats::csv::write_csv_row;
pub use formats::html::{PageMaker, Play};
pub use formats::text::LooseSolution;
pub use io::file_names::FileNames;
pub use io::reader::{Entry, Reader};
pub use io::table::{Format, UnknownFormat};
pub use io::writer::{WriteError, Writer};
pub use model::canvas::Canvas;
pub use model::drawing::Brush;
pub use model::extra::Extra;
pub use model::fact::Fact;
pub use model::geometry::{Direction, Point, Step};
pub use model::header::Header;
pub use model::level::{Board, Collection, Level, StoredSolution};
pub use model::losses::{Losses, Part};
pub use model::map::{Cell, Map};
pub use model::size::{SizeError, parse_size};
pub use model::tile_board::TileBoard;
pub use model::transform::Transform;
pub use syntax::json::write_json;
pub use syntax::legend::{Legend, LegendError};
pub use syntax::moves;
pub use syntax::replies::Replies;
pub use syntax::source::{Place, Source};
pub use warning::{Warning, WarningKind};

/// How deep run-length groups, JSON and XML may nest.
const MAX_DEPTH: usize = 32;
