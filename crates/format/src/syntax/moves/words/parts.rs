//! Cutting spelled moves into moves, numbers and the ends of items.

use super::Dialect;
use super::vocabulary::{
    ARROWS, ASCII_ARROWS, Sense, arrow, has_letters, has_word, is_arrow, is_ascii_arrows, sense,
    sense_in_reply, spelled, tokens,
};
use crate::error::Cause;
use crate::moves::{Actions, Fault, Letters, MAX_MOVES, Move, direction};
use crate::syntax::run_length;
use crate::{Direction, ParseError};

/// What ends an item of a list. A count belongs to a move of its own item.
const ITEM_ENDS: [char; 6] = [',', ';', '|', '\n', '>', '→'];

/// What else may stand between moves.
const PUNCTUATION: &str = "[](){}'\"`‘’“”.:-_/<*×•\u{fe0e}\u{fe0f}";

/// The most characters of an unknown word that a message quotes.
const MAX_QUOTED: usize = 24;

#[derive(Clone, Copy)]
pub struct Part {
    pub offset: usize,
    pub kind: Kind,
}

#[derive(Clone, Copy)]
pub enum Kind {
    /// A move as it is written, and whose way that is.
    Move(Move, Spelling, Letters),
    Number(Number),
    /// The number of a step, as in `2. up`.
    Step(usize),
    End,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spelling {
    Letter,
    Word,
    Arrow,
    /// One of the [`Actions`].
    Symbol,
}

#[derive(Clone, Copy)]
pub struct Number {
    pub value: usize,
    pub meaning: Meaning,
    /// The side on which the text puts its move, as in `R2 U` and `up (2)`.
    pub side: Option<Side>,
    /// Whether a word or a letter stands right before it.
    pub is_suffix: bool,
    /// On each side, whether several moves stand there as one, as in `RU x2` and `2 (up, left)`.
    pub groups: [bool; 2],
    pub opens_line: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    Unsaid,
    Count,
    Tile,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Before,
    After,
}

pub fn parts(text: &str, dialect: Dialect<'_>) -> Result<Vec<Part>, ParseError> {
    let mut lexer = Lexer {
        dialect,
        arrows: arrows(text, dialect),
        subject: None,
        meaning: Meaning::Unsaid,
        previous: "",
        opens_line: true,
        depth: 0,
        parts: Vec::new(),
    };
    for (offset, token) in tokens(text) {
        let (before, after) = (&text[..offset], &text[offset + token.len()..]);
        lexer
            .take(before, token, after)
            .map_err(|fault| fault.at(offset))?;
        if lexer.parts.len() > MAX_MOVES {
            return Err(Cause::TooManyMoves.at(offset));
        }
    }
    Ok(lexer.parts)
}

/// The arrows that are moves in `text`. Between words, letters or tiles, one says "and then".
fn arrows(text: &str, Dialect { notation, is_reply }: Dialect<'_>) -> &'static [&'static str; 4] {
    const NONE: [&str; 4] = [""; 4];
    let joins_numbers = (notation.is_tiles() || notation.actions.is_some())
        && text.contains(|c: char| c.is_ascii_digit())
        && !text.contains(|c| is_arrow(c) && c != '→')
        && !text.trim_end().ends_with('→');
    let joins_symbols = notation.actions.is_some() && text.contains(char::is_alphabetic);
    if has_word(text) || has_letters(text) || joins_symbols {
        &NONE
    } else if is_ascii_arrows(text) {
        let is_drawing = is_reply && text.contains(|c: char| c == '-' || c.is_ascii_digit());
        if is_drawing || joins_numbers {
            &NONE
        } else {
            &ASCII_ARROWS
        }
    } else if joins_numbers {
        &NONE
    } else {
        &ARROWS
    }
}

struct Lexer<'a> {
    dialect: Dialect<'a>,
    arrows: &'static [&'static str; 4],
    /// What the text last said to move on a tile board.
    subject: Option<Letters>,
    /// What the last word said of a number that follows it.
    meaning: Meaning,
    /// The last word or number.
    previous: &'a str,
    opens_line: bool,
    /// The round brackets that are open.
    depth: usize,
    parts: Vec<Part>,
}

