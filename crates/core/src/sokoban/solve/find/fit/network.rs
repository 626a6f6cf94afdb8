//! Fits the policy's tables by gradient descent on its surprise at the right moves.

use super::lessons::{self, Cues, Lesson};
use super::{Record, in_parallel};
use crate::random::Random;
use crate::sokoban::solve::find::policy::{CUES, NAT, UNITS};

const EPOCHS: usize = 3;
/// The first step, which falls to nothing by the end. Each row's also falls as in AdaGrad.
const RATE: f32 = 0.17;
/// What a row's squared gradients begin at, so that a rare row stays small.
const DAMPING: f32 = 30.0;
/// The weights begin below this, at random.
const FIRST_WEIGHT: f32 = 0.03;
/// What a unit adds to the logarithm of a move's odds.
const UNIT_NATS: f32 = 0.5;
/// A move with a smaller gradient is not worth the time.
const LEAST_GRADIENT: f32 = 0.003;

type Units = [f32; UNITS];

/// The mean surprise at the right moves of held-out levels, in nats.
#[derive(Debug)]
pub struct Losses {
    /// If all moves are taken for equally likely.
    pub blind: f64,
    /// With the new tables.
    pub fitted: f64,
}

/// The file of weights that fits the solutions of `fitted`, and its losses by way on `held_out`.
pub fn fit_policy(fitted: &[Record], held_out: &[Record]) -> (Vec<u8>, Vec<Losses>) {
    let [fitted, held_out] = [fitted, held_out].map(|records| in_parallel(records, lessons::of));
    let by_way = in_parallel(&[0, 1], |&way| {
        let [fitted, held_out] =
            [&fitted, &held_out].map(|all| Vec::from_iter(all.iter().flat_map(|it| &it[way])));
        let network = Network::fitted_to(fitted);
        (network.bytes(), network.losses(&held_out))
    });
    let (tables, losses): (Vec<_>, _) = by_way.into_iter().unzip();
    (tables.concat(), losses)
}

struct Network {
    rows: Vec<Units>,
    /// By row: the sum of its squared gradients.
    squares: Vec<f32>,
}

fn rows_of(cues: &Cues) -> impl Iterator<Item = usize> {
    (0..CUES).map(|cue| 256 * cue + usize::from(cues[cue]))
}

/// What each unit adds to the logarithm of a move's odds as it rises.
fn slopes(units: &Units) -> Units {
    std::array::from_fn(|unit| {
        let sign = if unit < UNITS / 2 { 1.0 } else { -1.0 };
        if units[unit] > 0.0 {
            sign * UNIT_NATS
        } else {
            0.0
        }
    })
}

impl Network {
    fn fitted_to(mut lessons: Vec<&Lesson>) -> Self {
        let mut random = Random::new([0; 4]);
        let mut first_weight = |_| FIRST_WEIGHT * (random.below(2001) as f32 / 1000.0 - 1.0);
        let mut network = Self {
            rows: Vec::from_iter((0..256 * CUES).map(|_| std::array::from_fn(&mut first_weight))),
            squares: vec![0.0; 256 * CUES],
        };
        let count = lessons.len();
        for epoch in 0..EPOCHS {
            for index in 0..count {
                lessons.swap(index, index + random.below(count - index));
                let done = (epoch * count + index) as f32 / (EPOCHS * count) as f32;
                network.learn(lessons[index], RATE * (1.0 - done));
            }
        }
        network
    }

    /// The slopes and the probability of each move.
    fn guess(&self, lesson: &Lesson) -> (Vec<Units>, Vec<f32>) {
        let rate = |cues: &Cues| {
            let mut units = [0.0; UNITS];
            for row in rows_of(cues) {
                (units.iter_mut().zip(&self.rows[row])).for_each(|(unit, weight)| *unit += weight);
            }
            let slopes = slopes(&units);
            let nats = units.iter().zip(slopes).map(|(unit, slope)| unit * slope);
            (slopes, libm::expf(nats.sum()))
        };
        let (slopes, mut odds): (_, Vec<_>) = lesson.moves.iter().map(rate).unzip();
        odds[1..].iter_mut().for_each(|it| *it *= lesson.weight);
        let total: f32 = odds.iter().sum();
        odds.iter_mut().for_each(|it| *it /= total);
        (slopes, odds)
    }

    fn learn(&mut self, lesson: &Lesson, rate: f32) {
        let (slopes, probabilities) = self.guess(lesson);
        for (index, cues) in lesson.moves.iter().enumerate() {
            let gradient = f32::from(index == 0) - probabilities[index];
            for row in rows_of(cues).take_while(|_| gradient.abs() > LEAST_GRADIENT) {
                self.squares[row] += gradient * gradient;
                let step = gradient * rate / (DAMPING + self.squares[row]).sqrt();
                for (weight, slope) in self.rows[row].iter_mut().zip(slopes[index]) {
                    *weight += step * slope;
                }
            }
        }
    }

    fn losses(&self, lessons: &[&Lesson]) -> Losses {
        let mean_log = |odds: &dyn Fn(&Lesson) -> f32| {
            let logs = lessons.iter().map(|it| f64::from(libm::logf(odds(it))));
            logs.sum::<f64>() / lessons.len() as f64
        };
        Losses {
            blind: mean_log(&|it| 1.0 + (it.moves.len() - 1) as f32 * it.weight),
            fitted: mean_log(&|it| 1.0 / self.guess(it).1[0]),
        }
    }

    /// The table in whole numbers. Rows that no lesson had are zero.
    fn bytes(&self) -> Vec<u8> {
        let row = |(row, &squares): (&Units, &f32)| {
            let scale = f32::from(squares > 0.0) * NAT as f32 * UNIT_NATS;
            row.map(|weight| ((weight * scale).round() as i8).cast_unsigned())
        };
        self.rows.iter().zip(&self.squares).flat_map(row).collect()
    }
}
