//! Finds the numbers in `weights.rs`, from the beam's own play on random boards. The example
//! `fit_beam` runs it.
//!
//! The many local weights are fitted by logistic regression: which of two positions in one layer
//! is the ancestor of the leader some layers on? That cannot see effects which take hundreds of
//! moves to show, so the few weights that have those are tuned on whole solutions, by an evolution
//! strategy.

use std::fmt::Write;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::layer::Beam;
use super::model::{Model, NEAR_WEIGHTS, PAIR_WEIGHTS, PARTS, Weights};
use super::reference::evaluate;
use super::score::MOVE;
use super::weights::WEIGHTS;
use super::{Request, search_with};
use crate::Budget;
use crate::meter::Meter;
use crate::tiles::grid::Grid;
use crate::tiles::{Goal, Puzzle, shuffle};

/// The boards to fit on, as width, height and the width of the beam.
const BOARDS: [(usize, usize, usize); 8] = [
    (6, 6, 1000),
    (7, 7, 1000),
    (7, 7, 1000),
    (8, 8, 500),
    (10, 10, 700),
    (10, 10, 700),
    (5, 10, 400),
    (16, 16, 100),
];
/// How many layers on the leader is taken.
const HORIZON: usize = 40;
const LOCAL_WEIGHTS: usize = NEAR_WEIGHTS + PAIR_WEIGHTS;

/// A position that was left behind less the ancestor of the leader: in score, and in local terms.
struct Contrast {
    moves: f32,
    counts: Vec<(usize, f32)>,
}

impl Contrast {
    fn new(model: &Model, loser: &Grid, winner: &Grid) -> Self {
        let [(lost, plus), (won, minus)] = [loser, winner].map(|grid| evaluate(model, grid));
        let mut counts = [0.0; LOCAL_WEIGHTS];
        plus.into_iter().for_each(|index| counts[index] += 1.0);
        minus.into_iter().for_each(|index| counts[index] -= 1.0);
        Self {
            moves: (lost - won) as f32 / MOVE as f32,
            counts: counts
                .into_iter()
                .enumerate()
                .filter(|&(_, count)| count != 0.0)
                .collect(),
        }
    }
}

/// The beam's weights while they are being fitted. By default, the present ones.
#[derive(Debug)]
pub struct Fit {
    weights: Weights,
    random: ChaCha8Rng,
}

impl Default for Fit {
    fn default() -> Self {
        Self {
            weights: WEIGHTS,
            random: ChaCha8Rng::seed_from_u64(0),
        }
    }
}

impl Fit {
    fn board(&mut self, number: usize) -> (Grid, usize) {
        let (width, height, beam) = BOARDS[number % BOARDS.len()];
        let solved = Puzzle::solved(width, height, &Goal::BlankFirst).unwrap();
        let grid = shuffle(&solved, self.random.random()).deal().grid();
        (grid.turned(grid.standardising()), beam)
    }

    /// One step for the local weights, on `boards` boards.
    pub fn regress(&mut self, boards: usize, step: f32) {
        let model = Model::new(self.weights.clone());
        let contrasts: Vec<Contrast> = (0..boards)
            .flat_map(|number| self.contrasts(&model, number))
            .collect();
        // AdaGrad on the score's own factor, which comes last, and on a correction for each weight.
        let mut factors = [0.0; LOCAL_WEIGHTS + 1];
        let mut squares = [3.0_f32; LOCAL_WEIGHTS + 1];
        let mut sums = [0.0; LOCAL_WEIGHTS + 1];
        let draws = 6 * contrasts.len();
        for draw in 0..draws {
            let contrast = &contrasts[self.random.random_range(0..contrasts.len())];
            let terms = || {
                contrast
                    .counts
                    .iter()
                    .copied()
                    .chain([(LOCAL_WEIGHTS, contrast.moves)])
            };
            let margin: f32 = terms().map(|(index, count)| factors[index] * count).sum();
            let error = 1.0 / (1.0 + margin.exp());
            for (index, count) in terms() {
                squares[index] += (error * count).powi(2);
                factors[index] += 0.06 * error * count / squares[index].sqrt();
            }
            if draw > draws / 2 && draw % 500 == 0 {
                sums.iter_mut()
                    .zip(factors)
                    .for_each(|(sum, factor)| *sum += factor);
            }
        }
        let local = self.weights.near.iter_mut().chain(&mut self.weights.pairs);
        for (weight, sum) in local.zip(sums) {
            *weight += (step * sum / sums[LOCAL_WEIGHTS] * PARTS as f32).round() as i16;
        }
    }

