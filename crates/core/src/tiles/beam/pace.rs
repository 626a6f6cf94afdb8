//! How wide the beam may be, if it is to arrive just within its budget.

use std::time::Duration;

use crate::meter::Meter;

/// The children that a position has, on average.
pub const CHILDREN: f64 = 2.6;
/// The speed that is assumed until the real one is known: rather slow.
pub const NODES_A_SECOND: f64 = 15e6;
/// However tight the budget, a narrower beam would only lose its way.
const MIN_WIDTH: usize = 8;
/// The speed is measured over about this many of the latest layers.
const MEMORY_LAYERS: f64 = 40.0;

#[derive(Clone, Copy)]
pub struct Pace {
    /// The width, wherever the budget allows it.
    pub max_width: usize,
    /// The moves that are expected in all, for each step of Manhattan distance at the start.
    stretch: f64,
    manhattan: f64,
    /// Decaying sums of what layers took, and the meter's readings after the last.
    recent: (f64, f64),
    last: (Duration, u64),
}

impl Pace {
    pub fn new(max_width: usize, manhattan: usize, expected_moves: usize, meter: &Meter) -> Self {
        Self {
            max_width,
            stretch: (expected_moves as f64 / manhattan.max(1) as f64).max(1.0),
            manhattan: manhattan.max(1) as f64,
            recent: (1e4 / NODES_A_SECOND, 1e4),
            last: (meter.elapsed(), meter.nodes()),
        }
    }

    /// The width of the next layer, with the best position `manhattan` from home.
    pub fn width(&mut self, manhattan: usize, meter: &Meter) -> usize {
        let now = (meter.elapsed(), meter.nodes());
        let fade = 1.0 - 1.0 / MEMORY_LAYERS;
        let (seconds, nodes) = &mut self.recent;
        *seconds = *seconds * fade + (now.0 - self.last.0).as_secs_f64();
        *nodes = *nodes * fade + (now.1 - self.last.1) as f64;
        self.last = now;

        let by_time = meter
            .time_left()
            .map(|left| left.as_secs_f64() * *nodes / *seconds);
        let by_nodes = meter.nodes_left().map(|left| left as f64);
        let affordable = by_time
            .into_iter()
            .chain(by_nodes)
            .fold(f64::INFINITY, f64::min);
        // Most of the detours come late, when few tiles have far to go.
        let manhattan = manhattan as f64;
        let detours = (self.stretch - 1.0) * (manhattan * self.manhattan).sqrt();
        let width = affordable / CHILDREN / (manhattan + detours + 4.0);
        (width as usize).max(MIN_WIDTH).min(self.max_width)
    }
}
