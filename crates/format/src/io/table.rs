//! The table of formats. A new format needs its module, a row here, and a way to
//! [recognise](super::recognise) it.

use std::fmt;
use std::str::FromStr;

use crate::Part;
use crate::formats::spec::Spec;
use crate::formats::{array, codes, csv, html, json, pddl, prompt, puzzlescript, text, tiled, xml};

/// Declares [`Format`], its list and its specs from one set of rows, so that none can be left out.
macro_rules! formats {
    ($($(#[$doc:meta])* $variant:ident => $spec:path,)*) => {
        /// A way to write levels down.
        ///
        /// ```
        /// use pushpack_format::Format;
        ///
        /// assert_eq!("rle".parse(), Ok(Format::Short));
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Format {
            $($(#[$doc])* $variant,)*
        }

        impl Format {
            /// Every format.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub(super) const fn spec(self) -> &'static Spec {
                match self {
                    $(Self::$variant => &$spec,)*
                }
            }
        }
    };
}

formats! {
    /// Boards drawn as rows of text, with titles, notes and solutions: `.sok` and `.xsb` files.
    String => text::SPEC,
    /// One board a line: `5#|#@$.#|5#` or `1 2/3 0`.
    Short => codes::SHORT,
    /// SLC collections. Sokoban only.
    Xml => xml::SPEC,
    /// [`Short`](Self::Short) in letters that are safe in a link: `5AHABDFAH5A`. Sokoban only.
    Url => codes::URL,
    /// The shortest code, with a checksum: see [`compact`](crate::compact).
    Compact => codes::COMPACT,
    /// The query of a SokoPlayer link. Sokoban only.
    Sokoplayer => codes::SOKOPLAYER,
    /// One JSON object a line.
    Json => json::SPEC,
    /// The objects of [`Json`](Self::Json) as one JSON document.
    JsonArray => json::ARRAY_SPEC,
    /// One JSON document of levels, each a list of rows of squares. It also reads the literals of
    /// JavaScript, Python, NumPy and C, among any code.
    Array => array::SPEC,
    /// A table with one level a row.
    Csv => csv::SPEC,
    /// A web page that plays the levels. To write one, a [`Writer`](crate::Writer) needs a
    /// [`PageMaker`](crate::PageMaker).
    Html => html::SPEC,
    /// A whole PuzzleScript game. Sokoban only.
    PuzzleScript => puzzlescript::SPEC,
    /// A problem of the Sokoban domain of the planning competitions of 2008 and 2011.
    Pddl => pddl::SPEC,
    /// A map of the Tiled editor, as JSON. Sokoban only.
    Tiled => tiled::SPEC,
    /// [`Tiled`](Self::Tiled) as XML.
    Tmx => tiled::TMX_SPEC,
    /// One JSON object a line, of an `id` and a `prompt` that asks a model to solve the level. It
    /// is only written.
    Prompt => prompt::SPEC,
}

/// A name that no [`Format`] has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no format is called {0:?}")]
pub struct UnknownFormat(String);

impl Format {
    /// The usual name, which is also how the format displays.
    pub const fn name(self) -> &'static str {
        self.spec().name
    }

    /// The other names that parse as this format.
    pub const fn aliases(self) -> &'static [&'static str] {
        self.spec().aliases
    }

    /// The usual extension of its files, without the dot.
    pub const fn extension(self) -> &'static str {
        match self.spec().extensions {
            [usual, ..] => usual,
            [] => self.name(),
        }
    }

    /// The format that a file name's extension, without its dot, stands for.
    pub fn from_extension(extension: &str) -> Option<Self> {
        let listed = Self::find(extension, |format| format.spec().extensions);
        listed.or_else(|| extension.parse().ok())
    }

    /// Whether it has a place for `part`. If not, a [`Writer`](crate::Writer) counts that as lost.
    pub fn holds(self, part: Part) -> bool {
        self.spec().holds.contains(&part)
    }

    /// Whether levels can be read from it, as they can from all but [`Prompt`](Self::Prompt).
    pub fn is_read(self) -> bool {
        self != Self::Prompt
    }

    /// Whether a file has room for only one level.
    pub const fn holds_one_level(self) -> bool {
        self.spec().one_level_a_file
    }

    /// Whether it can be written in the symbols of a [`Legend`](crate::Legend).
    pub const fn takes_legend(self) -> bool {
        self.spec().legend
    }

    /// The names and contents of the files that other programs expect beside its own.
    pub const fn companions(self) -> &'static [(&'static str, &'static [u8])] {
        self.spec().companions
    }

    /// The first format that has `word`, in any case, among its `words`.
    fn find(word: &str, words: impl Fn(Self) -> &'static [&'static str]) -> Option<Self> {
        let has = |&format: &Self| words(format).iter().any(|w| w.eq_ignore_ascii_case(word));
        Self::ALL.iter().copied().find(has)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a name or an alias, in any case.
impl FromStr for Format {
    type Err = UnknownFormat;

    fn from_str(name: &str) -> Result<Self, UnknownFormat> {
        Self::find(name, |format| std::slice::from_ref(&format.spec().name))
            .or_else(|| Self::find(name, Self::aliases))
            .ok_or_else(|| UnknownFormat(name.to_owned()))
    }
}
