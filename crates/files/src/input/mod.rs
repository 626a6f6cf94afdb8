//! From files and folders to levels: where they come from, and which are wanted.

pub(crate) mod copies;
pub(crate) mod item;
pub(crate) mod levels;
pub(crate) mod lists;
pub(crate) mod moves;
mod neighbour;
pub(crate) mod origin;
pub(crate) mod selection;
pub(crate) mod solutions;
mod source;
