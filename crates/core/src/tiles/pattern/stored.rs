//! Tables that are worth keeping, and their file format.
//!
//! A file is a header of 64 bytes, the tables' bits end to end, and a CRC-32 of all that.

use std::fmt;
use std::io::{self, Write};
use std::sync::Arc;

use super::{Builder, Pattern, Table, TableBytes, Zones, order, partition};
use crate::meter::Meter;
use crate::tiles::grid::Shape;
use crate::{Budget, Limit};

const MAGIC: &[u8; 16] = b"pushpack tables\n";
/// To be raised whenever the groups, or the numbering of zones or orders, change.
const VERSION: u8 = 1;
const HEADER_BYTES: usize = 64;
const CHECKSUM_BYTES: usize = 4;
/// How much of a file is checked between two looks at the budget.
const CHECK_STEP: usize = 1 << 20;

/// Where a [`Solver`](crate::tiles::Solver) finds the files that [`TableSet::build`] wrote.
pub trait TableStore: Send + Sync {
    /// The file for `set`, if there is one. It is asked for when a board first needs it.
    fn load(&self, set: TableSet) -> Option<TableBytes>;

    /// Hears that the file for `set` is of no use. The solver does without it.
    fn rejected(&self, set: TableSet, error: TableError);
}

/// The large tables for one size of board. They serve every goal with the blank in a corner.
/// A set displays as its size: `4x4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TableSet {
    /// For 4x4: groups of seven and eight tiles.
    Fifteen,
    /// For 5x5: four groups of six tiles.
    TwentyFour,
}

/// Why a table file cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// It starts like no table file of this set.
    #[error("it is not a table file for this size of board")]
    Foreign,
    /// Another release wrote it.
    #[error("it has format version {0}, and this release reads version {VERSION}")]
    Version(u8),
    /// It was cut or added to.
    #[error("it has {found} bytes instead of {expected}")]
    Length {
        /// The length that it has.
        found: usize,
        /// The length that it should have.
        expected: usize,
    },
    /// Its contents do not match its checksum.
    #[error("it is damaged")]
    Damaged,
}

/// Why [`TableSet::build`] did not finish.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// The budget ran out.
    #[error("{0}")]
    Stopped(Limit),
    /// Writing failed.
    #[error(transparent)]
    Write(#[from] io::Error),
}

impl TableSet {
    /// Every set.
    pub const ALL: &[Self] = &[Self::Fifteen, Self::TwentyFour];

    /// The number of entries, which is the number of nodes that [`build`](Self::build) reports.
    pub fn entries(self) -> u64 {
        let entries = |zones: &Arc<Zones>| zones.count() as u64 * order::count(zones.tiles) as u64;
        zones_of(&self.patterns()).iter().map(entries).sum()
    }

    /// The length of the file, in bytes.
    pub fn file_size(self) -> usize {
        file_size(&zones_of(&self.patterns()))
    }

    /// Builds the tables on one thread and writes their file to `out`.
    ///
    /// # Errors
    ///
    /// If `budget` runs out or writing fails. What was written is then of no use.
    pub fn build(self, mut out: impl Write, budget: &Budget) -> Result<(), BuildError> {
        write_tables(&self.patterns(), &mut out, &Meter::new(budget))
    }

    /// Reads all of `file`, as a solver does before it trusts one.
    ///
    /// # Errors
    ///
    /// What is wrong with it.
    pub fn check(self, file: &TableBytes) -> Result<(), TableError> {
        let tables = read_tables(&self.patterns(), file, &Meter::new(&Budget::default()));
        tables.expect("the budget has no limit").map(drop)
    }

    /// The side of the board and the size of the largest group.
    const fn sizes(self) -> (usize, usize) {
        match self {
            Self::Fifteen => (4, 8),
            Self::TwentyFour => (5, 6),
        }
    }

    /// The set for a board, with the size of its largest group.
    pub(in crate::tiles) fn serving(shape: Shape, blank_home: usize) -> Option<(Self, usize)> {
        Self::ALL.iter().find_map(|&set| {
            let (side, size) = set.sizes();
            ((shape.width, shape.height, blank_home) == (side, side, 0)).then_some((set, size))
        })
    }

    fn patterns(self) -> Vec<Pattern> {
        let (side, size) = self.sizes();
        partition(
            Shape {
                width: side,
                height: side,
            },
            0,
            size,
        )
    }
}

