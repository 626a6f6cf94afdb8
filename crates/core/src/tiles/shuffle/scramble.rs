//! Boards at an exact distance from the goal.

use std::sync::Arc;

use crate::meter::Meter;
use crate::random::Random;
use crate::tiles::grid::Shape;
use crate::tiles::{Options, Puzzle, Solver};
use crate::{Budget, Limit, Outcome};

/// On boards of up to this many cells, all positions at a distance are listed.
const LISTED_CELLS: usize = 10;
/// The nodes that plain random walks may cost for one board, and those for the last resort.
const WALK_NODES: u64 = 30_000_000;
const SEARCH_NODES: u64 = 600_000_000;
/// The solver cannot measure a longer walk in that time.
const LONGEST_WALK: usize = 100;
/// Walks cannot make up for a retreat that ends more moves short.
const WIDEST_GAP: usize = 40;
/// The least that a walk is booked as, so that many cheap ones end too.
const WALK_COST: u64 = 20_000;
/// The steps of the search for moves that each take a tile away from its home.
const RETREAT_STEPS: usize = 2_000_000;

/// The most moves that a board of these sides needs, if the goal has the blank in a corner: from
/// Korf's complete searches, as listed in OEIS A151944.
const FARTHEST: [((usize, usize), usize); 6] = [
    ((2, 6), 80),
    ((2, 7), 108),
    ((2, 8), 140),
    ((3, 4), 53),
    ((3, 5), 84),
    ((4, 4), 80),
];

/// Why no board is dealt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ScrambleError {
    /// It is known that no board is that far from the goal.
    #[error("no board of this size is that far from the goal: none needs more than {most} moves")]
    #[non_exhaustive]
    TooFar {
        /// A distance that no board exceeds.
        most: usize,
    },
    /// Such boards do not exist, or are too rare or too hard to prove.
    #[error("found no board that far from the goal: the nearest needs {nearest} moves")]
    #[non_exhaustive]
    NotFound {
        /// The proved distance that came nearest.
        nearest: usize,
    },
    /// Every board that is dealt is one that is not wanted.
    #[error("found no more boards that differ from those dealt or excluded")]
    Exhausted,
    /// The budget ran out.
    #[error("{0}")]
    Stopped(Limit),
}

/// Endless boards with the size and goal of `puzzle`, whose shortest solutions have exactly `moves`
/// moves. Boards may repeat. A seed gives the same boards on every platform, within a release.
///
/// Up to ten cells, each such board is equally likely. Larger boards come from random walks that
/// the solver measures. Where that is too slow, each move takes a tile farther from its home, which
/// proves the distance without a search; such boards are easy for their length.
///
/// ```
/// use pushpack_core::Budget;
/// use pushpack_core::tiles::{Goal, Puzzle, scramble};
///
/// let eight = Puzzle::solved(3, 3, &Goal::BlankLast)?;
/// let near = scramble(&eight, 2, 7)?.deal(&Budget::default())?;
/// assert!(near.is_solvable() && !near.is_solved());
/// assert!(scramble(&eight, 32, 7).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// [`ScrambleError::TooFar`], by a bound that is exact for boards of up to 16 cells with the
/// blank in a corner, and loose for larger ones.
pub fn scramble(puzzle: &Puzzle, moves: usize, seed: u64) -> Result<Scrambles, ScrambleError> {
    let solved = puzzle.rearranged(puzzle.goal().to_vec());
    let shape = solved.grid().shape;
    let source = if shape.cells() <= LISTED_CELLS {
        Source::List(all_at(&solved, moves)?.into())
    } else {
        match farthest(&solved) {
            most if moves > most => return Err(ScrambleError::TooFar { most }),
            _ if moves > LONGEST_WALK => Source::Retreats,
            _ => Source::Walks,
        }
    };
    Ok(Scrambles {
        solved,
        shape,
        moves,
        source,
        solver: Arc::new(Solver::new()),
        random: random(seed, moves),
    })
}

