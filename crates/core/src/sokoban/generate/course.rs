//! The course of a rising set: what each of its levels should be like.

use std::ops::RangeInclusive;

use pushpack_format::Cell;

use super::looks::{Shape, Symmetry};
use super::{Error, Generated, Options};
use crate::sokoban::grade::{Counts, Idea, Ideas};

/// What a course spans unless it is told. Beyond it, levels get longer and no cleverer.
const USUAL_RANGE: RangeInclusive<f64> = 0.0..=72.0;
/// A course has reached an end of its range if it comes this near.
const NEAR_END: f64 = 2.0;
/// Levels are spread evenly over this power of the difficulty, as there is little to learn from
/// the easiest.
const SPREAD: f64 = 1.55;
/// A lesson may take the place of a level that would have been this much harder.
const LESSON_SLACK: f64 = 3.0;
/// So many pushes or fewer are filler, once the first lessons are over.
const FEW_PUSHES: usize = 4;
/// With more moves than so many a push, and so many in all, a level is mostly walking.
const TRUDGE: (usize, usize) = (5, 100);
/// Above this difficulty a level is long, and takes seconds to make. So the levels before the last
/// go only half as far beyond it.
const DEAR: f64 = 64.0;

/// The symmetry of level after level. Its length shares no factor with the other cycles.
const SYMMETRIES: [Symmetry; 11] = {
    use Symmetry::{Mirror, None, Turn};
    [
        None, None, Mirror, None, Turn, None, None, Mirror, None, Mirror, None,
    ]
};

/// The difficulties of the lesson on `idea`, and its title. No level needs the idea before they end.
pub(crate) const fn lesson(idea: Idea) -> (RangeInclusive<f64>, &'static str) {
    match idea {
        Idea::Turn => (2.0..=8.0, "Round the corner"),
        Idea::Away => (8.1..=14.0, "The long way"),
        Idea::OffGoal => (14.1..=19.0, "Not that goal"),
        Idea::Back => (19.1..=24.0, "There and back"),
        Idea::Park => (24.1..=29.0, "Wait here"),
        Idea::Dislodge => (29.1..=34.0, "Too good to be true"),
        Idea::Juggle => (34.1..=40.0, "Take turns"),
    }
}

/// What one level should be like. Unlike the order, it gives way where it cannot be met.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::sokoban) struct Brief {
    pub difficulty: RangeInclusive<f64>,
    pub role: Role,
    pub boxes: usize,
    pub symmetry: Symmetry,
    pub wanted: Ideas,
    pub avoided: Ideas,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::sokoban) enum Role {
    /// It is to be at an end of the range, whatever else it is.
    End,
    /// It brings in this idea, and is as small as can be.
    Lesson(Idea),
    Practice,
    /// It takes the place of a level that is like the brief.
    Substitute,
}

impl Brief {
    /// The brief for level `number` of the course that `options` order.
    pub fn in_course(options: &Options, count: u64, number: u64) -> Self {
        let range = range(options);
        let symmetry = SYMMETRIES[(number % SYMMETRIES.len() as u64) as usize];
        if let Some(idea) = taught(options, count, number) {
            let (least, most) = lesson(idea).0.into_inner();
            return Self {
                difficulty: least.max(*range.start())..=most.min(*range.end()),
                role: Role::Lesson(idea),
                boxes: idea.least_boxes(),
                symmetry: Symmetry::None,
                wanted: Ideas::NONE.with(idea),
                avoided: Ideas::ALL.iter().filter(|&it| it > idea).collect(),
            };
        }

        let aim = aim(&range, count, number);
        let (boxes, known) = (
            options.boxes.unwrap_or(usual_boxes(aim, number)),
            known_at(aim),
        );
        let usable = Vec::from_iter(known.iter().filter(|it| it.least_boxes() <= boxes));
        // The idea just taught is practised, and the others come round again in turn.
        let latest = usable.last().filter(|&&it| aim < lesson(it).0.end() + 5.0);
        let revised = usable.get(number as usize % usable.len().max(1));
        let detour = usable.iter().find(|&&it| it == Idea::Away);
        let is_end = count > 1 && (number == 1 || number == count);
        Self {
            difficulty: aim..=aim,
            role: if is_end { Role::End } else { Role::Practice },
            boxes,
            symmetry: if is_end || aim < 15.0 {
                Symmetry::None
            } else {
                symmetry
            },
            wanted: [latest, revised, detour]
                .into_iter()
                .flatten()
                .copied()
                .collect(),
            avoided: Ideas::ALL.without(known),
        }
    }

    pub fn aim(&self) -> f64 {
        self.difficulty.start().midpoint(*self.difficulty.end())
    }

