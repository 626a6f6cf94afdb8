//! The walk from block to block.

use super::blocks::{Block, Content, Finder};
use super::draft::{self, Draft, Moves};
use super::foreign;
use super::gap::{self, Above};
use crate::formats::spec::{self, Found, Reading};
use crate::syntax::scanner::Input;
use crate::{Board, Collection, Part, ReadError, Source, StoredSolution, TileBoard};

#[derive(Default)]
pub(super) struct Parser {
    cursor: usize,
    /// The last board. It is given out at the next, when its notes are complete.
    open: Option<Result<Draft, ReadError>>,
    /// Whether the last board was in a quoted mail.
    quoted: bool,
    /// A tile goal that was drawn before any board, and is that of all.
    goal: Option<TileBoard>,
    is_goal_open: bool,
    blocks: Finder,
}

impl spec::Parser for Parser {
    fn next(&mut self, input: &mut Input<'_>, cx: &mut Reading) -> Option<Found> {
        loop {
            let start = self.cursor;
            let Block { range, mut content } = self.blocks.find(input, start, cx);
            if input.has_failed() && input.line(range.end).is_none() {
                // The block may have gone on.
                content = Content::EndOfFile;
            }
            self.cursor = range.end;
            let quoted = input.text(range.clone()).starts_with('>');
            let gap = input.text(start..range.start);
            let gap = gap::clean(gap, self.quoted || quoted, &mut cx.losses);
            let finished = match content {
                Content::Moves(solution, form) => {
                    self.add_moves(&gap, solution, form, &mut cx.collection);
                    input.release(range.end);
                    continue;
                }
                Content::EndOfFile => {
                    self.add_notes(&gap, &mut cx.collection);
                    let has_levels = self.open.is_some() || cx.count > 0;
                    if !has_levels && !self.blocks.doubts.has_boards() {
                        for error in foreign::frameless(input.text(start..range.start)) {
                            self.blocks.doubts.add_board(input, error.shifted(start));
                        }
                    }
                    let doubt = self.blocks.doubts.at_end(has_levels, cx);
                    self.open.take().or(doubt.map(Err))
                }
                Content::Board(Ok((Board::Tiles(goal), _)))
                    if let Some(label) = gap::goal_label(&gap)
                        && let Some(Ok(draft)) = &mut self.open
                        && draft.take_goal(&goal) =>
                {
                    draft.read_notes(&gap[..label], &mut cx.collection);
                    input.release(range.end);
                    continue;
                }
                Content::Board(parsed) => {
                    let next = match parsed {
                        Ok((board, source_map)) => {
                            let source = input.source(range, source_map);
                            Ok(self.draft(board, source, &gap, cx))
                        }
                        Err(error) => Err(input.locate(error.shifted(range.start))),
                    };
                    let finished = self.open_level(&gap, next, &mut cx.collection);
                    let is_tiles = self.blocks.found_tiles();
                    let doubt = self.blocks.doubts.at_board(is_tiles, cx);
                    let finished = finished.or(doubt.map(Err));
                    self.quoted = quoted;
                    input.release(self.cursor);
                    if finished.is_none() {
                        continue;
                    }
                    finished
                }
            };
            return finished.map(|open| open.map_or_else(Found::BadLevel, Draft::finish));
        }
    }
}

impl Parser {
    pub fn labelled() -> Self {
        let mut parser = Self::default();
        parser.blocks.takes_labelled = true;
        parser
    }

    /// The level of `board`. A goal that was drawn first is a level only until a board follows it.
    #[inline]
    fn draft(&mut self, board: Board, source: Source, gap: &str, cx: &mut Reading) -> Draft {
        let Board::Tiles(tiles) = &board else {
            return Draft::new(board, source);
        };
        let is_first = cx.count == 0 && self.open.is_none();
        let goal = (is_first && gap::goal_label(gap).is_some()).then(|| tiles.clone());
        let mut draft = Draft::new(board, source);
        let own = self.blocks.goal.take();
        if own
            .or_else(|| self.goal.clone())
            .is_some_and(|goal| draft.take_goal(&goal))
            && self
                .open
                .take_if(|_| std::mem::take(&mut self.is_goal_open))
                .is_some()
        {
            cx.losses.add(Part::OtherText, 1);
        }
        self.is_goal_open = goal.is_some();
        self.goal = goal.or(self.goal.take());
        draft
    }

    fn add_notes(&mut self, text: &str, collection: &mut Collection) {
        match &mut self.open {
            Some(Ok(draft)) => draft.read_notes(text, collection),
            Some(Err(_)) => {}
            None => draft::read_header(text, collection),
        }
    }

    fn add_moves(
        &mut self,
        gap: &str,
        mut moves: StoredSolution,
        form: Moves,
        collection: &mut Collection,
    ) {
        let heading = gap::moves_heading(gap).filter(|_| moves.title.is_none());
        let alone = heading.is_none() && moves.title.is_none() && !gap.is_empty();
        self.add_notes(&gap[..heading.unwrap_or(gap.len())], collection);
        if let Some(start) = heading {
            moves.title = draft::title_in(&gap[start..]);
        }
        if let Some(Ok(draft)) = &mut self.open {
            draft.add_moves(moves, form, alone);
        }
    }

    /// Makes `next` the open level, and gives the one that was.
    fn open_level(
        &mut self,
        gap: &str,
        mut next: Result<Draft, ReadError>,
        collection: &mut Collection,
    ) -> Option<Result<Draft, ReadError>> {
        let above = match &self.open {
            Some(Ok(draft)) => draft.as_above(),
            Some(Err(_)) => Above::Titled,
            None => Above::StartOfFile,
        };
        let heading = gap::board_heading(gap, above);
        self.add_notes(&gap[..heading.unwrap_or(gap.len())], collection);
        if let Ok(next) = &mut next {
            if let Some(start) = heading {
                next.read_heading(&gap[start..], above == Above::StartOfFile, collection);
            } else if let Some(Ok(draft)) = &mut self.open
                && let Some(title) = draft.yield_title(gap.is_empty())
            {
                next.read_heading(&title, false, collection);
            }
        }
        self.open.replace(next)
    }
}
