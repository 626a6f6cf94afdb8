//! Reading XML, one `<Level>` at a time.

use quick_xml::events::{BytesRef, BytesStart, Event};

use super::CONTACTS;
use super::markup::{Attributes, Cursor, bad, clip, malformed, next_tag, opens_level, resolve};
use crate::error::Cause;
use crate::formats::spec::{self, Found, Reading};
use crate::syntax::map_builder::MapBuilder;
use crate::syntax::scanner::Input;
use crate::syntax::source::SourceMap;
use crate::{Level, MAX_DEPTH, ParseError, Part};

/// An element whose text is kept.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Field {
    Row,
    Title,
    Description,
    Contact(&'static str),
}

#[derive(Default)]
pub(super) struct Parser {
    cursor: usize,
    /// The names of the open elements.
    open: Vec<String>,
    /// How many elements are open around a level, once that is known.
    level_depth: Option<usize>,
    /// The innermost open element, if its text is kept.
    field: Option<Field>,
    /// How many elements are open within that field. They need not close, as `<br>` does not.
    markup_depth: usize,
    /// The text of that field, and the offset where it starts.
    text: (String, usize),
    level: Option<Draft>,
    /// Who made the levels that name no author.
    author: Option<String>,
    builder: MapBuilder,
}

/// A `<Level>` that is still open.
#[derive(Default)]
struct Draft {
    start: usize,
    title: Option<String>,
    author: Option<String>,
    /// The first fault in it, with an offset from `start`.
    fault: Option<ParseError>,
}

impl spec::Parser for Parser {
    fn next(&mut self, input: &mut Input<'_>, cx: &mut Reading) -> Option<Found> {
        input.release(self.cursor);
        let draft = match self.read_level(input, cx) {
            Ok(draft) => draft?,
            Err(error) => return Some(self.recover(input, error)),
        };
        let range = draft.start..self.cursor;
        Some(match self.finish_level(draft) {
            Ok((level, source_map)) => Found::Level(level, input.source(range, source_map)),
            Err(error) => Found::BadLevel(input.locate(error.shifted(range.start))),
        })
    }
}

impl Parser {
    /// Makes malformed markup among the levels cost one level, by going on at the next.
    fn recover(&mut self, input: &mut Input<'_>, error: ParseError) -> Found {
        let draft = self.level.take();
        let start = draft.as_ref().map_or(error.offset(), |draft| draft.start);
        let in_level = draft.is_some() || opens_level(input, start);
        let located = input.locate(error);
        let Some(depth) = self.level_depth.or(in_level.then_some(self.open.len())) else {
            return Found::Failure(located);
        };
        self.field = None;
        self.open.truncate(depth);
        let mut tag = next_tag(input, start + 1);
        while let Some(at) = tag {
            input.release(at);
            tag = next_tag(input, at + 1);
            // A heap of opening tags is one fault.
            if opens_level(input, at) && !tag.is_some_and(|next| opens_level(input, next)) {
                self.cursor = at;
                return Found::BadLevel(located);
            }
        }
        self.open.clear();
        self.cursor = input.end();
        if in_level {
            Found::BadLevel(located)
        } else {
            Found::Failure(located)
        }
    }

    /// Reads to the end of the next level.
    fn read_level(
        &mut self,
        input: &mut Input<'_>,
        cx: &mut Reading,
    ) -> Result<Option<Draft>, ParseError> {
        let base = self.cursor;
        // The reader lives for one level and cannot match tags across levels, so `open` does.
        let mut reader = quick_xml::Reader::from_reader(Cursor { input, at: base });
        let config = reader.config_mut();
        config.check_end_names = false;
        config.allow_unmatched_ends = true;
        config.allow_dangling_amp = true;
        config.expand_empty_elements = true;
        let mut buffer = Vec::new();
        loop {
            let start = self.cursor;
            buffer.clear();
            let event = reader.read_event_into(&mut buffer);
            let event = event.map_err(|error| malformed(&error).at(start))?;
            self.cursor = base + reader.buffer_position() as usize;
            match event {
                Event::Start(tag) => self.open(&tag, start, cx)?,
                Event::End(tag) => {
                    if let Some(draft) = self.close(tag.local_name().as_ref(), start, cx)? {
                        return Ok(Some(draft));
                    }
                }
                Event::Text(text) => self.push_text(&text, cx),
                Event::CData(text) => self.push_text(&text, cx),
                Event::Comment(_) => cx.losses.add(Part::Comment, 1),
                Event::GeneralRef(entity) => self.push_entity(&entity, start),
                Event::Eof => {
                    return match self.open.last() {
                        Some(name) => Err(bad(format!("the file ends inside <{name}>")).at(start)),
                        None => Ok(None),
                    };
                }
                _ => {}
            }
        }
    }

