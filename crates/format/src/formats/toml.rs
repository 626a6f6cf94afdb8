//! Reading TOML into a tree of values.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::error::Cause;
use crate::tree::{Key, Value, names};
use crate::{MAX_DEPTH, ParseError};

/// Whether `head` has a key with a value, and a table or a title, which few scripts have.
pub(crate) fn resembles(head: &str) -> bool {
    let keys = || {
        head.lines()
            .filter_map(|line| Some(line.split_once('=')?.0))
    };
    let is_table = |line: &str| {
        let name = line
            .trim()
            .strip_prefix('[')
            .and_then(|l| l.strip_suffix(']'));
        name.is_some_and(|name| {
            name.trim_start_matches('[')
                .starts_with(char::is_alphabetic)
        })
    };
    let is_title = |key| names::title_rank(key).is_some();
    let mut lines = head
        .lines()
        .filter(|line| !line.trim().is_empty() && !line.starts_with('#'));
    let is_key = |line: &str| {
        line.split_once('=')
            .is_some_and(|(key, _)| !key.trim().contains([' ', '(', '/']))
    };
    lines
        .next()
        .is_some_and(|first| is_table(first) || is_key(first))
        && keys().next().is_some()
        && (head.lines().any(is_table) || keys().any(is_title))
}

pub(crate) fn parse(text: &str) -> Result<Value, ParseError> {
    let root = DeTable::parse(text).map_err(|error| {
        let cause = Cause::Other(format!("bad TOML: {:.200}", error.message()));
        cause.at(error.span().map_or(0, |span| span.start))
    })?;
    Ok(table(root.get_ref(), 0..text.len(), text, 0))
}

fn table(table: &DeTable<'_>, range: Range<usize>, text: &str, depth: usize) -> Value {
    let fields = table.iter().map(|(key, field)| Value {
        key: Key::data(&**key.get_ref()),
        ..value(field, text, depth + 1)
    });
    let mut fields = Vec::from_iter(fields);
    fields.sort_by_key(|field| field.range.start);
    Value::group(fields, range)
}

fn value(spanned: &Spanned<DeValue<'_>>, text: &str, depth: usize) -> Value {
    let range = spanned.span();
    let written = text.get(range.clone()).unwrap_or_default();
    let before = text.get(..range.start).unwrap_or_default();
    let starts_line = before.trim_end_matches([' ', '\t']).ends_with('\n');
    let value = match spanned.get_ref() {
        _ if depth > MAX_DEPTH => Value::fault(Cause::Depth("arrays and tables"), range.start),
        DeValue::Table(fields) => table(fields, range, text, depth),
        DeValue::Array(items) => {
            let items = items.iter().map(|item| value(item, text, depth + 1));
            Value::group(items.collect(), range)
        }
        DeValue::String(string) => {
            // A line end right after the quotes is no part of the string.
            let content = written.trim_start_matches(['"', '\'']);
            let content = content.strip_prefix('\n').unwrap_or(content);
            Value::text(string, range.end - content.len()..range.end)
        }
        _ => Value::word(written, range),
    };
    Value {
        starts_line,
        ..value
    }
}
