//! What the words around some moves say about them.

use super::plain;
use crate::moves::{direction, words};

/// No more than this is looked at of what leads up to some moves.
const MAX_LEAD: usize = 240;

/// The nouns for all of the moves, for some of them, and for one.
const WHOLE: &[&str] = &[
    "answer", "solution", "sequence", "path", "plan", "route", "lurd",
];
const SEVERAL: &[&str] = &["moves", "actions"];
const ONE: &[&str] = &["move", "action", "direction"];
/// Other words that announce moves, but may head an explanation as well.
#[rustfmt::skip]
const ANNOUNCING: &[&str] = &[
    "steps", "directions", "string", "list", "order", "slide", "slides", "combined", "together",
    "altogether", "here", "output", "result",
];

/// What may stand before the noun of a label, and before the label.
const ARTICLES: &[&str] = &["the", "my", "our", "a", "an", "one"];
#[rustfmt::skip]
const QUALIFIERS: &[&str] = &[
    "final", "complete", "full", "whole", "correct", "corrected", "revised", "updated", "optimal",
    "shortest", "best", "winning", "move", "action", "solution",
];
const OPENERS: &[&str] = &["so", "thus", "therefore", "hence", "here", "is", "are", "s"];
pub const VERBS: &[&str] = &["is", "are", "be"];
/// What may stand between the noun and the moves.
#[rustfmt::skip]
const LINKS: &[&str] = &[
    "is", "are", "be", "would", "should", "will", "must", "as", "follows", "therefore", "thus",
];

/// With these anywhere in their sentence, the moves are only supposed.
#[rustfmt::skip]
const SUPPOSITIONS: &[&str] = &[
    "if", "suppose", "example", "instance", "e", "eg", "alternatively",
];
/// With these in their clause, the moves are denied, or one part or choice of several.
#[rustfmt::skip]
const HEDGES: &[&str] = &[
    "not", "no", "t", "cannot", "never", "or", "whether", "like", "alternative", "another", "first",
    "second", "third", "last", "remaining", "next", "partial", "far", "wrong", "avoid",
];
/// These hedge too, unless the whole solution is named.
#[rustfmt::skip]
const SOFT_HEDGES: &[&str] = &[
    "then", "finally", "now", "try", "trying", "maybe", "perhaps", "possible", "available", "valid",
    "legal", "allowed", "option", "options", "can", "could", "using", "letters",
];
/// These go on from earlier moves.
#[rustfmt::skip]
const SEQUELS: &[&str] = &[
    "then", "and", "next", "finally", "after", "afterwards", "or", "followed",
];
const COMMANDS: &[&str] = &[
    "move", "push", "go", "walk", "slide", "step", "action", "first", "now",
];
/// With these, a remark may stand for more moves than the one that it is on, or for none.
#[rustfmt::skip]
const AMENDMENTS: &[&str] = &[
    "or", "then", "not", "no", "t", "twice", "thrice", "times", "repeat", "repeated", "until",
    "way", "two", "three", "four", "five", "squares", "spaces", "cells", "steps", "wrong", "oops",
    "blocked", "optional", "undo", "skip",
];
/// With these, what follows some moves may take them back.
#[rustfmt::skip]
const SECOND_THOUGHTS: &[&str] = &[
    "wait", "wrong", "but", "however", "actually", "hmm", "not", "no", "t", "cannot", "fails",
    "instead", "still", "stuck", "next", "try", "remaining",
];
const REFUSALS: &[&str] = &["impossible", "unsolvable", "none"];

/// A phrase such as `Final answer` or `the moves are`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Label {
    pub noun: Noun,
    /// Whether it is all of its clause.
    pub stands_alone: bool,
    /// Whether a verb ends it, with no colon.
    pub is_clause: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Noun {
    Answer,
    Whole,
    Several,
    One,
}

/// The words and numbers of some text, in lower case.
pub struct Words(Vec<String>);

impl Words {
    pub fn of(text: &str) -> Self {
        Self(split(text).map(str::to_lowercase).collect())
    }

    /// Those of the sentence that `text` ends in, but for what is in brackets.
    pub fn leading(text: &str) -> Self {
        let mut depth = 0_usize;
        let outside = |&character: &char| {
            depth += usize::from(character == ')');
            let is_outside = depth == 0;
            depth = depth.saturating_sub(usize::from(character == '('));
            is_outside
        };
        let backwards = Vec::from_iter(last_sentence(text).chars().rev().filter(outside));
        Self::of(&String::from_iter(backwards.into_iter().rev()))
    }

    fn has(&self, list: &[&str]) -> bool {
        self.0.iter().any(|word| list.contains(&word.as_str()))
    }

