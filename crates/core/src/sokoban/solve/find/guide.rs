//! What steers a search: features that rank positions, and penalties on moves that improve none.

use super::advisors::{Advisor, Choices};
use super::features::Feature;
use super::focus::Focus;
use super::frontier::Score;
use super::moves::{Child, Scene};
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::maze::Maze;

/// What a feature does beside ranking.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// Its value is part of the cell.
    Cell,
    TieBreak,
}

/// Which moves cost one unit, which is what FESS calls their weight.
/// Within a cell, cheaper paths go first, whatever their rank.
pub enum Penalty<const N: usize> {
    /// None: the search is greedy.
    Free,
    /// All but the best-ranked move, and that too unless it is an improvement.
    ButBest,
    /// All but the best improvement of each feature before the last, and the advisors' choices.
    ButAdvised(Vec<Box<dyn Advisor<N>>>),
    /// Moves of boxes that are over `radius` squares from any that differs from `aim`.
    Afar { aim: Bits<N>, radius: usize },
    /// Moves onto a square that has held a box in this cell. It is not summed along a path.
    NotNovel,
}

struct Measured<const N: usize> {
    feature: Box<dyn Feature<N>>,
    role: Role,
    /// The feature's share of a rank.
    bits: u32,
    /// For the position last rated.
    value: u32,
    /// For its children.
    values: Vec<u32>,
}

/// Features in order of importance, and a penalty.
pub struct Guide<const N: usize> {
    measured_features: Vec<Measured<N>>,
    penalty: Penalty<N>,
    /// Whether every position is queued in its own cell, even if an ancestor ranks better.
    pub ignores_ancestors: bool,
    pub focus: Focus<N>,
    ranks: Vec<u64>,
    penalties: Vec<u16>,
}

impl<const N: usize> Guide<N> {
    pub fn new(penalty: Penalty<N>) -> Self {
        Self {
            measured_features: Vec::new(),
            penalty,
            ignores_ancestors: false,
            focus: Focus::Everywhere,
            ranks: Vec::new(),
            penalties: Vec::new(),
        }
    }

    /// Adds a feature that breaks the ties of those before it.
    pub fn rank_by(&mut self, feature: impl Feature<N> + 'static, role: Role) -> &mut Self {
        let spare = u64::BITS
            - 1
            - self
                .measured_features
                .iter()
                .map(|measured| measured.bits)
                .sum::<u32>();
        let bits = (usize::BITS - feature.ceiling().leading_zeros())
            .min(spare)
            .min(u32::BITS - 1);
        self.measured_features.push(Measured {
            feature: Box::new(feature),
            role,
            bits,
            value: 0,
            values: Vec::new(),
        });
        self
    }

    pub fn seeks_novelty(&self) -> bool {
        matches!(self.penalty, Penalty::NotNovel)
    }

    /// Rates a position and its children, and gives the work that took. Advisors are asked only
    /// the `first_time`: when a node is rated again, the moves that they chose have been tried.
    pub fn rate(
        &mut self,
        maze: &Maze<N>,
        scene: &Scene<N>,
        children: &[Child<N>],
        first_time: bool,
    ) -> u64 {
        self.ranks.clear();
        self.ranks.resize(children.len(), 0);
        let mut work = 0;
        for measured in &mut self.measured_features {
            let most = (1 << measured.bits) - 1;
            measured.values.clear();
            measured.value = measured
                .feature
                .measure(maze, scene, children, &mut measured.values)
                .min(most);
            for (rank, value) in self.ranks.iter_mut().zip(&measured.values) {
                *rank = *rank << measured.bits | u64::from(most.min(*value));
            }
            work += measured.feature.work(children.len());
        }
        self.assign_penalties(maze, scene, children, first_time);
        work as u64 / 16
    }

    fn assign_penalties(
        &mut self,
        maze: &Maze<N>,
        scene: &Scene<N>,
        children: &[Child<N>],
        advise: bool,
    ) {
        let own_rank = self.score().rank;
        let lead = &self.measured_features[0];
        let choices = Choices {
            scene,
            children,
            ranks: &self.ranks,
            lead: lead.value,
            leads: &lead.values,
        };
        self.penalties.clear();
        self.penalties.resize(
            children.len(),
            u16::from(!matches!(self.penalty, Penalty::Free)),
        );
        let exempt = |index: usize| self.penalties[index] = 0;
        match &mut self.penalty {
            Penalty::ButBest if advise => choices
                .best(|index| self.ranks[index] < own_rank)
                .into_iter()
                .for_each(exempt),
            Penalty::ButAdvised(advisors) if advise => {
                let improver = |measured: &Measured<N>| {
                    choices.best(|index| measured.values[index] < measured.value)
                };
                let improvers = self.measured_features[..self.measured_features.len() - 1]
                    .iter()
                    .filter_map(improver);
                let recommended = advisors
                    .iter_mut()
                    .filter_map(|advisor| advisor.recommend(maze, &choices));
                improvers.chain(recommended).for_each(exempt);
            }
            Penalty::Afar { aim, radius } => {
                let near = maze
                    .grid
                    .spread_square(scene.boxes ^ *aim, *radius, maze.floor);
                (0..children.len())
                    .filter(|&index| near.contains(children[index].from()))
                    .for_each(exempt);
            }
            _ => {}
        }
    }

    /// The score of the position last rated.
    pub fn score(&self) -> Score {
        self.measured_features
            .iter()
            .fold(Score { rank: 0, cell: 0 }, |score, measured| Score {
                rank: score.rank << measured.bits | u64::from(measured.value),
                cell: score.cell << measured.bits
                    | if measured.role == Role::Cell {
                        measured.value.into()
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
        self.measured_features
            .iter()
            .map(|measured| measured.feature.bytes())
            .sum()
    }
}
