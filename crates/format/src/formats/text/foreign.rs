//! Noticing a Sokoban board in symbols that are not known, so that it does not pass for text.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::gap::is_label;
use super::line::{Line, Shape, classify, is_hidden};
use super::property::property;
use crate::evidence::{self, Sample, Unknown, sense};
use crate::syntax::legend::{OVERLONG, Token};
use crate::syntax::map_builder::XSB;
use crate::syntax::scanner::Input;
use crate::syntax::source::offset_in;
use crate::{Legend, ParseError};

/// How many lines are tried as the first row of a board, since a rule or two may stand over one.
const TOP_TRIES: usize = 4;

/// How many lines at the end of a paragraph, and at its start, are tried as the last row of a board.
const LOWER_TRIES: usize = 4;
const UPPER_TRIES: usize = 16;

/// The most symbols of a legend, with room for those of a rule or a decimal point.
const MAX_SYMBOLS: usize = 10;

/// The longest word that is taken for a symbol.
const MAX_WORD: usize = 24;

/// Looks into each paragraph once.
#[derive(Default)]
pub(super) struct Finder {
    /// Lines before this offset have been looked at.
    passed: usize,
    /// The board that was found among them, until its first line is reached.
    ahead: Option<(Range<usize>, Sample)>,
}

impl Finder {
    /// The range of the board in unknown symbols that starts at `line`, and the error for it.
    pub fn find(
        &mut self,
        input: &mut Input<'_>,
        line: &Line,
        legend: Option<&Legend>,
    ) -> Option<(Range<usize>, ParseError)> {
        let start = line.whole.start;
        if start >= self.passed && is_outer_row(line.text(input)) {
            self.passed = paragraph_end(input, line);
            self.ahead = first_in(input.text(start..self.passed));
            if let Some((range, _)) = &mut self.ahead {
                *range = start + range.start..start + range.end;
                self.passed = range.end;
            }
        }
        let (range, sample) = self.ahead.take_if(|(range, _)| range.start == start)?;
        let error = error(input.text(range.clone()), sample, legend);
        Some((range, error))
    }
}

/// Where the lines that touch `first` from below end, or as many as a board could have.
fn paragraph_end(input: &mut Input<'_>, first: &Line) -> usize {
    let mut end = first.whole.end;
    for _ in 0..OVERLONG {
        let Some(line) = Line::read(input, end).filter(|line| line.shape != Shape::Blank) else {
            break;
        };
        let text = line.text(input);
        if line.shape == Shape::Text && (is_label(text) || property(text).is_some()) {
            break;
        }
        end = line.whole.end;
    }
    end
}

fn error(block: &str, sample: Sample, legend: Option<&Legend>) -> ParseError {
    let symbols = legend.unwrap_or(Legend::xsb());
    let rows = symbols.split(&Token::whole(block).lines());
    let stranger = rows.ok().and_then(|rows| evidence::stranger(&rows, legend));
    let is_ours = legend.is_some() || block.contains('#');
    let (slip, offset) = match stranger.filter(|_| is_ours) {
        Some(error) => (error.cause.slip().cloned(), error.offset()),
        None => (None, 0),
    };
    Unknown { slip, sample }.at(offset)
}

/// The distinct characters and words of some lines. Prose soon has too many of both for a board.
#[derive(Default)]
struct Symbols<'a> {
    /// A bit for each ASCII character.
    characters: u128,
    words: Vec<&'a str>,
}

impl<'a> Symbols<'a> {
    fn are_few_with(&mut self, line: &'a str) -> bool {
        for word in words(line) {
            let ascii = word.bytes().filter(u8::is_ascii);
            self.characters = ascii.fold(self.characters, |bits, byte| bits | 1 << byte);
            if self.words.len() <= MAX_SYMBOLS && !self.words.contains(&word) {
                self.words.push(word);
            }
        }
        self.words.len().min(self.characters.count_ones() as usize) <= MAX_SYMBOLS
    }
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';')
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// Whether `text` could be the first or the last row of a board: one symbol for the wall, three
/// times or more, and at most one other for the outside.
fn is_outer_row(text: &str) -> bool {
    fn has_two_symbols<'a>(symbols: impl Iterator<Item = &'a str>) -> bool {
        let (mut kinds, mut count) = ([""; 2], 0);
        let is_known = |symbol: &'a str| {
            count += 1;
            let kind = kinds
                .iter_mut()
                .find(|kind| kind.is_empty() || **kind == symbol);
            kind.map(|kind| *kind = symbol).is_some()
        };
        symbols.take(OVERLONG).all(is_known) && (3..OVERLONG).contains(&count)
    }
    if is_hidden(text) {
        return false;
    }
    let is_symbol = |piece: &&str| !piece.starts_with(is_separator);
    let is_packed = match text.is_ascii() {
        true => has_two_symbols(text.split_inclusive(|_| true).filter(is_symbol)),
        false => has_two_symbols(text.graphemes(true).filter(is_symbol)),
    };
    let opens_with_word = || text.trim_start().chars().take(MAX_WORD).any(is_separator);
    is_packed || (opens_with_word() && has_two_symbols(words(text)))
}

