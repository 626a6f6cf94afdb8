//! The `xml` format: SLC collections, and bare `<Level>` elements.

pub(crate) mod markup;
mod read;
pub(crate) mod tree;
pub(crate) mod write;

use super::spec::Spec;
use crate::Part;

pub(crate) static SPEC: Spec = Spec {
    aliases: &["slc"],
    extensions: &["slc", "xml"],
    holds: &[
        Part::Title,
        Part::Author,
        Part::CollectionTitle,
        Part::CollectionAuthor,
        Part::CollectionNote,
    ],
    ..Spec::new(
        "xml",
        || Box::<read::Parser>::default(),
        || Box::new(write::Printer),
    )
};

/// The elements of a collection that are kept as notes, in the form `Email: ..`.
const CONTACTS: [&str; 2] = ["Email", "Url"];

/// Whether `head` opens as XML does, and not as a title in angle brackets might.
pub(crate) fn resembles(head: &str) -> bool {
    let Some(tag) = head.trim_start().strip_prefix('<') else {
        return false;
    };
    let opens = |name: &&str| {
        tag.get(..name.len())
            .is_some_and(|s| s.eq_ignore_ascii_case(name))
    };
    let numbered = tag
        .get("Level ".len()..)
        .is_some_and(|s| s.starts_with(char::is_numeric));
    ["?xml", "!--", "!DOCTYPE", "SokobanLevels", "Level"]
        .iter()
        .any(opens)
        && !numbered
        && !opens(&"!DOCTYPE html")
}
