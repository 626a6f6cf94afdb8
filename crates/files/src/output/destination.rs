//! What the name of an output says of where levels go, and in which format.

use std::path::{Path, PathBuf};

use pushpack_format::{Format, Legend, Part, WriteError};

use super::document::Style;
use crate::{Diagnostic, FolderOutput};

/// Where levels are to be written, as their user put it. By default, to standard output.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Destination {
    /// A file or a folder; `-` is standard output too.
    pub path: Option<PathBuf>,
    /// The format, if it is not the one that the extension stands for.
    pub format: Option<Format>,
    /// The format where neither says one. Without it, that is an error.
    pub usual_format: Option<Format>,
    /// The symbols of another program.
    pub legend: Option<Legend>,
    /// Puts solutions into a page, which otherwise has none.
    pub with_solutions: bool,
    /// Makes the path a folder, whatever its name.
    pub is_split: bool,
    /// Keeps the text for [`Written::into_text`](crate::Written::into_text), in the place of a path.
    pub is_text: bool,
}

impl Destination {
    /// The path, if it is a folder or ends as one does; or is a new name without an extension, for
    /// a format that holds one level a file.
    pub(super) fn folder(&self) -> Option<&Path> {
        self.path.as_deref().filter(|&path| {
            let is_bare = path != "-" && path.extension().is_none() && !path.exists();
            self.is_split
                || FolderOutput::is_named_by(path)
                || is_bare && self.format.is_some_and(Format::holds_one_level)
        })
    }

    /// The format that is written. A file named `.json` is one document, also if `json` is asked for.
    ///
    /// # Errors
    ///
    /// If nothing says which, or it has no place for the legend or the solutions that are asked for.
    pub fn format(&self) -> Result<Format, Diagnostic> {
        let by_name = || Format::from_extension(self.path.as_ref()?.extension()?.to_str()?);
        let format = match (self.format, by_name()) {
            (format, _) if self.folder().is_some() => format.unwrap_or(Format::String),
            (Some(Format::Json), Some(Format::JsonArray)) => Format::JsonArray,
            (format, by_name) => format.or(by_name).or(self.usual_format).ok_or_else(|| {
                Diagnostic::error("nothing says which format to write")
                    .help("add --to, or -o with a name that ends in .sok, .slc, .rle or .jsonl")
            })?,
        };
        if self.legend.is_some() && !format.takes_legend() {
            let others = Format::ALL.iter().filter(|other| other.takes_legend());
            let others: Vec<_> = others.map(|other| other.name()).collect();
            let help = format!("--to-symbols is for {}", others.join(", "));
            return Err(Diagnostic::error(WriteError::NoLegend(format)).help(help));
        }
        if self.with_solutions && format != Format::Html && !format.holds(Part::Solution) {
            let error = format!("the {format} format has no place for solutions");
            return Err(Diagnostic::error(error).help("use html, string, json or csv"));
        }
        Ok(format)
    }

    pub(super) fn style(&self) -> Result<Style, Diagnostic> {
        Ok(Style {
            format: self.format()?,
            legend: self.legend.clone(),
            with_solutions: self.with_solutions,
        })
    }
}
