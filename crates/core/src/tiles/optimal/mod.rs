//! Shortest solutions, by IDA* on pattern tables that grow with the work done.

mod automaton;
mod expand;
mod heuristic;
mod manhattan;
mod round;
mod search;
mod tiers;

use std::sync::{Arc, Mutex};

use self::round::Round;
use self::tiers::Tiers;
use super::grid::{Grid, Path};
use super::pattern::TableStore;
use super::symmetry::restore;
use crate::Limit;
use crate::format::Transform;
use crate::meter::Meter;
use crate::threads::lock;

/// A node without tables takes as long as this many with them.
const MANHATTAN_NODE_COST: u64 = 5;

/// A round's probe may cost one part in this many of all the rounds before it.
const PROBE_SHARE: u64 = 4;

/// The optimal solver, with the tables that it has gathered.
#[derive(Default)]
pub(super) struct Prover {
    pub store: Option<Box<dyn TableStore>>,
    /// The one used last comes last.
    kinds: Mutex<Vec<Arc<Tiers>>>,
}

impl Prover {
    /// Starts on a solvable grid.
    pub fn start(&self, grid: &Grid, meter: &Meter) -> Proof<'_> {
        let symmetry = grid.standardising();
        let grid = grid.turned(symmetry);
        Proof {
            store: self.store.as_deref(),
            tiers: self.tiers(&grid, meter),
            bound: manhattan::lower_bound(&grid),
            nodes: 0,
            symmetry,
            grid,
        }
    }

    /// The tiers for `grid`. Those of other kinds of board are kept while they take little room.
    fn tiers(&self, grid: &Grid, meter: &Meter) -> Arc<Tiers> {
        let kind = (grid.shape, grid.blank_home());
        let mut kinds = lock(&self.kinds);
        let tiers = match kinds
            .iter()
            .position(|tiers| (tiers.shape, tiers.blank_home) == kind)
        {
            Some(index) => kinds.remove(index),
            None => Arc::new(Tiers::new(kind.0, kind.1)),
        };
        while kinds.iter().map(|other| other.bytes()).sum::<u64>() > meter.memory() as u64 / 10 {
            kinds.remove(0);
        }
        kinds.push(Arc::clone(&tiers));
        tiers
    }
}

/// The search on one board. It can be put aside between rounds.
pub(super) struct Proof<'a> {
    store: Option<&'a dyn TableStore>,
    tiers: Arc<Tiers>,
    symmetry: Transform,
    grid: Grid,
    /// No solution is shorter.
    pub bound: usize,
    /// What the rounds have cost so far.
    pub nodes: u64,
}

impl Proof<'_> {
    /// Finds a solution of [`bound`](Self::bound) moves, or raises the bound; unless it stops
    /// early because it is time for larger tables, and has to be run again.
    pub fn round(&mut self, meter: &Meter) -> Result<Option<Path>, Limit> {
        let allowance = self.tiers.upgrade(self.store, meter)?;
        let top = self.tiers.top();
        let node_cost = if top.is_some() {
            1
        } else {
            MANHATTAN_NODE_COST
        };
        let stage = meter.part(None, allowance.map(|nodes| nodes / node_cost));
        let round = match top {
            Some(tables) => search::round(
                &tables,
                &self.grid,
                self.bound,
                self.nodes / PROBE_SHARE,
                &stage,
            ),
            None => manhattan::round(&self.grid, self.bound, &stage),
        };
        self.tiers.record(stage.nodes() * node_cost);
        self.nodes += stage.nodes();
        match round {
            Ok(Round::Found(path)) => return Ok(Some(restore(self.symmetry, path))),
            Ok(Round::AtLeast(more)) => self.bound = more,
            Err(_) => meter.spend(0)?,
        }
        Ok(None)
    }
}
