//! The ways in which a reply marks its answer: tags, boxes, fences, keys and labels.

use std::borrow::Cow;
use std::ops::Range;

use super::plain;
use super::prose::{self, Label, Noun, VERBS, Words};
use super::tags::Tag;

/// Tags that hold the answer and nothing else, and those that may.
#[rustfmt::skip]
const FIRM_TAGS: [&str; 6] = [
    "answer", "final_answer", "final-answer", "finalanswer", "final", "box",
];
const OTHER_TAGS: [&str; 7] = [
    "solution", "moves", "actions", "action", "plan", "output", "result",
];

/// Keys whose text is a whole reply, as in a chat log.
#[rustfmt::skip]
const REPLY_KEYS: [&str; 7] = [
    "content", "text", "response", "reply", "completion", "output", "result",
];
/// No key that matters is longer.
const MAX_KEY: usize = 40;

const FENCE: &str = "```";

pub struct Mark {
    pub shape: Shape,
    /// What it encloses, or what there is between a label and the next mark.
    pub content: Range<usize>,
    /// Whether it is the answer even if it is not moves.
    pub is_firm: bool,
    /// Whether the text before it makes it one of several parts or choices.
    pub is_partial: bool,
    /// Whether it is for one move, and so marks the answer only if there is no other such.
    is_single: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Tag,
    Box,
    Fence,
    /// The value of a key that is a string, and one that is a list.
    Quote,
    List,
    Label(Label),
}

impl Mark {
    fn new(shape: Shape, content: Range<usize>, is_firm: bool) -> Self {
        Self {
            shape,
            content,
            is_firm,
            is_partial: false,
            is_single: false,
        }
    }
}

/// The marks of `text` that lie in no other, in their order.
pub fn scan(text: &str) -> Vec<Mark> {
    let mut scanner = Scanner {
        text,
        marks: Vec::new(),
    };
    let mut offset = 0;
    while let Some(character) = text[offset..].chars().next() {
        offset = scanner
            .take(offset, character)
            .unwrap_or(offset + character.len_utf8());
    }
    let mut marks = scanner.marks;
    if marks.iter().filter(|mark| mark.is_single).count() > 1 {
        marks.retain(|mark| !mark.is_single);
    }
    marks
}

struct Scanner<'a> {
    text: &'a str,
    marks: Vec<Mark>,
}

