//! Where an environment's levels come from.
//!
//! A level depends only on its board's seed and on how many the board has had. So there is no
//! state to carry into a copy, and no thread to lose in a fork.

use std::sync::Arc;

use pushpack_format::Map;
use serde::{Deserialize, Serialize};

use super::start::{Start, tile_squares};
use super::{Error, Shape};
use crate::Budget;
use crate::play::Puzzle;
use crate::random::Random;
use crate::runner::Runner;
use crate::sokoban::generate;
use crate::tiles::{self, Scrambles};

/// The most squares whose tiles fit in bytes.
const MOST_TILE_SQUARES: usize = 256;

/// The levels to play.
#[derive(Debug)]
#[non_exhaustive]
pub enum Source {
    /// One of these at random. Tile boards have one size and one goal.
    List(Vec<Puzzle>),
    /// A new Sokoban level of this kind. The seed and the count are not used.
    Generator(generate::Options),
    /// A new tile board of this one's size and goal, so many moves from the goal if that is given.
    Shuffler(tiles::Puzzle, Option<usize>),
}

/// The random levels of one board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Stream {
    seed: u64,
    dealt: u64,
}

impl Stream {
    pub fn new(seed: u64) -> Self {
        Self { seed, dealt: 0 }
    }

    pub fn advance(&mut self) {
        self.dealt = self.dealt.wrapping_add(1);
    }

    /// The numbers for its next level. The last word sets them apart from other uses of the seed.
    fn random(self) -> Random {
        Random::new([self.seed, self.dealt, 0, 1])
    }
}

#[derive(Clone, Debug)]
pub(super) struct Dealer {
    pub shape: Shape,
    /// That of the tiles; `None` for Sokoban.
    pub goal: Option<Arc<[u8]>>,
    supply: Supply,
}

#[derive(Clone, Debug)]
enum Supply {
    List(Arc<[Arc<Start>]>),
    Maker(Arc<Maker>),
}

#[derive(Debug)]
enum Maker {
    Generator(generate::Options, Vec<Map>),
    Shuffler(tiles::Puzzle),
    Scrambler(Box<Scrambles>),
}

fn size(puzzle: &Puzzle) -> (usize, usize) {
    match puzzle {
        Puzzle::Sokoban(puzzle) => (puzzle.height(), puzzle.width()),
        Puzzle::Tiles(puzzle) => (puzzle.height(), puzzle.width()),
    }
}

/// The least shape that holds each of `sizes`, unless one is `given`.
fn shape(
    given: Option<Shape>,
    sizes: impl Iterator<Item = (usize, usize)>,
) -> Result<Shape, Error> {
    let (height, width) = sizes.fold((1, 1), |(rows, columns), (height, width)| {
        (height.max(rows), width.max(columns))
    });
    let needed = Shape { height, width };
    let shape = given.unwrap_or(needed);
    let fits = |side, least| (least..=Map::MAX_SIDE).contains(&side);
    (fits(shape.height, height) && fits(shape.width, width))
        .then_some(shape)
        .ok_or(Error::Shape(needed))
}

impl Dealer {
    pub fn new(source: Source, given: Option<Shape>) -> Result<Self, Error> {
        let maker = |maker| Supply::Maker(Arc::new(maker));
        match source {
            Source::List(puzzles) => {
                let mut dealer = match puzzles.first().ok_or(Error::NoLevels)? {
                    Puzzle::Tiles(first) => Self::for_tiles(first, given)?,
                    Puzzle::Sokoban(_) => {
                        Self::for_sokoban(shape(given, puzzles.iter().map(size))?)
                    }
                };
                let start = |(level, puzzle)| {
                    dealer
                        .start(puzzle, Some(level))
                        .ok_or(Error::Unlike(level))
                };
                let starts = puzzles.into_iter().enumerate().map(start);
                dealer.supply = Supply::List(starts.collect::<Result<_, _>>()?);
                Ok(dealer)
            }
            Source::Generator(mut options) => {
                generate::generate(&options, &Budget::default())?;
                let rooms = std::mem::take(&mut options.rooms);
                let sizes = rooms.iter().map(|room| (room.height(), room.width()));
                let size = rooms.is_empty().then_some((options.height, options.width));
                let dealer = Self::for_sokoban(shape(given, sizes.chain(size))?);
                Ok(Self {
                    supply: maker(Maker::Generator(options, rooms)),
                    ..dealer
                })
            }
            Source::Shuffler(puzzle, moves) => {
                let dealer = Self::for_tiles(&puzzle, given)?;
                let supply = maker(match moves {
                    Some(moves) => Maker::Scrambler(tiles::scramble(&puzzle, moves, 0)?.into()),
                    None => Maker::Shuffler(puzzle),
                });
                Ok(Self { supply, ..dealer })
            }
        }
    }

