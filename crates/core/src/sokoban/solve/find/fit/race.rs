//! Fits the dials by simultaneous perturbation (James Spall's SPSA).
//!
//! Each bout turns every dial of a group up or down at random, and then the other way, and runs both
//! settings on one level. All dials then move a little towards the faster setting.

use super::ledger::run;
use super::{Record, in_parallel};
use crate::random::Random;
use crate::sokoban::solve::find::dials::{Dial, FITTED, GROUPS, TURNED};
use crate::sokoban::solve::find::strategies::Kind;

/// How far a bout turns the logarithm of a dial.
const TURN: f64 = 0.5;
/// The first step, for each unit by which the logarithm of the work differs. It falls to a quarter.
const RATE: f64 = 0.012;
/// The bouts that run between two steps.
const BATCH: usize = 50;
/// A run that fails counts as this many times its allowance.
const FAILURE: f64 = 2.5;
/// Every run counts as this part of its allowance more, so that a lucky one weighs little.
const OVERHEAD: f64 = 1.0 / 6.0;

type Logarithms = [f64; FITTED.len()];

/// The values of all dials.
#[derive(Debug)]
pub struct Dials(Logarithms);

/// The outcome of one group's race.
#[derive(Debug)]
pub struct Heat {
    /// The strategy that the group steers.
    pub group: &'static str,
    /// How many times as fast the new values are on held-out levels. Below 1 they are not kept.
    pub gain: f64,
}

impl Default for Dials {
    fn default() -> Self {
        Self(FITTED.map(|value| libm::log(value.into())))
    }
}

impl Dials {
    /// Races each group in turn, for so many `bouts`.
    pub fn race(
        &mut self,
        fitted: &[Record],
        held_out: &[Record],
        bouts: usize,
    ) -> impl Iterator<Item = Heat> {
        GROUPS.iter().map(move |&(group, dials)| {
            let kind = Kind::ALL.into_iter().find(|it| format!("{it:?}") == group);
            let [fitted, held_out] = [fitted, held_out].map(|records| {
                let suits = |it: &&Record| kind.is_none_or(|kind| it.winners.contains(&kind));
                Vec::from_iter(
                    records
                        .iter()
                        .filter(|it| it.allowance.is_some())
                        .filter(suits),
                )
            });
            // The levels were chosen by what the present values solve, which is partly luck. So
            // both sets of values are turned a little at random.
            let mean_cost = |values: &Logarithms| {
                let mut random = Random::new([1, 0, 0, 0]);
                let bouts =
                    Vec::from_iter(held_out.iter().map(|&it| (it, turns(dials, &mut random))));
                let costs = in_parallel(&bouts, |(record, turns)| {
                    [0.1, -0.1].map(|by| cost(record, kind, &turned(values, turns, by)))
                });
                costs.as_flattened().iter().sum::<f64>() / costs.as_flattened().len() as f64
            };
            let raced = descend(self.0, dials, kind, &fitted, bouts);
            let gain = libm::exp(mean_cost(&self.0) - mean_cost(&raced));
            if gain > 1.0 {
                self.0 = raced;
            }
            Heat { group, gain }
        })
    }

    /// The text of `dials.rs`, with these values in the place of its own.
    pub fn written_into(&self, source: &str) -> String {
        let dials = || GROUPS.iter().flat_map(|(_, dials)| *dials);
        let rewritten = |line: &str| {
            let (name, _) = line.split_once(" = ")?;
            let dial = dials().find(|dial| format!("{dial:?}") == name.trim())?;
            Some(format!("{name} = {},", whole(self.0[*dial as usize])))
        };
        let line = |line: &str| rewritten(line).unwrap_or_else(|| line.into()) + "\n";
        source.lines().map(line).collect()
    }
}

fn descend(
    mut values: Logarithms,
    dials: &[Dial],
    kind: Option<Kind>,
    levels: &[&Record],
    bouts: usize,
) -> Logarithms {
    let mut random = Random::new([0; 4]);
    for done in (0..bouts).step_by(BATCH).take_while(|_| !levels.is_empty()) {
        let batch =
            Vec::from_iter((0..BATCH).map(|_| (random.choose(levels), turns(dials, &mut random))));
        let gains = in_parallel(&batch, |(record, turns)| {
            let [up, down] =
                [TURN, -TURN].map(|by| cost(record, kind, &turned(&values, turns, by)));
            (down - up) / 2.0
        });
        let rate = RATE * (1.0 - 0.75 * done as f64 / bouts as f64);
        for ((_, turns), gain) in batch.iter().zip(gains) {
            values = turned(&values, turns, rate * gain);
        }
    }
    values
}

/// 1 or -1 for each of `dials`, and 0 for the others.
fn turns(dials: &[Dial], random: &mut Random) -> Logarithms {
    let mut turns = [0.0; FITTED.len()];
    for &dial in dials {
        turns[dial as usize] = random.choose(&[1.0, -1.0]);
    }
    turns
}

fn turned(values: &Logarithms, turns: &Logarithms, by: f64) -> Logarithms {
    std::array::from_fn(|dial| (values[dial] + by * turns[dial]).max(0.0))
}

fn whole(logarithm: f64) -> u32 {
    libm::exp(logarithm).round() as u32
}

/// The logarithm of the work that a slow level takes with these values.
fn cost(record: &Record, kind: Option<Kind>, values: &Logarithms) -> f64 {
    let allowance = record.allowance.expect("only slow levels are raced on");
    TURNED.set(values.map(whole));
    let found = run(&record.puzzle, kind, allowance);
    TURNED.set(FITTED);
    let part = found.map_or(FAILURE, |(_, work)| work as f64 / allowance as f64);
    libm::log(part + OVERHEAD)
}
