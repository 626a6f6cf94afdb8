//! The model on one board: a compact position, and what a move does to its score.

use std::array;

use pushpack_format::Direction;

use super::model::{AROUND, Class, Model, Offset, PARTS, PairChanges, around, near_index, offset};
use crate::tiles::grid::{Grid, Shape};
use crate::tiles::prefetch::prefetched;

/// One move's worth of score.
pub const MOVE: i32 = PARTS * PARTS;

/// The cells that may be read from where a position's cells around the blank begin.
pub const WINDOW: usize = 1 << u8::BITS;
/// Every cell has this many others or walls on each side. Rows share the walls between them.
const WALLS: usize = 2;

/// A tile, named by its home in reading order, above its [`Class`].
pub type Cell = u16;

pub const BLANK: Cell = Class::BLANK.0 as Cell;

/// Whether the tiles have room in a [`Cell`], and the cells around a move in a [`WINDOW`],
/// with the board stood on its short side.
pub fn fits(shape: Shape) -> bool {
    let stride = shape.width.min(shape.height) + WALLS;
    shape.cells() <= 1 << (Cell::BITS - Class::BITS) && 6 * stride < WINDOW
}

/// What a move does.
#[derive(Clone, Copy)]
pub struct Change {
    pub score: i32,
    /// The tile as it will stand on the blank's cell.
    pub cell: Cell,
    pub nearer: bool,
}

/// Scores positions that are laid out with walls around them. A *spot* is an index into one.
pub struct Scorer<'a> {
    model: &'a Model,
    shape: Shape,
    blank_home: usize,
    stride: usize,
    offsets: [isize; 4],
    spots: Vec<Spot>,
    tiles: Vec<Tile>,
    /// By the difference of a tile's key and its spot's, and by the blank's direction.
    steps: Vec<[Step; 4]>,
    around: [[u8; AROUND]; 4],
    conflict: i32,
}

#[derive(Clone, Copy, Default)]
struct Spot {
    x: u8,
    y: u8,
    key: u16,
    /// The directions that stay on the board, a bit each.
    exits: u8,
}

struct Tile {
    home: Spot,
    key: u16,
    distance_weight: i16,
    square_weight: i16,
}

/// How the terms change when a tile with a certain way home makes a certain move.
#[derive(Clone, Copy)]
struct Step {
    distance: i16,
    square: i16,
    near: i16,
    kind: u8,
    class: Class,
    nearer: bool,
    /// 1 if it enters the row or column that it belongs in, -1 if it leaves that, or else 0.
    enters: i8,
}

impl<'a> Scorer<'a> {
    /// Each `variant` but 0 weighs the tiles a little differently, and so searches elsewhere.
    pub fn new(model: &'a Model, grid: &Grid, variant: u64) -> Self {
        let shape = grid.shape;
        let stride = shape.width + WALLS;
        let (span_x, span_y) = (shape.width as i32 - 1, shape.height as i32 - 1);
        let key = |cell| {
            let point = shape.point(cell);
            (point.y * (2 * shape.width - 1) + point.x) as u16
        };
        let ways = (-span_y..=span_y).flat_map(|y| (-span_x..=span_x).map(move |x| [x, y]));
        let tile = |home| {
            let (distance, square) = tile_weights(model, grid, home, variant);
            Tile {
                home: Spot::default(),
                key: key(home) + key(shape.cells() - 1),
                distance_weight: distance,
                square_weight: square,
            }
        };
        let in_window = |[x, y]: Offset| ((y + 3) * stride as i32 + x) as u8;
        let mut scorer = Self {
            model,
            shape,
            blank_home: grid.blank_home(),
            stride,
            offsets: [-1, -(stride as isize), 1, stride as isize],
            spots: vec![Spot::default(); stride * (shape.height + 2 * WALLS + 1)],
            tiles: (0..shape.cells()).map(tile).collect(),
            steps: ways
                .map(|way| Direction::ALL.map(|direction| step(model, way, direction)))
                .collect(),
            around: Direction::ALL.map(|direction| around(direction).map(in_window)),
            conflict: (model.weights.conflict * MOVE as f32) as i32,
        };
        for cell in 0..shape.cells() {
            let (point, spot) = (shape.point(cell), scorer.spot(cell));
            let exits = shape
                .neighbours(cell)
                .map(|(direction, _)| 1 << direction as u8)
                .sum();
            scorer.spots[spot] = Spot {
                x: point.x as u8,
                y: point.y as u8,
                key: key(cell),
                exits,
            };
            scorer.tiles[cell].home = scorer.spots[spot];
        }
        scorer
    }

