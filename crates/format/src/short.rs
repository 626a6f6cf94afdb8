//! The `short` format: a board on one line.

use crate::grid::{Alphabet, Grid, XSB};
use crate::source::Layout;
use crate::{Board, ParseError, run_length, tile_text};

/// Floor is visible, so that a line survives being trimmed or wrapped.
static WRITTEN: Alphabet = Alphabet::new(b"_#.$*@+", b'|', "");

pub(crate) fn parse(line: &str, grid: &mut Grid) -> Result<(Board, Layout), ParseError> {
    if tile_text::resembles(line) {
        let (board, layout) = tile_text::parse_line(line, &mut None)?;
        Ok((board.into(), layout))
    } else {
        let (map, layout) = grid.parse(line, &XSB)?;
        Ok((map.into(), layout))
    }
}

pub(crate) fn print(board: &Board, out: &mut Vec<u8>) {
    match board {
        Board::Sokoban(map) => {
            let start = out.len();
            WRITTEN.print_rows(map.rows(), out);
            run_length::compress(out, start);
        }
        Board::Tiles(board) => tile_text::print_line(board, out),
    }
}
