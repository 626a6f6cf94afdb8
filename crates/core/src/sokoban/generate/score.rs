//! What a design is worth: its best start, and one number for the search to raise.

use super::design::{Area, Design};
use super::looks::raggedness;
use super::pulls::{Bounds, Position, Pulls};
use crate::Direction;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::grade::{Idea, Ideas};

// The weights were tuned for the medians of pushes, box lines, box changes and detour that four
// boxes reach with a fixed amount of work.

const PUSH: i64 = 10;
const DETOUR: i64 = 60;
const BOX_LINE: i64 = 340;
const BOX_CHANGE: i64 = 100;
/// The mean depth of all positions changes more smoothly than the greatest, so it shows a way up
/// where the others show none.
const MEAN_DEPTH: i64 = 200;
/// For each doubling of the positions. Small searches leave work for more designs.
const SEARCH_SIZE: i64 = -150;
/// Times the square of their number.
const BOXES_ON_GOALS: i64 = -300;
/// More than any gain, since such a level is not handed out.
const IDLE_BOX: i64 = -20_000;
/// For each push by which a start is short of the pushes that were ordered.
const SHORTFALL: i64 = -500;
/// A beam's depth may be its own fault, so it is judged by the distance, which is certain.
const DISTANCE: i64 = 200;
/// Loose rooms give a beam long and dull levels.
const BEAM_FLOOR: i64 = -150;

/// For each idea that is wanted and that the solution does not use, or the other way round.
const WRONG_IDEA: i64 = -3_000;

// These count where looks do, in hundredths of the score's scale, which grows with the pushes.

const RAGGEDNESS: i64 = -100;
const FLOOR: i64 = -30;
/// For each square that a box can stand on. Crowding makes a level hard without making it long.
const LIVE_SQUARE: i64 = -30;
/// For each two goals side by side.
const JOINED_GOALS: i64 = 100;
/// For each square that would need a goal, or a box, for these to have the room's symmetry.
const MISSING_GOAL: i64 = -200;
const MISSING_BOX: i64 = -30;

/// So many of the last layers of a complete search are looked through for a start.
const START_LAYERS: usize = 3;
/// A design that is this many pushes shallower than the one to beat is not looked at more closely.
const HOPELESS: usize = 10;

/// What counts beside depth.
#[derive(Clone, Copy)]
pub(super) struct Taste {
    /// Straight walls, goals in patterns, and a crowded room.
    pub is_neat: bool,
    /// How many times the crowding counts.
    pub crowding: i64,
    /// Ideas for the solution to use, and not to. One that it uses is mostly needed.
    pub wanted: Ideas,
    pub avoided: Ideas,
}

impl Taste {
    /// How many of `boxes` may start on goals.
    pub fn most_on_goals(self, boxes: usize) -> usize {
        let has_more = self.is_neat || self.wanted.contains(Idea::Dislodge);
        (boxes + 1) / if has_more { 3 } else { 4 }
    }

    /// What it is worth that `count` of `boxes` start on goals.
    fn on_goals(self, count: usize, boxes: usize) -> i64 {
        let [wants, avoids] = [self.wanted, self.avoided].map(|it| it.contains(Idea::Dislodge));
        if !self.is_neat && !wants {
            return BOXES_ON_GOALS * (count * count) as i64;
        }
        let most = if avoids { 0 } else { self.most_on_goals(boxes) };
        let wrong = count.abs_diff(count.min(most).max(wants.into()));
        WRONG_IDEA * wrong as i64
            + if wants {
                0
            } else {
                BOXES_ON_GOALS * count as i64
            }
    }
}

/// A design with its best start.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scored<const N: usize> {
    pub design: Design<N>,
    pub start: Position<N>,
    pub pushes: usize,
    /// The squares that boxes pass over.
    pub trail: Bits<N>,
    /// Whether some box never moves.
    pub has_idle_box: bool,
    pub score: i64,
    /// The positions that the search had found at half of the depth.
    pub halfway: usize,
}

