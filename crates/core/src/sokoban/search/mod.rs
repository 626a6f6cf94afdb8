//! The search for any solution.

use super::{Puzzle, Solution};
use crate::Limit;
use crate::meter::Meter;

/// Some solution, or `None` if it is proved that there is none.
pub(super) fn find(_puzzle: &Puzzle, _meter: &Meter) -> Result<Option<Solution>, Limit> {
    Err(Limit::Nodes)
}

/// Whether quick tests prove that the position cannot be solved. `false` proves nothing.
pub fn is_dead(_puzzle: &Puzzle) -> bool {
    false
}
