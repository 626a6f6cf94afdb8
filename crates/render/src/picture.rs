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
    /// Every kind.
    pub const ALL: &[Self] = &[Self::Svg, Self::Png, Self::Gif];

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

    /// The extension of its files, without the dot.
    pub const fn extension(self) -> &'static str {
        match self {
            Self::Svg => "svg",
            Self::Png => "png",
            Self::Gif => "gif",
        }
    }
}

impl FromStr for Picture {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let is_named = |kind: &Self| kind.extension().eq_ignore_ascii_case(name);
        (Self::ALL.iter().copied().find(is_named)).ok_or(Error::Picture)
    }
}