/// The first framed board in unknown symbols in `paragraph`.
pub(super) fn first_in(paragraph: &str) -> Option<(Range<usize>, Sample)> {
    let tops = paragraph.lines().filter(|line| is_outer_row(line));
    let mut tops = tops.take(TOP_TRIES).map(|top| offset_in(paragraph, top));
    is_strange(paragraph).then_some(())?;
    tops.find_map(|start| {
        let (length, sample) = board_at(&paragraph[start..])?;
        Some((start..start + length, sample))
    })
}

/// Whether `block` is not in the usual symbols, even but for a typo. Many games have `P` for the
/// player and `B` for a box, where SOK has both on goals.
fn is_strange(block: &str) -> bool {
    let is_row = |line: &str| classify(line.trim_end()).0 == Shape::Row;
    let is_usual = block.lines().all(is_row);
    let counts_fit = || sense::counts_fit(block.bytes().filter_map(|byte| XSB.cell(byte)));
    let opens_with_ours = || {
        let other = block.lines().find(|line| !is_row(line));
        let rows = &block[..other.map_or(0, |line| offset_in(block, line))];
        rows.parse().is_ok_and(|map| sense::is_sound(&map))
    };
    match is_usual {
        true => block.contains(['P', 'B']) && !counts_fit(),
        false => !(block.contains('#') && (counts_fit() || opens_with_ours())),
    }
}

/// The length of the board in unknown symbols that `paragraph` starts with.
fn board_at(paragraph: &str) -> Option<(usize, Sample)> {
    let mut symbols = Symbols::default();
    let lines = paragraph.split_inclusive('\n').take(OVERLONG);
    let lines = lines.take_while(|line| symbols.are_few_with(line));
    let bottoms = lines.skip(2).filter(|line| is_outer_row(line));
    let bottoms = Vec::from_iter(bottoms.map(|line| offset_in(paragraph, line) + line.len()));
    // The board most likely fills its paragraph. If not, it is the first of several that touch.
    let (upper, lower) = bottoms.split_at(bottoms.len().saturating_sub(LOWER_TRIES));
    let mut tries = lower.iter().rev().chain(upper.iter().take(UPPER_TRIES));
    tries.find_map(|&end| {
        let block = Some(&paragraph[..end]).filter(|block| is_strange(block))?;
        let sample = level_in(block)?;
        // If the rest is a board by itself, the first line is only a rule over it.
        let (_, rest) = block.split_once('\n')?;
        level_in(rest).is_none().then_some((end, sample))
    })
}

/// `block` if it is a level, and not a picture or a table.
fn level_in(block: &str) -> Option<Sample> {
    let lines = Token::whole(block).lines();
    let sample = (lines.len() > 2 && !is_banner(&lines)).then(|| Sample::of_lines(&lines))?;
    sample.filter(Sample::is_level)
}

/// Whether the lines are a frame around a word, which may by chance be playable.
fn is_banner(lines: &[Token<'_>]) -> bool {
    let has_letters = |line: &&Token<'_>| line.text.contains(char::is_alphabetic);
    let is_word = |word: &str| word.len() > 2 && word.chars().all(char::is_alphabetic);
    let mut lettered = lines.iter().filter(has_letters);
    lettered
        .next()
        .is_some_and(|line| line.text.split(' ').any(is_word))
        && lettered.next().is_none()
}

/// The errors for what may be boards with no frame, in a `text` that has nothing else to read: runs
/// of lines that have equally many squares.
pub(super) fn frameless(text: &str) -> Vec<ParseError> {
    const MAX_LINES: usize = 20_000;
    let lines = Vec::from_iter(text.lines().take(MAX_LINES).map(str::trim_end));
    let length = |line: &str| line.graphemes(true).take(OVERLONG).count();
    let runs = lines.chunk_by(|a, b| length(a) == length(b));
    let board = |run: &[&str]| {
        let lines = Vec::from_iter(run.iter().map(|line| Token::whole(line)));
        let sample = Sample::of_lines(&lines).filter(Sample::may_be_frameless)?;
        Some(Unknown { slip: None, sample }.at(offset_in(text, run[0])))
    };
    runs.filter(|run| run.len() > 2).filter_map(board).collect()
}