impl fmt::Display for TableSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{0}x{0}", self.sizes().0)
    }
}

/// The magic, the version, the width, the height, and for each cell its group from 1; then zeros.
fn header(patterns: &[Pattern]) -> [u8; HEADER_BYTES] {
    let shape = patterns[0].shape;
    let start = [
        &MAGIC[..],
        &[VERSION, shape.width as u8, shape.height as u8],
    ]
    .concat();
    let mut header = [0; HEADER_BYTES];
    header[..start.len()].copy_from_slice(&start);
    for (group, pattern) in (1..).zip(patterns) {
        pattern
            .homes
            .iter()
            .for_each(|home| header[start.len() + home] = group);
    }
    header
}

fn zones_of(patterns: &[Pattern]) -> Vec<Arc<Zones>> {
    let mut all: Vec<Arc<Zones>> = Vec::new();
    for pattern in patterns {
        let tiles = pattern.homes.len();
        let known = all.iter().find(|zones| zones.tiles == tiles).cloned();
        all.push(known.unwrap_or_else(|| Arc::new(Zones::new(pattern.shape, tiles))));
    }
    all
}

fn file_size(zones: &[Arc<Zones>]) -> usize {
    HEADER_BYTES
        + zones
            .iter()
            .map(|zones| Table::length(zones))
            .sum::<usize>()
        + CHECKSUM_BYTES
}

pub(in crate::tiles) fn write_tables(
    patterns: &[Pattern],
    out: &mut dyn Write,
    meter: &Meter,
) -> Result<(), BuildError> {
    let report = |entries| meter.spend(entries);
    let mut checksum = crc32fast::Hasher::new();
    let mut write = |bytes: &[u8]| {
        checksum.update(bytes);
        out.write_all(bytes)
    };
    write(&header(patterns))?;
    for alike in patterns.chunk_by(|a, b| a.homes.len() == b.homes.len()) {
        let (shape, tiles) = (alike[0].shape, alike[0].homes.len());
        let cost = Builder::cost(shape, tiles);
        if cost.table_bytes + cost.scratch_bytes > meter.memory() as u64 {
            return Err(BuildError::Stopped(Limit::Memory));
        }
        let builder = Builder::new(shape, tiles, &report).map_err(BuildError::Stopped)?;
        for pattern in alike {
            write(
                builder
                    .build(pattern, &report)
                    .map_err(BuildError::Stopped)?
                    .bits(),
            )?;
        }
    }
    out.write_all(&checksum.finalize().to_le_bytes())?;
    Ok(out.flush()?)
}

/// The tables in `file`, once all of it is checked; or what is wrong with it.
pub fn read_tables(
    patterns: &[Pattern],
    file: &TableBytes,
    meter: &Meter,
) -> Result<Result<Vec<Table>, TableError>, Limit> {
    let bytes = (**file).as_ref();
    let zones = zones_of(patterns);
    if let Err(error) = check_frame(bytes, &header(patterns), file_size(&zones)) {
        return Ok(Err(error));
    }
    let (content, stated) = bytes.split_at(bytes.len() - CHECKSUM_BYTES);
    let mut checksum = crc32fast::Hasher::new();
    for chunk in content.chunks(CHECK_STEP) {
        meter.spend(0)?;
        checksum.update(chunk);
    }
    if checksum.finalize().to_le_bytes() != stated {
        return Ok(Err(TableError::Damaged));
    }
    let mut end = HEADER_BYTES;
    let tables = patterns.iter().zip(zones).map(|(pattern, zones)| {
        let start = end;
        end += Table::length(&zones);
        Table {
            pattern: pattern.clone(),
            zones,
            storage: Arc::clone(file),
            range: start..end,
        }
    });
    Ok(Ok(tables.collect()))
}

fn check_frame(bytes: &[u8], header: &[u8], expected: usize) -> Result<(), TableError> {
    let found = bytes.len();
    match bytes.strip_prefix(MAGIC) {
        Some(&[version, ..]) if version != VERSION => Err(TableError::Version(version)),
        _ if bytes.iter().zip(header).any(|(a, b)| a != b) => Err(TableError::Foreign),
        _ if found != expected => Err(TableError::Length { found, expected }),
        _ => Ok(()),
    }
}