    /// The length of a position.
    pub fn spots(&self) -> usize {
        self.spots.len()
    }

    pub fn spot(&self, cell: usize) -> usize {
        let point = self.shape.point(cell);
        (point.y + WALLS + 1) * self.stride + point.x
    }

    pub fn position(&self, grid: &Grid) -> Vec<Cell> {
        let mut cells = vec![Cell::from(Class::WALL.0); self.spots()];
        for cell in 0..self.shape.cells() {
            let class = Class::of(way(self.shape, cell, grid.home(cell)));
            cells[self.spot(cell)] = grid.homes[cell] << Class::BITS | Cell::from(class.0);
        }
        cells[self.spot(grid.blank)] = BLANK;
        cells
    }

    /// The directions that the blank can take from `spot`, a bit each.
    #[inline]
    pub fn exits(&self, spot: usize) -> u8 {
        self.spots[spot].exits
    }

    #[inline]
    pub fn neighbour(&self, spot: usize, direction: Direction) -> usize {
        spot.wrapping_add_signed(self.offsets[direction as usize])
    }

    /// By spot, a cost that draws the blank to the most urgent tile of this position. A beam that
    /// is narrow for its board would otherwise never find the work that is left far away.
    pub fn pull(&self, cells: &[Cell]) -> Vec<i32> {
        let weights = &self.model.weights;
        let apart = |a: &Spot, b: &Spot| [a.x.abs_diff(b.x), a.y.abs_diff(b.y)].map(i32::from);
        let steps = |a: &Spot, b: &Spot| apart(a, b).into_iter().sum::<i32>() as f32;
        let urgency = |&(spot, &cell): &(&Spot, &Cell)| {
            let tile = &self.tiles[usize::from(cell >> Class::BITS)];
            let [x, y] = apart(spot, &tile.home);
            let outlying = weights.outlying * steps(spot, &self.tiles[self.blank_home].home);
            i32::from(tile.distance_weight) * PARTS * (x + y)
                + i32::from(tile.square_weight) * (x * x + y * y)
                + (outlying * MOVE as f32) as i32
        };
        let is_astray = |(_, cell): &(&Spot, &Cell)| {
            Class(**cell as u8 % Class::SLOTS as u8)
                .way()
                .is_some_and(|way| way != [0, 0])
        };
        let target = self
            .spots
            .iter()
            .zip(cells)
            .filter(is_astray)
            .max_by_key(urgency);
        let strength = weights.pull * (self.shape.cells() as f32).sqrt();
        let cost = |spot| target.map_or(0.0, |(target, _)| strength * steps(spot, target));
        self.spots
            .iter()
            .map(|spot| (cost(spot) * MOVE as f32) as i32)
            .collect()
    }

    /// Starts to fetch the rows that [`change`](Self::change) reads most.
    #[inline]
    pub fn fetch(&self, cells: &[Cell], blank: usize) {
        for spot in [
            blank.saturating_sub(2 * self.stride),
            blank,
            blank + 2 * self.stride,
        ] {
            prefetched(&cells[spot]);
        }
    }

    /// `cells` starts with a position, and goes on for a [`WINDOW`] after it.
    #[inline]
    pub fn change(&self, cells: &[Cell], blank: usize, direction: Direction) -> Change {
        let from = self.neighbour(blank, direction);
        let name = cells[from] >> Class::BITS;
        let tile = &self.tiles[usize::from(name)];
        let step = &self.steps[usize::from(tile.key - self.spots[from].key)][direction as usize];

        let window: &[Cell; WINDOW] = cells[blank - 3 * self.stride..]
            .first_chunk()
            .expect("there is room after it");
        let changes: &PairChanges = &self.model.pair_changes[usize::from(step.kind)];
        let around = &self.around[direction as usize];
        let pairs: [i16; AROUND] = array::from_fn(|index| {
            changes[index][usize::from(window[usize::from(around[index])]) % Class::SLOTS]
        });

        let mut score = i32::from(tile.distance_weight) * i32::from(step.distance)
            + i32::from(tile.square_weight) * i32::from(step.square)
            + PARTS * i32::from(step.near + pairs.into_iter().sum::<i16>());
        if step.enters != 0 {
            let in_line = if step.enters > 0 { blank } else { from };
            score += self.conflict
                * i32::from(step.enters)
                * self.conflicts(cells, in_line, name, direction);
        }
        Change {
            score,
            cell: name << Class::BITS | Cell::from(step.class.0),
            nearer: step.nearer,
        }
    }

