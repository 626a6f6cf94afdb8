//! The search for a good design: simulated annealing, with the boxes added one at a time.
//!
//! A room that is deep for two boxes is mostly deep for three, and costs a fraction to search. So
//! most of the shaping is done before the last boxes arrive.

use rustc_hash::FxHashMap;

use super::design::{Area, Design};
use super::pulls::{Bounds, Pulls};
use super::score::{Scored, Taste, log2_sixteenths, score};
use crate::random::Random;
use crate::{Direction, Limit};

/// The work that is booked for a search on top of its positions, and for a change that needs none.
const SEARCH_WORK: u64 = 40;
const CHANGE_WORK: u64 = 4;
/// The work is reported in portions of at least this, since that reads the clock.
const REPORT_WORK: u64 = 20_000;
/// The designs that compete to be a stage's first, and the most tries to get them.
const ENTRANTS: usize = 6;
const ENTRANT_TRIES: usize = 60;
/// A drift that finds few changes to make ends after this work.
const MOST_DRIFT_WORK: u64 = 20_000;
/// The squares of the first room.
const FIRST_FLOOR: usize = 22;

/// With more boxes, a complete search is too slow, and a beam takes over.
pub(super) const MOST_EXACT_BOXES: usize = 8;

/// The settings of a search.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub boxes: usize,
    /// About the positions that a level of four boxes may cost.
    pub work: u64,
    /// The pushes to aim at; `usize::MAX` for as many as can be had.
    pub pushes: usize,
    pub taste: Taste,
}

impl Plan {
    pub fn most_on_goals(self) -> usize {
        self.taste.most_on_goals(self.boxes)
    }
}

pub(super) struct Annealer<'a, const N: usize> {
    area: Area<N>,
    pulls: Pulls<N>,
    pub plan: Plan,
    pub random: &'a mut Random,
    /// Books work, and says when to stop.
    spend: &'a dyn Fn(u64) -> Result<(), Limit>,
    work: u64,
    reported: u64,
}

impl<'a, const N: usize> Annealer<'a, N> {
    pub fn new(
        area: Area<N>,
        plan: Plan,
        random: &'a mut Random,
        spend: &'a dyn Fn(u64) -> Result<(), Limit>,
    ) -> Self {
        let pulls = Pulls::new(area.geometry);
        Self {
            area,
            pulls,
            plan,
            random,
            spend,
            work: 0,
            reported: 0,
        }
    }

    /// A design from nothing. `None` if the boxes found no room.
    pub fn build(&mut self) -> Result<Option<Scored<N>>, Limit> {
        let mut best = None;
        for boxes in self.plan.boxes.min(2)..=self.plan.boxes {
            let Some(first) = self.first_of_stage(best, boxes)? else {
                return Ok(None);
            };
            best = Some(self.anneal(first, self.stage_work(boxes))?);
        }
        Ok(best)
    }

    /// The best of some designs with `boxes`, which extend the last stage's if there was one.
    fn first_of_stage(
        &mut self,
        last: Option<Scored<N>>,
        boxes: usize,
    ) -> Result<Option<Scored<N>>, Limit> {
        let size = FIRST_FLOOR.min(self.area.squares.len() * 3 / 4);
        let wanted = ENTRANTS.min(2 + (self.plan.work >> 14) as usize);
        let mut entrants = Vec::new();
        for tries in 0..ENTRANT_TRIES {
            // If the first tries fail, there is too little floor, or too many goals lie together.
            let blocks = tries / ENTRANTS + boxes.saturating_sub(4).min(1 + tries % 3);
            let base = last
                .map(|last| last.design)
                .or_else(|| self.area.design(size, self.random));
            let design = base.and_then(|base| match boxes {
                1 => Some(base),
                _ => self
                    .area
                    .extended(base, blocks, tries < ENTRANTS, self.random),
            });
            entrants.extend(design.and_then(|design| self.judge(design, None)));
            self.report(REPORT_WORK)?;
            // With a few boxes, annealing soon frees one that is stuck.
            let will_do = |scored: &Scored<N>| boxes <= 4 || !scored.has_idle_box;
            if entrants.len() >= wanted && entrants.iter().any(will_do) {
                break;
            }
        }
        Ok(entrants.into_iter().max_by_key(|scored| scored.score))
    }

    /// Fits `design` to the plan as it is now, with a part of the work that built it.
    pub fn refit(&mut self, design: Design<N>) -> Result<Option<Scored<N>>, Limit> {
        let first = self.judge(design, None);
        let work = self.stage_work(self.plan.boxes) / 4;
        first.map(|first| self.anneal(first, work)).transpose()
    }