impl Scanner<'_> {
    /// Takes the mark that has its sign at `offset`, and says where to go on.
    fn take(&mut self, offset: usize, sign: char) -> Option<usize> {
        let (before, after) = (&self.text[..offset], offset + sign.len_utf8());
        match sign {
            '<' | '[' => self.tag(offset),
            '{' if before.ends_with("boxed") || before.ends_with("\\fbox") => self.boxed(offset),
            '`' if self.text[offset..].starts_with(FENCE) => self.fence(offset),
            ':' if before.trim_end_matches(' ').ends_with(['"', '\'']) => self
                .key(offset)
                .or_else(|| self.label(offset, after, false)),
            ':' | '：' | '\n' => self.label(offset, after, false),
            // An opening tag with no end, or with no start.
            '>' if before.ends_with("answer") && !before.ends_with("/answer") => {
                self.label(offset, after, true)
            }
            ' ' if VERBS.iter().any(|verb| {
                before
                    .strip_suffix(verb)
                    .is_some_and(|rest| rest.ends_with(' '))
            }) =>
            {
                self.label(offset, after, true)
            }
            _ => None,
        }
    }

    /// Adds `mark`, whose own text begins at `start`.
    fn add(&mut self, start: usize, mark: Mark) {
        if let Some(last) = self.marks.last_mut()
            && let Shape::Label(_) = last.shape
        {
            last.content.end = start.max(last.content.start);
        }
        self.marks.push(mark);
    }

    /// The words before `start` since the last mark, if that has this `shape` and is just before.
    fn since(&self, shape: Shape, start: usize) -> Option<Words> {
        let last = self.marks.last().filter(|last| last.shape == shape)?;
        let between = self.text.get(last.content.end..start)?;
        let words = Words::of(&plain::undecorated(between));
        (words.count() <= 2 && !between.contains('\n')).then_some(words)
    }

    fn tag(&mut self, offset: usize) -> Option<usize> {
        let open = Tag::at(self.text, offset)?;
        let is_firm = open.is(&FIRM_TAGS);
        if open.closes || !(is_firm || open.is(&OTHER_TAGS)) {
            return None;
        }
        let next = Tag::all(self.text, open.span.end).find(|tag| tag.is(&[open.name()]));
        let close = next.filter(|tag| tag.closes)?;
        let content = open.span.end..close.span.start;
        // An empty pair is how a reply speaks of the tags.
        if !self.text[content.clone()].trim().is_empty() {
            let is_single = open.is(&["action"]);
            let is_partial = self
                .since(Shape::Tag, offset)
                .is_some_and(|words| words.is_sequel());
            self.add(
                offset,
                Mark {
                    is_single,
                    is_partial,
                    ..Mark::new(Shape::Tag, content, is_firm)
                },
            );
        }
        Some(close.span.end)
    }

    fn boxed(&mut self, brace: usize) -> Option<usize> {
        let start = self.text[..brace]
            .trim_end_matches(char::is_alphabetic)
            .trim_end_matches('\\')
            .len();
        let end = partner(self.text, brace, b'{', b'}');
        let content = brace + 1..end.unwrap_or(self.text.len());
        // As in "\boxed{R}, \boxed{U}".
        let follows_box = self
            .since(Shape::Box, start)
            .is_some_and(|words| words.count() == 0 || words.is_sequel());
        if !self.text[content.clone()].trim().is_empty() {
            let is_partial = follows_box || end.is_none();
            self.add(
                start,
                Mark {
                    is_partial,
                    ..Mark::new(Shape::Box, content.clone(), true)
                },
            );
        }
        Some(content.end)
    }

    fn fence(&mut self, offset: usize) -> Option<usize> {
        let ticks = |from: usize| {
            self.text[from..]
                .bytes()
                .take_while(|&byte| byte == b'`')
                .count()
        };
        let start = offset + ticks(offset);
        let end = self.text[start..]
            .find(FENCE)
            .map_or(self.text.len(), |length| start + length);
        let after = end + ticks(end);
        let language = self.text[start..end]
            .split_once('\n')
            .map(|(first, _)| first)
            .filter(|first| {
                let is_word = first
                    .trim_end()
                    .bytes()
                    .all(|byte| byte.is_ascii_alphabetic());
                is_word && (first.trim_end() == "lurd" || !prose::is_mostly_moves(first))
            });
        let lead = self.text[..offset].trim_end().trim_end_matches('*');
        let is_partial = lead.ends_with(':')
            && prose::is_hedged(lead, false)
            && !Words::leading(lead).names_solution();
        let content = start + language.map_or(0, str::len)..end;
        self.add(
            offset,
            Mark {
                is_partial,
                ..Mark::new(Shape::Fence, content, false)
            },
        );
        Some(after)
    }

    /// A key of JSON or of a Python dictionary, whole or cut short.
    fn key(&mut self, colon: usize) -> Option<usize> {
        let before = self.text[..colon].trim_end_matches(' ');
        let (before, quote) = before.split_at(before.len() - 1);
        let window = before.ceil_char_boundary(before.len().saturating_sub(MAX_KEY));
        let start = window + before[window..].rfind(quote)?;
        let key = &before[start + 1..];
        let value = self.text.len() - self.text[colon + 1..].trim_start().len();
        let noun = Label::ending(key, false)
            .filter(|label| label.stands_alone)
            .map(|label| label.noun);
        let (shape, end) = match *self.text.as_bytes().get(value)? {
            quote @ (b'"' | b'\'') => (Shape::Quote, closing_quote(self.text, value, quote)),
            b'[' if noun.is_some() => (Shape::List, partner(self.text, value, b'[', b']')),
            // A count of moves.
            b'0'..=b'9' if noun != Some(Noun::Answer) => return Some(value),
            b'{' => return Some(value),
            _ => return None,
        };
        let content = value..end.map_or(self.text.len(), |end| end + 1);
        if noun.is_some() || REPLY_KEYS.contains(&key) {
            let mark = Mark {
                is_partial: end.is_none(),
                is_single: noun == Some(Noun::One),
                ..Mark::new(shape, content.clone(), noun == Some(Noun::Answer))
            };
            self.add(start, mark);
        }
        Some(content.end)
    }

    fn label(&mut self, end: usize, after: usize, is_clause: bool) -> Option<usize> {
        let before = &self.text[..end];
        let label = Label::ending(before, is_clause)?;
        let sentence = prose::last_sentence(before);
        let is_heading = self.text[end..].starts_with('\n');
        if is_heading && (sentence.contains(':') || !label.stands_alone || label.noun == Noun::One)
        {
            return None;
        }
        let is_firm = label.noun == Noun::Answer && label.stands_alone && !is_clause;
        let mark = Mark {
            is_single: label.noun == Noun::One,
            ..Mark::new(Shape::Label(label), after..self.text.len(), is_firm)
        };
        // Of "the answer is as follows:", only the whole is a label.
        let start = end - sentence.len();
        self.marks.pop_if(|last| {
            matches!(
                last.shape,
                Shape::Label(Label {
                    is_clause: true,
                    ..
                })
            ) && last.content.start >= start
                && !prose::mentions_move(
                    &self.text[last.content.start..end.max(last.content.start)],
                )
        });
        self.add(start, mark);
        Some(after)
    }
}

/// The offset of the bracket that closes the one at `start`.
pub fn partner(text: &str, start: usize, open: u8, close: u8) -> Option<usize> {
    let mut depth = 0_usize;
    let closes = |byte: u8| {
        depth = depth + usize::from(byte == open) - usize::from(byte == close);
        depth == 0
    };
    Some(start + text[start..].bytes().position(closes)?)
}

fn closing_quote(text: &str, start: usize, quote: u8) -> Option<usize> {
    let mut is_escaped = false;
    let closes = |byte: u8| {
        let closes = byte == quote && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        closes
    };
    Some(start + 1 + text[start + 1..].bytes().position(closes)?)
}

/// The text of a string with its quotes. Models write strings that are no JSON, too.
pub fn unquoted(quoted: &str) -> Cow<'_, str> {
    serde_json::from_str(quoted).unwrap_or_else(|_| plain::trimmed(quoted).into())
}
