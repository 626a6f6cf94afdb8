//! JSON values as slices of their text, and JSON output that is safe to show.

use std::borrow::Cow;
use std::{fmt, io};

use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::ParseError;
use crate::error::Cause;

/// The parser's messages may quote a whole value.
const MAX_MESSAGE: usize = 200;

/// A string, borrowed from the text unless it has escapes.
#[derive(Deserialize)]
pub(crate) struct Text<'a>(#[serde(borrow)] pub Cow<'a, str>);

/// The keys of an object in their order, each with the text of its value.
pub(crate) struct Fields<'a>(pub Vec<(Text<'a>, &'a RawValue)>);

impl<'a> Fields<'a> {
    pub fn iter(&self) -> impl Iterator<Item = (&str, &'a RawValue)> {
        self.0.iter().map(|(key, value)| (&*key.0, *value))
    }

    pub fn get(&self, key: &str) -> Option<&'a RawValue> {
        self.iter()
            .find_map(|(known, value)| (known == key).then_some(value))
    }
}

impl<'de> Deserialize<'de> for Fields<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct InOrder;
        impl<'de> Visitor<'de> for InOrder {
            type Value = Fields<'de>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("an object")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
                let mut fields = Vec::with_capacity(8);
                while let Some(field) = map.next_entry()? {
                    fields.push(field);
                }
                Ok(Fields(fields))
            }
        }
        deserializer.deserialize_map(InOrder)
    }
}

/// Whether `text` is one JSON value.
pub(crate) fn is_json(text: &str) -> bool {
    serde_json::from_str::<IgnoredAny>(text).is_ok()
}

/// `value` as a `T`, if it is one.
pub(crate) fn cast<'a, T: Deserialize<'a>>(value: &'a RawValue) -> Option<T> {
    serde_json::from_str(value.get()).ok()
}

/// The first array or object in `value` that lies within `depth` others.
pub(crate) fn nested_beyond(value: &RawValue, depth: usize) -> Option<&RawValue> {
    let text = value.get();
    if memchr::memchr2_iter(b'[', b'{', text.as_bytes()).count() <= depth {
        return None;
    }
    let items: Vec<&RawValue> = match text.as_bytes()[0] {
        b'[' | b'{' if depth == 0 => return Some(value),
        b'[' => cast(value)?,
        b'{' => cast::<Fields<'_>>(value)?.iter().map(|(_, v)| v).collect(),
        _ => return None,
    };
    let mut items = items.into_iter();
    items.find_map(|item| nested_beyond(item, depth - 1))
}

/// The place and the words of an `error` in `text`.
pub(crate) fn syntax_error(text: &str, error: &serde_json::Error) -> ParseError {
    let lines_before = text
        .split_inclusive('\n')
        .take(error.line().saturating_sub(1));
    let offset = lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    let message = error.to_string();
    let message = message
        .rsplit_once(" at line ")
        .map_or(&*message, |(words, _)| words);
    Cause::Json(message.chars().take(MAX_MESSAGE).collect()).at(offset)
}

/// Writes `value` as JSON on one line, with every character escaped that could steer a terminal or
/// reverse the text around it.
///
/// ```
/// let mut line = Vec::new();
/// pushpack_format::write_json(&mut line, &["é\u{9b}"])?;
/// assert_eq!(line, r#"["é\u009b"]"#.as_bytes());
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
///
/// If the output fails, or `value` has no form in JSON.
pub fn write_json(output: impl io::Write, value: &impl Serialize) -> io::Result<()> {
    let mut serializer = serde_json::Serializer::with_formatter(output, EscapeControls);
    Ok(value.serialize(&mut serializer)?)
}

struct EscapeControls;

impl serde_json::ser::Formatter for EscapeControls {
    fn write_string_fragment<W>(&mut self, out: &mut W, mut fragment: &str) -> io::Result<()>
    where
        W: ?Sized + io::Write,
    {
        // The library has escaped the controls below the space.
        if fragment.bytes().all(|byte| byte < 0x7f) {
            return out.write_all(fragment.as_bytes());
        }
        let steers = |&(_, c): &(usize, char)| {
            c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        };
        while let Some((at, control)) = fragment.char_indices().find(steers) {
            write!(out, "{}\\u{:04x}", &fragment[..at], u32::from(control))?;
            fragment = &fragment[at + control.len_utf8()..];
        }
        out.write_all(fragment.as_bytes())
    }

    /// A value that is on one line has such characters only in its strings.
    fn write_raw_fragment<W>(&mut self, out: &mut W, fragment: &str) -> io::Result<()>
    where
        W: ?Sized + io::Write,
    {
        let mut pieces = fragment.split(['\n', '\r', '\t']);
        pieces.try_for_each(|piece| self.write_string_fragment(out, piece))
    }
}
