//! Writing the list of levels into a page.

use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};

use super::{LIST_ID, PLAY_KEY, spoilers};
use crate::formats::json;
use crate::formats::spec::{self, PrintError, Printed, Writing};
use crate::{Collection, Level, Part, Warning, WarningKind};

/// Makes the parts of an [`Html`](crate::Format::Html) page that need art and rules, which this
/// crate lacks. `pushpack_render::Page` is one.
pub trait PageMaker: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// Whether the page is to hold solutions. If not, it lacks the notes and the JSON keys that
    /// give moves away too.
    fn has_solutions(&self) -> bool;

    /// The markup before the list of levels. To be recognised, it must be well under 16 KiB.
    fn start(&self, collection: &Collection) -> String;

    /// Takes in the next level.
    fn add(&mut self, level: &Level, collection: &Collection) -> Play;

    /// The markup after the list of levels.
    fn end(&self) -> String;
}

/// What a [`PageMaker`] knows of a level.
pub struct Play {
    /// An object for the page's script. A key `par` in it counts as lost when the page is read.
    pub json: String,
    /// Why the level cannot be played, if it cannot.
    pub fault: Option<String>,
    /// Whether some text is moves that win.
    pub wins: Box<dyn Fn(&str) -> bool>,
}

impl fmt::Debug for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Play")
            .field("json", &self.json)
            .field("fault", &self.fault)
            .finish_non_exhaustive()
    }
}

pub(super) struct Printer {
    maker: Option<Box<dyn PageMaker>>,
    list: Box<dyn spec::Printer>,
}

impl Printer {
    pub fn new(maker: Option<Box<dyn PageMaker>>) -> Self {
        let list = (json::ARRAY_SPEC.printer)();
        Self { maker, list }
    }
}

impl spec::Printer for Printer {
    fn print(&mut self, level: &Level, cx: &mut Writing, out: &mut Vec<u8>) -> Printed {
        let Some(maker) = &mut self.maker else {
            let remedy =
                "a page needs art and rules; give Writer::with_page a pushpack_render::Page";
            return Err(PrintError::Unfit(remedy.into()));
        };
        let (play, mut level) = (maker.add(level, &cx.collection), level.clone());
        if !maker.has_solutions() {
            spoilers::strip(&mut level, &play.wins, &mut cx.losses);
            if cx.number == 1 {
                spoilers::strip_header(&mut cx.collection, &mut cx.losses);
            }
        }
        let is_key_taken = level.extra.get(PLAY_KEY).is_some();
        cx.losses.add(Part::JsonKey, is_key_taken.into());
        level.extra.insert(PLAY_KEY, &play.json);
        if let Some(fault) = play.fault {
            let message = format!("the page will not play this level: {fault}");
            let warning = Warning::new(WarningKind::Unplayable, message);
            cx.warnings.push(warning.in_level(cx.number));
        }

        if let Some(collection) = cx.header() {
            out.extend(maker.start(collection).bytes());
            out.extend(format!(r#"<script type="application/json" id="{LIST_ID}">"#).bytes());
        }
        let mut record = Vec::new();
        self.list.print(&level, cx, &mut record)?;
        // With no `<`, nothing can end the element. JSON has one only in a string.
        for byte in record {
            match byte {
                b'<' => out.extend(br"\u003c"),
                _ => out.push(byte),
            }
        }
        Ok(())
    }

    fn finish(&mut self, cx: &mut Writing, out: &mut Vec<u8>) {
        self.list.finish(cx, out);
        out.extend(b"</script>\n");
        if let Some(maker) = &self.maker {
            out.extend(maker.end().bytes());
        }
    }

    fn holds(&self, part: Part) -> bool {
        part == Part::Solution && self.maker.as_ref().is_some_and(|it| it.has_solutions())
    }
}
