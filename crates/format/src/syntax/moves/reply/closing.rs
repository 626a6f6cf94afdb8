//! The moves that a text closes with, where nothing marks them.

use super::pieces::{Item, Piece, Writing, joins, list_resumes, pieces};
use super::prose::{self, VERBS, Words};
use super::{Doubt, Found, Search, plain};
use crate::moves::words::Spelling;

/// How far from the end of a reply unmarked moves may stand.
const MAX_SIGN_OFF: usize = 1000;

impl Search<'_> {
    /// The last moves of `text`, if they are all of its answer.
    pub(super) fn last_stretch(self, text: &str) -> Found {
        let pieces = Vec::from_iter(pieces(text));
        let writings = Vec::from_iter(pieces.iter().map(|piece| self.writing(piece.text)));
        let mut near_end = (0..pieces.len())
            .rev()
            .take_while(|&index| text.len() - pieces[index].span.end <= MAX_SIGN_OFF);
        let (last, tail) = near_end.find_map(|index| match writings[index] {
            Some(_) => Some((index, None)),
            None => Some((index, Some(self.tail(pieces[index].text)?))),
        })?;
        let joined = |&index: &usize| {
            writings[index - 1].is_some_and(|writing| {
                joins(
                    (&pieces[index - 1], writing),
                    (&pieces[index], writings[index]),
                )
            })
        };
        let mut first = last - (1..=last).rev().take_while(joined).count();
        let mut start = pieces[first].span.start + tail.unwrap_or(0);
        // The moves may begin on the line of their lead.
        if tail.is_none()
            && first > 0
            && writings[first - 1].is_none()
            && let Some(tail) = self.tail(pieces[first - 1].text)
            && let Some(writing) = self.writing(&pieces[first - 1].text[tail..])
            && joins(
                (&pieces[first - 1], writing),
                (&pieces[first], writings[first]),
            )
        {
            first -= 1;
            start = pieces[first].span.start + tail;
        }
        let start = opening_bracket(
            text,
            start,
            pieces[..first].last().map_or(0, |piece| piece.span.end),
            pieces[first].span.start,
        );
        let next = pieces.get(last + 1).cloned();
        let end = next.as_ref().map_or(text.len(), |next| next.span.start);
        let (lead, stretch, sign_off) = (&text[..start], &text[start..end], &text[end..]);
        let answer = match self.unless_continued(stretch, &pieces[last], next) {
            Ok(answer) => answer,
            Err(_)
                if !sign_off.is_empty() || writings[last] == Some(Writing::Tiles) && start > 0 =>
            {
                return None;
            }
            Err(unreadable) => return Some(Err(unreadable)),
        };
        let context = Context {
            lead,
            stretch,
            sign_off,
            writing: self.writing(&text[start..pieces[first].span.end])?,
            count: answer.runs.count(),
            is_within_sentence: start > pieces[first].span.start,
            first: &pieces[first],
            previous: first
                .checked_sub(1)
                .map(|index| (&pieces[index], writings[index])),
            earlier: &writings[..first],
        };
        if !context.is_offered() || (context.is_within_sentence && answer.runs.is_legend()) {
            None
        } else if context.is_partial(self) || list_resumes(stretch, sign_off) {
            Some(Err(Doubt::Partial.about(stretch)))
        } else {
            Some(Ok(answer))
        }
    }

    /// Where the moves begin that `sentence` ends in: after a colon or a verb, in emphasis or
    /// brackets, or as letters.
    fn tail(self, sentence: &str) -> Option<usize> {
        let after = |sign: &str| Some(sentence.rfind(sign)? + sign.len());
        let colons = [
            sentence.find(':').map(|at| at + 1),
            after(":"),
            after("："),
            Some(sentence.len() - plain::assigned(sentence).len()).filter(|&at| at > 0),
        ];
        let verb = VERBS
            .iter()
            .filter_map(|verb| after(&format!(" {verb} ")))
            .max();
        let verb = verb.filter(|&at| Words::of(&sentence[..at]).names_solution());
        let end = sentence.trim_end().trim_end_matches(['.', '!']);
        let signs = [
            ("**", "**"),
            ("`", "`"),
            ("\"", "\""),
            ("$", "$"),
            ("[", "]"),
        ];
        let set_off = signs
            .iter()
            .find_map(|(open, close)| end.strip_suffix(close)?.rfind(open));
        let is_letters = |word: &&str| prose::is_letters(word.trim_end_matches([',', ' ']));
        let letters: usize = end
            .split_inclusive(' ')
            .rev()
            .take_while(is_letters)
            .map(str::len)
            .sum();
        let letters = Some(end.len() - letters).filter(|&at| {
            letters > 0
                && !prose::has_letters(&end[..at])
                && !(end[..at].trim_end().ends_with(',') && ends_in_item(&end[..at]))
        });
        let mut starts = colons.into_iter().chain([verb, set_off, letters]).flatten();
        starts.find(|&at| self.writing(&sentence[at..]).is_some())
    }
}

