//! Building a tree of values from the tokens of any language, with no grammar of that language.
//!
//! Brackets make groups, and what stands before `:` or `=` is a key. The words around a value, such
//! as types, `new` and the names of functions and methods, are dropped.

use std::ops::Range;

use crate::error::Cause;
use crate::syntax::literal::{Quoted, Token, unescape};
use crate::tree::{Key, Kind, Value, names};
use crate::{Losses, MAX_DEPTH, Part};

/// An open bracket, or the top level of the text.
#[derive(Default)]
struct Frame {
    start: usize,
    closer: u8,
    starts_line: bool,
    /// Whether it is a bracket from which no item has been split off.
    is_whole: bool,
    /// The word right before the bracket.
    callee: Option<Value>,
    items: Vec<Value>,
    /// The index in `items` at which the expression being read starts.
    expression: usize,
    /// The key that waits for its value.
    key: Option<Box<Key>>,
    /// Whether the last item is a group of strings that follow each other with no comma.
    is_joining: bool,
}

/// Tells whether a value has a level in it.
pub(super) type Test<'a> = &'a dyn Fn(&Value) -> bool;

pub(super) struct Builder {
    /// The top level, and then each open bracket.
    frames: Vec<Frame>,
    /// The brackets that are open beyond [`MAX_DEPTH`].
    too_deep: usize,
    /// The last token that was not a gap.
    previous: Token,
    is_new_line: bool,
    /// Whether the top level has had nothing but lists and strings.
    pub is_bare: bool,
    /// How many values are held, with those that were dropped since the last count.
    pub size: usize,
    /// The comments and the code that are in no tree.
    pub losses: Losses,
}

impl Default for Builder {
    fn default() -> Self {
        Self {
            frames: vec![Frame::default()],
            too_deep: 0,
            previous: Token::Gap,
            is_new_line: true,
            is_bare: true,
            size: 0,
            losses: Losses::default(),
        }
    }
}

impl Frame {
    /// Takes away the words that the expression ends in, which lead up to a value, and gives the last.
    fn pop_words(&mut self) -> Option<Value> {
        let expression = self.items[self.expression..].iter().rev();
        let start = self.items.len() - expression.take_while(|item| item.is_word()).count();
        if let Some(first) = self.items.get_mut(start) {
            self.key = first.key.take().or(self.key.take());
        }
        self.items.drain(start..).next_back()
    }

    /// Ends an expression. Words after its value, such as `as const`, are dropped.
    fn end_expression(&mut self) {
        if !self.items[self.expression..].iter().all(Value::is_word) {
            self.pop_words();
        }
        (self.expression, self.key) = (self.items.len(), None);
    }

    /// Drops what is a part of a board, since the rest is missing, and tells whether there was any.
    fn drop_unfinished(&mut self, has_level: Test<'_>) -> bool {
        if self.items.iter().any(has_level) {
            return false;
        }
        has_level(&Value::group(std::mem::take(&mut self.items), 0..0))
    }
}

impl Builder {
    /// How many brackets are open.
    pub fn depth(&self) -> usize {
        self.frames.len() - 1
    }

    /// What the top level has so far.
    pub fn statements(&self) -> &[Value] {
        &self.frames[0].items
    }

    /// Where the first value is that is held.
    pub fn start(&self) -> Option<usize> {
        let start = |frame: &Frame| match frame.is_whole {
            true => Some(frame.start),
            false => Some(frame.items.first()?.range.start),
        };
        self.frames.iter().find_map(start)
    }

    fn top(&mut self) -> &mut Frame {
        let top = self.frames.last_mut();
        top.expect("the top level is never closed")
    }

    /// Takes the next token, which is `text` and starts at `start`.
    pub fn take(&mut self, token: Token, text: &str, start: usize, has_level: Test<'_>) {
        let range = start..start + text.len();
        match token {
            Token::Open(_) if self.too_deep > 0 => self.too_deep += 1,
            Token::Close(_) if self.too_deep > 0 => self.too_deep -= 1,
            _ if self.too_deep > 0 => {}
            Token::Gap => return self.gap(text),
            Token::Word if text == "+" && matches!(self.previous, Token::String(_)) => return,
            Token::Word => self.word(text, range),
            Token::String(quoted) => self.string(quoted, text, start, has_level),
            Token::Open(_) if self.depth() == MAX_DEPTH => {
                self.too_deep = 1;
                self.push(Value::fault(Cause::Depth("lists and objects"), start));
            }
            Token::Open(closer) => self.open(closer, start),
            Token::Close(closer) => self.close(closer, range, has_level),
            Token::Assign => self.assign(text == ":"),
            Token::Comma => {
                // An item that is left out, as a space is in a list printed without quotes.
                if matches!(self.previous, Token::Comma | Token::Open(b']')) {
                    self.push(Value::word("", start..start));
                }
                self.top().end_expression();
            }
        }
        (self.previous, self.is_new_line) = (token, false);
    }

