//! Making one level that meets the order.

mod check;

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::anneal::{Annealer, MOST_EXACT_BOXES, Plan};
use super::course::{Brief, Role};
use super::frame::Frame;
use super::job::Job;
use super::score::{Scored, Taste};
use super::{Error, Generated};
use crate::Limit;
use crate::random::Random;
use crate::sokoban::board::sizes::on_bitboards;
use crate::sokoban::grade::{Idea, Ideas};

/// The search gives up after this many designs from nothing, or after this many that were too easy.
const ATTEMPTS: usize = 80;
const SHORTFALLS: usize = 12;
/// The most times that one design is graded and fitted to another number of pushes.
const REFITS: usize = 8;
/// The work doubles after each shortfall, up to this or to what the effort asks for.
const MOST_RAISED_WORK: u64 = 8_000_000;
/// Less work than this seldom gives a sound level.
const LEAST_WORK: u64 = 500;
const LEAST_NEAT_WORK: u64 = 60_000;
const LEAST_BEAM_WORK: u64 = 200_000;
/// The nodes for shortening a solution follow the work, within these.
const SHORTENING_NODES: (u64, u64) = (100_000, 2_000_000);
/// The nodes for proving a level's fewest moves, or its fewest pushes beside them.
const PROOF_NODES: u64 = 2_000_000;
/// The random starts that a loose level is tried with, before it takes the best.
const RANDOM_STARTS: usize = 8;
/// The changes by which a loose level drifts from the best design. On a board of few squares, more
/// are needed to keep two seeds apart, and they cost less.
const DRIFT: usize = 3;
const SMALL_BOARD_DRIFT: usize = 20;
const SMALL_BOARD: usize = 40;

/// No search aims higher, whatever the order.
const MOST_PUSHES: usize = 100_000;

const USUAL_BOXES: usize = 4;

/// After so many designs that were too easy, the level nearest to the brief is taken.
const SHORTFALLS_OF_BRIEF: usize = 6;

/// How a level fails the order.
#[derive(Clone, Copy, PartialEq)]
enum Miss {
    TooEasy,
    TooHard,
    /// It is no sound level, or has no proof that it meets the order.
    Flawed,
}

/// The search for one level.
struct Steering<'a> {
    job: &'a Arc<Job>,
    number: u64,
    /// How many of this number's levels were repeats.
    repeats: u64,
    /// The difficulty to aim at, if any.
    aim: Option<f64>,
    /// The fewest moves to aim at, if any.
    moves: Option<usize>,
    brief: Option<Brief>,
    /// How many levels met the order, and the one of them with the least fault by the brief.
    candidates: u32,
    nearest: Option<(f64, Generated)>,
    /// The fewest of the ordered ideas that a level lacked.
    lacking: Option<Ideas>,
    /// The extremes among the sound levels so far.
    pushes_seen: Option<RangeInclusive<usize>>,
    moves_seen: Option<RangeInclusive<usize>>,
    difficulty_seen: Option<RangeInclusive<f64>>,
}

