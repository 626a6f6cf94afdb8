//! Reading YAML into a tree of values.

use std::collections::HashMap;
use std::ops::Range;

use saphyr_parser::{Event, Marker, Parser, ScalarStyle};

use super::spec::Verdict;
use super::text;
use crate::error::Cause;
use crate::syntax::json::is_json;
use crate::syntax::legend::Fit;
use crate::tree::{Key, Value, names};
use crate::{Legend, MAX_DEPTH, ParseError};

/// The most values that anchors and aliases may copy, since each can double them.
const MAX_COPIES: usize = 1 << 20;

/// Maybe, if `head` has a list or a block of text under a key, and no board at the start of its
/// lines. Sure if that key names a board and a row follows, so that a slip in the YAML is reported
/// as one.
pub(crate) fn verdict(head: &str, legend: Option<&Legend>) -> Verdict {
    let opens_board = |(line, next): (&str, &str)| {
        let (key, value) = line.split_once(':').unwrap_or_default();
        let is_list = value.trim().is_empty() && next.trim_start().starts_with("- ");
        let item = next
            .trim()
            .trim_start_matches("- ")
            .trim_matches(['"', '\'']);
        names::is_board(key)
            && (is_list || matches!(value.trim(), "|" | "|-" | "|+" | "|2"))
            && (item.starts_with('[') || legend.unwrap_or(Legend::xsb()).fit(item) == Fit::Row)
    };
    let is_sure = || head.lines().zip(head.lines().skip(1)).any(opens_board);
    match resembles(head, legend) {
        true if is_sure() => Verdict::Sure,
        resembles => Verdict::Maybe.when(resembles),
    }
}

fn resembles(head: &str, legend: Option<&Legend>) -> bool {
    let is_structure = |line: &str| {
        let (line, is_item) = (line.trim(), line.trim_start().starts_with("- "));
        let value = line.split_once(": ").map(|(_, value)| value.trim_start());
        let value = value.or(line.get(2..).filter(|_| is_item));
        value.is_some_and(|value| is_item || value.starts_with(['|', '>', '[', '"', '\'']))
    };
    let first = head
        .lines()
        .find(|l| !l.trim().is_empty() && !l.starts_with('#'));
    let opens = |line: &str| {
        let key = line.split_once(':').map(|(key, _)| key);
        line.starts_with(['-', '%']) || key.is_some_and(|key| !key.contains(['=', '(', '{', '[']))
    };
    first.is_some_and(opens)
        && head.lines().any(is_structure)
        && text::drawn_lines(head, legend).all(|(start, _)| head[..start].ends_with(' '))
}

/// A sequence or a mapping that is open.
#[derive(Default)]
struct Node {
    start: usize,
    anchor: usize,
    is_mapping: bool,
    items: Vec<Value>,
    /// The key that waits for its value.
    key: Option<Box<Key>>,
}

/// Turns the parser's places, which count characters, into offsets. They seldom go back.
struct Offsets<'a> {
    text: &'a str,
    index: usize,
    offset: usize,
}

impl Offsets<'_> {
    fn of(&mut self, marker: Marker) -> usize {
        let (before, after) = self.text.split_at(self.offset);
        let (ahead, count) = (
            marker.index() >= self.index,
            marker.index().abs_diff(self.index),
        );
        match ahead {
            true => self.offset += after.chars().take(count).map(char::len_utf8).sum::<usize>(),
            false => {
                self.offset -= before
                    .chars()
                    .rev()
                    .take(count)
                    .map(char::len_utf8)
                    .sum::<usize>()
            }
        }
        self.index = marker.index();
        self.offset
    }
}

