//! Messages about the input, with their place shown in its line.

use std::fmt;
use std::io::Write;

use anstyle::{AnsiColor, Style};
use pushpack_format::{ParseError, Place};
use unicode_width::UnicodeWidthStr;

use crate::terminal::printable;

const MARGIN: Style = AnsiColor::Blue.on_default().bold();

/// An error, a warning or a note. It displays with colour, which `anstream` drops where unwanted.
///
/// As the error of a command, it is shown as it is.
#[derive(Clone, Debug)]
#[must_use = "`emit` shows it"]
pub struct Diagnostic(Box<Parts>);

#[derive(Clone, Debug)]
struct Parts {
    severity: (&'static str, AnsiColor),
    message: String,
    input: Option<String>,
    level: Option<String>,
    place: Option<Place>,
    help: Option<String>,
}

impl Diagnostic {
    pub fn error(message: impl ToString) -> Self {
        Self::new(("error", AnsiColor::Red), message.to_string())
    }

    pub fn warning(message: impl ToString) -> Self {
        Self::new(("warning", AnsiColor::Yellow), message.to_string())
    }

    pub fn note(message: impl ToString) -> Self {
        Self::new(("note", AnsiColor::Cyan), message.to_string())
    }

    /// An error in `text`, which was given as `name`: an option, say.
    pub fn in_text(name: &str, text: &str, error: &ParseError) -> Self {
        let place = Place::new(text, error.offset());
        Self::error(error).input(name).place(place)
    }

    fn new(severity: (&'static str, AnsiColor), message: String) -> Self {
        Self(Box::new(Parts {
            severity,
            message,
            input: None,
            level: None,
            place: None,
            help: None,
        }))
    }

    /// Names the file.
    pub fn input(mut self, name: &str) -> Self {
        self.0.input = Some(name.to_owned());
        self
    }

    /// Names the level, as in `level 3`.
    pub fn level(mut self, label: String) -> Self {
        self.0.level = Some(label);
        self
    }

    pub fn place(mut self, place: Place) -> Self {
        self.0.place = Some(place);
        self
    }

    /// Says what to do about it.
    pub fn help(mut self, help: impl ToString) -> Self {
        self.0.help = Some(help.to_string());
        self
    }

    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The line and the column.
    pub fn position(&self) -> Option<(usize, usize)> {
        let place = self.0.place.as_ref()?;
        Some((place.line, place.column))
    }

    /// Prints it to standard error. If that is closed, there is nowhere to say so.
    pub fn emit(self) {
        let _ = anstream::stderr().write_all(format!("{self}\n").as_bytes());
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = &self.0;
        let (severity, colour) = parts.severity;
        let accent = colour.on_default().bold();
        write!(
            f,
            "{accent}{severity}:{accent:#} {}",
            printable(&parts.message)
        )?;

        let line = parts.place.as_ref().map(|place| place.line.to_string());
        let gutter = " ".repeat(line.as_ref().map_or(1, String::len));
        if let Some(input) = &parts.input {
            write!(f, "\n{gutter}{MARGIN}-->{MARGIN:#} {}", printable(input))?;
            if let Some((line, column)) = self.position() {
                write!(f, ":{line}:{column}")?;
            }
            if let Some(level) = &parts.level {
                write!(f, ", {}", printable(level))?;
            }
        }
        if let (Some(place), Some(line)) = (&parts.place, line)
            && !place.excerpt.trim().is_empty()
        {
            let excerpt = printable(&place.excerpt);
            let indent = " ".repeat(printable(&place.excerpt[..place.caret]).width());
            write!(f, "\n{MARGIN}{line} |{MARGIN:#} {}", excerpt.trim_end())?;
            write!(
                f,
                "\n{gutter} {MARGIN}|{MARGIN:#} {indent}{accent}^{accent:#}"
            )?;
        }
        if let Some(help) = &parts.help {
            write!(
                f,
                "\n{gutter} {MARGIN}={MARGIN:#} help: {}",
                printable(help)
            )?;
        }
        Ok(())
    }
}

impl std::error::Error for Diagnostic {}
