//! Closes in on the middle of a solution from both ends. It suits scattered goals.
//!
//! An opening search looks for the most open position that one end leads to. A search from the
//! other end aims at that; its best position is the aim of the next, from the first end; and so on.

use super::{Attempt, Strategy};
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::lanes::Way;
use crate::sokoban::board::maze::Maze;
use crate::sokoban::solve::find::context::{Context, Finish};
use crate::sokoban::solve::find::dials::Dial;
use crate::sokoban::solve::find::engine::Search;
use crate::sokoban::solve::find::features::{self, MatchingDistance, Remoteness};
use crate::sokoban::solve::find::guide::Role::{Cell, TieBreak};
use crate::sokoban::solve::find::guide::{Guide, Tariff};

/// The most searches after the opening one.
const MOST_AIMED: usize = 6;

pub struct Bidirectional<const N: usize> {
    attempt: Attempt,
    search: Option<Search<N>>,
    /// The best position of each finished search of this attempt.
    aims: Vec<Bits<N>>,
}

impl<const N: usize> Bidirectional<N> {
    pub fn new(attempt: Attempt) -> Self {
        Self {
            attempt,
            search: None,
            aims: Vec::new(),
        }
    }
}

impl<const N: usize> Strategy<N> for Bidirectional<N> {
    fn step(&mut self, context: &mut Context<N>) -> Result<(), Finish> {
        let (maze, attempt) = (context.maze, &mut self.attempt);
        let search = self.search.get_or_insert_with(|| {
            let way = if attempt.takes(Dial::OpeningPulls) {
                Way::Pull
            } else {
                Way::Push
            };
            Search::new(way, opening(maze, way, attempt), attempt.seed())
        });
        search.step(context)?;
        let patience = if self.aims.is_empty() {
            Dial::OpeningPatience
        } else {
            Dial::AimedPatience
        };
        if search.stalled() <= attempt.patience(patience) {
            return Ok(());
        }
        let best = context.stores[search.way() as usize][search.best()].position;
        let (aim, way) = (best.boxes, search.way().reversed());
        // An aim that comes round again means that both ends are stuck.
        if self.aims.len() == MOST_AIMED || self.aims.contains(&aim) {
            self.abandon();
        } else {
            self.aims.push(aim);
            *search = Search::new(
                way,
                aimed(maze, way, aim, attempt),
                aim.digest(attempt.seed()),
            );
        }
        Ok(())
    }

    fn abandon(&mut self) {
        self.attempt = self.attempt.next();
        self.search = None;
        self.aims.clear();
    }

    fn bytes(&self) -> usize {
        self.search.as_ref().map_or(0, Search::bytes)
    }
}

/// The guide to an open position: few regions, then many ways round or many boxes that can move.
pub fn opening<const N: usize>(maze: &Maze<N>, way: Way, attempt: &mut Attempt) -> Guide<N> {
    let tariff = [
        Dial::OpeningToll,
        Dial::OpeningLeaving,
        Dial::OpeningEntering,
    ];
    let mut guide = Guide::new(Tariff::new(tariff.map(|dial| attempt.vary(dial))));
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

fn aimed<const N: usize>(
    maze: &Maze<N>,
    way: Way,
    aim: Bits<N>,
    attempt: &mut Attempt,
) -> Guide<N> {
    let tariff = [Dial::AimedToll, Dial::AimedLeaving, Dial::AimedEntering];
    let mut guide = Guide::new(Tariff::new(tariff.map(|dial| attempt.vary(dial))));
    let (regions, off) = (features::regions(), features::boxes_off(maze, aim));
    let [regions_price, off_price] =
        [Dial::AimedRegions, Dial::AimedOff].map(|dial| attempt.vary(dial));
    if attempt.takes(Dial::AimedRegionsFirst) {
        guide
            .rank_by(regions, Cell, regions_price)
            .rank_by(off, Cell, off_price);
    } else {
        guide
            .rank_by(off, Cell, off_price)
            .rank_by(regions, Cell, regions_price);
    }
    let role = if attempt.takes(Dial::AimedDistanceCells) {
        Cell
    } else {
        TieBreak
    };
    guide.aim_at(maze, way, aim, role, attempt.vary(Dial::AimedDistance));
    guide
}
