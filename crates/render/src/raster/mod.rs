//! Pictures as pixels: PNG, GIF and single squares.

mod animation;
mod palette;
mod stamps;

use std::io::{self, Write};

use pushpack_format::Cell;

pub use self::animation::Animation;
use self::stamps::Stamps;
use crate::art::{Beside, Drawing};
use crate::scene::{Piece, Square};
use crate::{Error, Sheet, Sprite};

/// What became of a picture's captions, which are set in the system's fonts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Captions {
    /// They are drawn, or there are none.
    Drawn,
    /// No font suits, so they are left out.
    NoFont,
}

impl Sheet {
    /// Writes the picture as a PNG.
    ///
    /// # Errors
    ///
    /// Those of `out`.
    pub fn write_png(&self, out: &mut dyn Write) -> io::Result<Captions> {
        let (picture, captions) = Stamps::default().paint(self);
        out.write_all(&picture.encode_png().map_err(io::Error::other)?)?;
        Ok(captions)
    }
}

/// One Sokoban square as `side` rows of `side` pixels, each a red, a green and a blue byte.
///
/// It does not depend on its neighbours, so a board's picture can be put together from the seven
/// cells by look-up, as a learning environment does for its observations.
///
/// # Errors
///
/// If `side` is outside [`Sheet::SQUARE_SIDES`].
pub fn square_pixels(cell: Cell, side: u32) -> Result<Vec<u8>, Error> {
    let ground = match cell {
        Cell::Wall => Drawing::Wall([Beside::Wall; 4]),
        _ => Drawing::Floor {
            goal: cell.is_goal(),
            shaded: false,
        },
    };
    pixels(ground, Square::from(cell).piece_sprite(), side)
}

/// As [`square_pixels`], for a square of a tile board. Tile 0 is the blank.
///
/// # Errors
///
/// If `side` is outside [`Sheet::SQUARE_SIDES`].
pub fn tile_pixels(tile: u16, side: u32) -> Result<Vec<u8>, Error> {
    let (piece, home) = (Piece::Tile(tile), false);
    pixels(
        Drawing::Slot,
        (tile != 0).then_some(Sprite(Drawing::Piece { piece, home })),
        side,
    )
}

fn pixels(ground: Drawing, piece: Option<Sprite>, side: u32) -> Result<Vec<u8>, Error> {
    if !Sheet::SQUARE_SIDES.contains(&side) {
        return Err(Error::SquareSide);
    }
    let square = Stamps::default().square([Sprite(ground)].into_iter().chain(piece), side);
    Ok(square
        .pixels()
        .iter()
        .copied()
        .flat_map(palette::rgb)
        .collect())
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_cell_has_pixels_of_its_own_even_when_small() {
        for side in [3, 8, 16] {
            let squares = Cell::ALL.map(|cell| square_pixels(cell, side).unwrap());
            assert!((squares.iter()).all(|pixels| pixels.len() as u32 == 3 * side * side));
            assert_eq!(BTreeSet::from(squares).len(), Cell::ALL.len());
        }
        assert!(matches!(
            square_pixels(Cell::Box, 0),
            Err(Error::SquareSide)
        ));
    }
}
