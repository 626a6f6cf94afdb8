//! Plans the order of filling the targets, then searches along the plan. It suits goal rooms;
//! run backwards, it suits levels whose boxes start in a tight heap.

use std::rc::Rc;

use super::{Attempt, Strategy};
use crate::sokoban::board::lanes::Way;
use crate::sokoban::board::maze::Maze;
use crate::sokoban::solve::find::advisors::{Evacuator, Explorer, Opener};
use crate::sokoban::solve::find::context::{Context, Finish};
use crate::sokoban::solve::find::engine::Search;
use crate::sokoban::solve::find::features::{
    self, Hotspots, MatchingDistance, OutOfPlan, Remoteness, Unpacked,
};
use crate::sokoban::solve::find::focus::Focus;
use crate::sokoban::solve::find::guide::Role::{Cell, TieBreak};
use crate::sokoban::solve::find::guide::{Guide, Penalty};
use crate::sokoban::solve::find::plan::Plan;
use crate::sokoban::solve::find::planner::{Bases, Exit, Planner, Randomness, Style};

// The work without a better position before a phase is given up.
// Tuned by trial: docs/internals/solver.md.
const PLANNER_PATIENCE: u64 = 50_000;
const SEARCH_PATIENCE: u64 = 120_000;

/// How early the boxes that packing would wall in are seen to.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Evacuation {
    BeforePacking,
    BeforeOpening,
    Last,
}

/// Which moves go first within a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Order {
    Advised,
    Novel,
    Greedy,
}

enum Phase<const N: usize> {
    Idle,
    Planning(Box<Planner<N>>),
    Searching(Box<Search<N>>),
}

pub struct Packing<const N: usize> {
    way: Way,
    attempt: Attempt,
    phase: Phase<N>,
}

impl<const N: usize> Packing<N> {
    pub fn new(way: Way, attempt: Attempt) -> Self {
        Self {
            way,
            attempt,
            phase: Phase::Idle,
        }
    }
}

impl<const N: usize> Strategy<N> for Packing<N> {
    fn step(&mut self, context: &mut Context<N>) -> Result<(), Finish> {
        let attempt = &mut self.attempt;
        match &mut self.phase {
            Phase::Idle => {
                let style = Style {
                    exit: attempt.pick(&[Exit::Sink, Exit::Majority, Exit::Anywhere]),
                    bases: attempt.pick(&[Bases::Endless, Bases::Endless, Bases::UsedUp]),
                    randomness: attempt.pick(&[
                        Randomness::None,
                        Randomness::Ties,
                        Randomness::Ties,
                        Randomness::All,
                    ]),
                    greedy: attempt.pick(&[false, true]),
                };
                self.phase = Phase::Planning(Box::new(Planner::new(
                    context,
                    self.way,
                    style,
                    attempt.seed(),
                )));
            }
            Phase::Planning(planner) => {
                if !planner.step(context) || planner.stalled() > attempt.patience(PLANNER_PATIENCE)
                {
                    let plan = Rc::new(planner.plan(context));
                    let guide = guide(context.maze, &plan, attempt);
                    self.phase =
                        Phase::Searching(Box::new(Search::new(self.way, guide, attempt.seed())));
                }
            }
            Phase::Searching(search) => {
                search.step(context)?;
                if search.stalled() > attempt.patience(SEARCH_PATIENCE) {
                    self.abandon();
                }
            }
        }
        Ok(())
    }

    fn abandon(&mut self) {
        self.attempt = self.attempt.next();
        self.phase = Phase::Idle;
    }

    fn bytes(&self) -> usize {
        match &self.phase {
            Phase::Idle => 0,
            Phase::Planning(planner) => planner.bytes(),
            Phase::Searching(search) => search.bytes(),
        }
    }
}

/// Features and penalties for one attempt. An option that is listed twice is drawn twice as often.
fn guide<const N: usize>(maze: &Maze<N>, plan: &Rc<Plan<N>>, attempt: &mut Attempt) -> Guide<N> {
    use Evacuation::{BeforeOpening, BeforePacking, Last};
    use Order::{Advised, Greedy, Novel};

    let (way, targets) = (plan.way, maze.targets(plan.way));
    let evacuation = attempt.pick(&[Last, BeforePacking, BeforeOpening, BeforePacking]);
    let mut guide = Guide::new(
        match attempt.pick(&[Advised, Greedy, Novel, Advised, Greedy]) {
            Advised => Penalty::ButAdvised(vec![
                Box::new(Explorer::new(way)),
                Box::new(Opener::new(plan)),
                Box::new(Evacuator::new(plan)),
            ]),
            Novel => Penalty::NotNovel,
            Greedy => Penalty::Free,
        },
    );
    let evacuate_if = |guide: &mut Guide<N>, now| {
        if evacuation == now {
            guide.rank_by(OutOfPlan::new(plan), Cell);
        }
    };
    evacuate_if(&mut guide, BeforePacking);
    guide.rank_by(Unpacked::new(plan), Cell);
    evacuate_if(&mut guide, BeforeOpening);
    guide.rank_by(features::regions(), Cell);
    guide.rank_by(features::broken_loops(), attempt.pick(&[TieBreak, Cell]));
    evacuate_if(&mut guide, Last);
    // Squares that a box has left show progress where nothing can be packed yet.
    if attempt.pick(&[true, true, false]) {
        let origins = maze.targets(way.reversed()) - targets;
        guide.rank_by(features::boxes_off(maze, maze.floor - origins), Cell);
    }
    // Hotspots cost a pass over the floor for each square, which is too much on the largest boards.
    if attempt.pick(&[false, false, true]) || N > Hotspots::<N>::MOST_WORDS {
        guide.rank_by(features::stuck_boxes(maze, way, targets), TieBreak);
    } else {
        guide.rank_by(Hotspots::new(maze, way), TieBreak);
    }
    if attempt.pick(&[false, false, true]) {
        guide.rank_by(MatchingDistance::to(maze, way, targets), TieBreak);
    } else {
        guide.rank_by(Remoteness::from(maze, targets).inverted(), TieBreak);
    }
    guide.focus = Focus::NextStep(Rc::clone(plan));
    guide.ignores_ancestors = attempt.pick(&[false, false, false, true]);
    guide
}
