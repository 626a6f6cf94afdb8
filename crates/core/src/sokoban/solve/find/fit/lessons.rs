//! The choices that a solution makes, as the policy sees them.

use std::rc::Rc;

use super::Record;
use super::trail::Trail;
use crate::random::Random;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::lanes::Way;
use crate::sokoban::board::maze::Maze;
use crate::sokoban::board::sizes::on_bitboards;
use crate::sokoban::solve::find::features::{Feature, MatchingDistance};
use crate::sokoban::solve::find::moves::{Generator, Move};
use crate::sokoban::solve::find::patterns::Patterns;
use crate::sokoban::solve::find::plan::Plan;
use crate::sokoban::solve::find::policy::{Aim, CUES, Describer, Situation};
use crate::sokoban::solve::find::words;

/// About the most lessons from one trail and aim, so that no long solution outweighs the others.
const MOST_LESSONS: usize = 100;
/// The most moves of a lesson beside the right one.
const MOST_WRONG: usize = 40;
/// A longer trail takes too long to shorten.
const MOST_HOPS: usize = 1000;

pub type Cues = [u8; CUES];

/// Some moves of one position. The first is the one that the solution makes.
pub struct Lesson {
    pub moves: Vec<Cues>,
    /// How many of the position's moves each of the others stands for.
    pub weight: f32,
}

/// The lessons of a level's solutions, by way.
pub fn of(record: &Record) -> [Vec<Lesson>; 2] {
    fn on_board<const N: usize>(record: &Record) -> [Vec<Lesson>; 2] {
        let maze = Maze::<N>::new(&record.puzzle);
        let mut random = Random::new([maze.starts.digest(0), 0, 0, 0]);
        let mut lessons = [Vec::new(), Vec::new()];
        for solution in &record.solutions {
            let mut whole = Trail::new(&maze, &record.puzzle, solution);
            if whole.hops.len() > MOST_HOPS {
                continue;
            }
            whole.shorten(&maze);
            let hops = whole.hops.len();
            for (way, lessons) in Way::BOTH.into_iter().zip(&mut lessons) {
                // An aimed search mostly heads for the middle of a solution.
                let short = hops - random.below(hops / 2 + 1);
                let part = whole.part(way, random.choose(&[short, short, hops]));
                let aim = Aim::Squares(part.positions[part.hops.len()].boxes);
                lessons.extend(along(&maze, way, &part, aim, &mut random));
                let part = whole.part(way, hops);
                let aim = Aim::Plan(Rc::new(plan(&maze, way, &part)));
                lessons.extend(along(&maze, way, &part, aim, &mut random));
            }
        }
        lessons
    }

    on_bitboards!(find, words(&record.puzzle), |N| on_board::<N>(record)).unwrap_or_default()
}

/// The plan that fills the targets in the order in which `trail` fills them for good.
fn plan<const N: usize>(maze: &Maze<N>, way: Way, trail: &Trail<N>) -> Plan<N> {
    let mut order: Vec<_> = maze.targets(way).iter().collect();
    order.sort_by_key(|&target| trail.hops.iter().rposition(|hop| hop.to == target));
    let stages = (0..=order.len()).map(|filled| Bits::from_iter(order[..filled].iter().copied()));
    Plan::new(maze, way, stages.collect(), &mut 0)
}

fn along<const N: usize>(
    maze: &Maze<N>,
    way: Way,
    trail: &Trail<N>,
    aim: Aim<N>,
    random: &mut Random,
) -> Vec<Lesson> {
    let mut distance = match aim {
        Aim::Squares(squares) => Some(MatchingDistance::to(maze, way, squares)),
        Aim::Plan(_) => None,
    };
    let (mut describer, mut generator) = (Describer::new(maze, way, aim), Generator::new());
    let step = |index: usize| {
        let shift = Move {
            from: trail.hops[index].from as u16,
            to: trail.hops[index].to as u16,
            player: trail.positions[index + 1].player,
        };
        (trail.positions[index], shift)
    };
    let lesson = |index: usize| {
        if random.below(trail.hops.len()) >= MOST_LESSONS {
            return None;
        }
        let (position, shift) = step(index);
        let scene = generator.survey(maze, &position);
        generator.generate(maze, way, &scene, scene.boxes, &Patterns::new());
        let children = &generator.children;
        let right = children.iter().position(|child| child.shift == shift)?;
        let (mut values, mut moves) = (Vec::new(), Vec::new());
        let own = (distance.as_mut()).map(|it| it.measure(maze, &scene, children, &mut values));
        let situation = Situation {
            scene: &scene,
            history: std::array::from_fn(|back| index.checked_sub(back + 1).map(step)),
            children,
            distances: own.map(|own| (own, &values[..])),
        };
        let note = |cues: &mut Cues, cue: usize, value| cues[cue] = value;
        describer.describe(maze, &situation, note, |cues| moves.push(cues));
        moves.swap(0, right);
        while moves.len() > 1 + MOST_WRONG {
            moves.swap_remove(1 + random.below(moves.len() - 1));
        }
        moves.shrink_to_fit();
        let weight = (children.len() - 1) as f32 / (moves.len() - 1) as f32;
        (moves.len() > 1).then_some(Lesson { moves, weight })
    };
    (0..trail.hops.len()).filter_map(lesson).collect()
}
