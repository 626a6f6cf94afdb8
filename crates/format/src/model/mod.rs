//! Levels and their boards, apart from any notation.

pub(crate) mod canvas;
pub(crate) mod drawing;
pub(crate) mod extra;
pub(crate) mod fact;
pub(crate) mod geometry;
pub(crate) mod header;
pub(crate) mod level;
pub(crate) mod losses;
pub(crate) mod map;
mod merge;
pub(crate) mod size;
pub(crate) mod tile_board;
pub(crate) mod transform;
