//! Reading XML that is not SLC into a tree of values. Elements and attributes alike are keys.

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::markup::{malformed, resolve_or_keep};
use crate::error::Cause;
use crate::tree::{Key, Value};
use crate::{MAX_DEPTH, ParseError};

/// Whether `head` opens with a tag and closes one, other than in a note that we wrote.
pub(crate) fn resembles(head: &str) -> bool {
    let closes = |line: &str| line.contains("</") && !line.starts_with("Exact-");
    head.trim_start().starts_with('<') && head.lines().any(closes)
}

/// An element that is open.
#[derive(Default)]
struct Element {
    name: String,
    /// Where it starts, and where its content does.
    start: usize,
    content: usize,
    items: Vec<Value>,
    text: String,
}

impl Element {
    fn new(tag: &BytesStart<'_>, start: usize, content: usize) -> Self {
        let mut attributes = tag.html_attributes();
        let items = attributes
            .with_checks(false)
            .flatten()
            .map(|attribute| Value {
                key: Key::data(attribute.key.local_name().as_ref()),
                // With a bare `&`, it was typed as it is meant.
                ..Value::text(
                    &unescape(&attribute.value).unwrap_or(attribute.value.clone()),
                    start..content,
                )
            });
        Self {
            name: tag.local_name().as_ref().to_owned(),
            start,
            content,
            items: items.collect(),
            text: String::new(),
        }
    }

    fn close(mut self, end: usize) -> Value {
        let text = Value::text(&self.text, self.content..end);
        let value = match self.items.is_empty() {
            true => text,
            false => {
                self.items
                    .extend((!self.text.trim().is_empty()).then_some(text));
                Value::group(self.items, self.start..end)
            }
        };
        // Many elements have one name, so it is no title.
        let key = Some(Box::new(Key {
            name: self.name,
            is_data: false,
        }));
        Value { key, ..value }
    }
}

pub(crate) fn parse(xml: &str) -> Result<Value, ParseError> {
    let mut reader = quick_xml::Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().allow_dangling_amp = true;
    let (mut open, mut element) = (Vec::new(), Element::default());
    loop {
        let start = reader.buffer_position() as usize;
        let event = reader.read_event();
        match event.map_err(|error| malformed(&error).at(start))? {
            Event::Start(_) if open.len() == MAX_DEPTH => {
                return Err(Cause::Depth("XML elements").at(start));
            }
            Event::Start(tag) => {
                let inner = Element::new(&tag, start, reader.buffer_position() as usize);
                open.push(std::mem::replace(&mut element, inner));
            }
            Event::End(_) if let Some(outer) = open.pop() => {
                let closed = std::mem::replace(&mut element, outer).close(start);
                element.items.push(closed);
            }
            Event::Text(text) => element.text.push_str(&text),
            Event::CData(text) => element.text.push_str(&text),
            Event::GeneralRef(entity) => element.text += &resolve_or_keep(&entity),
            Event::Eof if open.is_empty() => return Ok(Value::group(element.items, 0..start)),
            Event::Eof => {
                return Err(Cause::Xml("the file ends inside an element".into()).at(start));
            }
            _ => {}
        }
    }
}
