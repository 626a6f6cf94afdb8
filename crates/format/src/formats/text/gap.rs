//! Which of the text between two blocks belongs to the one above, and which to the one below.

use std::borrow::Cow;

use super::line::{is_hidden, trim_end, unquote};
use super::property::{Key, is_keyed, key_of};
use super::solution;
use crate::syntax::source::offset_in;
use crate::tree::names;
use crate::{Losses, Part};

/// What is above a gap.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Above {
    StartOfFile,
    /// A board that has no title so far.
    Untitled,
    Titled,
}

/// `gap` without hidden lines and, in a `quoted` mail, without its quotes.
pub(super) fn clean<'a>(gap: &'a str, quoted: bool, losses: &mut Losses) -> Cow<'a, str> {
    if !quoted
        && !gap
            .bytes()
            .any(|byte| matches!(byte, b':' | b'`' | 0xef | ..=8 | 0xe..=0x1f))
    {
        return gap.into();
    }
    let comments = gap.lines().filter(|line| unquote(line).starts_with("::"));
    losses.add(Part::Comment, comments.count());
    let mut kept = String::with_capacity(gap.len());
    for line in gap.lines().filter(|line| !is_hidden(unquote(line))) {
        let line = if quoted { unquote(line) } else { line };
        kept.extend([trim_end(line.trim_start_matches('\u{feff}')), "\n"]);
    }
    kept.into()
}

/// Whether `line` numbers a level: `; 7`, `; 7 'Name'` or `Level 7`.
pub(super) fn is_label(line: &str) -> bool {
    let line = line.trim();
    let remark = line.strip_prefix(';').map(str::trim_start);
    let text = remark.unwrap_or(line);
    let is_digit = |c: char| c.is_ascii_digit();
    if text
        .get(..5)
        .is_some_and(|word| word.eq_ignore_ascii_case("level"))
    {
        return text[5..]
            .trim_start_matches([' ', '#'])
            .starts_with(is_digit);
    }
    let name = text.trim_start_matches(is_digit).trim_start();
    remark.is_some() && text.starts_with(is_digit) && (name.is_empty() || is_quoted(name))
}

/// The title on a line such as `LevelName: Porch` or `name = Porch`, where it touches its board.
pub(super) fn named(line: &str) -> Option<&str> {
    let (key, title) = line.split_once([':', '='])?;
    let is_named = key_of(line).is_none() && names::title_rank(key).is_some();
    Some(title.trim()).filter(|title| is_named && !title.is_empty())
}

/// Where the line is at the end of `gap` that calls the board below a goal: `Goal state:`, or with no
/// colon right on top of it.
pub(super) fn goal_label(gap: &str) -> Option<usize> {
    let line = gap.trim_end().lines().next_back()?;
    let is_marked = line.ends_with([':', '=']) || !gap.ends_with("\n\n");
    (is_marked && is_goal_label(line)).then(|| offset_in(gap, line))
}

pub(super) fn is_goal_label(line: &str) -> bool {
    names::is_goal(line) && !line.contains(|c: char| c.is_ascii_digit())
}

pub(super) fn is_quoted(text: &str) -> bool {
    text.len() > 1
        && ['\'', '"']
            .iter()
            .any(|&q| text.starts_with(q) && text.ends_with(q))
}

pub(super) fn is_remark(line: &str) -> bool {
    line.trim_start().starts_with(';')
}

/// Whether `line` is only drawn across the page, as `-----` is.
pub(super) fn is_rule(line: &str) -> bool {
    line.bytes().all(|byte| b"-_=~; \t".contains(&byte)) && line.trim() != ";"
}

/// The last lines of a gap that touch each other.
struct Paragraph<'a> {
    start: usize,
    text: &'a str,
    one_line: bool,
    /// Whether no blank line parts it from the block above, or from the one below.
    touches_above: bool,
    touches_below: bool,
}

impl<'a> Paragraph<'a> {
    fn last_of(gap: &'a str, above: Above) -> Option<Self> {
        let body = gap.trim_end();
        let (mut start, mut count) = (body.len() + 1, 0);
        // Splitting bytes is several times faster than `str::rsplit` on lines as short as titles.
        for bytes in body.as_bytes().rsplit(|&byte| byte == b'\n') {
            let line = &body[start - 1 - bytes.len()..start - 1];
            if line.trim_start().is_empty() || key_of(line) == Some(Key::CommentEnd) {
                break;
            }
            start -= line.len() + 1;
            count += 1;
        }
        Some(Self {
            start,
            text: body.get(start..)?,
            one_line: count == 1,
            touches_above: start == 0 && above != Above::StartOfFile,
            touches_below: gap[body.len()..].bytes().filter(|&b| b == b'\n').count() < 2,
        })
    }

    /// The lines with their offsets in the gap.
    fn lines(&self) -> impl Iterator<Item = (usize, &'a str)> + Clone {
        self.text.split('\n').scan(self.start, |next, line| {
            Some((std::mem::replace(next, *next + line.len() + 1), line))
        })
    }

    /// SOK's rule: a line on its own is a title. A property is not, though.
    fn is_title_line(&self) -> bool {
        let hangs_above = self.touches_above && !self.touches_below && is_keyed(self.text);
        self.one_line && key_of(self.text).is_none() && !hangs_above && !is_rule(self.text)
    }
}

/// Where in `gap` the heading of the board below starts.
pub(super) fn board_heading(gap: &str, above: Above) -> Option<usize> {
    let last = Paragraph::last_of(gap, above)?;
    // Some files name a board in a remark under it.
    if last.touches_above && !last.touches_below && above == Above::Untitled && is_remark(last.text)
    {
        return None;
    }
    if last.is_title_line() {
        return Some(last.start);
    }
    // Keys over a board are its own, but for those that hang under the last one.
    let (at, line) = last
        .lines()
        .filter(|(_, line)| named(line).is_some())
        .last()
        .unwrap_or_default();
    let is_last = at + line.len() == last.start + last.text.len();
    if !line.is_empty() && last.touches_below && (is_last || !last.touches_above) {
        return Some(at);
    }
    if let Some((label, _)) = last.lines().find(|(_, line)| is_label(line)) {
        return Some(label);
    }
    let mut worded = last.lines().filter(|(_, line)| !is_rule(line));
    if let (Some((_, underlined)), None) = (worded.next(), worded.next())
        && !last.touches_above
        && key_of(underlined).is_none()
    {
        return Some(last.start);
    }
    if !last.touches_below {
        return None;
    }
    // Properties follow their board, unless they stand right on top of another.
    let names_board = last
        .lines()
        .any(|(_, line)| key_of(line) == Some(Key::Title));
    if names_board && !last.touches_above && above != Above::Untitled {
        return Some(last.start);
    }
    let remarks = |start, (at, line)| Option::or(start, Some(at)).filter(|_| is_remark(line));
    last.lines().fold(None, remarks)
}

/// Where in `gap` the heading of the moves below starts.
pub(super) fn moves_heading(gap: &str) -> Option<usize> {
    let last = Paragraph::last_of(gap, Above::Titled)?;
    let (start, line) = last.lines().last()?;
    (last.is_title_line() || solution::is_heading(line)).then_some(start)
}