    /// The tiles that tile `name` on `spot` would have to pass, in its line across `direction`.
    #[inline]
    fn conflicts(&self, cells: &[Cell], spot: usize, name: Cell, direction: Direction) -> i32 {
        const IN_HOME_ROW: u32 = 0b11111 << 10;
        const IN_HOME_COLUMN: u32 = 0b00001_00001_00001_00001_00001 << 2;
        let Spot { x, y, .. } = self.spots[spot];
        let column = (y.into(), self.shape.height, self.stride, IN_HOME_COLUMN);
        let row = (x.into(), self.shape.width, 1, IN_HOME_ROW);
        let (index, length, stride, classes): (usize, _, _, _) =
            [column, row][direction as usize % 2];
        let start = spot - index * stride;
        let mut count = 0;
        for other in 0..length {
            let cell = cells[start + other * stride];
            let wrong_way = (cell < name << Class::BITS) != (other < index);
            count += classes.wrapping_shr(cell.into()) & u32::from(wrong_way);
        }
        count as i32
    }
}

/// The way from `cell` to `home`.
pub fn way(shape: Shape, cell: usize, home: usize) -> Offset {
    let (from, to) = (shape.point(cell), shape.point(home));
    [to.x as i32 - from.x as i32, to.y as i32 - from.y as i32]
}

/// A tile's distance, in [`PARTS`].
pub fn distance(model: &Model, [x, y]: Offset) -> i32 {
    let (manhattan, euclid) = ((x.abs() + y.abs()) as f32, ((x * x + y * y) as f32).sqrt());
    ((manhattan + model.weights.euclid * (euclid - manhattan)) * PARTS as f32) as i32
}

/// The factors for a tile's distance and for its square that make them a score.
pub fn tile_weights(model: &Model, grid: &Grid, home: usize, variant: u64) -> (i16, i16) {
    /// The most that a variant changes a weight by.
    const JITTER: f32 = 0.06;
    let (weights, shape) = (&model.weights, grid.shape);
    let corners = [
        0,
        shape.width - 1,
        shape.cells() - shape.width,
        shape.cells() - 1,
    ];
    let from_blank = |cell| shape.distance(cell, grid.blank_home()) as f32;
    let far =
        2.0 * from_blank(home) / corners.into_iter().map(from_blank).fold(1.0, f32::max) - 1.0;
    let border = match shape.neighbours(home).count() {
        2 => weights.edge + weights.corner,
        3 => weights.edge,
        _ => 0.0,
    };
    let noise = (variant
        .wrapping_mul(0x9e37_79b9_7f4a_7c15)
        .wrapping_mul((home * home) as u64 + 1)
        >> 56) as i8;
    let weight = 1.0 + border + JITTER * f32::from(noise) / 128.0;
    let side = (shape.width + shape.height) as f32 / 2.0;
    let square = weights.square + weights.square_by_side / side;
    (
        (weight * (1.0 + weights.far * far) * PARTS as f32) as i16,
        (weight * (1.0 + weights.far_square * far) * square * MOVE as f32) as i16,
    )
}

fn step(model: &Model, before: Offset, direction: Direction) -> Step {
    let [dx, dy] = offset(direction);
    let after = [before[0] + dx, before[1] + dy];
    let change = |term: &dyn Fn(Offset) -> i32| (term(after) - term(before)) as i16;
    let square = change(&|[x, y]| x * x + y * y);
    Step {
        distance: change(&|way| distance(model, way)),
        square,
        near: change(&|way| model.weights.near[near_index(way)].into()),
        kind: Model::kind(direction, before) as u8,
        class: Class::of(after),
        nearer: square < 0,
        enters: change(&|[x, y]| i32::from(x * dx + y * dy == 0)) as i8,
    }
}
