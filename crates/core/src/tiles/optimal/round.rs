//! What one round of IDA* comes to.

use crate::tiles::grid::Path;

/// The end of a search for a solution of one length.
pub enum Round {
    Found(Path),
    AtLeast(usize),
}
