//! Tags as chat templates and prompts spell them.

use std::ops::Range;

/// No tag that matters is longer.
const MAX_NAME: usize = 24;

/// What opens and closes a name, and whether that is a closing tag. The longer come first.
const FORMS: [(&str, &str, bool); 9] = [
    ("<|begin_of_", "|>", false),
    ("<|end_of_", "|>", true),
    ("<|", "|>", false),
    ("</", ">", true),
    ("<", ">", false),
    ("[/", "]", true),
    ("[", "]", false),
    ("◁/", "▷", true),
    ("◁", "▷", false),
];

pub struct Tag<'a> {
    pub span: Range<usize>,
    name: &'a str,
    pub closes: bool,
}

impl<'a> Tag<'a> {
    /// The tag that starts at `offset`.
    pub fn at(text: &'a str, offset: usize) -> Option<Self> {
        let is_name = |byte: &u8| byte.is_ascii_alphabetic() || b"_-:".contains(byte);
        FORMS.iter().find_map(|&(open, close, closes)| {
            let rest = text[offset..].strip_prefix(open)?;
            let (name, rest) =
                rest.split_at(rest.bytes().take(MAX_NAME).take_while(is_name).count());
            (!name.is_empty() && rest.starts_with(close)).then(|| Self {
                span: offset..offset + open.len() + name.len() + close.len(),
                // Without its namespace.
                name: name.rsplit(':').next().unwrap_or(name),
                closes,
            })
        })
    }

    /// Every tag from `offset` on.
    pub fn all(text: &'a str, offset: usize) -> impl Iterator<Item = Self> {
        let starts = text[offset..].match_indices(['<', '[', '◁']);
        starts.filter_map(move |(at, _)| Self::at(text, offset + at))
    }

    pub fn name(&self) -> &'a str {
        self.name
    }

    pub fn is(&self, names: &[&str]) -> bool {
        names
            .iter()
            .any(|name| name.eq_ignore_ascii_case(self.name))
    }
}
