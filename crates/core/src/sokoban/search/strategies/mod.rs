//! Experimental recipes.
use std::rc::Rc;

use super::advisors::*;
use super::engine::Search;
use super::gauges::*;
use super::guide::{Guide, Role};
use super::plan::Plan;
use super::planner::{Exit, Planner};
use super::tune;
use super::world::{Finish, World};
use crate::sokoban::bits::Bits;
use crate::sokoban::lanes::Way;
use crate::sokoban::maze::Maze;

pub trait Strategy<const N: usize> {
    fn step(&mut self, world: &mut World<N>) -> Result<(), Finish>;
    fn bytes(&self) -> usize;
    fn describe(&self, world: &World<N>) -> String;
}

fn guide<const N: usize>(
    maze: &Maze<N>,
    way: Way,
    spec: &str,
    target: Bits<N>,
    plan: Option<&Rc<Plan<N>>>,
) -> Guide<N> {
    let mut g = Guide::new();
    let n = maze.starts.len();
    let origin = maze.targets(way.reversed());
    for t in spec.split(',') {
        let role = Role {
            splits: t.contains('#'),
            advises: t.contains('!'),
        };
        g = match t.trim_end_matches(['#', '!']) {
            "pack" => g.gauge(Unpacked::new(plan.unwrap()), role),
            "oop" => g.gauge(OutOfPlan::new(plan.unwrap()), role),
            "reg" => g.gauge(regions(), role),
            "loop" => g.gauge(broken_loops(), role),
            "hot" => g.gauge(Hotspots::new(maze, way), role),
            "off" => g.gauge(boxes_off(target, n), role),
            "home" => g.gauge(boxes_off(maze.floor - origin, n), role),
            "stuck" => g.gauge(stuck_boxes(way, target, n), role),
            "stuckall" => g.gauge(stuck_boxes(way, Bits::EMPTY, n), role),
            "closed" => g.gauge(closed_floor(maze.floor.len()), role),
            "dist" => g.gauge(MatchingDistance::to(maze, way, target), role),
            "flee" => g.gauge(MatchingDistance::fleeing(maze, way), role),
            "far" => g.gauge(Remoteness::from(maze, target).inverted(), role),
            "near" => g.gauge(Remoteness::from(maze, target), role),
            "away" => g.gauge(Remoteness::from(maze, origin).inverted(), role),
            "X" => g.advisor(Explorer::new(way)),
            "O" => g.advisor(Opener::new(plan.unwrap())),
            "E" => g.advisor(Evacuator::new(plan.unwrap())),
            "I" => {
                g.greedy = false;
                g.improver = true;
                g
            }
            other => panic!("{other}"),
        };
    }
    g
}

impl<const N: usize> Strategy<N> for Search<N> {
    fn step(&mut self, world: &mut World<N>) -> Result<(), Finish> {
        self.step(world)
    }
    fn bytes(&self) -> usize {
        self.bytes()
    }
    fn describe(&self, world: &World<N>) -> String {
        self.describe(world)
    }
}

struct Packing<const N: usize> {
    way: Way,
    spec: String,
    planner: Planner<N>,
    search: Option<Search<N>>,
    planned: u64,
    searched: u64,
    left: usize,
    planning: bool,
    next_review: u64,
    info: String,
}

impl<const N: usize> Strategy<N> for Packing<N> {
    fn step(&mut self, world: &mut World<N>) -> Result<(), Finish> {
        let w = world.work;
        if self.planning && (self.search.is_none() || self.planned * 3 < self.searched) {
            self.planning = self.planner.step(world);
            self.planned += world.work - w;
            if !self.planning || self.planned > self.next_review {
                self.next_review = self.planned * 3;
                if self.planner.left() < self.left {
                    self.left = self.planner.left();
                    let plan = Rc::new(self.planner.plan(world));
                    self.info = format!(
                        "plan left {} steps {} work {}\n",
                        self.left,
                        plan.steps(),
                        self.planned
                    );
                    if tune!("V", 0) > 1 {
                        self.info += &super::draw_plan(world.maze, &plan.stages);
                    }
                    self.search = Some(Search::new(
                        self.way,
                        guide(
                            world.maze,
                            self.way,
                            &self.spec,
                            world.maze.targets(self.way),
                            Some(&plan),
                        ),
                    ));
                }
            }
        } else if let Some(search) = &mut self.search {
            search.step(world)?;
            self.searched += world.work - w;
        }
        Ok(())
    }
    fn bytes(&self) -> usize {
        self.planner.bytes() + self.search.as_ref().map_or(0, Search::bytes)
    }
    fn describe(&self, world: &World<N>) -> String {
        self.info.clone()
            + &self
                .search
                .as_ref()
                .map_or(String::new(), |s| s.describe(world))
    }
}

struct Meeting<const N: usize> {
    way: Way,
    spec: String,
    scout: Search<N>,
    search: Option<Search<N>>,
    target: Bits<N>,
    scouted: u64,
    searched: u64,
    next_review: u64,
}

impl<const N: usize> Strategy<N> for Meeting<N> {
    fn step(&mut self, world: &mut World<N>) -> Result<(), Finish> {
        let w = world.work;
        if self.search.is_none() || self.scouted * (tune!("SR", 2) as u64) < self.searched {
            self.scout.step(world)?;
            self.scouted += world.work - w;
            if self.scouted > self.next_review {
                self.next_review = self.scouted * 3;
                if let Some(best) = self.scout.best(world)
                    && best.boxes != self.target
                {
                    self.target = best.boxes;
                    self.search = Some(Search::new(
                        self.way,
                        guide(world.maze, self.way, &self.spec, self.target, None),
                    ));
                }
            }
        } else if let Some(search) = &mut self.search {
            search.step(world)?;
            self.searched += world.work - w;
        }
        Ok(())
    }
    fn bytes(&self) -> usize {
        self.scout.bytes() + self.search.as_ref().map_or(0, Search::bytes)
    }
    fn describe(&self, world: &World<N>) -> String {
        self.scout.describe(world)
            + &self
                .search
                .as_ref()
                .map_or(String::new(), |s| s.describe(world))
    }
}

pub fn build<const N: usize>(world: &mut World<N>, spec: &str) -> Box<dyn Strategy<N>> {
    let parts: Vec<&str> = spec.split(':').collect();
    let way = if parts[0].starts_with('f') {
        Way::Push
    } else {
        Way::Pull
    };
    let maze = world.maze;
    match &parts[0][1..] {
        "" => Box::new(Search::new(
            way,
            guide(maze, way, parts[1], maze.targets(way), None),
        )),
        "p" => {
            let exit = match &parts[1][..1] {
                "s" => Exit::Sink,
                "m" => Exit::Majority,
                _ => Exit::Any,
            };
            let planner = Planner::new(
                world,
                way,
                exit,
                parts[1][1..2].parse().unwrap(),
                parts[1][2..].parse().unwrap_or(0),
            );
            Box::new(Packing {
                way,
                spec: parts[2].into(),
                planner,
                search: None,
                planned: 0,
                searched: 0,
                left: usize::MAX,
                planning: true,
                next_review: 50_000,
                info: String::new(),
            })
        }
        _ => Box::new(Meeting {
            way,
            spec: parts[2].into(),
            scout: Search::new(
                way.reversed(),
                guide(
                    maze,
                    way.reversed(),
                    parts[1],
                    maze.targets(way.reversed()),
                    None,
                ),
            ),
            search: None,
            target: Bits::EMPTY,
            scouted: 0,
            searched: 0,
            next_review: 30_000,
        }),
    }
}
