//! What formats share.

mod board_text;
pub(crate) mod json;
pub(crate) mod legend;
pub(crate) mod literal;
pub(crate) mod map_builder;
pub mod moves;
pub(crate) mod replies;
pub(crate) mod run_length;
pub(crate) mod scanner;
pub(crate) mod source;
pub(crate) mod tile_text;
pub(crate) mod window;
