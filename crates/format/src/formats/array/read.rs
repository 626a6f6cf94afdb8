//! Feeding the input's tokens to a [`Builder`], and a long list's tree to the finder part by part.

use std::ops::Range;

use super::builder::Builder;
use crate::error::Cause;
use crate::formats::spec::{self, Found, Reading};
use crate::syntax::literal::{Token, token, tokens};
use crate::syntax::scanner::Input;
use crate::syntax::{tile_text, window};
use crate::tree::{self, Finds, Standing, Value};
use crate::{MAX_DEPTH, Map};

/// No token depends on more bytes than this after its end.
const LOOKAHEAD: usize = 8;

/// How much text is read before a list is split.
const PART: usize = 256 << 10;

/// The most values that are held at once: twice the squares of the largest board.
const MAX_VALUES: usize = 2 * Map::MAX_SIDE * Map::MAX_SIDE;

/// How many more may come between one count of them and the next.
const MAX_UNCOUNTED: usize = MAX_VALUES / 8;

/// Where a parser leaves the rest of the input to another.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Until {
    #[default]
    End,
    /// The end of the first literal or comment.
    Closed,
    /// The first JSON object that is in no list.
    Object,
}

#[derive(Default)]
pub(crate) struct Parser {
    pub cursor: usize,
    until: Until,
    builder: Builder,
    finds: Finds,
    /// Where the next try to split a list is due.
    next_split: usize,
    /// Whether too many values are held, with no level among them.
    is_full: bool,
    is_finished: bool,
}

/// The first token of `text`, unless it might be another if more text followed.
#[inline]
fn whole_token(text: &str) -> Option<(Token, usize)> {
    let (found, length) = (!text.is_empty()).then(|| token(text))?;
    let rest = &text[length..];
    // A program at the other end of a pipe may be waiting, so no more is asked for than is needed.
    let is_whole = rest.len() >= LOOKAHEAD
        || matches!(found, Token::Close(_))
        || rest.contains(['\n', ',', ']', ')', '}']);
    is_whole.then_some((found, length))
}

impl spec::Parser for Parser {
    fn next(&mut self, input: &mut Input<'_>, cx: &mut Reading) -> Option<Found> {
        while self.finds.is_empty() && !self.is_finished {
            input.release(input.nearest(self.builder.start().unwrap_or(self.cursor)));
            if self.is_full {
                self.is_finished = true;
                let limit = "a literal is limited to 2 million values between levels";
                return Some(Found::Failure(
                    input.locate(Cause::other(limit).at(self.cursor)),
                ));
            }
            if let Some(tree) = self.advance(input, cx) {
                let is_bare = self.builder.is_bare;
                let standing = if is_bare {
                    Standing::Bare
                } else {
                    Standing::Code
                };
                self.finds.add(&tree, standing, cx);
            }
            cx.losses += &std::mem::take(&mut self.builder.losses);
        }
        self.finds.next(input, cx)
    }

    fn may_wait(&self, input: &Input<'_>) -> bool {
        self.finds.is_empty() && self.builder.depth() == 0 && input.is_idle_from(self.cursor)
    }
}

impl Parser {
    /// A parser for a part of the input, from `cursor` on.
    pub fn new(cursor: usize, until: Until) -> Self {
        Self {
            cursor,
            until,
            ..Self::default()
        }
    }

