//! Finding the next board or list of moves.

use std::ops::Range;

use super::doubts::Doubts;
use super::draft::Moves;
use super::line::{Line, Marks, Shape};
use super::property::{Key, exact, property};
use super::{foreign, labelled, maps, solution, tiles};
use crate::error::Cause;
use crate::evidence::{Unknown, sense};
use crate::formats::short;
use crate::formats::spec::Reading;
use crate::syntax::map_builder::MapBuilder;
use crate::syntax::scanner::Input;
use crate::syntax::source::SourceMap;
use crate::{Board, ParseError, Part, StoredSolution, TileBoard};

pub(super) struct Block {
    pub range: Range<usize>,
    pub content: Content,
}

pub(super) enum Content {
    /// Offsets count from the start of the block.
    Board(Result<(Board, SourceMap), ParseError>),
    Moves(StoredSolution, Moves),
    EndOfFile,
}

/// The puzzle of the last board, which says how to take the lines that could be of either.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Game {
    Sokoban,
    Tiles,
}

#[derive(Default)]
pub(super) struct Finder {
    pub doubts: Doubts,
    game: Option<Game>,
    /// Lines before this offset are known to start no tile board and no moves.
    text_before: usize,
    /// Where the last board in unknown symbols ends. None of its lines starts a block.
    foreign_end: usize,
    /// Whether a tile board may follow a label on its line.
    pub takes_labelled: bool,
    /// The goal that stood on the line of the last board.
    pub goal: Option<TileBoard>,
    /// The column at which the last board among other columns started.
    column: Option<usize>,
    foreign: foreign::Finder,
    maps: maps::Finder,
    tiles: tiles::Finder,
}

impl Finder {
    /// The first block from `offset` on.
    pub fn find(&mut self, input: &mut Input<'_>, mut offset: usize, cx: &mut Reading) -> Block {
        self.text_before = 0;
        let mut above: Option<Line> = None;
        loop {
            while let Some(length) = idle_line(input.bytes_from(offset)) {
                (offset, above) = (offset + length, None);
            }
            let Some(line) = Line::read(input, offset) else {
                break;
            };
            offset = line.whole.end;
            // A remark starts no block, unless it hides a property.
            let is_plain_remark = |text: &str| text.starts_with(';') && !text.contains(':');
            if line.shape != Shape::Blank
                && !is_plain_remark(line.text(input))
                && let Some(block) = self.block_at(input, &line, above.as_ref(), cx)
            {
                return block;
            }
            offset = offset.max(self.foreign_end);
            above = Some(line);
        }
        Block {
            range: offset..offset,
            content: Content::EndOfFile,
        }
    }

    /// Whether the last board was of tiles.
    pub fn found_tiles(&self) -> bool {
        self.game == Some(Game::Tiles)
    }

    fn block_at(
        &mut self,
        input: &mut Input<'_>,
        line: &Line,
        above: Option<&Line>,
        cx: &mut Reading,
    ) -> Option<Block> {
        let start = line.whole.start;
        if let Some(found) = self.maps.certain(input, line, cx.legend.as_ref()) {
            let found = maps::check_edges(input, found, above);
            return Some(self.map(found));
        }
        if let Some((range, error)) = self.foreign.find(input, line, cx.legend.as_ref()) {
            // In a frame of the usual walls it may be a typo, and so it is a bad level.
            if line.text(input).contains('#') {
                return Some(self.map((range, Err(error))));
            }
            self.doubts.add_board(input, error.shifted(start));
            self.foreign_end = range.end;
            return None;
        }
        if start >= self.text_before {
            let labelled = self.takes_labelled.then(|| self.labelled(input, line, cx));
            let tiles = labelled
                .flatten()
                .or_else(|| self.tile_board(input, line, cx));
            if let Some(block) = tiles.or_else(|| self.moves(input, line, above)) {
                return Some(block);
            }
        }
        if start < self.foreign_end {
            return None;
        }
        if line.shape != Shape::Text {
            let found = self.maps.usual(input, line, cx.legend.as_ref())?;
            let found = found
                .map_err(|error| self.doubts.add_board(input, error))
                .ok()?;
            let found = maps::check_edges(input, found, above);
            return Some(self.map(found));
        }
        match property(line.text(input))? {
            (Key::ExactBoard, value) => return Some(self.exact_board(line, value)),
            (Key::Comment, _) => self.text_before = comment_end(input, line).unwrap_or(0),
            _ => {}
        }
        None
    }

    #[inline]
    fn map(&mut self, (range, parsed): maps::Found) -> Block {
        self.game = Some(Game::Sokoban);
        let content = Content::Board(parsed.map(|(map, source_map)| (map.into(), source_map)));
        Block { range, content }
    }

