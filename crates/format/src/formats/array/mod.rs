//! The `array` format: one JSON document of levels, each a list of rows of squares. It reads the
//! literals of other languages too, and JSON that is not ours, into a [tree].

mod builder;
mod read;
mod write;

pub(crate) use read::{Parser, Until, is_literal, tree_in_string};

use super::spec::Spec;
use super::text;
use crate::syntax::literal::{Token, tokens};
use crate::{Legend, tree};

const OPENERS: [char; 6] = ['[', '(', '{', '"', '\'', '`'];

pub(crate) static SPEC: Spec = Spec {
    extensions: &["json"],
    tiles: true,
    legend: true,
    ..Spec::new(
        "array",
        || Box::<Parser>::default(),
        || Box::new(write::Printer),
    )
};

/// Whether `head` may be code: it has a sign of that, and no board is drawn outside its strings,
/// comments and lists.
pub(crate) fn resembles(head: &str, legend: Option<&Legend>) -> bool {
    if !head.contains(OPENERS) && !head.contains('=') {
        return false;
    }
    let mut drawn = text::drawn_lines(head, legend).peekable();
    let mut depth = 0_usize;
    for (token, range) in tokens(head) {
        let text = &head[range.clone()];
        while let Some((_, line)) = drawn.next_if(|&(start, _)| start < range.end) {
            let is_hidden = match token {
                Token::String(_) if head.get(range.end - 1..).is_some_and(is_apostrophe) => false,
                // A stray quote in a title opens a string too, but other text follows it.
                Token::String(quoted) => quoted.closing > 0 || !opens_with_words(text),
                _ => {
                    (token == Token::Gap && !text.starts_with('#'))
                        || (depth > 0 && line.contains(','))
                }
            };
            if !is_hidden || line.starts_with("Exact-") {
                return false;
            }
        }
        depth += usize::from(matches!(token, Token::Open(_)));
        depth = depth.saturating_sub(usize::from(matches!(token, Token::Close(_))));
    }
    true
}

/// Whether `text` starts with a backtick inside a word, as many keyboards make the apostrophe.
fn is_apostrophe(text: &str) -> bool {
    text.strip_prefix('`')
        .is_some_and(|rest| rest.starts_with(char::is_alphabetic))
}

fn opens_with_words(string: &str) -> bool {
    let first_line = string.lines().next().unwrap_or_default();
    first_line.matches(char::is_alphabetic).nth(2).is_some()
}

/// Whether `line` opens a string or a comment that would hide the boards under it, were it code.
pub(crate) fn runs_on(line: &str) -> bool {
    line.contains(['`', '"', '\'', '*', '[']) && {
        let text = format!("{line}\n\nx");
        let mut last = tokens(&text).filter(|(_, range)| range.end == text.len());
        last.any(|(_, range)| range.start < line.len() && !is_apostrophe(&text[range.start..]))
    }
}

/// Whether `line` has a literal in it that would be read as a level.
pub(crate) fn has_level(line: &str) -> bool {
    let tree = || tree_in_string(&format!("[{line}\n]"), &(0..0));
    line.contains(OPENERS) && tree().is_some_and(|tree| tree::has_level(&tree, None))
}