    fn opens_with(&self, list: &[&str]) -> bool {
        let first = self
            .0
            .iter()
            .find(|word| !word.starts_with(char::is_numeric));
        first.is_some_and(|word| list.contains(&word.as_str()))
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn names_moves(&self) -> bool {
        [WHOLE, SEVERAL, ONE, ANNOUNCING]
            .iter()
            .any(|list| self.has(list))
    }

    pub fn names_solution(&self) -> bool {
        self.has(WHOLE)
    }

    fn hedges(&self, look_whole: bool) -> bool {
        // As in "Box 2", and not as in "12 moves".
        let numbers_a_part = self.0.windows(2).any(|pair| {
            pair[1].starts_with(char::is_numeric)
                && ["box", "step", "phase", "part", "stage", "row"].contains(&pair[0].as_str())
        });
        self.has(HEDGES)
            || numbers_a_part
            || (self.has(SOFT_HEDGES) && !self.has(WHOLE) && !look_whole)
    }

    pub fn is_sequel(&self) -> bool {
        self.opens_with(SEQUELS)
    }

    pub fn is_command(&self) -> bool {
        self.opens_with(COMMANDS)
    }

    pub fn amends(&self) -> bool {
        let is_count = |word: &String| {
            word.strip_prefix('x')
                .is_some_and(|rest| rest.parse::<u8>().is_ok())
        };
        self.has(AMENDMENTS) || self.0.iter().any(is_count)
    }

    pub fn has_second_thoughts(&self) -> bool {
        self.has(SECOND_THOUGHTS)
    }

    pub fn refuses(&self) -> bool {
        self.has(REFUSALS)
    }
}

fn split(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
}

/// What there is of the sentence that `text` ends in.
pub fn last_sentence(text: &str) -> &str {
    let text = &text[text.ceil_char_boundary(text.len().saturating_sub(MAX_LEAD))..];
    let line = text.rsplit(['\n', '。']).next().unwrap_or(text);
    let ends = [". ", "! ", "? "].iter().filter_map(|end| line.rfind(end));
    // "e.g. " ends no sentence.
    let start = ends
        .max()
        .filter(|&at| !line[..at].ends_with("e.g"))
        .map_or(0, |at| at + 2);
    &line[start..]
}

/// Whether moves that follow `lead` may be other than the whole answer. Those that
/// `look_whole` are doubted less.
pub fn is_hedged(lead: &str, look_whole: bool) -> bool {
    let sentence = last_sentence(lead).trim_end_matches([':', '：', '=', ' ']);
    let (whole, last) = (Words::leading(sentence), Words::leading(clause(sentence)));
    // "Next, we play" is a part, and "That was wrong, so we play" is not.
    let opens_part = whole.opens_with(&["first", "second", "next", "then"]) && !last.has(WHOLE);
    whole.has(SUPPOSITIONS) || last.hedges(look_whole) || opens_part
}

impl Label {
    /// The label that `text` ends in.
    pub fn ending(text: &str, is_clause: bool) -> Option<Self> {
        let sentence = last_sentence(text);
        // Most lines are turned away here, before anything is copied.
        let is_known = |word: &str| {
            let mut known = [WHOLE, SEVERAL, ONE].into_iter().flatten();
            known.any(|noun| noun.eq_ignore_ascii_case(word))
        };
        if !split(sentence).any(is_known) || is_hedged(sentence, false) {
            return None;
        }
        let Words(words) = Words::leading(clause(sentence));
        let words = Vec::from_iter(words.iter().map(String::as_str));
        let (noun, before) = match without_last(&words, LINKS) {
            [
                before @ ..,
                noun,
                "of",
                "moves" | "actions" | "steps" | "tiles",
            ]
            | [before @ .., noun] => (*noun, before),
            [] => return None,
        };
        let noun = match noun {
            "answer" => Noun::Answer,
            _ if WHOLE.contains(&noun) => Noun::Whole,
            _ if SEVERAL.contains(&noun) => Noun::Several,
            _ if ONE.contains(&noun) && !is_clause && before.is_empty() => Noun::One,
            _ => return None,
        };
        let before = without_last(before, QUALIFIERS);
        let has_article = before.last().is_some_and(|word| ARTICLES.contains(word));
        let stands_alone = without_last(without_last(before, ARTICLES), OPENERS).is_empty();
        (stands_alone || (has_article && noun != Noun::Several)).then_some(Self {
            noun,
            stands_alone,
            is_clause,
        })
    }
}

/// The end of `sentence`, from its last comma, dash or tag that is not in brackets.
fn clause(sentence: &str) -> &str {
    let open = sentence
        .rfind('(')
        .filter(|_| sentence.contains(')'))
        .unwrap_or(sentence.len());
    let start = sentence[..open].rfind([',', ';', ':', '—', '>']);
    &sentence[start.unwrap_or(0)..]
}

fn without_last<'a, 'b>(words: &'a [&'b str], list: &[&str]) -> &'a [&'b str] {
    let kept = words.iter().rposition(|word| !list.contains(word));
    &words[..kept.map_or(0, |last| last + 1)]
}

fn is_direction(word: &str) -> bool {
    words::spelled(word).is_some_and(|moves| !moves.is_empty())
}

/// Whether `word` is moves in letters, and could not be English, as `Dr` and the end of `I'd` are.
pub fn is_letters(word: &str) -> bool {
    const ENGLISH: [&str; 6] = ["dud", "dull", "lull", "lurd", "urdu", "url"];
    let is_capital = |letter: char| letter.is_ascii_uppercase();
    word.chars().all(|letter| direction(letter).is_ok())
        && (word.len() > 2 || word.ends_with(is_capital))
        && !ENGLISH.iter().any(|known| known.eq_ignore_ascii_case(word))
}

pub fn has_letters(text: &str) -> bool {
    split(text).any(is_letters)
}

pub fn mentions_move(text: &str) -> bool {
    split(text).any(|word| is_direction(word) || is_letters(word)) || text.contains(words::is_arrow)
}

/// Whether `text` seems meant as moves, as `RRXU` and `up, jump, left` do.
pub fn is_mostly_moves(text: &str) -> bool {
    let (mut in_moves, mut all) = (0, 0);
    for word in
        split(&plain::undecorated(text)).filter(|word| word.starts_with(char::is_alphabetic))
    {
        let letters = word
            .chars()
            .filter(|&letter| direction(letter).is_ok())
            .count();
        let is_title = word.chars().skip(1).all(char::is_lowercase) && word.len() > 1;
        all += word.len();
        in_moves += match words::spelled(word) {
            Some(moves) if moves.is_empty() => word.len() / 2,
            Some(_) => word.len(),
            None if is_title && 4 * letters < 3 * word.len() => 0,
            None => letters,
        };
    }
    2 * in_moves > all
}
