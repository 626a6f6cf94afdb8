//! Numbering the orders in which a group's tiles can be met, reading the board cell by cell.
//!
//! Tiles count from 0 within their group. Each pair that is out of order adds the factorial of its
//! greater tile. A sideways move thus keeps the number, and any other changes it by one term for
//! each tile that is passed.

/// The number of orders of `tiles` tiles.
pub fn count(tiles: usize) -> usize {
    (1..=tiles).product()
}

/// What the number gains when `tile` goes from just before `other` to just after it.
pub fn passing(tile: usize, other: usize) -> isize {
    let sign = other.cmp(&tile) as isize;
    sign * count(tile.max(other)) as isize
}

/// The number of the order in which tile `i` stands on `places[i]`.
pub fn number(places: &[usize]) -> usize {
    let overtaken = |tile: usize| places[..tile].iter().filter(move |&&at| at > places[tile]);
    let terms = (0..places.len()).map(|tile| overtaken(tile).count() * count(tile));
    terms.sum()
}

/// For each order, what it becomes when the tile met at index `from` is met at index `to` instead.
/// The table for such a jump is at `from * tiles + to`.
pub fn jump_tables(tiles: usize) -> Vec<Vec<u16>> {
    let mut tables = vec![vec![0; count(tiles)]; tiles * tiles];
    let mut sequence = Vec::new();
    for order in 0..count(tiles) {
        sequence.clear();
        for tile in 0..tiles {
            sequence.insert(tile - order / count(tile) % (tile + 1), tile);
        }
        for from in 0..tiles {
            let mut jumped = order;
            for to in from..tiles {
                jumped = jumped.wrapping_add_signed(passing(sequence[from], sequence[to]));
                tables[from * tiles + to][order] = jumped as u16;
                tables[to * tiles + from][jumped] = order as u16;
            }
        }
    }
    tables
}