    fn gap(&mut self, text: &str) {
        let is_comment = !text.starts_with(char::is_whitespace);
        self.losses.add(Part::Comment, usize::from(is_comment));
        if text.contains('\n') {
            self.is_new_line = true;
            let frame = self.top();
            if frame.key.is_none() {
                frame.end_expression();
            }
        }
    }

    fn push(&mut self, mut value: Value) {
        value.starts_line |= self.is_new_line;
        self.size += 1;
        let frame = self.top();
        (value.key, frame.is_joining) = (frame.key.take(), false);
        frame.items.push(value);
    }

    fn word(&mut self, text: &str, range: Range<usize>) {
        if self.depth() == 0 {
            let is_first = std::mem::replace(&mut self.is_bare, false) || self.is_new_line;
            self.losses.add(Part::OtherText, usize::from(is_first));
        }
        // The value of a key is all of its expression, as in `size: 2 * 8`.
        let frame = self.top();
        if let [first] = &mut frame.items[frame.expression..]
            && let (Kind::Word(words), Some(_)) = (&mut first.kind, &first.key)
        {
            let space = if first.range.end < range.start {
                " "
            } else {
                ""
            };
            words.to_mut().extend([space, text]);
            first.range.end = range.end;
            return;
        }
        self.is_new_line &= self.depth() > 0;
        self.push(Value::word(text, range));
    }

    fn string(&mut self, quoted: Quoted, text: &str, start: usize, has_level: Test<'_>) {
        let content = usize::from(quoted.opening)..text.len() - usize::from(quoted.closing);
        let range = start + content.start..start + content.end;
        let mut string = Value::text(&unescape(&text[content]), range.clone());
        if quoted.closing == 0 && has_level(&string) {
            let cut = "a string is not closed; the input may have been cut short";
            string = Value::fault(Cause::other(cut), range.end);
        }
        let follows_string = matches!(self.previous, Token::String(_));
        let frame = self.top();
        let Some(last) = frame.items.last_mut().filter(|_| follows_string) else {
            frame.pop_words();
            return self.push(string);
        };
        // Strings with nothing or `+` between them are the rows of one board, if of any.
        if !std::mem::replace(&mut frame.is_joining, true) {
            let first = std::mem::replace(&mut last.kind, Kind::Group(Vec::new()));
            last.kind = Kind::Group(vec![Value::new(first, last.range.clone())]);
        }
        if let Kind::Group(strings) = &mut last.kind {
            strings.push(string);
        }
        last.range.end = range.end;
        self.size += 1;
    }

    fn assign(&mut self, is_colon: bool) {
        let follows_name = matches!(
            self.previous,
            Token::Word | Token::String(_) | Token::Close(b']')
        );
        self.is_bare &= self.depth() > 0;
        let frame = self.top();
        let expression = &frame.items[frame.expression..];
        // `name: Type = ..` gives its first name.
        if let [typed] = expression
            && (typed.is_word() && typed.key.is_some() && !is_colon)
        {
            frame.pop_words();
            frame.key.iter_mut().for_each(|key| key.is_data = false);
            return;
        }
        let name = |last: &Value| match last.scalars() {
            Some([index]) => index.scalar().map(String::from),
            _ => Some(last.scalar()?.trim_start_matches('.').to_owned()),
        };
        let name = expression.last().filter(|_| follows_name).and_then(name);
        if name.is_some() {
            frame.items.pop();
            frame.pop_words();
        }
        frame.end_expression();
        let is_data = is_colon && frame.closer == b'}';
        frame.key = name.map(|name| Box::new(Key { name, is_data }));
    }

    fn open(&mut self, closer: u8, start: usize) {
        let starts_line = self.is_new_line;
        let callee = self.top().pop_words();
        self.frames.push(Frame {
            start,
            closer,
            starts_line,
            is_whole: true,
            callee: callee.filter(|word| word.range.end == start),
            ..Frame::default()
        });
    }