/// Whether the comma that `lead` ends in may be one of a list, as after `up` or `X`.
fn ends_in_item(lead: &str) -> bool {
    let last = lead.split_whitespace().next_back().unwrap_or(lead);
    prose::mentions_move(last) || !last.contains(char::is_lowercase)
}

/// `start`, or the bracket before it that opens a list on a line of its own.
fn opening_bracket(text: &str, start: usize, gap: usize, piece: usize) -> usize {
    text[gap..piece]
        .rfind('[')
        .filter(|_| start == piece)
        .map_or(start, |at| gap + at)
}

/// Unmarked moves, and the text around them.
struct Context<'a> {
    lead: &'a str,
    stretch: &'a str,
    sign_off: &'a str,
    writing: Writing,
    count: usize,
    is_within_sentence: bool,
    first: &'a Piece<'a>,
    previous: Option<(&'a Piece<'a>, Option<Writing>)>,
    earlier: &'a [Option<Writing>],
}

impl Context<'_> {
    /// The text that introduces the moves, and whether a colon ends it.
    fn introduction(&self) -> (&str, bool) {
        let lead = self
            .lead
            .trim_end_matches(|c: char| c.is_whitespace() || "*`".contains(c));
        let has_colon = lead.ends_with([':', '：', '=']);
        let is_introduction = has_colon || self.is_within_sentence;
        (if is_introduction { lead } else { "" }, has_colon)
    }

    /// Whether the moves are one word of letters in a paragraph of its own, which sums up whatever
    /// went before.
    fn is_summary(&self) -> bool {
        let is_word = self.count > 1 && Words::of(self.stretch).count() == 1;
        is_word
            && self.first.breaks > 1
            && !self.is_within_sentence
            && self.first.item.is_none()
            && self.writing == Writing::Spelled(Spelling::Letter)
    }

    /// Whether the moves are given as an answer, and not only spoken of.
    fn is_offered(&self) -> bool {
        let (lead, has_colon) = self.introduction();
        let words = Words::leading(lead);
        let shares_line =
            self.is_within_sentence || (self.previous.is_some() && self.first.breaks == 0);
        // A lone word or number may be anything, and so may numbers that nothing announces.
        let is_plain = match self.writing {
            Writing::Tiles | Writing::Spelled(Spelling::Symbol)
                if has_colon || self.is_within_sentence =>
            {
                words.names_moves() && self.count > 1
            }
            Writing::Tiles => self.count > 1 || self.previous.is_none(),
            _ => self.count > 1 || has_colon || !shares_line,
        };
        let is_closing = self.sign_off.is_empty()
            || (self.count > 1
                && (!shares_line || words.names_moves())
                && !self.earlier.contains(&Some(self.writing))
                && self
                    .sign_off
                    .trim_end()
                    .ends_with(|c: char| !c.is_alphanumeric() && !",:".contains(c))
                && !Words::of(self.sign_off).has_second_thoughts());
        is_plain && is_closing && !prose::is_hedged(lead, self.is_summary())
    }

    /// Whether the text before the moves may have more of them.
    fn is_partial(&self, search: Search<'_>) -> bool {
        let (lead, has_colon) = self.introduction();
        let words = Words::leading(lead);
        let own = Words::of(self.stretch);
        let Some((previous, writing)) = self.previous.filter(|_| !words.names_moves()) else {
            return own.is_sequel();
        };
        if self.is_summary() {
            let is_alike = writing == Some(self.writing) && Words::of(previous.text).count() == 1;
            return is_alike && plain::trimmed(previous.text) != plain::trimmed(self.stretch);
        }
        let is_one_step = self.count == 1 || own.is_command();
        let in_words = self.writing == Writing::Spelled(Spelling::Word);
        let said = Words::of(previous.text);
        let is_order =
            (said.is_command() || said.is_sequel()) && prose::mentions_move(previous.text);
        let is_near = self.first.breaks < 2 && !has_colon;
        let is_damaged = prose::is_mostly_moves(previous.text)
            || (self.writing == Writing::Tiles && !previous.text.contains(char::is_alphabetic));
        let in_parts = has_colon && search.tail(previous.text).is_some();
        own.is_sequel()
            || writing == Some(self.writing)
            || (is_one_step && self.earlier.contains(&Some(self.writing)))
            || (previous.item.is_some() && self.first.item == Some(Item::Bullet))
            || (in_words && is_order && !has_colon)
            || (writing.is_none() && is_near && is_damaged)
            || in_parts
    }
}