/// Level `number`, or the one that takes its place after `repeats` repeats. Each `draw` gives another.
pub(super) fn make(
    job: &Arc<Job>,
    number: u64,
    repeats: u64,
    draw: u64,
) -> Result<Generated, Error> {
    let options = &job.order.options;
    let mut random = Random::new([options.seed, number, repeats, draw]);
    let mut brief = job.order.brief(number);
    // There are few very easy levels, so one that keeps repeating makes way for a harder one.
    if let Some(brief) = brief.as_mut().filter(|it| it.role == Role::Practice) {
        let most = options.difficulty.as_ref().map_or(100.0, |it| *it.end());
        let aim = (brief.aim() + (repeats / 2) as f64).min(most);
        brief.difficulty = aim..=aim;
    }
    let aim = brief.as_ref().map(Brief::aim).or_else(|| {
        let range = options.difficulty.as_ref()?;
        let share = (random.below(900) + 50) as f64 / 1000.0;
        Some(range.start() + share * (range.end() - range.start()))
    });
    let mut steering = Steering {
        job,
        number,
        repeats,
        aim,
        moves: None,
        brief,
        candidates: 0,
        nearest: None,
        lacking: None,
        pushes_seen: None,
        moves_seen: None,
        difficulty_seen: None,
    };

    let (mut shortfalls, mut excesses) = (0, 0);
    for _ in 0..ATTEMPTS {
        steering.moves = (options.moves.as_ref()).map(|range| steering.draw(range, &mut random));
        let plan = steering.plan(shortfalls, excesses, &mut random);
        let frame = steering.frame(plan, shortfalls, &mut random);
        let attempt = on_bitboards!(generate, Some(frame.words()), |N| {
            steering.attempt::<N>(&frame, plan, &mut random)
        });
        match attempt.expect("a frame fits the largest bitboards")? {
            Ok(level) => return Ok(level),
            Err(Miss::TooEasy) if shortfalls + 1 >= steering.most_shortfalls() => break,
            Err(Miss::TooEasy) => shortfalls += 1,
            Err(Miss::TooHard | Miss::Flawed) => excesses += 1,
        }
    }
    let nearest = steering.nearest.map(|(_, level)| level);
    nearest.ok_or(Error::Unmet {
        pushes: steering.pushes_seen,
        moves: steering.moves_seen,
        difficulty: steering.difficulty_seen,
        lacking: steering.lacking.unwrap_or_default(),
    })
}