    fn close(&mut self, closer: u8, range: Range<usize>, has_level: Test<'_>) {
        let opened = self.frames.iter().rposition(|frame| frame.closer == closer);
        match opened {
            // In code, a bracket may only seem open or closed, as in a regular expression.
            Some(depth) if depth == self.depth() || !self.is_bare => {
                while self.depth() >= depth {
                    self.close_top(range.end);
                }
            }
            _ if self.is_bare => {
                let frame = self.top();
                frame.drop_unfinished(has_level);
                frame.expression = 0;
                self.push(Value::fault(Cause::Bracket, range.start));
                self.close_top(range.end);
            }
            _ => {}
        }
    }

    fn close_top(&mut self, end: usize) {
        let is_open = self.depth() > 0;
        let Some(mut frame) = self.frames.pop_if(|_| is_open) else {
            return;
        };
        frame.end_expression();
        let (items, range) = (frame.items.as_slice(), frame.start..end);
        let callee = frame.callee.as_ref().and_then(Value::scalar);
        let is_small = items.len() < 3 && items.iter().all(|item| item.scalar().is_some());
        let parent = self.top();
        let follows_value = parent.expression < parent.items.len();
        let mut value = match (items, frame.closer, callee) {
            // A method changes no row: `"###".split("")`.
            (_, _, Some(name)) if name.starts_with('.') && is_small && follows_value => return,
            // An index is a part of its name: `rows[0]`.
            ([] | [_], b']', Some(name)) if is_small && name != "!" => Value::word(name, range),
            ([], b'}', _) => Value::word("{}", range),
            // `Some(1)` and `list("###")` stand for what they hold.
            ([only], closer, _) if only.key.is_none() && (closer == b')' || frame.is_joining) => {
                frame.items.remove(0)
            }
            _ => Value::group(frame.items, range),
        };
        (value.starts_line, self.is_new_line) = (frame.starts_line, false);
        self.push(value);
    }

    /// The tree of all that is held, at the `end` of the text.
    pub fn finish(&mut self, end: usize, has_level: Test<'_>) -> Value {
        let mut is_cut = self.is_bare && self.depth() > 0;
        while self.depth() > 0 {
            is_cut |= self.top().drop_unfinished(has_level);
            self.top().expression = 0;
            self.close_top(end);
        }
        if is_cut {
            let cut = "a list is not closed; the input may have been cut short";
            self.push(Value::fault(Cause::other(cut), end));
        }
        self.split_at(0, usize::MAX)
    }

    /// The tree of the start of the outermost list that has `levels` items with levels in them.
    /// Half of those stay, so that neither part passes for the record of one level.
    pub fn split(&mut self, levels: usize, has_level: Test<'_>) -> Option<Value> {
        let (depth, count) = self.frames.iter().enumerate().find_map(|(depth, frame)| {
            let items = frame.items.iter().enumerate().rev();
            let last = items.filter(|(_, item)| has_level(item)).take(levels);
            let last = Vec::from_iter(last.map(|(index, _)| index));
            (last.len() == levels).then(|| (depth, last[levels / 2] + 1))
        })?;
        let next = self.frames[depth].items.get(count);
        let has_goal = next.is_some_and(|next| names::is_goal(next.name()));
        Some(self.split_at(depth, count + usize::from(has_goal)))
    }

    /// The tree of the first `count` items of the frame at `depth`, and of all that is before them.
    pub fn split_at(&mut self, depth: usize, mut count: usize) -> Value {
        let mut tree = None;
        for frame in self.frames[..=depth].iter_mut().rev() {
            let taken = std::mem::replace(&mut count, usize::MAX).min(frame.items.len());
            let mut items = Vec::from_iter(frame.items.drain(..taken));
            (frame.expression, frame.is_whole) = (frame.expression.saturating_sub(taken), false);
            items.extend(tree.map(|inner| Value {
                key: frame.key.clone(),
                ..inner
            }));
            tree = Some(Value::group(items, frame.start..frame.start));
        }
        self.recount();
        tree.expect("there is a top level")
    }

    /// Makes `size` exact, and gives it.
    pub fn recount(&mut self) -> usize {
        let held = self.frames.iter().flat_map(|frame| &frame.items);
        self.size = held.map(Value::size).sum();
        self.size
    }
}
