//! The order of a set, and the budget that all its levels draw on.

use std::sync::Arc;

use super::order::Order;
use crate::meter::Meter;
use crate::{Budget, Cancel, Limit};

/// What the threads of a set share.
pub(super) struct Job {
    pub order: Order,
    pub meter: Meter<'static>,
    /// Raised when no more levels are wanted.
    pub abandoned: Cancel,
}

impl Job {
    /// Books `nodes`, and says whether to go on.
    pub fn spend(&self, nodes: u64) -> Result<(), Limit> {
        match self.abandoned.is_cancelled() {
            true => Err(Limit::Cancelled),
            false => self.meter.spend(nodes),
        }
    }

    /// Runs a solver so that it stops with the job. It is not told of the time that is left, since
    /// it would plan by that, and its result would then depend on the clock.
    pub fn within_budget<T>(
        self: &Arc<Self>,
        search: impl FnOnce(Budget) -> T,
    ) -> Result<T, Limit> {
        let (job, cancel) = (Arc::clone(self), Cancel::default());
        let budget = Budget::default()
            .cancelled_by(&cancel)
            .on_progress(move |_| {
                if job.spend(0).is_err() {
                    cancel.cancel();
                }
            });
        let found = search(budget);
        self.spend(0).map(|()| found)
    }
}