fn random(seed: u64, moves: usize) -> Random {
    Random::new([seed, moves as u64, 0, 0])
}

/// What [`scramble`] returns.
#[derive(Clone, Debug)]
pub struct Scrambles {
    solved: Puzzle,
    shape: Shape,
    moves: usize,
    source: Source,
    solver: Arc<Solver>,
    random: Random,
}

#[derive(Clone, Debug)]
enum Source {
    /// Every board at the distance, packed.
    List(Arc<[u64]>),
    Walks,
    /// Walks have proved too slow.
    Retreats,
}

/// A board and its distance from the goal.
type Measured = (Puzzle, usize);

impl Scrambles {
    /// The boards of another seed, without the cost of starting anew.
    pub(crate) fn reseeded(&self, seed: u64) -> Self {
        Self {
            random: random(seed, self.moves),
            ..self.clone()
        }
    }

    /// The next board. The search uses one thread, and gives up by itself.
    ///
    /// # Errors
    ///
    /// If no board is found, or `budget` runs out first.
    pub fn deal(&mut self, budget: &Budget) -> Result<Puzzle, ScrambleError> {
        let meter = Meter::new(budget);
        if let Source::List(boards) = &self.source {
            let packed = self.random.choose(boards);
            let tiles = (0..self.shape.cells()).map(|cell| tile_at(packed, cell) as u16);
            return Ok(self.solved.rearranged(tiles.collect()));
        }
        if let Source::Walks = self.source {
            match self.approach((self.solved.clone(), 0), WALK_NODES, budget, &meter) {
                Err(ScrambleError::NotFound { .. }) => self.source = Source::Retreats,
                ended => return ended,
            }
        }
        let retreat @ (_, nearest) = self.retreat();
        if nearest + WIDEST_GAP < self.moves {
            return Err(ScrambleError::NotFound { nearest });
        }
        self.approach(retreat, SEARCH_NODES, budget, &meter)
    }

    /// Walks on from `best` and measures, until the distance is right or `nodes` are spent.
    fn approach(
        &mut self,
        mut best: Measured,
        nodes: u64,
        budget: &Budget,
        meter: &Meter,
    ) -> Result<Puzzle, ScrambleError> {
        let (end, moves) = (meter.nodes() + nodes, self.moves);
        let mut current = best.clone();
        while best.1 != moves {
            let not_found = ScrambleError::NotFound { nearest: best.1 };
            let left = end.checked_sub(meter.nodes()).ok_or(not_found)?;
            let gap = current.1.abs_diff(moves);
            let steps = match current.1 {
                0 => gap,
                _ => 1 + self.random.below(gap.min(20) + 4),
            };
            let board = self.walk(&current.0, steps);

            let mut allowed = Budget::default().nodes(left.min(meter.nodes_left().unwrap_or(left)));
            (allowed.time, allowed.cancel) = (meter.time_left(), budget.cancel.clone());
            let solve = |budget: &Budget| {
                self.solver
                    .solve(&board, &Options { optimal: true }, budget)
            };
            let (outcome, spent) = allowed.measure(solve);
            meter
                .spend(spent.nodes.max(WALK_COST))
                .map_err(ScrambleError::Stopped)?;
            let Outcome::Solved { solution, .. } = outcome else {
                return Err(not_found);
            };

            let next = (board, solution.moves());
            if next.1.abs_diff(moves) < best.1.abs_diff(moves) {
                best = next.clone();
            }
            // Now and then a step back, to get off a board whose neighbours are all nearer the goal.
            if next.1.abs_diff(moves) <= gap + usize::from(self.random.below(8) == 0) {
                current = next;
            }
        }
        Ok(best.0)
    }

    /// `board` after `steps` random moves, none of which takes back the one before.
    fn walk(&mut self, board: &Puzzle, steps: usize) -> Puzzle {
        let mut tiles = board.tiles().to_vec();
        let (mut blank, mut before) = (self.shape.cell(board.blank()), usize::MAX);
        for _ in 0..steps {
            let cells = self.shape.neighbours(blank).map(|(_, cell)| cell);
            let next = self
                .random
                .choose(&Vec::from_iter(cells.filter(|&cell| cell != before)));
            tiles.swap(blank, next);
            (before, blank) = (blank, next);
        }
        board.rearranged(tiles)
    }

