//! Which tiles share a table. Tiles with homes close together get in each other's way most.

use std::ops::RangeInclusive;

use super::Pattern;
use crate::tiles::grid::Shape;

/// The sizes that the largest group may have.
pub const GROUP_SIZES: RangeInclusive<usize> = 4..=8;

/// Better groups than [`snake`] gives, by side and group size, with `.` for the blank's home.
/// Stored files depend on theirs.
const CHOSEN: [(usize, usize, &str); 3] = [
    (4, 5, ".aaa aabb ccbb cccb"),
    (4, 6, ".aaa aaac cbbc bbbb"),
    (5, 6, ".aabb aaabb ccabb ccddd ccddd"),
];

/// Splits the tiles into groups of at most `size`.
pub fn partition(shape: Shape, blank_home: usize, size: usize) -> Vec<Pattern> {
    let fits = |&&(side, group_size, _): &&(usize, usize, &str)| {
        (shape.width, shape.height, blank_home, size) == (side, side, 0, group_size)
    };
    let groups = match CHOSEN.iter().find(fits) {
        Some((_, _, picture)) => drawn(picture),
        None => {
            let tiles: Vec<usize> = snake(shape).filter(|&cell| cell != blank_home).collect();
            tiles.chunks(size).map(<[usize]>::to_vec).collect()
        }
    };
    let pattern = |mut homes: Vec<usize>| {
        homes.sort_unstable();
        Pattern {
            shape,
            blank_home,
            homes,
        }
    };
    groups.into_iter().map(pattern).collect()
}

fn drawn(picture: &str) -> Vec<Vec<usize>> {
    let picture = picture.replace(' ', "");
    let group = |letter| {
        picture
            .match_indices(letter)
            .map(|(cell, _)| cell)
            .collect()
    };
    let groups = ('a'..='z').map(group);
    groups
        .take_while(|group: &Vec<usize>| !group.is_empty())
        .collect()
}

/// Every cell, to and fro along bands of two rows, ending at the top left.
fn snake(shape: Shape) -> impl Iterator<Item = usize> {
    let bands = shape.height.div_ceil(2);
    let mut cells: Vec<usize> = (0..shape.cells()).rev().collect();
    cells.sort_by_key(|&cell| {
        let point = shape.point(cell);
        let band = (shape.height - 1 - point.y) / 2;
        let leftwards = (bands - band) % 2 == 1;
        (
            band,
            if leftwards {
                shape.width - 1 - point.x
            } else {
                point.x
            },
        )
    });
    cells.into_iter()
}
