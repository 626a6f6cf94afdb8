//! The search for any solution.

mod advisors;
mod deadlock;
mod engine;
mod frontier;
mod gauges;
mod guide;
mod moves;
mod plan;
mod planner;
mod store;
mod strategies;
mod world;

use self::moves::Position;
use self::world::{Finish, World};
use super::bits::Bits;
use super::lanes::Way;
use super::maze::{Layout, Maze};
use super::{Puzzle, Solution};
use crate::Limit;
use crate::meter::Meter;

macro_rules! tune {
    ($name:literal, $default:expr) => {{
        static V: std::sync::LazyLock<usize> = std::sync::LazyLock::new(|| {
            std::env::var($name)
                .ok()
                .and_then(|v| v.parse().ok())
                .unwrap_or($default)
        });
        *V
    }};
}
use tune;

fn draw_with<const N: usize>(maze: &Maze<N>, f: impl Fn(usize) -> String) -> String {
    let stride = maze.grid.step(0, crate::Direction::Down);
    let mut s = String::new();
    for sq in 0..=maze.floor.iter().last().unwrap() / stride * stride + stride - 1 {
        s += &f(sq);
        if sq % stride == stride - 1 {
            s.push('\n')
        }
    }
    s
}
fn draw<const N: usize>(maze: &Maze<N>, p: &Position<N>) -> String {
    draw_with(maze, |s| {
        match (
            maze.floor.contains(s),
            p.boxes.contains(s),
            maze.goals.contains(s),
            p.player as usize == s,
        ) {
            (false, ..) => "#",
            (_, true, true, _) => "*",
            (_, true, ..) => "$",
            (_, _, true, true) => "+",
            (_, _, true, _) => ".",
            (.., true) => "@",
            _ => " ",
        }
        .into()
    })
}
fn draw_plan<const N: usize>(maze: &Maze<N>, stages: &[Bits<N>]) -> String {
    draw_with(maze, |s| {
        if !maze.floor.contains(s) {
            "###".into()
        } else {
            (1..stages.len())
                .rfind(|&k| (stages[k] - stages[k - 1]).contains(s))
                .map_or("   ".into(), |k| {
                    format!("{k:2}{}", if maze.goals.contains(s) { ' ' } else { 'p' })
                })
        }
    })
}

/// Some solution, or `None` if it is proved that there is none.
pub(super) fn find(puzzle: &Puzzle, meter: &Meter) -> Result<Option<Solution>, Limit> {
    if puzzle.is_solved() {
        return Ok(Solution::from_pushes(puzzle, &[]));
    }
    let layout = Layout::of(puzzle);
    let finish = match layout.words() {
        Some(..=8) => run::<8>(&Maze::new(puzzle, layout), meter),
        _ => return Err(Limit::Memory),
    }?;
    Ok(match finish {
        Finish::Solved(pushes) => Some(Solution::from_pushes(puzzle, &pushes).expect("legal")),
        Finish::Unsolvable => None,
    })
}

fn run<const N: usize>(maze: &Maze<N>, meter: &Meter) -> Result<Finish, Limit> {
    let mut world = World::new(maze);
    let spec = std::env::var("S").unwrap_or("f:dist fp:s6:pack#!,reg#!,loop!,oop#!,hot!,far,X,O,E bm:reg#,loop#,flee,I:reg#,off#,dist fm:reg#,loop#,flee,I:reg#,off#,dist".into());
    let specs: Vec<&str> = spec.split(' ').collect();
    let mut all: Vec<_> = specs
        .iter()
        .map(|s| (0, strategies::build(&mut world, s)))
        .collect();
    let mut booked = 0;
    loop {
        let index = (0..all.len()).min_by_key(|&i| all[i].0).unwrap();
        let (spent, strategy) = &mut all[index];
        let start = world.work;
        let mut result = None;
        while world.work < start + 2000 && result.is_none() {
            world.work += 1;
            result = strategy.step(&mut world).err().map(Ok);
        }
        *spent += world.work - start;
        let result = result.or(meter.spend(world.work - booked).err().map(Err));
        booked = world.work;
        if let Some(result) = result {
            if tune!("W", 0) > 0 {
                eprint!("by {index} work {} ", world.work);
            }
            if tune!("V", 0) > 0 {
                for (_, s) in &all {
                    eprintln!("{}", s.describe(&world));
                }
                for d in &world.deadlocks {
                    eprintln!(
                        "patterns {} supply/corral/probe/probehits {:?}",
                        d.patterns().len(),
                        d.spent
                    );
                }
            }
            return result;
        }
    }
}

/// Whether quick tests prove that the position cannot be solved. `false` proves nothing.
pub fn is_dead(puzzle: &Puzzle) -> bool {
    let layout = Layout::of(puzzle);
    if puzzle.is_solved() || layout.words().is_none_or(|words| words > 8) {
        return false;
    }
    let maze = Maze::<8>::new(puzzle, layout);
    deadlock::Deadlocks::new(&maze, Way::Push)
        .examine_whole(&Position::roots(&maze, Way::Push)[0], &mut 0)
}
