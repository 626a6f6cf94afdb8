//! Sokoban maps.

mod plain;

use super::coder::{Chance, Coder, Decoder, Encoder};
use crate::{Cell, Map};

pub fn encode(map: &Map) -> Vec<u8> {
    let mut encoder = Encoder::new();
    code_size(&mut encoder, map.width(), map.height());
    plain::code(&mut encoder, map.width(), &mut map.cells().to_vec());
    encoder.finish()
}

pub fn decode(decoder: &mut Decoder) -> Option<Map> {
    let (width, height) = code_size(decoder, 0, 0);
    let mut cells = vec![Cell::Floor; width * height];
    plain::code(decoder, width, &mut cells);
    let map = Map::new(width, cells).ok()?;
    ((map.width(), map.height()) == (width, height)).then_some(map)
}

fn code_size(coder: &mut impl Coder, width: usize, height: usize) -> (usize, usize) {
    let mut side = |length| coder.unary(length, (1, Map::MAX_SIDE), |_| Chance::new(1, 12));
    (side(width), side(height))
}
