//! Positions as pixels, as planes and as text.

use std::sync::Arc;

use pushpack_core::environment::CELLS;
use pushpack_core::play::Puzzle;
use pushpack_format::{Cell, Format, Legend, Level, WriteError, Writer};
use pushpack_render::{Error, square_pixels, tile_pixels};

/// The pixels of each square, by its number in an observation.
#[derive(Clone)]
pub struct Sprites {
    side: usize,
    pixels: Arc<[Vec<u8>]>,
    are_tiles: bool,
}

impl Sprites {
    /// Those of so many `tiles` with the blank, or else those of Sokoban.
    pub fn new(tiles: Option<usize>, side: u32) -> Result<Self, Error> {
        let pixels: Result<_, _> = match tiles {
            Some(count) => (0..count as u16)
                .map(|tile| tile_pixels(tile, side))
                .collect(),
            None => CELLS
                .iter()
                .map(|&cell| square_pixels(cell, side))
                .collect(),
        };
        Ok(Self {
            side: side as usize,
            pixels: pixels?,
            are_tiles: tiles.is_some(),
        })
    }

    pub fn side(&self) -> usize {
        self.side
    }

    pub fn kinds(&self) -> usize {
        self.pixels.len()
    }

    /// The symbols that [`text`] may use.
    pub fn symbols(&self, legend: Option<&Legend>) -> Vec<String> {
        let symbol = |cell: Cell| match legend {
            Some(legend) => legend.symbol(cell).map(str::to_owned),
            None => Some(cell.symbol().into()),
        };
        match self.are_tiles {
            true => (0..self.kinds()).map(|tile| tile.to_string()).collect(),
            false => CELLS.into_iter().filter_map(symbol).collect(),
        }
    }

    /// Draws rows of `width` squares into `picture`.
    pub fn draw(&self, numbers: &[u8], width: usize, picture: &mut [u8]) {
        // A copy whose length is known here is several times faster.
        match self.side {
            8 => self.draw_lines(numbers, width, picture, 3 * 8),
            side => self.draw_lines(numbers, width, picture, 3 * side),
        }
    }

    #[inline(always)]
    fn draw_lines(&self, numbers: &[u8], width: usize, picture: &mut [u8], length: usize) {
        let mut lines = picture.chunks_exact_mut(length * width);
        for row in numbers.chunks_exact(width) {
            for (y, line) in lines.by_ref().take(self.side).enumerate() {
                for (part, &number) in line.chunks_exact_mut(length).zip(row) {
                    part.copy_from_slice(&self.pixels[usize::from(number)][y * length..][..length]);
                }
            }
        }
    }
}

/// Spreads boards of `area` squares over `kinds` planes each: 1 where a square has a plane's number.
pub fn planes(numbers: &[u8], area: usize, kinds: usize, planes: &mut [u8]) {
    for (board, planes) in numbers
        .chunks_exact(area)
        .zip(planes.chunks_exact_mut(kinds * area))
    {
        for (kind, plane) in planes.chunks_exact_mut(area).enumerate() {
            for (bit, &number) in plane.iter_mut().zip(board) {
                *bit = u8::from(number == kind as u8);
            }
        }
    }
}

/// The rows of the position, in `legend` or else in the usual characters.
pub fn text(puzzle: &Puzzle, legend: Option<&Legend>) -> Result<String, WriteError> {
    let mut writer = Writer::new(Vec::new(), Format::String).with_legend(legend.cloned());
    writer.write(&Level::new(puzzle.to_board()))?;
    Ok(String::from_utf8_lossy(&writer.finish()?)
        .trim_end_matches('\n')
        .to_owned())
}