    /// Takes tokens until a tree is ready or the text at hand runs out.
    fn advance(&mut self, input: &mut Input<'_>, cx: &Reading) -> Option<Value> {
        let has_level = |value: &Value| tree::has_level(value, cx.legend.as_ref());
        let is_last = window::until(input, self.cursor, whole_token).is_none();
        let mut rest = input.text(self.cursor..input.end());
        loop {
            let last = || (is_last && !rest.is_empty()).then(|| token(rest));
            let Some((found, length)) = whole_token(rest).or_else(last) else {
                match is_last {
                    true => break,
                    false => return None,
                }
            };
            let is_bare_top = |builder: &Builder| builder.is_bare && builder.depth() == 0;
            let opens_object = found == Token::Open(b'}') && is_bare_top(&self.builder);
            if self.until == Until::Object && opens_object {
                break;
            }
            let text;
            (text, rest) = rest.split_at(length);
            self.builder.take(found, text, self.cursor, &has_level);
            self.cursor += length;
            if self.until == Until::Closed && self.builder.depth() == 0 {
                break;
            }
            if is_bare_top(&self.builder) && ends_board(found, text, self.builder.statements()) {
                return Some(self.builder.split_at(0, usize::MAX));
            }
            if self.builder.size > MAX_VALUES + MAX_UNCOUNTED && self.builder.recount() > MAX_VALUES
            {
                let part = self.builder.split(1, &has_level);
                self.is_full = part.is_none();
                return part;
            }
            if found == Token::Comma
                && let Some(part) = self.split(&has_level)
            {
                return Some(part);
            }
        }
        self.is_finished = true;
        Some(self.builder.finish(self.cursor, &has_level))
    }

    /// The start of a long list. The text is doubled for each new try, so they take linear time.
    fn split(&mut self, has_level: &dyn Fn(&Value) -> bool) -> Option<Value> {
        if self.cursor < self.next_split {
            return None;
        }
        let held = self.cursor - self.builder.start()?;
        let part = (held >= PART)
            .then(|| self.builder.split(4, has_level))
            .flatten();
        self.next_split = self.cursor + if part.is_some() { PART } else { held.max(PART) };
        part
    }
}

/// Whether the bare `lists` are whole boards after this token. Rows that are printed one a line, with
/// no list around them, end at a blank one.
fn ends_board(token: Token, text: &str, lists: &[Value]) -> bool {
    let is_row = |squares: &[Value]| {
        let words = || squares.iter().filter_map(Value::scalar);
        let is_board =
            (lists.len() == 1 || squares.len() > 4) && tile_text::square(words()).is_some();
        let is_line = |square: &Value| square.string().is_some_and(|text| text.chars().count() > 2);
        !is_board && !squares.iter().any(is_line)
    };
    match token {
        Token::Close(_) => !lists.last().and_then(Value::scalars).is_some_and(is_row),
        Token::Gap => !lists.is_empty() && text.matches('\n').nth(1).is_some(),
        _ => false,
    }
}

/// The tree of a string at `range` that is a literal itself, as a cell of a table may be.
pub(crate) fn tree_in_string(text: &str, range: &Range<usize>) -> Option<Value> {
    let is_literal =
        text.starts_with(['[', '(', '{']) && text.trim_end().ends_with([']', ')', '}']);
    let mut builder = is_literal.then(Builder::default)?;
    for (token, at) in tokens(text).take(MAX_VALUES) {
        builder.take(token, &text[at.clone()], range.start + at.start, &|_| false);
    }
    (builder.depth() == 0).then(|| builder.finish(range.end, &|_| false))
}

/// Whether `text`, which is not JSON from `fault` on, is a comment or opens with a whole literal of
/// another language.
pub(crate) fn is_literal(text: &str, fault: usize) -> bool {
    let is_other_syntax = |c: char| c.is_alphabetic() || "_]}(/#'`".contains(c);
    let at_fault = text.get(fault..);
    if !at_fault.is_some_and(|rest| rest.starts_with(is_other_syntax)) {
        return false;
    }
    let mut closers = Vec::new();
    for (found, _) in tokens(text) {
        match found {
            Token::Open(_) if closers.len() == MAX_DEPTH => return false,
            Token::Open(closer) => closers.push(closer),
            Token::Close(closer) if closers.pop() != Some(closer) => return false,
            Token::Close(_) | Token::Gap if closers.is_empty() => return true,
            _ if closers.is_empty() => return false,
            _ => {}
        }
    }
    false
}