/// Judges the design that `pulls` has just searched within `bounds`. `None` if it has no start, or
/// none that comes near `rival` pushes.
pub(super) fn score<const N: usize>(
    pulls: &Pulls<N>,
    area: &Area<N>,
    design: Design<N>,
    bounds: Bounds,
    taste: Taste,
    rival: usize,
) -> Option<Scored<N>> {
    let deepest = pulls.depth();
    if deepest == 0 || deepest + HOPELESS < rival {
        return None;
    }
    let (is_beam, geometry, goals) = (bounds.beam.is_some(), area.geometry, design.goals.len());
    let worth = |depth: usize, boxes: Bits<N>| {
        let distance = pulls.distance(boxes) as i64;
        let (depth, on_goals) = (depth as i64, (boxes & design.goals).len());
        let length = match is_beam {
            true => DISTANCE * distance - depth,
            false => PUSH * depth + DETOUR * (depth - distance),
        };
        length + taste.on_goals(on_goals, goals)
    };
    let layers = match is_beam {
        true => deepest,
        false if deepest == bounds.pushes => 1,
        false => START_LAYERS,
    };
    let starts = (1..=deepest).rev().take(layers).flat_map(|depth| {
        let layer = pulls.layer(depth);
        // A beam's layers begin with their best.
        let layer = if is_beam { &layer[..1] } else { layer };
        layer
            .iter()
            .map(move |start| (worth(depth, start.boxes), depth, start))
    });
    let (mut score, pushes, &start) = starts.max_by_key(|&(worth, ..)| worth)?;

    let (mut trail, mut idle) = (start.boxes, start.boxes);
    let mut last: Option<(usize, Direction)> = None;
    let mut variety = 0;
    let solution = pulls.solution(start, pushes);
    for &(from, direction) in &solution {
        variety += BOX_LINE * i64::from(last != Some((from, direction)));
        variety += BOX_CHANGE * i64::from(last.is_none_or(|(square, _)| square != from));
        let to = geometry.step(from, direction);
        trail.insert(to);
        idle.remove(from);
        last = Some((to, direction));
    }
    score += IDLE_BOX * idle.len() as i64;
    if bounds.pushes != usize::MAX {
        score += SHORTFALL * (bounds.pushes - pushes) as i64;
    }
    score += match is_beam {
        true => BEAM_FLOOR * design.floor.len() as i64 + variety / 16,
        false => {
            let mean_depth = MEAN_DEPTH * pulls.mean_depth() as i64 / 100;
            variety + mean_depth + SEARCH_SIZE * log2_sixteenths(pulls.work) / 16
        }
    };
    if !taste.wanted.is_empty() || !taste.avoided.is_empty() {
        let push = |&(from, way): &(usize, Direction)| (from, geometry.step(from, way), way);
        let used = Ideas::used_by(solution.iter().map(push), |square| pulls.to_goal(square));
        let unwanted = used.len() - used.without(taste.avoided).len();
        score += WRONG_IDEA * (taste.wanted.without(used).len() + unwanted) as i64;
    }
    if taste.is_neat {
        // The deepest level of a few boxes has about ten pushes for each.
        let scale = 100 + 8 * bounds.pushes.min(12 * goals) as i64;
        let crowding = LIVE_SQUARE * taste.crowding * pulls.live.len() as i64;
        score += scale * (looks(area, design, start.boxes) + crowding) / 100;
    }
    Some(Scored {
        design,
        start,
        pushes,
        trail,
        has_idle_box: !idle.is_empty(),
        score,
        halfway: pulls.count_within(pushes / 2),
    })
}

fn looks<const N: usize>(area: &Area<N>, design: Design<N>, boxes: Bits<N>) -> i64 {
    let Design { floor, goals } = design;
    let joined = |side| (goals & area.geometry.facing(goals, side)).len() as i64;
    let missing = |squares| (area.folded(squares) - squares).len() as i64;
    RAGGEDNESS * raggedness(area.geometry, floor)
        + FLOOR * floor.len() as i64
        + JOINED_GOALS * (joined(Direction::Right) + joined(Direction::Down))
        + MISSING_GOAL * missing(goals)
        + MISSING_BOX * missing(boxes)
}

/// 16 times the binary logarithm of `number + 1`, to within 2.
pub(super) fn log2_sixteenths(number: u64) -> i64 {
    let whole = (number + 1).ilog2();
    i64::from(whole) * 16 + ((number + 1) << 4 >> whole & 15) as i64
}
