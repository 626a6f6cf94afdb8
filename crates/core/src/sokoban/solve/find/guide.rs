//! What steers a search: features that rank its positions, and the price of each move.

use std::rc::Rc;

use super::dials::Dial;
use super::features::{Feature, MatchingDistance};
use super::focus::Focus;
use super::frontier::Score;
use super::moves::{Child, Scene};
use super::plan::Plan;
use super::policy::{Aim, History, NAT, Policy, Situation, doubt};
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::lanes::Way;
use crate::sokoban::board::maze::Maze;

/// What a feature does beside ranking.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// Its value is part of the cell.
    Cell,
    TieBreak,
}

/// What moves cost, apart from the features of where they lead.
#[derive(Clone, Copy, Default)]
pub struct Tariff {
    /// With a policy, for each factor of `e` by which a move is unlikely. Without one, for any move.
    pub toll: u32,
    /// For each doubling of the moves in the cell that have left the same square.
    pub leaving: u32,
    /// The same for the square entered.
    pub entering: u32,
}

impl Tariff {
    pub fn new([toll, leaving, entering]: [u32; 3]) -> Self {
        Self {
            toll,
            leaving,
            entering,
        }
    }
}

/// What a move costs. Within a cell, the cheapest goes first.
#[derive(Clone, Copy)]
pub struct Price {
    /// The part that the moves after it go on paying.
    pub toll: u16,
    /// That and the weighted features.
    pub whole: u32,
}

impl Price {
    fn of_toll(whole: u32) -> Self {
        let toll = whole.try_into().unwrap_or(u16::MAX);
        Self { toll, whole }
    }
}

struct Measured<const N: usize> {
    feature: Box<dyn Feature<N>>,
    role: Role,
    /// What each unit adds to a price.
    weight: u32,
    /// The feature's share of a rank.
    bits: u32,
    /// For the position last rated.
    value: u32,
    /// For its children.
    values: Vec<u32>,
}

pub struct Guide<const N: usize> {
    /// In order of importance.
    features: Vec<Measured<N>>,
    policy: Option<Policy<N>>,
    /// Which feature is the matching distance that the policy is told.
    distance: Option<usize>,
    pub tariff: Tariff,
    /// Whether every position is queued in its own cell, even if an ancestor ranks better.
    pub ignores_ancestors: bool,
    pub focus: Focus<N>,
    scores: Vec<i32>,
    prices: Vec<Price>,
}

impl<const N: usize> Guide<N> {
    pub fn new(tariff: Tariff) -> Self {
        Self {
            features: Vec::new(),
            policy: None,
            distance: None,
            tariff,
            ignores_ancestors: false,
            focus: Focus::Everywhere,
            scores: Vec::new(),
            prices: Vec::new(),
        }
    }

    /// Lets the policy set the tolls, for a search along `plan`.
    pub fn follow(&mut self, maze: &Maze<N>, plan: &Rc<Plan<N>>) {
        self.policy = Some(Policy::new(maze, plan.way, Aim::Plan(Rc::clone(plan))));
        self.focus = Focus::NextStep(Rc::clone(plan));
    }

    /// Ranks by the matching distance from `squares`, and lets the policy set the tolls for them.
    pub fn aim_at(&mut self, maze: &Maze<N>, way: Way, squares: Bits<N>, role: Role, weight: u32) {
        self.distance = Some(self.features.len());
        self.rank_by(MatchingDistance::to(maze, way, squares), role, weight);
        self.policy = Some(Policy::new(maze, way, Aim::Squares(squares)));
        self.focus = Focus::LastMove { settled: squares };
    }

    /// Adds a feature that breaks the ties of those before it.
    pub fn rank_by(
        &mut self,
        feature: impl Feature<N> + 'static,
        role: Role,
        weight: u32,
    ) -> &mut Self {
        let taken: u32 = self.features.iter().map(|measured| measured.bits).sum();
        let bits = (usize::BITS - feature.ceiling().leading_zeros())
            .min(u64::BITS - 1 - taken)
            .min(u32::BITS - 1);
        self.features.push(Measured {
            feature: Box::new(feature),
            role,
            weight,
            bits,
            value: 0,
            values: Vec::new(),
        });
        self
    }

    /// Rates a position and prices its moves, and gives the work that took.
    pub fn rate(
        &mut self,
        maze: &Maze<N>,
        scene: &Scene<N>,
        history: History<N>,
        children: &[Child<N>],
    ) -> u64 {
        let mut work = 0;
        for measured in &mut self.features {
            measured.values.clear();
            measured.value =
                (measured.feature).measure(maze, scene, children, &mut measured.values);
            work += measured.feature.work(children.len()) as u64;
        }
        work /= 16;

        self.scores.clear();
        self.prices.clear();
        if let Some(policy) = &mut self.policy {
            let distance = self.distance.map(|index| &self.features[index]);
            let situation = Situation {
                scene,
                history,
                children,
                distances: distance.map(|it| (it.value, &it.values[..])),
            };
            work += policy.score(maze, &situation, &mut self.scores);
            let best = self.scores.iter().copied().max().unwrap_or(0);
            let shared = doubt(&self.scores, best) * Dial::Doubt.get() / 100;
            let toll = |&score| (shared + best.abs_diff(score)) * self.tariff.toll / NAT;
            self.prices
                .extend(self.scores.iter().map(toll).map(Price::of_toll));
        } else {
            self.prices
                .resize(children.len(), Price::of_toll(self.tariff.toll));
        }
        for measured in &self.features {
            for (price, value) in self.prices.iter_mut().zip(&measured.values) {
                price.whole += measured.weight * value;
            }
        }
        work
    }

    /// The score of the position last rated.
    pub fn score(&self) -> Score {
        (self.features.iter()).fold(Score { rank: 0, cell: 0 }, |score, measured| {
            let value = u64::from(measured.value.min((1 << measured.bits) - 1));
            Score {
                rank: score.rank << measured.bits | value,
                cell: score.cell << measured.bits
                    | (value * u64::from(measured.role == Role::Cell)),
            }
        })
    }

    /// The price of each move last rated.
    pub fn prices(&self) -> &[Price] {
        &self.prices
    }

    pub fn bytes(&self) -> usize {
        self.features.iter().map(|it| it.feature.bytes()).sum()
    }
}