    fn contrasts(&mut self, model: &Model, number: usize) -> Vec<Contrast> {
        let (start, width) = self.board(number);
        let budget = Budget::default();
        let after = |path: &[_]| {
            let mut grid = start.clone();
            grid.walk(path);
            grid
        };
        let mut beam = Beam::new(model, &start, 0);
        let (mut others, mut leaders) = (Vec::new(), Vec::new());
        while beam.manhattan() > 0 && beam.depth() < 2 * start.manhattan() {
            beam.advance(width, usize::MAX, &Meter::new(&budget))
                .unwrap();
            others.push(beam.any_path(self.random.random_range(0..width)));
            leaders.push(beam.best_path());
        }
        let contrast = |other: &Vec<_>| {
            let leader = &leaders[(other.len() + HORIZON).min(leaders.len() - 1)];
            Contrast::new(model, &after(other), &after(&leader[..other.len()]))
        };
        // Large boards have many more layers, and should not drown the others.
        others
            .iter()
            .step_by(others.len() / 1000 + 1)
            .map(contrast)
            .collect()
    }

    /// One step for the plain factors.
    pub fn evolve(&mut self, boards: usize, step: f32) {
        /// About how much two solutions of one board differ, as a part of their length.
        const SPREAD: f32 = 0.04;
        let mut next = self.weights.clone();
        for number in 0..boards {
            let board = self.board(number);
            let signs: Vec<f32> = (0..factors(&mut next).len())
                .map(|_| if self.random.random() { 1.0 } else { -1.0 })
                .collect();
            let nudge = |weights: &mut Weights, amount: f32| {
                for ((_, factor, scale), sign) in factors(weights).into_iter().zip(&signs) {
                    *factor += amount * sign * scale;
                }
            };
            let [up, down] = [1.0, -1.0].map(|amount| {
                let mut weights = self.weights.clone();
                nudge(&mut weights, amount);
                stretch(&Model::new(weights), &board)
            });
            nudge(
                &mut next,
                step * ((down / up).ln() / SPREAD).clamp(-2.0, 2.0) / boards as f32,
            );
        }
        self.weights = next;
    }

    /// The mean of length over Manhattan distance.
    pub fn measure(&mut self, boards: usize) -> f32 {
        let model = Model::new(self.weights.clone());
        let stretches = (0..boards).map(|number| stretch(&model, &self.board(number)));
        stretches.sum::<f32>() / boards as f32
    }

    /// The text of `weights.rs`.
    pub fn source(&mut self) -> String {
        let mut text = String::from(
            "//! Written by the example `fit_beam`.\n\nuse super::model::Weights;\n\n",
        );
        text += "#[rustfmt::skip]\npub const WEIGHTS: Weights = Weights {\n";
        for (name, factor, _) in factors(&mut self.weights) {
            writeln!(text, "    {name}: {factor:.3},").unwrap();
        }
        for (name, numbers) in [
            ("near", &self.weights.near[..]),
            ("pairs", &self.weights.pairs),
        ] {
            writeln!(text, "    {name}: [").unwrap();
            for line in numbers.chunks(15) {
                let line: Vec<String> = line.iter().map(|number| format!("{number:4},")).collect();
                writeln!(text, "        {}", line.join(" ")).unwrap();
            }
            text += "    ],\n";
        }
        text + "};\n"
    }
}

/// The length of the beam's solution over the Manhattan distance.
fn stretch(model: &Model, &(ref grid, max_width): &(Grid, usize)) -> f32 {
    let request = Request {
        bound: usize::MAX,
        expected_moves: 0,
        max_width,
        memory: usize::MAX,
        variant: 0,
    };
    let path = search_with(model, grid, request, &Meter::new(&Budget::default()));
    path.unwrap().len() as f32 / grid.manhattan() as f32
}

/// Each plain factor, with its name and the size of a telling change.
fn factors(weights: &mut Weights) -> [(&'static str, &mut f32, f32); 11] {
    [
        ("euclid", &mut weights.euclid, 0.35),
        ("square", &mut weights.square, 0.04),
        ("square_by_side", &mut weights.square_by_side, 0.4),
        ("far", &mut weights.far, 0.2),
        ("far_square", &mut weights.far_square, 0.15),
        ("edge", &mut weights.edge, 0.08),
        ("corner", &mut weights.corner, 0.15),
        ("conflict", &mut weights.conflict, 0.4),
        ("crowding", &mut weights.crowding, 0.6),
        ("pull", &mut weights.pull, 0.02),
        ("outlying", &mut weights.outlying, 1.0),
    ]
}
