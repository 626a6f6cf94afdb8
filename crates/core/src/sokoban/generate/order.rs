//! What is asked for.

use std::ops::RangeInclusive;

use pushpack_format::Map;

use super::course::Brief;
use super::error::{LEAST_SIDE, OrderError};
use super::frame::Frame;
use super::looks::Symmetry;
use crate::duplicates::Known;
use crate::sokoban::grade::{Idea, Ideas};

/// The positions that a level of four boxes costs, by effort.
const WORK: [u64; 5] = [7_000, 120_000, 1_300_000, 8_000_000, 50_000_000];
const MOST_BOXES: usize = 64;

/// The levels to make. By default: endless levels of four boxes within 10x10, at effort 3.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// The most columns, outer walls included.
    pub width: usize,
    /// The most rows, outer walls included.
    pub height: usize,
    /// The boxes in each level. With `None` there are as many as the room has, or else four, unless
    /// the size, the pushes or the difficulty call for another number.
    pub boxes: Option<usize>,
    /// The work for each level, from 1 to 5. Each step costs six to seventeen times the last.
    /// At 1, variety comes before tightness, and a level may have floor to spare.
    pub effort: u8,
    /// With equal options, a seed gives the same levels on every platform and on any number of
    /// threads. Another release may give others.
    pub seed: u64,
    /// What the fewest pushes that solve a level must be.
    pub pushes: Option<RangeInclusive<usize>>,
    /// What the fewest moves must be. A level then comes with a solution of that many.
    pub moves: Option<RangeInclusive<usize>>,
    /// What a level's [`grade`](crate::sokoban::grade::grade) must be, within 0 to 100.
    pub difficulty: Option<RangeInclusive<f64>>,
    /// Ideas that every level is proved to [need](crate::sokoban::grade::needs).
    pub needs: Ideas,
    /// The symmetry of every room. With any, walls are also straight and goals lie in patterns.
    /// With `None`, a rising set mixes the kinds, and other sets aim at no looks.
    pub symmetry: Option<Symmetry>,
    /// Maps whose walls the levels get, in turn. The size is then not used.
    pub rooms: Vec<Map>,
    /// Levels of which no duplicate is made.
    pub exclude: Known,
    /// The levels in the whole set, or `None` for no end.
    pub count: Option<u64>,
    /// Makes the set a course, which rises over the range of difficulty and brings in one idea at a
    /// time. It needs a count, and the first level comes only when all are made.
    pub rising: bool,
    /// `(k, n)` makes only every `n`th level of the set, starting with level `k`.
    pub shard: (u64, u64),
    /// What a level that replaces another should be like.
    pub(in crate::sokoban) brief: Option<Brief>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            width: 10,
            height: 10,
            boxes: None,
            effort: 3,
            seed: 0,
            pushes: None,
            moves: None,
            difficulty: None,
            needs: Ideas::NONE,
            symmetry: None,
            rooms: Vec::new(),
            exclude: Known::default(),
            count: None,
            rising: false,
            shard: (1, 1),
            brief: None,
        }
    }
}

/// Options that have passed validation.
#[derive(Debug)]
pub(super) struct Order {
    pub options: Options,
    pub work: u64,
    /// The options' rooms, each with the boxes that it had.
    rooms: Vec<(Frame, usize)>,
}

impl Order {
    pub fn new(options: &Options) -> Result<Self, OrderError> {
        let room = |(map, number): (&Map, usize)| {
            let frame = Frame::of(map, number)?;
            let boxes = frame.boxes_in(map).min(MOST_BOXES);
            Ok((frame, boxes))
        };
        let effort = usize::from(options.effort).wrapping_sub(1);
        let order = Self {
            options: options.clone(),
            work: *WORK.get(effort).ok_or(OrderError::Effort)?,
            rooms: options
                .rooms
                .iter()
                .zip(1..)
                .map(room)
                .collect::<Result<_, _>>()?,
        };
        let require = |holds: bool, error| if holds { Ok(()) } else { Err(error) };
        require(
            options.width.min(options.height) >= LEAST_SIDE,
            OrderError::Size,
        )?;

        let smallest = order.rooms.iter().map(|(frame, _)| frame.size()).min();
        let most = (smallest.unwrap_or(order.inner_squares()) / 3).clamp(1, MOST_BOXES);
        let least = options.boxes.unwrap_or(1);
        require((1..=most).contains(&least), OrderError::Boxes { most })?;
        let is_beyond = |idea: &Idea| idea.least_boxes() > options.boxes.unwrap_or(most);
        if let Some(idea) = options.needs.iter().find(is_beyond) {
            return Err(OrderError::Needs { idea });
        }
        require(
            options.symmetry.is_none() || options.rooms.is_empty(),
            OrderError::SymmetryOfRoom,
        )?;
        if let Some(pushes) = &options.pushes {
            require(
                !pushes.is_empty() && *pushes.end() >= least,
                OrderError::Pushes { least },
            )?;
        }
        if let Some(moves) = &options.moves {
            let least =
                (options.pushes.as_ref()).map_or(least, |pushes| least.max(*pushes.start()));
            require(
                !moves.is_empty() && *moves.end() >= least,
                OrderError::Moves { least },
            )?;
        }
        if let Some(range) = &options.difficulty {
            let has_grade = (0..=1000).any(|tenths| range.contains(&(f64::from(tenths) / 10.0)));
            require(
                has_grade && *range.start() >= 0.0 && *range.end() <= 100.0,
                OrderError::Difficulty,
            )?;
        }
        require(
            !options.rising || options.count.is_some(),
            OrderError::EndlessRise,
        )?;
        require(
            (1..=options.shard.1).contains(&options.shard.0),
            OrderError::Shard,
        )?;
        Ok(order)
    }

    /// Whether levels are drawn from among many good ones, and are not each the best that was found.
    pub fn is_loose(&self) -> bool {
        self.options.effort == 1 && !self.has_briefs()
    }

    pub fn has_briefs(&self) -> bool {
        self.options.rising || self.options.brief.is_some()
    }

    /// Whether looks count, beside depth.
    pub fn is_neat(&self) -> bool {
        self.has_briefs() || self.options.symmetry.is_some()
    }

    /// What level `number` should be like, beyond what is ordered.
    pub fn brief(&self, number: u64) -> Option<Brief> {
        match self.options.count.filter(|_| self.options.rising) {
            Some(count) => Some(Brief::in_course(&self.options, count, number)),
            None => self.options.brief.clone(),
        }
    }

    /// The squares within the outer walls of the largest board.
    pub fn inner_squares(&self) -> usize {
        (self.options.width - 2).saturating_mul(self.options.height - 2)
    }

    /// The given room of level `number`, and the boxes that it had.
    pub fn room(&self, number: u64) -> Option<&(Frame, usize)> {
        let turn = (number - 1).checked_rem(self.rooms.len() as u64)?;
        self.rooms.get(turn as usize)
    }

    /// The numbers of the levels to make, from 1.
    pub fn numbers(&self) -> impl Iterator<Item = u64> + Send + Sync + use<> {
        let ((first, step), last) = (self.options.shard, self.options.count.unwrap_or(u64::MAX));
        std::iter::successors(Some(first), move |number| number.checked_add(step))
            .take_while(move |&number| number <= last)
    }
}
