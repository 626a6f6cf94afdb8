//! One module a format.

pub(crate) mod array;
pub(crate) mod codes;
pub mod compact;
pub(crate) mod csv;
pub(crate) mod document;
pub(crate) mod html;
pub(crate) mod json;
pub(crate) mod numpy;
pub(crate) mod pddl;
pub(crate) mod prompt;
pub(crate) mod puzzlescript;
pub(crate) mod short;
pub(crate) mod sokoplayer;
pub(crate) mod spec;
pub(crate) mod text;
pub(crate) mod tiled;
pub(crate) mod toml;
pub(crate) mod url;
pub(crate) mod xml;
pub(crate) mod yaml;
