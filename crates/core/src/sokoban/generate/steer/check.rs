//! Whether a level meets the order, and if not, which way it misses.

use std::ops::RangeInclusive;

use super::{Miss, PROOF_NODES, Steering};
use crate::sokoban::Metric;
use crate::sokoban::generate::Generated;
use crate::sokoban::generate::finish::shortest;
use crate::sokoban::generate::looks::Shape;
use crate::sokoban::grade::{grade, needs};
use crate::{Budget, Limit};

/// The fault with which a level is taken at once, and what each further level that is graded adds.
const LEEWAY: f64 = 1.5;
const LEEWAY_PER_LEVEL: f64 = 0.25;

impl Steering<'_> {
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

    /// How `level` fails the order or the brief. It is graded if that is needed.
    pub(super) fn check(&mut self, level: &mut Generated) -> Result<Option<Miss>, Limit> {
        let (job, options) = (self.job, &self.job.order.options);
        if (options.symmetry).is_some_and(|it| !Shape::of(&level.puzzle).has(it)) {
            return Ok(Some(Miss::Flawed));
        }
        if let Some(miss) = self.check_length(level)? {
            return Ok(Some(miss));
        }
        let mut miss = Miss::Flawed;
        if let Some(aim) = self.aim {
            let graded = job.within_budget(|budget| grade(&level.puzzle, &budget))?;
            let difficulty = graded.expect("the level has a solution").difficulty;
            level.difficulty = Some(difficulty);
            widen(&mut self.difficulty_seen, difficulty);
            let is_out = (options.difficulty.as_ref()).is_some_and(|it| !it.contains(&difficulty));
            if is_out || (difficulty - aim).abs() > LEEWAY / 2.0 {
                miss = if difficulty < aim {
                    Miss::TooEasy
                } else {
                    Miss::TooHard
                };
            }
            if is_out {
                return Ok(Some(miss));
            }
        }
        if self.brief.is_some() || !options.needs.is_empty() {
            let prove = |budget| needs(&level.puzzle, &level.solution, &budget);
            level.needs = job.within_budget(prove)?.proved;
            let lacking = options.needs.without(level.needs);
            self.lacking = (self.lacking.into_iter().chain([lacking])).min_by_key(|it| it.len());
            if !lacking.is_empty() {
                return Ok(Some(Miss::Flawed));
            }
        }
        let Some(brief) = &self.brief else {
            return Ok(None);
        };
        let fault = brief.fault(level);
        if self
            .nearest
            .as_ref()
            .is_none_or(|(least, _)| fault < *least)
        {
            self.nearest = Some((fault, level.clone()));
        }
        let leeway = LEEWAY + LEEWAY_PER_LEVEL * f64::from(self.candidates);
        self.candidates += 1;
        let is_near = (self.nearest.as_ref()).is_some_and(|(least, _)| *least <= leeway);
        Ok((!is_near).then_some(miss))
    }
}

fn widen<T: Copy + PartialOrd>(range: &mut Option<RangeInclusive<T>>, value: T) {
    let (least, most) = range
        .take()
        .map_or((value, value), RangeInclusive::into_inner);
    *range =
        Some(if value < least { value } else { least }..=if value > most { value } else { most });
}
