//! How far each board is from its goal.

use std::sync::{Arc, Mutex};

use super::{ACTIONS, Environment, Error};
use crate::play::{Distance, Metric, Oracle};
use crate::runner::Runner;
use crate::threads::lock;
use crate::{Budget, tiles};

/// One oracle for each thread, so that a board comes back to the one that knows it. Copies of an
/// environment share them, as the branches of a search meet the same positions.
#[derive(Clone, Debug)]
pub(super) struct Oracles {
    metric: Metric,
    all: Vec<Arc<Mutex<Oracle>>>,
}

impl Oracles {
    pub fn new(metric: Metric) -> Self {
        let all = Vec::new();
        Self { metric, all }
    }
}

impl Environment {
    /// The distance of each board, and an action that begins a shortest solution. The nodes of
    /// `budget` are for each board.
    ///
    /// # Errors
    ///
    /// Before the first deal.
    pub fn distances(
        &mut self,
        tile_solver: &'static tiles::Solver,
        budget: &Budget,
    ) -> Result<Vec<(Distance, Option<usize>)>, Error> {
        let boards = self.positions()?.zip(&self.boards);
        let positions =
            Vec::from_iter(boards.map(|(position, board)| (!board.is_lost).then_some(position)));
        let Oracles { metric, all } = &mut self.oracles;
        all.resize_with(budget.threads.max(1), || {
            Arc::new(Oracle::new(*metric).into())
        });
        let parts = positions.chunks(positions.len().div_ceil(all.len()).max(1));
        let parts = Vec::from_iter(parts.map(<[_]>::to_vec).zip(all.clone()));
        let memory = budget.memory / all.len();
        let labelled =
            Runner::new(parts.into_iter(), budget).map(move |(positions, oracle), lane| {
                let (mut oracle, budget) = (lock(&oracle), lane.fixed(memory));
                let mut measure = |position| oracle.distance(&position, tile_solver, &budget);
                Vec::from_iter(
                    positions
                        .into_iter()
                        .map(|position| position.map_or(Distance::Dead, &mut measure)),
                )
            });
        let with_action = |distance| match distance {
            Distance::Exact { next, .. } => {
                (distance, ACTIONS.iter().position(|&way| Some(way) == next))
            }
            _ => (distance, None),
        };
        Ok(labelled.flatten().map(with_action).collect())
    }
}
