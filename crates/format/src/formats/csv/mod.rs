//! The `csv` format: a table with one level a row.

mod read;
mod write;

pub(crate) use read::resembles;
pub use write::write_csv_row;

use super::spec::Spec;
use crate::Part;

pub(crate) static SPEC: Spec = Spec {
    extensions: &["csv"],
    holds: &[
        Part::Solution,
        Part::Goal,
        Part::Title,
        Part::Author,
        Part::Note,
        Part::JsonKey,
    ],
    tiles: true,
    ..Spec::new(
        "csv",
        || Box::<read::Parser>::default(),
        || Box::new(write::Printer),
    )
};

/// What keeps a spreadsheet from running a cell.
const GUARD: char = '\'';

/// The column for the title of the moves in `solution`.
const HEADING: &str = "solution_title";

/// Whether `cell` would run as a formula, or would read back as a guarded one. A number does not run.
fn needs_guard(cell: &str) -> bool {
    let bare = cell.trim_start_matches(GUARD);
    let is_number = bare.ends_with(|c: char| c.is_ascii_digit()) && bare.parse::<f64>().is_ok();
    let is_negative = is_number && bare[1..].starts_with(|c: char| c.is_ascii_digit());
    let runs =
        bare.trim_start().starts_with(['=', '+', '-', '@']) || bare.starts_with(['\t', '\r']);
    runs && !(is_negative && bare.starts_with('-'))
}
