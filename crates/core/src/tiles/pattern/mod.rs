//! Pattern tables: how many of their own moves a few tiles need to get home.
//!
//! The tables of disjoint groups of tiles add up to a lower bound (Korf and Felner). Ours also know
//! which region the blank is in. Every move of the group then changes the distance by exactly one,
//! so one bit an entry is enough to follow it (Clausecker and Reinefeld).

mod build;
mod jumps;
mod memory;
pub(super) mod order;
mod partition;
mod stored;
mod table;
mod zones;

pub(super) use build::Builder;
pub(super) use partition::{GROUP_SIZES, partition};
pub(super) use stored::read_tables;
#[cfg(test)]
pub(super) use stored::write_tables;
pub use stored::{BuildError, TableError, TableSet, TableStore};
pub use table::TableBytes;
pub(super) use table::{Pattern, Table};
pub(super) use zones::{MAX_CELLS, Set, Zones};
