//! Strings: where they end, and what their escapes mean.

use std::borrow::Cow;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_until, take_while_m_n};
use nom::character::complete::{anychar, char, hex_digit1};
use nom::combinator::{not, value};
use nom::sequence::{delimited, preceded, terminated};

use super::{Parsed, Token};

/// The most `=` between the brackets of one of Lua's long strings.
const MAX_LEVEL: usize = 4;

/// How many bytes of a string's token stand before and after its content.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Quoted {
    pub opening: u8,
    /// 0 if the text ended first.
    pub closing: u8,
}

pub(super) fn quoted(text: &str) -> Parsed<'_, Quoted> {
    let prefix = take_while_m_n(0, 2, |letter| "bBfrRuUL".contains(letter));
    let backtick = terminated(tag("`"), not(tag("``")));
    let quote = alt((tag("\"\"\""), tag("'''"), tag("\""), tag("'"), backtick));
    let raw = alt((value("\"#", tag("r#\"")), value(")\"", tag("R\"("))));
    let (content, quote) = alt((raw, preceded(prefix, quote))).parse(text)?;
    let opening = (text.len() - content.len()) as u8;
    let mut spans_lines = !matches!(quote, "'" | "\"");
    let mut from = 0;
    while let Some(found) = memchr::memchr3(
        quote.as_bytes()[0],
        b'\\',
        b'\n',
        &content.as_bytes()[from..],
    ) {
        let at = from + found;
        if let Some(after) = content[at..].strip_prefix(quote) {
            return Ok((
                after,
                Quoted {
                    opening,
                    closing: quote.len() as u8,
                },
            ));
        }
        if content.as_bytes()[at] == b'\n' && !spans_lines {
            // Rust and CSV allow this, but mostly it is a quote that was never meant to open.
            spans_lines = quote == "\""
                && !content[..at].contains(|c: char| c.is_lowercase() || ",;])}".contains(c));
            if !spans_lines {
                return Err(nom::Err::Error(()));
            }
        }
        from = (at + 1 + usize::from(content.as_bytes()[at] == b'\\')).min(content.len());
    }
    Ok((
        "",
        Quoted {
            opening,
            closing: 0,
        },
    ))
}

/// The string of several lines that Lua has between `[[` and `]]`, which in other languages open a
/// list of lists. Such a list has a comma, a quote or another bracket before its end.
pub(super) fn long(text: &str) -> Option<(Token, usize)> {
    let level = text
        .bytes()
        .skip(1)
        .take(MAX_LEVEL)
        .take_while(|&byte| byte == b'=')
        .count();
    let content = text[1 + level..].strip_prefix('[')?;
    let end = content.find(['[', ']', '{', '(', ',', '"', '\'']);
    let (lines, rest) = content.split_at(end.unwrap_or(content.len()));
    let closer = || format!("]{}]", "=".repeat(level));
    let (closing, length) = match lines.trim().contains('\n') {
        true if rest.starts_with(&closer()) => (level + 2, lines.len() + level + 2),
        // More text may follow.
        has_lines if rest.is_empty() || (has_lines && closer().starts_with(rest)) => {
            (0, content.len())
        }
        _ => return None,
    };
    let quoted = Quoted {
        opening: level as u8 + 2,
        closing: closing as u8,
    };
    Some((Token::String(quoted), level + 2 + length))
}

fn hex<'a>(digits: usize) -> impl Parser<&'a str, Output = u32, Error = ()> {
    take_while_m_n(digits, digits, |c: char| c.is_ascii_hexdigit())
        .map_res(|hex| u32::from_str_radix(hex, 16))
}

/// What follows a backslash. A line end stands for nothing.
fn escape(text: &str) -> Parsed<'_, Option<char>> {
    let pair =
        (preceded(char('u'), hex(4)), preceded(tag("\\u"), hex(4))).map_opt(|(high, low)| {
            let character = char::decode_utf16([high as u16, low as u16]).next()?.ok()?;
            (character.len_utf16() == 2).then_some(character.into())
        });
    let braced =
        delimited(tag("u{"), hex_digit1, char('}')).map_res(|hex| u32::from_str_radix(hex, 16));
    let code = alt((
        pair,
        braced,
        preceded(char('u'), hex(4)),
        preceded(char('U'), hex(8)),
        preceded(char('x'), hex(2)),
    ));
    alt((
        code.map(|code| Some(char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER))),
        anychar.map(|letter| match letter {
            'n' => Some('\n'),
            'r' => Some('\r'),
            't' => Some('\t'),
            'b' => Some('\u{8}'),
            'f' => Some('\u{c}'),
            '\n' => None,
            other => Some(other),
        }),
    ))
    .parse(text)
}

/// The value of a string's `content`.
pub(crate) fn unescape(mut content: &str) -> Cow<'_, str> {
    if !content.contains('\\') {
        return content.into();
    }
    let mut value = String::with_capacity(content.len());
    while let Ok((after, (plain, escaped))) =
        (take_until("\\"), preceded(char('\\'), escape)).parse(content)
    {
        value.push_str(plain);
        value.extend(escaped);
        content = after;
    }
    (value + content).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_of_every_language_are_decoded() {
        let text = r#"\n\"\x23\u221a\ud83d\udce6\u{1f4e6}\U0001F4E6\\"#;
        assert_eq!(unescape(text), "\n\"#√📦📦📦\\");
    }
}
