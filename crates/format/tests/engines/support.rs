use std::io::{self, Read};

use pushpack_format::{Format, Legend, Level, Map, ReadError, Reader, Writer};

pub const HALL: &str = "5#|#@$.#|5#";

/// A board with every kind of square but the plain player, and floor outside its walls.
pub const ROOM: &str = "2_4#|3#+_#|#_2$*#|#2_._#|6#";

pub fn level(board: &str) -> Level {
    Level::new(board.parse::<Map>().unwrap())
}

pub fn short(level: &Level) -> String {
    let line = write(Format::Short, "", &[Level::new(level.board.clone())]);
    line.trim_end().to_owned()
}

pub fn legend(symbols: &str) -> Option<Legend> {
    (!symbols.is_empty()).then(|| symbols.parse().unwrap())
}

/// Input that comes a few bytes at a time, so that every token is cut somewhere.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(3).read(buffer)
    }
}

/// What `text` gives in `symbols`, which are the usual ones if empty.
#[track_caller]
pub fn read(text: &str, symbols: &str) -> Vec<Result<Level, ReadError>> {
    let reader = Reader::from_text(text).with_legend(legend(symbols));
    reader.map(|read| read.map(|entry| entry.level)).collect()
}

/// Each level as its `short` text, or as `line:column` if it is bad.
#[track_caller]
pub fn outline(text: &str, symbols: &str) -> Vec<String> {
    let place = |error: ReadError| format!("{}:{}", error.place().line, error.place().column);
    let found = read(text, symbols).into_iter();
    found
        .map(|read| read.map_or_else(place, |level| short(&level)))
        .collect()
}

/// The boards of `text`, read as `format` from a slow pipe.
#[track_caller]
pub fn trickled(text: &str, format: Format, symbols: &str) -> Vec<String> {
    let reader = Reader::new(Trickle(text.as_bytes()))
        .with_format(format)
        .with_legend(legend(symbols));
    reader.map(|entry| short(&entry.unwrap().level)).collect()
}

#[track_caller]
pub fn levels(text: &str, symbols: &str) -> Vec<Level> {
    read(text, symbols)
        .into_iter()
        .map(Result::unwrap)
        .collect()
}

#[track_caller]
pub fn assert_refused(text: &str, symbols: &str, words: &str) {
    let found = read(text, symbols);
    let says = |read: &Result<Level, ReadError>| {
        read.as_ref()
            .is_err_and(|error| error.to_string().contains(words))
    };
    assert!(
        found.iter().any(says),
        "no {words:?} in {found:?} from {text:.400}"
    );
}

pub fn warnings(text: &str) -> Vec<String> {
    let mut reader = Reader::from_text(text);
    reader.by_ref().for_each(drop);
    reader
        .take_warnings()
        .iter()
        .map(ToString::to_string)
        .collect()
}

#[track_caller]
pub fn write(format: Format, symbols: &str, levels: &[Level]) -> String {
    let mut writer = Writer::new(Vec::new(), format).with_legend(legend(symbols));
    levels.iter().for_each(|level| writer.write(level).unwrap());
    String::from_utf8(writer.finish().unwrap()).unwrap()
}
