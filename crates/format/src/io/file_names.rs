//! File names made from titles and other text of the input.

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;

use crate::{Format, Level};

/// In bytes. Common file systems allow 255, with the number and the extension.
const MAX_STEM: usize = 100;

/// Names for the files of one folder. They are safe on every system, whatever text they are made
/// from, and differ even where case is ignored.
///
/// ```
/// use pushpack_format::{FileNames, Format, Reader};
///
/// let mut names = FileNames::new(Format::String);
/// let level = Reader::from_text("Up/down\n5#|#@$.#|5#").next().unwrap()?.level;
/// assert_eq!(names.of_level(&level), "0001-Up-down.sok");
/// assert_eq!([names.stem("../Bo"), names.stem("BO")], ["Bo", "BO-2"]);
/// # Ok::<(), pushpack_format::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct FileNames {
    extension: &'static str,
    levels: usize,
    taken: HashSet<String>,
    /// The last number that each stem got, so that a thousand namesakes cost a thousand tries.
    numbers: HashMap<String, usize>,
}

impl FileNames {
    /// For files in `format`.
    pub fn new(format: Format) -> Self {
        Self::with_extension(format.extension())
    }

    /// For files of another kind, such as pictures. `extension` has no dot.
    pub fn with_extension(extension: &'static str) -> Self {
        Self {
            extension,
            levels: 0,
            taken: HashSet::new(),
            numbers: HashMap::new(),
        }
    }

    /// The name for the next level that gets a file of its own: its number, its title and the
    /// format's extension.
    pub fn of_level(&mut self, level: &Level) -> String {
        self.levels += 1;
        self.numbered(self.levels, level)
    }

    /// The same, for a level that has its `number` already.
    pub fn numbered(&mut self, number: usize, level: &Level) -> String {
        let title = level.title.as_deref().unwrap_or_default();
        let stem = self.stem(&format!("{number:04} {title}"));
        format!("{stem}.{}", self.extension)
    }

    /// A new name like `text`, without an extension. Text with no letter or digit is `unknown`.
    pub fn stem(&mut self, text: &str) -> String {
        let stem = safe_stem(text);
        let number = self.numbers.entry(fold_case(&stem)).or_insert(1);
        let mut name = stem.clone();
        while !self.taken.insert(fold_case(&name)) {
            *number += 1;
            name = format!("{stem}-{number}");
        }
        name
    }

    /// Whether a file of this name is a [companion](Format::companions), which holds no level.
    pub fn is_companion(name: &OsStr) -> bool {
        let mut companions = Format::ALL.iter().flat_map(|format| format.companions());
        companions.any(|&(companion, _)| name == companion)
    }
}

/// The words of `text`, joined by hyphens. Only a number keeps its point.
fn safe_stem(text: &str) -> String {
    let is_number = text.parse::<f64>().is_ok();
    let is_kept = |c: char| c.is_alphanumeric() || c == '_' || c == '.' && is_number;
    let words = text
        .split(|c| !is_kept(c))
        .map(|word| word.trim_matches('.'));
    let mut stem = Vec::from_iter(words.filter(|word| !word.is_empty())).join("-");
    stem.truncate(stem.floor_char_boundary(MAX_STEM));
    if stem.is_empty() {
        stem.push_str("unknown");
    } else if is_device(&stem) {
        stem.push('_');
    }
    stem
}

/// Whether Windows takes a file of this name for a device, whatever its extension.
fn is_device(stem: &str) -> bool {
    let stem = stem.to_ascii_lowercase();
    match stem.strip_suffix(char::is_numeric) {
        Some(port) => matches!(port, "com" | "lpt"),
        None => matches!(&*stem, "con" | "prn" | "aux" | "nul"),
    }
}

/// Through upper case, so that σ and ς, or ß and ss, come out alike.
fn fold_case(name: &str) -> String {
    name.to_uppercase().to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_cannot_leave_its_folder_hide_or_be_a_device() {
        for (text, stem) in [
            ("David W. Skinner", "David-W-Skinner"),
            ("../../etc/passwd", "etc-passwd"),
            ("C:\\a\0b\u{202e}", "C-a-b"),
            ("-rf", "rf"),
            ("..", "unknown"),
            ("NUL", "NUL_"),
            ("com1", "com1_"),
            ("12.5", "12.5"),
            (".5", "5"),
            ("倉庫 番", "倉庫-番"),
        ] {
            assert_eq!(safe_stem(text), stem);
        }
        assert_eq!(safe_stem(&"倉".repeat(500)), "倉".repeat(33));
    }

    #[test]
    fn names_never_collide() {
        let mut names = FileNames::new(Format::String);
        assert_eq!(
            ["Bo-2", "Bo", "BO", "bo?", "Bo-3"].map(|text| names.stem(text)),
            ["Bo-2", "Bo", "BO-3", "bo-4", "Bo-3-2"]
        );
    }
}
