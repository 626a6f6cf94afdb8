//! Reading and writing in any format.

pub(crate) mod file_names;
pub(crate) mod reader;
mod recognise;
pub(crate) mod table;
#[cfg(test)]
mod tests;
pub(crate) mod writer;
