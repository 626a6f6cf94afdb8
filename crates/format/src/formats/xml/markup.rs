//! Tags, attributes and errors of the XML library, in our terms.

use std::borrow::Cow;
use std::io::{self, BufRead, Read};

use quick_xml::XmlVersion;
use quick_xml::escape::{EscapeError, resolve_xml_entity};
use quick_xml::events::attributes::Attribute;
use quick_xml::events::{BytesRef, BytesStart};

use crate::error::Cause;
use crate::syntax::scanner::Input;

/// Names and messages that are quoted in an error are clipped to this many characters.
const MAX_QUOTED: usize = 120;

/// The attributes of a tag, by what they are to SLC.
#[derive(Default)]
pub(super) struct Attributes {
    pub id: Option<String>,
    pub copyright: Option<String>,
    pub unknown: usize,
}

impl Attributes {
    pub fn of(tag: &BytesStart<'_>) -> Result<Self, Cause> {
        /// These follow from the boards.
        const SIZES: [&str; 4] = ["Width", "Height", "MaxWidth", "MaxHeight"];
        let mut found = Self::default();
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute.map_err(|error| bad(error.to_string()))?;
            let key = attribute.key.0;
            let is = |known: &str| key.eq_ignore_ascii_case(known);
            if is("Id") {
                found.id = value(&attribute)?;
            } else if is("Copyright") {
                found.copyright = value(&attribute)?;
            } else if !SIZES.into_iter().any(is)
                && !key.starts_with("xmlns")
                && !key.starts_with("xsi:")
            {
                found.unknown += 1;
            }
        }
        Ok(found)
    }
}

fn value(attribute: &Attribute<'_>) -> Result<Option<String>, Cause> {
    let value = attribute.normalized_value(XmlVersion::Implicit1_0);
    let value = value.map_err(|error| malformed(&error))?;
    Ok(Some(value.trim().to_owned()).filter(|value| !value.is_empty()))
}

/// The text of `&#35;` or `&amp;`. `None` if XML itself does not define it.
pub(super) fn resolve(entity: &BytesRef<'_>) -> Option<Cow<'static, str>> {
    match entity.resolve_char_ref() {
        Ok(Some(character)) => Some(character.to_string().into()),
        _ => resolve_xml_entity(entity).map(Cow::from),
    }
}

/// The text of `entity`, or else the entity as it is written.
pub(crate) fn resolve_or_keep(entity: &BytesRef<'_>) -> Cow<'static, str> {
    resolve(entity).unwrap_or_else(|| format!("&{};", &**entity).into())
}

/// The offset of the next `<` from `offset` on.
pub(super) fn next_tag(input: &mut Input<'_>, mut offset: usize) -> Option<usize> {
    while let bytes @ [_, ..] = input.bytes_from(offset) {
        match memchr::memchr(b'<', bytes) {
            Some(bracket) => return Some(offset + bracket),
            None => offset += bytes.len(),
        }
    }
    None
}

/// Whether the tag at `offset` opens a `Level`.
pub(super) fn opens_level(input: &mut Input<'_>, offset: usize) -> bool {
    const OPENING: &[u8] = b"<level";
    let mut bytes = (offset..).map_while(|at| input.bytes_from(at).first().copied());
    let name = bytes.by_ref().take(OPENING.len());
    name.map(|byte| byte.to_ascii_lowercase())
        .eq(OPENING.iter().copied())
        && bytes
            .next()
            .is_some_and(|byte| byte.is_ascii_whitespace() || b"/>".contains(&byte))
}

/// The value of an attribute, unless it is blank.
pub(crate) fn attribute(tag: &BytesStart<'_>, key: &str) -> Result<Option<String>, Cause> {
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute.map_err(|error| bad(error.to_string()))?;
        if attribute.key.0.eq_ignore_ascii_case(key) {
            return value(&attribute);
        }
    }
    Ok(None)
}

pub(crate) fn malformed(error: &quick_xml::Error) -> Cause {
    match error {
        quick_xml::Error::Escape(EscapeError::UnrecognizedEntity(_, name)) => {
            Cause::Entity(clip(name))
        }
        quick_xml::Error::Escape(EscapeError::UnterminatedEntity(_)) => {
            bad("an & must be written &amp;".into())
        }
        quick_xml::Error::Syntax(error) => bad(error.to_string()),
        other => bad(other.to_string()),
    }
}

pub(crate) fn bad(message: String) -> Cause {
    Cause::Xml(clip(&message))
}

pub(super) fn clip(text: &str) -> String {
    text.chars().take(MAX_QUOTED).collect()
}

/// The input from an offset on, as the XML reader wants it.
pub(super) struct Cursor<'a, 'r> {
    pub input: &'a mut Input<'r>,
    pub at: usize,
}

impl BufRead for Cursor<'_, '_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        Ok(self.input.bytes_from(self.at))
    }

    fn consume(&mut self, amount: usize) {
        self.at += amount;
    }
}

impl Read for Cursor<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}
