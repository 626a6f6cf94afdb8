//! Showing a diagnostic, with its place in its line.

use std::io::Write;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use pushpack_core::jobs::Status;
use pushpack_files::{Diagnostic, Severity};
use pushpack_format::Place;

use crate::terminal::printable;

pub trait Emit {
    /// Prints to standard error; if that is closed, there is nowhere to say so. The status is an
    /// error if one was shown.
    fn emit(self) -> Status;
}

impl Emit for Diagnostic {
    fn emit(self) -> Status {
        let _ = anstream::stderr().write_all(format!("{}\n", styled(&self)).as_bytes());
        match self.severity {
            Severity::Error => Status::Error,
            Severity::Warning | Severity::Note => Status::Done,
        }
    }
}

impl Emit for Vec<Diagnostic> {
    fn emit(self) -> Status {
        self.into_iter().map(Emit::emit).max().unwrap_or_default()
    }
}

impl Emit for Option<Diagnostic> {
    fn emit(self) -> Status {
        self.map_or(Status::Done, Emit::emit)
    }
}

/// It has colour, which `anstream` drops where unwanted.
pub fn styled(diagnostic: &Diagnostic) -> String {
    let severity = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let title = Group::with_title(
        severity
            .clone()
            .primary_title(printable(&diagnostic.message)),
    );
    let help = (diagnostic.help.as_deref()).map(|help| Level::HELP.message(printable(help)));
    let render = |groups: &[Group<'_>]| Renderer::styled().render(groups);
    let has_text = |place: &&Place| !place.excerpt.trim().is_empty();
    let Some(place) = diagnostic.place.as_ref().filter(has_text) else {
        return render(&[title.elements(origin(diagnostic)).elements(help)]);
    };
    let before = printable(&place.excerpt[..place.caret]);
    let caret = AnnotationKind::Primary.span(before.len()..before.len());
    let line = Snippet::source(printable(&place.excerpt)).line_start(place.line);
    // The renderer counts the column itself, which it cannot do in a line that is clipped.
    if before.chars().count() + 1 == place.column {
        let label = diagnostic.label();
        let caret = caret.label(label.as_deref().map(printable));
        let line = line.path(diagnostic.input.as_deref().map(printable));
        render(&[title.element(line.annotation(caret)).elements(help)])
    } else {
        let below = Group::with_level(severity).element(line.annotation(caret));
        render(&[title.elements(origin(diagnostic)), below.elements(help)])
    }
}

/// As in `levels.sok:8:3, level 2`.
fn origin(diagnostic: &Diagnostic) -> Option<Origin<'static>> {
    let position = |place: &Place| format!(":{}:{}", place.line, place.column);
    let file = (diagnostic.input.clone())
        .map(|name| name + &diagnostic.place.as_ref().map(position).unwrap_or_default());
    let parts = Vec::from_iter(file.into_iter().chain(diagnostic.label()));
    (!parts.is_empty()).then(|| Origin::path(printable(&parts.join(", ")).into_owned()))
}
