//! A window of decoded text that slides over the input.

use std::io::{self, Read};
use std::ops::Range;

use encoding_rs::{Decoder, Encoding, UTF_8};
use quick_xml::events::Event;

use crate::error::Cause;
use crate::formats::numpy::MAGICS;
use crate::syntax::source::{Position, SourceMap};
use crate::{ParseError, Place, ReadError, Source, Warning, WarningKind};

const CHUNK: usize = 64 << 10;

/// The most text that may be held at once, which bounds a line or an element.
pub(crate) const MAX_HELD: usize = 64 << 20;

/// How much text is looked at to recognise a format.
pub(crate) const HEAD: usize = 16 << 10;

/// How much text a format that is on trial may read before its first level.
const MAX_TRIAL: usize = 16 << 20;

/// Enough bytes to hold an XML declaration.
const PROLOGUE: usize = 256;

/// The parsers see every scanner as this one type, so that they are compiled once.
pub(crate) type Input<'a> = Scanner<dyn Read + 'a>;

/// Gives the input as text with `\n` line ends, addressed by offsets from its start.
///
/// A parser may look ahead freely, and [releases](Self::release) what it is done with. If the
/// input fails, the text just ends and [`take_failure`](Self::take_failure) tells why.
pub(crate) struct Scanner<R: ?Sized> {
    window: String,
    /// The offset of the window's first byte.
    base: usize,
    /// The offset and the position of the first byte that is still needed.
    held: (usize, Position),
    bytes: Vec<u8>,
    /// It applies if neither a byte-order mark nor an XML declaration names an encoding.
    pub fallback: &'static Encoding,
    decoder: Option<Decoder>,
    undecodable: bool,
    /// The encoding that an XML declaration names, if it is not known.
    unknown_encoding: Option<String>,
    /// Carriage returns that are not in the window yet, since a line feed may follow.
    returns: usize,
    ended: bool,
    /// Whether all text is kept, to be read again.
    is_on_trial: bool,
    /// The whole input, if it is of a binary format. It then has no text.
    binary: Option<Vec<u8>>,
    failure: Option<Cause>,
    input: R,
}

impl<R> Scanner<R> {
    pub fn new(input: R) -> Self {
        Self {
            window: String::new(),
            base: 0,
            held: (0, Position::START),
            bytes: Vec::new(),
            fallback: UTF_8,
            decoder: None,
            undecodable: false,
            unknown_encoding: None,
            returns: 0,
            ended: false,
            is_on_trial: false,
            binary: None,
            failure: None,
            input,
        }
    }

    /// For input that is UTF-8 whatever it declares.
    pub fn decoded(input: R) -> Self {
        Self {
            decoder: Some(UTF_8.new_decoder()),
            ..Self::new(input)
        }
    }

    pub fn met_undecodable(&self) -> bool {
        self.undecodable
    }
}