    /// By how much `level`, which is graded, falls short of this, in points of difficulty.
    pub(super) fn fault(&self, level: &Generated) -> f64 {
        let (difficulty, needs) = (level.difficulty.unwrap_or(0.0), level.needs);
        let (least, most) = (*self.difficulty.start(), *self.difficulty.end());
        let off = (difficulty - difficulty.clamp(least, most)).abs();
        let (pushes, floor) = (level.solution.pushes(), level.puzzle.floor().count());
        let lacking = self.wanted.without(needs).len() as f64;
        let unwanted = needs.iter().filter(|&it| self.avoided.contains(it)).count() as f64;
        let untaught = needs.without(known_at(difficulty)).len() as f64;
        let is_on_goal = level.puzzle.cell(level.puzzle.player()) == Some(Cell::PlayerOnGoal);
        let is_filler = pushes <= FEW_PUSHES && difficulty > *lesson(Idea::Turn).0.end();
        let is_straight = difficulty > *lesson(Idea::Away).0.start()
            && !self.avoided.contains(Idea::Away)
            && Counts::new(&level.puzzle, &level.solution).detour == 0;
        let is_trudge = level.solution.moves() > (TRUDGE.0 * pushes).max(TRUDGE.1);
        let blemishes = f64::from(is_on_goal)
            + f64::from(is_filler)
            + f64::from(is_trudge)
            + 3.0 * f64::from(is_straight);
        match self.role {
            Role::End if off > NEAR_END / 2.0 => 100.0 + off,
            Role::End => 20.0 * untaught + 2.0 * blemishes,
            Role::Lesson(_) => {
                let size = (floor + pushes) as f64 / 4.0;
                30.0 * (off.min(1.0) + lacking + unwanted) + off + size + 4.0 * blemishes
            }
            Role::Practice => off + 20.0 * untaught + 3.0 * (lacking + blemishes),
            Role::Substitute => off + 20.0 * unwanted + 3.0 * blemishes,
        }
    }
}

fn range(options: &Options) -> RangeInclusive<f64> {
    options.difficulty.clone().unwrap_or(USUAL_RANGE)
}

/// The difficulty for level `number` of `count`.
fn aim(range: &RangeInclusive<f64>, count: u64, number: u64) -> f64 {
    let margin = (NEAR_END / 2.0).min((range.end() - range.start()) / 2.0);
    let [least, mut most] = [range.start() + margin, range.end() - margin];
    if number < count {
        most -= (most - DEAR.max(least)).max(0.0) / 2.0;
    }
    let [least, most] = [least, most].map(|end| libm::pow(end, SPREAD));
    let share = match count {
        1 => 0.5,
        _ => (number - 1) as f64 / (count - 1) as f64,
    };
    libm::pow(least + share * (most - least), 1.0 / SPREAD)
}

/// The idea that level `number` is the lesson on. Each takes the first free place among its
/// difficulties, so a short course has none for some.
fn taught(options: &Options, count: u64, number: u64) -> Option<Idea> {
    let range = range(options);
    let is_teachable = |&idea: &Idea| {
        let difficulties = lesson(idea).0;
        options.needs.is_empty()
            && options.boxes.is_none_or(|it| it >= idea.least_boxes())
            && range.start() + NEAR_END < *difficulties.end()
            && range.end() - NEAR_END > *difficulties.start()
    };
    let mut free = 2;
    Ideas::ALL.iter().filter(is_teachable).find(|&idea| {
        let (least, most) = lesson(idea).0.into_inner();
        let mut places = (free..count.min(number + 1)).map(|it| (it, aim(&range, count, it)));
        let place = places.find(|&(_, aim)| aim >= least);
        place.is_some_and(|(place, aim)| {
            let fits = aim <= most + LESSON_SLACK;
            free = place + u64::from(fits);
            fits && place == number
        })
    })
}

/// The ideas whose lessons are easier than `difficulty`.
fn known_at(difficulty: f64) -> Ideas {
    let is_known = |&idea: &Idea| difficulty > *lesson(idea).0.end();
    Ideas::ALL.iter().filter(is_known).collect()
}

/// More boxes make a level hard with fewer moves. Every other level has them sooner.
fn usual_boxes(difficulty: f64, number: u64) -> usize {
    let difficulty = difficulty + [0.0, 6.0][number as usize % 2];
    let steps = [17.0, 33.0, 47.0, 57.0, 64.0, 70.0];
    1 + steps.iter().filter(|&&step| difficulty >= step).count()
}

/// Whether a player who has just won `a` would take `b` for the same again.
pub(super) fn are_alike(a: &Generated, b: &Generated, options: &Options) -> bool {
    let play = |level: &Generated| {
        let counts = Counts::new(&level.puzzle, &level.solution);
        let boxes = level.puzzle.boxes().count();
        (boxes, level.needs, counts.pushes, counts.box_lines)
    };
    let look_alike = || Shape::of(&a.puzzle).resembles(&Shape::of(&b.puzzle));
    play(a) == play(b) || options.rooms.is_empty() && look_alike()
}

/// Notes in each of a whole course's `levels` which ideas it is the first to need.
///
/// # Errors
///
/// If the course falls short of an end of its range. Where none was ordered, it may start anywhere.
pub(super) fn conclude(levels: &mut [Generated], options: &Options) -> Result<(), Error> {
    let mut new = Ideas::ALL.without(options.needs);
    for level in &mut *levels {
        level.teaches = level.needs.iter().filter(|&it| new.contains(it)).collect();
        new = new.without(level.needs);
    }
    let [first, .., last] = levels else {
        return Ok(());
    };
    let [least, most] = [first, last].map(|level| level.difficulty.unwrap_or(0.0));
    let wanted = range(options);
    let starts_late = options.difficulty.is_some() && least > wanted.start() + NEAR_END;
    match starts_late || most < wanted.end() - NEAR_END {
        true => Err(Error::Narrow {
            reached: least..=most,
            wanted,
        }),
        false => Ok(()),
    }
}