    fn tile_board(
        &mut self,
        input: &mut Input<'_>,
        line: &Line,
        cx: &mut Reading,
    ) -> Option<Block> {
        // Every tile board has digits.
        if !line.marks.has(Marks::ENCODED) {
            return None;
        }
        let mut numbers = self.tiles.find(input, line)?;
        let range = line.whole.start..numbers.end;
        let heads_sokoban = || foreign::first_in(input.text(line.whole.end..range.end)).is_some();
        let is_sound = numbers.is_sound();
        if !is_sound && heads_sokoban() {
            return None;
        }
        let sample = numbers.as_sokoban(input.text(range.clone()));
        if sample.is_none() && !tiles::is_as_written(input.text(range.clone())) {
            let weigh = |(board, places)| {
                sense::tile_flaw(&board).map_or(Ok((board, places)), |flaw| Err(flaw.at(0)))
            };
            numbers.parsed = numbers.parsed.and_then(weigh);
        }
        let is_board = match self.game {
            Some(Game::Tiles) => true,
            Some(Game::Sokoban) => numbers.telling && numbers.parsed.is_ok(),
            None => numbers.telling || numbers.parsed.is_ok(),
        };
        if !is_board {
            if let (None, Err(error)) = (self.game, numbers.parsed) {
                self.doubts.add_numbers(input, error.shifted(range.start));
            }
            self.text_before = range.end;
            return None;
        }
        if let Some(sample) = sample {
            self.doubts
                .add_board(input, Unknown { slip: None, sample }.at(range.start));
            self.foreign_end = range.end;
            return None;
        }
        let comments = input
            .text(range.clone())
            .lines()
            .filter(|line| line.contains('#'));
        cx.losses.add(Part::Comment, comments.count());
        cx.losses
            .add(Part::SpareNumber, usize::from(numbers.has_spare));
        self.game = Some(Game::Tiles);
        let parsed = numbers
            .parsed
            .map(|(board, source_map)| (board.into(), source_map));
        let content = Content::Board(parsed);
        Some(Block { range, content })
    }

    /// The block starts after the label, which is so left over as its heading.
    fn labelled(&mut self, input: &mut Input<'_>, line: &Line, cx: &mut Reading) -> Option<Block> {
        let (text, mut range) = (line.text(input), line.content.start..line.whole.end);
        let parsed = if let Some(found) = labelled::find(text).filter(|_| self.column.is_none()) {
            (self.goal, range.start) = (found.goal, range.start + found.start);
            Ok(found.board)
        } else if let Some(found) = labelled::in_columns(text, self.column) {
            cx.losses.add(Part::SpareNumber, 1);
            self.column = found.as_ref().ok().map(|&(at, _)| at).or(self.column);
            found.map(|(_, board)| board)
        } else if self.found_tiles() && labelled::is_broken(text) {
            Err(Cause::NotA("a board that has each tile once"))
        } else {
            let board;
            (board, range.end) = tiles::loose(input, line)?;
            Ok(board)
        };
        self.game = Some(Game::Tiles);
        let parsed = parsed.map(|board| (board.into(), SourceMap::default()));
        let content = Content::Board(parsed.map_err(|cause| cause.at(0)));
        Some(Block { range, content })
    }

    fn moves(&self, input: &mut Input<'_>, first: &Line, above: Option<&Line>) -> Option<Block> {
        let under_tiles = self.game? == Game::Tiles;
        let has_heading = above.is_some_and(|line| solution::is_heading(line.text(input)));
        let (end, moves, form) = solution::read(input, first, under_tiles, has_heading)?;
        Some(Block {
            range: first.whole.start..end,
            content: Content::Moves(moves, form),
        })
    }

    fn exact_board(&mut self, line: &Line, value: &str) -> Block {
        let text = exact(value).ok_or(Cause::NotA("a board in quotes").at(0));
        let parsed = text.and_then(|text| short::parse(&text, &mut MapBuilder::default()));
        self.game = match parsed {
            Ok((Board::Tiles(_), _)) => Some(Game::Tiles),
            _ => Some(Game::Sokoban),
        };
        let unplaced = parsed.map(|(board, _)| (board, SourceMap::default()));
        Block {
            range: line.whole.clone(),
            content: Content::Board(unplaced.map_err(|error| error.cause.at(0))),
        }
    }
}

/// The length of the line at the start of `bytes` if it is empty or a plain remark, as most between
/// boards are. It saves classifying them.
#[inline]
fn idle_line(bytes: &[u8]) -> Option<usize> {
    bytes
        .first()
        .filter(|first| matches!(first, b';' | b'\n'))?;
    let end = bytes.iter().position(|byte| matches!(byte, b':' | b'\n'))?;
    (bytes[end] == b'\n').then_some(end + 1)
}

/// Where the comment that `opening` starts is closed, if it is before the next board or comment.
fn comment_end(input: &mut Input<'_>, opening: &Line) -> Option<usize> {
    const MAX_COMMENT: usize = 1 << 20;
    let mut line = opening.after(input)?;
    while line.whole.start - opening.whole.start < MAX_COMMENT {
        let in_board = line.marks.has(Marks::WALL) && line.marks.has(Marks::PLAYER);
        match property(line.text(input)) {
            Some((Key::CommentEnd, _)) => return Some(line.whole.end),
            Some((Key::Comment, _)) => return None,
            _ if in_board && line.shape == Shape::Row => return None,
            _ => {}
        }
        line = line.after(input)?;
    }
    None
}