    fn for_sokoban(shape: Shape) -> Self {
        Self {
            shape,
            goal: None,
            supply: Supply::List(Arc::default()),
        }
    }

    fn for_tiles(puzzle: &tiles::Puzzle, given: Option<Shape>) -> Result<Self, Error> {
        let (height, width) = (puzzle.height(), puzzle.width());
        let shape = Shape { height, width };
        if shape.area() > MOST_TILE_SQUARES || given.is_some_and(|given| given != shape) {
            return Err(Error::TileShape);
        }
        let goal = Some(tile_squares(puzzle.goal()).into());
        Ok(Self {
            goal,
            ..Self::for_sokoban(shape)
        })
    }

    /// How many levels the list has, if there is one.
    pub fn listed(&self) -> usize {
        match &self.supply {
            Supply::List(starts) => starts.len(),
            Supply::Maker(_) => 0,
        }
    }

    /// `puzzle` as this `level` of the list, if it is like the others.
    pub fn start(&self, puzzle: Puzzle, level: Option<usize>) -> Option<Arc<Start>> {
        let (size, shape) = (size(&puzzle), (self.shape.height, self.shape.width));
        let is_alike = match (&puzzle, &self.goal) {
            (Puzzle::Sokoban(_), None) => size.0 <= shape.0 && size.1 <= shape.1,
            (Puzzle::Tiles(puzzle), Some(goal)) => {
                size == shape && tile_squares(puzzle.goal()) == **goal
            }
            _ => false,
        };
        is_alike.then(|| Arc::new(Start::new(puzzle, level, self.shape)))
    }

    /// For each order, the level of the list that it asks for, or else the next of its stream.
    pub fn deal(
        &self,
        orders: Vec<(Stream, Option<usize>)>,
        budget: &Budget,
    ) -> Box<dyn Iterator<Item = Result<Arc<Start>, Error>>> {
        match &self.supply {
            Supply::List(starts) => {
                let starts = Arc::clone(starts);
                let pick = move |(stream, wanted): (Stream, Option<usize>)| {
                    let level = wanted.unwrap_or_else(|| stream.random().below(starts.len()));
                    Ok(Arc::clone(&starts[level]))
                };
                Box::new(orders.into_iter().map(pick))
            }
            Supply::Maker(maker) => {
                let (maker, shape, memory) = (Arc::clone(maker), self.shape, budget.memory);
                let made = Runner::new(orders.into_iter(), budget).map(move |(stream, _), lane| {
                    let puzzle = maker.make(&mut stream.random(), &lane.fixed(memory))?;
                    Ok(Arc::new(Start::new(puzzle, None, shape)))
                });
                Box::new(made)
            }
        }
    }
}

impl Maker {
    fn make(&self, random: &mut Random, budget: &Budget) -> Result<Puzzle, Error> {
        let seed = random.seed();
        Ok(match self {
            Self::Generator(options, rooms) => {
                let mut options = options.clone();
                (options.seed, options.count) = (seed, Some(1));
                options
                    .rooms
                    .extend((!rooms.is_empty()).then(|| rooms[random.below(rooms.len())].clone()));
                let made = generate::generate(&options, budget)?.next();
                made.unwrap_or(Err(generate::Error::Exhausted))?
                    .puzzle
                    .into()
            }
            Self::Shuffler(puzzle) => tiles::shuffle(puzzle, seed).deal().into(),
            Self::Scrambler(scrambles) => scrambles.reseeded(seed).deal(budget)?.into(),
        })
    }
}