impl Steering<'_> {
    fn most_shortfalls(&self) -> usize {
        match (&self.brief, &self.nearest) {
            (Some(brief), Some(_)) if brief.role == Role::Practice && brief.aim() > 50.0 => {
                SHORTFALLS_OF_BRIEF
            }
            _ => SHORTFALLS,
        }
    }

    fn taste(&self) -> Taste {
        let (order, brief) = (&self.job.order, self.brief.as_ref());
        let (wanted, avoided) = brief.map(|it| (it.wanted, it.avoided)).unwrap_or_default();
        Taste {
            is_neat: order.is_neat(),
            crowding: self.aim.map_or(1, crowding),
            wanted: wanted.iter().chain(order.options.needs.iter()).collect(),
            // Where ideas are ordered, those that they bring with them cannot be helped.
            avoided: match brief.is_some_and(|it| it.wanted == order.options.needs)
                || order.options.needs.is_empty()
            {
                true => avoided,
                false => Ideas::NONE,
            },
        }
    }

    /// The settings of the next attempt, after `shortfalls` that were too easy and `excesses` that
    /// missed otherwise.
    fn plan(&self, shortfalls: usize, excesses: usize, random: &mut Random) -> Plan {
        let order = &self.job.order;
        let ordered = order.options.pushes.as_ref();
        let pushes = match (self.aim, self.moves, ordered) {
            (Some(aim), ..) if order.is_neat() => {
                let usual = usual_neat_pushes(aim);
                self.allowed(usual + (1 + usual / 16) * shortfalls + random.below(3))
            }
            (Some(aim), ..) => self.allowed(usual_pushes(aim) + 3 * shortfalls),
            (_, Some(moves), _) => self.allowed(usual_pushes_within(moves) + shortfalls),
            (.., Some(range)) => self.draw(range, random),
            // The deepest levels of a small board are soon used up.
            _ if self.repeats > 3 => 1 + random.below(10 * self.boxes(usize::MAX, 0, 0)),
            _ => usize::MAX,
        };
        let boxes = self.boxes(pushes, shortfalls, excesses);
        let pushes = pushes.max(boxes);

        // A short level needs little work, and less of it gives more variety.
        let needed = (pushes.min(1000) as u64).pow(3) * 40;
        let taste = self.taste();
        let needed = match taste.is_neat || !taste.wanted.is_empty() {
            true => needed.max(LEAST_NEAT_WORK),
            false => needed,
        };
        let work = order.work.min(needed) >> (self.repeats + excesses as u64 / 8).min(8);
        let least = if boxes > MOST_EXACT_BOXES {
            LEAST_BEAM_WORK
        } else {
            LEAST_WORK
        };
        Plan {
            boxes,
            work: (work.max(least) << shortfalls).min(MOST_RAISED_WORK.max(order.work)),
            pushes,
            taste,
        }
    }

    /// A number of pushes or moves to aim at, out of `range`.
    fn draw(&self, range: &RangeInclusive<usize>, random: &mut Random) -> usize {
        let boxes = self.job.order.options.boxes.unwrap_or(1);
        let least = boxes.max(*range.start()).min(MOST_PUSHES);
        least + random.below((range.end() - least).min(least + 100) + 1)
    }

    fn boxes(&self, pushes: usize, shortfalls: usize, excesses: usize) -> usize {
        let order = &self.job.order;
        let room = order.room(self.number);
        if let Some(boxes) = order.options.boxes {
            return boxes;
        }
        let squares = room.map_or(order.inner_squares(), |(frame, _)| frame.size());
        let most = (squares / 6).clamp(1, MOST_EXACT_BOXES);
        let usual = match (self.aim, room) {
            _ if let Some(brief) = &self.brief => brief.boxes.min(most),
            (Some(aim), _) => usual_boxes(aim).min(most),
            (None, Some(&(_, boxes @ 1..))) => boxes,
            (None, _) => USUAL_BOXES.min(most),
        };
        let raised = (usual + shortfalls / 3).min(most.max(usual));
        let least = self.taste().wanted.iter().map(Idea::least_boxes).max();
        // Boxes need about two pushes each to meet.
        (raised.saturating_sub(excesses / 6).min(pushes / 2)).max(least.unwrap_or(1))
    }

    fn frame(&self, plan: Plan, shortfalls: usize, random: &mut Random) -> Frame {
        let order = &self.job.order;
        if let Some((frame, _)) = order.room(self.number) {
            return frame.clone();
        }
        // Tight rooms make the best levels, and one word is the fastest to search.
        let bits = match plan.boxes {
            ..=5 => 64,
            6..=8 if order.is_neat() => 64,
            6..=8 => 128,
            boxes => 21 * boxes,
        };
        let bits = bits * (1 + shortfalls / 3 * (1 + shortfalls / 6));
        let options = &order.options;
        // A brief gives up its symmetry before its difficulty.
        let brief = self.brief.as_ref().filter(|_| shortfalls < 4);
        let symmetry = options.symmetry.or(brief.map(|brief| brief.symmetry));
        let symmetry = symmetry.and_then(|symmetry| symmetry.draw(random));
        Frame::within((options.width, options.height), bits, symmetry, random)
    }

    /// The number nearest to `pushes` that the order allows.
    fn allowed(&self, pushes: usize) -> usize {
        let ordered = self.job.order.options.pushes.as_ref();
        ordered.map_or(pushes.max(1), |range| {
            pushes
                .clamp(*range.start(), *range.end())
                .clamp(1, MOST_PUSHES)
        })
    }

    /// Builds a design, and changes its depth until its level has the difficulty or the moves that
    /// are wanted.
    fn attempt<const N: usize>(
        &mut self,
        frame: &Frame,
        plan: Plan,
        random: &mut Random,
    ) -> Result<Result<Generated, Miss>, Limit> {
        let spend = |work| self.job.spend(work);
        let mut annealer = Annealer::<N>::new(frame.area(), plan, random, &spend);
        let mut found = annealer.build()?;
        let mut miss = Miss::Flawed;
        for _ in 0..REFITS {
            let Some(scored) = found else { break };
            let Some(mut level) = self.finish(frame, &mut annealer, scored)? else {
                break;
            };
            let verdict = self.check(&mut level)?;
            if let Some((_, nearest)) = self.nearest.take_if(|_| verdict.is_none()) {
                return Ok(Ok(nearest));
            }
            miss = match verdict {
                Some(Miss::Flawed) if self.job.order.is_neat() => return Ok(Err(Miss::Flawed)),
                Some(miss) => miss,
                None => return Ok(Ok(level)),
            };
            let step = match (self.aim.zip(level.difficulty), self.moves) {
                (Some((aim, difficulty)), _) => {
                    1 + ((aim - difficulty).abs() * scored.pushes as f64 / 50.0) as usize
                }
                (_, Some(moves)) => 1 + moves.abs_diff(level.solution.moves()) / 3,
                _ => break,
            };
            let pushes = self.allowed(match miss {
                Miss::TooEasy => scored.pushes + step,
                _ => scored.pushes.saturating_sub(step),
            });
            let is_at_its_deepest = miss == Miss::TooEasy && scored.pushes < annealer.plan.pushes;
            if is_at_its_deepest || pushes == scored.pushes {
                break;
            }
            annealer.plan.pushes = pushes;
            found = annealer.refit(scored.design)?;
        }
        Ok(Err(miss))
    }

    /// A sound level of `scored`'s design, or of one near it if levels are to be loose.
    fn start<const N: usize>(
        &self,
        frame: &Frame,
        annealer: &mut Annealer<N>,
        scored: Scored<N>,
    ) -> Result<Option<Generated>, Limit> {
        let is_loose = self.job.order.is_loose();
        // With no length ordered, a level may be a tenth short of the deepest that was found.
        let slack = if is_loose && annealer.plan.pushes == usize::MAX {
            scored.pushes / 10
        } else {
            0
        };
        let least = scored.pushes - slack;
        let changes = match is_loose {
            true if frame.size() <= SMALL_BOARD => SMALL_BOARD_DRIFT,
            true => DRIFT,
            false => 0,
        };
        let best = annealer.drift(scored, least, changes)?;
        let (optimal, mut random) = (
            annealer.is_exact(best.design),
            Random::new([annealer.random.seed(), 0, 0, 0]),
        );
        let level = |(scored, pushes): (_, Vec<_>)| {
            let (puzzle, solution) = frame.level(&scored, &pushes, !is_loose, &mut random);
            Generated {
                number: self.number,
                puzzle,
                solution,
                optimal,
                difficulty: None,
                needs: Ideas::NONE,
                teaches: Ideas::NONE,
                proof: None,
            }
        };
        let most_on_goals = annealer.plan.most_on_goals();
        let starts = annealer.starts(best, least, if is_loose { RANDOM_STARTS } else { 0 });
        Ok(starts.map(level).find(|it| it.is_sound(most_on_goals)))
    }

    /// The level of `scored`, if it is sound.
    fn finish<const N: usize>(
        &self,
        frame: &Frame,
        annealer: &mut Annealer<N>,
        scored: Scored<N>,
    ) -> Result<Option<Generated>, Limit> {
        // Shortening is the dearer step, and mends no flaw.
        let Some(mut level) = self.start(frame, annealer, scored)? else {
            return Ok(None);
        };
        let nodes = (annealer.plan.work).clamp(SHORTENING_NODES.0, SHORTENING_NODES.1);
        let shortened = self.job.within_budget(|budget| match self.moves {
            Some(moves) => level.within_moves(moves, &budget.nodes(PROOF_NODES)),
            None => {
                level.shorten(&budget.nodes(nodes));
                Some(level)
            }
        })?;
        let mut level = shortened.filter(|it| it.is_sound(annealer.plan.most_on_goals()));
        if let Some(level) = level.as_mut().filter(|_| !frame.fixed) {
            level.trim(!self.job.order.is_loose() && !self.job.order.is_neat());
        }
        Ok(level)
    }
}

/// About the pushes of our levels of `difficulty`.
fn usual_pushes(difficulty: f64) -> usize {
    (1.5 + difficulty / 6.0 + difficulty * difficulty / 200.0) as usize
}

/// The same where looks count. The hardest levels then need more.
fn usual_neat_pushes(difficulty: f64) -> usize {
    let beyond = (difficulty - 62.0).max(0.0);
    usual_pushes(difficulty) + (beyond * beyond / 10.0) as usize
}

/// How many times the crowding counts. The upper half of the scale is climbed mostly by that, which
/// takes fewer moves, and a third of the time.
fn crowding(difficulty: f64) -> i64 {
    1 + (1.5 * (difficulty - 50.0).max(0.0)) as i64
}

/// A little over the pushes of our levels of so many `moves`, as a solution can be cut but not
/// drawn out.
fn usual_pushes_within(moves: usize) -> usize {
    (2 * moves).div_ceil(5)
}

fn usual_boxes(difficulty: f64) -> usize {
    1 + [10.0, 30.0, 55.0, 85.0]
        .iter()
        .filter(|&&step| difficulty >= step)
        .count()
}
