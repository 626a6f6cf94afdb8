//! Reading a container whose parser needs all of its text at once.

use std::borrow::Cow;

use super::spec::{self, Found, Reading};
use crate::ParseError;
use crate::Part;
use crate::error::Cause;
use crate::syntax::scanner::Input;
use crate::tree::{Finds, Standing, Value};

/// A tree takes many times the memory of its text.
const MAX_LENGTH: usize = 8 << 20;

type Parse = fn(&str) -> Result<Value, ParseError>;

pub(crate) struct Parser {
    /// Until it has been called.
    parse: Option<Parse>,
    finds: Finds,
}

impl Parser {
    pub fn boxed(parse: Parse) -> Box<dyn spec::Parser> {
        Box::new(Self {
            parse: Some(parse),
            finds: Finds::default(),
        })
    }
}

impl spec::Parser for Parser {
    fn next(&mut self, input: &mut Input<'_>, cx: &mut Reading) -> Option<Found> {
        if let Some(parse) = self.parse.take() {
            let parsed = match input.head(MAX_LENGTH) {
                (text, true) => parse(&unfenced(text)),
                (_, false) => Err(Cause::other(
                    "TOML, YAML and XML that is not SLC are limited to 8 MiB",
                )
                .at(0)),
            };
            match parsed {
                Ok(tree) => self.finds.add(&tree, Standing::Data, cx),
                Err(error) => return Some(Found::Failure(input.locate(error))),
            }
            // Their parsers drop comments unseen.
            let lines = input.head(MAX_LENGTH).0.lines();
            let comments = lines.filter(|line| is_comment(line) || line.contains("<!--"));
            cx.losses.add(Part::Comment, comments.count());
        }
        self.finds.next(input, cx)
    }
}

/// `text` with the Markdown fence that it may be in made into comments, so that offsets hold.
pub(crate) fn unfenced(text: &str) -> Cow<'_, str> {
    match text.starts_with("```") {
        true => text
            .replacen("```", "###", 1)
            .replace("\n```", "\n###")
            .into(),
        false => text.into(),
    }
}

/// Whether `line` has words after a `#`, which no row of a board has.
fn is_comment(line: &str) -> bool {
    let (_, remark) = line.split_once('#').unwrap_or_default();
    !remark.contains('#') && remark.contains(char::is_alphanumeric)
}