pub(crate) fn parse(text: &str) -> Result<Value, ParseError> {
    let mut offsets = Offsets {
        text,
        index: 0,
        offset: 0,
    };
    let (mut open, mut node) = (Vec::new(), Node::default());
    let (mut anchors, mut copies) = (HashMap::<usize, Value>::new(), 0);
    for event in Parser::new_from_str(text) {
        let (event, span) = event.map_err(|error| {
            let cause = Cause::Other(format!("bad YAML: {:.200}", error.info()));
            cause.at(offsets.of(*error.marker()))
        })?;
        let start = offsets.of(span.start);
        let range = start..offsets.of(span.end).max(start);
        let is_mapping = matches!(event, Event::MappingStart(..));
        let (mut value, anchor) = match event {
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                if open.len() == MAX_DEPTH {
                    return Err(Cause::Depth("lists and mappings").at(start));
                }
                let inner = Node {
                    start,
                    anchor,
                    is_mapping,
                    ..Node::default()
                };
                open.push(std::mem::replace(&mut node, inner));
                continue;
            }
            Event::SequenceEnd | Event::MappingEnd if let Some(outer) = open.pop() => {
                let closed = std::mem::replace(&mut node, outer);
                let range = closed.start..range.end.max(closed.start);
                (Value::group(closed.items, range), closed.anchor)
            }
            Event::Scalar(value, style, anchor, _) => {
                (scalar(&value, style, node.is_mapping, range, text), anchor)
            }

            Event::Alias(anchor) if let Some(original) = anchors.get(&anchor) => {
                copies += weight(original);
                let mut copy = original.clone();
                copy.move_to(&range);
                (copy, 0)
            }
            Event::Alias(_) => (Value::word("null", range), 0),
            _ => continue,
        };
        // Nothing deeper than a grid is copied, so that depth stays bounded.
        if anchor != 0 && depth(&value) <= 2 {
            copies += weight(&value);
            anchors.insert(anchor, value.clone());
        }
        if copies > MAX_COPIES {
            return Err(Cause::other("aliases are limited to a million values").at(start));
        }
        let before = text[..value.range.start].trim_end_matches([' ', '\t']);
        value.starts_line = before.ends_with('\n');
        if node.is_mapping && node.key.is_none() {
            node.key = Key::data(value.scalar().unwrap_or_default());
        } else {
            value.key = node.key.take();
            node.items.push(value);
        }
    }
    Ok(Value::group(node.items, 0..text.len()))
}

fn depth(value: &Value) -> usize {
    let inner = value.items().iter().map(depth).max();
    inner.map_or(0, |inner| inner + 1)
}

/// About how many values' worth of memory a copy of `value` takes.
fn weight(value: &Value) -> usize {
    let text = value.scalar().map_or(0, str::len) + value.name().len();
    1 + text / size_of::<Value>() + value.items().iter().map(weight).sum::<usize>()
}

fn scalar(
    value: &str,
    style: ScalarStyle,
    is_field: bool,
    range: Range<usize>,
    text: &str,
) -> Value {
    // A board is taken as it is written, which keeps its places, and the rows that YAML would fold.
    let (before, own) = (
        text[..range.start].trim_end_matches(' '),
        &text[range.clone()],
    );
    let start = match style {
        ScalarStyle::Literal | ScalarStyle::Folded => own
            .find('\n')
            .map_or(range.end, |end| range.start + end + 1),
        _ if before.ends_with('\n') => before.len(),
        _ => range.start,
    };
    let written = &text[start..range.end];
    match style {
        ScalarStyle::Plain if matches!(value, "" | "~") => Value::word("null", range),
        // In a list, a number may be a row of digits.
        ScalarStyle::Plain
            if is_json(value) && (is_field || value.len() < 3 || value == "null") =>
        {
            Value::word(value, range)
        }
        ScalarStyle::SingleQuoted | ScalarStyle::DoubleQuoted => {
            Value::text(value, (range.start + 1).min(range.end)..range.end)
        }
        _ if written.trim().contains('\n') && text::shows_board(written) => {
            Value::text(written, start..range.end)
        }
        _ => Value::text(value, range),
    }
}
