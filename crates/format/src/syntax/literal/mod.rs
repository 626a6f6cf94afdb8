//! The literals of JSON, JavaScript, Python, NumPy, C and their like, as one grammar of tokens.
//!
//! ```text
//! token   = space | comment | open | close | "," | ";" | ":" | "=" | string | word
//! open    = "[" | "(" | "{"
//! close   = "]" | ")" | "}"
//! comment = ("//" | "#" | "-- ") line | "/*" .. "*/"
//! string  = prefix? ('"' .. '"' | "'" .. "'" | '"""' .. '"""' | "`" .. "`")
//!         | 'r#"' .. '"#' | 'R"(' .. ')"' | "[[" lines "]]"
//! word    = a number, a qualified name, or any other grapheme
//! ```
//!
//! Every text is a series of tokens, so the code around a literal needs no grammar of its own.
//! Brackets are matched by the caller, which can then let go of each level as soon as it closes.

mod string;

use std::ops::Range;

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_until, take_while1};
use nom::character::complete::{anychar, char, digit1, multispace1, one_of};
use nom::combinator::{not, opt, recognize, rest, value};
use nom::multi::many0_count;
use nom::{IResult, Parser};
use unicode_segmentation::UnicodeSegmentation;

pub(crate) use string::{Quoted, unescape};

type Parsed<'a, T> = IResult<&'a str, T, ()>;

/// What a token is. A bracket is known by its closing form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    /// White space or a comment.
    Gap,
    Open(u8),
    Close(u8),
    /// What ends an item or a statement.
    Comma,
    /// What follows a key or the name of a variable.
    Assign,
    String(Quoted),
    Word,
}

/// The first token of `text`, which is not empty, and its length.
///
/// A string or a comment that is not closed reaches to the end, since more text may follow.
#[inline]
pub(crate) fn token(text: &str) -> (Token, usize) {
    // Nearly all of a large array is these, so they do not go through the alternatives.
    match *text.as_bytes() {
        [b',' | b';', b' ', ..] => (Token::Comma, 2),
        [b',' | b';', ..] => (Token::Comma, 1),
        [b'0'..=b'9', b',' | b']', ..] => (Token::Word, 1),
        [b'[', b'[' | b'=', ..] if let Some(found) = string::long(text) => found,
        [b'[', ..] => (Token::Open(b']'), 1),
        [b'(', ..] => (Token::Open(b')'), 1),
        [b'{', ..] => (Token::Open(b'}'), 1),
        [bracket @ (b']' | b')' | b'}'), ..] => (Token::Close(bracket), 1),
        _ => {
            let gap = value(Token::Gap, alt((multispace1, comment)));
            let assign = value(
                Token::Assign,
                alt((tag("=>"), tag(":="), tag(":"), tag("="))),
            );
            let string = string::quoted.map(Token::String);
            match alt((gap, assign, string, value(Token::Word, word))).parse(text) {
                Ok((after, token)) => (token, text.len() - after.len()),
                Err(_) => (Token::Word, text.graphemes(true).next().map_or(0, str::len)),
            }
        }
    }
}

/// The tokens of a whole `text`, each with its place.
pub(crate) fn tokens(text: &str) -> impl Iterator<Item = (Token, Range<usize>)> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let (found, length) = (end < text.len()).then(|| token(&text[end..]))?;
        end += length;
        Some((found, end - length..end))
    })
}

fn comment(text: &str) -> Parsed<'_, &str> {
    let line = || take_till(|character| character == '\n');
    alt((
        recognize((alt((tag("//"), tag("-- "))), line())),
        recognize((
            tag("/*"),
            alt((recognize((take_until("*/"), tag("*/"))), rest)),
        )),
        // Java and Dart print lists without quotes, and there `#` is a wall.
        recognize((char('#'), not(one_of(",]")), line())),
    ))
    .parse(text)
}

fn word(text: &str) -> Parsed<'_, &str> {
    let name = || take_while1(|c: char| c.is_alphanumeric() || c == '_');
    let exponent = || (one_of("eE"), opt(one_of("+-")), digit1);
    let fraction = recognize((char('.'), opt(digit1), opt(exponent())));
    let decimals = alt((fraction, recognize(exponent())));
    let qualifier = || alt((tag("."), tag("::")));
    alt((
        // Markdown's fence is not a string.
        tag("```"),
        tag("..."),
        recognize((char('\\'), anychar)),
        recognize((opt(char('-')), digit1, decimals)),
        recognize((
            opt(one_of("-.")),
            name(),
            many0_count((qualifier(), name())),
        )),
    ))
    .parse(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The tokens of `text` but for gaps, with a space after each.
    fn cut(mut text: &str) -> String {
        let mut tokens = String::new();
        while !text.is_empty() {
            let (token, length) = token(text);
            if token != Token::Gap {
                tokens += text[..length].trim_end();
                tokens.push(' ');
            }
            text = &text[length..];
        }
        tokens
    }

    #[test]
    fn comments_hide_brackets_and_quotes() {
        assert_eq!(cut("[1, // ]\n/* \" */ 2 # it's\n]"), "[ 1 , 2 ] ");
    }

    #[test]
    fn numbers_and_qualified_names_are_one_word() {
        assert_eq!(
            cut("1.0e+00 -1 2. Tile::Wall a.b"),
            "1.0e+00 -1 2. Tile::Wall a.b "
        );
    }

    #[test]
    fn a_stray_quote_opens_no_string() {
        assert_eq!(cut("x: &'static str\n['#']"), "x : & ' static str [ '#' ] ");
    }
}
