//! Making one level that meets the order.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::anneal::{Annealer, MOST_EXACT_BOXES, Plan};
use super::finish::shortest;
use super::frame::Frame;
use super::job::Job;
use super::score::Scored;
use super::{Error, Generated};
use crate::random::Random;
use crate::sokoban::Metric;
use crate::sokoban::board::sizes::on_bitboards;
use crate::sokoban::grade::grade;
use crate::{Budget, Limit};

/// The search gives up after this many designs from nothing, or after this many that were too easy.
const ATTEMPTS: usize = 80;
const SHORTFALLS: usize = 12;
/// The most times that one design is graded and fitted to another number of pushes.
const REFITS: usize = 8;
/// The work doubles after each shortfall, up to this or to what the effort asks for.
const MOST_RAISED_WORK: u64 = 8_000_000;
/// Less work than this seldom gives a sound level.
const LEAST_WORK: u64 = 500;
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
/// What a rising set spans unless it is told.
const USUAL_RISE: RangeInclusive<f64> = 0.0..=80.0;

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
    /// How many levels were graded.
    graded: u32,
    /// The extremes among the sound levels so far.
    pushes_seen: Option<RangeInclusive<usize>>,
    moves_seen: Option<RangeInclusive<usize>>,
    difficulty_seen: Option<RangeInclusive<f64>>,
}

/// Level `number`, or the one that takes its place after `repeats` repeats.
pub(super) fn make(job: &Arc<Job>, number: u64, repeats: u64) -> Result<Generated, Error> {
    let options = &job.order.options;
    let mut random = Random::new([options.seed, number, repeats, 0]);
    let range = (options.difficulty.clone()).or(options.rising.then_some(USUAL_RISE));
    let aim = range.map(|range| {
        let share = match options.count.filter(|_| options.rising) {
            Some(count) => (number as f64 - 0.5) / count as f64,
            None => (random.below(900) + 50) as f64 / 1000.0,
        };
        range.start() + share * (range.end() - range.start())
    });
    let mut steering = Steering {
        job,
        number,
        repeats,
        aim,
        moves: None,
        graded: 0,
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
            Err(Miss::TooEasy) if shortfalls + 1 == SHORTFALLS => break,
            Err(Miss::TooEasy) => shortfalls += 1,
            Err(Miss::TooHard | Miss::Flawed) => excesses += 1,
        }
    }
    Err(Error::Unmet {
        pushes: steering.pushes_seen,
        moves: steering.moves_seen,
        difficulty: steering.difficulty_seen,
    })
}

impl Steering<'_> {
    /// The settings of the next attempt, after `shortfalls` that were too easy and `excesses` that
    /// missed otherwise.
    fn plan(&self, shortfalls: usize, excesses: usize, random: &mut Random) -> Plan {
        let order = &self.job.order;
        let ordered = order.options.pushes.as_ref();
        let pushes = match (self.aim, self.moves, ordered) {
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
            (Some(aim), _) => usual_boxes(aim).min(most),
            (None, Some(&(_, boxes @ 1..))) => boxes,
            (None, _) => USUAL_BOXES.min(most),
        };
        let raised = (usual + shortfalls / 3).min(most.max(usual));
        // Boxes need about two pushes each to meet.
        raised.saturating_sub(excesses / 6).min(pushes / 2).max(1)
    }

    fn frame(&self, plan: Plan, shortfalls: usize, random: &mut Random) -> Frame {
        let order = &self.job.order;
        if let Some((frame, _)) = order.room(self.number) {
            return frame.clone();
        }
        // Tight rooms make the best levels, and one word is the fastest to search.
        let bits = match plan.boxes {
            ..=5 => 64,
            6..=8 => 128,
            boxes => 21 * boxes,
        };
        let bits = bits * (1 + shortfalls / 3 * (1 + shortfalls / 6));
        Frame::within(order.options.width, order.options.height, bits, random)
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
            miss = match self.check(&mut level)? {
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
                proof: None,
            }
        };
        let starts = annealer.starts(best, least, if is_loose { RANDOM_STARTS } else { 0 });
        Ok(starts.map(level).find(Generated::is_sound))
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
        let mut level = shortened.filter(Generated::is_sound);
        if let Some(level) = level.as_mut().filter(|_| !frame.fixed) {
            level.trim(!self.job.order.is_loose());
        }
        Ok(level)
    }

    /// How `level` fails the pushes and the moves that were ordered.
    fn check_length(&mut self, level: &Generated) -> Result<Option<Miss>, Limit> {
        let options = &self.job.order.options;
        let (mut least, mut pushes) = (level.least_pushes(), level.solution.pushes());
        widen(&mut self.pushes_seen, pushes);
        if let Some(range) = &options.moves {
            widen(&mut self.moves_seen, level.solution.moves());
            if level.solution.moves() < *range.start() {
                return Ok(Some(Miss::TooEasy));
            }
        }
        let Some(range) = &options.pushes else {
            return Ok(None);
        };
        // The fewest moves may take more than the fewest pushes.
        if options.moves.is_some() {
            let solve = |budget: Budget| {
                shortest(&level.puzzle, Metric::Pushes, &budget.nodes(PROOF_NODES))
            };
            let Some(solution) = self.job.within_budget(solve)? else {
                return Ok(Some(Miss::Flawed));
            };
            (least, pushes) = (solution.pushes(), solution.pushes());
        }
        Ok(if pushes < *range.start() {
            Some(Miss::TooEasy)
        } else if pushes > *range.end() {
            Some(Miss::TooHard)
        } else {
            (least < *range.start()).then_some(Miss::Flawed)
        })
    }

    /// How `level` fails the order. It is graded if that is needed.
    fn check(&mut self, level: &mut Generated) -> Result<Option<Miss>, Limit> {
        if let Some(miss) = self.check_length(level)? {
            return Ok(Some(miss));
        }
        let options = &self.job.order.options;
        let Some(aim) = self.aim else {
            return Ok(None);
        };
        let graded = self
            .job
            .within_budget(|budget| grade(&level.puzzle, &budget))?;
        let difficulty = graded.expect("the level has a solution").difficulty;
        level.difficulty = Some(difficulty);
        widen(&mut self.difficulty_seen, difficulty);
        self.graded += 1;

        let ordered = options.difficulty.clone().unwrap_or(0.0..=100.0);
        // A rising set is sorted in the end, so a level may stray from its aim rather than fail.
        let leeway = f64::from(self.graded.pow(2)) / 4.0 + 2.0 + self.repeats as f64;
        let strays = options.rising && (difficulty - aim).abs() > leeway;
        let miss = if difficulty < aim {
            Miss::TooEasy
        } else {
            Miss::TooHard
        };
        Ok((strays || !ordered.contains(&difficulty)).then_some(miss))
    }
}

/// About the pushes of our levels of `difficulty`.
fn usual_pushes(difficulty: f64) -> usize {
    (1.5 + difficulty / 6.0 + difficulty * difficulty / 200.0) as usize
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

fn widen<T: Copy + PartialOrd>(range: &mut Option<RangeInclusive<T>>, value: T) {
    let (least, most) = range
        .take()
        .map_or((value, value), RangeInclusive::into_inner);
    *range =
        Some(if value < least { value } else { least }..=if value > most { value } else { most });
}
