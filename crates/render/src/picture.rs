//! The kinds of picture file.

use std::path::Path;
use std::str::FromStr;

use crate::Error;

/// A kind of picture file. It parses from its extension, in any case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Picture {
    /// A drawing.
    Svg,
    /// Pixels.
    Png,
    /// An animation.
    Gif,
}

impl Picture {
    /// The kind that the name of a file asks for.
    ///
    /// # Errors
    ///
    /// If its extension is none of them.
    pub fn of_file(path: &Path) -> Result<Self, Error> {
        path.extension()
            .unwrap_or_default()
            .to_string_lossy()
            .parse()
    }
}

impl FromStr for Picture {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match &*name.to_ascii_lowercase() {
            "svg" => Ok(Self::Svg),
            "png" => Ok(Self::Png),
            "gif" => Ok(Self::Gif),
            _ => Err(Error::Picture),
        }
    }
}
