//! What there is to say of inputs and outputs, for a front end to show.

use std::ops::Deref;
use std::sync::Arc;
use std::{fmt, io};

use pushpack_format::{ParseError, Place, ReadError, Warning};

/// The longest title that a label shows, in characters.
const MAX_TITLE: usize = 60;

/// How grave a [`Diagnostic`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// All went as asked.
    Note,
    /// Something may not be what was meant.
    Warning,
    /// Something was not done.
    Error,
}

/// A message, and where it applies. It dereferences to its [`Details`], and displays on one line.
#[derive(Clone, Debug)]
#[must_use]
pub struct Diagnostic(Box<Details>);

/// The parts of a [`Diagnostic`]. Its texts may be the user's, and are not made safe to print.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Details {
    /// How grave it is.
    pub severity: Severity,
    /// What happened.
    pub message: String,
    /// The name of the input.
    pub input: Option<String>,
    /// The level's position in it, from 1.
    pub level: Option<usize>,
    /// The spot in its text.
    pub place: Option<Place>,
    /// What to do about it, in the command's terms.
    pub help: Option<String>,
    /// The name of a file, and why the system failed on it.
    pub failure: Option<(String, Arc<io::Error>)>,
    title: Option<String>,
}

impl Diagnostic {
    /// Something was not done.
    pub fn error(message: impl ToString) -> Self {
        Self::new(Severity::Error, message.to_string())
    }

    /// Something may not be what was meant.
    pub fn warning(message: impl ToString) -> Self {
        Self::new(Severity::Warning, message.to_string())
    }

    /// Something is worth knowing.
    pub fn note(message: impl ToString) -> Self {
        Self::new(Severity::Note, message.to_string())
    }

    /// An error in `text`, which was given as `name`: an option, say.
    pub fn in_text(name: &str, text: &str, error: &ParseError) -> Self {
        let place = Place::new(text, error.offset());
        Self::error(error).input(name).place(Some(place))
    }

    /// As in `cannot write a.sok: permission denied`.
    pub(crate) fn cannot(verb: &str, name: impl ToString, cause: io::Error) -> Self {
        let name = name.to_string();
        let mut error = Self::error(format!("cannot {verb} {name}: {cause}"));
        error.0.failure = Some((name, Arc::new(cause)));
        error
    }

    pub(crate) fn of_error(error: &ReadError, input: &str) -> Self {
        if error.is_io() {
            return Self::cannot("read", input, io::Error::other(error.reason()));
        }
        let located = Self::error(error.reason()).place(Some(error.place().clone()));
        located.input(input).level(error.level(), None)
    }

    pub(crate) fn of_warning(warning: Warning, input: &str) -> Self {
        let located = Self::warning(warning.message).place(warning.place);
        located.input(input).level(warning.level, None)
    }

    fn new(severity: Severity, message: String) -> Self {
        Self(Box::new(Details {
            severity,
            message,
            input: None,
            level: None,
            place: None,
            help: None,
            failure: None,
            title: None,
        }))
    }

    pub(crate) fn input(mut self, name: &str) -> Self {
        self.0.input = Some(name.to_owned());
        self
    }

    pub(crate) fn level(mut self, number: Option<usize>, title: Option<String>) -> Self {
        (self.0.level, self.0.title) = (number, title);
        self
    }

    pub(crate) fn place(mut self, place: Option<Place>) -> Self {
        self.0.place = place;
        self
    }

    /// Says what to do about it.
    pub fn help(mut self, help: impl ToString) -> Self {
        self.0.help = Some(help.to_string());
        self
    }

    /// `level 3` or `level 3 (Title)`, if it is about one.
    pub fn label(&self) -> Option<String> {
        Some(label(self.level?, self.title.as_deref()))
    }
}

pub(crate) fn label(number: usize, title: Option<&str>) -> String {
    match title.map(|title| (title, title.char_indices().nth(MAX_TITLE))) {
        None => format!("level {number}"),
        Some((title, None)) => format!("level {number} ({title})"),
        Some((title, Some((end, _)))) => format!("level {number} ({}…)", &title[..end]),
    }
}

impl Deref for Diagnostic {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

/// As in `a.sok, level 2, line 7, column 3: ` and the message.
impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = self.place.as_ref().map(Place::to_string);
        let origin = Vec::from_iter(
            [self.input.clone(), self.label(), place]
                .into_iter()
                .flatten(),
        );
        let colon = if origin.is_empty() { "" } else { ": " };
        write!(f, "{}{colon}{}", origin.join(", "), self.message)
    }
}

impl std::error::Error for Diagnostic {}

/// An [`Output`](crate::Output) fails with a diagnostic inside its `io::Error`.
impl From<io::Error> for Diagnostic {
    fn from(error: io::Error) -> Self {
        (error.downcast()).unwrap_or_else(|error| Self::cannot("write", "the output", error))
    }
}
