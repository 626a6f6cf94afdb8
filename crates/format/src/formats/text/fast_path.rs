//! A short cut through the commonest kind of Sokoban board, for files of millions.
//!
//! It takes three or more rows that have a byte for each square and end in a wall, with an empty
//! line after them. [`Run`](super::sokoban::Run) reads those alike, in several passes.

use crate::syntax::map_builder::{XSB, assemble};
use crate::syntax::source::SourceMap;
use crate::{Cell, Map};

/// The most squares that are tried.
const MAX_SQUARES: usize = 4096;

pub(super) struct Shortcut {
    /// The cells of the rows, one after another.
    cells: [Cell; MAX_SQUARES],
    /// The offset of each row, and then of the empty line.
    starts: Vec<usize>,
}

impl Default for Shortcut {
    fn default() -> Self {
        Self {
            cells: [Cell::Floor; MAX_SQUARES],
            starts: Vec::new(),
        }
    }
}

impl Shortcut {
    /// The board at the start of `text` and the length of its rows, if it is of this kind.
    pub fn read(&mut self, text: &[u8]) -> Option<(Map, SourceMap, usize)> {
        let width = self.scan(text)?;
        let (&length, rows) = self.starts.split_last()?;
        if rows.len() < 3 || width > Map::MAX_SIDE {
            return None;
        }
        let cells = &self.cells[..length - rows.len()];
        let (map, margin) = if cells.len() == width * rows.len() {
            Map::cropped(width, cells.to_vec()).ok()?
        } else {
            let row = |(y, &[start, next]): (usize, &[usize; 2])| &cells[start - y..next - 1 - y];
            assemble(self.starts.array_windows().enumerate().map(row), width).ok()?
        };
        let source_map = SourceMap {
            anchors: Vec::new(),
            is_plain: true,
            margin,
        };
        Some((map, source_map, length))
    }

    /// Fills the buffers, and gives the length of the longest row. Inlined, its loop would run out
    /// of registers.
    #[inline(never)]
    fn scan(&mut self, text: &[u8]) -> Option<usize> {
        let (mut start, mut width) = (0, 0);
        self.starts.clear();
        loop {
            let (row, cells) = (
                &text[start..],
                self.cells.get_mut(start - self.starts.len()..)?,
            );
            self.starts.push(start);
            let fill = |(&byte, slot): (&u8, &mut Cell)| XSB.cell(byte).map(|cell| *slot = cell);
            let length = row.iter().zip(cells).map_while(fill).count();
            match row.get(..=length)? {
                b"\n" => return Some(width),
                [.., b'#', b'\n'] => (start, width) = (start + length + 1, width.max(length)),
                _ => return None,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{Point, Reader};

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn the_long_way_gives_the_same_board_and_places(rows in "([-_ #.$*@+WpPbB]{0,9}#\n){3,7}") {
            let (short, long) = (format!("{rows}\n"), format!("{rows} \n"));
            prop_assert!(Shortcut::default().read(short.as_bytes()).is_some());
            prop_assert!(Shortcut::default().read(long.as_bytes()).is_none());

            let read = |text| Reader::from_text(text).next().unwrap().unwrap();
            let (short, long) = (read(&short), read(&long));
            prop_assert_eq!(&short.level, &long.level);
            for square in 0..10 * short.level.board.height() {
                let point = Point::new(square % 10, square / 10);
                prop_assert_eq!(short.source.locate(point), long.source.locate(point));
            }
        }
    }
}
