//! Text for a terminal.

use std::borrow::Cow;

/// `text` on one line, with nothing in it that a terminal would obey.
pub fn printable(text: &str) -> Cow<'_, str> {
    let reorders = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let is_unsafe = |c: char| c.is_control() || reorders(c);
    if !text.contains(is_unsafe) {
        return text.into();
    }
    let visible = |character| match character {
        '\t' | '\n' => ' ',
        _ if is_unsafe(character) => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text.chars().map(visible).collect()
}

/// `1 move` or `2 moves`.
pub fn counted(count: usize, singular: &str) -> String {
    let ending = match count {
        1 => "",
        _ if singular.ends_with(['x', 'h']) => "es",
        _ => "s",
    };
    format!("{count} {singular}{ending}")
}
