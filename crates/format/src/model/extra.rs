//! The JSON keys of a level that are its owner's and not ours.

use indexmap::IndexMap;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

/// JSON keys that travel with a level, in their order. Each value is kept as JSON text, so that no
/// number is rounded. It serializes as one object. A key is found or added in constant time.
///
/// ```
/// use pushpack_format::Reader;
///
/// let record = r#"{"id": "mine-7", "tiles": [[1, 2], [3, 0]], "seed": 1e400}"#;
/// let level = Reader::from_text(record).next().unwrap()?.level;
/// assert!(level.extra.iter().eq([("id", "\"mine-7\""), ("seed", "1e400")]));
/// # Ok::<(), pushpack_format::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Extra(Option<Box<Keys>>);

/// Boxed, since most levels have none and all are moved often.
type Keys = IndexMap<String, Box<RawValue>>;

impl Extra {
    /// Whether there is no key.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub(crate) fn len(&self) -> usize {
        self.0.as_ref().map_or(0, |keys| keys.len())
    }

    /// The value of `key`, as JSON text.
    pub fn get(&self, key: &str) -> Option<&str> {
        Some(self.0.as_ref()?.get(key)?.get())
    }

    /// Each key, with its value as JSON text.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.entries().map(|(key, json)| (key.as_str(), json.get()))
    }

    /// Gives `key` the value that `json` spells. False, with no change, if that is not JSON.
    pub fn insert(&mut self, key: &str, json: &str) -> bool {
        let value = serde_json::from_str(json);
        value.map(|value| self.replace(key, value)).is_ok()
    }

    /// Gives `key` a value, and tells whether it had one.
    pub(crate) fn replace(&mut self, key: &str, value: &RawValue) -> bool {
        let keys = self.0.get_or_insert_default();
        keys.insert(key.to_owned(), on_one_line(value)).is_some()
    }

    pub(crate) fn remove(&mut self, key: &str) {
        self.0.as_mut().map(|keys| keys.shift_remove(key));
    }

    fn entries(&self) -> impl Iterator<Item = (&String, &Box<RawValue>)> {
        self.0.iter().flat_map(|keys| keys.iter())
    }
}

/// JSON has line breaks and tabs only between its tokens, where they mean nothing.
fn on_one_line(value: &RawValue) -> Box<RawValue> {
    let pieces = value.get().split(['\n', '\r', '\t']);
    RawValue::from_string(pieces.map(str::trim_ascii).collect()).expect("the tokens are unchanged")
}

impl PartialEq for Extra {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Eq for Extra {}

impl Serialize for Extra {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.entries())
    }
}
