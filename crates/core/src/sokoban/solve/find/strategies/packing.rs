//! Plans the order of filling the targets, then searches along the plan. It suits goal rooms;
//! run backwards, it suits levels whose boxes start in a tight heap.

use std::rc::Rc;

use super::{Attempt, Strategy};
use crate::sokoban::board::lanes::Way;
use crate::sokoban::board::maze::Maze;
use crate::sokoban::solve::find::context::{Context, Finish};
use crate::sokoban::solve::find::dials::Dial;
use crate::sokoban::solve::find::engine::Search;
use crate::sokoban::solve::find::features::{
    self, MatchingDistance, OutOfPlan, Remoteness, Unpacked,
};
use crate::sokoban::solve::find::guide::Guide;
use crate::sokoban::solve::find::guide::Role::{Cell, TieBreak};
use crate::sokoban::solve::find::plan::Plan;
use crate::sokoban::solve::find::planner::{Bases, Exit, Planner, Randomness, Style};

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
                let planner = Planner::new(context, self.way, style(attempt), attempt.seed());
                self.phase = Phase::Planning(Box::new(planner));
            }
            Phase::Planning(planner) => {
                if !planner.step(context)
                    || planner.stalled() > attempt.patience(Dial::PlannerPatience)
                {
                    let plan = Rc::new(planner.plan(context));
                    let guide = guide(context.maze, &plan, attempt);
                    self.phase =
                        Phase::Searching(Box::new(Search::new(self.way, guide, attempt.seed())));
                }
            }
            Phase::Searching(search) => {
                search.step(context)?;
                if search.stalled() > attempt.patience(Dial::PackingPatience) {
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

fn style(attempt: &mut Attempt) -> Style {
    Style {
        exit: attempt.pick([
            (Exit::Sink, Dial::PlannerSink),
            (Exit::Majority, Dial::PlannerMajority),
            (Exit::Anywhere, Dial::PlannerAnywhere),
        ]),
        bases: if attempt.takes(Dial::PlannerUsesUp) {
            Bases::UsedUp
        } else {
            Bases::Endless
        },
        randomness: attempt.pick([
            (Randomness::None, Dial::PlannerNoChance),
            (Randomness::Ties, Dial::PlannerTiesChance),
            (Randomness::All, Dial::PlannerAllChance),
        ]),
        greedy: attempt.takes(Dial::PlannerGreedy),
    }
}

fn guide<const N: usize>(maze: &Maze<N>, plan: &Rc<Plan<N>>, attempt: &mut Attempt) -> Guide<N> {
    let (way, targets) = (plan.way, maze.targets(plan.way));
    let mut guide = attempt.guide([
        Dial::PackingToll,
        Dial::PackingLeaving,
        Dial::PackingEntering,
    ]);
    guide.follow(maze, plan);
    guide.ignores_ancestors = attempt.takes(Dial::PackingOwnCells);
    let evacuates = attempt.takes(Dial::PackingEvacuates);
    let out_of_plan_price = attempt.vary(Dial::PackingOutOfPlan);
    if evacuates {
        guide.rank_by(OutOfPlan::new(plan), Cell, out_of_plan_price);
    }
    guide
        .rank_by(
            Unpacked::new(plan),
            Cell,
            attempt.vary(Dial::PackingUnpacked),
        )
        .rank_by(
            features::regions(),
            Cell,
            attempt.vary(Dial::PackingRegions),
        )
        .rank_by(
            features::broken_loops(),
            TieBreak,
            attempt.vary(Dial::PackingLoops),
        );
    if !evacuates {
        guide.rank_by(OutOfPlan::new(plan), Cell, out_of_plan_price);
    }
    // Squares that a box has left show progress where nothing can be packed yet.
    if attempt.takes(Dial::PackingCountsUnmoved) {
        let origins = maze.targets(way.reversed()) - targets;
        let unmoved = features::boxes_off(maze, maze.floor - origins);
        guide.rank_by(unmoved, Cell, attempt.vary(Dial::PackingUnmoved));
    }
    if attempt.takes(Dial::PackingDraws) {
        let distance = MatchingDistance::to(maze, way, targets);
        guide.rank_by(distance, TieBreak, attempt.vary(Dial::PackingNear));
    } else {
        let nearness = Remoteness::from(maze, targets).inverted();
        guide.rank_by(nearness, TieBreak, attempt.vary(Dial::PackingFar));
    }
    guide
}
