//! One search straight for the targets, never restarted.
//!
//! Each distance is a cell of its own, which keeps one plateau from taking all the work.
//! With the same search of the other way it solves small dense levels by meeting in the middle, and it
//! is the one that runs out of moves when there is no solution.

use super::Strategy;
use crate::sokoban::board::lanes::Way;
use crate::sokoban::solve::find::context::{Context, Finish};
use crate::sokoban::solve::find::dials::Dial;
use crate::sokoban::solve::find::engine::Search;
use crate::sokoban::solve::find::features;
use crate::sokoban::solve::find::guide::{Guide, Role, Tariff};

pub struct Direct<const N: usize> {
    way: Way,
    /// Whether the number of boxes on targets comes before their distance.
    counts_placed: bool,
    search: Option<Search<N>>,
}

impl<const N: usize> Direct<N> {
    pub fn new(way: Way, counts_placed: bool) -> Self {
        Self {
            way,
            counts_placed,
            search: None,
        }
    }
}

impl<const N: usize> Strategy<N> for Direct<N> {
    fn step(&mut self, context: &mut Context<N>) -> Result<(), Finish> {
        let (maze, way) = (context.maze, self.way);
        let search = self.search.get_or_insert_with(|| {
            let tariff = [Dial::DirectToll, Dial::DirectLeaving, Dial::DirectEntering];
            let (mut guide, targets) = (
                Guide::new(Tariff::new(tariff.map(Dial::get))),
                maze.targets(way),
            );
            guide.rank_by(features::regions(), Role::Cell, Dial::DirectRegions.get());
            if self.counts_placed {
                guide.rank_by(
                    features::boxes_off(maze, targets),
                    Role::Cell,
                    Dial::DirectOff.get(),
                );
            }
            guide.aim_at(maze, way, targets, Role::Cell, Dial::DirectDistance.get());
            Search::new(way, guide, 0)
        });
        search.step(context)
    }

    fn abandon(&mut self) {
        self.search = None;
    }

    fn bytes(&self) -> usize {
        self.search.as_ref().map_or(0, Search::bytes)
    }
}
