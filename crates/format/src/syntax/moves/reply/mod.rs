//! Finding the moves in a model's reply. See `docs/scoring.md`.
//!
//! 1. `thinking` is skipped.
//! 2. The answer is the last of the `marks` that holds moves, or that cannot be anything else.
//! 3. Without one, it is the `closing` stretch of moves, if the `prose` around it leaves no doubt.
//!
//! Whether the moves win plays no part. Each byte is looked at a bounded number of times.

mod closing;
mod labelled;
mod marks;
mod pieces;
mod plain;
mod prose;
mod tags;
#[cfg(test)]
mod tests;
mod thinking;

use self::marks::{Mark, Shape};
use super::words::Runs;
use super::{Move, Notation};
use crate::ParseError;

/// How many marks may lie within each other, as JSON in a fence in a tag does.
const MAX_NESTING: usize = 5;

/// The moves that a reply gives as its answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    text: String,
    runs: Runs,
}

impl Answer {
    /// The part of the reply that has them.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The moves in order.
    pub fn into_moves(self) -> impl Iterator<Item = Move> {
        self.runs.into_moves()
    }
}

/// Why a reply gives no moves. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{doubt}")]
pub struct Unreadable {
    text: Option<String>,
    doubt: Doubt,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Doubt {
    #[error("the reply marks no answer, and does not close with moves")]
    NoAnswer,
    #[error("the reply ends while it is still thinking")]
    Thinking,
    #[error("what is marked as the answer is not moves")]
    NotMoves,
    #[error("these moves may be only a part of the answer")]
    Partial,
    #[error("the reply goes on to give other moves")]
    Rival,
    #[error("what stands in brackets does not agree with the moves")]
    Aside,
    #[error(transparent)]
    Syntax(#[from] ParseError),
}

impl Doubt {
    fn about(self, text: &str) -> Unreadable {
        let text = plain::trimmed(text);
        Unreadable {
            text: (!text.is_empty()).then(|| text.into()),
            doubt: self,
        }
    }
}

impl Unreadable {
    /// The part of the reply that should have been moves, if there is one.
    pub fn text(&self) -> Option<&str> {
        self.text.as_deref()
    }
}

impl Notation<'_> {
    /// Finds the answer in a reply that may have thinking, prose and markup around it. What could
    /// be meant in two ways is not read.
    ///
    /// ```
    /// use pushpack_format::moves::Notation;
    ///
    /// let find = |reply| Notation::sokoban(None).find(reply);
    /// assert_eq!(find("Up is a wall.\n**Answer:** right, right.")?.text(), "right, right");
    /// assert!(find("I gave up, since nothing is left.").is_err());
    /// # Ok::<(), pushpack_format::moves::Unreadable>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no answer, or it is not moves, or it is in doubt.
    pub fn find(self, reply: &str) -> Result<Answer, Unreadable> {
        let search = Search {
            notation: self,
            nesting: 0,
        };
        search.reply(reply).unwrap_or_else(|| {
            // An empty list is an answer, and bare numbers have a better reason than none.
            let is_list = !reply.contains(char::is_alphabetic);
            match search.moves(reply) {
                Ok(answer) if answer.runs.count() == 0 => Ok(answer),
                Err(unreadable) if is_list && unreadable.doubt != Doubt::NotMoves => {
                    Err(unreadable)
                }
                _ => Err(Doubt::NoAnswer.about("")),
            }
        })
    }
}

/// `None` where a text has no bearing on the answer.
type Found = Option<Result<Answer, Unreadable>>;

/// What a mark comes to.
enum Reading {
    /// It is something else, such as a board in a fence.
    Nothing,
    /// It looks like moves, but is not. It may be a remark on a firm answer before it.
    Damaged(Unreadable),
    Settled(Result<Answer, Unreadable>),
}

#[derive(Clone, Copy)]
struct Search<'a> {
    notation: Notation<'a>,
    nesting: usize,
}

impl Search<'_> {
    fn reply(self, reply: &str) -> Found {
        let Some(text) = thinking::skip(reply) else {
            return Some(Err(Doubt::Thinking.about("")));
        };
        self.marked(&text).or_else(|| self.last_stretch(&text))
    }

    /// The answer that the last mark of `text` gives.
    fn marked(self, text: &str) -> Found {
        if self.nesting == MAX_NESTING {
            return None;
        }
        let mut damaged = None;
        for mark in marks::scan(text).iter().rev() {
            match (self.read(text, mark), damaged) {
                (Reading::Nothing, later) => damaged = later,
                (Reading::Damaged(unreadable), later) => damaged = later.or(Some(unreadable)),
                (Reading::Settled(_), Some(later)) if !mark.is_firm => return Some(Err(later)),
                (Reading::Settled(settled), _) => {
                    return Some(settled.and_then(|answer| self.unrivalled(answer, text, mark)));
                }
            }
        }
        // The moves may still follow, as they do after a heading.
        damaged.map(|unreadable| self.last_stretch(text).unwrap_or(Err(unreadable)))
    }

    fn read(self, text: &str, mark: &Mark) -> Reading {
        let content = &text[mark.content.clone()];
        let within = Self {
            nesting: self.nesting + 1,
            ..self
        };
        let whole = |content: &str| self.moves(content).ok().map(Ok);
        let found = match mark.shape {
            Shape::Label(label) => return self.after_label(label, text, mark),
            Shape::Tag | Shape::Box => whole(content).or_else(|| within.reply(content)),
            Shape::Quote => {
                let content = marks::unquoted(content);
                whole(&content).or_else(|| within.reply(&content))
            }
            // Code and data have stretches that only look like moves.
            Shape::Fence | Shape::List => within
                .marked(content)
                .or_else(|| whole(plain::assigned(content))),
        };
        let refusal = || match self.moves(content) {
            Ok(_) => Doubt::Partial.about(content),
            Err(unreadable) => unreadable,
        };
        match found {
            Some(Ok(_)) if mark.is_partial => Reading::Settled(Err(refusal())),
            Some(Err(unreadable)) if !mark.is_firm => Reading::Damaged(unreadable),
            Some(settled) => Reading::Settled(settled),
            None if mark.is_firm => Reading::Settled(Err(refusal())),
            None if prose::is_mostly_moves(content) => Reading::Damaged(refusal()),
            None => Reading::Nothing,
        }
    }

    /// `answer`, unless the text after its mark closes with other moves. Tags and boxes are there
    /// to be read by programs, and stand whatever follows.
    fn unrivalled(self, answer: Answer, text: &str, mark: &Mark) -> Result<Answer, Unreadable> {
        let rest = match mark.shape {
            Shape::Tag | Shape::Box | Shape::Quote | Shape::List => "",
            Shape::Fence => &text[mark.content.end..],
            Shape::Label(_) => &text[mark.content.start..],
        };
        // A word of letters is no remark, even if it may be only a part.
        let as_word = |unreadable: Unreadable| {
            self.moves(unreadable.text().filter(|text| prose::is_letters(text))?)
                .ok()
        };
        match self
            .last_stretch(rest)
            .and_then(|found| found.map_or_else(as_word, Some))
        {
            Some(rival) if rival.runs.count() > 1 && !rival.runs.agrees_with(&answer.runs) => {
                Err(Doubt::Rival.about(&answer.text))
            }
            _ => Ok(answer),
        }
    }
}