    /// `first` after so many random `changes` that each leave at least `least` pushes.
    ///
    /// Annealing climbs to the same few designs, above all on a small board. Those nearly as good are
    /// thousands of times as many.
    pub fn drift(
        &mut self,
        first: Scored<N>,
        least: usize,
        mut changes: usize,
    ) -> Result<Scored<N>, Limit> {
        let (end, mut current) = (self.work + MOST_DRIFT_WORK, first);
        while changes > 0 && self.work < end && self.is_exact(current.design) {
            self.work += CHANGE_WORK;
            let design = self.area.loosened(current.design, self.random);
            let design = design.filter(|&design| design != current.design);
            let next = design.and_then(|design| self.judge(design, Some(&current)));
            if let Some(next) = next.filter(|next| next.pushes >= least && !next.has_idle_box) {
                (current, changes) = (next, changes - 1);
            }
        }
        self.report(0).map(|()| current)
    }

    /// Up to `count` random starts of `best`'s design that need `least` pushes or more, and then its
    /// own. Each comes with the pushes that win from it.
    pub fn starts(
        &mut self,
        best: Scored<N>,
        least: usize,
        count: usize,
    ) -> impl Iterator<Item = (Scored<N>, Vec<(usize, Direction)>)> {
        self.pulls.run(best.design, self.bounds(best.design));
        let (pulls, is_exact) = (&self.pulls, self.is_exact(best.design));
        let deep = pulls.count_within(least - 1)..pulls.count_within(pulls.depth());
        let pick = |_| {
            let (start, pushes) = pulls.nth(deep.start + self.random.below(deep.len()));
            Scored {
                start,
                pushes,
                ..best
            }
        };
        let starts = Vec::from_iter((0..if is_exact { count } else { 0 }).map(pick));
        (starts.into_iter().chain([best]))
            .map(|scored| (scored, pulls.solution(scored.start, scored.pushes)))
    }

    /// Whether the pushes of a start in `design` are the fewest.
    pub fn is_exact(&self, design: Design<N>) -> bool {
        self.bounds(design).beam.is_none()
    }

    fn stage_work(&self, boxes: usize) -> u64 {
        // With very many boxes, all stages together cost no more than with twelve.
        let later = 80 * 12 / self.plan.boxes.max(12) as u64;
        self.plan.work * [4, 20, 30, 50].get(boxes - 1).unwrap_or(&later) / 100
    }

    fn bounds(&self, design: Design<N>) -> Bounds {
        let boxes = design.goals.len();
        // The positions of one search grow with the root of the work, and so do the searches.
        let scale = self.plan.work.isqrt().clamp(400, 8000) as usize;
        let positions = (5 * scale) << boxes.saturating_sub(4).min(2);
        let (positions, is_exact) = if self.area.fixed {
            let squares = self.area.goal_squares(design.floor).len() as u64;
            let arrangements = (0..boxes as u64).fold(1, |ways: u64, placed| {
                ways.saturating_mul(squares.saturating_sub(placed)) / (placed + 1)
            });
            (4 * positions, arrangements <= 60 * positions as u64)
        } else {
            // A room that can change shrinks until its search fits.
            (positions, self.plan.boxes <= MOST_EXACT_BOXES || boxes <= 4)
        };
        Bounds {
            pushes: self.plan.pushes,
            positions: if is_exact { positions } else { 16 * scale },
            checkpoint: (0, usize::MAX),
            beam: (!is_exact).then_some(8 + scale / 128),
        }
    }

    fn judge(&mut self, design: Design<N>, rival: Option<&Scored<N>>) -> Option<Scored<N>> {
        let mut bounds = self.bounds(design);
        // A search that spreads much faster than its rival's mostly ends sooner, and costs the most.
        if let Some(rival) = rival.filter(|_| bounds.beam.is_none()) {
            bounds.checkpoint = (rival.pushes / 2, 2 * rival.halfway + 20);
        }
        self.pulls.run(design, bounds);
        self.work += self.pulls.work + SEARCH_WORK;
        score(
            &self.pulls,
            &self.area,
            design,
            bounds,
            self.plan.taste,
            rival.map_or(0, |rival| rival.pushes),
        )
    }

    fn anneal(&mut self, first: Scored<N>, work: u64) -> Result<Scored<N>, Limit> {
        // A short search has no time to win back a loss.
        let heat = (log2_sixteenths(work) - 9 * 16).max(16) * 5 / 2;
        let end = self.work + work;
        let (mut best, mut current) = (first, first);
        let mut judged = FxHashMap::default();
        while self.work < end {
            let temperature = heat * (end - self.work) as i64 / work as i64;
            self.work += CHANGE_WORK;
            self.report(REPORT_WORK)?;
            let Some(design) = self
                .area
                .changed(current.design, current.trail, self.random)
            else {
                continue;
            };
            let next = judged
                .entry(design)
                .or_insert_with(|| self.judge(design, Some(&current)));
            let Some(next) = *next else { continue };
            // A loss of `temperature` is taken half of the time.
            let halvings = 16 * 16 - log2_sixteenths(self.random.below(1 << 16) as u64);
            if next.score + temperature * halvings / 16 >= current.score {
                current = next;
            }
            if next.score > best.score {
                best = next;
            }
        }
        self.report(0).map(|()| best)
    }

    fn report(&mut self, least: u64) -> Result<(), Limit> {
        let due = self.work - self.reported;
        if due < least {
            return Ok(());
        }
        self.reported = self.work;
        (self.spend)(due)
    }
}
