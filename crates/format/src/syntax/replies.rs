//! Replies to levels, as records keep them: beside the level, or in a file of their own.

use std::collections::HashMap;

use serde_json::value::RawValue;

use super::json::{Fields, cast, syntax_error};
use super::source::offset_in;
use crate::error::Cause;
use crate::{Level, ParseError};

/// The text of a JSON value: a string's own, none for null, and otherwise the JSON.
fn text(json: &str) -> Option<String> {
    (json != "null").then(|| serde_json::from_str(json).unwrap_or_else(|_| json.to_owned()))
}

impl Level {
    /// What the level's own record has under `key`, as text. No stored solution is ever under a key,
    /// but for the one that the record itself gave as its `solution`.
    pub fn value(&self, key: &str) -> Option<String> {
        let own = || {
            self.solutions
                .iter()
                .find(|solution| solution.is_own && key == "solution")
        };
        let fact = || Some(self.facts().iter().find(|fact| fact.name() == key)?.text());
        (self.extra.get(key)).map_or_else(|| own().map(|it| it.moves.clone()).or_else(fact), text)
    }
}

/// Replies that are joined to levels by their `id`.
///
/// ```
/// use pushpack_format::{Level, Map, Replies};
///
/// let mut replies = Replies::parse(r#"{"id": "5AHABDFAH5A", "answer": "R"}"#, "answer")?;
/// let level = Level::new("#####|#@$.#|#####".parse::<Map>()?);
/// assert_eq!(replies.take(&level), Some("R"));
/// # Ok::<(), pushpack_format::ParseError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Replies(HashMap<String, Queue>);

/// The replies that have one id.
#[derive(Clone, Debug, Default)]
struct Queue {
    replies: Vec<Option<String>>,
    taken: usize,
}

impl Replies {
    /// Reads JSON objects, one after another or in one list. Each has an `id`, and may have a reply
    /// under `key`. `NaN`, which Python writes for a gap, is null.
    ///
    /// # Errors
    ///
    /// If anything else is in the text.
    pub fn parse(json: &str, key: &str) -> Result<Self, ParseError> {
        let json = &without_nan(json);
        let mut replies = Self::default();
        for value in serde_json::Deserializer::from_str(json).into_iter() {
            let value: &RawValue = value.map_err(|error| syntax_error(json, &error))?;
            for record in cast(value).unwrap_or_else(|| vec![value]) {
                let fields: Fields<'_> = cast(record).unwrap_or(Fields(Vec::new()));
                let get = |key| text(fields.get(key)?.get());
                let fault = || {
                    Cause::Json("a reply is an object with an \"id\"".into())
                        .at(offset_in(json, record.get()))
                };
                replies.push(get("id").ok_or_else(fault)?, get(key));
            }
        }
        Ok(replies)
    }

    /// Adds the next reply to the level with this `id`.
    pub fn push(&mut self, id: String, reply: Option<String>) {
        self.0.entry(id).or_default().replies.push(reply);
    }

    /// The reply to `level`, by its record's own `id` or else by its board's. Levels that share an
    /// id get its replies in turn, or all get its only one.
    pub fn take(&mut self, level: &Level) -> Option<&str> {
        let own = level.value("id").filter(|id| self.0.contains_key(id));
        let queue = self.0.get_mut(&own.unwrap_or_else(|| level.board.id()))?;
        let turn = queue.taken * usize::from(queue.replies.len() > 1);
        queue.taken += 1;
        queue.replies.get(turn)?.as_deref()
    }

    /// How many replies no level has asked for.
    pub fn unclaimed(&self) -> usize {
        let unclaimed = self.0.values().filter(|queue| queue.taken == 0);
        unclaimed.map(|queue| queue.replies.len()).sum()
    }

    /// The least id that has more replies than levels, so that some were passed over.
    pub fn surplus(&self) -> Option<&str> {
        let has_surplus = |queue: &Queue| (1..queue.replies.len()).contains(&queue.taken);
        let ids = self.0.iter().filter(|(_, queue)| has_surplus(queue));
        ids.map(|(id, _)| id.as_str()).min()
    }
}

/// `json` with `null` for each `NaN` that is not in a string.
fn without_nan(json: &str) -> String {
    let mut is_quoted = false;
    let mend = |part: &str| {
        let mended = if is_quoted {
            part.to_owned()
        } else {
            part.replace("NaN", "null")
        };
        let is_escaped = part
            .bytes()
            .rev()
            .skip(1)
            .take_while(|&byte| byte == b'\\')
            .count()
            % 2
            == 1;
        is_quoted ^= !is_escaped;
        mended
    };
    json.split_inclusive('"').map(mend).collect()
}
