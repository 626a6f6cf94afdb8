//! Writing a collection that fits `SokobanLev.xsd`.

use std::fmt::{self, Write as _};
use std::io::{self, Write};

use super::CONTACTS;
use crate::formats::spec::{self, Printed, Writing};
use crate::syntax::map_builder::XSB;
use crate::{Board, Collection, Level, Map, Part};

pub(super) struct Printer;

impl spec::Printer for Printer {
    fn print(&mut self, level: &Level, cx: &mut Writing, out: &mut Vec<u8>) -> Printed {
        let Board::Sokoban(map) = &level.board else {
            unreachable!("the spec has no tiles");
        };
        let mut lost = unwritable(level.title.iter().chain(&level.author));
        if let Some(header) = cx.header() {
            let names = header.title.iter().chain(&header.author);
            lost += unwritable(names.chain(header.notes.iter()));
            print_header(header, out)?;
        }
        cx.losses.add(Part::ControlCharacter, lost);
        Ok(print_level(level, map, cx, out)?)
    }

    fn finish(&mut self, _: &mut Writing, out: &mut Vec<u8>) {
        out.extend(b"  </LevelCollection>\n</SokobanLevels>\n");
    }
}

fn print_level(level: &Level, map: &Map, cx: &Writing, out: &mut Vec<u8>) -> io::Result<()> {
    let (number, collection) = (cx.number, &cx.collection);
    match &level.title {
        Some(title) => write!(out, "    <Level Id=\"{}\"", Escaped(title))?,
        None => write!(out, "    <Level Id=\"{number}\"")?,
    }
    write!(
        out,
        " Width=\"{}\" Height=\"{}\"",
        map.width(),
        map.height()
    )?;
    if let Some(author) = &level.author
        && level.author != collection.author
    {
        write!(out, " Copyright=\"{}\"", Escaped(author))?;
    }
    out.extend(b">\n");
    for row in map.rows() {
        out.extend(b"      <L>");
        XSB.print_row(row, out);
        // The schema allows no empty row.
        out.extend(row.is_empty().then_some(b' '));
        out.extend(b"</L>\n");
    }
    out.write_all(b"    </Level>\n")
}

fn print_header(collection: &Collection, out: &mut Vec<u8>) -> io::Result<()> {
    let mut notes: Vec<&str> = collection.notes.iter().map(String::as_str).collect();
    let contacts = CONTACTS.map(|key| {
        let value = |note| str::strip_prefix(note, key)?.strip_prefix(": ");
        let index = notes.iter().position(|note| value(note).is_some())?;
        Some((key, value(notes.remove(index))?))
    });
    let description: Vec<String> = notes.iter().map(|n| Escaped(n).to_string()).collect();
    let title = collection.title.as_deref().unwrap_or_default();
    let author = collection.author.as_deref().unwrap_or_default();

    writeln!(
        out,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<SokobanLevels>"
    )?;
    writeln!(out, "  <Title>{}</Title>", Escaped(title))?;
    writeln!(
        out,
        "  <Description>{}</Description>",
        description.join("\n")
    )?;
    for (key, value) in contacts.into_iter().flatten() {
        writeln!(out, "  <{key}>{}</{key}>", Escaped(value))?;
    }
    writeln!(out, "  <LevelCollection Copyright=\"{}\">", Escaped(author))
}

/// Whether XML 1.0 has no way at all to write `character`.
fn is_forbidden(character: char) -> bool {
    matches!(character, '\0'..='\u{1f}' | '\u{fffe}' | '\u{ffff}') && !"\t\n\r".contains(character)
}

fn unwritable<'a>(texts: impl Iterator<Item = &'a String>) -> usize {
    texts.map(|text| text.matches(is_forbidden).count()).sum()
}

/// Text that is safe in an element or an attribute.
pub(crate) struct Escaped<'a>(pub &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let escaped = quick_xml::escape::escape(self.0);
        escaped.chars().try_for_each(|character| match character {
            '\t' | '\n' | '\r' | '\u{7f}'..='\u{9f}' => write!(f, "&#{};", u32::from(character)),
            _ if is_forbidden(character) => f.write_char(char::REPLACEMENT_CHARACTER),
            _ => f.write_char(character),
        })
    }
}
