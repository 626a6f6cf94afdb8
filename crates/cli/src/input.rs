//! The levels of a command's inputs, with what is wrong with them shown on the way.

use pushpack_core::Budget;
use pushpack_core::jobs::Status;
use pushpack_core::runner::{Lane, Results, Runner};
use pushpack_files::{Item, Levels, Slot};

use crate::diagnostic::Emit;

/// The readable levels.
pub struct Items {
    pub levels: Levels,
    /// An error if anything so far could not be read.
    pub status: Status,
}

impl From<Levels> for Items {
    fn from(levels: Levels) -> Self {
        let status = Status::Done;
        Self { levels, status }
    }
}

impl Iterator for Items {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        self.levels
            .find_map(|slot| readable(slot, &mut self.status))
    }
}

/// The level of `slot`. Anything else is shown, and counts for `status`.
pub fn readable(slot: Slot, status: &mut Status) -> Option<Item> {
    match slot {
        Slot::Selected(item) | Slot::Skipped(item) => return Some(item),
        Slot::Unreadable(_, said) | Slot::Said(said) => *status = said.emit().max(*status),
    }
    None
}

/// Each of `slots`, with what `job` makes of its level if that is selected and the run goes on.
/// Each thread gets so many `ahead` of the caller, unless the runner's own number will do.
pub fn work_on<R: Send + 'static>(
    slots: impl Iterator<Item = Slot> + Send + 'static,
    budget: &Budget,
    ahead: Option<usize>,
    job: impl Fn(&Item, &Lane) -> R + Send + Sync + 'static,
) -> Results<(Slot, Option<R>)> {
    let runner = Runner::new(slots, budget).weighing(Slot::squares);
    (ahead.into_iter().fold(runner, Runner::ahead)).map(move |slot, lane| {
        let result = match &slot {
            Slot::Selected(item) if !lane.is_cancelled() => Some(job(item, lane)),
            _ => None,
        };
        (slot, result)
    })
}
