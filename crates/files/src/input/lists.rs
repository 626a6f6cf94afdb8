//! Inputs beside the levels that are worked on: levels to keep out, and replies.

use std::path::Path;
use std::sync::Arc;

use pushpack_core::duplicates::Known;
use pushpack_format::Replies;

use crate::{Diagnostic, Ledger, Levels, Origin, ReadOptions, Severity, Slot};

/// The levels of `origins`, of which no duplicate is wanted, and the accounts of those inputs.
///
/// # Errors
///
/// The first level or input that cannot be read, since a duplicate of that would slip through.
pub fn read_excluded(
    origins: Vec<Origin>,
    output: Option<&Path>,
) -> Result<(Known, Vec<Arc<Ledger>>), Diagnostic> {
    let levels = Levels::new(origins, ReadOptions::default(), output);
    let (mut known, ledgers) = (Known::default(), levels.ledgers());
    for slot in levels {
        match slot {
            Slot::Selected(item) | Slot::Skipped(item) => {
                _ = known.insert(&item.level, item.collection())
            }
            Slot::Said(said) if said.severity != Severity::Error => {}
            Slot::Unreadable(_, error) | Slot::Said(error) => return Err(error),
        }
    }
    Ok((known, ledgers))
}

/// The replies under `key` in the JSON of `origin`.
///
/// # Errors
///
/// If it cannot be read, or has something else.
pub fn read_replies(origin: Origin, key: &str) -> Result<Replies, Diagnostic> {
    let name = origin.name();
    let failed = |cause: &dyn ToString| Diagnostic::error(cause.to_string()).input(&name);
    let reader = origin
        .open(&ReadOptions::default())
        .map_err(|error| failed(&error))?;
    let text = reader
        .into_text()
        .map_err(|error| failed(&error.reason()))?;
    Replies::parse(&text, key).map_err(|error| Diagnostic::in_text(&name, &text, &error))
}
