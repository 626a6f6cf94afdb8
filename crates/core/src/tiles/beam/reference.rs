//! A position's score worked out from nothing, for fitting and to test the running score against.

use super::model::{Class, Model, NEAR_WEIGHTS, PARTS, near_index, pair_index, within};
use super::score::{MOVE, distance, tile_weights, way};
use crate::tiles::grid::Grid;

/// The score, and the index of each local weight in it.
pub fn evaluate(model: &Model, grid: &Grid) -> (i64, Vec<usize>) {
    let (shape, weights) = (grid.shape, &model.weights);
    let way_home = |cell| way(shape, cell, grid.home(cell));
    let tiles = || (0..shape.cells()).filter(|&cell| cell != grid.blank);
    let (mut score, mut local) = (0, Vec::new());
    for cell in tiles() {
        let [x, y] = way_home(cell);
        let (distance_weight, square_weight) = tile_weights(model, grid, grid.home(cell), 0);
        score += i64::from(i32::from(distance_weight) * distance(model, [x, y]));
        score += i64::from(i32::from(square_weight) * (x * x + y * y));
        local.push(near_index([x, y]));

        let point = shape.point(cell);
        for offset in within(2) {
            let (column, row) = (point.x as i32 + offset[0], point.y as i32 + offset[1]);
            let on_board = (0..shape.width as i32).contains(&column)
                && (0..shape.height as i32).contains(&row);
            let other = on_board.then(|| row as usize * shape.width + column as usize);
            let class = match other {
                None => Class::WALL,
                Some(other) if other > cell && other != grid.blank => Class::of(way_home(other)),
                Some(_) => continue,
            };
            local.extend(
                pair_index(Class::of([x, y]), offset, class).map(|index| NEAR_WEIGHTS + index),
            );
        }

        let row = (cell + 1..cell - point.x + shape.width).map(|other| (other, 1));
        let column = (cell..shape.cells())
            .step_by(shape.width)
            .map(|other| (other, 0));
        let conflicts = row.chain(column).filter(|&(other, axis)| {
            other != grid.blank
                && grid.home(other) < grid.home(cell)
                && [x, y][axis] == 0
                && way_home(other)[axis] == 0
        });
        score += conflicts.count() as i64 * (weights.conflict * MOVE as f32) as i64;
    }
    let weight = |&index: &usize| {
        index
            .checked_sub(NEAR_WEIGHTS)
            .map_or_else(|| weights.near[index], |index| weights.pairs[index])
    };
    score += local.iter().map(weight).map(i64::from).sum::<i64>() * i64::from(PARTS);
    (score, local)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Budget;
    use crate::meter::Meter;
    use crate::tiles::beam::FITTED;
    use crate::tiles::beam::layer::Beam;
    use crate::tiles::{Goal, Puzzle, shuffle};

    #[test]
    fn the_running_score_is_the_score_from_nothing() {
        let budget = Budget::default();
        for (width, height) in [(6, 6), (10, 10), (5, 10)] {
            let solved = Puzzle::solved(width, height, &Goal::BlankFirst).unwrap();
            let start = shuffle(&solved, 0).deal().grid();
            let mut beam = Beam::new(&FITTED, &start, 0);
            while beam.manhattan() > 1 && beam.depth() < 300 {
                beam.advance(5, usize::MAX, &Meter::new(&budget)).unwrap();
                let mut grid = start.clone();
                grid.walk(&beam.best_path());
                let [now, before] = [&grid, &start].map(|grid| evaluate(&FITTED, grid).0);
                assert_eq!(beam.manhattan(), grid.manhattan());
                assert!(grid.manhattan() == 0 || beam.score() == now - before);
            }
        }
    }
}
