//! What makes one sweep differ from the next: what it minimises, and how it ranks positions.
//!
//! No one setting finds every kind of short cut, so each sweep draws its own.

use std::ops::RangeInclusive;

use rand::{Rng, RngExt};

use super::delta::Delta;
use super::route::scramble;
use crate::sokoban::Metric;
use crate::sokoban::board::floor::{Floor, Square};
use crate::sokoban::board::lanes::Way;

/// Costs count in fractions of a move.
pub(super) const MOVE: i32 = 64;

// What the settings are drawn from. The ends of the ranges are rules of thumb, not fitted.
const BURST: RangeInclusive<usize> = 0..=5;
const SLACK: RangeInclusive<i32> = 10 * MOVE..=60 * MOVE;
const CROWDING_DOUBLINGS: RangeInclusive<u32> = 6..=9;
const MEMORY: RangeInclusive<f32> = 0.1..=0.8;
const PUSH_DOUBLINGS: RangeInclusive<u32> = 2..=6;
const PROGRESS: RangeInclusive<i32> = MOVE * 5 / 4..=MOVE * 7 / 2;
const DISPLACED: RangeInclusive<i32> = 0..=40 * MOVE;
const DISTANCE: RangeInclusive<i32> = 0..=4 * MOVE;
const NOISE: RangeInclusive<i32> = 0..=2 * MOVE;
const LIMITED_DETOURS: f64 = 0.85;

#[derive(Clone, Copy)]
pub(super) struct Settings {
    pub way: Way,
    /// The positions expanded for each leg of the route.
    pub width: usize,
    /// How many widths more are expanded where the route turns to another box.
    pub burst: usize,
    /// How much more than the route a position may have cost.
    pub slack: i32,
    /// Whether a player who is moving the route's box makes only short detours. That is far quicker.
    pub limits_detours: bool,
    /// What a square's price rises by if every position of a width differs in it.
    pub crowding: f32,
    /// The share of a price that lasts from one leg to the next.
    pub memory: f32,
    /// What a push costs on top of its move.
    push: i32,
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

impl Settings {
    pub fn random(way: Way, width: usize, metric: Metric, rng: &mut impl Rng) -> Self {
        let push = match metric {
            Metric::Moves => 1,
            _ => MOVE << rng.random_range(PUSH_DOUBLINGS),
        };
        // The charges must hold their own against dear pushes.
        let scale = 1 + push / (4 * MOVE);
        let progress = push + rng.random_range(PROGRESS);
        Self {
            way,
            width,
            burst: rng.random_range(BURST),
            slack: rng.random_range(SLACK) + 4 * push,
            limits_detours: rng.random_bool(LIMITED_DETOURS),
            crowding: ((scale * MOVE) << rng.random_range(CROWDING_DOUBLINGS)) as f32,
            memory: rng.random_range(MEMORY),
            push,
            progress: if way == Way::Push {
                progress
            } else {
                -progress
            },
            displaced: scale * rng.random_range(DISPLACED),
            distance: rng.random_range(DISTANCE),
            noise: rng.random_range(NOISE),
            seed: rng.random(),
        }
    }

    /// The cost of a leg with a walk of this many steps.
    pub fn cost(&self, walk: u32) -> i64 {
        i64::from(walk + 1) * i64::from(MOVE) + i64::from(self.push)
    }

    /// The guess at how much more there is to do from `delta` than from the route's position.
    pub fn charge(&self, delta: &Delta, floor: &Floor) -> i64 {
        let to_goal = |square| floor.to_goal(square).map_or(0, i64::from);
        let noise = |square: Square| {
            ((scramble(self.seed ^ u64::from(square)) >> 56) as i32 * self.noise) >> 8
        };
        let mut charge = 0;
        for (&extra, &missing) in delta.extra().iter().zip(delta.missing()) {
            let spans = delta.missing().iter().map(|&home| floor.span(extra, home));
            let distance = self.distance * spans.min().unwrap_or(0) as i32;
            charge += i64::from(self.displaced + distance + noise(extra) + noise(missing))
                + i64::from(self.progress) * (to_goal(extra) - to_goal(missing));
        }
        charge
    }
}
