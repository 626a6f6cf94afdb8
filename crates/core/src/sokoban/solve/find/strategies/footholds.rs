//! The positions that the searches of one way have ended on, for later ones to go on from.
//!
//! Opening a crowded level from one end takes luck. Keeping the result means that the two ends need
//! not be lucky in the same attempt.

use crate::sokoban::solve::find::store::NodeId;

#[derive(Default)]
pub struct Footholds {
    /// Each with its number of regions.
    all: Vec<(usize, NodeId)>,
}

impl Footholds {
    pub fn add(&mut self, id: NodeId, regions: usize) {
        if !self.all.contains(&(regions, id)) {
            self.all.push((regions, id));
        }
    }

    /// One of those with fewest regions, by `chance`. The dead ones are dropped first.
    pub fn choose(&mut self, chance: u64, is_dead: impl Fn(NodeId) -> bool) -> Option<NodeId> {
        self.all.retain(|&(_, id)| !is_dead(id));
        let &(fewest, _) = self.all.iter().min()?;
        let most_open = || self.all.iter().filter(|&&(regions, _)| regions == fewest);
        let index = chance % most_open().count() as u64;
        most_open().nth(index as usize).map(|&(_, id)| id)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_most_open_living_ones_are_chosen() {
        let mut footholds = Footholds::default();
        assert_eq!(footholds.choose(0, |_| false), None);
        for (id, regions) in [(10, 3), (11, 2), (11, 2), (12, 1), (13, 2)] {
            footholds.add(id, regions);
        }
        assert_eq!(footholds.choose(5, |_| false), Some(12));
        let chosen = [0, 1, 2].map(|chance| footholds.choose(chance, |id| id == 12));
        assert_eq!(chosen, [11, 13, 11].map(Some));
    }
}
