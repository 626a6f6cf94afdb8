//! The `json` and `json-array` formats: one object a level.

mod read;
mod recognise;
mod record;
mod write;

pub(crate) use read::Parser;
pub(crate) use recognise::{head, verdict};
pub(crate) use record::adopt_keys;
pub(crate) use write::SolutionRecord;

use super::spec::Spec;
use write::Printer;

pub(crate) static SPEC: Spec = Spec {
    extensions: &["jsonl", "ndjson"],
    ..spec("json", || Box::new(Printer::Lines))
};

pub(crate) static ARRAY_SPEC: Spec = Spec {
    extensions: &["json"],
    ..spec("json-array", || Box::new(Printer::Array))
};

const fn spec(name: &'static str, printer: fn() -> Box<dyn super::spec::Printer>) -> Spec {
    Spec {
        holds: Spec::EVERYTHING,
        tiles: true,
        legend: true,
        ..Spec::new(name, || Box::<Parser>::default(), printer)
    }
}
