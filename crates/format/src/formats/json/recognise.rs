//! Telling JSON by as little text as will do, since a program that sent it may be waiting.

use serde::de::IgnoredAny;

use crate::formats::spec::Verdict;
use crate::syntax::json::{is_json, syntax_error};
use crate::syntax::scanner::{HEAD, Input};

/// The head of the input, or less of it: an object that it opens with, or the first line of a list.
pub(crate) fn head<'a>(input: &'a mut Input<'_>) -> &'a str {
    let mut seen = 0;
    while seen < HEAD && !input.bytes_from(seen).is_empty() {
        let text = input.text(0..input.nearest(HEAD));
        let may_end = text[text.floor_char_boundary(seen)..].contains(['}', '\n']);
        if let Some(end) = may_end.then(|| first_end(text)).flatten() {
            return input.text(0..end);
        }
        seen = input.end();
    }
    input.head(HEAD).0
}

fn first_end(text: &str) -> Option<usize> {
    let value = text.trim_start();
    if let Some(list) = value.strip_prefix('[') {
        let items = list.trim_start();
        let length = items.find(['}', '\n']).filter(|_| items.starts_with('{'));
        let length = length.or(items.find('\n'))?;
        // The first key of a record may be on the next line.
        return (items[..length].trim() != "{").then_some(text.len() - items.len() + length);
    }
    value.starts_with('{').then_some(())?;
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
    match values.next()? {
        Ok(_) => Some(values.byte_offset()),
        Err(error) if error.is_eof() => None,
        Err(error) => Some(text.floor_char_boundary(syntax_error(text, &error).offset() + 1)),
    }
}

/// Whether this [`head`] opens as JSON does, and not as a title in brackets or a TOML table might.
pub(crate) fn verdict(head: &str) -> Verdict {
    let mut marks = head.chars().filter(|c| !c.is_whitespace());
    let opening: [_; 3] = std::array::from_fn(|_| marks.next().unwrap_or(' '));
    let line = head.trim().lines().next().unwrap_or_default();
    let (list, after) = line.rsplit_once(']').unwrap_or_default();
    let is_title = after.trim_start().starts_with(char::is_alphabetic);
    let is_table = opening[2].is_alphabetic() && !list.is_empty() && !list.contains([',', ' ']);
    let is_board = || list.matches(',').count() > 2 && is_json(line);
    match opening {
        ['{', '"', _] if !head.contains(':') => Verdict::Maybe,
        ['{', '"', _] | ['[', '{', '"'] => Verdict::Sure,
        ['[', '[' | '{' | '"' | '0'..='9' | 'n', _] if is_board() => Verdict::Sure,
        ['[', '[' | '{' | '"' | '0'..='9' | 'n', _] if !is_title && !is_table => Verdict::Maybe,
        _ => Verdict::No,
    }
}
