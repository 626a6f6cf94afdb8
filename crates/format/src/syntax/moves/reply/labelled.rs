//! The moves that follow a label.

use super::marks::Mark;
use super::pieces::{joins, list_resumes, pieces};
use super::prose::{self, Label, Noun, Words};
use super::{Answer, Doubt, Reading, Search, Unreadable};

/// What ends moves within a sentence, whatever follows.
const EXPLANATIONS: [&str; 5] = [" which ", " because ", " since ", " thought:", " reason:"];
/// What ends them if no move follows.
#[rustfmt::skip]
const CONNECTIVES: [&str; 14] = [
    " - ", " – ", "—", "; ", " and ", " as ", " for ", " I ", " in ", " pushing ", " so ", " that ",
    " to ", " with ",
];

impl Search<'_> {
    /// What the `mark` of `text` comes to, which is this `label`.
    pub(super) fn after_label(self, label: Label, text: &str, mark: &Mark) -> Reading {
        let content = &text[mark.content.clone()];
        let first = pieces(content).next().map_or("", |piece| piece.text);
        let Some((end, found)) = self.first_stretch(content) else {
            let refusal = || {
                self.moves(first)
                    .err()
                    .unwrap_or_else(|| Doubt::Partial.about(first))
            };
            return match prose::is_mostly_moves(first) {
                _ if mark.is_firm => {
                    Reading::Settled(self.last_stretch(content).unwrap_or_else(|| Err(refusal())))
                }
                _ if label.noun == Noun::Answer && Words::of(first).refuses() => {
                    Reading::Settled(Err(refusal()))
                }
                true => Reading::Damaged(refusal()),
                false => Reading::Nothing,
            };
        };
        let stretch = &content[..end];
        let is_word = stretch
            .trim()
            .trim_end_matches(['.', '!'])
            .chars()
            .all(|c| c.is_ascii_lowercase());
        match found {
            // "I hope that the answer is right."
            Ok(answer) if label.is_clause && is_word && answer.runs.count() == 1 => {
                Reading::Nothing
            }
            // "Moves: 12", and "The moves are U, D, L, R."
            Ok(answer)
                if label.noun == Noun::Several
                    && (answer.text.parse::<u16>().is_ok()
                        || (label.is_clause && answer.runs.is_legend())) =>
            {
                Reading::Nothing
            }
            Ok(_) if list_resumes(stretch, &text[mark.content.start + end..]) => {
                Reading::Settled(Err(Doubt::Partial.about(stretch)))
            }
            Err(unreadable) if !mark.is_firm => Reading::Damaged(unreadable),
            found => Reading::Settled(found),
        }
    }

    /// The moves that `text` opens with, and where they end.
    fn first_stretch(self, text: &str) -> Option<(usize, Result<Answer, Unreadable>)> {
        let mut pieces = pieces(text);
        let mut last = pieces.next()?;
        let Some(writing) = self.writing(last.text) else {
            let end = last.span.start + self.before_connective(last.text)?;
            return Some((
                end,
                self.unless_continued(&text[..end], &last, pieces.next()),
            ));
        };
        let next = loop {
            match pieces.next() {
                Some(next) if joins((&last, writing), (&next, self.writing(next.text))) => {
                    last = next
                }
                next => break next,
            }
        };
        // The bracket that closes a list may have a line of its own.
        let end = next.as_ref().map_or(text.len(), |next| next.span.start);
        let end = if text[last.span.end..end].contains(']') {
            end
        } else {
            last.span.end
        };
        Some((end, self.unless_continued(&text[..end], &last, next)))
    }

    /// The length of the moves in a sentence such as `RR, which wins`.
    fn before_connective(self, sentence: &str) -> Option<usize> {
        let first = |words: &[&str]| words.iter().filter_map(|word| sentence.find(word)).min();
        let explanation = first(&EXPLANATIONS);
        let connective = first(&CONNECTIVES).filter(|&at| {
            let rest = &sentence[at..explanation.unwrap_or(sentence.len()).max(at)];
            let has_tile = self.notation.is_tiles()
                && rest.contains(char::is_numeric)
                && !rest.contains("move");
            !prose::mentions_move(rest) && !has_tile && !Words::of(rest).amends()
        });
        let ends = connective.into_iter().chain(explanation);
        let mut ends = ends.map(|at| sentence[..at].trim_end_matches(',').len());
        // "Move right to the box" may be any number of moves.
        ends.find(|&end| {
            self.writing(&sentence[..end]).is_some() && !Words::of(&sentence[..end]).is_command()
        })
    }
}
