//! Where results go: standard output, or files that are replaced whole or not at all.

pub(crate) mod destination;
mod document;
pub(crate) mod files;
mod folder;
pub(crate) mod levels;
mod replacement;
pub(crate) mod stream;
