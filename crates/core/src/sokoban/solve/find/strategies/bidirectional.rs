//! Closes in on the middle of a solution from both ends. It suits scattered goals.
//!
//! An opening search looks for the most open position that one end leads to. A search from the
//! other end aims at that; its best position is the aim of the next, from the first end; and so on.
//! Some of these searches go on from a foothold that an earlier one left.

use super::footholds::Footholds;
use super::opening::opening;
use super::{Attempt, Strategy};
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::lanes::Way;
use crate::sokoban::board::maze::Maze;
use crate::sokoban::solve::find::context::{Context, Finish};
use crate::sokoban::solve::find::dials::Dial;
use crate::sokoban::solve::find::engine::Search;
use crate::sokoban::solve::find::features;
use crate::sokoban::solve::find::guide::Guide;
use crate::sokoban::solve::find::guide::Role::{Cell, TieBreak};

/// The most searches after the opening one.
const MOST_AIMED: usize = 6;

pub struct Bidirectional<const N: usize> {
    attempt: Attempt,
    search: Option<Search<N>>,
    /// The best position of each finished search of this attempt.
    aims: Vec<Bits<N>>,
    /// By way, from all attempts.
    footholds: [Footholds; 2],
}

impl<const N: usize> Bidirectional<N> {
    pub fn new(attempt: Attempt) -> Self {
        Self {
            attempt,
            search: None,
            aims: Vec::new(),
            footholds: Default::default(),
        }
    }

    fn aimed_search(&mut self, context: &Context<N>, way: Way, aim: Bits<N>) -> Search<N> {
        let guide = aimed(context.maze, way, aim, &mut self.attempt);
        let seed = aim.digest(self.attempt.seed());
        let mut search = Search::new(way, guide, seed);
        let is_dead = |id| context.is_known_dead(way, id);
        if self.attempt.takes(Dial::AimedFromFoothold)
            && let Some(foothold) = self.footholds[way as usize].choose(seed, is_dead)
        {
            search.retrace(context, foothold);
        }
        search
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
        let (way, best) = (search.way(), search.best());
        let aim = context.stores[way as usize][best].position.boxes;
        self.footholds[way as usize].add(best, maze.grid.regions(maze.floor - aim).count());
        // An aim that comes round again means that both ends are stuck.
        if self.aims.len() == MOST_AIMED || self.aims.contains(&aim) {
            (self.attempt, self.search) = (self.attempt.next(), None);
            self.aims.clear();
        } else {
            self.aims.push(aim);
            self.search = Some(self.aimed_search(context, way.reversed(), aim));
        }
        Ok(())
    }

    fn abandon(&mut self) {
        *self = Self::new(self.attempt.next());
    }

    fn bytes(&self) -> usize {
        self.search.as_ref().map_or(0, Search::bytes)
    }
}

fn aimed<const N: usize>(
    maze: &Maze<N>,
    way: Way,
    aim: Bits<N>,
    attempt: &mut Attempt,
) -> Guide<N> {
    let mut guide = attempt.guide([Dial::AimedToll, Dial::AimedLeaving, Dial::AimedEntering]);
    let (regions, off) = (features::regions(), features::boxes_off(maze, aim));
    let [regions_price, off_price] =
        [Dial::AimedRegions, Dial::AimedOff].map(|dial| attempt.vary(dial));
    if attempt.takes(Dial::AimedConfinementFirst) {
        let price = attempt.vary(Dial::AimedConfinement);
        guide.rank_by(features::confinement(maze), Cell, price);
    }
    let counts_loops = attempt.takes(Dial::AimedLoopsFirst);
    if counts_loops || attempt.takes(Dial::AimedRegionsFirst) {
        guide.rank_by(regions, Cell, regions_price);
        if counts_loops {
            guide.rank_by(features::broken_loops(), Cell, 0);
        }
        guide.rank_by(off, Cell, off_price);
    } else {
        guide
            .rank_by(off, Cell, off_price)
            .rank_by(regions, Cell, regions_price);
    }
    guide.aim_at(maze, way, aim, TieBreak, attempt.vary(Dial::AimedDistance));
    guide
}