impl<'a> Lexer<'a> {
    fn take(&mut self, before: &str, token: &'a str, after: &str) -> Result<(), Fault> {
        let (offset, first) = (
            before.len(),
            token.chars().next().expect("a token is not empty"),
        );
        let arrows: Option<Vec<_>> = token.chars().map(|c| arrow(self.arrows, c)).collect();
        if let Some(arrows) = arrows {
            self.add_directions(offset, arrows, Spelling::Arrow);
        } else if first.is_ascii_digit() {
            self.number(before, token, after)?;
        } else if first.is_ascii_alphabetic() {
            self.word(before, token, after)?;
        } else {
            return self.mark(offset, first);
        }
        self.opens_line = false;
        self.previous = token;
        Ok(())
    }

    fn add(&mut self, offset: usize, kind: Kind) {
        self.parts.push(Part { offset, kind });
        self.meaning = Meaning::Unsaid;
    }

    fn add_directions(&mut self, offset: usize, directions: Vec<Direction>, spelling: Spelling) {
        let letters = self.subject.or(self.dialect.notation.letters);
        for direction in directions {
            let kind = Kind::Move(Move::Go(direction), spelling, letters.unwrap_or_default());
            self.add(offset, kind);
        }
    }

    /// Adds the moves of `token`, if it is a symbol of the legend.
    fn add_symbol(&mut self, offset: usize, token: &str) -> Option<()> {
        let (actions, letters) = (
            self.dialect.notation.actions?,
            self.dialect.notation.letters,
        );
        let letters = letters.map(|given| match actions.moves_the_blank {
            true => Letters::Blank,
            false => given,
        });
        for found in actions.moves(token)? {
            self.add(
                offset,
                Kind::Move(found, Spelling::Symbol, letters.unwrap_or_default()),
            );
        }
        Some(())
    }

    fn unknown(&self, token: &str) -> Fault {
        let token = token.chars().take(MAX_QUOTED).collect();
        match self.dialect.notation.actions {
            Some(actions) => Fault::Symbol(token, actions.to_string()),
            None => Fault::Word(token),
        }
    }

    fn mark(&mut self, offset: usize, mark: char) -> Result<(), Fault> {
        match mark {
            '(' => self.depth += 1,
            ')' => self.depth = self.depth.saturating_sub(1),
            '×' => self.times(),
            _ if ITEM_ENDS.contains(&mark) => self.add(offset, Kind::End),
            _ if mark.is_whitespace() || PUNCTUATION.contains(mark) => {}
            _ => return Err(self.unknown(mark.encode_utf8(&mut [0; 4]))),
        }
        self.opens_line |= mark == '\n';
        Ok(())
    }

    /// The number on one side of this word is a count.
    fn times(&mut self) {
        match self.parts.last_mut().map(|part| &mut part.kind) {
            Some(Kind::Number(number)) => number.meaning = Meaning::Count,
            _ => self.meaning = Meaning::Count,
        }
    }

    fn word(&mut self, before: &str, word: &str, after: &str) -> Result<(), Fault> {
        let Dialect { notation, is_reply } = self.dialect;
        let (offset, lower) = (before.len(), word.to_ascii_lowercase());
        let is_digit = |character: char| character.is_ascii_digit();
        let sense_of = |word: &str| sense(word, notation.is_tiles());
        let is_object = matches!(
            self.parts.last(),
            Some(Part {
                kind: Kind::Move(..),
                ..
            })
        );
        match sense_of(&lower).or_else(|| sense_in_reply(&lower).filter(|_| is_reply)) {
            Some(Sense::Then) => self.add(offset, Kind::End),

            Some(Sense::Count(value)) => {
                let meaning = Meaning::Count;
                self.add(
                    offset,
                    Kind::Number(Number {
                        meaning,
                        ..self.placed(before, value, after)
                    }),
                );
            }
            // As in "the empty tile" and "left to the blank".
            Some(Sense::Tile | Sense::Unit)
                if sense_of(&self.previous.to_ascii_lowercase()) == Some(Sense::Blank) => {}
            Some(Sense::Blank) if is_object => {}
            Some(Sense::Unit) => self.unit(word)?,
            Some(Sense::Tile) => {
                (self.subject, self.meaning) = (Some(Letters::Tile), Meaning::Tile)
            }
            Some(Sense::Blank) => self.subject = Some(Letters::Blank),
            Some(Sense::Nothing) => {}
            None if lower == "x"
                && (before.trim_end().ends_with(is_digit)
                    || after.trim_start().starts_with(is_digit)) =>
            {
                self.times();
            }
            // In a reply it begins another answer.
            None if is_reply && lower == "answer" => return Err(self.unknown(word)),
            None if self.add_symbol(offset, word).is_some() => {}
            None if let Some(found) = spelled(word) => {
                self.add_directions(offset, found, Spelling::Word)
            }
            None => {
                let letters: Option<_> =
                    word.chars().map(|letter| direction(letter).ok()).collect();
                let letters =
                    letters.filter(|_| !notation.actions.is_some_and(Actions::has_letters));
                self.add_directions(
                    offset,
                    letters.ok_or_else(|| self.unknown(word))?,
                    Spelling::Letter,
                );
            }
        }
        Ok(())
    }