    fn open(
        &mut self,
        tag: &BytesStart<'_>,
        start: usize,
        cx: &mut Reading,
    ) -> Result<(), ParseError> {
        let name = tag.local_name();
        let name: &str = name.as_ref();
        let is = |known: &str| name.eq_ignore_ascii_case(known);
        if let Some(field) = self.field {
            if is("Level") || is("LevelCollection") || is("L") {
                let open = self.open.last().map_or("", String::as_str);
                return Err(bad(format!("<{name}> opens before <{open}> is closed")).at(start));
            }
            if field == Field::Description && (is("br") || is("p") || is("li")) {
                self.text.0.push('\n');
            }
            cx.losses.add(Part::XmlElement, 1);
            self.markup_depth += 1;
            return Ok(());
        }
        if self.open.len() == MAX_DEPTH {
            return Err(Cause::Depth("XML elements").at(start));
        }
        self.field = match self.level {
            Some(_) => is("L").then_some(Field::Row),
            None if is("Title") && cx.collection.title.is_none() => Some(Field::Title),
            None if is("Description") => Some(Field::Description),
            None => CONTACTS.into_iter().find(|key| is(key)).map(Field::Contact),
        };
        self.text.0.clear();
        (self.text.1, self.markup_depth) = (self.cursor, 0);
        let attributes = Attributes::of(tag);
        let unknown = attributes.as_ref().map_or(1, |found| found.unknown);
        cx.losses.add(Part::XmlAttribute, unknown);
        if is("Level") {
            self.open_level(attributes, start)?;
        } else if is("LevelCollection") {
            self.level_depth = Some(self.open.len() + 1);
            self.author = attributes.map_err(|cause| cause.at(start))?.copyright;
            cx.collection.author = cx.collection.author.take().or_else(|| self.author.clone());
        } else if self.field.is_none() && !is("SokobanLevels") {
            cx.losses.add(Part::XmlElement, 1);
        }
        self.open.push(name.to_owned());
        Ok(())
    }

    fn open_level(
        &mut self,
        attributes: Result<Attributes, Cause>,
        start: usize,
    ) -> Result<(), ParseError> {
        if self.level.is_some() {
            return Err(bad("a <Level> opens before the last one is closed".into()).at(start));
        }
        self.builder.clear();
        self.level_depth = Some(self.open.len());
        let mut draft = Draft {
            start,
            ..Draft::default()
        };
        match attributes {
            Ok(found) => (draft.title, draft.author) = (found.id, found.copyright),
            Err(cause) => draft.fault = Some(cause.at(0)),
        }
        self.level = Some(draft);
        Ok(())
    }

    /// Gives the draft if this is the end of a level.
    fn close(
        &mut self,
        name: &str,
        start: usize,
        cx: &mut Reading,
    ) -> Result<Option<Draft>, ParseError> {
        // The end of markup in a field closes nothing of ours.
        if self.field.is_some()
            && self.markup_depth > 0
            && self.open.last().is_some_and(|open| open != name)
        {
            self.markup_depth -= 1;
            return Ok(None);
        }
        match self.open.pop() {
            Some(open) if open == name => {}
            Some(open) => return Err(bad(format!("<{open}> is closed by </{name}>")).at(start)),
            None => return Err(bad(format!("</{name}> closes nothing")).at(start)),
        }
        let (text, offset) = (self.text.0.as_str(), self.text.1);
        let collection = &mut cx.collection;
        match (self.field.take(), &mut self.level) {
            (None, _) if name.eq_ignore_ascii_case("Level") => return Ok(self.level.take()),
            (Some(Field::Row), Some(draft)) if draft.fault.is_none() => {
                draft.fault = self.builder.push_row(text, offset - draft.start).err();
            }
            (None | Some(Field::Row), _) => {}
            _ if text.trim().is_empty() => {}
            (Some(Field::Title), _) => collection.title = Some(text.trim().into()),
            (Some(Field::Description), _) => {
                let lines = text.trim().lines().map(|line| line.trim_end().to_owned());
                collection.notes.extend(lines);
            }
            (Some(Field::Contact(key)), _) => {
                collection.notes.extend([format!("{key}: {}", text.trim())])
            }
        }
        Ok(None)
    }

    fn push_text(&mut self, text: &str, cx: &mut Reading) {
        if self.field.is_some() {
            self.text.0.push_str(text);
        } else if !text.trim_ascii().is_empty()
            && self.open.len()
                <= self
                    .level_depth
                    .map_or(1, |depth| depth + usize::from(self.level.is_some()))
        {
            // Deeper text is in an element that has been counted.
            cx.losses.add(Part::OtherText, text.trim().lines().count());
        }
    }

    fn push_entity(&mut self, entity: &BytesRef<'_>, start: usize) {
        match resolve(entity) {
            Some(text) => self.text.0.push_str(&text),
            _ if self.level.is_some() => self.spoil(Cause::Entity(clip(entity)), start),
            // In a description it costs nothing to keep as it is written.
            _ => self.text.0.extend(["&", entity, ";"]),
        }
    }

    /// Makes the open level a bad one.
    fn spoil(&mut self, cause: Cause, offset: usize) {
        if let Some(draft) = &mut self.level {
            draft.fault.get_or_insert(cause.at(offset - draft.start));
        }
    }

    fn finish_level(&self, draft: Draft) -> Result<(Level, SourceMap), ParseError> {
        let (map, source_map) = draft.fault.map_or_else(|| self.builder.finish(), Err)?;
        let mut level = Level::new(map);
        level.title = draft.title;
        level.author = draft.author.or_else(|| self.author.clone());
        Ok((level, source_map))
    }
}
