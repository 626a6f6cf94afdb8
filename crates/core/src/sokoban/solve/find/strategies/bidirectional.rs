//! Closes in on the middle of a solution from both ends. It suits scattered goals.
//!
//! An opening search looks for the most open position that one end leads to. A search from the
//! other end aims at that; its best position is the aim of the next, from the first end; and so on.

use super::{Attempt, Strategy};
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::lanes::Way;
use crate::sokoban::board::maze::Maze;
use crate::sokoban::solve::find::context::{Context, Finish};
use crate::sokoban::solve::find::engine::Search;
use crate::sokoban::solve::find::features::{self, MatchingDistance, Remoteness};
use crate::sokoban::solve::find::focus::Focus;
use crate::sokoban::solve::find::guide::Role::{Cell, TieBreak};
use crate::sokoban::solve::find::guide::{Guide, Penalty};

// The work without a better position before a search is given up.
// Tuned by trial: docs/internals/solver.md.
const OPENING_PATIENCE: u64 = 25_000;
const AIMED_PATIENCE: u64 = 80_000;
/// The most searches after the opening one.
const MOST_AIMED: usize = 6;

/// What the opening search takes for open, after few regions.
#[derive(Clone, Copy, Debug)]
enum Openness {
    /// Ways round, then boxes that can move.
    Loops,
    /// Ways round, then the most moves from where the boxes set out.
    Distance,
    /// Boxes that can move, then the most moves.
    Mobility,
}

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
            let way = attempt.pick(&[Way::Push, Way::Pull]);
            Search::new(way, opening(maze, way, attempt), attempt.seed())
        });
        search.step(context)?;
        let patience = if self.aims.is_empty() {
            OPENING_PATIENCE
        } else {
            AIMED_PATIENCE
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

fn opening<const N: usize>(maze: &Maze<N>, way: Way, attempt: &mut Attempt) -> Guide<N> {
    use Openness::{Distance, Loops, Mobility};

    let origins = maze.targets(way.reversed());
    let (loops, stuck) = (
        features::broken_loops(),
        features::stuck_boxes(maze, way, Bits::EMPTY),
    );
    let mut guide = Guide::new(Penalty::ButBest);
    guide.rank_by(features::regions(), Cell);
    match attempt.pick(&[Mobility, Loops, Mobility, Distance]) {
        Loops => guide
            .rank_by(loops, Cell)
            .rank_by(stuck, TieBreak)
            .rank_by(Remoteness::from(maze, origins).inverted(), TieBreak),
        Distance => guide
            .rank_by(loops, Cell)
            .rank_by(MatchingDistance::fleeing(maze, way), TieBreak),
        Mobility => guide
            .rank_by(stuck, Cell)
            .rank_by(MatchingDistance::fleeing(maze, way), TieBreak),
    };
    guide
}

fn aimed<const N: usize>(
    maze: &Maze<N>,
    way: Way,
    aim: Bits<N>,
    attempt: &mut Attempt,
) -> Guide<N> {
    let radius = attempt.pick(&[Some(2), None, Some(3)]);
    let mut guide =
        Guide::new(radius.map_or(Penalty::Free, |radius| Penalty::Afar { aim, radius }));
    guide.focus = Focus::LastMove { settled: aim };
    let (regions, off) = (features::regions(), features::boxes_off(maze, aim));
    if attempt.pick(&[true, false]) {
        guide.rank_by(regions, Cell).rank_by(off, Cell);
    } else {
        guide.rank_by(off, Cell).rank_by(regions, Cell);
    }
    guide.rank_by(
        MatchingDistance::to(maze, way, aim),
        attempt.pick(&[TieBreak, TieBreak, Cell]),
    );
    guide
}
