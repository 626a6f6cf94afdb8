//! What makes one sweep differ from the next: what it minimises, and how it ranks positions.

use rand::{Rng, RngExt};

use super::delta::Delta;
use super::route::scramble;
use crate::sokoban::Metric;
use crate::sokoban::solve::floor::{Floor, Square};

/// Costs count in fractions of a move.
pub(super) const MOVE: i32 = 64;

#[derive(Clone, Copy, Debug)]
pub(super) struct Taste {
    /// The positions expanded for each push of the route.
    pub width: usize,
    /// How many widths more are expanded where the route turns to another box.
    pub burst: usize,
    /// How much more than the route a position may have cost.
    pub slack: i32,
    /// What a square's price rises by if every position of a width differs in it.
    pub crowding: f32,
    /// The share of a price that lasts from one push to the next.
    pub memory: f32,
    /// What a push costs on top of its move.
    push: i32,
    /// The greatest random toll for a push. It makes the sweep take ways that are a little worse.
    toll: i32,
    /// Tolls are the same within blocks of `1 << zone` squares a side.
    zone: u32,
    /// What it is worth that a box is one push nearer to a goal.
    progress: i32,
    /// The charge for a displaced box.
    displaced: i32,
    /// The charge for each square that it is displaced by.
    distance: i32,
    /// The greatest random charge for a square that differs.
    noise: i32,
    seed: u64,
}

impl Taste {
    pub fn random(width: usize, metric: Metric, rng: &mut impl Rng) -> Self {
        let push = match metric {
            Metric::Moves => 1,
            Metric::Pushes => MOVE << rng.random_range(2..=5),
        };
        Self {
            width,
            burst: rng.random_range(0..=4) as usize,
            slack: rng.random_range(10..=60) * MOVE + 4 * push,
            crowding: (MOVE << rng.random_range(6..=9)) as f32,
            memory: rng.random_range(1..=6) as f32 / 8.0,
            push,
            toll: 0,
            zone: 0,
            progress: push + rng.random_range(10..=28) * 8,
            displaced: rng.random_range(0..=300) * 8,
            distance: rng.random_range(0..=24) * 8,
            noise: rng.random_range(0..=16) * 8,
            seed: rng.random(),
        }
    }

    /// A number under `limit` that is the same for `key` throughout the sweep.
    pub fn draw(&self, key: u64, limit: i32) -> i32 {
        ((scramble(self.seed ^ key) >> 54) as i32 * limit) >> 10
    }

    /// The cost of a walk and a push of the box on `square`.
    pub fn cost(&self, walk: u32, square: Square, floor: &Floor) -> i64 {
        let [x, y] = floor
            .coordinates(square)
            .map(|place| u64::from((place + self.seed as u32 % 4) >> self.zone));
        let toll = self.draw(x << 48 | y << 32, self.toll);
        i64::from(walk + 1) * i64::from(MOVE) + i64::from(self.push + toll)
    }

    /// The guess at how much more there is to do from `delta` than from the route's position.
    pub fn charge(&self, delta: &Delta, floor: &Floor) -> i32 {
        let to_goal = |square| floor.to_goal(square).map_or(0, i32::from);
        let mut charge = 0;
        for (&extra, &missing) in delta.extra().iter().zip(delta.missing()) {
            let spans = delta.missing().iter().map(|&home| floor.span(extra, home));
            charge += self.displaced
                + self.distance * spans.min().unwrap_or(0) as i32
                + self.progress * (to_goal(extra) - to_goal(missing))
                + self.draw(extra.into(), self.noise)
                + self.draw(missing.into(), self.noise);
        }
        charge
    }
}