    /// The farthest board, up to the distance wanted, that a depth-first search reaches by moves
    /// that each raise the Manhattan distance. No solution can be shorter than those moves.
    fn retreat(&mut self) -> Measured {
        let (shape, grid) = (self.shape, self.solved.grid());
        let mut homes = grid.homes;
        // The blank's cells so far, each with the cells that it can still go on to.
        let mut path = vec![(grid.blank, None)];
        let mut best = (homes.clone(), 0);
        for _ in 0..RETREAT_STEPS {
            let depth = path.len() - 1;
            let (blank, untried) = &mut path[depth];
            let untried: &mut Vec<usize> = untried.get_or_insert_with(|| {
                let raises = |&cell: &usize| {
                    let home = usize::from(homes[cell]);
                    shape.distance(*blank, home) > shape.distance(cell, home)
                };
                shape
                    .neighbours(*blank)
                    .map(|(_, cell)| cell)
                    .filter(raises)
                    .collect()
            });
            let blank = *blank;
            if depth < self.moves && !untried.is_empty() {
                let next = untried.swap_remove(self.random.below(untried.len()));
                homes.swap(blank, next);
                path.push((next, None));
                continue;
            }
            if depth > best.1 {
                best = (homes.clone(), depth);
            }
            if depth == self.moves || depth == 0 {
                break;
            }
            path.pop();
            homes.swap(blank, path[depth - 1].0);
        }
        let tiles = best
            .0
            .iter()
            .map(|&home| self.solved.goal()[usize::from(home)]);
        (self.solved.rearranged(tiles.collect()), best.1)
    }
}

/// A distance that no board exceeds.
fn farthest(solved: &Puzzle) -> usize {
    let (width, height, blank) = (solved.width(), solved.height(), solved.blank());
    let sides = (width.min(height), width.max(height));
    let to_corner = blank.x.min(width - 1 - blank.x) + blank.y.min(height - 1 - blank.y);
    // Placing one tile after another takes a walk to the tile, five moves for each of its steps,
    // and a short manoeuvre at the end of a line.
    let tile_by_tile = width * height * (6 * (width + height) + 30);
    let known = FARTHEST.into_iter().find(|&(known, _)| known == sides);
    known.map_or(tile_by_tile, |(_, most)| most) + to_corner
}

/// A packed board has four bits a cell.
fn tile_at(packed: u64, cell: usize) -> u64 {
    packed >> (4 * cell) & 15
}

/// Every board at `moves` from `solved`, packed and sorted.
fn all_at(solved: &Puzzle, moves: usize) -> Result<Vec<u64>, ScrambleError> {
    let shape = solved.grid().shape;
    let start =
        (solved.tiles().iter().rev()).fold(0, |packed, &tile| packed << 4 | u64::from(tile));
    let neighbours = |&packed: &u64| {
        let blank = (0..shape.cells()).find(|&cell| tile_at(packed, cell) == 0);
        let blank = blank.expect("a board has a blank");
        shape.neighbours(blank).map(move |(_, cell)| {
            let tile = tile_at(packed, cell);
            packed ^ tile << (4 * cell) ^ tile << (4 * blank)
        })
    };
    let (mut before, mut layer) = (Vec::new(), vec![start]);
    for most in 0..moves {
        let mut next = Vec::from_iter(layer.iter().flat_map(neighbours));
        next.sort_unstable();
        next.dedup();
        // A move changes the distance by exactly one.
        next.retain(|packed| before.binary_search(packed).is_err());
        if next.is_empty() {
            return Err(ScrambleError::TooFar { most });
        }
        before = std::mem::replace(&mut layer, next);
    }
    Ok(layer)
}
