//! A text as sentences and items of lists, and which of them are moves that belong together.

use std::ops::Range;

use super::prose::{self, Words};
use super::{Answer, Doubt, Search, Unreadable, plain};
use crate::moves::words::{self, Dialect, Kind, Meaning, Spelling};

/// What moves are written in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Writing {
    Spelled(Spelling),
    Tiles,
    Plan,
    Mixed,
}

/// A sentence, or an item of a list.
#[derive(Clone)]
pub struct Piece<'a> {
    pub text: &'a str,
    pub span: Range<usize>,
    /// The line ends since the last piece.
    pub breaks: usize,
    pub item: Option<Item>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Item {
    Numbered(usize),
    Bullet,
}

/// The pieces of `text` that have more than punctuation.
pub fn pieces(text: &str) -> impl Iterator<Item = Piece<'_>> {
    let (mut offset, mut breaks) = (0, 0);
    let sentences = text.split_inclusive('\n').flat_map(|line| {
        let is_bullet = ["- ", "* ", "• "]
            .iter()
            .any(|bullet| line.trim_start().starts_with(bullet));
        let numbered = plain::numbered(line).map(|(number, _)| Item::Numbered(number));
        let item = numbered.or(is_bullet.then_some(Item::Bullet));
        sentences(line, item.is_none()).map(move |sentence| (sentence, item))
    });
    sentences.filter_map(move |(text, item)| {
        let piece = Piece {
            text,
            span: offset..offset + text.len(),
            breaks,
            item,
        };
        let is_blank = plain::is_blank(text);
        offset = piece.span.end;
        breaks = usize::from(text.ends_with('\n')) + if is_blank { breaks } else { 0 };
        (!is_blank).then_some(piece)
    })
}

/// The sentences of `line`, or all of it unless it `is_split`. None ends within brackets.
fn sentences(mut line: &str, is_split: bool) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let mut depth = 0_usize;
        let ends_sentence = |&(at, sign): &(usize, &str)| {
            depth = (depth + usize::from(sign == "(")).saturating_sub(usize::from(sign == ")"));
            let before = line[..at].trim_end_matches('*');
            // "1. " begins a list.
            let is_step =
                (before.strip_suffix("1.")).is_some_and(|rest| !rest.ends_with(char::is_numeric));
            sign == " " && depth == 0 && before.ends_with(['.', '!', '?']) && !is_step
        };
        let end = line
            .match_indices([' ', '(', ')'])
            .find(ends_sentence)
            .filter(|_| is_split);
        let (sentence, rest) = line.split_at(end.map_or(line.len(), |(at, _)| at));
        line = rest;
        Some(sentence).filter(|sentence| !sentence.is_empty())
    })
}

/// Whether `next` goes on with the moves of `last`. Each has what it is written in.
pub fn joins(
    (last, writing): (&Piece<'_>, Writing),
    (next, other): (&Piece<'_>, Option<Writing>),
) -> bool {
    let is_list = last.item.is_some() && next.item.is_some();
    let is_run = last.item.is_none() && next.item.is_none() && next.breaks < 2;
    other.is_some() && (is_list || (is_run && (next.breaks == 0 || other == Some(writing))))
}

/// Whether `stretch` is a list that goes on in `rest`, after a board or a remark.
pub fn list_resumes(stretch: &str, rest: &str) -> bool {
    let items = |text| pieces(text).filter_map(|piece| piece.item);
    match items(stretch).enumerate().last() {
        Some((_, Item::Numbered(last))) => {
            items(rest).find(|&item| item != Item::Bullet) == Some(Item::Numbered(last + 1))
        }
        Some((0, Item::Bullet)) => items(rest).any(|item| item == Item::Bullet),
        _ => false,
    }
}

impl Search<'_> {
    /// What `text` is written in, if it has moves and no other words.
    pub(super) fn spelling(self, text: &str) -> Option<Writing> {
        let parts = words::parts(text, Dialect::reply(self.notation)).ok()?;
        let spellings = parts.iter().filter_map(|part| match part.kind {
            Kind::Move(_, spelling, _) => Some(Writing::Spelled(spelling)),
            _ => None,
        });
        let is_tile =
            |kind| matches!(kind, Kind::Number(number) if number.meaning != Meaning::Count);
        let has_tiles = self.notation.is_tiles() && parts.iter().any(|part| is_tile(part.kind));
        let writing = spellings.reduce(|a, b| if a == b { a } else { Writing::Mixed });
        writing.or(has_tiles.then_some(Writing::Tiles))
    }

    /// The same, of text with markup and remarks.
    pub(super) fn writing(self, text: &str) -> Option<Writing> {
        if self.is_plan(text) {
            return Some(Writing::Plan);
        }
        let text = plain::undecorated(text);
        self.spelling(&self.annotated(&text).moves)
    }

    /// The moves of `stretch`, unless there may be more of them in the `next` piece.
    pub(super) fn unless_continued(
        self,
        stretch: &str,
        last: &Piece<'_>,
        next: Option<Piece<'_>>,
    ) -> Result<Answer, Unreadable> {
        let is_open = stretch
            .trim_end()
            .trim_end_matches('*')
            .ends_with([',', ':', '|', '[']);
        let goes_on = next.is_some_and(|next| {
            let words = Words::of(next.text);
            let is_order =
                words.is_sequel() || (words.is_command() && Words::of(last.text).is_command());
            let has_move = prose::mentions_move(next.text)
                || (self.notation.is_tiles() && next.text.contains(char::is_numeric));
            // As in a word a line, of which one is no move.
            let is_alike = words.count() == 1
                && next.breaks == 1
                && !next.text.contains([':', '.', '!', '#', '*']);
            let is_damaged = match prose::has_letters(last.text) {
                true => {
                    prose::is_mostly_moves(next.text) && (is_alike || prose::has_letters(next.text))
                }
                false => {
                    prose::is_mostly_moves(next.text)
                        || (is_alike && Words::of(last.text).count() == 1)
                }
            };
            let is_damaged = is_damaged
                && next.breaks < 2
                && next.item.is_none()
                && self.writing(next.text).is_none();
            (last.item.is_some() && next.item.is_some()) || (is_order && has_move) || is_damaged
        });
        let is_cut = stretch.matches('[').count() > stretch.matches(']').count();
        match self.moves(stretch)? {
            _ if is_open || goes_on || is_cut => Err(Doubt::Partial.about(stretch)),
            answer => Ok(answer),
        }
    }
}
