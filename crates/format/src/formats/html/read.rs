//! Finding the list of levels in a page, also once a browser or a minifier has written it again.

use super::{LIST_ID, PLAY_KEY};
use crate::error::Cause;
use crate::formats::json;
use crate::formats::spec::{self, Found, Reading};
use crate::syntax::scanner::{HEAD, Input, MAX_HELD};
use crate::{Level, Part};

pub(crate) fn resembles(head: &str) -> bool {
    head.trim_start().starts_with('<') && list_start(head).is_some()
}

/// The offset of the content of the element that holds the levels.
fn list_start(text: &str) -> Option<usize> {
    let mut end = 0;
    text.split_inclusive('>').find_map(|piece| {
        end += piece.len();
        let (_, tag) = piece.strip_suffix('>')?.rsplit_once('<')?;
        let mut words = tag.split(|c: char| c.is_whitespace() || "=\"'".contains(c));
        let is_script = words.next()?.eq_ignore_ascii_case("script");
        (is_script && words.any(|word| word == LIST_ID)).then_some(end)
    })
}

#[derive(Default)]
pub(super) struct Parser {
    list: Option<json::Parser>,
}

impl spec::Parser for Parser {
    fn next(&mut self, input: &mut Input<'_>, cx: &mut Reading) -> Option<Found> {
        let list = match &mut self.list {
            Some(list) => list,
            None => {
                let mut within = |length| list_start(input.head(length).0);
                let start = within(HEAD).or_else(|| within(MAX_HELD));
                let Some(list) = start.and_then(|at| json::Parser::of_list_at(input, at)) else {
                    let cause = Cause::NotA("a page of levels as pushpack writes it");
                    return Some(Found::Failure(input.locate(cause.at(start.unwrap_or(0)))));
                };
                self.list.insert(list)
            }
        };
        // A page has the usual symbols, whatever the other inputs have.
        let legend = cx.legend.take();
        let mut found = list.next(input, cx);
        cx.legend = legend;
        if let Some(Found::Level(level, _)) = &mut found {
            let is_par_lost = level.solutions.is_empty() && has_par(level);
            cx.losses.add(Part::Par, is_par_lost.into());
            level.extra.remove(PLAY_KEY);
        }
        found
    }
}

fn has_par(level: &Level) -> bool {
    let play = level.extra.get(PLAY_KEY);
    play.is_some_and(|json| json.contains("\"par\":"))
}
