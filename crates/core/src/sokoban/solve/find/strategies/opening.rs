//! The search for an open position, with which `bidirectional` and `descent` begin.

use super::Attempt;
use crate::sokoban::board::lanes::Way;
use crate::sokoban::board::maze::Maze;
use crate::sokoban::solve::find::dials::Dial;
use crate::sokoban::solve::find::features::{self, MatchingDistance, Remoteness};
use crate::sokoban::solve::find::guide::Guide;
use crate::sokoban::solve::find::guide::Role::{Cell, TieBreak};

/// The guide to an open position: few regions, then many ways round or many boxes that can move.
pub fn opening<const N: usize>(maze: &Maze<N>, way: Way, attempt: &mut Attempt) -> Guide<N> {
    let mut guide = attempt.guide([
        Dial::OpeningToll,
        Dial::OpeningLeaving,
        Dial::OpeningEntering,
    ]);
    guide.rank_by(
        features::regions(),
        Cell,
        attempt.vary(Dial::OpeningRegions),
    );
    let stuck = features::stuck_boxes(maze, way);
    let [stuck_price, distance_price] =
        [Dial::OpeningStuck, Dial::OpeningDistance].map(|dial| attempt.vary(dial));
    if attempt.takes(Dial::OpeningByMobility) {
        guide.rank_by(stuck, Cell, stuck_price).rank_by(
            MatchingDistance::fleeing(maze, way),
            TieBreak,
            distance_price,
        );
    } else {
        let nearness = Remoteness::from(maze, maze.targets(way.reversed())).inverted();
        guide
            .rank_by(
                features::broken_loops(),
                Cell,
                attempt.vary(Dial::OpeningLoops),
            )
            .rank_by(stuck, TieBreak, stuck_price)
            .rank_by(nearness, TieBreak, distance_price);
    }
    guide
}
