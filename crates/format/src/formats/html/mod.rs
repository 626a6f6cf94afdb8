//! The `html` format: a page that plays its levels, which it holds as a JSON list in one
//! `<script>` element. All else in the page needs art and rules, and comes from a [`PageMaker`].

mod read;
mod spoilers;
mod write;

pub(crate) use read::resembles;
pub use write::{PageMaker, Play};

use super::spec::Spec;
use crate::Part;

/// The `id` of the element that holds the levels.
const LIST_ID: &str = "pushpack-levels";

/// The key under a level's `extra` that holds its [`Play::json`].
const PLAY_KEY: &str = "pushpack:play";

pub(crate) static SPEC: Spec = Spec {
    extensions: &["html", "htm"],
    holds: &[
        Part::Goal,
        Part::Title,
        Part::Author,
        Part::Note,
        Part::JsonKey,
        Part::CollectionTitle,
        Part::CollectionAuthor,
        Part::CollectionNote,
    ],
    tiles: true,
    ..Spec::new(
        "html",
        || Box::<read::Parser>::default(),
        || Box::new(write::Printer::new(None)),
    )
};

pub(crate) fn printer(maker: Box<dyn PageMaker>) -> Box<dyn super::spec::Printer> {
    Box::new(write::Printer::new(Some(maker)))
}