    fn unit(&mut self, word: &str) -> Result<(), Fault> {
        match self.parts.last_mut().map(|part| &mut part.kind) {
            Some(Kind::Number(number)) if number.meaning != Meaning::Tile => {
                number.meaning = Meaning::Count
            }
            // As in "tile 4 moves left".
            _ if self.subject.is_some() => {}
            _ if !self.dialect.is_reply => {}
            _ => return Err(self.unknown(word)),
        }
        Ok(())
    }

    fn number(&mut self, before: &str, digits: &str, after: &str) -> Result<(), Fault> {
        let (offset, value) = (before.len(), run_length::count(digits));
        let ends_step =
            after.starts_with(['.', ':']) || (after.starts_with(')') && self.depth == 0);
        let is_followed = || {
            let mut line = after.chars().take_while(|&c| c != '\n');
            line.any(|c| c.is_alphanumeric() || arrow(self.arrows, c).is_some())
        };
        let is_negative = before
            .strip_suffix('-')
            .is_some_and(|before| !before.ends_with(|c: char| c.is_alphanumeric() || c == '-'));
        let names_step = self.previous.eq_ignore_ascii_case("step")
            && before.trim_end().ends_with(self.previous);
        if names_step || (ends_step && self.meaning == Meaning::Unsaid && is_followed()) {
            self.add(offset, Kind::Step(value));
        } else if is_negative {
            return Err(self.unknown(&format!("-{digits}")));
        } else if self
            .dialect
            .notation
            .actions
            .is_some_and(Actions::has_numbers)
        {
            // With a count, the action would be taken for another.
            let is_action = self.meaning == Meaning::Unsaid;
            let added = is_action.then(|| self.add_symbol(offset, digits)).flatten();
            added.ok_or_else(|| self.unknown(digits))?;
        } else {
            self.add(offset, Kind::Number(self.placed(before, value, after)));
        }
        Ok(())
    }

    /// The number `value`, with what the text on its sides says of it.
    fn placed(&self, before: &str, value: usize, after: &str) -> Number {
        let is_sign = |c: char| "xX×*".contains(c);
        let is_move = |c: char| (c.is_alphabetic() && !is_sign(c)) || is_arrow(c);
        let (is_suffix, is_prefix) = (before.ends_with(is_move), after.starts_with(is_move));
        let side = if before.ends_with('(') || self.meaning == Meaning::Count {
            Some(Side::After)
        } else {
            (is_suffix != is_prefix).then_some(if is_suffix { Side::After } else { Side::Before })
        };
        let is_gap = |c: char| c == ' ' || is_sign(c);
        let before = before.trim_end_matches(|c| is_gap(c) || c == '(');
        let after = after.trim_start_matches(is_gap);
        let is_several =
            |word: Option<&str>| word.is_some_and(|word| word.len() > 1 && has_letters(word));
        let is_break = |c: char| !c.is_ascii_alphabetic();
        Number {
            value,
            meaning: self.meaning,
            side,
            is_suffix,
            groups: [
                after.starts_with(['(', '['])
                    || (!is_prefix && is_several(after.split(is_break).next())),
                before.ends_with([')', ']'])
                    || (!is_suffix && is_several(before.rsplit(is_break).next())),
            ],
            opens_line: self.opens_line,
        }
    }
}
