//! What is known of a bracket while it is open.

use std::ops::Range;

use serde_json::value::{RawValue, to_raw_value};

use super::atom::Atom;
use super::board::Parsed;
use super::items::{Context, Items};
use crate::syntax::scanner::Input;
use crate::syntax::source::SourceMap;
use crate::{Board, Collection, Level, Losses, ParseError, Part};

/// A level, or why a board cannot be read. Offsets count from the start of `range`.
pub(super) struct Find {
    pub range: Range<usize>,
    pub parsed: Result<(Level, SourceMap), ParseError>,
}

impl Find {
    pub fn new(range: Range<usize>, parsed: Parsed) -> Self {
        let parsed = parsed.map(|(board, layout)| (Level::new(board), layout));
        Self { range, parsed }
    }

    pub fn error(error: ParseError) -> Self {
        let offset = error.offset();
        Self::new(offset..offset, Err(error.cause.at(0)))
    }

    fn level(&mut self) -> Option<&mut Level> {
        self.parsed.as_mut().ok().map(|(level, _)| level)
    }
}

/// `key: value` or `key = value`.
pub(super) struct Field {
    pub key: String,
    /// Whether it is written as in JSON, and not as an assignment.
    pub has_colon: bool,
    pub value: Range<usize>,
    /// The value, if it is one string.
    pub string: Option<Atom>,
    pub has_board: bool,
}

/// An open bracket, or the top level of the text.
#[derive(Default)]
pub(super) struct Frame {
    pub start: usize,
    pub closer: u8,
    /// The word right before the bracket, as in `list("###")`.
    pub callee: Option<Atom>,
    /// Whether no code and no key lies between it and the top level.
    pub is_bare: bool,
    pub items: Items,
    /// The field being read, and those before it.
    pub field: Option<Field>,
    pub fields: Vec<Field>,
    /// Its only level so far, which waits for any title that follows.
    pub held: Option<Find>,
    /// Whether it has several levels, which then leave as they are found.
    pub is_list: bool,
}

const TITLES: [&str; 2] = ["title", "name"];

impl Frame {
    /// The offset from which its text is still needed.
    pub fn needed(&self) -> Option<usize> {
        if !self.is_list {
            return Some(self.callee.map_or(self.start, |word| word.start));
        }
        self.items.start()
    }

    /// Whether it has had only atoms.
    pub fn is_flat(&self) -> bool {
        self.field.is_none()
            && self.fields.is_empty()
            && self.items.stray.is_none()
            && self.items.rows.is_empty()
    }

    pub fn end_field(&mut self, losses: &mut Losses) {
        match self.field.take() {
            Some(field) if self.is_list => losses.add(Part::JsonKey, usize::from(field.is_data())),
            field => self.fields.extend(field),
        }
    }

    /// Removes the first field that is called by one of `keys` and is a string, and gives that.
    fn take_text(&mut self, keys: &[&str], input: &Input<'_>) -> Option<String> {
        let is_called = |key: &str, field: &Field| {
            field.key.eq_ignore_ascii_case(key) && field.string.is_some()
        };
        let index = keys.iter().find_map(|key| {
            self.fields
                .iter()
                .position(|field| is_called(key, field) && !field.has_board)
        })?;
        Some(
            self.fields
                .remove(index)
                .string?
                .decode(input)
                .text
                .into_owned(),
        )
    }

    /// Whether `find` adds nothing to the level that is held but, perhaps, its goal.
    pub fn absorbs(&mut self, find: &mut Find) -> bool {
        let (Some(field), Some(held), Some(new)) = (
            &self.field,
            self.held.as_mut().and_then(Find::level),
            find.level(),
        ) else {
            return false;
        };
        let key = field.key.to_ascii_lowercase();
        match (&held.board, &new.board) {
            (Board::Tiles(_), Board::Tiles(goal))
                if key.starts_with("goal") || key.starts_with("target") =>
            {
                held.goal = Some(goal.clone());
                true
            }
            // Data sets repeat the board of a record in its prompt.
            (old, board) => {
                old == board && field.string.is_some() && self.closer == b'}' && new.title.is_none()
            }
        }
    }

    /// Gives its one level, with what the other fields say of it.
    pub fn take_level(&mut self, input: &Input<'_>) -> Option<Find> {
        let mut find = self.held.take()?;
        if let Some(level) = find.level() {
            level.title = level
                .title
                .take()
                .or_else(|| self.take_text(&TITLES, input));
            level.author = level
                .author
                .take()
                .or_else(|| self.take_text(&["author"], input));
            for field in self.fields.iter().filter(|field| field.is_data()) {
                if level.extra.get(&field.key).is_none() {
                    level.extra.replace(&field.key, &field.json(input));
                }
            }
        }
        Some(find)
    }

    /// Notes that it has several levels, and gives the first. What it is called names them all.
    pub fn become_list(&mut self, context: &mut Context<'_, '_>) -> Option<Find> {
        let Context {
            input,
            collection,
            losses,
            ..
        } = context;
        if std::mem::replace(&mut self.is_list, true) {
            return None;
        }
        if **collection == Collection::default() {
            collection.title = self.take_text(&TITLES, input);
            collection.author = self.take_text(&["author"], input);
        }
        let mut first = self.held.take();
        if let (Some(find), Some(field)) =
            (&mut first, self.fields.iter().find(|field| field.has_board))
        {
            field.name(find);
        }
        losses.add(
            Part::JsonKey,
            self.fields.drain(..).filter(Field::is_data).count(),
        );
        first
    }
}

impl Field {
    /// Whether it is a key of an object, and holds something other than boards.
    fn is_data(&self) -> bool {
        self.has_colon && !self.has_board
    }

    /// Titles a level that is one of several under keys of their own.
    pub fn name(&self, find: &mut Find) {
        if let Some(level) = find
            .level()
            .filter(|_| self.has_colon && !self.key.is_empty())
        {
            level.title.get_or_insert_with(|| self.key.clone());
        }
    }

    /// Its value as JSON. What cannot be that is kept as the text of a string.
    fn json(&self, input: &Input<'_>) -> Box<RawValue> {
        let text = match input.text(self.value.clone()) {
            "True" => "true",
            "False" => "false",
            "None" => "null",
            text => text,
        };
        serde_json::from_str(text).unwrap_or_else(|_| {
            let text = self
                .string
                .map_or(text.into(), |string| string.decode(input).text);
            to_raw_value(&text).expect("a string is JSON")
        })
    }
}
