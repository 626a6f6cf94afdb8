//! The solver, on a thread of its own so that the keys keep working.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use pushpack_core::jobs::Limits;
use pushpack_core::play::Session;
use pushpack_core::{Cancel, Direction, Outcome};

use crate::tile_solver::TILE_SOLVER;

/// A running search. Dropping it cancels it.
pub struct Search {
    cancel: Cancel,
    nodes: Arc<AtomicU64>,
    outcome: mpsc::Receiver<Outcome<Vec<Direction>>>,
}

impl Search {
    pub fn start(session: Session) -> Self {
        let cancel = Cancel::default();
        let nodes = Arc::new(AtomicU64::new(0));
        let counter = Arc::clone(&nodes);
        let budget = (Limits::default().budget())
            .cancelled_by(&cancel)
            .on_progress(move |progress| counter.store(progress.nodes, Relaxed));
        let (sender, outcome) = mpsc::channel();
        thread::spawn(move || sender.send(session.solve(&TILE_SOLVER, &budget)));
        Self {
            cancel,
            nodes,
            outcome,
        }
    }

    /// The positions looked at so far.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// The outcome, if it comes within `patience`.
    pub fn outcome(&self, patience: Duration) -> Option<Outcome<Vec<Direction>>> {
        match self.outcome.recv_timeout(patience) {
            Ok(outcome) => Some(outcome),
            Err(mpsc::RecvTimeoutError::Timeout) => None,
            Err(mpsc::RecvTimeoutError::Disconnected) => panic!("the solver's thread panicked"),
        }
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}