impl Input<'_> {
    #[inline]
    pub fn text(&self, range: Range<usize>) -> &str {
        &self.window[range.start - self.base..range.end - self.base]
    }

    /// The offset at which the window ends.
    #[inline]
    pub fn end(&self) -> usize {
        self.base + self.window.len()
    }

    /// Some of the bytes from `offset` on; none only at the end of the input.
    #[inline]
    pub fn bytes_from(&mut self, offset: usize) -> &[u8] {
        while offset >= self.end() && self.extend() {}
        &self.window.as_bytes()[offset.min(self.end()) - self.base..]
    }

    /// The first `length` bytes, however they arrive, and whether they are the whole input. It is for
    /// a scanner that has let go of nothing.
    pub fn head(&mut self, length: usize) -> (&str, bool) {
        while self.window.len() <= length && self.extend() {}
        let head = &self.window[..self.window.floor_char_boundary(length)];
        (head, self.ended && self.window.len() <= length)
    }

    /// Keeps all text from now on, and ends the input early if that gets too much.
    pub fn start_trial(&mut self) {
        self.is_on_trial = true;
    }

    /// Goes back to the start.
    pub fn end_trial(&mut self) {
        (self.is_on_trial, self.held) = (false, (0, Position::START));
    }

    pub fn is_binary(&mut self) -> bool {
        self.bytes_from(0);
        self.binary.is_some()
    }

    /// All the bytes of an input that is of a binary format.
    pub fn take_bytes(&mut self) -> Option<Vec<u8>> {
        self.binary.take()
    }

    /// Whether no more than white space has arrived from `offset` on.
    pub fn is_idle_from(&self, offset: usize) -> bool {
        self.text(offset..self.end()).trim_start().is_empty()
    }

    /// The start of a character that is held, and is nearest to `offset`.
    pub fn nearest(&self, offset: usize) -> usize {
        let offset = offset.max(self.held.0) - self.base;
        self.base + self.window.floor_char_boundary(offset)
    }

    /// The line that starts at `offset`, with its line end if it has one, unless the input failed in it.
    #[inline]
    pub fn line(&mut self, offset: usize) -> Option<&str> {
        let mut end = offset;
        loop {
            let bytes = self.bytes_from(end);
            match memchr::memchr(b'\n', bytes) {
                Some(newline) => break end += newline + 1,
                None if !bytes.is_empty() => end += bytes.len(),
                None if self.has_failed() => return None,
                None => break,
            }
        }
        (end > offset).then(|| self.text(offset..end))
    }

    /// Lets go of the text before `offset`.
    pub fn release(&mut self, offset: usize) {
        let (held, position) = self.held;
        self.held = (offset, position.after(self.text(held..offset)));
    }

    /// A copy of the text of a board.
    pub fn source(&self, range: Range<usize>, source_map: SourceMap) -> Source {
        let (held, position) = self.held;
        let start = position.after(self.text(held..range.start));
        Source::new(self.text(range), start, source_map)
    }

    /// Finds the place of an error whose offset counts from the start of the input.
    pub fn locate(&self, error: ParseError) -> ReadError {
        let place = self.place(error.offset());
        ReadError::new(error.cause, place)
    }

    pub fn place(&self, offset: usize) -> Place {
        let (held, position) = self.held;
        let text = self.text(held..self.end());
        Place::within(text, position, offset.saturating_sub(held))
    }

    /// Says, once, that the input declares an encoding which is not known.
    pub fn take_encoding_warning(&mut self) -> Option<Warning> {
        let label: String = self.unknown_encoding.take()?.chars().take(40).collect();
        let message = format!(
            "the declared encoding {label:?} is not known, so the text is read as {}",
            self.fallback.name()
        );
        Some(Warning::new(WarningKind::Encoding, message))
    }

    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    pub fn take_failure(&mut self) -> Option<ReadError> {
        let cause = self.failure.take()?;
        let window = self.text(self.held.0..self.end());
        let last_line = window.rfind('\n').map_or(0, |newline| newline + 1);
        Some(self.locate(cause.at(self.held.0 + last_line)))
    }

    /// Reads on. False if there is no more to read.
    #[cold]
    fn extend(&mut self) -> bool {
        if self.ended || (self.is_on_trial && self.window.len() > MAX_TRIAL) {
            return false;
        }
        if !self.is_on_trial {
            self.window.drain(..self.held.0 - self.base);
            self.base = self.held.0;
        }
        let read = if self.window.len() > MAX_HELD {
            Err(Cause::TooLong)
        } else {
            self.read().map_err(|error| Cause::Io(error.to_string()))
        };
        match read {
            Ok(length) if self.opens_binary(length) => {
                (self.ended, self.failure) = (true, self.read_binary(length).err());
            }
            Ok(length) => self.decode(length),
            Err(cause) => (self.ended, self.failure) = (true, Some(cause)),
        }
        self.failure.is_none()
    }

    fn opens_binary(&self, length: usize) -> bool {
        let opens = |magic: &&[u8]| self.bytes[..length].starts_with(magic);
        self.decoder.is_none() && MAGICS.iter().any(opens)
    }

    fn read_binary(&mut self, length: usize) -> Result<(), Cause> {
        let mut bytes = self.bytes[..length].to_vec();
        let read = (&mut self.input)
            .take(MAX_HELD as u64)
            .read_to_end(&mut bytes);
        read.map_err(|error| Cause::Io(error.to_string()))?;
        if bytes.len() > MAX_HELD {
            return Err(Cause::other("a binary file is limited to 64 MiB"));
        }
        self.binary = Some(bytes);
        Ok(())
    }

    fn read(&mut self) -> io::Result<usize> {
        self.bytes.resize(CHUNK, 0);
        let may_declare = |bytes: &[u8]| {
            let opens_tag = bytes
                .trim_ascii_start()
                .first()
                .is_none_or(|&byte| byte == b'<');
            let opens_magic = MAGICS.iter().any(|magic| magic.starts_with(bytes));
            self.decoder.is_none() && bytes.len() < PROLOGUE && (opens_tag || opens_magic)
        };
        let mut length = 0;
        while (length == 0 || may_declare(&self.bytes[..length])) && !self.ended {
            match self.input.read(&mut self.bytes[length..]) {
                Ok(0) => self.ended = true,
                Ok(more) => length += more,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(length)
    }

    fn decode(&mut self, length: usize) {
        let bytes = &self.bytes[..length];
        let decoder = self.decoder.get_or_insert_with(|| {
            let label = declared_encoding(bytes);
            let known = |label: &String| Encoding::for_label_no_replacement(label.as_bytes());
            // A declaration that can be read byte by byte is not in UTF-16, whatever it says.
            let declared = label
                .as_ref()
                .and_then(known)
                .map(Encoding::output_encoding);
            self.unknown_encoding = label.filter(|_| declared.is_none());
            declared.unwrap_or(self.fallback).new_decoder()
        });
        let room = decoder.max_utf8_buffer_length(length);
        let mut text = String::with_capacity(room.expect("a chunk is small"));
        let (_, _, replaced) = decoder.decode_to_string(bytes, &mut text, self.ended);
        self.undecodable |= replaced;
        self.append(&text);
    }

    /// Any run of carriage returns before a line feed is one line end; any other is one each.
    fn append(&mut self, text: &str) {
        for (index, piece) in text.split('\r').enumerate() {
            self.returns += usize::from(index > 0);
            if piece.starts_with('\n') {
                self.returns = 0;
            }
            if !piece.is_empty() {
                let line_ends = std::iter::repeat_n('\n', std::mem::take(&mut self.returns));
                self.window.extend(line_ends);
                self.window.push_str(piece);
            }
        }
    }
}

/// The encoding that the XML declaration at the start of `bytes` names.
fn declared_encoding(bytes: &[u8]) -> Option<String> {
    let mut reader = quick_xml::Reader::from_reader(bytes.trim_ascii_start());
    let Ok(Event::Decl(declaration)) = reader.read_event() else {
        return None;
    };
    Some(declaration.encoding()?.ok()?.into_owned())
}
