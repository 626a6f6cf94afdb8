//! What steers a search: gauges that rank positions, and advisors that single out moves.

use super::frontier::Score;
use super::moves::{Child, Scene};
use crate::sokoban::maze::Maze;

/// One feature of a position, as a number of which less is better.
pub trait Gauge<const N: usize> {
    /// The greatest value. Greater ones are cut down to it.
    fn ceiling(&self) -> usize;

    /// Gives the value of `scene`, and appends that of each child to `values`.
    fn measure(
        &mut self,
        maze: &Maze<N>,
        scene: &Scene<N>,
        children: &[Child<N>],
        values: &mut Vec<u32>,
    ) -> u32;

    /// The work of the last measurement, in sixteenths of the work of generating a child.
    fn work(&self, children: usize) -> usize {
        children
    }

    fn bytes(&self) -> usize {
        0
    }
}

/// Picks at most one move of a position that deserves to be tried free of charge.
pub trait Advisor<const N: usize> {
    fn nominate(&mut self, maze: &Maze<N>, ballot: &Ballot<N>) -> Option<usize>;
}

/// The moves that an advisor chooses from.
pub struct Ballot<'a, const N: usize> {
    pub scene: &'a Scene<N>,
    pub children: &'a [Child<N>],
    ranks: &'a [u64],
    /// The readings of the first gauge.
    lead: &'a Reading<N>,
}

impl<const N: usize> Ballot<'_, N> {
    /// The first gauge's value for the position itself.
    pub fn lead_value(&self) -> usize {
        self.lead.value as usize
    }

    /// Whether some move improves the first gauge.
    pub fn has_progress(&self) -> bool {
        self.lead
            .values
            .iter()
            .any(|&value| value < self.lead.value)
    }

    /// Of the moves that do not set the first gauge back and that `key` accepts, the one with
    /// the least key, then the best rank.
    pub fn best_by<K: Ord>(&self, mut key: impl FnMut(usize) -> Option<K>) -> Option<usize> {
        let allowed =
            (0..self.children.len()).filter(|&index| self.lead.values[index] <= self.lead.value);
        allowed
            .filter_map(|index| Some((key(index)?, self.ranks[index], index)))
            .min()
            .map(|(_, _, index)| index)
    }

    /// The best-ranked such move that `accept` holds for.
    pub fn best(&self, mut accept: impl FnMut(usize) -> bool) -> Option<usize> {
        let mut best: Option<usize> = None;
        for index in 0..self.children.len() {
            if best.is_none_or(|best| self.ranks[index] < self.ranks[best])
                && self.lead.values[index] <= self.lead.value
                && accept(index)
            {
                best = Some(index);
            }
        }
        best
    }
}

/// What a gauge does beside ranking.
#[derive(Clone, Copy, Default)]
pub struct Role {
    /// Its value is part of the cell.
    pub splits: bool,
    /// The best move that improves it is advised.
    pub advises: bool,
}

struct Reading<const N: usize> {
    gauge: Box<dyn Gauge<N>>,
    role: Role,
    bits: u32,
    value: u32,
    values: Vec<u32>,
}

/// Gauges in order of importance, and advisors.
pub struct Guide<const N: usize> {
    readings: Vec<Reading<N>>,
    advisors: Vec<Box<dyn Advisor<N>>>,
    ranks: Vec<u64>,
    penalties: Vec<u16>,
    pub greedy: bool,
    pub improver: bool,
}

impl<const N: usize> Guide<N> {
    pub fn new() -> Self {
        Self {
            readings: Vec::new(),
            advisors: Vec::new(),
            ranks: Vec::new(),
            penalties: Vec::new(),
            greedy: true,
            improver: false,
        }
    }

    /// Adds a gauge that breaks the ties of those before it.
    pub fn gauge(mut self, gauge: impl Gauge<N> + 'static, role: Role) -> Self {
        let spare = u64::BITS
            - self
                .readings
                .iter()
                .map(|reading| reading.bits)
                .sum::<u32>();
        let bits = (usize::BITS - gauge.ceiling().leading_zeros())
            .min(spare)
            .min(u32::BITS - 1);
        self.readings.push(Reading {
            gauge: Box::new(gauge),
            role,
            bits,
            value: 0,
            values: Vec::new(),
        });
        self.greedy &= !role.advises;
        self
    }

    pub fn advisor(mut self, advisor: impl Advisor<N> + 'static) -> Self {
        self.advisors.push(Box::new(advisor));
        self.greedy = false;
        self
    }

    pub fn describe(&self, mut rank: u64) -> String {
        let mut v = vec![];
        for r in self.readings.iter().rev() {
            v.insert(0, rank & ((1 << r.bits) - 1));
            rank >>= r.bits;
        }
        format!("{v:?}")
    }

    /// Rates a position and its children, and gives the work that took.
    pub fn rate(
        &mut self,
        maze: &Maze<N>,
        scene: &Scene<N>,
        children: &[Child<N>],
        advise: bool,
    ) -> u64 {
        self.ranks.clear();
        self.ranks.resize(children.len(), 0);
        let mut work = 0;
        for reading in &mut self.readings {
            let most = (1 << reading.bits) - 1;
            reading.values.clear();
            reading.value = reading
                .gauge
                .measure(maze, scene, children, &mut reading.values)
                .min(most);
            for (rank, value) in self.ranks.iter_mut().zip(&reading.values) {
                *rank = *rank << reading.bits | u64::from(most.min(*value));
            }
            work += reading.gauge.work(children.len());
        }

        self.penalties.clear();
        self.penalties
            .resize(children.len(), u16::from(!self.greedy));
        if advise && !self.greedy {
            let ballot = Ballot {
                scene,
                children,
                ranks: &self.ranks,
                lead: &self.readings[0],
            };
            let advising = self.readings.iter().filter(|reading| reading.role.advises);
            let improvers = advising
                .filter_map(|reading| ballot.best(|index| reading.values[index] < reading.value));
            let nominees = self
                .advisors
                .iter_mut()
                .filter_map(|advisor| advisor.nominate(maze, &ballot));
            for index in improvers.chain(nominees) {
                self.penalties[index] = 0;
            }
            if self.improver {
                let own = self.score().rank;
                if let Some(index) = ballot.best(|index| self.ranks[index] < own) {
                    self.penalties[index] = 0;
                }
            }
        }
        work as u64 / 16
    }

    /// The score of the position last rated.
    pub fn score(&self) -> Score {
        self.readings
            .iter()
            .fold(Score { rank: 0, cell: 0 }, |score, reading| Score {
                rank: score.rank << reading.bits | u64::from(reading.value),
                cell: score.cell << reading.bits
                    | if reading.role.splits {
                        reading.value.into()
                    } else {
                        0
                    },
            })
    }

    /// The rank and the penalty of each child last rated.
    pub fn ratings(&self) -> impl Iterator<Item = (u64, u16)> {
        self.ranks
            .iter()
            .copied()
            .zip(self.penalties.iter().copied())
    }

    pub fn bytes(&self) -> usize {
        self.readings
            .iter()
            .map(|reading| reading.gauge.bytes())
            .sum()
    }
}
