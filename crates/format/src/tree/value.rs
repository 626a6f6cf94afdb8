//! The one tree that every container is parsed into.

use std::borrow::Cow;
use std::ops::Range;

use serde::ser::{Serialize, Serializer};
use serde_json::value::RawValue;

use crate::error::Cause;

#[derive(Clone)]
pub(crate) struct Value {
    pub kind: Kind,
    pub key: Option<Box<Key>>,
    /// Where it is in the input. For a string, that is without its quotes.
    pub range: Range<usize>,
    /// Whether it is the first on its line, which shows the rows of a flat list.
    pub starts_line: bool,
}

#[derive(Clone)]
pub(crate) enum Kind {
    /// A number or a name.
    Word(Cow<'static, str>),
    Text(Cow<'static, str>),
    /// A list, a record, the arguments of a call or a block of code. Any item may have a key.
    Group(Vec<Value>),
    /// What the parser could not read, in the place of any level that was there.
    Fault(Box<Cause>),
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Key {
    pub name: String,
    /// Whether it is a key of a record, and not a variable or a parameter.
    pub is_data: bool,
}

impl Key {
    pub fn data(name: impl Into<String>) -> Option<Box<Self>> {
        let name = name.into();
        Some(Box::new(Self {
            name,
            is_data: true,
        }))
    }
}

/// Most values are one square of a board, and those take no allocation.
fn kept(text: &str) -> Cow<'static, str> {
    const ASCII: &str = r##" !"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\]^_`abcdefghijklmnopqrstuvwxyz{|}~"##;
    match *text.as_bytes() {
        [byte @ b' '..=b'~'] => Cow::Borrowed(&ASCII[usize::from(byte - b' ')..][..1]),
        _ => Cow::Owned(text.to_owned()),
    }
}

impl Value {
    pub fn new(kind: Kind, range: Range<usize>) -> Self {
        Self {
            kind,
            key: None,
            range,
            starts_line: false,
        }
    }

    pub fn word(text: &str, range: Range<usize>) -> Self {
        Self::new(Kind::Word(kept(text)), range)
    }

    pub fn text(text: &str, range: Range<usize>) -> Self {
        Self::new(Kind::Text(kept(text)), range)
    }

    pub fn group(items: Vec<Self>, range: Range<usize>) -> Self {
        Self::new(Kind::Group(items), range)
    }

    pub fn fault(cause: Cause, offset: usize) -> Self {
        Self::new(Kind::Fault(Box::new(cause)), offset..offset)
    }

    /// The text of a word or a string.
    pub fn scalar(&self) -> Option<&str> {
        match &self.kind {
            Kind::Word(text) | Kind::Text(text) => Some(text),
            Kind::Group(_) | Kind::Fault(_) => None,
        }
    }

    pub fn string(&self) -> Option<&str> {
        self.scalar().filter(|_| !self.is_word())
    }

    pub fn is_word(&self) -> bool {
        matches!(self.kind, Kind::Word(_))
    }

    pub fn is_null(&self) -> bool {
        let nulls = ["null", "NULL", "nullptr", "None", "nil", "undefined", "nan"];
        self.is_word() && self.scalar().is_some_and(|word| nulls.contains(&word))
    }

    pub fn items(&self) -> &[Self] {
        match &self.kind {
            Kind::Group(items) => items,
            _ => &[],
        }
    }

    /// The items of a group that has only words and strings, and no keys.
    pub fn scalars(&self) -> Option<&[Self]> {
        let is_plain = |item: &Self| item.key.is_none() && item.scalar().is_some();
        match &self.kind {
            Kind::Group(items) if items.iter().all(is_plain) => Some(items),
            _ => None,
        }
    }

    /// Its key, or nothing.
    pub fn name(&self) -> &str {
        self.key.as_ref().map_or("", |key| &key.name)
    }

    pub fn is_data(&self) -> bool {
        self.key.as_ref().is_some_and(|key| key.is_data)
    }

    /// How many values it is, with all that it holds.
    pub fn size(&self) -> usize {
        1 + self.items().iter().map(Self::size).sum::<usize>()
    }

    /// Puts it, with all that it holds, at `range`.
    pub fn move_to(&mut self, range: &Range<usize>) {
        self.range = range.clone();
        if let Kind::Group(items) = &mut self.kind {
            items.iter_mut().for_each(|item| item.move_to(range));
        }
    }
}

/// As JSON. A word that is not JSON becomes a string, and numbers stay as they are written.
impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.kind {
            Kind::Word(word) if word == "True" || word == "False" => {
                serializer.serialize_bool(word == "True")
            }
            Kind::Word(word) if let Ok(json) = serde_json::from_str::<&RawValue>(word) => {
                json.serialize(serializer)
            }
            Kind::Word(text) | Kind::Text(text) if !self.is_null() => text.serialize(serializer),
            Kind::Group(items) if items.iter().any(|item| item.key.is_some()) => {
                serializer.collect_map(items.iter().map(|item| (item.name(), item)))
            }
            Kind::Group(items) => items.serialize(serializer),
            _ => serializer.serialize_none(),
        }
    }
}
